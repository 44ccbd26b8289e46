import type { Compare } from '../../data/order.ts'
import { groupBy } from '../../model/group.ts'
import { memoised } from '../../model/lazy.ts'
import type { Page } from '../../model/page.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import { misplaced } from '../grouping.ts'
import { type Area, overlap, selectionOf, whereIs } from './areas.ts'
import { type Candidate, share, tolerance } from './candidate.ts'
import { type Field, keyOption } from './fields.ts'

interface Tally {
  readonly cases: number
  readonly strays: number
  /** How unlikely so much order is in a shuffled list, in bits. */
  readonly surprise: number
}

/** Four different dates in order are enough (1 in 24), but text needs five. */
const [ENOUGH_FOR_NUMBERS, ENOUGH_FOR_TEXT] = [4.5, 6.5]

/** For the widest areas that are in some order, the order that is least likely to be chance. */
export function ordersOf(
  areas: ReadonlyMap<Field, readonly Area[]>,
  identity: Field | undefined,
  snapshot: Snapshot,
): Candidate[] {
  const found = [...areas].flatMap(([field, own]) => {
    const signs = field.isNumeric ? [-1, 1] : field === identity ? [1] : []
    return signs.flatMap((sign) => orderedAreas(field, own, sign, snapshot))
  })
  const chosen: typeof found = []
  for (const one of found.sort((a, b) => b.surprise - a.surprise)) {
    if (!chosen.some(({ area }) => overlap(area, one.area))) chosen.push(one)
  }
  return chosen.map(({ area, sign, cases, strays }) => {
    const { kind, path, label } = area.field
    const direction = sign < 0 ? 'descending' : 'ascending'
    return {
      words: [area.name, kind.label, path === '.' ? 'sorted' : `sorted-by-${label}`],
      constraint: { each: selectionOf(area), ...keyOption(identity), sorted: sign < 0 ? `-${path}` : path },
      evidence: `${share(cases, strays)} ${kind.label} records ${whereIs(area)} are in ${direction} order of ${label}.`,
      cases,
      weight: 1,
    }
  })
}

function orderedAreas(field: Field, areas: readonly Area[], sign: number, { order, keys }: Snapshot) {
  const talliesOn = memoised((page: Page) =>
    (field.kind.lists.get(page) ?? []).map((rows) => {
      const values = rows.flatMap((row) => row.get(field.path) ?? []).map(({ text }) => keys.spelling(text))
      return tallyOf(values, (a, b) => sign * order(a, b))
    }),
  )
  const enough = field.isNumeric ? ENOUGH_FOR_NUMBERS : ENOUGH_FOR_TEXT
  return areas.flatMap((area) => {
    const tallies = [...area.pages].flatMap(talliesOn)
    const total = (part: keyof Tally): number => tallies.reduce((sum, tally) => sum + tally[part], 0)
    const [cases, strays, surprise] = [total('cases'), total('strays'), total('surprise')]
    // Among many pages, some are in order by chance.
    const needed = enough + 2 * Math.log2(field.values.size / area.pages.size)
    const isRule = strays <= tolerance(cases) && surprise >= needed && !(strays > 0 && Array.isArray(area.globs))
    return isRule ? { area, sign, cases, strays, surprise } : []
  })
}

function tallyOf(values: readonly string[], compare: Compare<string>): Tally {
  const strays = misplaced(values, compare).length
  const ties = [...groupBy(values, String).values()].reduce((sum, same) => sum + logFactorial(same.length), 0)
  // A stray could be any of the entries, in any of the places.
  const excuses = strays === 0 ? 0 : strays * 2 * Math.log2(values.length - 1) - logFactorial(strays)
  return {
    cases: values.length > 1 ? values.length : 0,
    strays,
    surprise: logFactorial(values.length) - ties - excuses,
  }
}

function logFactorial(count: number): number {
  let sum = 0
  for (let factor = 2; factor <= count; factor++) sum += Math.log2(factor)
  return sum
}
