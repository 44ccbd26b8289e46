import { type Skeleton, tokensOf } from '../skeleton.ts'
import { HEADINGS } from '../tags.ts'
import type { Child } from './labels.ts'

export const isUniform = (texts: readonly string[]): boolean => texts.every((text) => text === texts[0])

/** The words that an element begins with. Where all pages agree on them, it belongs to the template. */
export function leadingText({ content }: Skeleton): string {
  for (const node of content) {
    const text = typeof node === 'string' ? tokensOf(node).join(' ') : leadingText(node)
    if (text) return text
  }
  return ''
}

export const wholeText = ({ content }: Skeleton): string =>
  content.map((node) => (typeof node === 'string' ? tokensOf(node).join(' ') : wholeText(node))).join('')

/** What a reader knows a child by: the heading or term just before it, else its own first words. */
export function captionOf({ element, previous }: Child): string {
  const isTitled = previous && (HEADINGS.has(previous.tag) || previous.tag === 'dt') && previous.tag !== element.tag
  return leadingText(
    isTitled && previous.tag !== 'h1' && element.tag !== 'p' && !HEADINGS.has(element.tag) ? previous : element,
  )
}
