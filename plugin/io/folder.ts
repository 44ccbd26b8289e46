// Reads a folder of pages into a site: a plain folder, or the output of a generator.
import { builtRendering } from '../html/source-map.ts'
import { urlOfPath } from '../html/url.ts'
import { once } from '../model/lazy.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'
import { mayHaveListings } from '../publish/options.ts'
import type { Config } from '../site/config.ts'
import { HtmlCache } from '../site/kept-page.ts'
import type { Extraction } from '../site/reader.ts'
import type { Site } from '../site/site.ts'
import { shownPath, urlOfRelative } from './files.ts'
import { mayBeTemplate, withoutTemplateData, withPlainTagsRun } from './generators.ts'
import { type FilePage, type PageFile, pageOfFile } from './page-file.ts'
import { type Decoded, readPageText } from './text.ts'
import { HTML_FILES, MARKDOWN_FILES, pagesIn, servedFilesIn } from './walk.ts'

export interface FolderOptions {
  /** Is told after each page how far the reading is. */
  readonly onProgress?: ((done: number, total: number) => void) | undefined
  /** Texts to take in place of what is on disk, by source file. */
  readonly texts?: ReadonlyMap<string, string> | undefined
  /** Nothing will ask for the pages' data, so it need not fill the memory. */
  readonly forget?: boolean | undefined
}

/** A page's file. */
export interface FolderFile {
  /** Below the folder. */
  readonly path: string
  /** As the user would type it. */
  readonly file: string
}

/** A file that may have a `parselet-list`, with the text in which to fill it. */
export interface ListingFile extends FolderFile {
  readonly url: string
  readonly text: string
  /** The language that the front matter names. */
  readonly lang: string | undefined
  /** Leads from a range of `text` to its source, if that is another file. */
  readonly locate?: Rendering['locate'] | undefined
}

/** One file, read. */
export interface FolderPage extends Decoded {
  readonly page: FilePage
  readonly locate?: Rendering['locate'] | undefined
  readonly messages?: readonly Message[] | undefined
}

/** What differs between a plain folder and the output of a generator. */
export interface PageFiles {
  /** The pages, below the folder. */
  readonly paths: readonly string[]
  /** No generator has run, so a file may be a template that one is meant to build. */
  readonly isUnbuilt: boolean
  /** The path that the site is served under. It is not known for a plain folder. */
  readonly basePath: string | undefined
  /** Throws a `Message` or a `UsageError` if the file cannot be read. */
  read(file: FolderFile): FolderPage
}

/** What a build needs to know about a folder that was read. */
export interface Folder {
  readonly basePath: string | undefined
  /** The file of each published page below the folder, by URL. */
  readonly paths: ReadonlyMap<string, string>
  readonly listings: readonly ListingFile[]
  /** What went wrong between the pages and their sources. */
  readonly messages: readonly Message[]
}

/** The HTML and Markdown files of a folder, which are their own sources. */
export function plainFiles(config: Config, folder: string, { texts }: FolderOptions = {}): PageFiles {
  const paths = pagesIn(folder, [HTML_FILES, MARKDOWN_FILES], config.ignore)
  if (paths.length === 0) throw new UsageError(`Expected HTML or Markdown files in ${folder}`)
  return {
    paths,
    isUnbuilt: true,
    basePath: undefined,
    read({ file, path }) {
      const { text, problem, warning } = readPageText(file, texts)
      return {
        page: plainPage({ file, url: urlOfRelative(path), text }, config.pageAttributes),
        text,
        problem,
        warning,
      }
    },
  }
}

function plainPage(source: PageFile, pageAttributes: readonly string[] | undefined): FilePage {
  const text = mayBeTemplate(source.text) ? withPlainTagsRun(source.text, '') : source.text
  const page = pageOfFile({ ...source, text }, pageAttributes)
  if (text === source.text) return page
  const { url, file, html } = page.rendering
  return { ...page, rendering: builtRendering({ url, file, html, sources: () => [source] }) }
}

/** Sets every page of a folder in the site. A file that cannot be read is refused, and the others go on. */
export function readFolder(site: Site, folder: string, files: PageFiles, options: FolderOptions = {}): Folder {
  const reader = new FolderReader(site, folder, files, options)
  const shown = shownPath(folder)
  for (const [index, path] of files.paths.entries()) {
    reader.add({ path, file: shown === '.' ? path : `${shown}/${path}` })
    options.onProgress?.(index + 1, files.paths.length)
  }
  const { paths, listings, leftOut, messages } = reader
  site.published = {
    basePath: files.basePath ?? '',
    urls: once(() => new Set([...paths.keys(), ...servedFilesIn(folder).map(urlOfPath), ...site.outputUrls])),
    otherPages: () => leftOut,
    isUnbuilt: files.isUnbuilt,
  }
  return { basePath: files.basePath, paths, listings, messages }
}

/** Whether front matter keeps a page from being published, as Hugo's `draft: true` or Jekyll's `published: no`. */
export const isDraft = (matter: FilePage['matter']): boolean =>
  /^(?:true|yes|on)$/i.test(String(matter.draft)) || /^(?:false|no|off)$/i.test(String(matter.published))

/** Puts one file after another into a site, and notes what a build must know of each. */
class FolderReader {
  readonly paths = new Map<string, string>()
  readonly listings: ListingFile[] = []
  /** The pages with `parselet: false`. */
  readonly leftOut: Rendering[] = []
  readonly messages: Message[] = []
  readonly #site: Site
  readonly #folder: string
  readonly #files: PageFiles
  readonly #forget: boolean | undefined
  readonly #cache: HtmlCache

  constructor(site: Site, folder: string, files: PageFiles, { forget }: FolderOptions) {
    this.#folder = folder
    this.#site = site
    this.#files = files
    this.#forget = forget
    this.#cache = new HtmlCache(files.paths.length)
  }

  add(file: FolderFile): void {
    try {
      this.#add(file, this.#files.read(file))
    } catch (error) {
      if (!(error instanceof Message || error instanceof UsageError)) throw error
      this.#site.refusePage(urlOfRelative(file.path), error instanceof Message ? error : unreadable(file.file, error))
    }
  }

  #add(file: FolderFile, read: FolderPage): void {
    const { page, text, locate, problem, messages = [] } = read
    const { matter, rendering, isLeftOut } = page
    if (isDraft(matter)) return
    this.messages.push(...messages)
    const hasListing = mayHaveListings(text)
    // An old page that gives no data may stay in any encoding, unless that is one which would hide an annotation.
    const needsText = (): boolean => !isLeftOut && (this.#site.concerns(rendering) || text.includes('\0'))
    if (problem && (hasListing || needsText())) throw problem
    const lang = typeof matter.lang === 'string' ? matter.lang : undefined
    if (hasListing) this.listings.push({ ...file, url: rendering.url, text, lang, locate })
    if (isLeftOut) this.leftOut.push(rendering)
    else if (this.#claimsUrl(rendering)) this.#extract(file, read)
    else return
    const hasUrl = !isLeftOut || !this.paths.has(rendering.url)
    if (hasUrl && matter.permalink !== false) this.paths.set(rendering.url, file.path)
  }

  #extract(file: FolderFile, { page, text, warning }: FolderPage): void {
    const isSuspect = this.#files.isUnbuilt && mayBeTemplate(text)
    const { attributes, tags, title, lang } = page
    const forget = this.#forget && !isSuspect
    const detach = forget || !this.#cache.hasRoomFor(page.rendering)
    const rendering = detach ? this.#cache.put(page.rendering, this.#rereader(file)) : page.rendering
    const input = { rendering, attributes, tags, title, lang, basePath: this.#files.basePath }
    const amend = isSuspect ? (found: Extraction) => withoutTemplateData(found, this.#folder) : undefined
    this.#site.setPage(input, { detach, forget, warning, amend })
  }

  // This is a method of its own, so that the function which it returns holds on to no page.
  #rereader(file: FolderFile): () => Rendering {
    return () => this.#files.read(file).page.rendering
  }

  /** Whether a page gets its URL. Of two files with one URL, the one with data has it. */
  #claimsUrl(rendering: Rendering): boolean {
    const rival = this.#site.page(rendering.url)?.rendering
    if (!rival) return true
    if (!this.#site.concerns(rendering)) return false
    if (rival.html !== '' && !this.#site.concerns(rival)) return true
    const reason = `Expected one file with the URL ${rendering.url}, but ${rival.file} has it too`
    this.#site.refusePage(rendering.url, new Message({ rule: 'same-url', reason, at: rendering.file }))
    return false
  }
}

function unreadable(file: string, { message }: UsageError): Message {
  const note = file.includes('\ufffd') ? 'Its name is not in UTF-8. Rename it.' : undefined
  return new Message({ rule: 'unreadable', reason: message, note, at: file })
}
