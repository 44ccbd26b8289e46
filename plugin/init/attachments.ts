// Finds the lists of a site that has no annotations, and writes the `attach` option that reads them.
import { type Fit, fittingExpressions } from '../authoring/suggest/index.ts'
import type { Attachment } from '../extract/options.ts'
import { groupBy, groupByEach } from '../model/collections.ts'
import type { Message } from '../model/message.ts'
import type { Config } from '../site/config.ts'
import type { Site } from '../site/site.ts'

/** Reads the same pages again, under another configuration. */
export type SiteOpener = (config: Config) => Promise<Site>

export interface AttachedSite {
  readonly attach: readonly Attachment[]
  /** The site with its lists read, less the pages that were left out. */
  readonly site: Site
  readonly leftOut: readonly LeftOut[]
}

/** A page with a list that is not read, since it would fail the build. */
export interface LeftOut {
  readonly error: Message
  /** None of the page's lists is read. */
  readonly isWhole: boolean
}

/** A folder with fewer pages of one kind may well get a page of another kind next. */
const PAGES_FOR_A_GLOB = 3

/** Gives each page the ready-made expressions that suit it, but for those that fail there. */
export async function attachLists(bare: Site, open: SiteOpener): Promise<AttachedSite> {
  const fits = new Map<string, Fit[]>()
  for (const { url, rendering, title, shapes } of bare.pages) {
    // A page with annotations of its own is read as its author wishes.
    if (shapes.length === 0) fits.set(url, fittingExpressions({ rendering, title }))
  }
  const leftOut = new Map<string, LeftOut>()
  for (;;) {
    const site = await open({ attach: attachmentsOf(fits, bare.urls) })
    let isRetried = false
    for (const [url, own] of fits) {
      const error = own.length > 0 ? site.messagesOf(url).find(({ fatal }) => fatal) : undefined
      if (!error) continue
      // The page's main list gets a second try without the others.
      const isWhole = own.length === 1
      fits.set(url, isWhole ? [] : own.slice(0, 1))
      leftOut.set(url, { error, isWhole })
      site.removePage(url)
      isRetried ||= !isWhole
    }
    if (!isRetried) return { attach: attachmentsOf(fits, bare.urls), site, leftOut: [...leftOut.values()] }
  }
}

/** One attachment for all the pages that share an expression and a selector. */
function attachmentsOf(fits: ReadonlyMap<string, readonly Fit[]>, urls: readonly string[]): Attachment[] {
  const all = [...fits].flatMap(([url, own]) => own.map((fit) => ({ url, ...fit })))
  const byExpression = [...groupBy(all, ({ parselet }) => parselet).values()].flat()
  return Array.from(groupBy(byExpression, ({ parselet, select }) => `${parselet} ${select}`).values(), (alike) => {
    const [{ parselet, select }] = alike
    const globs = globsFor(new Set(alike.map(({ url }) => url)), urls)
    return { pages: globs.length === 1 ? globs[0] : globs, ...(select !== 'body' && { select }), parselet }
  })
}

/** The folders that a URL is in, the outermost first: `/a/b/c.html` and `/a/b/c/` are in `/a/` and `/a/b/`. */
const foldersOf = (url: string): string[] =>
  Array.from(url.slice(1, -1).matchAll(/\//g), ({ index }) => url.slice(0, index + 2))

/** A glob that matches only this URL. */
export const literalGlob = (url: string): string => url.replace(/[\\*?()[\]{}!|+@]/g, '\\$&')

/** Globs that match exactly the chosen pages. A folder that has hardly any others is given whole, so that new pages count. */
function globsFor(chosen: ReadonlySet<string>, urls: readonly string[]): string[] {
  const inFolder = groupByEach(urls, foldersOf)
  const known = new Set(urls)
  const globs = new Set<string>()
  const exceptions: string[] = []
  for (const url of chosen) {
    const folder = foldersOf(url).find((path) => {
      const pages = inFolder.get(path) ?? []
      const others = pages.filter((page) => !chosen.has(page)).length
      return pages.length - others >= PAGES_FOR_A_GLOB && others <= pages.length / 5
    })
    const glob = folder === undefined ? literalGlob(url) : `${literalGlob(folder)}**`
    if (folder !== undefined && !globs.has(glob)) {
      // The glob matches the folder's own page too.
      const matched = [...(known.has(folder) ? [folder] : []), ...(inFolder.get(folder) ?? [])]
      exceptions.push(...matched.filter((page) => !chosen.has(page)).map((page) => `!${literalGlob(page)}`))
    }
    globs.add(glob)
  }
  return [...globs, ...exceptions]
}
