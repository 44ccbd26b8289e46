import type { Keys } from '../../../data/key.ts'
import type { Compare, Sortable } from '../../../data/order.ts'
import type { xpathRegex } from '../../regex.ts'
import type { SnapshotNodes } from '../nodes.ts'

/** A tuple of a FLWOR: the items of each key, and then of each variable. */
export type Row = readonly unknown[][]

/** Gives the positions of the items whose value can equal a wanted one. */
export type Index = (wanted: readonly unknown[]) => number[]

/** What our functions can reach while a query runs. */
export interface RunContext {
  readonly keys: Keys
  readonly order: Compare<Sortable>
  readonly locale: string
  readonly snapshotNodes: SnapshotNodes
  readonly regex: typeof xpathRegex
  /** These indexes last as long as the snapshot. Each gives the nodes that may have the wanted values. */
  readonly siteIndexes: Map<string, (wanted: readonly unknown[]) => unknown[]>
  /** The next three start empty for each run. */
  readonly rows: Row[]
  readonly indexes: Index[]
  readonly entries: unknown[]
  /** The value of the query's input of this number. */
  input(number: number): unknown
}

/** A function written in JavaScript. Its signature is as in XQuery; a type in brackets can be left out. */
type NativeFunction = readonly [
  signature: string,
  // biome-ignore lint/suspicious/noExplicitAny: the engine checks the arguments against the signature.
  apply: (context: RunContext, ...values: any[]) => unknown,
]

export type NativeFunctions = Readonly<Record<string, NativeFunction>>

/** The engine passes attributes to a function only inside an array, so a sequence often comes in one. */
export const flattened = (items: readonly unknown[]): readonly unknown[] =>
  items.some(Array.isArray) ? items.flat(Number.POSITIVE_INFINITY) : items
