import { location } from 'vfile-location'
import { once } from '../model/lazy.ts'
import type { Place, Point, Range, Rendering } from '../model/origin.ts'

/** Turns ranges of one source file into places. */
export function placesIn(file: string, text: string): (range: Range, exact: boolean) => Place {
  const lines = location(text)
  const pointAt = (offset: number): Point => {
    const within = Math.max(0, Math.min(offset, text.length))
    return { line: 1, column: 1, ...lines.toPoint(within), offset: within }
  }
  return (range, exact) => {
    const start = pointAt(range.start)
    const nextLine = lines.toOffset({ line: start.line + 1, column: 1 }) ?? text.length
    const excerpt = withoutLineEnd(text.slice(start.offset - start.column + 1, nextLine))
    return { file, start, end: pointAt(range.end), exact, excerpt }
  }
}

/** It looks only at the end, since a minified page is one line with many places on it. */
const withoutLineEnd = (line: string): string =>
  line.slice(0, line.length - (/\r?\n$|\r$/.exec(line.slice(-2))?.[0].length ?? 0))

/** A page that is its own source. */
export function verbatimRendering(url: string, file: string, html: string): Rendering {
  const places = once(() => placesIn(file, html))
  return { url, file, html, locate: (range) => places()(range, true) }
}
