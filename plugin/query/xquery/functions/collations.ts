// Order and equality in XQuery, and the indexes that answer joins. By default they are those of named queries.
import { byCodeUnit, type Compare, type Sortable, valueOrder } from '../../../data/order.ts'
import { groupBy, groupByEach } from '../../../model/collections.ts'
import { UsageError } from '../../../model/message.ts'
import { quote } from '../../../model/wording.ts'
import { textOf } from '../../template-value.ts'
import { overlap } from '../../xpath/value.ts'
import { XmlNode } from '../nodes.ts'
import { flattened, type Index, type NativeFunctions, type RunContext } from './context.ts'

export const KEYS = 'keys'
const CODEPOINT = 'http://www.w3.org/2005/xpath-functions/collation/codepoint'
const LANGUAGE = /^http:\/\/www\.w3\.org\/2013\/collation\/UCA(?:\?lang=([a-z]{2,3}(?:-\w{2,8})*))?$/

// JavaScript compares UTF-16 units, which would put `𠮷` before the full-width `Ａ`.
const liftSurrogates = (text: Sortable): string =>
  String(text).replace(/[\ud800-\uffff]/g, (unit) => (unit < '\ue000' ? '\uffff\uffff' : '\uffff\0') + unit)

const byCodePoint: Compare<Sortable> = (a, b) =>
  typeof a === 'number' && typeof b === 'number' ? a - b || 0 : byCodeUnit(liftSurrogates(a), liftSurrogates(b))

export function orderOf(collation: string, { order }: RunContext): Compare<Sortable> {
  if (collation === KEYS) return order
  if (collation === CODEPOINT) return byCodePoint
  const language = LANGUAGE.exec(collation)
  if (language) return valueOrder(language[1])
  throw new UsageError(`The collation ${quote(collation)} is not supported`)
}

/** Gives one string for all the items that are equal. A number is never equal to a text. */
export function identityUnder(collation: string, { keys }: RunContext): (item: unknown) => string {
  if (collation !== KEYS && collation !== CODEPOINT) {
    throw new UsageError(`The collation ${quote(collation)} is not supported for grouping`)
  }
  return (item) => {
    if (!isTextual(item)) return item instanceof Date ? `@${item.getTime()}` : String(item)
    return `"${collation === KEYS ? keys.of(wordsOf(item)) : item instanceof XmlNode ? item.string : item}`
  }
}

const isTextual = (item: unknown): boolean => typeof item === 'string' || item instanceof XmlNode

const wordsOf = (item: unknown): string => (item instanceof XmlNode ? item.words : textOf(item))

const keysOf = (items: readonly unknown[], { keys }: RunContext): string[] =>
  items.map((item) => keys.of(wordsOf(item))).filter(Boolean)

export const EQUALITY: NativeFunctions = {
  spelling: ['xs:string: xs:string', ({ keys }, text) => keys.spelling(text)],
  'share-key': [
    'array(*), array(*): xs:boolean',
    (context, a, b) => overlap(new Set(keysOf(flattened(a), context)), new Set(keysOf(flattened(b), context))),
  ],
  'first-of-each': [
    'xs:anyAtomicType*, [xs:string]: xs:integer*',
    (context, items: unknown[], collation = CODEPOINT) => {
      const identityOf = identityUnder(collation, context)
      return [...groupBy(items.keys(), (at) => identityOf(items[at])).values()].map(([first]) => first + 1)
    },
  ],
}

export const COMPARING: NativeFunctions = {
  compare: [
    'xs:string?, xs:string?, [xs:string]: xs:integer?',
    (context, a, b, collation = KEYS) =>
      a === null || b === null ? null : Math.sign(orderOf(collation, context)(a, b)),
  ],
}

/** Indexes items by their `values`. With `isOneEnough`, it finds only the first item for each wanted value. */
function indexOf(
  context: RunContext,
  values: readonly (readonly unknown[])[],
  asKeys: boolean,
  isOneEnough: boolean,
): Index {
  const exact = identityUnder(CODEPOINT, context)
  const entries = (items: readonly unknown[]): string[] => (asKeys ? keysOf(items, context) : items.map(exact))
  const all = values.map((_, at) => at + 1)
  const positions = groupByEach(all, (position) => entries(values[position - 1] ?? []))
  const isAllText = values.every((items) => items.every(isTextual))
  return (wanted: readonly unknown[]): number[] => {
    // `=` turns text into the type of the other side, which the index cannot foresee.
    if (!asKeys && !(isAllText && wanted.every(isTextual))) return all
    const found = entries(wanted).flatMap((entry) => positions.get(entry)?.slice(0, isOneEnough ? 1 : undefined) ?? [])
    return [...new Set(found)].sort((a, b) => a - b)
  }
}

/** Each row holds a node, and then its values. */
function siteIndex(context: RunContext, name: string, rows: readonly string[], asKeys: boolean): string {
  const cells = rows.map((row) => context.rows[Number(row)]?.[0] ?? [])
  const index = indexOf(
    context,
    cells.map((cell) => cell.slice(1)),
    asKeys,
    false,
  )
  context.siteIndexes.set(name, (wanted) => index(wanted).map((position) => cells[position - 1]?.[0]))
  return name
}

export const INDEXES: NativeFunctions = {
  'is-indexed': ['xs:string: xs:boolean', ({ siteIndexes }, name) => siteIndexes.has(name)],
  'site-index': ['xs:string, item()*, xs:boolean: xs:string', siteIndex],
  'site-candidates': [
    'xs:string, array(*): node()*',
    ({ siteIndexes }, name, wanted) => siteIndexes.get(name)?.(flattened(wanted)),
  ],
  index: [
    'item()*, xs:boolean, xs:boolean: xs:integer',
    (context, rows: string[], asKeys, isOneEnough) => {
      const values = rows.map((name) => context.rows[Number(name)]?.[0] ?? [])
      return context.indexes.push(indexOf(context, values, asKeys, isOneEnough)) - 1
    },
  ],
  candidates: ['xs:integer, array(*): xs:integer*', ({ indexes }, at, wanted) => indexes[at]?.(flattened(wanted))],
}
