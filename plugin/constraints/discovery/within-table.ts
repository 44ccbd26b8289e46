// Proposes the rules that hold within one table: `unique`, `agree` and `sorted`.
import type { Compare } from '../../data/order.ts'
import { groupBy } from '../../model/collections.ts'
import { memoised } from '../../model/lazy.ts'
import type { Page } from '../../model/page.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import { misplaced } from '../grouping.ts'
import { type Area, type Candidate, overlap, pluralOf, selectionOf, sizeOf, tolerance, whereIs } from './areas.ts'
import { type Column, keyOption, type Row, type Table } from './tables.ts'

interface Orderliness {
  readonly cases: number
  /** How many entries are out of place. */
  readonly strays: number
  /** How unlikely so much order is in a shuffled list, in bits. */
  readonly surprise: number
}

const FEWEST_RECORDS = 5
/** In a shorter list of papers, people or links, its author sees a repeated entry without help. */
const FEWEST_READY_MADE_RECORDS = 20
const FEWEST_COPIES = 2
/** Prose differs from record to record without anyone meaning that as a rule. */
const PROSE = /text|note|desc|summary|topic|comment|abstract|body/i
/** If chance would give this many clashes, it gives none in only one case of twenty. */
const FEWEST_CLASHES = 3
/** For one table. Further ones are of small lists, and of translations. */
const MOST_ORDERS = 2
/** In bits. Four different dates in order are enough (1 in 24), but text needs five. */
const [ENOUGH_FOR_NUMBERS, ENOUGH_FOR_TEXT] = [4.5, 6.5]

/** That no record is there twice: on the whole site, or in the fullest list if pages copy from each other. */
export function uniquenessOf(areas: readonly Area[]): Candidate[] {
  const [widest] = areas
  if (!widest) return []
  const { table, label, distinct } = widest.column
  // News and events differ by their dates anyway.
  if (table.kind === 'item' || table.kind === 'event' || PROSE.test(label)) return []
  const single = areas.filter(({ pages }) => pages.size === 1).sort((a, b) => b.keys.size - a.keys.size)
  const hasCopies = single.reduce((sum, { keys }) => sum + keys.size, 0) > distinct
  const isFullest = table.kind !== undefined || (single[0]?.keys.size ?? 0) > (single[2]?.keys.size ?? 0)
  // Two people may list one paper tomorrow, but the pages of two years never should.
  const series = table.kind && areas.find(isSeries)
  const fullest = isFullest ? single[0] : undefined
  const area = series ?? (hasCopies || table.kind ? fullest : widest)
  if (!area || area.keys.size < (table.kind ? FEWEST_READY_MADE_RECORDS : FEWEST_RECORDS)) return []
  const cases = sizeOf(area)
  const ending = table.kind ? 'are listed only once' : `differ in ${label}`
  return [
    {
      words: [area.name, table.label, label, 'is-unique'],
      constraint: { each: selectionOf(area), ...keyOption(table), unique: true },
      evidence: (share) => `${share} ${pluralOf(table)} ${whereIs(area)} ${ending}.`,
      cases,
      weight: 0.7,
      // Prose may cite one address twice, and a person may be listed once for each degree.
      mostExceptions: table.kind === 'link' || table.kind === 'person' ? 0 : tolerance(cases / 2),
    },
  ]
}

/** Whether an area is one long list that is spread over numbered pages, such as `/2023.html` and `/2024.html`. */
const isSeries = ({ pages, keys }: Area): boolean =>
  pages.size > 1 &&
  keys.size >= FEWEST_RECORDS * pages.size &&
  groupBy(pages, ({ url }) => url.replace(/\d+/g, '')).size === 1

/** For records that no one field tells apart, two fields that do: a day and a room, or a player and an opponent. */
export function uniquePairOf(table: Table): Candidate[] {
  const rows = [...table.lists.values()].flat(2)
  const paths = table.columns.map(({ path }) => path).filter((path) => rows.every((row) => row.has(path)))
  const clashes = new Map(paths.map((path) => [path, clashesIn(rows, [path])]))
  const byChance = (key: readonly string[]): number =>
    key.reduce((product, path) => product * (clashes.get(path) ?? 0), 1) / pairsAmong(rows.length)
  const key = paths
    .flatMap((first, at) => paths.slice(at + 1).map((second) => [first, second]))
    .filter((pair) => byChance(pair) >= FEWEST_CLASHES)
    .sort((a, b) => byChance(b) - byChance(a))
    .find((pair) => clashesIn(rows, pair) === 0)
  if (!key) return []
  return [
    {
      words: [table.label, ...key, 'is-unique'],
      constraint: { each: table.select, key, unique: true },
      evidence: (share) => `${share} ${pluralOf(table)} differ in ${key.join(' or ')}.`,
      cases: rows.length,
      weight: 1,
    },
  ]
}

const pairsAmong = (count: number): number => (count * (count - 1)) / 2

/** How many pairs of rows have the same values in these fields. */
function clashesIn(rows: readonly Row[], paths: readonly string[]): number {
  const groups = groupBy(rows, (row) => paths.map((path) => row.get(path)?.key).join('\n'))
  return [...groups.values()].reduce((sum, { length }) => sum + pairsAmong(length), 0)
}

/** That the copies of a record agree, in all the fields in which they nearly always do. `area` is of the key column. */
export function agreementOf(area: Area): Candidate[] {
  const { table, path: keyPath } = area.column
  const rows = [...area.pages].flatMap((page) => table.lists.get(page) ?? []).flat()
  const byKey = groupBy(rows, (row) => row.get(keyPath)?.key)
  byKey.delete(undefined)
  const copies = [...byKey.values()].filter((group) => group.length > 1)
  // The matcher has already compared a ready-made record's name and date. Each page may link to its own copy of a file.
  const isFree = ({ path }: Column): boolean => !table.kind || !['title', 'name', 'date', 'url'].includes(path)
  const agreeing = table.columns
    .filter((column) => column.path !== keyPath && column.distinct > 1 && isFree(column))
    .map(({ path }) => {
      const compared = copies
        .map((group) => group.flatMap((row) => row.get(path)?.key ?? []))
        .filter((keys) => keys.length > 1)
      return { path, cases: compared.length, against: compared.filter((keys) => new Set(keys).size > 1).length }
    })
    .filter(({ cases, against }) => cases >= FEWEST_COPIES && against <= tolerance(cases))
  if (agreeing.length === 0) return []
  const paths = agreeing.map(({ path }) => path)
  const cases = copies.filter((group) => paths.some((path) => group.filter((row) => row.has(path)).length > 1)).length
  return [
    {
      words: [table.label, 'copies-agree'],
      constraint: { each: selectionOf(area), ...keyOption(table), agree: paths },
      evidence: (share) => `${share} ${pluralOf(table)} that are listed more than once agree in ${paths.join(', ')}.`,
      cases,
      weight: 2,
      mostExceptions: 2 * tolerance(cases),
    },
  ]
}

/** For the widest areas that are in some order, the order that is least likely to be chance. */
export function ordersOf(areas: ReadonlyMap<Column, readonly Area[]>, snapshot: Snapshot): Candidate[] {
  const found = [...areas].flatMap(([column, own]) =>
    signsFor(column).flatMap((sign) => orderedAreas(column, own, sign, snapshot)),
  )
  const chosen: typeof found = []
  for (const one of found.sort((a, b) => b.surprise - a.surprise)) {
    if (chosen.length < MOST_ORDERS && !chosen.some(({ area }) => overlap(area, one.area))) chosen.push(one)
  }
  return chosen.map(({ area, sign, cases }) => {
    const { table, path, label } = area.column
    const direction = sign < 0 ? 'descending' : 'ascending'
    return {
      words: [area.name, table.label, path === '.' ? 'sorted' : `sorted-by-${label}`],
      constraint: { each: selectionOf(area), ...keyOption(table), sorted: sign < 0 ? `-${path}` : path },
      evidence: (share) => `${share} ${pluralOf(table)} ${whereIs(area)} are in ${direction} order of ${label}.`,
      cases,
      weight: 1,
    }
  })
}

/** The directions in which people sort by a column: both for dates and numbers, and upwards for names. */
function signsFor(column: Column): number[] {
  const { table, path, isNumeric, isAddress } = column
  if (table.kind) return path === 'year' || path === 'date' ? [-1, 1] : path === 'name' ? [1] : []
  return isNumeric ? [-1, 1] : column === table.keyColumn && !isAddress ? [1] : []
}

function orderedAreas(column: Column, areas: readonly Area[], sign: number, { order, keys }: Snapshot) {
  const listsOn = memoised((page: Page) =>
    (column.table.lists.get(page) ?? []).map((rows) => {
      const values = rows.flatMap((row) => row.get(column.path) ?? []).map(({ text }) => keys.spelling(text))
      return orderlinessOf(values, (a, b) => sign * order(a, b))
    }),
  )
  const enough = column.isNumeric ? ENOUGH_FOR_NUMBERS : ENOUGH_FOR_TEXT
  return areas.flatMap((area) => {
    const lists = [...area.pages].flatMap(listsOn)
    const total = (part: keyof Orderliness): number => lists.reduce((sum, list) => sum + list[part], 0)
    const [cases, strays, surprise] = [total('cases'), total('strays'), total('surprise')]
    // Among many pages, some are in order by chance.
    const needed = enough + 2 * Math.log2(column.values.size / area.pages.size)
    // Where more are out of place, the order was never a rule. With several authors, it takes fewer to show that.
    const mostStrays = Math.min(tolerance(cases), Math.max(1, cases / (area.pages.size > 1 ? 40 : 15)))
    const isRule = strays <= mostStrays && surprise >= needed && !(strays > 0 && Array.isArray(area.globs))
    return isRule ? { area, sign, cases, surprise } : []
  })
}

function orderlinessOf(values: readonly string[], compare: Compare<string>): Orderliness {
  const strays = misplaced(values, compare).length
  const ties = [...groupBy(values, String).values()].reduce((sum, same) => sum + logFactorial(same.length), 0)
  // Each stray could be any of the entries, in any of the places, which makes the order less surprising.
  const choices = strays === 0 ? 0 : strays * 2 * Math.log2(values.length - 1) - logFactorial(strays)
  return {
    cases: values.length > 1 ? values.length : 0,
    strays,
    surprise: logFactorial(values.length) - ties - choices,
  }
}

function logFactorial(count: number): number {
  let sum = 0
  for (let factor = 2; factor <= count; factor++) sum += Math.log2(factor)
  return sum
}
