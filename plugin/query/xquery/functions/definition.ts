import type { Keys } from '../../../data/key.ts'
import type { Compare, Sortable } from '../../../data/order.ts'
import type { xpathRegex } from '../../regex.ts'
import type { Forest } from '../forest.ts'

/** What our functions can reach while a query runs. */
export interface Surroundings {
  readonly keys: Keys
  readonly order: Compare<Sortable>
  readonly locale: string
  readonly forest: Forest
  readonly regex: typeof xpathRegex
  /** Each starts empty for a run. */
  readonly tables: unknown[]
  readonly entries: unknown[]
  /** The value of the query's input of this number. */
  input(number: number): unknown
}

/** A function written in JavaScript. Its signature is as in XQuery; a type in brackets can be left out. */
export type Native = readonly [
  signature: string,
  // biome-ignore lint/suspicious/noExplicitAny: the engine checks the arguments against the signature.
  apply: (surroundings: Surroundings, ...values: any[]) => unknown,
]

export type Natives = Readonly<Record<string, Native>>
