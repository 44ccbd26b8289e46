import type { Keys } from '../../data/key.ts'
import type { Compare, Sortable } from '../../data/order.ts'
import type { View } from '../view.ts'
import type { Value } from './value.ts'

/** What stays the same for a whole query. */
export interface Scope {
  readonly keys: Keys
  readonly order: Compare<Sortable>
  variable(name: string): Value
}

/** The first three names are those that the library reads. */
export interface Context {
  readonly contextNode: View
  readonly contextPosition: number
  readonly contextSize: number
  readonly current: View
  readonly scope: Scope
}

/** What a value can depend on, as bits. Work is repeated only when one of its own has changed. */
export const [FOCUS, POSITION, CURRENT, VARIABLES] = [1, 2, 4, 8] as const

export type ValueType = 'nodes' | 'string' | 'number' | 'boolean' | 'any'

export interface Compiled {
  run(context: Context): Value
  readonly type: ValueType
  readonly uses: number
  /** A literal's value. */
  readonly constant?: string | number
  /** For `a and b`, all the conditions. */
  readonly conjuncts?: readonly Compiled[]
  /** For `a = b` and `same(a, b)`, which an index can answer. */
  readonly equality?: { readonly sides: readonly Compiled[]; readonly asKeys: boolean }
}

export const usedBy = (parts: readonly { readonly uses: number }[]): number =>
  parts.reduce((uses, part) => uses | part.uses, 0)

export const focusedOn = (context: Context, view: View, position: number, size: number): Context => ({
  contextNode: view,
  contextPosition: position,
  contextSize: size,
  current: context.current,
  scope: context.scope,
})
