import { once } from '../../model/lazy.ts'
import type { Place, Range } from '../../model/origin.ts'
import { firstIndex } from '../../model/search.ts'
import { isMarkdown } from '../markdown.ts'
import { placesIn } from '../rendering.ts'
import { markdownTokens } from './markdown.ts'
import { literalOf } from './template.ts'
import { keyOf, type Token, tokensOf, withTightLists } from './tokens.ts'

/** A file that a page was made from, whole. */
export interface SourceFile {
  readonly file: string
  readonly text: string
}

/** A source file as the tokens that it prints. The ranges that its methods give are of indexes into `tokens`. */
export class Source {
  readonly text: string
  readonly isMarkdown: boolean
  readonly tokens: readonly Token[]
  readonly keys: readonly string[]
  readonly #places: () => (range: Range, exact: boolean) => Place
  readonly #pieceStarts: readonly number[]
  readonly #blockStarts: readonly number[]

  constructor({ file, text }: SourceFile) {
    const literal = literalOf(text, file)
    this.text = text
    this.isMarkdown = isMarkdown(file)
    const { tokens, blocks } = this.isMarkdown
      ? markdownTokens(literal.text)
      : { tokens: tokensOf(literal.text), blocks: [] }
    this.tokens = withTightLists(tokens).filter((token) => token.annotation || !isWithin(literal.loops, token.start))
    this.keys = this.tokens.map(keyOf)
    this.#places = once(() => placesIn(file, text))
    this.#pieceStarts = literal.holes.map((hole) => this.#firstTokenFrom(hole + 1))
    this.#blockStarts = blocks.map((block) => this.#firstTokenFrom(block))
  }

  place(range: Range, exact: boolean): Place {
    return this.#places()(range, exact)
  }

  /** The stretch between two template tags that a token is in. It is printed whole or not at all. */
  pieceAt(index: number): Range {
    return this.#between(this.#pieceStarts, index)
  }

  /** As much of the piece as lies in one outermost Markdown block. */
  blockAt(index: number): Range {
    const [piece, block] = [this.pieceAt(index), this.#between(this.#blockStarts, index)]
    return { start: Math.max(piece.start, block.start), end: Math.min(piece.end, block.end) }
  }

  /** Whether a run holds all of a range, but for a word at either end, which a printed value may have lengthened. */
  covers(run: Range, { start, end }: Range): boolean {
    const slackAt = (index: number): number => (end - start > 2 && this.tokens[index]?.kind === 'word' ? 1 : 0)
    return run.start <= start + slackAt(start) && run.end >= end - slackAt(end - 1)
  }

  #firstTokenFrom(offset: number): number {
    return firstIndex(0, this.tokens.length, (index) => (this.tokens[index] as Token).start >= offset)
  }

  #between(starts: readonly number[], index: number): Range {
    const next = firstIndex(0, starts.length, (candidate) => (starts[candidate] as number) > index)
    return { start: starts[next - 1] ?? 0, end: starts[next] ?? this.tokens.length }
  }
}

function isWithin(ranges: readonly Range[], offset: number): boolean {
  const range = ranges[firstIndex(0, ranges.length, (index) => (ranges[index] as Range).end > offset)]
  return range !== undefined && range.start <= offset
}
