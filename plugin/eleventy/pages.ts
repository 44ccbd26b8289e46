// Describes Eleventy's pages and the files that it copies, and puts them into a `Site`.
import { statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import picomatch from 'picomatch'
import { globSync } from 'tinyglobby'
import { describePage } from '../data/front-matter.ts'
import { verbatimRendering } from '../html/rendering.ts'
import { builtRendering } from '../html/source-map.ts'
import { urlOfPath } from '../html/url.ts'
import { isInside, pathFrom, shownPath } from '../io/files.ts'
import { readPageText } from '../io/text.ts'
import { once } from '../model/lazy.ts'
import type { Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { Site } from '../site/site.ts'
import type { CopyOptions, Data, Directories, EleventyConfig } from './api.ts'
import { layoutsOf, type PassthroughCopies, type TemplatePage, usesPlugin } from './internals.ts'
import { type PageTemplates, readTemplate, type TemplateFile, type TemplateFiles } from './template-scanner.ts'

/** A file that Eleventy copies as it is. No linter or transform ever sees one. */
export interface Copy {
  readonly file: string
  readonly url: string
  readonly outputPath: string
}

type Paths = Omit<Copy, 'url'>

const HTML = /\.html?$/i
const TEMPLATE_FORMAT = /^(?:html|md|njk|liquid|xq|11ty\..*)$/

export const isHtmlPath = (path: string): boolean => HTML.test(path)

/** Where each copied file goes, or only each HTML file. `formats` are the template formats. */
export function copiedFiles(
  copies: PassthroughCopies,
  formats: readonly string[],
  directories: Directories,
  only?: 'html',
): Copy[] {
  // Eleventy copies the files of a template format that has no engine.
  const byFormat = formats
    .filter((format) => (only ? format === 'htm' : !TEMPLATE_FORMAT.test(format)))
    .map((format) => [`${directories.input}**/*.${format}`, { outputPath: true }] as const)
  return [...byFormat, ...Object.entries(copies)]
    .flatMap(([source, copy]) => copiesOf(source, copy, directories, only ? '**/*.{html,htm}' : '**'))
    .filter(({ file, outputPath }) => (!only || isHtmlPath(outputPath)) && !isInside(directories.output, file))
    .map((paths) => ({ ...paths, url: urlOfPath(pathFrom(directories.output, paths.outputPath)) }))
}

function copiesOf(
  source: string,
  { outputPath, copyOptions = {} }: PassthroughCopies[string],
  { input, output }: Directories,
  inFolders: string,
): Paths[] {
  const targetOf = (path: string): string =>
    join(output, outputPath !== true ? outputPath : isInside(input, path) ? pathFrom(input, path) : path)
  const intoFolder = (path: string): Paths => ({
    file: shownPath(path),
    outputPath: outputPath === true ? targetOf(path) : join(targetOf(path), basename(path)),
  })

  const found = statSync(source, { throwIfNoEntry: false })
  if (!found)
    return globSync(source, {
      dot: true,
      ignore: source.includes('node_modules') ? [] : '**/node_modules',
      expandDirectories: false,
    }).map(intoFolder)
  if (found.isFile()) {
    const namesFolder = outputPath !== true && /(?:^|\/)\.?$/.test(outputPath)
    return [namesFolder ? intoFolder(source) : { file: shownPath(source), outputPath: targetOf(source) }]
  }
  const { rename = (path) => path } = copyOptions
  return globSync(inFolders, { cwd: source, dot: true, caseSensitiveMatch: false })
    .filter(filterOf(copyOptions))
    .map((path) => ({ file: shownPath(join(source, path)), outputPath: join(targetOf(source), rename(path)) }))
}

function filterOf({ filter = '**' }: CopyOptions): (path: string) => boolean {
  if (typeof filter === 'function') return (path) => filter(path)
  if (filter instanceof RegExp) return (path) => filter.test(path)
  const globs = [filter].flat()
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1))
  const matches = picomatch(
    globs.filter((glob) => !glob.startsWith('!')),
    { dot: true, ignore },
  )
  return (path) => matches(path)
}

/** One output of a template, as Parselet sees it. */
export interface OutputPage extends TemplatePage, PageTemplates {
  /** Eleventy's own object for the page, which collections hold. */
  readonly item: TemplatePage
  readonly file: string
  readonly outputPath: string | undefined
  /** It is HTML, and is not left out of the site's data. */
  readonly isRead: boolean
}

/** A link to a file, such as `../people/sato.md#talks`, and the start of its tag. */
const FILE_LINK = /(<a\s(?:[^<>]*?\s)?href\s*=\s*["']?)([^\s"'<>:#?]+\.\w+)(?=[\s"'>#?])/gi

export const isHtmlOutput = ({ page }: Data): boolean =>
  page.outputPath ? isHtmlPath(page.outputPath) : page.outputFileExtension === 'html'

/** Finds the templates of each page. The pages of one template with one layout share them. */
export async function describePages(items: readonly TemplatePage[], files: TemplateFiles): Promise<OutputPage[]> {
  const known = new Map<string, Pick<PageTemplates, 'body' | 'parts'>>()
  const pages: OutputPage[] = []
  for (const item of items) {
    const { template, data } = item
    const { inputPath, rawInput, url, outputPath, filePathStem } = data.page
    const key = `${inputPath}\n${data.layout}`
    const body =
      known.get(key)?.body ??
      (typeof rawInput === 'string' ? { file: shownPath(inputPath), text: rawInput } : readTemplate(inputPath))
    const parts = known.get(key)?.parts ?? files.partsOf(body, await layoutsOf(item))
    known.set(key, { body, parts })
    const number = data.pagination?.pageNumber
    const isDraft = !outputPath && Boolean(data.draft)
    pages.push({
      item,
      template,
      data,
      body,
      parts,
      file: body.file,
      // A page with `permalink: false` goes by the path of its template.
      url: url || `${filePathStem}${number ? `#${number}` : ''}`,
      outputPath: outputPath || undefined,
      isRead: isHtmlOutput(data) && !isDraft && data.parselet !== false,
    })
  }
  return pages
}

/**
 * `InputPathToUrlTransformPlugin` turns links to templates into URLs only after a page has been read. Its data would
 * hold links that lead nowhere, so this function turns them too.
 */
export function linkResolver(eleventy: EleventyConfig): (html: string, data: Data) => string {
  if (!usesPlugin(eleventy, 'inputpath-to-url-transform-plugin')) return (html) => html
  const toUrl = eleventy.getFilter('inputPathToUrl') as (path: string) => string
  return (html, { page }) =>
    html.replace(FILE_LINK, (link, opening: string, path: string) => {
      try {
        return opening + toUrl.call({ page }, path)
      } catch (error) {
        if (/could not find a matching target/.test(String(error))) return link
        throw error
      }
    })
}

/** Puts Eleventy's pages into a `Site`, which keeps them from one rebuild to the next. */
export class SitePages {
  readonly site: Site
  /** Drafts that were made with empty answers are kept apart, so that they don't displace the real pages' data. */
  readonly #drafts = once(() => new Site(this.site.config))
  readonly #texts: ReadonlyMap<string, string> | undefined
  /** By URL, the last rendering that made its source map. That is costly, so it serves while nothing changes. */
  readonly #mapped = new Map<string, { readonly rendering: Rendering; readonly sources: readonly TemplateFile[] }>()

  /** `texts` are whole files to take in place of what is on disk. */
  constructor(site: Site, texts?: ReadonlyMap<string, string>) {
    this.site = site
    this.#texts = texts
  }

  /** The page's own file, and then its layouts and includes. */
  sourcesOf(page: PageTemplates): TemplateFile[] {
    return sourcesOf(page, this.#texts)
  }

  /** The body of the text that was given for a template's file, if one was. Its front matter is as on disk. */
  givenBody(inputPath: string, body: unknown): string | undefined {
    const given = this.#texts?.get(shownPath(inputPath))
    if (given === undefined || typeof body !== 'string') return undefined
    const written = readTemplate(inputPath).text
    return written.endsWith(body) ? given.slice(written.length - body.length) : undefined
  }

  /** The rendering outlives the build, so it holds on to the page's templates and to nothing of Eleventy's. */
  renderingOf({ url, file, body, parts }: OutputPage, html: string): Rendering {
    const sourcesNow = (): TemplateFile[] => sourcesOf({ body, parts }, this.#texts)
    const known = this.#mapped.get(url)
    if (known?.rendering.html === html && isDeepStrictEqual(known.sources, sourcesNow())) return known.rendering
    const sources = (): TemplateFile[] => {
      const found = sourcesNow()
      this.#mapped.set(url, { rendering, sources: found })
      return found
    }
    const rendering = builtRendering({ url, file, html, sources })
    return rendering
  }

  /** Extracts a page, unless it is as it was. */
  read(page: OutputPage, html: string, isDraft = false): Page {
    const { attributes, tags, title, lang } = describePage(page.data, this.site.config.pageAttributes)
    const input = { rendering: this.renderingOf(page, html), attributes, tags, title, lang }
    return (isDraft ? this.#drafts() : this.site).setPage(input).page
  }

  /** The same for a file that Eleventy copies. It gives nothing for one with data that cannot be decoded. */
  readCopy({ file, url }: Copy): Page | undefined {
    const { text, problem, warning } = readPageText(file, this.#texts)
    const rendering = verbatimRendering(url, file, text)
    if (!problem || !this.site.concerns(rendering)) return this.site.setPage({ rendering }, { warning }).page
    this.site.refusePage(url, problem)
    return undefined
  }

  /** Removes every other page. */
  keepOnly(urls: ReadonlySet<string>): void {
    for (const site of [this.site, this.#drafts()])
      for (const url of site.urls) if (!urls.has(url)) site.removePage(url)
  }
}

function sourcesOf(
  { body, parts }: Pick<PageTemplates, 'body' | 'parts'>,
  texts?: ReadonlyMap<string, string>,
): TemplateFile[] {
  const text = texts?.get(body.file)
  return [text === undefined ? readTemplate(body.file, body.text) : { file: body.file, text }, ...parts]
}
