import type { Scope } from '../../../html/scope.ts'
import { hasLetterOrDigit } from '../../../model/characters.ts'
import { monthNamed } from '../../exact/values/calendar.ts'
import { type DateMatch, dateAt, findDate } from '../../exact/values/date.ts'
import { folded, isDigitAt } from '../../exact/values/window.ts'
import { markerLength, remainder } from './edges.ts'
import { isTitleOfPost } from './labels.ts'

/** An entry's date, and the rest of it. */
export interface Dating {
  readonly written: Scope
  readonly value: string
  readonly problem: string | undefined
  /** What stands before the date and after it, where anything does. */
  readonly rest: readonly Scope[]
  /** The entry opens with the date, rather than mentioning it. */
  readonly leads: boolean
}

type Found = DateMatch & { readonly start: number }

const OPENING = /^(?:(?:new|up)\b!*)?(?:(?!['’‘]\d)[^\p{L}\p{N}])*/iu
const TIME_OF_DAY = /^(?:T| )\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?(?=\n| [-–—|])/i
const SET_OFF = /^ ?(?:$|[\n:：)）\]】|｜–—-])/
const MONTH = /^(?:(1[0-2]|0?[1-9])月(?=$|[\s:])|(\p{Lu}\p{L}{2,8})\.?(?![\p{L}-]))/u
const EDGE_YEAR = /^\P{L}{0,3}\p{L}+ \d{4}(?= ?[\n:：)\]|–—-])/u
const CLOSING_YEAR = /[ (（,，、]\d{4}[)）]?[.。]?$/
const PERIOD =
  /\b(?:until|till|before|since|from|after|pre|to|bis|ab|seit|vor)[ -](?:\p{L}+ )?\d{4}|\d{4},? (?:and|or|&) |以[前降]|まで|(?<![\d/-])\d{4}年?度? ?(?:[-–—~〜～/] ?(?:\d{4}|1[3-9]|[2-9]\d)(?!\d)|[-–~〜～] ?[)）]?$)/iu
/** After one of these, the date is part of a sentence. */
const PARTICLE = /^(?:[にはのをでとも]|から|より|まで)/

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
  const { start, end, value = '', problem } = found
  const isFirst = start <= (leading?.start ?? openingLength(text))
  const leads = isFirst || end === EDGE_YEAR.exec(text.slice(0, 40))?.[0].length
  const rest = restOf(entry, found, isFirst).filter((part) => part.text !== '')
  const dating = { written: entry.slice(start, end), value, problem, leads, rest }
  // The year may have a cell or a line to itself, and the day the next.
  const day = isFirst && /^\d{4}$/.test(value) && rest[0] && (leadingDate(rest[0].text, lang) ?? leadingMonth(rest[0]))
  const isSplit = day && (day.problem || day.value?.startsWith('--')) && text[end] === '\n'
  return isSplit ? withYear(datingOf(rest[0] as Scope, lang) as Dating, dating) : dating
}

const openingLength = (text: string): number => OPENING.exec(text)?.[0].length ?? 0

function foundAt(text: string, start: number, lang: string): Found | undefined {
  const match = dateAt(text, start, lang)
  return match && { ...match, start }
}

/** A date in an element of its own ends with it, though digits follow without a space. */
function leadingElement(entry: Scope, lang: string): Found | undefined {
  const start = openingLength(entry.text)
  const glued = entry.marks.find((mark) => entry.startOf(mark) === start && isDigitAt(entry.text, entry.endOf(mark)))
  const date = glued && foundAt(entry.text.slice(0, entry.endOf(glued)), start, lang)
  return date?.value?.length === 10 ? date : undefined
}

/** A bare year gives way to a full date further on, and a date in a sentence to one that stands apart. */
function leadingDate(text: string, lang: string): Found | undefined {
  const marker = markerLength(text)
  // In "1. März 2023" the number is the day, and in "1. Mar 9, 2023" it is not.
  const [longest] = [...new Set([openingLength(text), marker + openingLength(text.slice(marker))])]
    .flatMap((start) => foundAt(text, start, lang) ?? [])
    .sort((a, b) => b.end - a.end)
  if (!longest || SET_OFF.test(text.slice(longest.end))) return longest
  if (PARTICLE.test(text.slice(longest.end)) && dateApart(text, lang)) return undefined
  if (longest.value?.length !== 4 && (!longest.isFaint || longest.value?.length === 10)) return longest
  return findDate(text, longest.end, text.length, lang) ? undefined : longest
}

/** `Dec.` or `4月`, set off from the text. Its year is that of its heading. */
function leadingMonth(entry: Scope): Found | undefined {
  const start = openingLength(entry.text)
  const [written, number, name = ''] = MONTH.exec(folded(entry.text.slice(start, start + 16))) ?? []
  const month = number ? Number(number) : monthNamed(name)
  if (!written || !month) return undefined
  const end = start + written.length
  const isSetOff =
    number || SET_OFF.test(entry.text.slice(end)) || entry.marks.some((mark) => entry.endOf(mark) === end)
  return isSetOff ? { start, end, value: `--${String(month).padStart(2, '0')}`, isFaint: true } : undefined
}

export const hasDay = (date: Dating | undefined): boolean => /-\d\d-\d\d$/.test(date?.value ?? '')

/** A date that has a line or cell to itself, or closes the entry in brackets, outranks those that the text mentions. */
function dateApart(text: string, lang: string): Found | undefined {
  for (const { index } of text.matchAll(/[\n([（【［]/g)) {
    const match = dateAt(text, index + 1, lang)
    const closing = text[index] === '\n' ? /^(?:\n|$)/ : /^ ?(?:更新|掲載)?[)\]）】］][.。]?$/
    if (match && closing.test(text.slice(match.end, match.end + 8))) return { ...match, start: index + 1 }
  }
  return undefined
}

/** "Spring 2023: …", or "… award, 2019". */
function edgeYear(text: string): Found | undefined {
  const match = EDGE_YEAR.exec(text.slice(0, 40)) ?? CLOSING_YEAR.exec(text)
  return match ? foundAt(text, match.index + match[0].search(/\d{4}/), '') : undefined
}

function timeElement(entry: Scope, leading: Found | undefined): Found | undefined {
  const time = entry.marks.find(({ element }) => element.tagName === 'time')
  const match = time && dateAt(String(time.element.properties.dateTime ?? '').slice(0, 10), 0)
  if (!time || !match?.value || (leading && leading.end <= entry.startOf(time))) return undefined
  return { ...match, start: entry.startOf(time), end: entry.endOf(time) }
}

/** The entry less its date, unless that is part of a sentence. */
function restOf(entry: Scope, { start, end }: Found, leads: boolean): Scope[] {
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

/** The date of the entries under a heading. "Until 2012" and "2019–2020" give none. */
export function datingOfHeading(heading: Scope, lang: string): Dating | undefined {
  return PERIOD.test(heading.text) && !isTitleOfPost(heading.text) ? undefined : datingOf(heading, lang)
}

/** `7月14日` under the heading "2023". A 年度 runs from April. */
export function withYear(date: Dating, above: Dating | undefined): Dating {
  const year = /^\d{4}/.exec(above?.value ?? '')?.[0]
  if (!year || !date.value.startsWith('--')) return date
  const isNextYear = above?.written.text.includes('年度') === true && date.value < '--04'
  return { ...date, value: `${Number(year) + Number(isNextYear)}${date.value.slice(1)}` }
}
