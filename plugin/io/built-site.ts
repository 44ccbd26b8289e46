// The pages in the output of any generator, each with the way back to its source.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { describePage } from '../data/front-matter.ts'
import { verbatimRendering } from '../html/rendering.ts'
import { builtRendering, type SourceFile } from '../html/source-map.ts'
import { urlOfPath } from '../html/url.ts'
import { UsageError } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'
import type { Config } from '../site/config.ts'
import { restored } from './built-page.ts'
import { asBasePath, isInside } from './files.ts'
import type { FolderFile, FolderOptions, FolderPage, PageFiles } from './folder.ts'
import { type PageSource, Sources } from './sources.ts'
import { readPageText } from './text.ts'
import { HTML_FILES, pagesIn, servedFilesIn } from './walk.ts'

export interface BuiltSiteOptions extends FolderOptions {
  /** The folder of the project that the output was built from. */
  readonly source: string
  /** The path that the site is served under, such as `/lab`. By default the pages' links tell it. */
  readonly basePath?: string | undefined
}

/** So many pages are enough to tell the base path. */
const PAGES_SAMPLED = 20
/** A link from the root of a server. A stylesheet or the page's canonical address often names the server too. */
const ROOT_LINK =
  /<(?:link\s[^<>]*?href=["']?(?:https?:)?\/\/[^/\s"'<>]+|\w+\s[^<>]*?(?:href|src)=["']?)(\/(?!\/)[^\s"'<>?#]*)/gi

/** The HTML files of a generator's output. Throws a `UsageError` if there are none, or if the sources are among them. */
export function builtFiles(config: Config, output: string, options: BuiltSiteOptions): PageFiles {
  if (isInside(output, options.source)) {
    throw new UsageError(`--source: Expected the folder that ${output} was built from, as in \`_site --source .\``)
  }
  const paths = existsSync(output) ? pagesIn(output, [HTML_FILES], config.ignore) : []
  if (paths.length === 0) throw new UsageError(`Expected HTML files in ${output}. Run the site's generator first.`)
  const basePath = options.basePath === undefined ? basePathOf(output, paths) : asBasePath(options.basePath)
  const sources = new Sources(options.source, output, paths.map(urlOfPath))

  const read = ({ file, path }: FolderFile): FolderPage => {
    const url = urlOfPath(path)
    const { text, problem, warning } = readPageText(file)
    if (options.texts?.has(file)) throw new UsageError(`${file} is built, and its source was not found`)
    const found = sources.sourcesOf(url, text)
    const { toExtract, toPublish, messages } = restored(text, found, basePath, options.texts)
    const edited = found.map((source) => ({ file: source.file, text: options.texts?.get(source.file) ?? source.text }))
    const renderingOf = (html: string): Rendering => renderingFrom({ url, file, html }, edited, sources)
    return {
      page: { ...describedBy(found[0], config.pageAttributes), rendering: renderingOf(toExtract) },
      text: toPublish,
      locate: renderingOf(toPublish).locate,
      problem,
      warning,
      messages,
    }
  }
  return { paths, basePath, isUnbuilt: false, read }
}

/** The generator has published the page, so whatever its front matter says of drafts and permalinks is settled. */
function describedBy(
  source: PageSource | undefined,
  pageAttributes?: readonly string[],
): Omit<FolderPage['page'], 'rendering'> {
  const matter = source?.matter ?? {}
  return {
    ...describePage(matter, pageAttributes),
    matter: { lang: matter.lang },
    isLeftOut: matter.parselet === false,
  }
}

function renderingFrom(built: Omit<Rendering, 'locate'>, found: readonly SourceFile[], sources: Sources): Rendering {
  const [own] = found
  const { url, html } = built
  if (own?.text === html) return verbatimRendering(url, own.file, html)
  if (own) return builtRendering({ url, file: own.file, html, sources: () => [...found, ...sources.parts()] })
  // An inexact place is never edited, and the next build would undo an edit here.
  const { locate } = verbatimRendering(url, built.file, html)
  return { ...built, locate: (range) => ({ ...locate(range), exact: false }) }
}

/** The start that most links must lose to lead to a file of the output: `/lab`, if they are like `/lab/style.css`. */
function basePathOf(output: string, paths: readonly string[]): string {
  const urls = new Set(servedFilesIn(output).map((path) => encodeURI(urlOfPath(path))))
  const exists = (url: string): boolean => urls.has(url.replace(/\/index\.html$/, '/')) || urls.has(`${url}/`)
  const sample = paths.toSorted((a, b) => a.length - b.length).slice(0, PAGES_SAMPLED)
  const links = sample.flatMap((path) =>
    Array.from(readPageText(resolve(output, path)).text.matchAll(ROOT_LINK), ([, link = '']) => link),
  )
  const votes = new Map([['', 0]])
  for (const link of new Set(links)) {
    const starts = Array.from(link.matchAll(/\//g), ({ index }) => link.slice(0, index))
    const start = starts.find((each) => exists(link.slice(each.length)))
    // A dead link such as `/old/` leads to the home page once it loses all its steps, which proves little.
    if (start !== undefined) votes.set(start, (votes.get(start) ?? 0) + (link === `${start}/` && start ? 0 : 1))
  }
  return [...votes].reduce((best, each) => (each[1] > best[1] ? each : best))[0]
}
