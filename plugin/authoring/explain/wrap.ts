import stringWidth from 'string-width'
import type { Range } from '../../model/origin.ts'

/** One line on a terminal. */
export interface Line extends Range {
  /** The column at which each offset of the line stands, counted from its start; one more for its end. */
  readonly columns: readonly number[]
}

const graphemes = new Intl.Segmenter('en')
/** Runs of characters that may join their neighbours. Segmenting is too slow for the rest. */
const UNITS = /[ -~\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff](?![\p{M}\u200d])|[^ \n]{1,64}|./gsu

export const widthOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text))

/** Breaks text at its line breaks, and between words or beside a wide character where it is wider than `width`. */
export function wrap(text: string, width: number): Line[] {
  const lines: Line[] = []
  let start = 0
  let columns = [0]
  let lastGap = 0
  const breakAt = (end: number, next: number): void => {
    lines.push({ start, end, columns: columns.slice(0, end - start + 1) })
    const rest = columns.slice(next - start)
    columns = rest.length > 0 ? rest.map((column) => column - (rest[0] as number)) : [0]
    start = next
  }
  for (const { index, segment, size } of unitsOf(text)) {
    if (segment === '\n') {
      if (index > start) breakAt(index, index + 1)
      else start++
      continue
    }
    if (size > 1 || text[index - 1] === ' ') lastGap = index
    if (segment !== ' ' && (columns.at(-1) as number) + size > width) {
      const end = lastGap > start ? lastGap : index
      breakAt(end, end)
    }
    const column = columns.at(-1) as number
    columns.push(...Array<number>(segment.length - 1).fill(column), column + size)
  }
  if (start < text.length || lines.length === 0) breakAt(text.length, text.length)
  return lines
}

function* unitsOf(text: string): Generator<{ index: number; segment: string; size: number }> {
  for (const { 0: run, index } of text.matchAll(UNITS)) {
    if (run.length === 1) yield { index, segment: run, size: run >= '\u3041' && run <= '\u9fff' ? 2 : widthOf(run) }
    else
      for (const part of graphemes.segment(run))
        yield { index: index + part.index, segment: part.segment, size: widthOf(part.segment) }
  }
}
