import { groupByEach } from '../../model/group.ts'
import { kept } from '../../model/lazy.ts'
import type { View } from '../view.ts'
import { type Compiled, type Context, CURRENT, FOCUS, focusedOn, POSITION, VARIABLES } from './compiled.ts'
import { booleanOf, keysOf, NodeSet, stringsOf, type Value } from './value.ts'

const FEWEST_TO_INDEX = 16

/** Whether a predicate needs a node's place among the others, as `[2]` and `[last()]` do. */
export const isPositional = ({ type, uses }: Compiled): boolean =>
  type === 'number' || type === 'any' || (uses & POSITION) !== 0

/** The nodes for which every predicate holds in turn. */
export function filtered(views: readonly View[], predicates: readonly Compiled[], context: Context): readonly View[] {
  let left = views
  for (const { run, constant } of predicates) {
    const size = left.length
    if (typeof constant === 'number') left = [left[constant - 1] ?? []].flat()
    else left = left.filter((view, at) => holdsAt(run(focusedOn(context, view, at + 1, size)), at + 1))
  }
  return left
}

const holdsAt = (value: Value, position: number): boolean =>
  typeof value === 'number' ? value === position : booleanOf(value)

/**
 * Filters by conditions that are not positional. One such as `name = current()/speaker` is looked up in an index of
 * the input, so that a join takes linear time.
 */
export function conditionFilter(conditions: readonly Compiled[]): (input: NodeSet, context: Context) => NodeSet {
  const lookups = conditions.flatMap(lookupsFor)
  return (input, context) => {
    let candidates = input.views
    for (const lookup of input.views.length < FEWEST_TO_INDEX ? [] : lookups) {
      const found = lookup(input, context)
      if (found && found.length < candidates.length) candidates = found
    }
    return new NodeSet(candidates.filter((view) => holdsAll(conditions, focusedOn(context, view, 1, 1))))
  }
}

const holdsAll = (conditions: readonly Compiled[], context: Context): boolean =>
  conditions.every(({ run }) => booleanOf(run(context)))

/** The candidates for one condition, or nothing if the index cannot tell. */
type Lookup = (input: NodeSet, context: Context) => readonly View[] | undefined

function lookupsFor({ equality }: Compiled): Lookup[] {
  const own = equality?.sides.find(({ uses, type }) => uses === FOCUS && (type === 'nodes' || type === 'string'))
  const wanted = equality?.sides.find(({ uses }) => uses !== 0 && (uses & ~(CURRENT | VARIABLES)) === 0)
  if (!equality || !own || !wanted) return []
  const indexes = new WeakMap<NodeSet, ReadonlyMap<string, readonly number[]>>()
  const lookup: Lookup = (input, context) => {
    const entries = (value: Value): ReadonlySet<string> =>
      equality.asKeys ? keysOf(value, context.scope.keys) : stringsOf(value)
    const value = wanted.run(context)
    if (!equality.asKeys && (typeof value === 'number' || typeof value === 'boolean')) return undefined
    const { views } = input
    const index = kept(indexes, input, () =>
      groupByEach(views.keys(), (at) => entries(own.run(focusedOn(context, views[at] as View, 1, 1)))),
    )
    const keys = entries(value)
    // With more keys than nodes, it is quicker to ask each node.
    if (keys.size > views.length) return undefined
    const places = new Set([...keys].flatMap((key) => index.get(key) ?? []))
    return [...places].sort((a, b) => a - b).map((at) => views[at] as View)
  }
  return [lookup]
}
