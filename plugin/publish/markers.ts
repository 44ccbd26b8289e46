// Finds where a page asks for a listing, and what an earlier build wrote there.
import { createHash } from 'node:crypto'
import { decodeHTML } from 'entities'
import { Parser } from 'htmlparser2'
import { tags } from '../html/elements.ts'
import { markdown } from '../html/markdown.ts'
import type { Range } from '../model/origin.ts'

/** One `parselet-list` attribute or comment. */
export interface Marker {
  /** The name of the query. */
  readonly name: string
  /** The start tag or the comment. */
  readonly at: Range
  readonly isComment: boolean
  /** What the listing replaces: an earlier listing, or nothing. */
  slot: Range
  /** The checksum that the earlier listing was written with. */
  checksum?: string
  /** The element holds something that we did not write. */
  isOccupied?: boolean
  /** The `lang` of the nearest element around it that has one. */
  readonly lang: string | undefined
  /** The rank of the last heading before it, or 0. */
  readonly headingRank: number
}

/** What a listing must know of the page that it stands in. Earlier listings do not count. */
export interface PageScan {
  readonly markers: Marker[]
  readonly ids: Set<string>
  hasBase: boolean
  hasKana: boolean
}

/** Marks the element that holds a listing. Its value is the checksum of the listing's text. */
export const WRITTEN = 'data-parselet-written'
/** In Markdown, HTML goes on to the next blank line, but a comment ends with its line. So the page goes on as before. */
export const MARKDOWN_END = '\n\n<!-- /parselet-list -->'

/** The elements that may hold a `<div>`. The listing of another, such as a `<p>` or `<ul>`, is written after it. */
const CONTAINERS = tags('div section article main aside nav body center blockquote figure details li dd td th')
const COMMENT = /^-*\s*parselet-list\s*[:=：]?\s*["']?(.*?)["']?\s*-*$/is
const CODE_SPAN = /(`+).*?\1/g
const KANA = /[ぁ-ヶ]/

/** A checksum of what a reader sees of some markup, which a formatter or another line ending does not change. */
export function checksumOf(html: string): string {
  const text = decodeHTML(html.replace(/<(script|style)\b.*?<\/\1>|<[^>]*>/gis, '')).replace(/\s+/g, '')
  return createHash('sha256').update(text).digest('hex').slice(0, 12)
}

interface OpenElement {
  readonly lang: string | undefined
  /** The marker that this element is, or whose earlier listing it is. */
  readonly marker?: Marker | undefined
  readonly isListing?: boolean
}

/** Reads a whole HTML page, or a Markdown source. */
export function scanPage(text: string, isMarkdown: boolean): PageScan {
  const scan: PageScan = { markers: [], ids: new Set(), hasBase: false, hasKana: false }
  const { html, headings } = isMarkdown ? readMarkdown(text) : { html: text, headings: [] }
  const open: OpenElement[] = []
  let headingRank = 0
  /** How many elements are open inside an earlier listing, itself included. */
  let listingDepth = 0
  const here = (): Range => ({ start: parser.startIndex, end: parser.endIndex + 1 })
  const addMarker = (name: string, lang: string | undefined, isComment = false): Marker => {
    const at = here()
    occupy()
    const rank = headings.findLast(({ start }) => start < at.start)?.rank ?? headingRank
    const marker = { name: name.trim(), at, isComment, slot: { start: at.end, end: at.end }, lang, headingRank: rank }
    scan.markers.push(marker)
    return marker
  }
  const occupy = (): void => {
    const marker = open.at(-1)?.marker
    if (marker) marker.isOccupied = true
  }
  const parser: Parser = new Parser({
    onopentag(tag, attributes) {
      if (listingDepth > 0) return void listingDepth++
      const lang = attributes.lang || open.at(-1)?.lang
      const last = scan.markers.at(-1)
      if (attributes[WRITTEN] !== undefined) {
        const marker = last?.checksum === undefined ? last : undefined
        if (marker) Object.assign(marker, { checksum: attributes[WRITTEN], slot: here() })
        listingDepth = 1
        return void open.push({ lang, marker, isListing: true })
      }
      occupy()
      if (attributes.id) scan.ids.add(attributes.id)
      if (tag === 'base' && attributes.href) scan.hasBase = true
      if (/^h[1-6]$/.test(tag)) headingRank = Number(tag[1])
      const name = attributes['parselet-list'] ?? attributes['data-parselet-list']
      open.push({ lang, marker: name === undefined ? undefined : addMarker(name, lang) })
    },
    onclosetag(tag, isImplied) {
      if (listingDepth > 0 && --listingDepth > 0) return
      const { marker, isListing } = open.pop() ?? {}
      if (!marker) return
      const end = isImplied ? Math.max(parser.startIndex, marker.slot.end) : here().end
      if (isListing) marker.slot = { start: marker.slot.start, end }
      else if (!CONTAINERS.has(tag) && marker.checksum === undefined) marker.slot = { start: end, end }
    },
    ontext(value) {
      if (listingDepth > 0 || value.trim() === '') return
      occupy()
      scan.hasKana ||= KANA.test(value)
    },
    oncomment(value) {
      const name = listingDepth > 0 ? undefined : COMMENT.exec(value.trim())?.[1]
      if (name !== undefined) addMarker(name, open.at(-1)?.lang, true)
    },
  })
  parser.end(html)
  return scan
}

/** A Markdown source with its code blanked, since a marker there is only an example, and the places of its headings. */
function readMarkdown(text: string): { html: string; headings: { start: number; rank: number }[] } {
  const blank = (code: string): string => code.replace(/./g, ' ')
  const body = text.replace(/^\ufeff?---\r?\n.*?\n---(?=\s)/s, blank)
  const lines = body.split(/(?<=\n)/)
  const starts = [0, ...Array.from(body.matchAll(/\n/g), ({ index }) => index + 1)]
  const headings = []
  for (const { type, tag, map } of markdown().parse(body, {})) {
    const [first = 0, last = 0] = map ?? []
    if (type === 'heading_open') headings.push({ start: starts[first] ?? 0, rank: Number(tag[1]) })
    if (type !== 'fence' && type !== 'inline') continue
    for (let at = first; at < last; at++)
      lines[at] = (lines[at] ?? '').replace(type === 'fence' ? /.+/ : CODE_SPAN, blank)
  }
  return { html: lines.join(''), headings }
}
