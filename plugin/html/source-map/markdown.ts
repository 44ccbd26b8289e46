import type { Range } from '../../model/origin.ts'
import { markdown } from '../markdown.ts'
import { skipSpace, skipSpaceBack } from '../scope.ts'
import { blanked, type Token, tokensOf } from './tokens.ts'

type Block = ReturnType<ReturnType<typeof markdown>['parse']>[number]

// Words that end up in attributes or nowhere: images, the targets of links, and the numbers of items.
const UNPRINTED =
  /!\[[^[\]\n]*\](?=[([])|(?<=\])(?:\((?:[^()\n]|\([^()\n]*\))*\)|\[[^[\]\n]*\])|^[ \t>]*\d{1,9}[.)](?=\s)/gm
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
