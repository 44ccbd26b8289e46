import type { Range } from '../../model/origin.ts'
import { isBlock, newElement } from '../elements.ts'
import { markdown } from '../markdown.ts'
import { skipSpace, skipSpaceBack } from '../scope.ts'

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
/** A footnote's mark has a name in the source and a number in the page, so neither gives a token. */
const FOOTNOTE_MARK = String.raw`\[\^[^\s\]]{1,40}\]|<sup[^<>]{0,80}(?:footnote-ref|fnref).{0,300}?</sup>`
const TOKEN = new RegExp(
  `<!--[\\s-]*(parselet\\s*[:：](?:(?!<!--)[^])*?)-->|${FOOTNOTE_MARK}|${TAG}|&#?\\w+;|([\\p{L}\\p{N}\\p{M}]+)`,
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

type Block = ReturnType<ReturnType<typeof markdown>['parse']>[number]

/** Words that end up in attributes or nowhere. */
const UNPRINTED = new RegExp(
  [
    // An image's description: `![a heron](…)`.
    /!\[[^[\]\n]*\](?=[([])/,
    // A link's target: `](a.pdf)` or `][1]`.
    /(?<=\])(?:\((?:[^()\n]|\([^()\n]*\))*\)|\[[^[\]\n]*\])/,
    // A link's definition: `[1]: a.pdf "Title"`.
    /^ {0,3}\[[^[\]\n]+\]:[ \t]*\S+(?:[ \t]+["'(].*)?[ \t]*$/,
    // An item's number: `12. `.
    /^[ \t>]*\d{1,9}[.)](?=\s)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
)
const CELL = /(?:\\\||[^|\r\n])*/y

/** The tokens of the HTML that a Markdown text gives, each at its place in that text; and where outermost blocks begin. */
export function markdownTokens(text: string): { tokens: Token[]; blocks: number[] } {
  const parsed = markdown().parse(text, {})
  const lines = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), ({ 0: end, index }) => index + end.length)]
  const lineStart = (line: number): number => lines[line] ?? text.length
  const words = tokensOf(text.replace(UNPRINTED, (unprinted) => blanked(unprinted)))
  return {
    tokens: [...blockTags(parsed, text, lineStart), ...words].sort((a, b) => a.start - b.start),
    blocks: parsed.flatMap(({ level, map }) => (level === 0 && map ? [lineStart(map[0])] : [])),
  }
}

/** An opening tag lies, empty, where its block begins (for an item, at the marker); a closing tag, where it ends. */
function blockTags(parsed: readonly Block[], text: string, lineStart: (line: number) => number): Token[] {
  const tags: Token[] = []
  const ends: number[] = []
  // All before the cursor belongs to blocks that are already placed.
  let cursor = 0
  for (const block of parsed) {
    if (block.nesting === 0 || block.hidden) continue
    if (block.nesting < 0) {
      cursor = Math.max(cursor, ends.pop() ?? 0)
      tags.push({ kind: 'close', name: block.tag, start: cursor, end: cursor })
      continue
    }
    const { start, end } = block.map
      ? linesFrom(text, Math.max(cursor, lineStart(block.map[0])), lineStart(block.map[1]))
      : cellAt(text, cursor)
    tags.push({ kind: 'open', name: block.tag, start, end: start })
    ends.push(end)
    cursor = start + (block.tag === 'li' ? block.info.length + block.markup.length : 0)
  }
  return tags
}

function linesFrom(text: string, from: number, to: number): Range {
  let start = skipSpace(text, from)
  while (text[start] === '>' && start < to) start = skipSpace(text, start + 1)
  return { start: Math.min(start, to), end: skipSpaceBack(text, to, start) }
}

function cellAt(text: string, cursor: number): Range {
  let from = cursor
  while (text[from] === ' ' || text[from] === '\t') from++
  if (text[from] === '|') from++
  CELL.lastIndex = from
  const to = from + (CELL.exec(text)?.[0].length ?? 0)
  const start = Math.min(skipSpace(text, from), to)
  return { start, end: skipSpaceBack(text, to, start) }
}
