import type { Range } from '../../model/origin.ts'
import { isBlock, newElement } from '../elements.ts'

/**
 * A word, a block's tag or an annotation. Punctuation, attributes and inline tags are left out, since Markdown spells
 * them differently and its plugins rewrite them.
 */
export interface Token extends Range {
  readonly kind: 'word' | 'open' | 'close' | 'comment'
  /** The word, or the tag's name. */
  readonly name: string
  /** The expression that the tag or comment holds, as written. */
  readonly annotation?: string | undefined
}

const TAG = `<(/?)([a-z][\\w:-]*)(?=[\\s/>])((?:=\\s*"[^"]*"|=\\s*'[^']*'|[^<>])*?)>`
const TOKEN = new RegExp(
  `<!--[\\s-]*(parselet\\s*[:：](?:(?!<!--)[^])*?)-->|${TAG}|&#?\\w+;|([\\p{L}\\p{N}\\p{M}]+)`,
  'giu',
)
const ANNOTATION = /parselet\s*=\s*("[^"]*"|'[^']*'|\S+)/i

export function tokensOf(html: string): Token[] {
  const tokens: Token[] = []
  for (const { 0: all, 1: comment, 2: slash, 3: tag, 4: attributes, 5: word, index: start } of html.matchAll(TOKEN)) {
    const end = start + all.length
    if (word) tokens.push({ kind: 'word', name: word, start, end })
    else if (comment) tokens.push({ kind: 'comment', name: '', start, end, annotation: comment })
    else if (tag) {
      const [name, annotation] = [tag.toLowerCase(), attributes ? ANNOTATION.exec(attributes)?.[1] : undefined]
      if (annotation || isBlock(newElement(name))) {
        tokens.push({ kind: slash ? 'close' : 'open', name, start, end, annotation })
      }
    }
  }
  return tokens
}

/** What two tokens must share to match. */
export const keyOf = ({ kind, name, annotation = '' }: Token): string =>
  kind === 'word' ? name : `<${kind === 'close' ? '/' : ''}${name} ${annotation.replace(/\s+/g, '')}`

/** Drops the paragraph around an item's text, which comes and goes with the blank lines that template tags leave. */
export const withTightLists = (tokens: readonly Token[]): Token[] =>
  tokens.filter(({ kind, name, annotation }, index) => {
    if (name !== 'p' || kind === 'word' || annotation) return true
    const neighbour = tokens[kind === 'open' ? index - 1 : index + 1]
    return !(neighbour?.name === 'li' && neighbour.kind === kind)
  })

/** A text of the same length and lines that holds no token. */
export const blanked = (text: string, filler = ' '): string => text.replace(/[^\r\n]/g, filler)
