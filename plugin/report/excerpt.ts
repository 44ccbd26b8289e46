import { lazyPackage } from '../model/lazy.ts'
import type { Place } from '../model/origin.ts'
import { printable } from './printable.ts'

const stringWidth = lazyPackage<typeof import('string-width')>('string-width')

const LONGEST_EXCERPT = 160
const LEAD_IN = 40

/** A place's line in three parts, cut down to the place if the line is long. */
export interface Excerpt {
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
