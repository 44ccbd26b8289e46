import type { Keys } from '../../data/key.ts'
import type { Compare, Sortable } from '../../data/order.ts'
import type { View } from '../view.ts'
import type { Evaluable } from './library.ts'
import { fromLibrary, toLibrary, type Value } from './value.ts'

/** What stays the same for a whole query. */
export interface Scope {
  readonly keys: Keys
  readonly order: Compare<Sortable>
  variable(name: string): Value
}

/** The package reads the first three fields. */
export interface Context {
  readonly contextNode: View
  readonly contextPosition: number
  readonly contextSize: number
  /** The record that the XPath started from. */
  readonly current: View
  readonly scope: Scope
}

/** What a value can depend on, as bits: the context node, its position, `current()` and variables. */
export const [FOCUS, POSITION, CURRENT, VARIABLES] = [1, 2, 4, 8] as const

export type ValueType = 'nodes' | 'string' | 'number' | 'boolean' | 'any'

/** The two sides of `a = b` or of `same(a, b)`. */
export interface Equality {
  readonly sides: readonly Compiled[]
  readonly asKeys: boolean
}

/** A checked part of an XPath, which the package can evaluate. */
export interface Compiled extends Evaluable<Context> {
  readonly type: ValueType
  /** The bits of what its value depends on. */
  readonly uses: number
  /** A literal's value. */
  readonly constant?: string | number
  /** The equalities that must all hold for it to be true. An index can answer them. */
  readonly equalities?: readonly Equality[]
  /** For an operation or a call: the library's name for the operator, or the function's name, and the operands. */
  readonly application?: { readonly name: string; readonly operands: readonly Compiled[] }
}

export const usedBy = (parts: readonly { readonly uses: number }[]): number =>
  parts.reduce((uses, part) => uses | part.uses, 0)

export const evaluated = (part: Compiled, context: Context): Value => fromLibrary(part.evaluate(context))

/** An operator or function of ours, as the package evaluates it. */
export const applying =
  (operands: readonly Compiled[], apply: Apply): Compiled['evaluate'] =>
  (context) => {
    const values = operands.map((operand) => evaluated(operand, context))
    return toLibrary(apply(values, context))
  }

export type Apply = (values: readonly Value[], context: Context) => Value

/** Gives its last answer for its last values, since `sum(//amount)` or `$a | $b` may be asked for each record. */
export function keepingLast(apply: Apply): Apply {
  let last: { values: readonly Value[]; answer: Value } | undefined
  return (values, context) => {
    if (!last?.values.every((value, at) => value === values[at])) last = { values, answer: apply(values, context) }
    return (last as { answer: Value }).answer
  }
}
