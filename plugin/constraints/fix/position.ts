import { inTurn } from '../../data/arrange.ts'
import { type Compare, listOrder, magnitude } from '../../data/order.ts'
import { memoised } from '../../model/lazy.ts'
import { firstIndex } from '../../model/search.ts'
import { listOf, sortTerm } from '../../query/options.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import type { View } from '../../query/view.ts'
import type { Constraint } from '../options.ts'
import { entryOf } from '../records.ts'
import { type Entry, valuesOf } from './entry.ts'

/** An entry that a list has, or will have. */
export type Item = Pick<Entry, 'view' | 'fields'>

interface Column {
  readonly descending: boolean
  read(item: Item): readonly string[]
}

/** The order of a section's entries: what a `sorted` constraint demands, else what they are seen to keep. */
export class Order {
  readonly compare: Compare<Item>
  readonly #length: number
  readonly #isSortable: (item: Item) => boolean
  /** Those that have a value to sort by. A paper in press stays where it is. */
  readonly #sortable: readonly (readonly [number, Item])[]

  constructor(entries: readonly Entry[], snapshot: Snapshot, constraints: readonly Constraint[]) {
    const columns = demanded(entries, snapshot, constraints) ?? observed(entries, snapshot)
    this.compare = orderBy(columns, snapshot)
    this.#length = entries.length
    this.#isSortable = (item) => (columns[0]?.read(item).length ?? 0) > 0
    this.#sortable = [...entries.entries()].filter(([, entry]) => this.#isSortable(entry))
  }

  /** The index of the entry that an item goes before; the number of entries if it goes last. */
  placeOf(item: Item): number {
    const sortable = this.#isSortable(item) ? this.#sortable : []
    const isLater = (at: number): boolean => this.compare(sortable[at]?.[1] as Item, item) > 0
    return sortable[firstIndex(0, sortable.length, isLater)]?.[0] ?? this.#length
  }
}

const orderBy = (columns: readonly Column[], { order }: Snapshot): Compare<Item> =>
  inTurn(
    columns.map((column) => {
      const compare = listOrder<string>(order, column)
      return (a, b) => compare(column.read(a), column.read(b))
    }),
  )

function demanded([first]: readonly Entry[], snapshot: Snapshot, constraints: readonly Constraint[]) {
  for (const { each, sorted } of constraints) {
    const records = each === undefined || sorted === undefined ? [] : snapshot.select(each)
    const model = records.find((record) => entryOf(record).node === first?.view.node)
    if (!model) continue
    const recordIn = (entry: View): View =>
      model.node === first?.view.node ? entry : (snapshot.nodes(`.//${model.nodeName}`, entry)[0] ?? entry)
    return listOf(sorted).map((term): Column => {
      const { xpath, descending } = sortTerm(term)
      return { descending, read: memoised(({ view }: Item) => snapshot.sortValues(xpath, recordIn(view))) }
    })
  }
  return undefined
}

/** Takes each column that breaks a tie and keeps the entries in order: dates and numbers first, then text. */
function observed(entries: readonly Entry[], snapshot: Snapshot): Column[] {
  const chosen: Column[] = []
  for (const column of columnsOf(entries)) {
    const present = entries.filter((entry) => column.read(entry).length > 0)
    const [sofar, further] = [orderBy(chosen, snapshot), orderBy([...chosen, column], snapshot)]
    const pairs = present.slice(1).map((entry, at) => [present[at] as Entry, entry] as const)
    const keepsOrder = present.length * 2 > entries.length && pairs.every((pair) => further(...pair) <= 0)
    if (keepsOrder && pairs.some((pair) => sofar(...pair) === 0 && further(...pair) < 0)) chosen.push(column)
  }
  return chosen
}

function columnsOf(entries: readonly Entry[]): Column[] {
  const labels = [...new Set(entries.flatMap(({ fields }) => [...fields.keys()]))]
  const isNumeric = (label: string): boolean =>
    entries.every(({ fields }) => valuesOf(fields, label).every((value) => !Number.isNaN(magnitude(value))))
  const isTime = (label: string): boolean =>
    isNumeric(label) && entries.every(({ fields }) => valuesOf(fields, label).every((value) => /^\d{4}/.test(value)))
  const column = (label: string, descending = false, part = (value: string): string => value): Column => ({
    descending,
    read: ({ fields }) => valuesOf(fields, label).slice(0, 1).map(part),
  })
  const surname = (name: string): string => name.slice(name.lastIndexOf(' ') + 1)
  const bothWays = (label: string): Column[] => [column(label, true), column(label)]
  return [
    ...labels.filter(isTime).flatMap(bothWays),
    ...labels.flatMap((label) => (isNumeric(label) ? bothWays(label) : [column(label), column(label, false, surname)])),
  ]
}
