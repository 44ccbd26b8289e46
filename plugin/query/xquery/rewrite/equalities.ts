import { xq } from '../syntax.ts'
import { allIn, part, type Tree } from '../tree.ts'
import { operands } from './paths.ts'

/** `own = wanted`, or `same(own, wanted)`. */
export interface Equality {
  readonly own: Tree
  readonly wanted: Tree
  readonly asKeys: boolean
}

/** Both ways round. */
export function equalitiesOf(from: Tree): Equality[] {
  const asKeys = from.kind === 'functionCallExpr' && part(from, 'functionName').text === 'same'
  const [a, b] = asKeys ? part(from, 'arguments').children : from.kind === 'equalOp' ? operands(from) : []
  if (!a || !b || a.kind === 'argumentPlaceholder' || b.kind === 'argumentPlaceholder') return []
  return [
    { own: a, wanted: b, asKeys },
    { own: b, wanted: a, asKeys },
  ]
}

const conjunctsOf = (from: Tree): Tree[] => {
  if (from.kind === 'andOp') return operands(from).flatMap(conjunctsOf)
  return from.kind === 'sequenceExpr' && from.children.length === 1 ? conjunctsOf(part(from, '*')) : [from]
}

/** An index reads `own` on every item, so it must not be one that a condition before it guards from an error. */
export const usable = (conditions: readonly Tree[]): Equality[] =>
  conditions
    .flatMap(conjunctsOf)
    .flatMap((condition, at) =>
      equalitiesOf(condition).filter(
        ({ own }) => at === 0 || !allIn(own).some(({ kind }) => /Op$|Call|^cast/.test(kind)),
      ),
    )

export const flag = (value: boolean): Tree => (value ? xq`true()` : xq`false()`)
