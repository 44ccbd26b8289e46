import { cutsWord } from '../../../model/characters.ts'
import type { TextMatch } from '../../component.ts'
import { ahead, behind } from './window.ts'

export interface PagesMatch extends TextMatch {
  /** A lone number, or a range of years, without `pp.` or the like: pages only where they are expected. */
  readonly isFaint: boolean
}

const MAY_START = /[\d０-９A-Zepｐ]/
const LABEL = '(?:[Pp]{1,2}(?:\\. ?| |(?=\\d))|[Pp](?:ages?|ágs?|gs?)[.:]? ?|S\\. ?|Seiten? )'
const PAGE = '(?:\\d+:(?=\\d+-+\\d+:))?[A-Ze]?\\d+'
const PAGES = new RegExp(
  `^(?:${LABEL}([ivxlc]+(?:-+[ivxlc]+)?\\b)|(${LABEL})?(${PAGE})` +
    `(?: ?(?:-+|~|ー) ?((?:\\d+:)?[A-Ze]?\\d+))?(?![-.]?\\d)( ?(?:頁|ページ|页|ff?\\.))?)`,
)
const YEAR = /^(?:19|20)\d\d$/

/** A page or a range of pages at an offset, as `611-621`. It takes `pp.` or `頁` along. */
export function pagesAt(text: string, at: number): PagesMatch | undefined {
  if (!MAY_START.test(text[at] ?? '') || cutsWord(text, at)) return undefined
  const match = PAGES.exec(ahead(text, at, 48))
  if (!match) return undefined
  const [written, roman, prefix, first = '', last, unit] = match
  const end = at + written.length
  if (roman) return { end, value: roman.replace(/-+/, '-'), isFaint: false }
  if (!prefix && /(?:\d[-~./]|[A-Za-z])$/.test(behind(text, at, 2))) return undefined
  const isLabelled = unit !== undefined || (prefix !== undefined && !(/^[PS]\./.test(prefix) && YEAR.test(first)))
  if (last === undefined) return { end, value: first, isFaint: !isLabelled }
  const fullLast = inFull(first, last)
  const isFaint = !isLabelled && ((YEAR.test(first) && !/\d\)?[,:] ?$/.test(behind(text, at))) || +fullLast < +first)
  return { end, value: `${first}-${fullLast}`, isFaint }
}

/** `611-21` ends on page 621. */
function inFull(first: string, last: string): string {
  if (!/^\d+$/.test(last) || first.includes(':') || last.length >= first.length) return last
  const full = first.slice(0, -last.length) + last
  return full > first ? full : last
}
