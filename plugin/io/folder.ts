import { urlOfPath } from '../html/url.ts'
import { once } from '../model/lazy.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'
import type { Site } from '../site/site.ts'
import { filesIn, pagesIn } from './listing.ts'
import { type FilePage, pageOfFile } from './page-file.ts'
import { shownPath, urlOfRelative } from './paths.ts'
import { Shelf } from './shelf.ts'
import { readPageText } from './text.ts'

export interface FolderOptions {
  /** Is told after each page how far the reading is. */
  readonly onProgress?: ((done: number, total: number) => void) | undefined
  /** Texts to take in place of what is on disk, by file. */
  readonly texts?: ReadonlyMap<string, string> | undefined
  /** Nothing will ask for the pages' data, so it need not fill the memory. */
  readonly forget?: boolean | undefined
}

/** Sets every HTML and Markdown file of a folder as a page. A file that cannot be read is refused, and the rest go on. */
export function readFolder(site: Site, folder: string, options: FolderOptions = {}): void {
  const paths = pagesIn(folder, site.config.ignore)
  if (paths.length === 0) throw new UsageError(`Expected HTML or Markdown files in ${folder}`)
  const urls = once(() => new Set([...site.urls, ...filesIn(folder, ['**']).map(urlOfPath)]))
  site.published = { basePath: '', urls, otherPages: () => [] }
  const reader = new FolderReader(site, new Shelf(paths.length), options)
  const shown = shownPath(folder)
  for (const [index, path] of paths.entries()) {
    reader.add(shown === '.' ? path : `${shown}/${path}`, urlOfRelative(path))
    options.onProgress?.(index + 1, paths.length)
  }
}

class FolderReader {
  readonly #site: Site
  readonly #options: FolderOptions
  readonly #shelf: Shelf

  constructor(site: Site, shelf: Shelf, options: FolderOptions) {
    this.#site = site
    this.#shelf = shelf
    this.#options = options
  }

  add(file: string, url: string): void {
    try {
      const page = this.#read(file, url)
      if (page.isLeftOut || !this.#claims(page.rendering)) return
      const { forget } = this.#options
      const { attributes, tags, title } = page
      const detach = forget || !this.#shelf.hasRoomFor(page.rendering)
      const rendering = detach ? this.#shelf.put(page.rendering, this.#rereader(file, url)) : page.rendering
      this.#site.setPage({ rendering, attributes, tags, title }, { detach, forget })
    } catch (error) {
      if (error instanceof Message) this.#site.refusePage(url, error)
      else if (error instanceof UsageError) {
        const note = file.includes('\ufffd') ? 'Its name is not in UTF-8. Rename it.' : undefined
        this.#site.refusePage(url, new Message({ rule: 'unreadable', reason: error.message, note, at: file }))
      } else throw error
    }
  }

  // A method of its own, so that the function it returns closes over no page.
  #rereader(file: string, url: string): () => Rendering {
    return () => this.#read(file, url).rendering
  }

  #read(file: string, url: string): FilePage {
    const { text, problem } = readPageText(file, this.#options.texts)
    const page = pageOfFile({ file, url, text }, this.#site.config.pageAttributes)
    // An old page that gives no data may stay in any encoding, unless that is one which would hide an annotation.
    if (problem && !page.isLeftOut && (this.#site.concerns(page.rendering) || text.includes('\0'))) throw problem
    return page
  }

  /** Whether a page gets its URL. Of two files with one URL, the one with data has it. */
  #claims(rendering: Rendering): boolean {
    const rival = this.#site.page(rendering.url)?.rendering
    if (!rival) return true
    if (!this.#site.concerns(rendering)) return false
    if (rival.html !== '' && !this.#site.concerns(rival)) return true
    const reason = `Expected one file with the URL ${rendering.url}, but ${rival.file} has it too`
    this.#site.refusePage(rendering.url, new Message({ rule: 'same-url', reason, at: rendering.file }))
    return false
  }
}
