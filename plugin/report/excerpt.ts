// Shows users' text in a report: safe to print, and cut down to the place that a message is about.
import { lazyPackage } from '../model/lazy.ts'
import type { Place } from '../model/origin.ts'

/** Characters that could move the cursor, recolour a terminal or reorder the line. */
const CONTROL = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu
const BREAK = /[\t\n\r\u2028\u2029]/g

/** Users' text on one line, safe to print, with every character where it was. */
export const printable = (text: string): string => text.replace(BREAK, ' ').replace(CONTROL, '\ufffd')

export const printableLines = (text: string): string[] => text.split(/\r?\n/).map(printable)

const stringWidth = lazyPackage<typeof import('string-width')>('string-width')

const LONGEST_EXCERPT = 160
const LEAD_IN = 40

/** A place's line in three parts, cut down to the place if the line is long. */
interface Excerpt {
  readonly before: string
  readonly marked: string
  readonly after: string
}

export function excerptOf({ excerpt: line, start, end }: Place): Excerpt {
  const first = start.column - 1
  const from = line.length > LONGEST_EXCERPT && first > LEAD_IN ? boundary(line, first - LEAD_IN) : 0
  const to = boundary(line, from + LONGEST_EXCERPT)
  const last = Math.max(first, end.line === start.line ? Math.min(end.column - 1, to) : to)
  return {
    before: (from > 0 ? '…' : '') + printable(line.slice(from, first)).trimStart(),
    marked: printable(line.slice(first, last)),
    after: printable(line.slice(last, to)).trimEnd() + (to < line.length ? '…' : ''),
  }
}

export function excerptText(place: Place): string {
  const { before, marked, after } = excerptOf(place)
  return (before + marked + after).trimEnd()
}

/** Carets that stand under the marked part in a terminal, where a CJK character takes two columns. */
export function underline({ before, marked }: Excerpt): string {
  const width = stringWidth().default
  return ' '.repeat(width(before)) + '^'.repeat(Math.max(1, width(marked.trimEnd())))
}

/** Moves an offset out of the middle of a surrogate pair. */
const boundary = (text: string, at: number): number => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at)
