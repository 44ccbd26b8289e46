import { describePage } from '../data/front-matter.ts'
import { verbatimRendering } from '../html/rendering.ts'
import { builtRendering } from '../html/source-map.ts'
import { shownPath } from '../io/paths.ts'
import { readPageText } from '../io/text.ts'
import { once } from '../model/lazy.ts'
import type { Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { Site } from '../site/site.ts'
import type { Copy } from './copies.ts'
import type { Entry } from './entries.ts'
import { readTemplate, type TemplateFile } from './template-files.ts'

/** Puts Eleventy's pages into a `Site`, which keeps them from one rebuild to the next. */
export class SitePages {
  readonly site: Site
  /** Keeps drafts apart, so that they don't displace the real pages' extractions. */
  private readonly drafts = once(() => new Site(this.site.config))
  private readonly texts: ReadonlyMap<string, string> | undefined

  /** `texts` are whole files to take in place of what is on disk. */
  constructor(site: Site, texts?: ReadonlyMap<string, string>) {
    this.site = site
    this.texts = texts
  }

  /** The page's own file, and then its layouts and includes. */
  sourcesOf(entry: Entry): TemplateFile[] {
    return sourcesOf(entry.body, entry.parts, this.texts)
  }

  /** The body of the text that was given for a template's file, if one was. Its front matter is as on disk. */
  givenBody(inputPath: string, body: unknown): string | undefined {
    const given = this.texts?.get(shownPath(inputPath))
    if (given === undefined || typeof body !== 'string') return undefined
    const written = readTemplate(inputPath).text
    return written.endsWith(body) ? given.slice(written.length - body.length) : undefined
  }

  renderingOf({ url, file, body, parts }: Entry, html: string): Rendering {
    const { texts } = this
    return builtRendering({ url, file, html, sources: () => sourcesOf(body, parts, texts) })
  }

  read(entry: Entry, html: string, isDraft = false): Page {
    const input = {
      rendering: this.renderingOf(entry, html),
      ...describePage(entry.data, this.site.config.pageAttributes),
    }
    return (isDraft ? this.drafts() : this.site).setPage(input).page
  }

  readCopy({ file, url }: Copy): Page | undefined {
    const { text, problem } = readPageText(file, this.texts)
    const rendering = verbatimRendering(url, file, text)
    if (!problem || !this.site.concerns(rendering)) return this.site.setPage({ rendering }).page
    this.site.refusePage(url, problem)
    return undefined
  }

  keepOnly(urls: ReadonlySet<string>): void {
    for (const site of [this.site, this.drafts()]) for (const url of site.urls) if (!urls.has(url)) site.removePage(url)
  }
}

function sourcesOf(
  body: TemplateFile,
  parts: readonly TemplateFile[],
  texts?: ReadonlyMap<string, string>,
): TemplateFile[] {
  const text = texts?.get(body.file)
  return [text === undefined ? readTemplate(body.file, body.text) : { file: body.file, text }, ...parts]
}
