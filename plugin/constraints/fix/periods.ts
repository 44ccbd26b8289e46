// Headings that name a year, a term or a month: whether a record belongs under one, and how to reword one for it.
import { monthNamed, westernYear } from '../../components/exact/values/calendar.ts'
import { hasYear, monthNumber, monthsIn, periodOf } from '../../components/exact/values/period.ts'
import { EVERY_YEAR, YEAR } from '../../model/year.ts'
import { type Fields, valuesOf } from './layout.ts'

/** What is known of a record's date. */
export interface When {
  readonly year: number | undefined
  /** From 1 to 12. */
  readonly month: number | undefined
  /** The first and the last month that it can be in, as `monthNumber` counts them. */
  readonly span: readonly [number, number] | undefined
}

/** Rewords a heading, or the markup around it, for another year or month. */
export type Rewording = (text: string) => string

const ERA_YEARS = /(昭和|平成|令和)( ?)(元|\p{Nd}{1,2})/gu
/** `2006`, `2006-03-01`, or `--03-01` without a year. */
const DATE = new RegExp(`^(?:(${YEAR})|-(?=-))(?:-(\\d\\d)(?:-|$)|$)`)
const BARE_YEAR = /^\P{L}*(?:(?:year )?\d{4} ?(?:年度?)?[^\p{L}\p{N}]*){1,2}$/iu
const UP_TO = /earlier|before|until|older|以前|まで/i
const ONWARDS = /since|later|present|onward|以降|\d\s*[-–~〜～]\s*$/i
/** "Fall", "Spring term" or "後期", but not "Summer School". */
const ONE_TERM = /^\P{L}*\p{L}+(?: (?:term|semester|quarter))?\P{L}*$/iu
const MONTH_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt']
const NUMBERED_MONTH = /(?<!\p{Nd})\p{Nd}{1,2}(?= ?[月월])/gu

/** With ASCII digits, and Western years for those of eras. */
const westernised = (text: string): string =>
  text.normalize('NFKC').replace(ERA_YEARS, (_, era, __, year) => String(westernYear(year, era)))

export const yearsIn = (text: string): number[] => westernised(text).match(EVERY_YEAR)?.map(Number) ?? []

/** "2006" or "2006年度", but not "Papers of 2006". */
export const isBareYear = (heading: string): boolean => BARE_YEAR.test(westernised(heading))

/** A record's date, from its own fields and from the `headings` that it stands under. */
export function whenOf(fields: Fields, headings: readonly string[] = []): When {
  const dates = ['year', 'date', ...fields.keys()]
    .flatMap((label) => valuesOf(fields, label))
    .map((it) => DATE.exec(it))
  const ownYear = dates.find((date) => date?.[1])?.[1]
  const month = Number(dates.find((date) => date?.[2] && date[1] === ownYear)?.[2]) || undefined
  const year = Number(ownYear) || yearsIn(headings.join(' ')).at(-1)
  if (year && month) return { year, month, span: [monthNumber(year, month), monthNumber(year, month)] }
  const period = headings.map((heading) => periodOf(heading)).findLast(hasYear)
  const above = period && monthsIn(period)
  const own = ownYear && year ? ([monthNumber(year, 1), monthNumber(year, 12)] as const) : undefined
  // A paper of 2007 under "2006年度" is from January to March.
  const both = own && above && ([Math.max(own[0], above[0]), Math.min(own[1], above[1])] as const)
  return { year, month, span: both && both[0] <= both[1] ? both : (own ?? above) }
}

/** Whether a date belongs under a heading. Undefined if the heading names no time, or the date is not exact enough. */
export function covers(heading: string, { year, month, span }: When): boolean | undefined {
  const years = yearsIn(heading)
  const period = UP_TO.test(heading) || ONWARDS.test(heading) ? undefined : periodOf(heading)
  if (hasYear(period) && span) {
    const [first, last] = monthsIn(period)
    if (namesDay(heading)) return false
    if (first <= span[0] && span[1] <= last) return true
    // Of "2019, 2020", the period has only the first year.
    const isApart = span[1] < first || last < span[0]
    if (isApart && (years.length < 2 || last - first !== 11)) return false
    if (first === last) return undefined
  }
  if (years.length === 0) return month ? monthsOfTerm(heading)?.includes(month) : undefined
  if (!year) return undefined
  return (year >= Math.min(...years) || UP_TO.test(heading)) && (year <= Math.max(...years) || ONWARDS.test(heading))
}

/** Whether a heading is one day, and so one entry's own: "3 March 2024", but not "2024-03". */
export function namesDay(heading: string): boolean {
  if (monthOf(heading) === undefined) return false
  const numbers = westernised(heading).match(/\d+/g) ?? []
  return numbers.length > (heading.match(/\p{L}+/gu)?.some((word) => monthNamed(word)) ? 1 : 2)
}

/** The months, from 1 to 12, of a heading without a year: "March" or "Fall". */
function monthsOfTerm(heading: string): number[] | undefined {
  const alone = periodOf(heading)
  if (alone) return alone.from.startsWith('--') ? [Number(alone.from.slice(2))] : undefined
  const period = ONE_TERM.test(heading) ? periodOf(`${heading} 2000`) : undefined
  const [first, last] = period ? monthsIn(period) : [0, 11]
  return last - first < 11 ? Array.from({ length: last - first + 1 }, (_, at) => ((first + at) % 12) + 1) : undefined
}

/** The first month of a heading that has a year, as `monthNumber` counts it. */
export function startOf(heading: string): number | undefined {
  const period = periodOf(heading)
  const [year] = yearsIn(heading)
  return hasYear(period) ? monthsIn(period)[0] : year && monthNumber(year, 1)
}

/**
 * How to reword a heading so that it covers a date: "Fall 2023" becomes "Fall 2024", and "2024年3月" becomes "2024年4月".
 * There is no way if the heading has a range or any other number, which would be untrue of the new section.
 */
export function rewordingOf(heading: string, when: When, format?: Intl.DateTimeFormat): Rewording | undefined {
  const [from] = yearsIn(heading)
  const rest = westernised(heading).replaceAll(String(from), '').replace(NUMBERED_MONTH, '')
  if (/\d/.test(rest) || UP_TO.test(heading) || ONWARDS.test(heading)) return undefined
  const month = monthOf(heading)
  const inMonth: Rewording = (text) => (month && when.month ? withMonth(text, month, when.month, format) : text)
  // A fiscal year or a winter term may have begun in the year before.
  const years = from && when.year ? [when.year, when.year - 1] : []
  const ways = from ? years.map((to) => (text: string) => inMonth(withYear(text, from, to))) : month ? [inMonth] : []
  return ways.find((reword) => covers(reword(heading), when))
}

const fullWidth = (number: number): string =>
  String(number).replace(/\d/g, (digit) => String.fromCharCode('０'.charCodeAt(0) + Number(digit)))

/** Puts `to` for `from`, in the same calendar and digits. */
function withYear(text: string, from: number, to: number): string {
  const era = ['令和', '平成'].find((name) => westernYear('1', name) <= to) ?? '昭和'
  const inEra = to - westernYear('0', era)
  return text
    .replaceAll(String(from), String(to))
    .replaceAll(fullWidth(from), fullWidth(to))
    .replace(ERA_YEARS, (old, _, space, digits) => {
      const number = inEra === 1 ? '元' : /[０-９]/.test(digits) ? fullWidth(inEra) : inEra
      return yearsIn(old)[0] === from ? era + space + number : old
    })
}

/** How the `headings` of a list name their months: in the first language and length that fits all of them. */
export function monthFormatOf(headings: readonly string[]): Intl.DateTimeFormat | undefined {
  const months = headings.flatMap((heading) => {
    const month = monthOf(heading)
    return month ? { month, words: heading.toLowerCase().match(/\p{L}+/gu) ?? ([] as string[]) } : []
  })
  const formats = (months.length > 0 ? MONTH_LANGUAGES : []).flatMap((locale) =>
    (['long', 'short'] as const).map((month) => new Intl.DateTimeFormat(locale, { month, timeZone: 'UTC' })),
  )
  return formats.find((format) => months.every(({ month, words }) => words.includes(monthName(month, format))))
}

/** The month of a heading that names one, from 1 to 12. */
function monthOf(heading: string): number | undefined {
  const period = periodOf(heading)
  return period && period.from === period.to ? Number(period.from.slice(-2)) : undefined
}

const monthName = (month: number, format: Intl.DateTimeFormat): string =>
  format
    .format(Date.UTC(2000, month - 1))
    .toLowerCase()
    .replace('.', '')

/** Puts the month `to` for `from`, in the same digits or case: "3月" becomes "4月", and "MAR" becomes "APR". */
function withMonth(text: string, from: number, to: number, format: Intl.DateTimeFormat | undefined): string {
  const numbered = text.replace(NUMBERED_MONTH, (old) => (/[０-９]/.test(old) ? fullWidth(to) : String(to)))
  if (!format) return numbered
  const name = monthName(to, format)
  return numbered.replace(/\p{L}+/gu, (word) => {
    if (word.toLowerCase() !== monthName(from, format)) return word
    if (word === word.toUpperCase()) return name.toUpperCase()
    return word === word.toLowerCase() ? name : name.charAt(0).toUpperCase() + name.slice(1)
  })
}
