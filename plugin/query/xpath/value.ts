// The values of XPath, and the compiled parts that give them.
import type { Keys } from '../../data/key.ts'
import type { Compare, Sortable } from '../../data/order.ts'
import { UsageError } from '../../model/message.ts'
import type { View } from '../view.ts'
import { type Evaluable, type LibraryValue, library } from './library.ts'

export type Value = string | number | boolean | NodeSet

/**
 * Nodes, each once, in document order. Only the nodes of a variable keep an order of their own.
 * The set remembers its strings and keys, because a join asks for them once for each record.
 */
export class NodeSet {
  readonly views: readonly View[]
  #strings: ReadonlySet<string> | undefined
  #keys: ReadonlySet<string> | undefined

  constructor(views: readonly View[]) {
    this.views = views
  }

  get strings(): ReadonlySet<string> {
    this.#strings ??= new Set(this.views.map((view) => view.string))
    return this.#strings
  }

  keys(keys: Keys): ReadonlySet<string> {
    this.#keys ??= keysOfTexts(textsOf(this), keys)
    return this.#keys
  }
}

const keysOfTexts = (texts: readonly string[], keys: Keys): ReadonlySet<string> =>
  new Set(texts.map((text) => keys.of(text)).filter(Boolean))

export const keysOf = (value: Value, keys: Keys): ReadonlySet<string> =>
  value instanceof NodeSet ? value.keys(keys) : keysOfTexts(textsOf(value), keys)

export const stringsOf = (value: Value): ReadonlySet<string> =>
  value instanceof NodeSet ? value.strings : new Set([stringOf(value)])

/** The values that are not blank, as keys and sorting see them. */
export function textsOf(value: Value): string[] {
  if (value instanceof NodeSet) return value.views.map((view) => view.words).filter(Boolean)
  return value === '' || Number.isNaN(value) ? [] : [stringOf(value)]
}

export function stringOf(value: Value): string {
  if (value instanceof NodeSet) return value.views[0]?.string ?? ''
  return typeof value === 'string' ? value : toLibrary(value).stringValue()
}

export const booleanOf = (value: Value): boolean => (value instanceof NodeSet ? value.views.length > 0 : Boolean(value))

export function nodesOf(value: Value): NodeSet {
  if (value instanceof NodeSet) return value
  throw new UsageError(`Expected nodes, not the ${typeof value} ${JSON.stringify(value)}`)
}

export function toLibrary(value: Value): LibraryValue {
  const { XString, XNumber, XBoolean, XNodeSet } = library()
  if (typeof value === 'string') return new XString(value)
  if (typeof value === 'number') return new XNumber(value)
  if (typeof value === 'boolean') return new XBoolean(value)
  // The set is filled directly, because the package takes quadratic time to add nodes.
  const set = new XNodeSet() as LibraryNodeSet
  set.nodes = value.views
  set.size = value.views.length
  set.first = firstNode
  set.source = value
  return set
}

interface LibraryNodeSet extends LibraryValue {
  nodes: readonly View[]
  size: number
  first(): View | undefined
  source: NodeSet
}

function firstNode(this: LibraryNodeSet): View | undefined {
  return this.nodes[0]
}

/** Every node set of the package's comes from `toLibrary`, since paths and unions end there. */
export function fromLibrary(value: LibraryValue): Value {
  if ('source' in value) return value.source as NodeSet
  if (value instanceof library().XBoolean) return value.booleanValue()
  return 'num' in value ? (value as LibraryValue).numberValue() : (value as LibraryValue).stringValue()
}

/** Whether two sets share a member. It takes the time of the smaller set. */
export function overlap<Member>(a: ReadonlySet<Member>, b: ReadonlySet<Member>): boolean {
  if (a.size > b.size) return overlap(b, a)
  for (const member of a) if (b.has(member)) return true
  return false
}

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
