import { once } from '../model/lazy.ts'

export const DEFAULT_LOCALE = 'en'

export type Compare<Value> = (a: Value, b: Value) => number

const NUMBER = /^[+-]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)$/

/** The number that a text spells, or `NaN`. */
export function numberIn(text: string): number {
  const narrow = /^[ -~]/.test(text) ? text : text.normalize('NFKC').replace('−', '-')
  return NUMBER.test(narrow) ? Number(narrow.replaceAll(',', '')) : Number.NaN
}

/** Orders values: numbers first and as numbers, then text as the locale collates it. */
export function valueOrder(locale = DEFAULT_LOCALE): Compare<string> {
  // With a second locale, one that is unknown cannot fall back to the machine's.
  const collator = once(() => new Intl.Collator([locale, DEFAULT_LOCALE], { numeric: true }))
  return (a, b) => {
    if (a === b) return 0
    const [x, y] = [numberIn(a), numberIn(b)]
    if (Number.isNaN(x)) return Number.isNaN(y) ? collator().compare(a, b) : 1
    return Number.isNaN(y) ? -1 : Math.sign(x - y)
  }
}

/** By UTF-16 code unit: the order of URLs and files, the same everywhere. */
export const byCodeUnit: Compare<string> = (a, b) => (a < b ? -1 : Number(a > b))

/** Orders lists of values, one value at a time. An empty list comes last in either direction. */
export function listOrder<Value>(compare: Compare<Value>, descending: boolean): Compare<readonly Value[]> {
  return (a, b) => {
    if (a.length === 0 || b.length === 0) return b.length - a.length
    let order = 0
    for (let at = 0; order === 0 && at < a.length && at < b.length; at++)
      order = compare(a[at] as Value, b[at] as Value)
    order ||= a.length - b.length
    return descending ? -order : order
  }
}
