// Sorting, grouping and keys for XQuery, by the code that named queries use.
import { type SortColumn, sortedBy } from '../../../data/arrange.ts'
import { byCodeUnit, type Compare, type Sortable, valueOrder } from '../../../data/order.ts'
import { groupBy } from '../../../model/group.ts'
import { UsageError } from '../../../model/message.ts'
import { quote } from '../../../model/wording.ts'
import { overlap } from '../../xpath/operators.ts'
import { XmlNode } from '../nodes.ts'
import type { Natives, Surroundings } from './definition.ts'

/** One key of `order by`. */
export interface Column {
  readonly descending: boolean
  /** `empty least` or `empty greatest`. */
  readonly empty?: string | undefined
  readonly collation?: string | undefined
}

/** For each key of a tuple, its items. */
type Row = readonly (readonly unknown[])[]

const CODEPOINT = 'http://www.w3.org/2005/xpath-functions/collation/codepoint'
const LANGUAGE = /^http:\/\/www\.w3\.org\/2013\/collation\/UCA(?:\?lang=([a-z]{2,3}(?:-\w{2,8})*))?$/

// In UTF-16, what lies beyond U+FFFF would come before full-width letters.
const inCodePointOrder = (text: string): string =>
  text.replace(/[\ue000-\uffff]/g, '\uffff$&').replace(/[\ud800-\udbff]/g, '\uffff\uffff$&')

const byCodePoint: Compare<Sortable> = (a, b) =>
  typeof a === 'number' && typeof b === 'number'
    ? a - b || 0
    : byCodeUnit(inCodePointOrder(String(a)), inCodePointOrder(String(b)))

function orderOf(collation: string | null | undefined, { order }: Surroundings): Compare<Sortable> {
  if (!collation || collation === 'keys') return order
  if (collation === CODEPOINT) return byCodePoint
  const language = LANGUAGE.exec(collation)
  if (language) return valueOrder(language[1])
  throw new UsageError(`The collation ${quote(collation)} is not supported`)
}

function spellingOf(collation: string, { keys }: Surroundings): (text: string) => string {
  if (collation === 'keys') return (text) => keys.of(text)
  if (collation === CODEPOINT) return (text) => text
  throw new UsageError(`The collation ${quote(collation)} is not supported for grouping`)
}

function sortable(item: unknown): Sortable {
  if (item instanceof XmlNode) return item.words
  if (typeof item === 'string') return item
  if (typeof item !== 'object' || item instanceof Date) return Number(item)
  throw new UsageError('Expected text, a number, a date or a node to sort by')
}

function sortColumn({ descending, empty, collation }: Column, at: number, around: Surroundings): SortColumn<Row> {
  const isGreatest = empty === 'empty greatest'
  const valuesOf = (item: unknown): Sortable[] => {
    const value = sortable(item)
    if (typeof value === 'string')
      return value || empty ? [collation === CODEPOINT ? value : around.keys.spelling(value)] : []
    return Number.isNaN(value) ? (empty ? [isGreatest ? Infinity : -Infinity] : []) : [value]
  }
  return {
    descending,
    missingFirst: empty !== undefined && isGreatest === descending,
    order: orderOf(collation, around),
    valuesOf: (row) => (row[at] ?? []).flat(Infinity).flatMap(valuesOf),
  }
}

function positionsInOrder(around: Surroundings, rows: readonly Row[], columns: readonly Column[]): number[] {
  const positions = new Map(rows.map((row, at) => [row, at + 1]))
  const sorted = sortedBy(
    rows,
    columns.map((column, at) => sortColumn(column, at, around)),
  )
  return sorted.map((row) => positions.get(row) as number)
}

/** A number is never the same as a text. */
const identityOf = (item: unknown, spelling: (text: string) => string): string =>
  typeof item === 'string' ? `"${spelling(item)}` : item instanceof Date ? `@${item.getTime()}` : String(item)

function groups(around: Surroundings, rows: readonly Row[], collations: readonly string[]): number[][] {
  const spellings = collations.map((collation) => spellingOf(collation, around))
  const identity = (items: readonly unknown[], at: number): string => {
    if (items.length < 2)
      return items.length === 0 ? '' : identityOf(items[0], spellings[at] as (text: string) => string)
    throw new UsageError(
      `Expected one value to group by, not ${items.length}: bind each with a \`for\` first (XPTY0004)`,
    )
  }
  const positions = rows.map((_, at) => at + 1)
  return [...groupBy(positions, (at) => (rows[at - 1] as Row).map(identity).join('\0')).values()]
}

function firstOfEach(around: Surroundings, items: readonly unknown[], collation = CODEPOINT): number[] {
  const spelling = spellingOf(collation, around)
  return [...groupBy(items.keys(), (at) => identityOf(items[at], spelling)).values()].map(([first]) => first + 1)
}

export const keysOf = ({ keys }: Surroundings, items: readonly unknown[]): Set<string> =>
  new Set(
    items
      .flat(Infinity)
      .map((item) => keys.of(item instanceof XmlNode ? item.words : String(item)))
      .filter(Boolean),
  )

export const ARRANGING: Natives = {
  order: [
    'array(*)*, xs:string: xs:integer*',
    (around, rows, json) => positionsInOrder(around, rows, JSON.parse(json)),
  ],
  'sort-order': [
    'array(*)*, xs:string?: xs:integer*',
    (around, rows, collation) =>
      positionsInOrder(around, rows, [{ descending: false, empty: 'empty least', collation }]),
  ],
  groups: ['array(*)*, xs:string: item()*', (around, rows, json) => groups(around, rows, JSON.parse(json))],
  'first-of-each': ['xs:anyAtomicType*, [xs:string]: xs:integer*', firstOfEach],
  spelling: ['xs:string: xs:string', ({ keys }, text) => keys.spelling(text)],
  'share-key': ['array(*), array(*): xs:boolean', (around, a, b) => overlap(keysOf(around, a), keysOf(around, b))],
}

export const COMPARING: Natives = {
  compare: [
    'xs:string?, xs:string?, [xs:string]: xs:integer?',
    (around, a, b, collation) => (a === null || b === null ? null : Math.sign(orderOf(collation, around)(a, b))),
  ],
}
