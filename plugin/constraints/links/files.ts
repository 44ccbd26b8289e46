// Finds the published file that a path asks for, as a static web server does, or the one that was probably meant.
import { posix } from 'node:path'
import { closest, distance } from 'fastest-levenshtein'
import { byCodeUnit } from '../../data/order.ts'
import { isMarkdown } from '../../html/markdown.ts'
import { urlOfPath } from '../../html/url.ts'
import { groupBy } from '../../model/collections.ts'
import { once } from '../../model/lazy.ts'
import type { Rendering } from '../../model/origin.ts'
import { NearMisses } from '../near-miss.ts'

/** What the published site holds besides the pages that are read for data. Only the host knows it. */
export interface Published {
  /** The path that the site is served under, such as `/lab`, or the empty string. The site's URLs leave it off. */
  readonly basePath: string
  /** The option `origin`: the site's own address. It may have the base path too. */
  readonly origin?: string | undefined
  /** True for a folder that no generator has built. It is then unknown where its Markdown pages will be put. */
  readonly isUnbuilt?: boolean
  /** The URL of every published file, pages included, as `urlOfPath` writes it. */
  urls(): ReadonlySet<string>
  /**
   * The published HTML pages that are not among `Site.pages`, such as generated ones. A host may also give any other
   * page as it is finally written, and that is then the one whose links are checked.
   */
  otherPages(): readonly Rendering[]
}

/** The files that a server may send for a folder, besides `index.html` and `index.htm`. */
const OTHER_INDEXES = ['index.php', 'index.shtml', 'index.xhtml', 'index.cgi']
const INDEX_FILE = /(?<=^|\/)index\.html?$/i
/** If more files than this have one name, such as `slides.pdf`, the name does not tell which was meant. */
const MOST_NAMESAKES = 20
/** In a shorter name, one other letter makes another word: `cv` and `cs`. */
const SHORTEST_MISSPELT_NAME = 5

/** The files of a site, by URL. */
export class SiteFiles {
  /** The HTML pages whose markup is known. */
  readonly pages: ReadonlyMap<string, Rendering>
  readonly #urls: ReadonlySet<string>
  readonly #isUnbuilt: boolean

  constructor(pages: readonly Rendering[], published: Published) {
    this.pages = new Map([...pages, ...published.otherPages()].map((page) => [page.url, page]))
    this.#urls = published.urls()
    this.#isUnbuilt = published.isUnbuilt === true
  }

  /** Whether a page is Markdown that we rendered ourselves, and that the site's generator may render otherwise. */
  isUnbuiltMarkdown(page: Rendering | undefined): boolean {
    return this.#isUnbuilt && page !== undefined && isMarkdown(page.file)
  }

  /** The URL of the file at a decoded path: `/a`, `/a/` and `/a/index.html` all give `/a/`. */
  find(path: string): string | undefined {
    const url = urlOfPath(path)
    if (path.endsWith('/')) return this.#indexOf(url)
    if (url.endsWith('/')) return this.#hasIndexFile(url, posix.basename(path)) ? url : undefined
    // `urlOfPath` gives `a.md` the URL of `a.html`. If that is a built page, the Markdown file was not published.
    if (isMarkdown(path) && this.pages.has(url) && !this.isUnbuiltMarkdown(this.pages.get(url))) return undefined
    if (this.#urls.has(url)) return url
    // GitHub Pages and most other hosts send `a.html` for `/a`.
    return this.#indexOf(url) ?? (this.#urls.has(`${url}.html`) ? `${url}.html` : undefined)
  }

  #indexOf(url: string): string | undefined {
    const folder = url.endsWith('/') ? url : `${url}/`
    return ['', ...OTHER_INDEXES].map((name) => folder + name).find((index) => this.#urls.has(index))
  }

  /** `index.html` and `index.htm` have one URL, but a link that names the wrong one of them is dead. */
  #hasIndexFile(folder: string, name: string): boolean {
    const page = this.pages.get(folder)
    if (!page) return this.#urls.has(folder)
    if (isMarkdown(name)) return this.isUnbuiltMarkdown(page)
    return name === (INDEX_FILE.exec(page.file)?.[0] ?? 'index.html')
  }

  /**
   * The URL that a dead path was probably meant to be. For `/a/Moss.pdf` that is, in this order, `/a/moss.pdf` or
   * `/a/moss.ps`, a moved `/b/moss.pdf`, or `/a/mos.pdf`.
   */
  nearest(path: string): string | undefined {
    const url = urlOfPath(path)
    if (this.#urls.has(url)) return url
    const { byPlace, byName, stems } = this.#index()
    const stem = stemOf(url)
    const inFolder = (name: string | undefined): string[] =>
      ((name && byPlace.get(placeOf(url, name))) || []).filter((other) => typeOf(other) === typeOf(url))
    const namesakes = byName.get(nameOf(url)) ?? []
    const moved = namesakes.length > MOST_NAMESAKES ? [] : namesakes.filter((other) => areRelated(url, other))
    const found = [
      inFolder(stem),
      namesakes.length === 1 && !url.endsWith('/') ? namesakes : moved,
      inFolder(stem.length >= SHORTEST_MISSPELT_NAME ? stems.of(stem) : undefined),
    ].find(({ length }) => length > 0)
    return found && closest(url, found)
  }

  readonly #index = once(() => {
    const urls = [...this.#urls].sort(byCodeUnit)
    return {
      byPlace: groupBy(urls, (url) => placeOf(url, stemOf(url))),
      byName: groupBy(urls, nameOf),
      stems: new NearMisses(groupBy(urls, stemOf)),
    }
  })
}

/** `/a/Moss.pdf` gives `moss.pdf`, and `/a/moss/` gives `moss`. */
const nameOf = (url: string): string => posix.basename(url).toLowerCase()

/** The name without its extension. */
const stemOf = (url: string): string => posix.parse(nameOf(url)).name

/** A file with this stem in the folder of `url`, whatever its case and extension. */
const placeOf = (url: string, stem: string): string => `${posix.dirname(url).toLowerCase()}/${stem}`

/** A link to an image was not meant for a page. Files of any other type may stand for each other: `.ps` and `.pdf`. */
function typeOf(url: string): string {
  if (/\.(?:jpe?g|png|gif|svg|webp|avif|bmp|ico)$/i.test(url)) return 'image'
  if (/\.(?:css|js)$/i.test(url)) return posix.extname(url).toLowerCase()
  return /(?:\/|\/[^/.]*|\.(?:[sx]?html?|php|md))$/i.test(url) ? 'page' : 'document'
}

/** Whether one path is the other with some folders more, as `/a/b/c.pdf` is to `/a/c.pdf`, or with a letter changed. */
function areRelated(a: string, b: string): boolean {
  const [few = [], many = []] = [a, b].map((url) => url.toLowerCase().split('/')).sort((x, y) => x.length - y.length)
  return few.length < many.length ? few.every((step) => many.includes(step)) : distance(few.join(), many.join()) === 1
}
