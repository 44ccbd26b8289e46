// The order of values, and sorting by it.
import { isAsciiLetter } from '../model/characters.ts'
import { once } from '../model/lazy.ts'

export const DEFAULT_LOCALE = 'en'

export type Compare<Value> = (a: Value, b: Value) => number
export type Sortable = string | number

const NUMBER = /^[+-]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)$/
const ISO_DATE = /^\d{4}-\d\d(?:-\d\d(?:T.+)?)?$/

/** The number that a text spells, or `NaN`. */
function numberIn(text: string): number {
  const narrow = /^[ -~]/.test(text) ? text : text.normalize('NFKC').replace('−', '-')
  return NUMBER.test(narrow) ? Number(narrow.replaceAll(',', '')) : Number.NaN
}

/** Where a number or a date lies on the number line, or `NaN`. A date lies at its year, since `2006` is both. */
export function magnitude(value: Sortable): number {
  if (typeof value === 'number') return value
  if (isAsciiLetter(value.charCodeAt(0))) return Number.NaN
  return ISO_DATE.test(value) ? Number.parseInt(value, 10) : numberIn(value)
}

const dateIn = (value: Sortable): string => (typeof value === 'string' && ISO_DATE.test(value) ? value : '')

/** Orders values: first numbers and dates, by size, then text as the locale collates it. */
export function valueOrder(locale = DEFAULT_LOCALE): Compare<Sortable> {
  // With a second locale, one that is unknown cannot fall back to the machine's.
  const collator = once(() => new Intl.Collator([locale, DEFAULT_LOCALE], { numeric: true }))
  return (a, b) => {
    if (a === b) return 0
    const [x, y] = [magnitude(a), magnitude(b)]
    if (Number.isNaN(x)) return Number.isNaN(y) ? collator().compare(String(a), String(b)) : 1
    return Number.isNaN(y) ? -1 : Math.sign(x - y) || byCodeUnit(dateIn(a), dateIn(b))
  }
}

const VERSION = /^\d+(?:\.\d+){2,}$/
const SHORT_VERSION = /^\d+(?:\.\d+)?$/

/** Among versions such as `2.9.1`, `2.10` is a version too, and not a number. This gives it as `2.10.0`. */
export function versionsAmong(values: readonly Sortable[]): (value: Sortable) => Sortable {
  const hasVersion = values.some((value) => typeof value === 'string' && VERSION.test(value))
  if (!hasVersion) return (value) => value
  return (value) =>
    typeof value === 'string' && SHORT_VERSION.test(value) ? value + (value.includes('.') ? '.0' : '.0.0') : value
}

/** The order for sorting these values, which may be versions. */
export function orderAmong(values: readonly Sortable[], order: Compare<Sortable>): Compare<Sortable> {
  const whole = versionsAmong(values)
  return (a, b) => order(whole(a), whole(b))
}

/** By UTF-16 code unit: the order of URLs and files, the same everywhere. */
export const byCodeUnit: Compare<string> = (a, b) => (a < b ? -1 : Number(a > b))

interface Direction {
  readonly descending: boolean
  /** Otherwise what has no value comes last, in either direction. */
  readonly missingFirst?: boolean
}

/** Orders lists of values, one value at a time. */
export function listOrder<Value>(compare: Compare<Value>, direction: Direction): Compare<readonly Value[]> {
  return (a, b) => {
    if (a.length === 0 || b.length === 0) return direction.missingFirst ? a.length - b.length : b.length - a.length
    let order = 0
    for (let at = 0; order === 0 && at < a.length && at < b.length; at++) {
      order = compare(a[at] as Value, b[at] as Value)
    }
    order ||= a.length - b.length
    return direction.descending ? -order : order
  }
}

export interface SortColumn<Item> extends Direction {
  readonly order: Compare<Sortable>
  valuesOf(item: Item, index: number): readonly Sortable[]
}

/** A stable sort that reads each item's values once, and collates each distinct value only. */
export function sortedBy<Item>(items: readonly Item[], columns: readonly SortColumn<Item>[]): Item[] {
  if (items.length < 2 || columns.length === 0) return [...items]
  const comparisons = columns.map((column): Compare<number> => {
    const ranks = ranked(items.map(column.valuesOf), column.order)
    const compare = listOrder<number>((a, b) => a - b, column)
    return (a, b) => compare(ranks[a] ?? [], ranks[b] ?? [])
  })
  return [...items.keys()].sort(inTurn(comparisons)).map((index) => items[index] as Item)
}

/** Sorted, and with only the first of those that are equal. A list that is so already costs one pass. */
export function inOrder<Item>(items: readonly Item[], compare: Compare<Item>): readonly Item[] {
  const follows = (item: Item, at: number, all: readonly Item[]): boolean =>
    at === 0 || compare(all[at - 1] as Item, item) < 0
  return items.every(follows) ? items : items.toSorted(compare).filter(follows)
}

/** The first of several orders that tells two items apart. */
export function inTurn<Item>(comparisons: readonly Compare<Item>[]): Compare<Item> {
  return (a, b) => {
    for (const compare of comparisons) {
      const order = compare(a, b)
      if (order !== 0) return order
    }
    return 0
  }
}

function ranked(lists: readonly (readonly Sortable[])[], usualOrder: Compare<Sortable>): number[][] {
  const ranks = new Map<Sortable, number>()
  for (const list of lists) for (const value of list) ranks.set(value, 0)
  const order = orderAmong([...ranks.keys()], usualOrder)
  // The native sort is cheap, and leaves long runs that spare most calls of the collator.
  const values = [...ranks.keys()].sort().sort(order)
  let rank = 0
  values.forEach((value, at) => {
    if (at > 0 && order(values[at - 1] as Sortable, value) !== 0) rank++
    ranks.set(value, rank)
  })
  return lists.map((list) => list.map((value) => ranks.get(value) ?? 0))
}
