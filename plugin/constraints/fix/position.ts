// Where in its section a new entry goes: by the order of the entries, and by the numbers that were typed before them.
import { type Compare, inTurn, listOrder, magnitude } from '../../data/order.ts'
import { cellsOf } from '../../html/elements.ts'
import { Scope } from '../../html/scope.ts'
import { firstIndex } from '../../model/collections.ts'
import { memoised } from '../../model/lazy.ts'
import { listOf, sortTerm } from '../../query/options.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import type { View } from '../../query/view.ts'
import { misplaced } from '../grouping.ts'
import type { Constraint } from '../options.ts'
import { entryOf } from '../records.ts'
import { type Entry, valuesOf } from './layout.ts'
import type { Section } from './sections.ts'

/** An entry that a list has, or will have. */
export type Item = Pick<Entry, 'view' | 'fields'>

interface Column {
  readonly descending: boolean
  read(item: Item): readonly string[]
}

/** Of the many fields of a ready-made record, people sort only by these. The others are in order by chance. */
const SORT_LABELS = ['auth', 'name', 'title', 'year', 'date', 'time']
/** A list is still taken to be sorted if one in so many of its entries is out of place. */
const ENTRIES_FOR_A_STRAY = 8

/** The order of a section's entries: what a `sorted` constraint demands, else what they are seen to keep. */
export class Order {
  readonly compare: Compare<Item>
  readonly #length: number
  readonly #isSortable: (item: Item) => boolean
  /** The entries that are in order, with their indexes. A paper in press, or a misplaced one, tells nothing. */
  readonly #sortable: readonly (readonly [number, Item])[]

  constructor(entries: readonly Entry[], snapshot: Snapshot, constraints: readonly Constraint[]) {
    const columns = demanded(entries, snapshot, constraints) ?? observed(entries, snapshot)
    this.compare = orderBy(columns, snapshot)
    this.#length = entries.length
    this.#isSortable = (item) => (columns[0]?.read(item).length ?? 0) > 0
    const sortable = entries.filter(this.#isSortable)
    const inOrder = new Set(withoutStrays(sortable, this.compare))
    this.#sortable = [...entries.entries()].filter(([, entry]) => inOrder.has(entry))
  }

  /** Whether an item can stand at an index without breaking the order. */
  allows(item: Item, index: number): boolean {
    if (!this.#isSortable(item)) return true
    const sortable = this.#sortable
    // These entries are in order, so the two beside the index decide.
    const next = firstIndex(0, sortable.length, (at) => (sortable[at]?.[0] as number) >= index)
    const [before, after] = [sortable[next - 1]?.[1], sortable[next]?.[1]]
    return (!before || this.compare(before, item) <= 0) && (!after || this.compare(item, after) <= 0)
  }

  /** The index of the entry that an item goes before; the number of entries if it goes last. */
  placeOf(item: Item): number {
    const sortable = this.#isSortable(item) ? this.#sortable : []
    const isLater = (at: number): boolean => this.compare(sortable[at]?.[1] as Item, item) > 0
    return sortable[firstIndex(0, sortable.length, isLater)]?.[0] ?? this.#length
  }
}

function withoutStrays(entries: readonly Entry[], compare: Compare<Item>): Entry[] {
  const strays = new Set(misplaced(entries, compare).map(({ item }) => item))
  return entries.filter((entry) => !strays.has(entry))
}

const orderBy = (columns: readonly Column[], { order }: Snapshot): Compare<Item> =>
  inTurn(
    columns.map((column) => {
      const compare = listOrder<string>(order, column)
      return (a, b) => compare(column.read(a), column.read(b))
    }),
  )

/** The columns of a `sorted` constraint that applies to these entries, if there is one. */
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
    const inOrder = withoutStrays(present, further)
    const pairs = inOrder.slice(1).map((entry, at) => [inOrder[at] as Entry, entry] as const)
    const keepsOrder =
      present.length * 2 > entries.length && present.length - inOrder.length <= present.length / ENTRIES_FOR_A_STRAY
    const signs = pairs.filter((pair) => sofar(...pair) === 0 && further(...pair) < 0)
    if (keepsOrder && signs.length >= column.signsNeeded) chosen.push(column)
  }
  return chosen
}

function columnsOf(entries: readonly Entry[]): (Column & { signsNeeded: number })[] {
  const isReadyMade = entries[0]?.view.node.shape.kind !== undefined
  const all = [...new Set(entries.flatMap(({ fields }) => [...fields.keys()]))]
  const labels = all.filter((label) => !isReadyMade || SORT_LABELS.includes(label))
  const isNumeric = (label: string): boolean =>
    entries.every(({ fields }) => valuesOf(fields, label).every((value) => !Number.isNaN(magnitude(value))))
  const isTime = (label: string): boolean =>
    isNumeric(label) && entries.every(({ fields }) => valuesOf(fields, label).every((value) => /^\d{4}/.test(value)))
  const column = (label: string, descending = false, part = (value: string): string => value) => ({
    descending,
    // Of the many fields of two or three entries, some are in order by chance.
    signsNeeded: label === labels[0] || isTime(label) ? 1 : 3,
    read: ({ fields }: Item) => valuesOf(fields, label).slice(0, 1).map(part),
  })
  const surname = (name: string): string => name.slice(name.lastIndexOf(' ') + 1)
  const bothWays = (label: string) => [column(label, true), column(label)]
  return [
    ...labels.filter(isTime).flatMap(bothWays),
    ...labels.flatMap((label) => (isNumeric(label) ? bothWays(label) : [column(label), column(label, false, surname)])),
  ]
}

/** Such as `[12] `, `(J3) ` or `4. `. */
export const NUMBER = /^\s*(?:([[(（［][A-Z]{0,2}-?)(\d{1,3})([\])）］]\s*)|()(\d{1,3})([.)]\s+|．(?!\d)))/
const NUMBER_IN_CELL = /^([[(（［]?[A-Z]{0,2}-?)(\d{1,3})([\])）］.]?)$/

interface Label {
  readonly open: string
  readonly number: number
  readonly close: string
}

/** Numbers that an author typed before the entries. Other pages may cite them, so they are continued and never changed. */
export interface Numbering {
  readonly isDescending: boolean
  /** The entry with the highest number, beside which new ones go. A new section that starts again at 1 has none. */
  readonly highest: Entry | undefined
  /** The labels of so many new entries, in the order of the page. */
  labels(count: number): string[]
}

function labelOf({ range, layout, fields }: Entry): Label | undefined {
  const element = range.block?.element
  const [cell] = element?.tagName === 'tr' ? cellsOf(element) : []
  const text = cell ? Scope.of(cell).value : layout.textIn(range)
  const isField = cell && [...fields.values()].flat().some((node) => node.text === text)
  const match = isField ? undefined : (cell ? NUMBER_IN_CELL : NUMBER).exec(text)
  const [open = '', digits, close = ''] = match?.slice(1).filter((part) => part !== undefined) ?? []
  return digits === undefined ? undefined : { open, number: Number(digits), close }
}

/** Gives a section's numbering, or with `isNew` that of a section modelled on it. Sections may share one. */
export function numberings(sections: readonly Section[]): (section: Section, isNew: boolean) => Numbering | undefined {
  const labels = new Map(sections.flatMap(({ entries }) => entries.map((entry) => [entry, labelOf(entry)] as const)))
  const numberOf = (entry: Entry | undefined): number => (entry && labels.get(entry)?.number) ?? 0
  const markOf = ({ entries }: Section): string | undefined =>
    entries.every((entry) => labels.get(entry)) ? entries[0] && labels.get(entries[0])?.open : undefined
  const shared = new Map<Entry | undefined, Numbering>()
  return (section, isNew) => {
    const model = section.entries[0] && labels.get(section.entries[0])
    if (!model || markOf(section) === undefined) return undefined
    const runs = runsOf(
      sections.filter((other) => markOf(other) === model.open),
      numberOf,
    )
    const run = runs.find((entries) => entries.includes(section.entries[0] as Entry)) ?? []
    const sample = runs.find((entries) => entries.length > 1) ?? run
    const isDescending = numberOf(sample[0]) > numberOf(sample.at(-1))
    const startsAgain = isNew && runs.length > 1 && run.length === section.entries.length
    const highest = startsAgain ? undefined : run.reduce((a, b) => (numberOf(b) > numberOf(a) ? b : a))
    const numbering = (highest && shared.get(highest)) ?? {
      isDescending,
      highest,
      labels: (count: number) =>
        Array.from({ length: count }, (_, at) => {
          return model.open + (numberOf(highest) + (isDescending ? count - at : at + 1)) + model.close
        }),
    }
    shared.set(highest, numbering)
    return numbering
  }
}

/** The sections that count together, as lists of entries. A new count begins where a number is used again. */
function runsOf(sections: readonly Section[], numberOf: (entry: Entry) => number): Entry[][] {
  const runs: Entry[][] = []
  for (const { entries } of sections) {
    const run = runs.at(-1)
    const used = new Set(run?.map(numberOf))
    if (run && !entries.some((entry) => used.has(numberOf(entry)))) run.push(...entries)
    else runs.push([...entries])
  }
  return runs
}
