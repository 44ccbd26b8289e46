// Finds a date in text, and reads it by itself. What the rest of a page adds to that is in date-list.ts.

import { quote } from '../../../model/wording.ts'
import { YEAR } from '../../../model/year.ts'
import type { TextMatch } from '../../component.ts'
import { endsInAddress } from './addresses.ts'
import { daysIn, EASTERN_STARTS, isWeekday, LETTER, monthMistyped, monthNamed, weekdayOf } from './calendar.ts'
import { type DateOrder, dateOrder, underLang } from './conventions.ts'
import { type WrittenDate, withRange, writtenDateAt } from './date-forms.ts'
import { ahead, behind, isDigitAt, isInCode, matchAt, matchesOf, startsDigits } from './window.ts'
import { yearAt } from './year.ts'

/** A date in a text. It has a `value` in ISO 8601, or else a `problem`. */
export interface DateMatch extends TextMatch {
  readonly start: number
  /** A bare year, `20060714`, `7/14` or `1.2.10`: a date only where one is expected. */
  readonly isFaint: boolean
  readonly text: string
  readonly parts: WrittenDate
  /** A sentence that says what is mistyped, if the value rests on a correction. */
  readonly slip: string | undefined
}

/** A day of the calendar, or as much of one as is known. */
export interface Day {
  readonly year: number | undefined
  readonly month: number | undefined
  readonly day: number | undefined
}

const WORD = new RegExp(`${LETTER}{2,12}(?:-feira)?`, 'iy')
const NUMERAL = /[\d０-９]+|[〇一二三四五六七八九十元]+(?=[年月])/g
/** How far before its first digit a date may begin: "Wednesday, September the 1st". */
const LONGEST_OPENING = 26
/** A letter that was typed for a digit: `2020/1O/31`. */
const LETTER_FOR_DIGIT = /^(?=.{0,9}[OolI])[12][\dOo]{3}([-./])[\dOolI]{1,2}\1[\dOolI]{1,2}(?![\da-z])/

/** The date at an offset. `lang` says whether the day or the month comes first in `03/04/2006`. */
export function dateAt(text: string, at: number, lang = ''): DateMatch | undefined {
  if (!mayStartDate(text, at)) return undefined
  const typed = ahead(text, at)
  const rest = typed.replace(LETTER_FOR_DIGIT, (date) => date.replace(/o/gi, '0').replace(/[lI]/g, '1'))
  const first = writtenDateAt(rest, 0)
  const parts = first && withRange(rest, first)
  if (!parts || !isWhole(parts) || continuesSomething(parts, behind(text, at, 80))) return undefined
  const isBareYear = parts.style === 'bare' && parts.month === undefined
  const lacksYear = parts.year === undefined && (parts.style === 'numeric' || parts.shortYear !== undefined)
  if (isBareYear && !yearAt(text, at)) return undefined
  if (lacksYear && parts.shortYear === undefined && possibleOrders(parts).length === 0) return undefined
  const written = text.slice(at, at + parts.end)
  const isFaint =
    parts.style === 'bare' || (lacksYear && parts.weekday === undefined && !/[)\]日]$/.test(rest.slice(0, parts.end)))
  // A pattern may spell out the rest of a range, or the weekday.
  const shorterEnds = [parts.end > first.end && isWhole(first) ? first.end : 0, first.weekdayAt ?? 0]
    .filter(Boolean)
    .map((shorter) => at + shorter)
  const reading = readAlone(parts, written, lang)
  const slip = reading.value && slipIn(typed, parts, rest !== typed, reading.value)
  return { start: at, end: at + parts.end, shorterEnds, isFaint, text: written, parts, slip, ...reading }
}

/** What is left of a date when only its year can be read: the `/1x/31` of `2020/1x/31`, or the `//3/1` of `2020//3/1`. */
const BROKEN_REST = /^\d{4}([./-])(?:\w{0,3}\1){1,2}\d{1,3}(?![\w/.-])/

function slipIn(typed: string, parts: WrittenDate, isCorrected: boolean, value: string): string | undefined {
  if (parts.isMistyped || isCorrected)
    return `${quote(typed.slice(0, parts.end))} is mistyped, and seems to mean ${value}. Correct it`
  const broken = parts.day === undefined ? BROKEN_REST.exec(typed)?.[0] : undefined
  return broken && `${quote(broken)} is mistyped, and only ${value} can be read of it. Correct it`
}

/** A month that stands alone, such as `Dec.` or `4月`. It is a date only where a list has its dates. */
export function monthAlone(month: number, text: string, start: number): DateMatch {
  const day = { year: undefined, month, day: undefined }
  const parts = {
    ...day,
    style: 'named',
    end: text.length,
    isUnordered: false,
    shortYear: undefined,
    isMistyped: false,
  } as const
  return { start, end: start + text.length, value: isoDate(day), isFaint: true, text, parts, slip: undefined }
}

/** A day that stands without its month, such as `8日（月）` or `Sat 5th`, in the month that is written above it. */
export function dayOfMonthAt(text: string, month: number): DateMatch | undefined {
  const written = writtenDateAt(ahead(text, 0), 0)
  if (written?.day === undefined || written.month !== undefined || written.year !== undefined) return undefined
  if (written.style !== 'eastern' && written.weekday === undefined) return undefined
  const parts = { ...written, month }
  const own = text.slice(0, parts.end)
  return { start: 0, end: parts.end, isFaint: false, text: own, parts, slip: undefined, ...readAlone(parts, own, '') }
}

/** Every date that begins in a stretch of text, the faint ones too. */
export function* datesIn(text: string, from: number, to: number, lang = ''): Generator<DateMatch> {
  // Every date has a number, so only the places shortly before one are tried.
  const near = text.slice(from, to + LONGEST_OPENING)
  let at = from
  for (const { index } of matchesOf(NUMERAL, near)) {
    const last = Math.min(from + index, to - 1)
    for (at = Math.max(at, from + index - LONGEST_OPENING); at <= last; ) {
      const match = dateAt(text, at, lang)
      if (match) yield match
      at = match ? match.end : at + 1
    }
  }
}

/** The first date in a stretch of text that could be nothing else. */
export function findDate(text: string, from: number, to: number, lang = ''): DateMatch | undefined {
  for (const match of datesIn(text, from, to, lang)) if (!match.isFaint) return match
  return undefined
}

const ANY_YEAR = new RegExp(`${YEAR}|[０-９]{4}|年|'\\d\\d`, 'g')

/** The first date of a citation that has a year and a month. Only the places beside a year are tried. */
export function dateIn(text: string, lang = ''): (DateMatch & { readonly value: string }) | undefined {
  for (const { index } of matchesOf(ANY_YEAR, text)) {
    const match = findDate(text, Math.max(0, index - LONGEST_OPENING), index + 1, lang)
    if (match?.value && /^\d{4}-/.test(match.value)) return { ...match, value: match.value }
  }
  return undefined
}

function mayStartDate(text: string, at: number): boolean {
  const code = text.charCodeAt(at)
  if (code < 39 || code === 44 || code === 46) return false
  if (startsDigits(text, at) || (isDigitAt(text, at + 1) && /['’‘＇]/.test(text.charAt(at)))) return true
  if (isInCode(text, at)) return false
  const word = matchAt(WORD, text, at)?.[0]
  if (!word) return EASTERN_STARTS.includes(text[at] ?? ' ')
  if (monthNamed(word) !== undefined || isWeekday(word)) return true
  return isDigitAt(text, at + word.length + 1) && monthMistyped(word) !== undefined
}

const isWhole = ({ year, month, day, shortYear }: WrittenDate): boolean =>
  month === undefined ? year !== undefined && day === undefined : (year ?? day ?? shortYear) !== undefined

function continuesSomething({ style, year }: WrittenDate, before: string): boolean {
  if (style === 'eastern')
    return year === undefined && /[\d元]年 ?$|[〇一二三四五六七八九十]年?$/.test(before.slice(-3))
  return /\d[-./:]$/.test(before.slice(-2)) || endsInAddress(before)
}

/** The day that the parts are in one order. A year of two digits is left as it is. */
export function dayIn(parts: WrittenDate, order: DateOrder | undefined): Day {
  const { year = parts.shortYear, month, day, shortYear, isUnordered } = parts
  if (!isUnordered || order === 'day first') return { year, month, day }
  return order === 'year first' && shortYear !== undefined
    ? { year: day, month, day: shortYear }
    : { year, month: day, day: month }
}

export const exists = ({ year, month, day }: Day): boolean =>
  month === undefined || (month >= 1 && month <= 12 && day !== 0 && (day ?? 1) <= daysIn(month, year))

/** Whether a day falls on a weekday. It does where either is unknown. */
export const fitsWeekday = ({ year, month, day }: Day, weekday: number | undefined): boolean =>
  weekday === undefined || !year || year < 100 || !month || !day || weekdayOf(year, month, day) === weekday

/** The orders in which the numbers of a date are a day that exists. */
export function possibleOrders(parts: WrittenDate): DateOrder[] {
  const orders: DateOrder[] = ['day first', 'month first']
  if (parts.shortYear !== undefined) orders.push('year first')
  return orders.filter((order) => exists(dayIn(parts, order)))
}

/** `2006-03-01`, `2006-03`, or `--03-01` without a year. */
export function isoDate({ year, month, day }: Day): string {
  const parts = [month, day].filter((part) => part !== undefined).map((part) => String(part).padStart(2, '0'))
  return [year ?? '-', ...parts].join('-')
}

type Meaning = Pick<TextMatch, 'value' | 'problem'>

function readAlone(parts: WrittenDate, written: string, lang: string): Meaning {
  if (parts.shortYear !== undefined)
    return { problem: `Expected a year of four digits or with its era, not ${quote(written)}` }
  const order = parts.isUnordered ? dateOrder(lang, parts.year !== undefined) : undefined
  const orders = parts.isUnordered && !order ? possibleOrders(parts) : [order]
  const [first, second] = new Set(
    orders
      .map((each) => dayIn(parts, each))
      .filter(exists)
      .map(isoDate),
  )
  if (!first) {
    const how = order ? `, read with the ${order} ${underLang(lang)}` : ''
    return { problem: `Expected a date that exists, not ${quote(written)}${how}` }
  }
  if (!second) return { value: first }
  const advice = 'Set a `lang` such as `en-US`, `en-GB` or `de`, or write the year first'
  return { problem: `${quote(written)} may be ${first} or ${second} ${underLang(lang)}. ${advice}` }
}

/** The last day of a range, given the ISO value of its first. `30 Dec 2006 – 2 Jan` ends on `2007-01-02`. */
export function lastDayOf({ parts, value }: DateMatch): string | undefined {
  const [, year, month, day] = /^(\d{4}|-)-(\d\d)(?:-(\d\d))?$/.exec(value ?? '') ?? []
  if (!parts.last || !value || !month) return undefined
  const isDayFirst = Number(day) === parts.day && Number(month) === parts.month
  const isYearFirst = parts.shortYear !== undefined && Number(day) === parts.shortYear && !isDayFirst
  const last = dayIn(parts.last, isYearFirst ? 'year first' : isDayFirst ? 'day first' : 'month first')
  const lastMonth = last.month ?? Number(month)
  const nextYear = year === '-' ? undefined : Number(year) + Number(lastMonth < Number(month))
  const end = { year: parts.last.year ?? nextYear, month: lastMonth, day: last.day }
  return exists(end) && (year === '-' || isoDate(end) > value) ? isoDate(end) : undefined
}
