import { cutsWord } from '../../../model/characters.ts'
import { quote } from '../../../model/wording.ts'
import type { TextMatch } from '../../component.ts'
import { endsInAddress } from './addresses.ts'
import { daysIn, EASTERN_STARTS, isWeekday, LETTER, monthNamed } from './calendar.ts'
import { dayOrder, underLang } from './conventions.ts'
import { type WrittenDate, withRange, writtenDateAt } from './date-forms.ts'
import { ahead, behind, isDigitAt, matchAt, startsDigits } from './window.ts'
import { yearAt } from './year.ts'

export interface DateMatch extends TextMatch {
  /** A bare year, `20060714`, `7/14` or `1.2.10`: a date only where one is expected. */
  readonly isFaint: boolean
}

const WORD = new RegExp(`${LETTER}{2,12}`, 'iy')

/** A date at an offset, in ISO 8601. `lang` says whether the day or the month comes first in `03/04/2006`. */
export function dateAt(text: string, at: number, lang = ''): DateMatch | undefined {
  if (!mayStartDate(text, at)) return undefined
  const rest = ahead(text, at)
  const start = writtenDateAt(rest, 0)
  const date = start && withRange(rest, start)
  if (!date || !isWhole(date) || continuesSomething(date, behind(text, at, 80))) return undefined
  const isBareYear = date.style === 'bare' && date.month === undefined
  if (isBareYear && !yearAt(text, at)) return undefined
  const end = at + date.end
  const lacksYear = date.year === undefined && (date.style === 'numeric' || date.hasShortYear)
  const isFaint = date.style === 'bare' || (lacksYear && !/[)\]日]$/.test(rest.slice(0, date.end)))
  const reading = interpret(date, quote(text.slice(at, end)), lang)
  // A pattern may spell out the rest of a range, or the weekday.
  const shorterEnds = [date.end > start.end && isWhole(start) ? start.end : 0, start.weekdayAt ?? 0]
    .filter(Boolean)
    .map((shorter) => at + shorter)
  return reading && { end, shorterEnds, isFaint, ...reading }
}

/** The first date in a stretch of text that could be nothing else. */
export function findDate(
  text: string,
  from: number,
  to: number,
  lang = '',
): (DateMatch & { start: number }) | undefined {
  for (let start = from; start < Math.min(to, text.length); start++) {
    const match = dateAt(text, start, lang)
    if (match && !match.isFaint) return { ...match, start }
  }
  return undefined
}

function mayStartDate(text: string, at: number): boolean {
  if (startsDigits(text, at) || (isDigitAt(text, at + 1) && /['’‘＇]/.test(text.charAt(at)))) return true
  if (cutsWord(text, at)) return false
  const word = matchAt(WORD, text, at)?.[0]
  return word ? monthNamed(word) !== undefined || isWeekday(word) : EASTERN_STARTS.includes(text[at] ?? ' ')
}

const isWhole = ({ year, month, day, hasShortYear }: WrittenDate): boolean =>
  month === undefined
    ? year !== undefined && day === undefined
    : year !== undefined || day !== undefined || hasShortYear

function continuesSomething({ style, year }: WrittenDate, before: string): boolean {
  if (style === 'eastern')
    return year === undefined && /[\d元]年 ?$|[〇一二三四五六七八九十]年?$/.test(before.slice(-3))
  return /\d[-./:]$/.test(before.slice(-2)) || endsInAddress(before)
}

type Reading = Pick<TextMatch, 'value' | 'problem'>

function interpret(date: WrittenDate, written: string, lang: string): Reading | undefined {
  const { year, month, day } = date
  if (date.hasShortYear) return { problem: `Expected a year of four digits or with its era, not ${written}` }
  if (!date.isUnordered) return checked(year, month, day, written)
  const [dayFirst, monthFirst] = [checked(year, month, day, written), checked(year, day, month, written)]
  if (year === undefined && dayFirst.problem && monthFirst.problem) return undefined
  const order = dayOrder(lang, year !== undefined)
  if (order) {
    const reading = order === 'day first' ? dayFirst : monthFirst
    return reading.problem ? { problem: `${reading.problem}, read with the ${order} ${underLang(lang)}` } : reading
  }
  if (dayFirst.problem || day === month) return monthFirst
  if (monthFirst.problem) return dayFirst
  const advice = 'Set a `lang` such as `en-US`, `en-GB` or `de`, or write the year first'
  return { problem: `${written} may be ${dayFirst.value} or ${monthFirst.value} ${underLang(lang)}. ${advice}` }
}

function checked(
  year: number | undefined,
  month: number | undefined,
  day: number | undefined,
  written: string,
): Reading {
  const exists = month === undefined || (month >= 1 && month <= 12 && day !== 0 && (day ?? 1) <= daysIn(month, year))
  if (!exists) return { problem: `Expected a date that exists, not ${written}` }
  const parts = [month, day].filter((part) => part !== undefined).map((part) => String(part).padStart(2, '0'))
  return { value: [year ?? '-', ...parts].join('-') }
}
