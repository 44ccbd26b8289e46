// The tuples of a FLWOR wait here while they are sorted or grouped: in the engine, each would hold on to 10 KB.
import { type SortColumn, sortedBy } from '../../../data/arrange.ts'
import type { Sortable } from '../../../data/order.ts'
import { groupBy, groupByEach } from '../../../model/group.ts'
import { UsageError } from '../../../model/message.ts'
import { XmlNode } from '../nodes.ts'
import { CODEPOINT, identityUnder, isTextual, KEYS, keysOf, orderOf } from './collations.ts'
import type { Natives, Surroundings } from './definition.ts'

/** One key of `order by`. */
export interface Column {
  readonly descending: boolean
  /** `empty least` or `empty greatest`. */
  readonly empty?: string | undefined
  readonly collation: string
}

/** The items of each key, and then of each variable. */
type Row = readonly (readonly unknown[])[]

const cell = (row: Row | undefined, at: number): readonly unknown[] => row?.[at] ?? []

/** Rows are numbered from 1. */
export class Table {
  #rows: Row[] = []
  #standIns = 0
  #index: { readonly rows: ReadonlyMap<string, readonly number[]>; readonly isTextual: boolean } | undefined

  /**
   * After the keys, a number stands in for an item that would lose its type in JavaScript; it
   * becomes that item's place among all such.
   */
  add(items: readonly unknown[], keyCount: number): void {
    const row: unknown[][] = [[]]
    for (const item of items) {
      const last = row.at(-1) as unknown[]
      if (item === END_OF_CELL) row.push([])
      else if (row.length > keyCount && typeof item === 'number') last.push(++this.#standIns)
      else if (Array.isArray(item)) for (const member of item.flat(Infinity)) last.push(member)
      else last.push(item)
    }
    this.#rows.push(row)
  }

  cell(row: number, at: number): readonly unknown[] {
    return cell(this.#rows[row - 1], at)
  }

  order(columns: readonly Column[], around: Surroundings): number[] {
    const byNumber = columns.map((column, at) => sortColumn(column, (row) => this.cell(row, at), around))
    return sortedBy(this.#numbers(), byNumber)
  }

  /** Leaves one row for each group. Its first variables are the keys, which stay as the first member has them. */
  group(collations: readonly string[], around: Surroundings): number[] {
    const identities = collations.map((collation) => identityUnder(collation, around))
    const identityOf = (row: Row): string => identities.map((of, at) => groupingKey(cell(row, at)).map(of)).join('\0')
    this.#rows = [...groupBy(this.#rows, identityOf).values()].map((members) =>
      members[0].map((first, at) =>
        at < collations.length * 2 || members.length === 1 ? first : members.flatMap((row) => cell(row, at)),
      ),
    )
    return this.#numbers()
  }

  /**
   * The rows whose key can equal one of these items, or if one is enough, the first for each. For `=` on anything but
   * text, the index cannot tell, and all are given.
   */
  candidates(wanted: readonly unknown[], asKeys: boolean, isOneEnough: boolean, around: Surroundings): number[] {
    const entries = (items: readonly unknown[]): string[] =>
      asKeys ? keysOf(items, around) : items.map(identityUnder(CODEPOINT, around))
    this.#index ??= {
      rows: groupByEach(this.#numbers(), (row) => entries(this.cell(row, 0))),
      isTextual: this.#rows.every((row) => cell(row, 0).every(isTextual)),
    }
    const { rows, isTextual: isIndexed } = this.#index
    if (!asKeys && !(isIndexed && wanted.every(isTextual))) return this.#numbers()
    const found = entries(wanted).flatMap((entry) => rows.get(entry)?.slice(0, isOneEnough ? 1 : undefined) ?? [])
    return [...new Set(found)].sort((a, b) => a - b)
  }

  #numbers(): number[] {
    return this.#rows.map((_, at) => at + 1)
  }
}

/** No text of a query or a page holds it. */
export const END_OF_CELL = '\0'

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

function sortColumn(
  column: Column,
  itemsOf: (row: number) => readonly unknown[],
  around: Surroundings,
): SortColumn<number> {
  const { descending, empty, collation } = column
  const isGreatest = empty === 'empty greatest'
  const spelt = (value: Sortable): Sortable =>
    typeof value === 'string' && collation === KEYS ? around.keys.spelling(value) : value
  const valuesOf = (row: number): Sortable[] => {
    const values = itemsOf(row).map((item) => spelt(sortable(item)))
    // As in a named query, what is blank or no number is missing; but the standard puts `NaN` next to the empty.
    if (!empty) return values.filter((value) => value || value === 0)
    return values.map((value) => (Number.isNaN(value) ? (isGreatest ? Infinity : -Infinity) : value))
  }
  const missingFirst = empty !== undefined && isGreatest === descending
  return { descending, missingFirst, order: orderOf(collation, around), valuesOf }
}

const tableOf = ({ tables }: Surroundings, number: number): Table => tables[number - 1] as Table

/** A table is known by its number. An argument that goes unused makes the engine fill the table first. */
export const TABLES: Natives = {
  table: [': xs:integer', ({ tables }) => tables.push(new Table())],
  add: [
    'xs:integer, xs:integer, array(*): item()?',
    (around, table, keyCount, items) => tableOf(around, table).add(items, keyCount) ?? null,
  ],
  cell: [
    'xs:integer, xs:integer, xs:integer: item()*',
    (around, table, row, at) => tableOf(around, table).cell(row, at),
  ],
  order: [
    'xs:integer, xs:string, item(): xs:integer*',
    (around, table, columns) => tableOf(around, table).order(JSON.parse(columns), around),
  ],
  'sort-order': [
    'xs:integer, xs:string?: xs:integer*',
    (around, table, collation) =>
      tableOf(around, table).order([{ descending: false, empty: 'empty least', collation: collation ?? KEYS }], around),
  ],
  group: [
    'xs:integer, xs:string, item(): xs:integer*',
    (around, table, collations) => tableOf(around, table).group(JSON.parse(collations), around),
  ],
  candidates: [
    'xs:integer, array(*), xs:boolean, xs:boolean: xs:integer*',
    (around, table, wanted, asKeys, isOneEnough) =>
      tableOf(around, table).candidates(wanted.flat(Infinity), asKeys, isOneEnough, around),
  ],
}
