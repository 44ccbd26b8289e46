import type { Element, ElementContent } from 'hast'
import { firstIndex } from '../model/collections.ts'
import { isLink } from './elements.ts'
import { type HiddenElement, type Mark, type Reading, read } from './reading.ts'

/** A position in a scope. Elements count apart from text, so that an empty one can be consumed. */
export interface Cursor {
  readonly at: number
  /** The index of the first mark that is not yet consumed. */
  readonly nextMark: number
}

/** A stretch of a reading, trimmed, with its elements known. Offsets are into `text`. */
export class Scope {
  readonly reading: Reading
  readonly text: string
  /** Where `text` begins in the reading. */
  readonly base: number
  /** The indexes of the marks that begin in this scope, `lastMark` excluded. */
  readonly firstMark: number
  readonly lastMark: number
  /** The element whose whole content this is, if any. */
  readonly element: Element | undefined

  private constructor(reading: Reading, start: number, end: number, first: number, last: number, element?: Element) {
    this.reading = reading
    this.text = reading.text.slice(start, end)
    this.base = start
    this.firstMark = first
    this.lastMark = last
    this.element = element
  }

  /** The content of an element, or any nodes read as if they stood side by side. */
  static of(content: Element | readonly ElementContent[], element?: Element): Scope {
    const own = 'tagName' in content ? content : element
    const reading = read('tagName' in content ? content.children : content, own)
    return new Scope(reading, 0, reading.text.length, 0, reading.marks.length, own)
  }

  get start(): Cursor {
    return { at: 0, nextMark: this.firstMark }
  }

  /** The elements that begin in this scope, in document order. */
  get marks(): Mark[] {
    return this.reading.marks.slice(this.firstMark, this.lastMark)
  }

  /** The hidden elements that stand in this scope's text or straight after it, such as an entry's folded BibTeX. */
  get hidden(): Element[] {
    const { hidden } = this.reading
    const after = (at: number): number =>
      firstIndex(0, hidden.length, (index) => (hidden[index] as HiddenElement).at > at)
    return hidden.slice(after(this.base), after(this.base + this.text.length)).map(({ element }) => element)
  }

  /** The text on one line, as values have it. */
  get value(): string {
    const { text, reading, base } = this
    if (!text.includes('\n')) return text
    if (text.includes('\n\n')) return oneLine(text)
    reading.flat ??= reading.text.replace(/\n/g, ' ')
    return reading.flat.slice(base, base + text.length)
  }

  /** No text, image or link. */
  get isBlank(): boolean {
    return this.text === '' && !this.marks.some(({ element }) => element.tagName === 'img' || isLink(element))
  }

  startOf(mark: Mark): number {
    return this.clamp(mark.start)
  }

  endOf(mark: Mark): number {
    return this.clamp(mark.end)
  }

  /** The content of one of this scope's elements. */
  inside(mark: Mark): Scope {
    return new Scope(this.reading, mark.start, mark.end, mark.index + 1, mark.after, mark.element)
  }

  /** A part of the text, trimmed. Its elements are those that begin in it, unless `first` and `last` say which. */
  slice(start: number, end: number, first?: number, last?: number): Scope {
    const from = Math.min(skipSpace(this.text, start), end)
    const to = skipSpaceBack(this.text, end, from)
    const firstMark = first ?? this.firstMarkFrom(from)
    const lastMark = last ?? (end >= this.text.length ? this.lastMark : this.firstMarkFrom(to))
    return new Scope(this.reading, this.base + from, this.base + to, firstMark, Math.max(firstMark, lastMark))
  }

  /** The index of the first of this scope's marks that begins at or after an offset. */
  firstMarkFrom(at: number): number {
    const { marks } = this.reading
    return firstIndex(this.firstMark, this.lastMark, (index) => (marks[index] as Mark).start >= this.base + at)
  }

  private clamp(offset: number): number {
    return Math.max(0, Math.min(offset - this.base, this.text.length))
  }
}

export const oneLine = (text: string): string => (text.includes('\n') ? text.replace(/\n+/g, ' ') : text)

export function trimmed(text: string, start: number, end: number): string {
  const from = skipSpace(text, start)
  return text.slice(from, skipSpaceBack(text, end, from))
}

export function skipSpace(text: string, from: number): number {
  let at = from
  while (at < text.length && text.charCodeAt(at) <= 32) at++
  return at
}

export function skipSpaceBack(text: string, from: number, floor = 0): number {
  let at = from
  while (at > floor && text.charCodeAt(at - 1) <= 32) at--
  return at
}
