import type { Scope } from '../../../html/scope.ts'
import { YEAR } from '../../../model/year.ts'
import type { Finding } from '../../component.ts'
import { ERA_NAME } from '../../exact/values/calendar.ts'
import { dateIn } from '../../exact/values/date.ts'
import { withCentury } from '../../exact/values/date-forms.ts'
import { pagesAt } from '../../exact/values/pages.ts'
import { yearAt } from '../../exact/values/year.ts'
import { spansWith } from './fields.ts'
import { remainderOf } from './kind.ts'
import type { Label, Span, Tagging } from './tagging.ts'
import type { Token } from './tokens.ts'

type Reading = Pick<Tagging, 'entry' | 'spans'>

/** Where a year counts, best first. One in a meeting's name counts only if the entry gives no date. */
const DATED_FIELDS: readonly Label[] = ['date', 'venue', 'other', 'place', 'publisher', 'authors', 'issue']
const YEAR_START = new RegExp(`(?<![\\d/=])${YEAR}(?!\\d|\\.\\d{4})|(?<=\\d/)${YEAR}(?!\\d)|${ERA_NAME}`, 'g')
const ANOTHER_DATE = /(?:\b(?:accessed|retrieved|consult\S+|epub|received|updated)\b|閲覧|参照)[^.;()]{0,20}$/i
/** The year in `OCEANS'23`. */
const SHORT_YEAR = /(?<=[A-Z][A-Za-z]{0,8} ?['’‘])\d\d(?![\w'’])/
/** A work's year is in the past, so two digits reach further back than in a date. */
const EARLIEST_SHORT_YEAR = '60'

/** The entry's `year`, and its `date` if it names a month of that year. */
export function datesOf(scope: Scope, reading: Reading, lang: string): Finding[] {
  const year = yearOf(scope, reading)
  if (!year) return []
  for (const { start, end, first, after } of spansWith(reading, 'date')) {
    const date = after - first > 1 ? dateIn(scope.text.slice(start, end), lang) : undefined
    if (date?.value.startsWith(year.value))
      return [year, { label: 'date', from: scope.slice(start + date.start, start + date.end), value: date.value }]
  }
  return [year]
}

function yearOf(scope: Scope, reading: Reading): (Finding & { readonly value: string }) | undefined {
  const { text, tokens } = reading.entry
  const spans = DATED_FIELDS.flatMap((label) => spansWith(reading, label))
  const found = (start: number, end: number, value: string) => ({ label: 'year', from: scope.slice(start, end), value })
  for (const { start, end, first, after } of spans) {
    for (const { 0: written, index } of text.slice(start, end).matchAll(YEAR_START)) {
      const at = start + index
      const isInAddress = tokens
        .slice(first, after)
        .some((token) => token.word.shape === 'address' && token.start < at && at < token.end)
      if (isInAddress || ANOTHER_DATE.test(text.slice(Math.max(0, at - 32), at))) continue
      const year = /^\d/.test(written) ? { end: at + written.length, value: written } : yearAt(scope.text, at)
      if (year?.value) return found(at, year.end, year.value)
    }
  }
  const at = remainderOf(reading).search(SHORT_YEAR)
  return at < 0 ? undefined : found(at, at + 2, withCentury(text.slice(at, at + 2), EARLIEST_SHORT_YEAR))
}

/** The words that say what a number is, such as `Vol.` and `号`. */
const isMarker = ({ word, gap }: Token, next: Token | undefined): boolean =>
  /^(?:volume|issue|pages)$/.test(word.kind) ||
  /^(?:第|article|art|id|paper|numéro|n°|nº)$/.test(word.key) ||
  (/^[vnpst]$/.test(word.key) && gap !== '_' && next?.gap !== '_')

/** A span without its markers, if it has a number or a Roman numeral. */
function numberIn(
  { first, after }: Span,
  { entry: { tokens, text } }: Reading,
): { start: number; end: number } | undefined {
  const own = tokens.slice(first, after).filter((token, at, all) => !isMarker(token, all[at + 1]))
  const [start, end] = [own[0]?.start ?? 0, own.at(-1)?.end ?? 0]
  return /\d|^[IVXLC]+$|^[ivxlc]+(?:[-–][ivxlc]+)?$|^[〇一二三四五六七八九十]+$/.test(text.slice(start, end))
    ? { start, end }
    : undefined
}

/** `345 pp.` is the length of a book, `no. 11-12` a double issue, `9月` a month, and `abs/1304.0001` an arXiv id. */
const NO_PAGES = /^\d+ ?(?:pp?|pages|pgs|S|Seiten)$|^[nN]os?\.? ?\d+[-–]|\d[年月日]|^abs\//

/** The entry's `volume`, `issue` and `pages`. */
export function numbersOf(scope: Scope, reading: Reading): Finding[] {
  const { text } = reading.entry
  const findings: Finding[] = []
  for (const span of reading.spans) {
    const { label } = span
    const range = label === 'volume' || label === 'issue' || label === 'pages' ? numberIn(span, reading) : undefined
    if (!range) continue
    let value = text
      .slice(range.start, range.end)
      .replace(/ ?[-–—−~〜‐]+ ?/g, '-')
      .replaceAll('\n', ' ')
    // A letter in parentheses marks a kind of paper, as in `161404(R)`.
    value = value.replace(/ ?\([A-Z]$/, '')
    if (label === 'pages') {
      // A bare number is a page only after a volume.
      const isFaint = /^\d+$/.test(text.slice(span.start, span.end)) && findings.length === 0
      if (NO_PAGES.test(text.slice(span.start, span.end)) || isFaint) continue
      // This gives `611-621` for `611-21`.
      const pages = pagesAt(value, 0)
      if (pages?.value && /^(?:$|[, ])/.test(value.slice(pages.end))) value = pages.value
    }
    findings.push({ label, from: scope.slice(range.start, range.end), value })
  }
  return findings
}
