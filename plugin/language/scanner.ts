// A cursor in an expression's text, and the error that points into it.
import { lazyPackage } from '../model/lazy.ts'
import { limits } from '../model/limits.ts'
import { didYouMean } from '../model/wording.ts'
import type { Meaning, Source, Span, Vocabulary } from './syntax.ts'

const stringWidth = lazyPackage<typeof import('string-width')>('string-width')
const CONTEXT = 70

/** An expression that cannot be run. */
export class ExpressionError extends Error {
  readonly span: Span

  constructor(reason: string, span: Span) {
    super(reason)
    this.span = span
  }
}

export const textOf = ({ source, start, end }: Span): string => source.text.slice(start, end)

/** Two lines: the expression around a span, and carets under the span. */
export function caret(span: Span): string {
  const { source, start, end } = span
  const flat = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').toWellFormed()
  const width = (text: string): number => stringWidth().default(text)
  const opening = `${source.name ? `#${source.name} = ` : ''}${start > CONTEXT ? '…' : ''}`
  const before = opening + flat(source.text.slice(Math.max(0, start - CONTEXT), start)).trimStart()
  const marked = flat(textOf(span).slice(0, CONTEXT))
  const shownEnd = Math.min(end, start + CONTEXT)
  const after = flat(source.text.slice(shownEnd, shownEnd + CONTEXT)).trimEnd()
  const closing = source.text.length > shownEnd + CONTEXT ? '…' : ''
  return `${before}${marked}${after}${closing}\n${' '.repeat(width(before))}${'^'.repeat(Math.max(1, width(marked)))}`
}

const NAME_GOES_ON = /[A-Za-z0-9]|_(?![a-z]+\()/y

/** A position in one expression's text, and the names that it may use. */
export class Scanner {
  at = 0
  readonly source: Source
  private readonly vocabulary: Vocabulary
  /** The names being expanded, outermost first. */
  private readonly expanding: readonly string[]
  /** Shared with the scanners of definitions, since names that use names can multiply. */
  private readonly usage: { depth: number; characters: number }

  constructor(source: Source, vocabulary: Vocabulary, outer?: Scanner) {
    this.source = source
    this.vocabulary = vocabulary
    this.expanding = [...(outer?.expanding ?? []), ...(source.name ? [source.name] : [])]
    this.usage = outer?.usage ?? { depth: 0, characters: 0 }
    this.usage.characters += source.text.length
    if (this.usage.characters > limits.expressionCharacters) {
      this.fail(`Expected an expression of at most ${limits.expressionCharacters} characters, its names written out`)
    }
  }

  get isDone(): boolean {
    return this.at >= this.source.text.length
  }

  /** Matches a sticky expression here, without moving. */
  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at
    return pattern.exec(this.source.text)
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern)
    if (match) this.at += match[0].length
    return match
  }

  /** Passes over white space, then over a token if it is there. */
  eat(token: string): boolean {
    this.take(/\s*/y)
    const isThere = this.source.text.startsWith(token, this.at)
    if (isThere) this.at += token.length
    return isThere
  }

  expect(token: string, purpose: string): void {
    if (!this.eat(token)) this.unexpected(`\`${token}\` ${purpose}`)
  }

  spanFrom(start: number): Span {
    return { source: this.source, start, end: this.at }
  }

  fail(reason: string, start = this.at): never {
    throw new ExpressionError(reason, this.spanFrom(start))
  }

  unexpected(wanted: string, advice = ''): never {
    const found = this.peek(/./suy)?.[0]
    this.fail(`Expected ${wanted}, not ${found ? `\`${found}\`` : 'the end of the expression'}${advice}`)
  }

  nested<Result>(parse: () => Result): Result {
    if (++this.usage.depth > limits.expressionDepth) {
      this.fail(`Expected an expression nested at most ${limits.expressionDepth} deep`)
    }
    const result = parse()
    this.usage.depth--
    return result
  }

  /** Reads `#name`. The longest known name wins, so that text may follow without a space, as in `#year年`. */
  name(): { name: string; meaning: Meaning; span: Span } {
    const start = this.at++
    const written = this.peek(/[\p{L}\p{N}\p{M}_-]*/uy)?.[0] ?? ''
    for (let length = written.length; length > 0; length--) {
      const name = written.slice(0, length)
      const meaning = this.vocabulary.get(name)
      this.at = start + 1 + length
      if (meaning && !this.peek(NAME_GOES_ON)) return { name, meaning, span: this.spanFrom(start) }
    }
    this.at = start + 1 + written.length
    const known = [...this.vocabulary.keys()].filter((name) => !name.startsWith('_')).map((name) => `#${name}`)
    const advice = (/^\p{L}/u.test(written) && didYouMean(`#${written}`, known)) || ' Write `\\#` for the character.'
    this.fail(`Expected a known name, not \`#${written}\`.${advice}`, start)
  }

  /** Parses the whole definition of a name. */
  expand<Result>(name: string, text: string, span: Span, parse: (scanner: Scanner) => Result): Result {
    if (this.expanding.includes(name)) this.fail(`Expected \`#${name}\` not to use itself`, span.start)
    return this.nested(() => parse(new Scanner({ text, name }, this.vocabulary, this)))
  }
}
