// Reads the dates of a list together. What one date leaves open (the order of its numbers, its century or its year) is
// settled by the language, the weekdays, the other dates and the headings. The clock is never asked.

import type { Reading } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { firstIndex, groupBy } from '../../../model/collections.ts'
import { kept } from '../../../model/lazy.ts'
import type { PageContext } from '../../component.ts'
import { type DateOrder, dateOrder, writesYearFirst } from './conventions.ts'
import { type DateMatch, type Day, datesIn, dayIn, exists, fitsWeekday, isoDate, possibleOrders } from './date.ts'
import { HeadingPeriods, monthNumber, monthsIn, type Period } from './period.ts'

/** A date of a list, with the period of the heading that it stands under. */
export interface ListedDate {
  readonly match: DateMatch
  readonly period: Period | undefined
}

/** A listed date with the day that it has been read as so far. */
interface Draft extends ListedDate {
  day: Day | undefined
}

/** The years before 平成 and 令和 began, which a Japanese year of two digits may count from. */
const ERA_BASES = [1988, 2018]
/** Without any other evidence, a list's years up to this one are in the 2000s, and those from 69 on in the 1900s. */
const LAST_RECENT_YEAR = 39
/** A period that is longer than two years does not tell a date's year. */
const LONGEST_PERIOD = 24

const isOpen = ({ parts }: DateMatch): boolean => parts.isUnordered || parts.year === undefined

/** The dates of one list, in page order, each with the best value that the whole list allows. */
export function settleDates(dates: readonly ListedDate[], lang: string): DateMatch[] {
  if (!dates.some(({ match }) => isOpen(match))) return dates.map(({ match }) => match)
  const drafts = dates.map(
    (date): Draft => ({ ...date, day: date.match.parts.isUnordered ? undefined : dayIn(date.match.parts, undefined) }),
  )
  const fullYears = [...new Set(dates.flatMap(({ match }) => match.parts.year ?? []))]
  // One page may write `7/14` in its table and `14.7.2023` in its text, so each way of writing has its own order.
  const unordered = drafts.filter(({ match }) => match.parts.isUnordered)
  for (const alike of groupBy(unordered, ({ match }) => /\d([-./])/.exec(match.text)?.[1]).values())
    settleOrder(alike, fullYears, lang)
  const short = drafts.filter(({ match }) => match.parts.shortYear !== undefined)
  for (const draft of short) draft.day &&= withFullYear(draft.day, draft, fullYears, short.length > 1, lang)
  for (const run of runsOf(drafts)) settleYears(run)
  return drafts.map(({ match, day }) => {
    if (!day || !exists(day))
      return match.value && day ? { ...match, value: isoDate({ ...day, year: undefined }) } : match
    const { problem: _, ...readable } = match
    return { ...readable, value: isoDate(day) }
  })
}

/** Gives the dates the order that the fewest of them speak against. Where two orders tie, the language decides. */
function settleOrder(drafts: readonly Draft[], fullYears: readonly number[], lang: string): void {
  const hasShortYears = drafts.some(({ match }) => match.parts.shortYear !== undefined)
  const endsWithYear = drafts.some(({ match }) => match.parts.year !== undefined)
  const usual = hasShortYears && writesYearFirst(lang) ? 'year first' : dateOrder(lang, endsWithYear)
  const orders: DateOrder[] = hasShortYears ? ['day first', 'month first', 'year first'] : ['day first', 'month first']
  const objections = orders.map((order) => {
    const days = drafts.map((draft) => {
      const day = dayIn(draft.match.parts, order)
      return draft.match.parts.shortYear === undefined ? day : withFullYear(day, draft, fullYears, true, lang)
    })
    const wrong = drafts.reduce((sum, draft, at) => sum + objectionsTo(days[at], draft), 0)
    // A single date that the language cannot read may be a slip. It takes two to overrule the language.
    return wrong + (isInOrder(days) ? 0 : 0.25) - (order === usual ? 1.5 : 0) + (order === 'year first' ? 0.3 : 0)
  })
  const fewest = Math.min(...objections)
  const best = orders.filter((_, at) => objections[at] === fewest)
  // A list that mixes two orders settles nothing.
  const isSettled = best.length === 1 && (best[0] === usual || fewest < Math.max(1, drafts.length / 5))
  for (const draft of drafts) {
    const allowed = isSettled ? best : possibleOrders(draft.match.parts).filter((order) => !usual || order === usual)
    const [only, another] = new Map(
      allowed.map((order) => dayIn(draft.match.parts, order)).map((day) => [isoDate(day), day]),
    ).values()
    if (only && !another) draft.day = only
  }
}

/** A day that does not exist counts in full. A wrong weekday or a month outside the heading's may be a slip. */
function objectionsTo(day: Day | undefined, { match, period }: Draft): number {
  if (!day || !exists(day)) return 1
  const year = day.year ?? (period && yearNearest(day, period))
  const month = monthNumber(year ?? 0, day.month ?? 1)
  const [from, to] = period ? monthsIn(period) : [month, month]
  return (fitsWeekday({ ...day, year }, match.parts.weekday) ? 0 : 0.8) + (month < from - 1 || month > to + 1 ? 0.1 : 0)
}

/** Whether four or more days run forwards or backwards without a turn. */
function isInOrder(days: readonly (Day | undefined)[]): boolean {
  const values = days.map((day) => (day ? isoDate(day) : ''))
  const steps = values
    .slice(1)
    .map((value, at) => Number(value > (values[at] as string)) - Number(value < (values[at] as string)))
  return days.length < 4 || !steps.includes(1) || !steps.includes(-1)
}

/** The century of `01.10.13` is the one that fits its weekday, or lies nearest to its heading or to the other dates. */
function withFullYear(
  day: Day,
  { match, period }: Draft,
  fullYears: readonly number[],
  isListed: boolean,
  lang: string,
): Day | undefined {
  const digits = day.year as number
  const mayBeEra = match.parts.style === 'eastern' || lang.startsWith('ja')
  const possible = [2000, 1900, ...(mayBeEra && digits < 32 ? ERA_BASES : [])].map((base) => base + digits)
  const fitting = possible.filter((year) => year < 2000 + 69 && fitsWeekday({ ...day, year }, match.parts.weekday))
  if (fitting.length === 1 && match.parts.weekday !== undefined) return { ...day, year: fitting[0] }
  const known = period ? [Number(period.from.slice(0, 4))] : fullYears
  const distanceOf = (year: number): number => Math.min(...known.map((other) => Math.abs(other - year)))
  const [nearest] = possible
    .filter((year) => distanceOf(year) <= (mayBeEra ? 5 : 30))
    .sort((a, b) => distanceOf(a) - distanceOf(b))
  if (nearest) return { ...day, year: nearest }
  const isUsual = isListed && match.parts.style !== 'eastern' && (digits <= LAST_RECENT_YEAR || digits >= 69)
  return isUsual ? { ...day, year: digits + (digits < 69 ? 2000 : 1900) } : undefined
}

type Dated = Draft & { day: Day }

/** Neighbouring dates under one period. */
function runsOf(drafts: readonly Draft[]): Dated[][] {
  const runs: Dated[][] = []
  for (const draft of drafts) {
    if (draft.day?.month === undefined) continue
    const run = runs.at(-1)
    if (run && run[0]?.period === draft.period) run.push(draft as Dated)
    else runs.push([draft as Dated])
  }
  return runs
}

/** The year that puts a month nearest to the middle of a period: January under "Fall 2023" is in 2024. */
function yearNearest({ month = 1 }: Day, period: Period): number {
  const [from, to] = monthsIn(period)
  return Math.round(((from + to) / 2 - (month - 1)) / 12)
}

/** Gives a year to each date of a run that has none, if the heading or the other dates tell it. */
function settleYears(run: readonly Dated[]): void {
  const open = run.filter(({ day }) => day.year === undefined)
  const period = run[0]?.period
  if (open.length === 0) return
  const [from, to] = period ? monthsIn(period) : [0, LONGEST_PERIOD]
  const hasPeriod = period !== undefined && to - from < LONGEST_PERIOD
  // A heading's year gives way to full dates under it that lie in other years.
  const followsHeading =
    hasPeriod && run.every(({ day }) => (day.year ?? yearNearest(day, period)) === yearNearest(day, period))
  if (!followsHeading && open.length === run.length) return
  // Under "2019–2020", only a weekday or a turn of the year tells which of the two a date is in.
  const isTold = (): boolean =>
    open.some(({ match }) => match.parts.weekday !== undefined) || yearTurns(run).turns.some(Boolean)
  if (followsHeading && to - from > 12 && open.length === run.length && !isTold()) return
  const years = followsHeading ? yearsInPeriod(open, period) : yearsFromNeighbours(run)
  // The weekdays of one wrong year all miss together. A single one that misses is more likely a slip.
  const fits = (shift: number): number =>
    open.filter(
      ({ day, match }, at) =>
        match.parts.weekday !== undefined &&
        fitsWeekday({ ...day, year: (years[at] as number) + shift }, match.parts.weekday),
    ).length
  const enough = to - from >= 12 ? 0 : 1
  const shift = [-1, 1].find((other) => fits(other) > Math.max(enough, 2 * fits(0))) ?? 0
  for (const [at, draft] of open.entries()) draft.day = { ...draft.day, year: (years[at] as number) + shift }
}

/** For each date, how many new years lie between the first date and it. December, then January, is one. */
function yearTurns(run: readonly Dated[]): { turns: number[]; isInOrder: boolean } {
  const places = run.map(({ day }) => (day.month as number) + (day.day ?? 0) / 32)
  const steps = places.slice(1).map((place, at) => place - (places[at] as number))
  // A step of more than half a year is a short step the other way, across the new year.
  const signs = steps.map((step) => Math.sign(Math.abs(step) > 6 ? -step : step))
  const direction = Math.sign(signs.reduce((sum, sign) => sum + sign, 0))
  const turns = [0]
  for (const step of steps) turns.push((turns.at(-1) as number) + (step * direction < -5 ? direction : 0))
  return { turns, isInOrder: steps.every((step) => step * direction >= -1 || step * direction < -5) }
}

function yearsInPeriod(open: readonly Dated[], period: Period): number[] {
  const nearest = open.map(({ day }) => yearNearest(day, period))
  const { turns, isInOrder } = yearTurns(open)
  const lastTurn = Math.abs(turns.at(-1) as number)
  const [first, last] = [open[0]?.day.month as number, open.at(-1)?.day.month as number]
  // "Nov, Dec, Jan" crosses the new year. Two dates, or a list that goes round for over a year, may just be unsorted.
  const isWithinYear = (last - first) * (turns.at(-1) as number) < 0
  if (!isInOrder || lastTurn !== 1 || open.length < 3 || !isWithinYear) return nearest
  const starts = groupBy(nearest.keys(), (at) => (nearest[at] as number) - (turns[at] as number))
  const [[start] = [0]] = [...starts].sort(([a, some], [b, others]) => others.length - some.length || b - a)
  return turns.map((turn) => start + turn)
}

/** Each open date counts its year from the last full date before it, or else from the first one after it. */
function yearsFromNeighbours(run: readonly Dated[]): number[] {
  const { turns } = yearTurns(run)
  let known = run.findIndex(({ day }) => day.year !== undefined)
  return run.flatMap(({ day }, at) => {
    if (day.year === undefined)
      return (run[known]?.day.year as number) + (turns[at] as number) - (turns[known] as number)
    known = at
    return []
  })
}

/** The settled dates of each annotated element, by offset. They are dropped with the element's text. */
const settledDates = new WeakMap<Reading, Map<number, DateMatch>>()

/** A date that `#date` matched, read with the other dates of the annotated element and with its headings. */
export function settledInPage(match: DateMatch, scope: Scope, at: number, page: PageContext): DateMatch {
  if (!isOpen(match)) return match
  const { reading } = scope
  const settle = (matches: readonly DateMatch[], base: number): DateMatch[] => {
    const periods = new HeadingPeriods(page)
    const markAt = (offset: number): number =>
      firstIndex(0, reading.marks.length, (index) => (reading.marks[index]?.start as number) > offset) - 1
    return settleDates(
      matches.map((each) => ({ match: each, period: periods.above(scope, markAt(base + each.start)) })),
      page.lang,
    )
  }
  const all = kept(settledDates, reading, () => {
    // A faint date in running text may be a score or a version, so it counts only at the edge of a line.
    const isAtEdge = ({ start, end }: DateMatch): boolean =>
      /(?:^|[\n([（【])$/.test(reading.text.slice(Math.max(0, start - 1), start)) ||
      /^\n?$/.test(reading.text.charAt(end))
    const matches = [...datesIn(reading.text, 0, reading.text.length, page.lang)].filter(
      (each) => !each.isFaint || isAtEdge(each),
    )
    return new Map(settle(matches, 0).map((each) => [each.start, each]))
  })
  const listed = all.get(scope.base + at)
  const { value, problem } = listed?.text === match.text ? listed : (settle([match], scope.base)[0] as DateMatch)
  const { value: _, problem: __, ...place } = match
  return value ? { ...place, value } : { ...place, problem: problem as string }
}
