import { flatMapped } from '../../model/list.ts'
import { inDocumentOrder, type View } from '../view.ts'
import type { Axis } from './axes.ts'
import { type Compiled, type Context, CURRENT, type Scope, usedBy, VARIABLES } from './compiled.ts'
import { conditionFilter, filtered, isPositional } from './filter.ts'
import { NodeSet } from './value.ts'

/** One link of a path: from all the nodes so far to the next ones. */
export interface Stage {
  apply(input: NodeSet, context: Context): NodeSet
  readonly uses: number
}

/** A stage's predicates have a focus of their own, so only these reach it from outside. */
const outerUses = (predicates: readonly Compiled[]): number => usedBy(predicates) & (CURRENT | VARIABLES)

/**
 * A stage that gives its last answer when it gets its last input. That is what keeps `$site//member` or `../paper`
 * from being worked out again for each record.
 */
function remembering(uses: number, apply: Stage['apply']): Stage {
  if (uses & CURRENT) return { uses, apply }
  let last: { input: NodeSet; scope: Scope; output: NodeSet } | undefined
  return {
    uses,
    apply(input, context) {
      const { scope } = context
      if (last && isSame(last.input, input) && (uses === 0 || last.scope === scope)) return last.output
      last = { input, scope, output: apply(input, context) }
      return last.output
    },
  }
}

const isSame = (a: NodeSet, b: NodeSet): boolean =>
  a === b || (a.views.length === 1 && b.views.length === 1 && a.views[0] === b.views[0])

/** The stages of one step, `axis::test[predicate]…`. */
export function stepStages(axis: Axis, predicates: readonly Compiled[]): Stage[] {
  const counted = predicates.slice(0, predicates.findLastIndex(isPositional) + 1)
  const first = counted[0]?.constant
  const enough = typeof first === 'number' ? first : Number.POSITIVE_INFINITY
  const step = remembering(outerUses(counted), ({ views }, context) => {
    const reach = (view: View): readonly View[] => filtered(axis(view, enough), counted, context)
    return new NodeSet(inDocumentOrder(views.length === 1 ? reach(views[0] as View) : flatMapped(views, reach)))
  })
  return [step, ...conditionStages(predicates.slice(counted.length))]
}

/** The stages of the predicates in `(…)[predicate]`, which count over the whole set. */
export function predicateStages(predicates: readonly Compiled[]): Stage[] {
  const at = predicates.findIndex(isPositional)
  if (at < 0) return conditionStages(predicates)
  const counted = predicates.slice(at, at + 1)
  return [
    ...conditionStages(predicates.slice(0, at)),
    remembering(outerUses(counted), ({ views }, context) => new NodeSet(filtered(views, counted, context))),
    ...predicateStages(predicates.slice(at + 1)),
  ]
}

/** Conditions that never change come first, so that their result is kept. */
function conditionStages(predicates: readonly Compiled[]): Stage[] {
  const conditions = predicates.flatMap((predicate) => predicate.conjuncts ?? [predicate])
  const varies = (condition: Compiled): boolean => outerUses([condition]) !== 0
  return [conditions.filter((condition) => !varies(condition)), conditions.filter(varies)]
    .filter((group) => group.length > 0)
    .map((group) => remembering(outerUses(group), conditionFilter(group)))
}

export function throughStages(stages: readonly Stage[], start: NodeSet, context: Context): NodeSet {
  let nodes = start
  for (const stage of stages) nodes = stage.apply(nodes, context)
  return nodes
}
