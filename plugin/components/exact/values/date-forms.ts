import {
  EASTERN_YEAR,
  ERA_NAME,
  isWeekday,
  LETTER,
  monthNamed,
  numeral,
  SMALL_NUMBER,
  westernYear,
} from './calendar.ts'
import { matchAt } from './window.ts'

/** A date as written, or the part of one that stands at one end of a range. */
export interface WrittenDate {
  readonly style: 'eastern' | 'numeric' | 'named' | 'bare'
  readonly end: number
  /** Where the weekday after it begins, if it has one. */
  readonly weekdayAt?: number
  readonly year: number | undefined
  readonly month: number | undefined
  readonly day: number | undefined
  /** Day and month are both numbers and may be the other way round. */
  readonly isUnordered: boolean
  readonly hasShortYear: boolean
}

const YEAR = '(?<year>[12]\\d{3})(?!\\d)'
const DAY = `(?<day>\\d{1,2})(?:st|nd|rd|th|er|º|°)?(?![\\d:]\\d|\\d)`
const NAME = `(?<name>${LETTER}{3,12})(?!${LETTER})`
/** The apostrophe says that it is a Western year, as two digits alone do not. */
const CLIPPED_YEAR = "'(?<clipped>\\d\\d)(?![\\d'])"
const THEN_YEAR = `\\.?(?:,? ?|[-/]| del? | of )(?:${YEAR}|${CLIPPED_YEAR})`
const EASTERN_MONTH = `(?<month>${SMALL_NUMBER}) ?[月월]`
const EASTERN_DAY = `(?<day>${SMALL_NUMBER}) ?[日일]`
const END = '(?!\\d|\\.\\d)'

const forms = (style: WrittenDate['style'], ...patterns: string[]): [WrittenDate['style'], RegExp][] =>
  patterns.map((pattern) => [style, new RegExp(pattern, style === 'named' ? 'iy' : 'y')])

/** Longer forms come before those that they begin with. */
const FORMS = [
  ...forms(
    'eastern',
    `(?:${EASTERN_YEAR}|(?<short>\\d\\d?)年(?= ?\\d\\d?月))(?: ?(?<month>${SMALL_NUMBER})(?: ?[月월]|(?=[-~・]\\d\\d?月))` +
      `(?: ?(?<day>${SMALL_NUMBER})(?: ?[日일]|(?=[-~・,、]\\d\\d?日)))?)?`,
    `${EASTERN_MONTH}(?: ?(?<day>${SMALL_NUMBER})(?: ?[日일]|(?=[-~・,、]\\d\\d?日)))?`,
    EASTERN_DAY,
  ),
  ...forms(
    'numeric',
    `(?:${YEAR}|${CLIPPED_YEAR}|(?<era>${ERA_NAME}|[MTSHR])\\.?(?<eraYear>元|\\d\\d?)) ?(?<mark>[-./]) ?(?<month>\\d\\d?) ?\\k<mark> ?(?<day>\\d\\d?)${END}`,
    `(?:${YEAR}|(?<era>${ERA_NAME}|[HR])(?<eraYear>元|\\d\\d?))(?:[-./]|\\. (?=\\d\\d?(?:$|[^ \\w])))(?<month>1[0-2]|0?[1-9])${END}`,
    `(?<first>\\d\\d?)(?<mark>[-./]) ?(?<month>\\d\\d?)\\k<mark> ?${YEAR}`,
    `(?<first>\\d\\d?)(?<mark>[-./])(?<month>\\d\\d?)\\k<mark>(?<short>\\d\\d)${END}`,
    `(?<month>1[0-2]|0?[1-9])[./]${YEAR}`,
    `(?<first>\\d\\d?)(?:/|\\.(?=\\d\\d?\\.))(?<month>\\d\\d?)(?![./]?\\d)\\.?`,
  ),
  ...forms(
    'named',
    `${DAY}(?:\\.? ?|[-/]| de | of )${NAME}(?:${THEN_YEAR}|-(?<short>\\d\\d)${END})?`,
    `${NAME}\\.? ?(?:the )?${DAY}(?!${LETTER})(?:${THEN_YEAR})?`,
    `${NAME}(?:${THEN_YEAR})?`,
    `${YEAR}(?:[,.]? |[-/])${NAME}(?:\\.?[- /]${DAY}(?!${LETTER}))?`,
  ),
  ...forms(
    'bare',
    '(?<year>(?:19|20)\\d\\d)(?<month>0[1-9]|1[0-2])(?<day>0[1-9]|[12]\\d|3[01])(?![\\dA-Za-z]|[-.]\\d)',
    YEAR,
    `${DAY}(?:${THEN_YEAR})?`,
  ),
]

const WEEKDAY_BEFORE = new RegExp(`(${LETTER}{2,10})\\.?,? (?:the |den |le )?`, 'iy')
const WEEKDAY_AFTER = new RegExp(
  ` ?(?:[([](?:[月火水木金土日祝월화수목금토일](?:曜日?|요일)?(?:[・,、/]?[祝休]日?)?|(${LETTER}{2,10})\\.?)[)\\]]|[月火水木金土日]曜日?|(?:星期|周)[一二三四五六日天])`,
  'iy',
)

/** The date or part of a date at an offset of folded text, with a weekday before or after it. */
export function writtenDateAt(text: string, at: number): WrittenDate | undefined {
  const before = matchAt(WEEKDAY_BEFORE, text, at)
  const hasWeekday = before && isWeekday(before[1] as string)
  const date = formAt(text, hasWeekday ? at + before[0].length : at)
  if (date?.day === undefined) return hasWeekday ? undefined : date
  const after = matchAt(WEEKDAY_AFTER, text, date.end)
  return after && (!after[1] || isWeekday(after[1]))
    ? { ...date, weekdayAt: date.end, end: date.end + after[0].length }
    : date
}

/** As POSIX has it, and so on any day: 69 to 99 are the 1900s. */
/** The turning point is fixed, so that the result does not depend on the day of the build. */
export const withCentury = (digits: string, earliest = '69'): string => `${digits < earliest ? 20 : 19}${digits}`

function formAt(text: string, at: number): WrittenDate | undefined {
  for (const [style, form] of FORMS) {
    const match = matchAt(form, text, at)
    if (!match) continue
    const {
      era,
      eraYear,
      clipped,
      year = eraYear ?? (clipped && withCentury(clipped)),
      short,
      name,
      month,
      first,
      day = first,
    } = match.groups ?? {}
    const named = name === undefined ? undefined : monthNamed(name, year !== undefined)
    if (name !== undefined && named === undefined) continue
    return {
      style,
      end: at + match[0].trimEnd().length,
      year: year === undefined ? undefined : westernYear(year, era),
      month: month === undefined ? named : numeral(month),
      day: day === undefined ? undefined : numeral(day),
      isUnordered: first !== undefined,
      hasShortYear: short !== undefined,
    }
  }
  return undefined
}

const LINK = /\.? ?(?:-+|~|から) ?|\.? (?:to|until|through|bis|au|al|and|&) |[/・,、]/y
const DAY_ALONE = /\d\d?(?= \d)/y

/** A date with the rest of its range, if it begins one. `1–3 March 2006` gets its month and year from the end. */
export function withRange(text: string, start: WrittenDate): WrittenDate {
  const link = matchAt(LINK, text, start.end)?.[0]
  if (!link) return start
  const from = start.end + link.length
  // In `2025/9/3-5 2025年…` the range ends at the day.
  const day = start.year !== undefined && start.style !== 'named' ? matchAt(DAY_ALONE, text, from)?.[0] : undefined
  const last = writtenDateAt(day ? text.slice(0, from + day.length) : text, from)
  if (!last || !closesRange(start, link, last)) return start
  const month = start.month ?? (start.day === undefined ? undefined : last.month)
  const turnsYear = !start.isUnordered && (month ?? 0) > (last.month ?? 12)
  const year = start.year ?? (last.year && last.year - Number(turnsYear))
  const { isUnordered, hasShortYear } = start.month === undefined && start.day !== undefined ? last : start
  return { ...start, end: last.end, year, month, isUnordered, hasShortYear }
}

/** A dash also leads from a date to its text, so what follows must look like the other end of this very date. */
function closesRange(start: WrittenDate, link: string, last: WrittenDate): boolean {
  const isTight = !link.includes(' ')
  const isList = /^[/・,、]$|and|&/.test(link)
  if ((start.day === undefined) !== (last.day === undefined)) return false
  if (last.month === undefined && last.day !== undefined) {
    const isMarked = last.style === 'eastern' || last.year !== undefined || (isTight && !isList)
    return start.month !== undefined && isMarked && last.day > (start.day as number)
  }
  if (start.style === 'bare' && start.day !== undefined) {
    const isDotted = link.startsWith('.')
    return start.year === undefined && (last.style === 'named' ? link !== ',' : isDotted && last.isUnordered)
  }
  if (start.month === undefined) return last.month === undefined && !isList
  if (start.style !== last.style) return false
  if (start.style === 'named' && start.day === undefined) {
    return start.year === undefined ? last.year !== undefined : !isList && (last.year !== undefined || isTight)
  }
  return !isList || (link === '・' && start.day === undefined && last.year === undefined)
}
