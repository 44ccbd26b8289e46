// The ways in which a date is written. This file only takes the text apart: date.ts says what the parts mean.

import {
  EASTERN_YEAR,
  ERA_NAME,
  LETTER,
  monthMistyped,
  monthNamed,
  numeral,
  SMALL_NUMBER,
  weekdayNamed,
  westernYear,
} from './calendar.ts'
import { matchAt } from './window.ts'

/** A date as written, or the part of one that stands at one end of a range. */
export interface WrittenDate {
  readonly style: 'eastern' | 'numeric' | 'named' | 'bare'
  readonly end: number
  readonly year: number | undefined
  readonly month: number | undefined
  readonly day: number | undefined
  /** Day and month are both numbers and may be the other way round. */
  readonly isUnordered: boolean
  /** A year of two digits, whose century is open. */
  readonly shortYear: number | undefined
  /** The month's name has a slip in it. */
  readonly isMistyped: boolean
  /** 0 for Sunday to 6 for Saturday. */
  readonly weekday?: number | undefined
  /** Where the weekday begins, if it follows the date. */
  readonly weekdayAt?: number
  /** The other end of the range that it begins. */
  readonly last?: WrittenDate
}

const YEAR = '(?<year>[12]\\d{3})(?!\\d)'
const DAY = `(?<day>\\d{1,2})(?: ?(?:st|nd|rd|th)\\b|er|º|°)?(?![\\d:]\\d|\\d)`
const NAME = `(?<name>${LETTER}{3,12})(?!${LETTER})`
/** The apostrophe says that it is a Western year, as two digits alone do not. */
const CLIPPED_YEAR = "'(?<clipped>\\d\\d)(?![\\d'])"
const THEN_YEAR = `\\.?(?: ?,? ?|[-/]| del? | of )(?:${YEAR}|${CLIPPED_YEAR})`
const EASTERN_DAY = `(?: ?(?<day>${SMALL_NUMBER})(?: ?[日일]|(?=[-~・,、]\\d\\d?日)))?`
const END = '(?!\\d|\\.\\d)'

const forms = (style: WrittenDate['style'], ...patterns: string[]): [WrittenDate['style'], RegExp][] =>
  patterns.map((pattern) => [style, new RegExp(pattern, style === 'named' ? 'iy' : 'y')])

/** Longer forms come before those that they begin with. */
const FORMS = [
  ...forms(
    'eastern',
    // 2006年3月1日, 18年3月
    `(?:${EASTERN_YEAR}|(?<short>\\d\\d?)年(?= ?\\d\\d?月))` +
      `(?: ?(?<month>${SMALL_NUMBER})(?: ?[月월]|(?=[-~・]\\d\\d?月)|/(?=\\d\\d?日))${EASTERN_DAY})?`,
    `(?<month>${SMALL_NUMBER}) ?[月월]${EASTERN_DAY}`,
    `(?<day>${SMALL_NUMBER}) ?[日일]`,
  ),
  ...forms(
    'numeric',
    // 2006-03-01, H18.3.1
    `(?:${YEAR}|${CLIPPED_YEAR}|(?<era>${ERA_NAME}|[MTSHR])\\.?(?<eraYear>元|\\d\\d?)) ?(?<mark>[-./]) ?(?<month>\\d\\d?) ?\\k<mark> ?(?<day>\\d\\d?)${END}`,
    // 2006/3, H18.3. `H3-04` is rather a room or a session.
    `(?:${YEAR}|(?<era>${ERA_NAME}|[HR](?!\\d+-))(?<eraYear>元|\\d\\d?))(?:[-./]|\\. (?=\\d\\d?(?:$|[^ \\w])))(?<month>1[0-2]|0?[1-9])${END}`,
    `(?<first>\\d\\d?)(?<mark>[-./]) ?(?<month>\\d\\d?)\\k<mark> ?${YEAR}`,
    `(?<first>\\d\\d?)(?<mark>[-./])(?<month>\\d\\d?)\\k<mark>(?<short>\\d\\d)${END}`,
    `(?<month>1[0-2]|0?[1-9])[./]${YEAR}`,
    // 7/14, 14.7.
    `(?<first>\\d\\d?)(?:/|\\.(?=\\d\\d?\\.))(?<month>\\d\\d?)(?![./]?\\d)\\.?`,
  ),
  ...forms(
    'named',
    // 1 March 2006, 01-MAR-06
    `${DAY}(?:\\.? ?|[-/]| de | of )${NAME}(?:${THEN_YEAR}|-(?<short>\\d\\d)${END})?`,
    // Mar 14 09:30:12 CET 2023, as programs print it
    `${NAME} ${DAY} \\d\\d?:\\d\\d(?::\\d\\d)?(?: [ap]m)?(?: [a-z]{3,4}| [-+]\\d{4})? (?=19|20)${YEAR}`,
    `${NAME}\\.? ?(?:the )?${DAY}(?!${LETTER})(?:${THEN_YEAR})?`,
    `${NAME}(?:${THEN_YEAR})?`,
    // 2006 Mar 1. In `2132, Sep. 2011` the first number is no year.
    `${YEAR}(?:[,.]? |[-/])${NAME}(?!\\.?(?: \\d\\d?)?,? \\d{4}(?![-\\d]))(?:\\.?[- /]${DAY}(?!${LETTER}))?`,
  ),
  ...forms(
    'bare',
    '(?<year>(?:19|20)\\d\\d)(?<month>0[1-9]|1[0-2])(?<day>0[1-9]|[12]\\d|3[01])(?![\\dA-Za-z]|[-.]\\d)',
    YEAR,
    `${DAY}(?:${THEN_YEAR})?`,
  ),
]

const WEEKDAY = `${LETTER}{2,12}(?:-feira)?`
const WEEKDAY_BEFORE = new RegExp(`(${WEEKDAY})\\.?,?\\s(?:the |den |der |le )?`, 'iy')
const WEEKDAY_AFTER = new RegExp(
  ` ?(?:[([] ?(?:([月火水木金土日祝월화수목금토일])(?:曜日?|요일)?(?:[・,、/]?[祝休]日?)?|(${WEEKDAY})\\.?) ?[)\\]]` +
    `|([月火水木金土日])曜日?|(?:星期|周)([一二三四五六日天]))`,
  'iy',
)

/** The date or part of a date at an offset of folded text, with a weekday before or after it. */
export function writtenDateAt(text: string, at: number): WrittenDate | undefined {
  const [before, name = ''] = matchAt(WEEKDAY_BEFORE, text, at) ?? []
  const weekday = weekdayNamed(name)
  if (before && weekday !== undefined) {
    const date = formAt(text, at + before.length)
    // `mar.` is Tuesday in "mar. 5 août" and "Mar 05/08/2025", but March in "Mar 5, 2006" and "Mar 5 May Day".
    const isMonth = monthNamed(name) && (!date?.month || /^M.* [A-Z][a-z]+$/.test(text.slice(at, date.end)))
    if (!isMonth) return date?.day === undefined ? undefined : { ...date, weekday }
  }
  const date = formAt(text, at)
  const after = date?.day === undefined ? null : matchAt(WEEKDAY_AFTER, text, date.end)
  if (!date || !after) return date
  const named = weekdayNamed(after.slice(1).join(''))
  const isWeekday = named !== undefined || after[1] !== undefined
  return isWeekday ? { ...date, weekday: named, weekdayAt: date.end, end: date.end + after[0].length } : date
}

/** A year of two digits with its century. The turning point is fixed, as in POSIX, so that no build's day moves it. */
export const withCentury = (digits: string, earliest = '69'): string => `${digits < earliest ? 20 : 19}${digits}`

function formAt(text: string, at: number): WrittenDate | undefined {
  for (const [style, form] of FORMS) {
    const match = matchAt(form, text, at)
    if (!match) continue
    const { year: digits, era, eraYear, clipped, short, name, month, first, day = first } = match.groups ?? {}
    const year = digits ?? eraYear ?? (clipped && withCentury(clipped))
    const named = name === undefined ? undefined : monthNamed(name, year !== undefined)
    const mistyped = name && !named && (year ?? day) ? monthMistyped(name) : undefined
    if (name && !named && !mistyped) continue
    return {
      style,
      end: at + match[0].trimEnd().length,
      year: year === undefined ? undefined : westernYear(year, era),
      month: month === undefined ? (named ?? mistyped) : numeral(month),
      day: day === undefined ? undefined : numeral(day),
      isUnordered: first !== undefined,
      shortYear: short === undefined ? undefined : Number(short),
      isMistyped: mistyped !== undefined,
    }
  }
  return undefined
}

const RANGE_LINK =
  /\.?(?:\s?(?:-+|から) ?|\s?~\s?)|\.? (?:to|until|through|bis(?: zum)?|au|al|and|und|et|y|e|t\/m|tot|&) |[,、] ?|\.?[/+]|・/y
const LIST_LINK = /[/・,、+&]| (?:and|und|et|y|e) /
const DAY_ALONE = /\d\d?(?= \d)/y
/** What may follow a last day that has no month or year. In "2018/04/21, 22 members came" it is no day. */
const AFTER_LAST_DAY = /$|[\n:)\]】|]| [-|]/y

/** A date with the rest of its range, if it begins one. `1–3 March 2006` gets its month and year from the end. */
export function withRange(text: string, start: WrittenDate): WrittenDate {
  const link = matchAt(RANGE_LINK, text, start.end)?.[0]
  if (!link) return start
  const from = start.end + link.length
  // In `2025/9/3-5 2025年…` the range ends at the day.
  const day = start.year !== undefined && start.style !== 'named' ? matchAt(DAY_ALONE, text, from)?.[0] : undefined
  const next = writtenDateAt(day ? text.slice(0, from + day.length) : text, from)
  // In `21, 22, 23` the range goes on to the last day of the list.
  const rest = next?.day !== undefined && next.month === undefined && next.year === undefined ? next : undefined
  const last = rest && start.month !== undefined ? lastListedDay(text, rest) : next
  if (!last || !closesRange(start, link, last, matchAt(AFTER_LAST_DAY, text, last.end) !== null)) return start
  const month = start.month ?? (start.day === undefined ? undefined : last.month)
  const turnsYear = !start.isUnordered && (month ?? 0) > (last.month ?? 12)
  const year = start.year ?? (last.year && last.year - Number(turnsYear))
  const { isUnordered } = start.month === undefined && start.day !== undefined ? last : start
  const shortYear = start.shortYear ?? (year === undefined ? last.shortYear : undefined)
  return { ...start, end: last.end, year, month, isUnordered, shortYear, last }
}

function lastListedDay(text: string, day: WrittenDate): WrittenDate {
  const link = matchAt(/[,、・] ?| (?:and|&) /y, text, day.end)?.[0]
  const next = link ? writtenDateAt(text, day.end + link.length) : undefined
  return next && next.month === undefined && next.day === (day.day as number) + 1 ? lastListedDay(text, next) : day
}

/** A dash also leads from a date to its text, so what follows must look like the other end of this very date. */
function closesRange(start: WrittenDate, link: string, last: WrittenDate, standsAlone: boolean): boolean {
  const isTight = !link.includes(' ')
  const isList = LIST_LINK.test(link.replace('t/m', ''))
  if ((start.day === undefined) !== (last.day === undefined)) return false
  if (last.month === undefined && last.day !== undefined) {
    // In `7/14-16` the number beside the link is the first day.
    const days = last.day - ((start.isUnordered ? start.month : start.day) as number)
    const isMarked = last.style === 'eastern' || last.year !== undefined || last.weekday !== undefined
    const isPlain = (isTight && !isList) || (standsAlone && days < 7)
    return start.month !== undefined && days > 0 && (isMarked || isPlain)
  }
  if (start.style === 'bare' && start.day !== undefined) {
    // `1–3 March`, `1.–3.4.2006`, `1-3/4/2006`
    const isNumeric = last.isUnordered && (link.startsWith('.') || (link === '-' && last.year !== undefined))
    return start.year === undefined && (last.style === 'named' ? !link.startsWith(',') : isNumeric)
  }
  if (start.month === undefined) return last.month === undefined && !isList
  if (start.style !== last.style) return false
  if (start.style === 'named' && start.day === undefined) {
    if (link.startsWith(',')) return false
    return start.year === undefined ? last.year !== undefined : !isList && (last.year !== undefined || isTight)
  }
  return !isList || (link === '・' && start.day === undefined && last.year === undefined)
}
