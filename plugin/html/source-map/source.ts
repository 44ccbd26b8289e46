import { firstIndex } from '../../model/collections.ts'
import { once } from '../../model/lazy.ts'
import type { Place, Range } from '../../model/origin.ts'
import { isMarkdown } from '../markdown.ts'
import { placesIn } from '../rendering.ts'
import { blanked, keyOf, markdownTokens, type Token, tokensOf, withTightLists } from './tokens.ts'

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
  readonly #segmentStarts: readonly number[]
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
    this.#segmentStarts = literal.holes.map((hole) => this.#firstTokenFrom(hole + 1))
    this.#blockStarts = blocks.map((block) => this.#firstTokenFrom(block))
  }

  place(range: Range, exact: boolean): Place {
    return this.#places()(range, exact)
  }

  /** The stretch between two template tags that a token is in. It is printed whole or not at all. */
  segmentAt(index: number): Range {
    return this.#between(this.#segmentStarts, index)
  }

  /** As much of the segment as lies in one outermost Markdown block. */
  blockAt(index: number): Range {
    const [segment, block] = [this.segmentAt(index), this.#between(this.#blockStarts, index)]
    return { start: Math.max(segment.start, block.start), end: Math.min(segment.end, block.end) }
  }

  /** Whether an alignment holds all of a range, but for a word at either end, which a printed value may have lengthened. */
  covers(alignment: Range, { start, end }: Range): boolean {
    const slackAt = (index: number): number => (end - start > 2 && this.tokens[index]?.kind === 'word' ? 1 : 0)
    return alignment.start <= start + slackAt(start) && alignment.end >= end - slackAt(end - 1)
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

/** A template (Nunjucks, Liquid, Hugo, Astro or MDX) with only what it prints as written. Every offset stays. */
interface LiteralText {
  readonly text: string
  /** Where template tags stood, in order. */
  readonly holes: readonly number[]
  /** The bodies of outermost loops, which have no one place in the output. */
  readonly loops: readonly Range[]
}

const FRONT_MATTER = /^\ufeff?(---|\+\+\+)[^\r\n-]*[\r\n](?:.*?[\r\n])??\1/s
const until = (open: string, close: string): string => `${open}(?:(?!${open})[^])*?${close}`
const TEMPLATE_TAG = new RegExp(
  [
    until('\\{%-?\\s*comment\\b', 'endcomment\\s*-?%\\}'),
    until('\\{%', '%\\}'),
    until('\\{\\{', '\\}\\}'),
    until('\\{#', '#\\}'),
  ].join('|'),
  'g',
)
/** `{% for … %}`, `{% endfor %}` and their relatives. */
const LOOP_TAG = /^\{%-?\s*(end)?(?:for|tablerow|asyncEach|asyncAll|each|all)\b/
/** In Hugo's layouts, `{{ end }}` closes whichever of these began last. */
const GO_BLOCK = /^\{\{-?\s*(range|if|with|block|define|end)\b(?:\s+[^\s|]|\s*-?\}\})/
/** kramdown's `{: .wide}` and Hugo's `{#id}`, which become attributes. */
const ATTRIBUTE_LIST = /\{:[^{}\r\n]*\}|\{[#.][\w-]+(?: [^{}\r\n]*)?\}(?=[ \t]*$)/gm
/** Tags and comments, whose braces are text, and the braces outside them. */
const JSX_PART = /<!--.*?-->|<[A-Za-z](?:"[^"]*"|[^<>"{}])*|[{}]/gs
/** What stands before the tag in `[pdf]({{ url }})` and in `<a href="{{ url }}">`. */
const IN_ADDRESS = /\]\([^()\n]*$|<[a-z][^<>]*=\s*(?:"[^"<>]*|'[^'<>]*)$/i
/** To Markdown this is text, as the printed value will be. */
const VALUE = '\ufffc'

/** Blanks out all that a source does not print as written. */
function literalOf(source: string, file: string): LiteralText {
  const body = source.replace(FRONT_MATTER, (matter) => blanked(matter)).replace(/^\ufeff/, ' ')
  if (/\.(?:astro|mdx)$/i.test(file)) return withoutJsx(body)
  const { text, holes, loops } = withoutTemplateTags(body)
  return { text: isMarkdown(file) ? text.replace(ATTRIBUTE_LIST, (list) => blanked(list)) : text, holes, loops }
}

function withoutTemplateTags(body: string): LiteralText {
  const holes: number[] = []
  const loops: Range[] = []
  /** The blocks that are open. A loop has its offset here, and any other block has none. */
  const open: (number | undefined)[] = []
  const text = body.replace(TEMPLATE_TAG, (tag: string, at: number) => {
    holes.push(at)
    const [loop, block] = [LOOP_TAG.exec(tag), GO_BLOCK.exec(tag)?.[1]]
    if (loop?.[1] || block === 'end') {
      const start = open.pop()
      if (start !== undefined && open.every((outer) => outer === undefined)) loops.push({ start, end: at })
    } else if (loop || block) open.push(loop || block === 'range' ? at : undefined)
    return blanked(tag, tag.startsWith('{{') && !block ? VALUE : ' ')
  })
  // A tag inside an attribute or a link's address prints no token, so the text around it stays one segment.
  const isInAddress = (at: number): boolean => IN_ADDRESS.test(text.slice(Math.max(0, at - 200), at))
  return { text, holes: holes.filter((at) => !isInAddress(at)), loops }
}

/** Code in braces may print its markup any number of times, so each outermost `{…}` counts as a loop. */
function withoutJsx(text: string): LiteralText {
  const loops: Range[] = []
  let [depth, start] = [0, 0]
  for (const { 0: part, index } of text.matchAll(JSX_PART)) {
    if (part === '{' && depth++ === 0) start = index
    else if (part === '}' && depth > 0 && --depth === 0) loops.push({ start, end: index + 1 })
  }
  return { text, holes: loops.map((loop) => loop.start), loops }
}
