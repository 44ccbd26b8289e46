// Cuts a line into phrases: the smallest pieces that can be a field. It cuts too often rather than too seldom, since
// neighbouring phrases of one field are joined again.

import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { hasLetterOrDigit, isWide } from '../../../model/characters.ts'
import { emailAt, urlAt } from '../../exact/values/addresses.ts'
import { monthNamed } from '../../exact/values/calendar.ts'
import { type DateMatch, dateAt, datesIn, dayOfMonthAt, monthAlone } from '../../exact/values/date.ts'
import { timeAt } from '../../exact/values/time.ts'
import { folded, matchAt, matchesOf } from '../../exact/values/window.ts'
import type { Line } from './lines.ts'
import { classOf, HONORIFIC, JAPANESE_POST } from './words.ts'

/** A piece of a line. Offsets are into the scope's text. */
export interface Phrase {
  readonly line: Line
  readonly start: number
  readonly end: number
  readonly text: string
  readonly kind: 'text' | 'date' | 'year' | 'time' | 'email' | 'url' | 'prose'
  /** The punctuation or the small word that parts it from the phrase before. */
  readonly opener: string
  readonly date?: DateMatch | undefined
  /** The value of a time. */
  readonly time?: string | undefined
}

/** A stretch of a line's text that is not cut further. */
type Span = Pick<Phrase, 'start' | 'end' | 'kind' | 'date' | 'time'>

const JOINING_WORDS = 'and|und|et|en|y|e|with|mit|avec|by|at|from|bei|beim|um|à'
const SEPARATOR = new RegExp(
  [
    ',(?! [JS]r\\b)|[;:()[\\]|"、。「」『』【】〔〕«»•·①-⑳●■◆◇○※→@<>\\\\]|\\*\\*',
    '(?:^| )[-~/*&+・]+(?: |$)|--+|^[-・*]+',
    // A period ends a phrase, unless it closes an initial or a short form such as "Dr." or "Univ.".
    '(?<=[a-zà-ÿ]{2}|[A-Z]{3}|[\\d)?"])(?<!\\b(?:[DMSJ]rs?|Ms|St|Profa?|Dra|Univ|Dept|Inst|Ass(?:oc|t)|Dipl|Ing|stellv|Stellv|stv|Stv|vs|[Nn]o|Ph|Sc|med|nat|rer|\\d))\\.(?= |$)',
    `(?<= )(?:${JOINING_WORDS})(?= )`,
    // Japanese has a space inside a name, but any other space in it parts two things.
    '(?<=[ぁ-鿿가-힣]) (?=[!-~])|(?<=[!-~]) (?=[ぁ-鿿가-힣])|(?<=[一-鿿]{5}) | (?=[一-鿿]{5})|(?<=[一-鿿]{4}) (?=[一-鿿]{3})|(?<=[一-鿿]{3}) (?=[一-鿿]{4})|(?<=[一-鿿])[・/](?=[一-鿿])',
    `(?<=(?:^|[ (])(?:${JAPANESE_POST}))(?: |$)|(?<=^[BMD]\\d)(?=[一-鿿]| [A-Z][a-z]+[. ])| (?=(?:${JAPANESE_POST})(?![一-鿿]))`,
    '(?<=[一-鿿ぁ-ヺ]{2})(?<!特任|客員|名誉|特命|招聘|[准助副])(?=(?:特任|客員|名誉)?准?教授|助教(?!授))',
  ].join('|'),
  'g',
)
const NAME_PAIRS = /^(?:[一-鿿々]{1,3} [一-鿿々ぁ-ゖ]{1,3}(?: |$)){2,}$/
const QUOTATION = /(?<=^|[ (:])"[^"]{4,200}"|「[^」]{2,120}」|『[^』]{2,120}』|«[^»]{4,200}»/g
const AT = '(?: ?[[({<_*-] ?(?:at|AT|At|@|アット(?:マーク)?) ?[\\])}>_*-] ?| (?:at|AT|@) |[★☆●■◎#])'
const DOT = '(?:\\.| ?[[({<_] ?(?:dot|DOT|\\.) ?[\\])}>_] ?| (?:dot|DOT) )'
/** `oda [at] example.org`, `oda at example dot org` */
const DISGUISED_EMAIL = new RegExp(
  `(?<![\\w.+-])[\\w+-]{1,40}(?:${DOT}[\\w+-]{1,40}){0,3}${AT}(?:[a-z\\d-]{1,40}${DOT}){1,5}[a-z]{2,10}(?![\\w/])`,
  'g',
)
const MAY_BE_DISGUISED = /[[({<_* -](?:at|@)[\])}>_* -]|アット|\w[★☆●■◎#]\w/i
const ADDRESS_START = /https?:\/\/|www\.|(?<![\w.%+'-])[\w.%+'-]{1,64}@/g
const TIME_START = /(?<!\d)\d\d?(?=[:.時]| ?(?:[-~]|[aApP]\.?[mM]|h|Uhr|uur|to |bis ))|午[前後]|\b[Nn]oon/g
const TIME_ZONE = / (?:[A-Z]{1,2}[SD]?T|UTC)(?:[-+]\d\d?)?\b/y
const SPLITTING_TAGS = /^(?:a|b|strong|i|em|span|small|big|font|u|cite|time|label|button)$/
/** After this many characters of long phrases a line is running text, and the rest of it stays whole. */
const MOST_PROSE = 160
const LONG_PHRASE = 45
const LONG_LINE = 280
const ABSTRACT = /^(?:Abstract|Bio|Résumé|Resumen|Zusammenfassung|概要|要旨) ?[:.](?=.{60})/i

/** The phrases of a line, in order. `month` is the last month that a line above named without a day. */
export function phrasesOf(line: Line, scope: Scope, lang: string, month: number | undefined): Phrase[] {
  const text = folded(line.text)
  const proseStart = ABSTRACT.exec(text)?.[0].length ?? (text.length > LONG_LINE ? startOfProse(text) : text.length)
  const head = text.slice(0, proseStart)
  const edges = markupEdges(line, scope)
  const spans: Span[] = []
  let at = 0
  const values = valuesIn(head, text, line, scope, lang)
  const opening = values[0]?.start === 0 ? undefined : openingOf(text, month)
  for (const value of opening ? [opening, ...values] : values) {
    if (value.start < at) continue
    if (value.start >= proseStart && at < proseStart) at = cut(head, at, proseStart, edges, spans)
    if (value.start >= proseStart) spans.push({ start: at, end: value.start, kind: 'prose' })
    else cut(head, at, value.start, edges, spans)
    spans.push(value)
    at = value.end
  }
  if (at < proseStart) at = cut(head, at, proseStart, edges, spans)
  if (at < text.length) spans.push({ start: at, end: text.length, kind: 'prose' })
  return spans.map(({ start, end, kind, date, time }, index) => ({
    kind,
    date,
    time,
    line,
    start: line.start + start,
    end: line.start + end,
    text: line.text.slice(start, end),
    opener: text
      .slice(index > 0 ? (spans[index - 1] as Span).end : 0, start)
      .replaceAll(' ', '')
      .slice(-4),
  }))
}

const MONTH_ALONE = /^(?:(1[0-2]|[1-9])月(?=$|[ :(])|([A-ZÀ-Ý][a-zà-ÿ]{2,9})(?=$|:))/
const INVERTED_NAME =
  /^(?:(?:van|von|der?|di) )*([A-ZÀ-Ž][A-Za-zÀ-ž'-]+), ([A-ZÀ-Ž][a-zà-ž]+)(?: [A-Z]\.?)?(?=$| [-(]|:)/

/** What is one piece only at the start of a line: a month alone, a day of the month above, or a name such as "Quill, Oda". */
function openingOf(text: string, month: number | undefined): Span | undefined {
  const [written = '', number, name = ''] = MONTH_ALONE.exec(text) ?? []
  const own = number ? Number(number) : monthNamed(name, false)
  const date = own ? monthAlone(own, written, 0) : month && dayOfMonthAt(text, month)
  if (date) return { start: 0, end: date.end, kind: 'date', date }
  const [inverted, ...words] = INVERTED_NAME.exec(text) ?? []
  const isName = words.every((word) => (classOf(word.toLowerCase()) ?? 'given') === 'given')
  return inverted && isName ? { start: 0, end: inverted.length, kind: 'text' } : undefined
}

/** A long line may be a list of names, so only its long phrases count as running text. */
function startOfProse(text: string): number {
  let prose = 0
  for (const { 0: part, index } of text.matchAll(/[^,;()、。]+/g)) {
    if (part.length > LONG_PHRASE) prose += part.length
    if (prose > MOST_PROSE) return Math.min(index + part.length, Math.max(index, text.indexOf(' ', MOST_PROSE)))
  }
  return text.length
}

/** The addresses, dates and times of a line, by their start. Running text is searched for addresses alone. */
function valuesIn(head: string, text: string, line: Line, scope: Scope, lang: string): Span[] {
  const values: Span[] = []
  for (const { index: start } of matchesOf(ADDRESS_START, text)) {
    const url = urlAt(text, start)
    const end = (url ?? emailAt(text, start))?.end
    if (end) values.push({ start, end, kind: url ? 'url' : 'email' })
  }
  if (MAY_BE_DISGUISED.test(text) && /\w\.[a-z]{2}|dot/i.test(text)) {
    for (const { 0: email, index: start } of matchesOf(DISGUISED_EMAIL, text))
      if (!isSentence(email, text.slice(0, start))) values.push({ start, end: start + email.length, kind: 'email' })
  }
  for (const mark of line.inline) {
    const date = mark.element.tagName === 'time' && dateAt(String(mark.element.properties.dateTime).slice(0, 10), 0)
    const [start, end] = edgesOf(mark, line, scope)
    // The attribute stands for the text, but a time of day in the text is read from there.
    const clock = text.slice(start, end).search(/\d\d?:\d\d|\d ?[ap]m/i)
    if (date && clock !== 0) values.push({ start, end: clock > 0 ? start + clock : end, kind: 'date', date })
  }
  if (/[\d年月]/.test(head)) values.push(...datesAndTimesIn(head, lang))
  return values.sort((a, b) => a.start - b.start)
}

/** "She works at example.org" is a sentence, but "Mail: oda at example.org" is an address. */
const isSentence = (email: string, before: string): boolean =>
  email.includes(' at ') && !/ dot /.test(email) && !/(?:^|[:(<[,|] ?|mail )$/i.test(before)

function datesAndTimesIn(text: string, lang: string): Span[] {
  const dates = Array.from(datesIn(text, 0, text.length, lang), (date): Span => {
    // `2022/2/1～` says since when something holds, and is no day of an event.
    const isPeriod = (date.parts.month === undefined && !date.slip) || /^ ?~$/.test(text.slice(date.end, date.end + 3))
    const kind = isPeriod ? 'year' : 'date'
    return { start: date.start, end: date.end, kind, date }
  })
  const times = matchesOf(TIME_START, text).flatMap(({ index: start }): Span[] => {
    const time = timeAt(text, start)
    const zone = time && matchAt(TIME_ZONE, text, time.end)?.[0]
    return time ? [{ start, end: time.end + (zone?.length ?? 0), kind: 'time', time: time.value }] : []
  })
  return [...dates, ...times]
}

const edgesOf = (mark: Mark, line: Line, scope: Scope): [number, number] => [
  Math.max(0, scope.startOf(mark) - line.start),
  Math.min(line.end, scope.endOf(mark)) - line.start,
]

/** Where a link or an emphasis begins or ends, other than inside a word as in `<b>O</b>da`. */
function markupEdges(line: Line, scope: Scope): number[] {
  const isEdge = (at: number): boolean => {
    const pair = line.text.slice(at - 1, at + 1)
    return at > 0 && (!/^[A-Za-zÀ-ž][a-zà-ž]|^[A-Z]{2}/.test(pair) || isWide(pair.charCodeAt(0)))
  }
  return line.inline
    .flatMap((mark) => (SPLITTING_TAGS.test(mark.element.tagName) ? edgesOf(mark, line, scope) : []))
    .filter(isEdge)
    .sort((a, b) => a - b)
}

/** Adds the phrases of a stretch that has no values in it, and returns its end. A quotation stays whole. */
function cut(line: string, from: number, to: number, edges: readonly number[], spans: Span[]): number {
  const text = line.slice(from, to)
  const cuts = matchesOf(SEPARATOR, text).map(({ 0: mark, index }) => [index, index + mark.length] as const)
  // Names that only spaces part go in pairs: `山田 太郎 佐藤 花子`.
  if (NAME_PAIRS.test(text))
    for (const { 0: pair, index } of text.matchAll(/\S+ \S+/g)) cuts.push([index + pair.length, index + pair.length])
  for (const edge of edges) if (edge > from && edge < to) cuts.push([edge - from, edge - from])
  cuts.sort((a, b) => a[0] - b[0]).push([text.length, text.length])
  const quotations = matchesOf(QUOTATION, text)
    .map(({ 0: quoted, index }) => [index, index + quoted.length - 1])
    .reverse()
  let at = 0
  for (const [start, end] of cuts) {
    while (start >= (quotations.at(-1)?.[1] ?? Number.POSITIVE_INFINITY)) quotations.pop()
    if (start > (quotations.at(-1)?.[0] ?? text.length)) continue
    const piece = text.slice(at, start)
    const lead = /^[ .-]*/.exec(piece)?.[0].length ?? 0
    const own = piece.slice(lead).replace(/[ -]+$/, '')
    if (hasLetterOrDigit(own)) spans.push({ start: from + at + lead, end: from + at + lead + own.length, kind: 'text' })
    at = Math.max(at, end)
  }
  return to
}

/** A name without what is said before or after it: "Prof. Dr. Oda Quill" and "天瀬 蓮 氏" lose "Prof. Dr." and "氏". */
export function withoutHonorifics(text: string): { start: number; end: number } {
  const start = HONORIFIC.exec(text)?.[0].length ?? 0
  const after =
    / ?(?:氏|先生|さん|くん|君|様|博士)$|[*†‡✉]+$| (?:Ph\.? ?D|M\.?D|M\.?Sc)\.?$/.exec(text)?.index ?? text.length
  return after > start ? { start, end: after } : { start: 0, end: text.length }
}
