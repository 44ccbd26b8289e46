import { isWeekday, LETTER, monthNamed } from './calendar.ts'
import { EASTERN_YEAR, ERA_NAME, numeral, SMALL_NUMBER, westernYear } from './eras.ts'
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
