// What a site publishes from its named queries: output files, and listings inside its pages.
import { decodeHTML } from 'entities'
import { absoluteUrl, relativeUrl, underPath } from '../formats/index.ts'
import { cleanText } from '../html/reading.ts'
import { placesIn } from '../html/rendering.ts'
import { resolveUrl } from '../html/url.ts'
import { once } from '../model/lazy.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Place, Range } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { type ListingContext, listingOf } from './listing.ts'
import { checksumOf, MARKDOWN_END, type Marker, scanPage } from './markers.ts'
import { type Format, formatOf, mayHaveListings, type PublishOptions, unknownQuery } from './options.ts'
import { type Answer, type OutputContext, pageAround, WRITERS } from './outputs.ts'
import { languageOf } from './words.ts'

export interface PublisherOptions extends PublishOptions {
  /** The zone of the times of events. */
  readonly timeZone?: string | undefined
  /** The path that the site is served under, such as `/lab`, or the empty string. If unknown, links are relative. */
  readonly basePath?: string | undefined
}

/** A page that may ask for listings. */
export interface ListingPage {
  readonly url: string
  /** The path as the user would type it. */
  readonly file: string
  /** The whole page. Front matter may stand at its top. */
  readonly text: string
  /** The text is a Markdown source. */
  readonly isMarkdown?: boolean | undefined
  /** The language that the front matter gives. A `lang` attribute wins over it. */
  readonly lang?: string | undefined
  /** Where a range of the text was written, if that is not `file`. */
  readonly locate?: ((range: Range) => Place) | undefined
}

/** Where a listing is to stand. */
type Placement = Pick<ListingContext, 'pageUrl' | 'headingRank' | 'ids'> & { lang: string; hasBase?: boolean }

/** Publishes the named queries of one snapshot. It touches no file. */
export class Publisher {
  readonly #snapshot: Snapshot
  readonly #options: PublisherOptions
  /** The path of each output, with a leading slash, and the name of its query. */
  readonly #outputs: readonly (readonly [string, string])[]
  readonly #ownCitations: ListingContext['ownCitations'] = new Map()

  constructor(snapshot: Snapshot, options: PublisherOptions) {
    this.#snapshot = snapshot
    this.#options = options
    this.#outputs = Object.entries(options.outputs ?? {}).map(([path, name]) => [path.replace(/^\/?/, '/'), name])
  }

  /** The text of each output, by its path without a leading slash. One that fails gives a message instead. */
  outputs(): { files: [string, string][]; messages: Message[] } {
    const files: [string, string][] = []
    const messages: Message[] = []
    for (const [path, name] of this.#outputs) {
      const format = formatOf(path) ?? 'json'
      const answer = { result: () => this.#snapshot.result(name), values: () => this.#snapshot.named(name) }
      try {
        const text = format === 'html' ? this.#page(name, path) : this.format(format, answer, messages, path)
        files.push([path.slice(1), text])
      } catch (error) {
        messages.push(messageOf(error, 'output', `Cannot write ${path}: `))
      }
    }
    return { files, messages }
  }

  /** An answer in one format. Warnings are added to `messages`. Throws a `UsageError` if the format cannot hold it. */
  format(format: Exclude<Format, 'html'>, answer: Answer, messages: Message[], path?: string): string {
    const style = format === 'atom' ? answer.result().style : undefined
    return WRITERS[format](answer, { ...this.#outputContext(path, messages), style })
  }

  /** The page with each listing that it asks for. Nothing else changes, and filling it again changes nothing. */
  fill(page: ListingPage): { text: string; messages: Message[] } {
    const { text, isMarkdown = false } = page
    const messages: Message[] = []
    if (!mayHaveListings(text)) return { text, messages }
    const { markers, ids, hasBase, hasKana } = scanPage(text, isMarkdown)
    const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n'
    let [filled, done] = ['', 0]
    for (const marker of markers) {
      const { name, slot, headingRank, checksum } = marker
      const lang = marker.lang ?? page.lang ?? (hasKana ? 'ja' : this.#snapshot.locale)
      try {
        this.#refuseUnlessFillable(marker, text)
        const placement = {
          pageUrl: page.url,
          headingRank: Math.min(Math.max(headingRank, 1) + 1, 6),
          ids,
          lang,
          hasBase,
        }
        const listing = this.#listing(name, placement)
        const written =
          checksum === undefined ? `\n${listing}${isMarkdown && marker.isComment ? MARKDOWN_END : ''}` : listing
        filled += text.slice(done, slot.start) + (lineEnd === '\n' ? written : written.replaceAll('\n', lineEnd))
        done = slot.end
      } catch (error) {
        messages.push(
          messageOf(error, 'listing', '', page.locate?.(marker.at) ?? placesIn(page.file, text)(marker.at, true)),
        )
      }
    }
    return { text: filled + text.slice(done), messages }
  }

  #refuseUnlessFillable({ name, slot, checksum, isOccupied }: Marker, text: string): void {
    const { queries } = this.#snapshot
    if (!Object.hasOwn(queries, name)) throw new UsageError(unknownQuery(name, Object.keys(queries)))
    if (checksum === undefined && isOccupied) {
      throw new UsageError('Expected `parselet-list` on an empty element, since what you wrote is never replaced')
    }
    if (checksum !== undefined && checksum !== checksumOf(text.slice(slot.start, slot.end))) {
      throw new UsageError(
        'This listing was edited by hand, so it is not replaced. Make the change on the page that the entry came from, ' +
          'and delete the <div class="parselet-list">',
      )
    }
  }

  #listing(name: string, placement: Placement): string {
    const snapshot = this.#snapshot
    const query = snapshot.queries[name]
    const result = snapshot.result(name)
    const language = languageOf(placement.lang)
    return listingOf(result, {
      ...placement,
      ...this.#linksFrom(placement),
      snapshot,
      name,
      formats: snapshot.formats,
      ownCitations: this.#ownCitations,
      style: result.style,
      language,
      declaresLanguage: !placement.lang.toLowerCase().startsWith(language.code),
      groupedBy: (typeof query === 'object' && 'group' in query && query.group) || '',
      outputs: this.#outputs.flatMap(([path, other]) => (other === name ? path : [])),
      absolute: this.#absolute,
    })
  }

  #page(name: string, path: string): string {
    const placement = { pageUrl: path, headingRank: 2, ids: new Set<string>(), lang: this.#siteLanguage() }
    const context = { ...this.#outputContext(path, []), home: this.#linksFrom(placement).href('/') }
    return pageAround(this.#listing(name, placement), this.#snapshot.result(name), context)
  }

  /** How a page must write the site's addresses. */
  #linksFrom({ pageUrl, hasBase }: Placement): Pick<ListingContext, 'href' | 'rebase'> {
    const basePath = this.#options.basePath ?? (hasBase ? '' : undefined)
    const href = (url: string): string =>
      basePath === undefined ? relativeUrl(url, pageUrl) : underPath(url, basePath)
    // Where the site's path is unknown, a link that was written from the root may hold it, so it stays as it is.
    const rebase = (link: string, { base }: Page): string =>
      basePath === undefined && link.startsWith('/') ? link : href(resolveUrl(link, base))
    return { href, rebase }
  }

  readonly #absolute = (url: string): string => absoluteUrl(url, this.#options)

  #outputContext(path: string | undefined, messages: Message[]): OutputContext {
    return {
      formats: this.#snapshot.formats,
      ownCitations: this.#ownCitations,
      style: undefined,
      language: languageOf(this.#siteLanguage()),
      href: this.#absolute,
      rebase: (link, { base }) => this.#absolute(resolveUrl(link, base)),
      timeZone: this.#options.timeZone,
      siteTitle: this.#siteTitle(),
      path,
      messages,
    }
  }

  readonly #home = once(() => this.#snapshot.pages.find(({ url }) => url === '/'))

  /** The title of the home page. A page without data is not parsed, so its title is not known yet. */
  readonly #siteTitle = once((): string => {
    const written = /<title\b[^>]*>([^<]*)/i.exec(this.#home()?.rendering.html ?? '')?.[1]
    return written === undefined ? (this.#home()?.title ?? '') : cleanText(decodeHTML(written)).trim()
  })

  /** The `locale` option, or else the language of the home page. */
  readonly #siteLanguage = once((): string => {
    const html = this.#home()?.rendering.html ?? ''
    return this.#snapshot.options.locale ?? /<html\s[^>]*\blang=["']?([\w-]+)/i.exec(html)?.[1] ?? 'en'
  })
}

/** A mistake in a query or an option, as a message. Any other error is a fault of ours, and is thrown again. */
function messageOf(error: unknown, rule: string, lead: string, at?: Place): Message {
  if (error instanceof Message) return error
  if (!(error instanceof UsageError)) throw error
  return new Message({ rule, reason: lead + error.message, at })
}
