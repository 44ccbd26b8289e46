import { lazyPackage } from '../model/lazy.ts'
import type { Span } from './syntax.ts'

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
