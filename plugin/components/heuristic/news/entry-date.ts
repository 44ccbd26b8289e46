// Finds the date of one entry among those that its text may mention, and parts it from the text.

import type { Scope } from '../../../html/scope.ts'
import { hasLetterOrDigit } from '../../../model/characters.ts'
import { monthNamed } from '../../exact/values/calendar.ts'
import { type DateMatch, dateAt, findDate, monthAlone } from '../../exact/values/date.ts'
import { type Period, periodOf } from '../../exact/values/period.ts'
import { folded, isDigitAt } from '../../exact/values/window.ts'
import { markerLength, remainder } from '../entries/edges.ts'

/** An entry's date, and the rest of it. */
export interface Dating {
  readonly written: Scope
  /** The date as it reads by itself. */
  readonly match: DateMatch
  /** Its ISO value, or nothing if it has a problem. */
  readonly value: string
  /** The year that stands before it in a cell or line of its own. */
  readonly period?: Period | undefined
  /** What stands before the date and after it, where anything does. */
  readonly rest: readonly Scope[]
  /** The entry opens with the date, rather than mentioning it. */
  readonly leads: boolean
}

/** What may stand before a date that opens an entry: a badge, a bullet or a bracket. */
const OPENING = /^(?:(?:new|up)\b!*)?(?:(?!['’‘]\d)[^\p{L}\p{N}])*/iu
/** The time stamp of a post: `2023-01-09 14:05 – …`. */
const TIME_OF_DAY = /^(?:T| )\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?(?=\n| [-–—|])/i
/** What parts a date from the text after it. */
const SET_OFF = /^ ?(?:$|[\n:：)）\]】|｜–—-])/
const MONTH = /^(?:(1[0-2]|0?[1-9])月(?=$|[\s:])|(\p{Lu}\p{L}{2,8})\.?(?![\p{L}-]))/u
const EDGE_YEAR = /^\P{L}{0,3}\p{L}+ \d{4}(?= ?[\n:：)\]|–—-])/u
const CLOSING_YEAR = /[ (（,，、]\d{4}[)）]?[.。]?$/
/** After one of these, the date is part of a sentence. */
const PARTICLE = /^(?:[にはのをでとも]|から|より|まで)/

/** The date of an entry, if it has one. docs/components.md lists the places that are tried, in this order. */
export function datingOf(entry: Scope, lang: string): Dating | undefined {
  const { text } = entry
  const leading = leadingElement(entry, lang) ?? leadingDate(text, lang) ?? leadingMonth(entry)
  const found =
    timeElement(entry, leading) ??
    leading ??
    dateApart(text, lang) ??
    findDate(text, 0, text.length, lang) ??
    edgeYear(text)
  if (!found) return undefined
  const { start, end, value = '' } = found
  const isFirst = start <= (leading?.start ?? openingLength(text))
  const leads = isFirst || end === EDGE_YEAR.exec(text.slice(0, 40))?.[0].length
  const rest = restOf(entry, found, isFirst).filter((part) => part.text !== '')
  const dating = { written: entry.slice(start, end), match: found, value, leads, rest }
  // The year may have a cell or a line to itself, and the day the next.
  const day = isFirst && /^\d{4}$/.test(value) && rest[0] && (leadingDate(rest[0].text, lang) ?? leadingMonth(rest[0]))
  const isSplit = day && (day.problem || day.value?.startsWith('--')) && text[end] === '\n'
  return isSplit ? { ...(datingOf(rest[0] as Scope, lang) as Dating), period: periodOf(found.text) } : dating
}

const openingLength = (text: string): number => OPENING.exec(text)?.[0].length ?? 0

/** A date in an element of its own ends with it, though digits follow without a space. */
function leadingElement(entry: Scope, lang: string): DateMatch | undefined {
  const start = openingLength(entry.text)
  const glued = entry.marks.find((mark) => entry.startOf(mark) === start && isDigitAt(entry.text, entry.endOf(mark)))
  const date = glued && dateAt(entry.text.slice(0, entry.endOf(glued)), start, lang)
  return date?.value?.length === 10 ? date : undefined
}

/** A bare year gives way to a full date further on, and a date in a sentence to one that stands apart. */
function leadingDate(text: string, lang: string): DateMatch | undefined {
  const marker = markerLength(text)
  // In "1. März 2023" the number is the day, and in "1. Mar 9, 2023" it is not.
  const [longest] = [...new Set([openingLength(text), marker + openingLength(text.slice(marker))])]
    .flatMap((start) => dateAt(text, start, lang) ?? [])
    .sort((a, b) => b.end - a.end)
  if (!longest || SET_OFF.test(text.slice(longest.end))) return longest
  if (PARTICLE.test(text.slice(longest.end)) && dateApart(text, lang)) return undefined
  if (longest.parts.month !== undefined && (!longest.isFaint || longest.parts.year || longest.parts.shortYear))
    return longest
  return findDate(text, longest.end, text.length, lang) ? undefined : longest
}

/** `Dec.` or `4月`, set off from the text. Its year is that of its heading. */
function leadingMonth(entry: Scope): DateMatch | undefined {
  const start = openingLength(entry.text)
  const [written, number, name = ''] = MONTH.exec(folded(entry.text.slice(start, start + 16))) ?? []
  const month = number ? Number(number) : monthNamed(name)
  if (!written || !month) return undefined
  const end = start + written.length
  const isSetOff =
    number || SET_OFF.test(entry.text.slice(end)) || entry.marks.some((mark) => entry.endOf(mark) === end)
  return isSetOff ? monthAlone(month, written, start) : undefined
}

export const hasDay = (date: Dating | undefined): boolean => date?.match.parts.day !== undefined

/** A date that has a line or cell to itself, or closes the entry in brackets, outranks those that the text mentions. */
function dateApart(text: string, lang: string): DateMatch | undefined {
  for (const { index } of text.matchAll(/[\n([（【［]/g)) {
    const match = dateAt(text, index + 1, lang)
    const closing = text[index] === '\n' ? /^(?:\n|$)/ : /^ ?(?:更新|掲載)?[)\]）】］][.。]?$/
    if (match && closing.test(text.slice(match.end, match.end + 8))) return match
  }
  return undefined
}

/** "Spring 2023: …", or "… award, 2019". */
function edgeYear(text: string): DateMatch | undefined {
  const match = EDGE_YEAR.exec(text.slice(0, 40)) ?? CLOSING_YEAR.exec(text)
  return match ? dateAt(text, match.index + match[0].search(/\d{4}/), '') : undefined
}

function timeElement(entry: Scope, leading: DateMatch | undefined): DateMatch | undefined {
  const time = entry.marks.find(({ element }) => element.tagName === 'time')
  const match = time && dateAt(String(time.element.properties.dateTime ?? '').slice(0, 10), 0)
  if (!time || !match?.value || (leading && leading.end <= entry.startOf(time))) return undefined
  return { ...match, start: entry.startOf(time), end: entry.endOf(time) }
}

/** The entry less its date, unless that is part of a sentence. */
function restOf(entry: Scope, { start, end }: DateMatch, leads: boolean): Scope[] {
  const { text } = entry
  const after = text.slice(end)
  const whole = entry.slice(markerLength(text), text.length)
  if (leads && (PARTICLE.test(after) || (text[end - 1] === '度' && /^\p{L}/u.test(after)))) return [whole]
  if (leads) return [remainder(entry, end + (TIME_OF_DAY.exec(after)?.[0].length ?? 0), text.length)]
  const isSetOff =
    /[\n([（【［,，、|–—-] ?$/.test(text.slice(Math.max(0, start - 2), start)) ||
    entry.marks.some((mark) => entry.startOf(mark) === start && entry.endOf(mark) === end)
  const endsLine = !hasLetterOrDigit(after.split('\n', 1)[0] as string)
  if (!isSetOff || !endsLine) return [whole]
  return [remainder(entry, markerLength(text), start), remainder(entry, end, text.length)]
}

/** The date of the entries under a heading. A heading that names a span of years, such as "Until 2012", has none. */
export function datingOfHeading(heading: Scope, lang: string): Dating | undefined {
  const dating = datingOf(heading, lang)
  if (!dating || hasDay(dating) || dating.value.startsWith('--')) return dating
  const period = periodOf(heading.text, lang)
  const isOneYear = period?.from.startsWith(dating.value) && !/\d{4}\D{1,3}\d/.test(heading.text)
  return isOneYear || (period?.from === period?.to && period) ? dating : undefined
}
