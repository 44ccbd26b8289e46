import { once } from '../model/lazy.ts'
import type { Message } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { Answers } from './answers.ts'
import type { EleventyConfig } from './api.ts'
import { Clues } from './clues.ts'
import { exposeQueries, nameClashes } from './collections.ts'
import type { Copy } from './copies.ts'
import { Drafts } from './drafts.ts'
import { Entries, type Entry, isHtmlOutput } from './entries.ts'
import { type QueryingPage, unescapedValues } from './escaping.ts'
import { droppedFilters } from './filter.ts'
import { type CollectionItem, renderAfterAll, willRender } from './internals.ts'
import { linkResolver } from './links.ts'
import type { PageMaker } from './page-maker.ts'
import { Prepass } from './prepass.ts'
import type { SitePages } from './site-pages.ts'
import { readTemplate, type TemplateFile, TemplateFiles } from './template-files.ts'

interface BuildSetting {
  readonly eleventy: EleventyConfig
  /** Eleventy's configuration file. */
  readonly configFile: string | undefined
  readonly pages: SitePages
  readonly copies: readonly Copy[]
}

/** One run of Eleventy over the site, from its pages being made to the last being rendered. */
export class Build {
  readonly answers: Answers
  readonly clues: Clues
  readonly queryNames: readonly string[]
  entries: readonly Entry[] = []
  readonly setting: BuildSetting
  private readonly described: Entries
  private readonly withUrls: ReturnType<typeof linkResolver>
  private items: readonly CollectionItem[] = []
  private readonly byOutput = new Map<string | undefined, Entry>()
  private readonly querying: QueryingPage[] = []
  private readonly rendered = new Map<Entry, string>()
  private cycle: Message | undefined

  constructor(setting: BuildSetting) {
    const { eleventy, configFile, pages } = setting
    const { config } = pages.site
    this.setting = setting
    const files = new TemplateFiles(eleventy.directories)
    this.withUrls = linkResolver(eleventy)
    this.described = new Entries(files)
    const code = configFile ? [readTemplate(configFile)] : []
    this.clues = new Clues(config, [...code, ...code.flatMap((file) => files.partsOf(file))])
    this.queryNames = Object.keys(config.queries ?? {})
    this.answers = new Answers(pages.site.snapshotOf([]))
  }

  /** Has Eleventy make its pages. Pagination and computed data need the named queries before the render does. */
  async makePages(maker: PageMaker): Promise<void> {
    const { queryNames } = this
    exposeQueries(maker.collections, this.answers)
    const answerEarly = once(async () => {
      await this.gather(maker)
      await maker.announce()
      await this.prepass({ isQueried: true, isFinal: false })
    })
    await maker.makeAround(queryNames, answerEarly)
    const computes = queryNames.length > 0 && maker.cascades().some((data) => this.clues.computesFromQuery(data))
    if (computes) await answerEarly()
    await this.gather(maker)
  }

  /** Finds the data for the real render, and sees that no page which shows it is passed over. */
  async prepareRender(): Promise<void> {
    const { pages } = this.setting
    for (const entry of this.entries) this.byOutput.set(entry.outputPath, entry)
    pages.keepOnly(
      new Set([...this.entries.filter(({ isRead }) => isRead), ...this.setting.copies].map(({ url }) => url)),
    )

    const querying = this.entries.filter((entry) => this.clues.mayQuery(entry))
    const mayBeStale = querying.some(this.clues.listsContent) ? this.entries : querying
    for (const entry of mayBeStale) if (!willRender(entry)) await renderAfterAll(entry)
    await this.prepass({ isQueried: querying.length > 0 || this.queryNames.length > 0, isFinal: true })
  }

  /** Takes a page as it was really rendered: inside its layouts, and before any transform. */
  take(outputPath: string | false, content: unknown): void {
    const entry = outputPath ? this.byOutput.get(outputPath) : undefined
    if (entry && isHtmlOutput(entry.data)) this.rendered.set(entry, String(content ?? ''))
  }

  /** Left until the end, since Eleventy complains of a linter that takes time. */
  readRendered(): void {
    const { pages } = this.setting
    for (const [entry, html] of this.rendered) {
      if (entry.isRead) this.read(entry, html)
      if (!this.clues.mayQuery(entry)) continue
      this.querying.push({ rendering: pages.renderingOf(entry, html), templates: [entry.body, ...entry.parts] })
    }
  }

  sourcesOf(inputPath: string | undefined): TemplateFile[] {
    const entry = this.entries.find(({ data }) => data.page.inputPath === inputPath)
    return entry ? this.setting.pages.sourcesOf(entry) : []
  }

  /** What went wrong in templates' use of the data. `Site.check` has the rest. */
  messages(): Message[] {
    const { eleventy, pages } = this.setting
    return [
      ...nameClashes(this.queryNames, this.entries, eleventy.getCollections()),
      ...this.liquidFiles().flatMap(droppedFilters),
      ...this.answers.problems(pages.site.snapshot()),
      ...(this.cycle ? [this.cycle] : this.answers.outdatedBy(pages.site.snapshot())),
      ...unescapedValues(pages.site.pages, this.querying),
    ]
  }

  private read(entry: Entry, html: string, isDraft = false): Page {
    return this.setting.pages.read(entry, this.withUrls(html, entry.data), isDraft)
  }

  private async gather(maker: PageMaker): Promise<void> {
    this.items = maker.pages()
    this.entries = await this.described.of(this.items)
  }

  private async prepass({ isQueried, isFinal }: { isQueried: boolean; isFinal: boolean }): Promise<void> {
    const { entries, items, answers } = this
    const { pages } = this.setting
    const read = entries.filter(({ isRead }) => isRead)
    const annotated = once(
      () => new Set(read.filter((entry) => this.clues.mayHaveData(entry)).map(({ template }) => template)),
    )
    const mayHaveData = (entry: Entry) => annotated().has(entry.template) || this.clues.listsContent(entry)
    const sources = read.filter((entry) => {
      const isRenderedLater = entry.outputPath !== undefined && willRender(entry)
      if (isRenderedLater) return isQueried && mayHaveData(entry)
      return !pages.site.page(entry.url) || mayHaveData(entry) || entry.outputPath === undefined
    })
    const drafts = new Drafts({ items, answers, isFinal, mayHaveData: ({ template }) => annotated().has(template) })
    const prepass = new Prepass(answers, {
      render: (entry) => drafts.render(entry, this.clues.listsContent(entry)),
      read: (entry, html, isDraft) => this.read(entry, html, isDraft),
      snapshotOf: (found) => pages.site.snapshotOf(found),
    })
    this.cycle = await prepass.run(sources, this.readCopies(read))
  }

  /** A file that is a template too is read as that. */
  private readCopies(entries: readonly Entry[]): Page[] {
    const taken = new Set(entries.map(({ url }) => url))
    return this.setting.copies.flatMap((copy) => (taken.has(copy.url) ? [] : (this.setting.pages.readCopy(copy) ?? [])))
  }

  private liquidFiles(): TemplateFile[] {
    const files = this.entries
      .filter((entry) => this.clues.mayQuery(entry))
      .flatMap((entry) => {
        const isLiquid = entry.data.page.templateSyntax.includes('liquid')
        return this.setting.pages
          .sourcesOf(entry)
          .filter(({ file }) => file.endsWith('.liquid') || (isLiquid && /\.(?:md|html?)$/.test(file)))
      })
    return [...new Map(files.map((source) => [source.file, source])).values()]
  }
}
