// Puts into a built page what its source has and it lacks: the comments that a generator strips, and the edits of a fix.
import { mayHaveAnnotations } from '../extract/annotator.ts'
import { isMarkdown, markdown } from '../html/markdown.ts'
import { placesIn } from '../html/rendering.ts'
import { builtRendering, type SourceFile } from '../html/source-map.ts'
import { firstIndex } from '../model/collections.ts'
import { lazyPackage, once } from '../model/lazy.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Place, Range } from '../model/origin.ts'
import { mayHaveListings } from '../publish/options.ts'
import { withPlainTagsRun } from './generators.ts'
import { type PageSource, splitSource } from './sources.ts'

const diff = lazyPackage<typeof import('diff')>('diff')

/** Text to add to the built page, at an offset. */
interface Insertion {
  readonly offset: number
  readonly text: string
}

/** A tag that both the built page and its source have. */
interface SharedTag {
  readonly built: Range
  readonly written: Range
}

const BLOCK_TAG =
  /<\/?(?:article|blockquote|d[dlt]|div|h[1-6]|li|[ou]l|p|section|t(?:able|body|head|[dhr]))(?=[\s>])[^<>]*>/gi
const COMMENT = /<!--(?:(?!<!--)[\s\S])*?-->/g
/** The comment of MDX and of Astro. */
const JSX_COMMENT = /\{\s*\/\*(\s*parselet(?:(?!\*\/)[\s\S])*)\*\/\s*\}/gi
/** A comment, an element for a listing, or the start tag of an annotated element. */
const MARK =
  /<!--(?:(?!<!--)[\s\S])*?-->|<(\w+)\s[^<>]*parselet-list\b[^<>]*>(?:\s*<\/\1>)?|<\w+\s[^<>]*?parselet\s*=/gi
/** What Hugo leaves where it has dropped HTML, and else the end of a page's own content. */
const PLACES_FOR_CONTENT = [/<!-- raw HTML omitted -->/, /<\/article>/i, /<\/main>/i]

/** What a built page lacks of one source. */
interface Lacks {
  /** The annotations, and the edit of a fix. */
  readonly toExtract: readonly Insertion[]
  /** The marks of listings. */
  readonly toPublish: readonly Insertion[]
  readonly messages: readonly Message[]
}

/** The page to extract and the page to fill with listings. `texts` are the sources as a fix would leave them. */
export function restored(
  html: string,
  sources: readonly PageSource[],
  basePath: string,
  texts?: ReadonlyMap<string, string>,
): { toExtract: string; toPublish: string; messages: Message[] } {
  const all = sources.map((source) => new BuiltPage(html, source, basePath).lacks(texts?.get(source.file)))
  return {
    toExtract: inserted(
      html,
      all.flatMap(({ toExtract }) => toExtract),
    ),
    toPublish: inserted(
      html,
      all.flatMap(({ toPublish }) => toPublish),
    ),
    messages: all.flatMap(({ messages }) => messages),
  }
}

/** A built page beside one of its sources. */
class BuiltPage {
  readonly #html: string
  readonly #source: PageSource
  readonly #basePath: string
  /** The source's body as HTML, with its comments. Its template tags are still in it. */
  readonly #written = once(() => this.#htmlOf(this.#source.body))
  readonly #sharedTags = once(() => sharedTags(this.#html, this.#written()))

  constructor(html: string, source: PageSource, basePath: string) {
    this.#html = html
    this.#source = source
    this.#basePath = basePath
  }

  /** What the built page lacks. A mark that has no place in it gets a message. */
  lacks(editedText: string | undefined): Lacks {
    const [annotations, listings, messages]: [Insertion[], Insertion[], Message[]] = [[], [], []]
    for (const { 0: text, index } of this.#lostMarks()) {
      const isListing = mayHaveListings(text)
      const offset = isListing ? this.#placeForListing(index) : this.#placeForAnnotation(text, index)
      if (offset === undefined) messages.push(this.#lostMessage(text, isListing))
      else (isListing ? listings : annotations).push({ offset, text })
    }
    const edits = editedText === undefined ? [] : this.#insertionsFor(editedText)
    return { toExtract: [...annotations, ...edits], toPublish: listings, messages }
  }

  #htmlOf(body: string): string {
    const text = withPlainTagsRun(body.replace(JSX_COMMENT, '<!--$1-->'), this.#basePath)
    const { file } = this.#source
    return isMarkdown(file) ? markdown().render(text) : text
  }

  /** The annotations and the marks of listings that the source has, and the built page does not. */
  #lostMarks(): RegExpExecArray[] {
    if (!/parselet/i.test(this.#source.body)) return []
    const isOurs = (text: string): boolean => mayHaveListings(text) || mayHaveAnnotations(text)
    const kindOf = (text: string): string => `${text.startsWith('<!--')} ${mayHaveListings(text)}`
    // A generator keeps or drops all the marks of one kind, but it may spell them in its own way.
    const kept = new Set((this.#html.match(MARK) ?? []).filter(isOurs).map(kindOf))
    return [...this.#written().matchAll(MARK)].filter(([text]) => isOurs(text) && !kept.has(kindOf(text)))
  }

  /** An annotation goes before its element, or after what precedes it if a template tag makes the element. */
  #placeForAnnotation(text: string, index: number): number | undefined {
    if (!text.startsWith('<!--')) return undefined
    const isBeforeTemplate = /^\s*(?:<p>)?(?:\{|<[A-Z])/.test(this.#written().slice(index + text.length))
    return this.#beforeNextTag(index) ?? (isBeforeTemplate ? this.#placeForListing(index) : undefined)
  }

  #placeForListing(index: number): number | undefined {
    const fallback = () => PLACES_FOR_CONTENT.map((place) => this.#html.search(place)).find((found) => found >= 0)
    return this.#afterPreviousTag(index) ?? this.#beforeNextTag(index) ?? fallback()
  }

  /** The offset in the built page for one in the source, if a shared tag follows it with only marks in between. */
  #beforeNextTag(offset: number): number | undefined {
    const tags = this.#sharedTags()
    const next = tags[firstIndex(0, tags.length, (index) => (tags[index] as SharedTag).written.start >= offset)]
    return next && isBlank(this.#written().slice(offset, next.written.start)) ? next.built.start : undefined
  }

  /** The same if a shared tag precedes it, with only marks in between or with text that the page has as it is. */
  #afterPreviousTag(offset: number): number | undefined {
    const tags = this.#sharedTags()
    const previous = tags[firstIndex(0, tags.length, (index) => (tags[index] as SharedTag).written.end > offset) - 1]
    if (!previous) return undefined
    const between = this.#written().slice(previous.written.end, offset)
    if (this.#html.startsWith(between, previous.built.end)) return previous.built.end + between.length
    return isBlank(between) ? previous.built.end : undefined
  }

  /** Throws a `UsageError` if only the generator could tell what the edit does. */
  #insertionsFor(editedText: string): Insertion[] {
    const { file } = this.#source
    const piecesOf = (html: string): string[] => html.split(new RegExp(`(?=${BLOCK_TAG.source}|<br\\b)`, 'i'))
    const edited = this.#htmlOf(splitSource({ file, text: editedText }).body)
    const insertions: Insertion[] = []
    let passed = 0
    for (const { value, added, removed } of diff().diffArrays(piecesOf(this.#written()), piecesOf(edited))) {
      const text = value.join('')
      const offset = added ? (this.#beforeNextTag(passed) ?? this.#afterPreviousTag(passed)) : undefined
      if (offset !== undefined) insertions.push({ offset, text })
      else if (added || removed) throw new UsageError(`only its generator can tell what ${file} would become`)
      else passed += text.length
    }
    return insertions
  }

  #lostMessage(mark: string, isListing: boolean): Message {
    return new Message({
      rule: isListing ? 'listing' : 'lost-annotation',
      severity: isListing ? 'error' : 'warning',
      reason: `Expected this ${isListing ? 'listing' : 'annotation'} in the built page too, so it was not used`,
      at: placeOfMark(mark, this.#source),
      note: 'Build the site again. If the generator drops HTML from Markdown, as Hugo does, write a comment above the list.',
    })
  }
}

/** The block tags of a built page that the source map finds in its source, in the source's order. */
function sharedTags(html: string, written: string): SharedTag[] {
  const rendering = builtRendering({ url: '/', file: '', html, sources: () => [{ file: 'body.html', text: written }] })
  const nameOf = (tag: string): string | undefined => /^<\/?\w+/.exec(tag)?.[0].toLowerCase()
  return Array.from(html.matchAll(BLOCK_TAG))
    .flatMap(({ 0: tag, index }) => {
      const built = { start: index, end: index + tag.length }
      const { file, start, end } = rendering.locate(built)
      const isShared = file !== '' && nameOf(written.slice(start.offset, end.offset)) === nameOf(tag)
      return isShared ? { built, written: { start: start.offset, end: end.offset } } : []
    })
    .sort((a, b) => a.written.start - b.written.start)
}

const isBlank = (html: string): boolean => html.replace(COMMENT, '').replace(MARK, '').trim() === ''

function inserted(html: string, insertions: readonly Insertion[]): string {
  const sorted = insertions.toSorted((a, b) => a.offset - b.offset)
  const pieces = sorted.map(({ offset, text }, index) => html.slice(sorted[index - 1]?.offset ?? 0, offset) + text)
  return pieces.join('') + html.slice(sorted.at(-1)?.offset ?? 0)
}

function placeOfMark(mark: string, { file, text }: SourceFile): Place | string {
  const inside = mark.replace(/^<!--|-->$/g, '')
  const start = text.indexOf(inside)
  return start < 0 ? file : placesIn(file, text)({ start, end: start + inside.length }, false)
}
