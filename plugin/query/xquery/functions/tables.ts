// The tuples of a FLWOR wait here while they are sorted or grouped: in the engine, each would hold on to 10 KB.

import { type SortColumn, sortedBy } from '../../../data/arrange.ts'
import type { Sortable } from '../../../data/order.ts'
import { groupBy } from '../../../model/group.ts'
import { flatMapped } from '../../../model/list.ts'
import { UsageError } from '../../../model/message.ts'
import { XmlNode } from '../nodes.ts'
import { identityUnder, KEYS, orderOf } from './collations.ts'
import { flattened, type Natives, type Row, type Surroundings } from './definition.ts'

/** One key of `order by`. */
export interface Column {
  readonly descending: boolean
  /** `empty least` or `empty greatest`. */
  readonly empty?: string | undefined
  readonly collation: string
}

/** No text of a query or a page holds it. */
export const END_OF_CELL = '\0'

/** A query knows a row by a string, which tells it apart from the items that stay in the engine. */
export const stored = (row: Row, { rows }: Surroundings): string => String(rows.push(row) - 1)

const cellOf = (name: string, at: number, { rows }: Surroundings): unknown[] => rows[Number(name)]?.[at] ?? []

function rowOf(items: readonly unknown[]): Row {
  const row: unknown[][] = []
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = items.indexOf(END_OF_CELL, start)
    row.push(items.slice(start, end < 0 ? undefined : end))
  }
  return row
}

/** After the keys, a number stands in for an item that stays in the engine. It becomes its place among all such. */
function numberStandIns(names: readonly string[], keyCount: number, { rows }: Surroundings): void {
  let count = 0
  for (const name of names) {
    for (const cell of rows[Number(name)]?.slice(keyCount) ?? []) {
      for (let at = 0; at < cell.length; at++) if (typeof cell[at] === 'number') cell[at] = ++count
    }
  }
}

function order(around: Surroundings, names: readonly string[], columns: readonly Column[]): string[] {
  numberStandIns(names, columns.length, around)
  return sortedBy(
    names,
    columns.map((column, at) => sortColumn(column, (name) => cellOf(name, at, around), around)),
  )
}

/** One row for each group. Its keys, and their twins among the variables, are those of its first member. */
function group(around: Surroundings, names: readonly string[], collations: readonly string[], twins: number): string[] {
  numberStandIns(names, collations.length, around)
  const identities = collations.map((collation) => identityUnder(collation, around))
  const identityOf = (name: string): string =>
    identities.map((of, at) => groupingKey(cellOf(name, at, around)).map(of)[0]).join(END_OF_CELL)
  return [...groupBy(names, identityOf).values()].map((members) => {
    if (members.length === 1) return members[0]
    const joined = (first: unknown[], at: number): unknown[] =>
      at < collations.length + twins ? first : cells(around, members, at)
    return stored((around.rows[Number(members[0])] as Row).map(joined), around)
  })
}

function groupingKey(items: readonly unknown[]): readonly unknown[] {
  if (items.length < 2) return items
  throw new UsageError(`Expected one value to group by, not ${items.length}: bind each with a \`for\` first (XPTY0004)`)
}

function sortable(item: unknown): Sortable {
  if (item instanceof XmlNode) return item.words
  if (typeof item === 'string') return item
  if (typeof item !== 'object' || item instanceof Date) return Number(item)
  throw new UsageError('Expected text, a number, a date or a node to sort by')
}

function sortColumn(column: Column, itemsOf: (row: string) => unknown[], around: Surroundings): SortColumn<string> {
  const { descending, empty, collation } = column
  const isGreatest = empty === 'empty greatest'
  const spelt = (value: Sortable): Sortable =>
    typeof value === 'string' && collation === KEYS ? around.keys.spelling(value) : value
  const valuesOf = (row: string): Sortable[] => {
    const values = itemsOf(row).map((item) => spelt(sortable(item)))
    // As in a named query, what is blank or no number is missing; but the standard puts `NaN` next to the empty.
    if (!empty) return values.filter((value) => value || value === 0)
    const notANumber = isGreatest ? Infinity : -Infinity
    return values.map((value) =>
      Number.isNaN(value) ? notANumber : value === '' && collation === KEYS ? -Infinity : value,
    )
  }
  const missingFirst = empty !== undefined && isGreatest === descending
  return { descending, missingFirst, order: orderOf(collation, around), valuesOf }
}

export const cells = (around: Surroundings, names: readonly string[], at: number): unknown[] =>
  flatMapped(names, (name) => cellOf(name, at, around))

/** Grouping keys, each in its main spelling. */
export const speltCells = (around: Surroundings, names: readonly string[], at: number): string[] =>
  cells(around, names, at).map((key) => around.keys.spelling(key instanceof XmlNode ? key.string : String(key)))

export const TABLES: Natives = {
  row: ['item()*: item()*', (around, items) => [stored(rowOf(flattened(items)), around)]],
  'numbered-rows': [
    'array(*): item()*',
    (around, items: unknown[]) => items.map((item, at) => stored([[item], [String(at + 1)]], around)),
  ],
  cell: ['item()*, xs:integer: item()*', cells],
  'spelt-cell': ['item()*, xs:integer: item()*', speltCells],
  order: ['item()*, xs:string: item()*', (around, names, columns) => order(around, names, JSON.parse(columns))],
  'sort-order': [
    'item()*, xs:string?: item()*',
    (around, names, collation) =>
      order(around, names, [{ descending: false, empty: 'empty least', collation: collation ?? KEYS }]),
  ],
  group: [
    'item()*, xs:string: item()*',
    (around, names, how) => {
      const { collations, twins } = JSON.parse(how)
      return group(around, names, collations, twins)
    },
  ],
}
