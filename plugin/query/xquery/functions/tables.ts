// The tuples of a FLWOR are kept here as rows while they are sorted or grouped. In the engine, each would take 10 KB.

import type { Sortable } from '../../../data/order.ts'
import { inOrder, type SortColumn, sortedBy } from '../../../data/order.ts'
import { flatMapped, groupBy } from '../../../model/collections.ts'
import { UsageError } from '../../../model/message.ts'
import { ELEMENT } from '../../view.ts'
import { nodeOrder, XmlNode } from '../nodes.ts'
import { identityUnder, KEYS, orderOf } from './collations.ts'
import { flattened, type NativeFunctions, type Row, type RunContext } from './context.ts'

/** One key of `order by`. */
export interface Column {
  readonly descending: boolean
  /** `empty least` or `empty greatest`. */
  readonly empty?: string | undefined
  readonly collation: string
}

/** Separates the cells of a row. No query or page can contain this character. */
export const END_OF_CELL = '\0'

/** Stores a row and gives its name. The name is a string, which tells it from the items that stay in the engine. */
const stored = (row: Row, { rows }: RunContext): string => String(rows.push(row) - 1)

const cellOf = (name: string, at: number, { rows }: RunContext): unknown[] => rows[Number(name)]?.[at] ?? []

function rowOf(items: readonly unknown[]): Row {
  const row: unknown[][] = []
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = items.indexOf(END_OF_CELL, start)
    row.push(items.slice(start, end < 0 ? undefined : end))
  }
  return row
}

/** In the cells after the keys, a number stands for an item that stays in the engine. This numbers them 1, 2, 3… */
function numberStandIns(names: readonly string[], keyCount: number, { rows }: RunContext): void {
  let count = 0
  for (const name of names) {
    for (const cell of rows[Number(name)]?.slice(keyCount) ?? []) {
      for (let at = 0; at < cell.length; at++) if (typeof cell[at] === 'number') cell[at] = ++count
    }
  }
}

function order(context: RunContext, names: readonly string[], columns: readonly Column[]): string[] {
  numberStandIns(names, columns.length, context)
  return sortedBy(
    names,
    columns.map((column, at) => sortColumn(column, (name) => cellOf(name, at, context), context)),
  )
}

/** Gives one row for each group. Its keys, and the `twins` variables that repeat them, come from its first member. */
function group(context: RunContext, names: readonly string[], collations: readonly string[], twins: number): string[] {
  numberStandIns(names, collations.length, context)
  const identities = collations.map((collation) => identityUnder(collation, context))
  const identityOf = (name: string): string =>
    identities.map((of, at) => groupingKey(cellOf(name, at, context)).map(of)[0]).join(END_OF_CELL)
  return [...groupBy(names, identityOf).values()].map((members) => {
    if (members.length === 1) return members[0]
    const joined = (first: unknown[], at: number): unknown[] =>
      at < collations.length + twins ? first : cells(context, members, at)
    return stored((context.rows[Number(members[0])] as Row).map(joined), context)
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

function sortColumn(column: Column, itemsOf: (row: string) => unknown[], context: RunContext): SortColumn<string> {
  const { descending, empty, collation } = column
  const isGreatest = empty === 'empty greatest'
  const spelt = (value: Sortable): Sortable =>
    typeof value === 'string' && collation === KEYS ? context.keys.spelling(value) : value
  const valuesOf = (row: string): Sortable[] => {
    const values = itemsOf(row).map((item) => spelt(sortable(item)))
    // As in a named query, blank text and `NaN` count as missing. With `empty least` or `empty greatest`, the standard
    // puts `NaN` next to the empty values.
    if (!empty) return values.filter((value) => value || value === 0)
    const notANumber = isGreatest ? Infinity : -Infinity
    return values.map((value) =>
      Number.isNaN(value) ? notANumber : value === '' && collation === KEYS ? -Infinity : value,
    )
  }
  const missingFirst = empty !== undefined && isGreatest === descending
  return { descending, missingFirst, order: orderOf(collation, context), valuesOf }
}

export const cells = (context: RunContext, names: readonly string[], at: number): unknown[] =>
  flatMapped(names, (name) => cellOf(name, at, context))

/** Grouping keys, each in its main spelling. */
const speltCells = (context: RunContext, names: readonly string[], at: number): string[] =>
  cells(context, names, at).map((key) => context.keys.spelling(key instanceof XmlNode ? key.string : String(key)))

export const TABLES: NativeFunctions = {
  row: ['item()*: item()*', (context, items) => [stored(rowOf(flattened(items)), context)]],
  'numbered-rows': [
    'array(*): item()*',
    (context, items: unknown[]) => items.map((item, at) => stored([[item], [String(at + 1)]], context)),
  ],
  cell: ['item()*, xs:integer: item()*', cells],
  'spelt-cell': ['item()*, xs:integer: item()*', speltCells],
  order: ['item()*, xs:string: item()*', (context, names, columns) => order(context, names, JSON.parse(columns))],
  'sort-order': [
    'item()*, xs:string?: item()*',
    (context, names, collation) =>
      order(context, names, [{ descending: false, empty: 'empty least', collation: collation ?? KEYS }]),
  ],
  group: [
    'item()*, xs:string: item()*',
    (context, names, how) => {
      const { collations, twins } = JSON.parse(how)
      return group(context, names, collations, twins)
    },
  ],
}

// Most keys are plain paths from a loop's variable, such as `$paper/year`. We follow them here for the whole loop at
// once, because one call from the engine for each tuple costs several times as much.

const stringOf = (item: unknown): string => (item instanceof XmlNode ? item.string : String(item))

function nodeOf(item: unknown): XmlNode {
  if (item instanceof XmlNode) return item
  throw new UsageError('Expected a node before `/`, not a value (XPTY0019)')
}

const STEPS = {
  cell: (items, at, context) => cells(context, items as string[], Number(at)),
  'spelt-cell': (items, at, context) => speltCells(context, items as string[], Number(at)),
  child: (items, name) =>
    flatMapped(items, (item) =>
      nodeOf(item).childNodes.filter((it) => it.localName === name && it.nodeType === ELEMENT),
    ),
  attribute: (items, name) => flatMapped(items, (item) => nodeOf(item).attributes.filter((it) => it.nodeName === name)),
  'in-order': (items) => inOrder(items as XmlNode[], nodeOrder) as XmlNode[],
  head: (items) => items.slice(0, 1),
  string: (items) => {
    if (items.length < 2) return [stringOf(items[0] ?? '')]
    throw new UsageError(`Expected one item for \`string()\`, not ${items.length} (XPTY0004)`)
  },
} satisfies Record<string, (items: unknown[], argument: string, context: RunContext) => unknown[]>

/** The way from a loop's item to one cell of its row. */
export type Route = readonly (readonly [keyof typeof STEPS, string])[]

export const isStep = (name: string): name is keyof typeof STEPS => Object.hasOwn(STEPS, name)

export const ROUTES: NativeFunctions = {
  rows: [
    'item()*, xs:string: item()*',
    (context, items: unknown[], json) => {
      const routes: Route[] = JSON.parse(json)
      const follow = (route: Route, item: unknown): unknown[] =>
        route.reduce((found: unknown[], [step, argument]) => STEPS[step](found, argument, context), [item])
      // An array that has grown has room to spare, which `slice` leaves behind.
      return items.map((item) =>
        stored(
          routes.map((route) => follow(route, item).slice()),
          context,
        ),
      )
    },
  ],
}
