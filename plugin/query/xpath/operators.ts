import { type Compare, magnitude, type Sortable } from '../../data/order.ts'
import { inDocumentOrder } from '../view.ts'
import { type Compiled, type Context, usedBy } from './compiled.ts'
import type { OperationTree } from './library.ts'
import { booleanOf, fromLibrary, NodeSet, nodesOf, stringsOf, toLibrary, type Value } from './value.ts'

const RELATIONS: Readonly<Record<string, (order: number) => boolean>> = {
  LessThanOperation: (order) => order < 0,
  LessThanOrEqualOperation: (order) => order <= 0,
  GreaterThanOperation: (order) => order > 0,
  GreaterThanOrEqualOperation: (order) => order >= 0,
}

/** `left` is absent for a minus sign. */
export function compileOperation(tree: OperationTree, left: Compiled | undefined, right: Compiled): Compiled {
  const uses = usedBy(left ? [left, right] : [right])
  const standard = standardOperation(tree)
  if (!left) return { type: 'number', uses, run: (context) => standard(0, right.run(context)) }
  const on = (apply: (a: Value, b: Value, context: Context) => Value): Compiled['run'] => {
    return (context) => apply(left.run(context), right.run(context), context)
  }
  const name = tree.constructor.name
  const relation = RELATIONS[name]
  if (relation) {
    const run = on((a, b, { scope }) =>
      typeof a === 'boolean' || typeof b === 'boolean' ? standard(a, b) : isRelated(a, b, relation, scope.order),
    )
    return { type: 'boolean', uses, run }
  }
  switch (name) {
    case 'BarOperation':
      return { type: 'nodes', uses, run: on(rememberedUnion()) }
    case 'OrOperation':
      return { type: 'boolean', uses, run: (context) => booleanOf(left.run(context)) || booleanOf(right.run(context)) }
    case 'AndOperation': {
      const conjuncts = [left, right].flatMap((side) => side.conjuncts ?? [side])
      return {
        type: 'boolean',
        uses,
        conjuncts,
        run: (context) => conjuncts.every(({ run }) => booleanOf(run(context))),
      }
    }
    case 'EqualsOperation': {
      const run = on((a, b) => (isText(a) && isText(b) ? overlap(stringsOf(a), stringsOf(b)) : standard(a, b)))
      return { type: 'boolean', uses, run, equality: { sides: [left, right], asKeys: false } }
    }
    default:
      return { type: name === 'NotEqualOperation' ? 'boolean' : 'number', uses, run: on(standard) }
  }
}

/** The library's own operator, on values. */
function standardOperation(tree: OperationTree): (a: Value, b: Value) => Value {
  const operand = (at: 0 | 1): object => ({ evaluate: (values: [Value, Value]) => toLibrary(values[at]) })
  const operation: OperationTree = Object.assign(Object.create(tree), { lhs: operand(0), rhs: operand(1) })
  return (a, b) => fromLibrary(operation.evaluate([a, b]))
}

const isText = (value: Value): boolean => typeof value === 'string' || value instanceof NodeSet

/** Takes the time of the smaller set. */
export function overlap<Member>(a: ReadonlySet<Member>, b: ReadonlySet<Member>): boolean {
  if (a.size > b.size) return overlap(b, a)
  for (const member of a) if (b.has(member)) return true
  return false
}

function rememberedUnion(): (a: Value, b: Value) => NodeSet {
  let last: { a: Value; b: Value; union: NodeSet } | undefined
  return (a, b) => {
    if (last?.a !== a || last.b !== b) {
      last = { a, b, union: new NodeSet(inDocumentOrder([...nodesOf(a).views, ...nodesOf(b).views])) }
    }
    return last.union
  }
}

/**
 * XPath 1.0 turns both sides into numbers, so that `date > "2005-01"` is false in silence. Here dates and text compare
 * as they sort. A number is still neither less nor greater than text.
 */
function isRelated(a: Value, b: Value, holds: (order: number) => boolean, order: Compare<Sortable>): boolean {
  const isComparable = (x: Sortable, y: Sortable): boolean =>
    x !== '' && y !== '' && Number.isNaN(magnitude(x)) === Number.isNaN(magnitude(y))
  for (const x of sortablesOf(a)) {
    for (const y of sortablesOf(b)) if (isComparable(x, y) && holds(order(x, y))) return true
  }
  return false
}

function sortablesOf(value: Value): Iterable<Sortable> {
  if (typeof value !== 'number') return stringsOf(value)
  return Number.isNaN(value) ? [] : [value]
}
