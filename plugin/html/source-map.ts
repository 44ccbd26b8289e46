import { unescape as percentDecoded } from 'node:querystring'
import { firstIndex } from '../model/collections.ts'
import { once } from '../model/lazy.ts'
import { NOWHERE, type Place, type Range, type Rendering } from '../model/origin.ts'
import { placesIn } from './rendering.ts'
import { type Alignment, align } from './source-map/align.ts'
import { Source, type SourceFile } from './source-map/source.ts'
import { keyOf, type Token, tokensOf, withTightLists } from './source-map/tokens.ts'

export type { SourceFile }

interface BuiltPage extends Omit<Rendering, 'locate'> {
  /** The page's own file first, then the layouts and includes that it may use. Called only once a place is wanted. */
  readonly sources: () => readonly SourceFile[]
}

/** A page made by templates or Markdown. No engine keeps positions, so they come from aligning it with its sources. */
export function builtRendering({ url, file, html, sources }: BuiltPage): Rendering {
  const files = once(sources)
  const map = once(() => new SourceMap(html, files()))
  const locate = (range: Range): Place =>
    placeOfAddress(html, range, files) ?? map().locate(range) ?? placesIn(file, '')(NOWHERE, false)
  return { url, file, html, locate }
}

const BEFORE_ADDRESS = /\s(?:href|src|srcset|poster|data|background|content)\s*=\s*["']?$/i
/** A shorter address would be found by chance. */
const SHORTEST_ADDRESS = 4

/** An attribute is no token, so an address is looked for as text. A template may have put a base path before it. */
function placeOfAddress(html: string, { start, end }: Range, sources: BuiltPage['sources']): Place | undefined {
  if (!BEFORE_ADDRESS.test(html.slice(Math.max(0, start - 20), start))) return undefined
  const written = html.slice(start, end)
  const address = percentDecoded(written.replaceAll('&amp;', '&'))
  const withoutBase = address.replace(/^(?:https?:\/\/)?\/?[^/]*\//, '')
  for (const form of [written, address, withoutBase].filter(({ length }) => length >= SHORTEST_ADDRESS)) {
    for (const { file, text } of sources()) {
      let at = text.indexOf(form)
      while (at >= 0 && /[\w./%-]/.test(text.charAt(at + form.length))) at = text.indexOf(form, at + 1)
      if (at >= 0) return placesIn(file, text)({ start: at, end: at + form.length }, false)
    }
  }
  return undefined
}

/** One of the page's tokens as a source has it. */
interface SourceToken {
  readonly alignment: Alignment
  readonly index: number
  readonly token: Token
}

class SourceMap {
  readonly #html: string
  readonly #tokens: readonly Token[]
  readonly #alignments: readonly (Alignment | undefined)[]
  readonly #fallbacks: readonly (number | undefined)[]

  constructor(html: string, files: readonly SourceFile[]) {
    const sources = files.map((file) => new Source(file))
    this.#html = html
    this.#tokens = withTightLists(tokensOf(html))
    this.#alignments = align(this.#tokens.map(keyOf), sources)
    this.#fallbacks = fallbacksOf(this.#tokens, (index) => this.#alignments[index] !== undefined)
  }

  locate(range: Range): Place | undefined {
    const tokens = this.#tokens
    const first = firstIndex(0, tokens.length, (index) => (tokens[index] as Token).end > range.start)
    const last = firstIndex(first, tokens.length, (index) => (tokens[index] as Token).start >= range.end) - 1
    // A range without tokens, such as an image, goes by the token before it.
    const lead = last < first ? Math.max(0, first - 1) : first
    const head = this.#sourceToken(lead)
    if (!head) {
      const fallback = this.#sourceToken(this.#fallbacks[lead] ?? -1)
      return fallback?.alignment.source.place(fallback.token, false)
    }
    const tail = this.#sourceToken(Math.max(lead, last))
    const { source } = head.alignment
    const isSure = tail?.alignment === head.alignment && isCertain(head) && isCertain(tail)
    const start = head.token.start + range.start - (tokens[lead] as Token).start
    if (start >= 0 && source.text.startsWith(this.#html.slice(range.start, range.end), start)) {
      return source.place({ start, end: start + range.end - range.start }, isSure)
    }
    const { end } = tail?.alignment.source === source && tail.index >= head.index ? tail.token : head.token
    const isBlock = head.token.kind === 'open' && tail?.token.kind === 'close' && tokens[lead]?.start === range.start
    return source.place({ start: head.token.start, end }, isSure && isBlock)
  }

  #sourceToken(at: number): SourceToken | undefined {
    const alignment = this.#alignments[at]
    return (
      alignment && {
        alignment,
        index: at + alignment.shift,
        token: alignment.source.tokens[at + alignment.shift] as Token,
      }
    )
  }
}

/** An entry may read like another; a whole segment or block that is found once does not. */
const isCertain = ({ alignment, index }: SourceToken): boolean =>
  !alignment.isDoubtful && alignment.source.covers(alignment, alignment.source.blockAt(index))

interface OpenElement {
  readonly name: string
  /** The index of its own tag, if that was found in a source. */
  readonly found: number | undefined
  /** The same for the nearest annotation that it is under. */
  readonly annotated: number | undefined
  /** The same for the nearest element around it. */
  readonly nearest: number | undefined
}

/**
 * For each token, the one to point at if a template generated it. For a value, that is the element written around it;
 * for a whole entry, the annotated element.
 */
function fallbacksOf(tokens: readonly Token[], isFound: (index: number) => boolean): (number | undefined)[] {
  const open: OpenElement[] = []
  let comment: { found: number | undefined } | undefined
  return tokens.map(({ kind, name, annotation }, index) => {
    const parent = open.at(-1)
    const found = isFound(index) ? index : undefined
    if (kind === 'comment') comment = { found }
    if (kind === 'close') {
      const closed = open.findLastIndex((element) => element.name === name)
      if (closed >= 0) open.length = closed
    }
    if (kind !== 'open') return parent?.found ?? parent?.annotated ?? parent?.nearest
    const annotated = (annotation || comment ? (found ?? comment?.found) : undefined) ?? parent?.annotated
    open.push({ name, found, annotated, nearest: found ?? parent?.nearest })
    comment = undefined
    return annotated ?? parent?.nearest
  })
}
