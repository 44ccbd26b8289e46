// Joins the steps of a path. The package walks each axis and tests each predicate. Its own way of joining them takes
// quadratic time in the nodes, and a join such as `//member[name = current()/speaker]` would scan for each record.
import { flatMapped, groupByEach } from '../../model/collections.ts'
import { kept } from '../../model/lazy.ts'
import { UsageError } from '../../model/message.ts'
import { inDocumentOrder, type View } from '../view.ts'
import { library, type NodeTest } from './library.ts'
import {
  type Compiled,
  type Context,
  CURRENT,
  type Equality,
  evaluated,
  FOCUS,
  keysOf,
  NodeSet,
  POSITION,
  type Scope,
  stringsOf,
  usedBy,
  VARIABLES,
  type Value,
} from './value.ts'

const FEWEST_TO_INDEX = 16

/** One link of a path: from all the nodes so far to the next ones. */
export interface Stage {
  apply(input: NodeSet, context: Context): NodeSet
  readonly uses: number
}

export function throughStages(stages: readonly Stage[], start: NodeSet, context: Context): NodeSet {
  let nodes = start
  for (const stage of stages) nodes = stage.apply(nodes, context)
  return nodes
}

/** Whether a predicate needs a node's place among the others, as `[2]` and `[last()]` do. */
export const isPositional = ({ type, uses }: Compiled): boolean =>
  type === 'number' || type === 'any' || (uses & POSITION) !== 0

/** The stages of one step, `axis::test[predicate]…`. */
export function stepStages(axisName: string | undefined, test: NodeTest, predicates: readonly Compiled[]): Stage[] {
  const counted = predicates.slice(0, predicates.findLastIndex(isPositional) + 1)
  const axis = axisOf(axisName, test, counted[0]?.constant)
  const step = stage(counted, ({ views }, context) => {
    const reach = (view: View): readonly View[] => counted.reduce((left, it) => filtered(left, it, context), axis(view))
    return inDocumentOrder(views.length === 1 ? reach(views[0] as View) : flatMapped(views, reach))
  })
  return [step, ...predicates.slice(counted.length).map(predicateStage)]
}

/** The stage of one predicate, which counts over the whole set. */
export function predicateStage(predicate: Compiled): Stage {
  const lookups = isPositional(predicate) ? [] : (predicate.equalities ?? []).flatMap(lookupsFor)
  return stage([predicate], (input, context) => {
    let candidates = input.views
    for (const lookup of input.views.length < FEWEST_TO_INDEX ? [] : lookups) {
      const found = lookup(input, context)
      if (found && found.length < candidates.length) candidates = found
    }
    return filtered(candidates, predicate, context)
  })
}

/** A stage gives its last answer for its last input, so `$site//member` or `../paper` is worked out only once. */
function stage(predicates: readonly Compiled[], select: (input: NodeSet, context: Context) => readonly View[]): Stage {
  // A predicate has its own context node and position.
  const uses = usedBy(predicates) & (CURRENT | VARIABLES)
  let last: { input: NodeSet; scope: Scope; output: NodeSet } | undefined
  return {
    uses,
    apply(input, context) {
      const { scope } = context
      if (last && isSame(last.input, input) && (uses === 0 || last.scope === scope)) return last.output
      const output = new NodeSet(select(input, context))
      if (!(uses & CURRENT)) last = { input, scope, output }
      return output
    },
  }
}

const isSame = (a: NodeSet, b: NodeSet): boolean =>
  a === b || (a.views.length === 1 && b.views.length === 1 && a.views[0] === b.views[0])

const focusedOn = ({ current, scope }: Context, view: View, position: number, size: number): Context => ({
  contextNode: view,
  contextPosition: position,
  contextSize: size,
  current,
  scope,
})

function filtered(views: readonly View[], predicate: Compiled, context: Context): readonly View[] {
  const { predicateMatches } = library().PathExpr
  return views.filter((view, at) => predicateMatches(predicate, focusedOn(context, view, at + 1, views.length)))
}

/** Gives the nodes that may pass one equality, or nothing if the index cannot tell. */
type Lookup = (input: NodeSet, context: Context) => readonly View[] | undefined

/** An equality has an index if one side reads only the node, and the other only `current()` or variables. */
function lookupsFor({ sides, asKeys }: Equality): Lookup[] {
  const own = sides.find(({ uses, type }) => uses === FOCUS && (type === 'nodes' || type === 'string'))
  const wanted = sides.find(({ uses }) => uses !== 0 && (uses & ~(CURRENT | VARIABLES)) === 0)
  if (!own || !wanted) return []
  const indexes = new WeakMap<NodeSet, ReadonlyMap<string, readonly number[]>>()
  const lookup: Lookup = (input, context) => {
    const entries = (value: Value): ReadonlySet<string> =>
      asKeys ? keysOf(value, context.scope.keys) : stringsOf(value)
    const value = evaluated(wanted, context)
    if (!asKeys && (typeof value === 'number' || typeof value === 'boolean')) return undefined
    const { views } = input
    const index = kept(indexes, input, () =>
      groupByEach(views.keys(), (at) => entries(evaluated(own, focusedOn(context, views[at] as View, 1, 1)))),
    )
    const keys = entries(value)
    // With more keys than nodes, it is quicker to ask each node.
    if (keys.size > views.length) return undefined
    const places = new Set([...keys].flatMap((key) => index.get(key) ?? []))
    return [...places].sort((a, b) => a - b).map((at) => views[at] as View)
  }
  return [lookup]
}

/** Gives the nodes that one step reaches from a node, nearest first. */
type Axis = (from: View) => readonly View[]

/** `position` is the number in a first predicate such as `[1]`. */
function axisOf(name: string | undefined, nodeTest: NodeTest, position?: string | number): Axis {
  const { Step, PathExpr, NodeTest } = library()
  if (name === undefined || name === 'namespace') {
    throw new UsageError('Expected an axis such as `ancestor::` or `following-sibling::`')
  }
  // The package reads attributes through `item()`, which an array lacks.
  if (name === 'attribute') return (from) => from.attributes.filter((view) => nodeTest.matches(view))
  // The package finds the end of this axis by `===`, which does not hold between two views of one node.
  if (name === 'preceding') {
    const ancestors = axisOf('ancestor-or-self', NodeTest.nodeTest)
    const siblings = axisOf('preceding-sibling', NodeTest.nodeTest)
    const subtree = axisOf('descendant-or-self', nodeTest)
    return (from) => flatMapped(flatMapped(ancestors(from), siblings), (view) => subtree(view).toReversed())
  }
  // The package would walk the whole list for each `preceding-sibling::item[1]`.
  if (name.endsWith('-sibling') && typeof position === 'number') {
    return nearest(name === 'following-sibling' ? 'nextSibling' : 'previousSibling', nodeTest, position)
  }
  const step = { axis: Object.values(Step.STEPNAMES).indexOf(name), nodeTest }
  const context = {}
  return (from) => PathExpr.applyStep(step, context, from)
}

const nearest =
  (next: 'nextSibling' | 'previousSibling', test: NodeTest, count: number): Axis =>
  (from) => {
    const found: View[] = []
    for (let view = from[next]; view && found.length < count; view = view[next]) {
      if (test.matches(view)) found.push(view)
    }
    return found
  }
