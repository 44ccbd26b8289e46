import type { Element, Text } from 'hast'
import { firstIndex } from '../model/collections.ts'
import { NOWHERE, type Range } from '../model/origin.ts'
import { endOf, startOf } from './elements.ts'
import type { Mark, Reading, TextRun } from './reading.ts'
import { type Scope, skipSpace, skipSpaceBack } from './scope.ts'

const ENTITY = /&(?:#\d+|#x[\da-f]+|[a-z][a-z\d]*);?/iy
const DROPPED = /(?:<[^<>]*>|[\r\n])+/y
const UNSEEN = /[\s\p{M}\p{C}]/u

/** Finds where a reader's text stands in the page that it was parsed from. */
export class Ranges {
  private readonly html: string
  /** For a node without a position, which a parser implied or a plugin made. */
  fallback: Range = NOWHERE
  private runIndex = 0
  /** The last run that is not written as it reads, and where each of its characters is. */
  private aligned: TextRun | undefined = undefined
  private offsets: number[] = []

  constructor(html: string) {
    this.html = html
  }

  /** A scope's element with its tags; else its text, with the tags of the elements that it holds whole. */
  ofScope(scope: Scope): Range {
    const whole = scope.element && rangeOfElement(scope.element)
    if (whole) return whole
    let { start, end } = scope.text ? this.ofText(scope, 0, scope.text.length) : { start: Infinity, end: -1 }
    const { marks } = scope.reading
    for (let index = scope.firstMark; index < scope.lastMark; ) {
      const mark = marks[index] as Mark
      const isInside = mark.start === mark.end || mark.end <= scope.base + scope.text.length
      const range = isInside ? rangeOfElement(mark.element) : undefined
      if (range) [start, end] = [Math.min(start, range.start), Math.max(end, range.end)]
      index = range ? mark.after : index + 1
    }
    return start <= end ? { start, end } : this.ofText(scope, 0, 0)
  }

  /** Part of a scope's text, trimmed. */
  ofText({ text, reading, base }: Scope, start: number, end: number): Range {
    const from = Math.min(skipSpace(text, start), end)
    const to = skipSpaceBack(text, end, from)
    const first = this.offsetOf(reading, base + from, 0)
    if (first === undefined) return (reading.root && rangeOfElement(reading.root)) ?? this.fallback
    return { start: first, end: to > from ? Math.max(first, this.offsetOf(reading, base + to, 1) ?? first) : first }
  }

  /** With `back` at 1, an offset between two runs counts as the end of the first. */
  private offsetOf({ text, runs }: Reading, at: number, back: number): number | undefined {
    const run = this.runAt(runs, at - back)
    const start = run && startOf(run.node)
    if (!run || start === undefined) return undefined
    const isVerbatim = run.lead >= 0 && endOf(run.node) === start + run.node.value.length
    if (isVerbatim) return start + run.lead + Math.min(at, run.end) - run.start
    if (this.aligned !== run) this.offsets = this.align(run.node, text.slice(run.start, run.end), start)
    this.aligned = run
    return this.offsets[at - run.start] ?? this.offsets.at(-1)
  }

  /** The last run that begins at or before an offset. It is nearly always close to the one asked for last. */
  private runAt(runs: readonly TextRun[], at: number): TextRun | undefined {
    let index = this.runIndex < runs.length ? this.runIndex : 0
    if (index + 1 < runs.length && (runs[index + 1] as TextRun).start <= at) index++
    const isRight = runs.length > 0 && (runs[index] as TextRun).start <= at && at <= (runs[index] as TextRun).end
    if (!isRight || (index + 1 < runs.length && (runs[index + 1] as TextRun).start <= at)) {
      index = Math.max(0, firstIndex(0, runs.length, (other) => (runs[other] as TextRun).start > at) - 1)
    }
    this.runIndex = index
    return runs[index]
  }

  /** Walks the source, the parsed text and the reader's text together, past entities and dropped characters. */
  private align(run: Text, words: string, start: number): number[] {
    const { value } = run
    const end = endOf(run) ?? start
    const offsets: number[] = []
    let at = start
    for (let index = 0; index < value.length && offsets.length < words.length; index++) {
      const [parsed, wanted] = [value[index] as string, words[offsets.length] as string]
      at = this.pastDropped(at, parsed)
      if (parsed === wanted || (wanted <= ' ' ? /\s/.test(parsed) : !UNSEEN.test(parsed))) offsets.push(at)
      at = Math.min(end, at + this.widthAt(at, value, index))
    }
    offsets.push(at)
    return offsets
  }

  /** Passes over what the parser dropped from a text: a stray tag, as in `a</b>c`, or the line break that opens a `pre`. */
  private pastDropped(at: number, parsed: string): number {
    DROPPED.lastIndex = at
    return this.html[at] !== parsed && parsed > ' ' && DROPPED.test(this.html) ? DROPPED.lastIndex : at
  }

  private widthAt(at: number, value: string, index: number): number {
    if (this.html[at] === '\r' && this.html[at + 1] === '\n' && value[index] !== '\r') return 2
    if (this.html[at] !== '&') return 1
    ENTITY.lastIndex = at
    const entity = ENTITY.exec(this.html)?.[0] ?? '&'
    if (value.startsWith(entity, index) && !this.html.startsWith('&amp;amp;', at)) return 1
    return (value.codePointAt(index) as number) > 0xffff ? 0 : entity.length
  }
}

export function rangeOfElement(element: Element): Range | undefined {
  const start = startOf(element)
  const end = endOf(element)
  return start === undefined || end === undefined ? undefined : { start, end }
}
