// One run of Eleventy over the site, from its pages being made to the last one being rendered.
import { mayHaveAnnotations } from '../extract/annotator.ts'
import { kept, memoised, once } from '../model/lazy.ts'
import { Message } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import type { Publisher } from '../publish/index.ts'
import { mayHaveListings } from '../publish/options.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { Site } from '../site/site.ts'
import { Answers } from './answers.ts'
import type { EleventyConfig } from './api.ts'
import { Drafts, ShortcodeLog } from './drafts.ts'
import { markdownEscaper, type QueryingPage, unescapedValues } from './escaping.ts'
import { renderAfterAll, usesPlugin, willRender } from './internals.ts'
import type { Copy } from './pages.ts'
import { describePages, isHtmlOutput, linkResolver, type OutputPage, type SitePages } from './pages.ts'
import type { PageMaker } from './prepass.ts'
import { Prepass } from './prepass.ts'
import { droppedFilters, exposeQueries, nameClashes } from './queries.ts'
import { readTemplate, type TemplateFile, TemplateFiles, TemplateScanner } from './template-scanner.ts'

export interface BuildInputs {
  readonly eleventy: EleventyConfig
  /** Eleventy's configuration file. */
  readonly configFile: string | undefined
  readonly sitePages: SitePages
  /** The HTML files that Eleventy copies. */
  readonly copies: readonly Copy[]
  /** All the files that it copies. */
  allCopies(): readonly Copy[]
  /** The names of the shortcodes. */
  readonly shortcodes: readonly string[]
  /** Eleventy's `pathPrefix` without its closing slash. */
  readonly basePath: string
}

export class Build {
  readonly inputs: BuildInputs
  readonly site: Site
  readonly answers: Answers
  readonly scanner: TemplateScanner
  readonly shortcodes: ShortcodeLog
  pages: readonly OutputPage[] = []
  /** What each page is after all its transforms, by the `page` of its data. */
  readonly written = new Map<unknown, unknown>()
  readonly #queryNames: readonly string[]
  readonly #files: TemplateFiles
  readonly #withUrls: ReturnType<typeof linkResolver>
  /** By the `page` of their data. */
  #byFacts = new Map<unknown, OutputPage>()
  #contentOrder: readonly string[] = []
  readonly #rendered = new Map<OutputPage, string>()
  readonly #querying: QueryingPage[] = []
  readonly #messages: Message[] = []
  readonly #markdownEscaperOf = memoised(({ pages }: Snapshot) => markdownEscaper(pages))
  readonly #publishers = new Map<Snapshot, Publisher>()
  #draftFailures: ReadonlyMap<string, Error> = new Map()
  #cycle: Message | undefined

  constructor(inputs: BuildInputs) {
    const { eleventy, configFile, sitePages, shortcodes } = inputs
    this.inputs = inputs
    this.site = sitePages.site
    this.#files = new TemplateFiles(eleventy.directories)
    this.#withUrls = linkResolver(eleventy)
    this.#queryNames = Object.keys(this.site.config.queries ?? {})
    const code = (configFile ? [readTemplate(configFile)] : []).flatMap((file) => [file, ...this.#files.partsOf(file)])
    this.scanner = new TemplateScanner(this.site.config, code, shortcodes)
    this.answers = new Answers(this.site.snapshotOf([]))
    this.shortcodes = new ShortcodeLog(this.answers)
  }

  /** Has Eleventy make its pages. Pagination and computed data need the named queries before the render does. */
  async makePages(maker: PageMaker): Promise<void> {
    exposeQueries(maker.collections, this.answers)
    const answerEarly = once(async () => {
      await this.#describe(maker)
      await maker.announce()
      await this.#prepass('early', true)
    })
    await maker.makeAround(this.#queryNames, answerEarly)
    const computes =
      this.#queryNames.length > 0 && maker.cascades().some((data) => this.scanner.computesFromQuery(data))
    if (computes) await answerEarly()
    await this.#describe(maker)
  }

  /** Finds the data for the real render, and sees that no page which shows it is passed over. */
  async prepareRender(): Promise<void> {
    const { sitePages, copies } = this.inputs
    sitePages.keepOnly(new Set([...this.pages.filter(({ isRead }) => isRead), ...copies].map(({ url }) => url)))
    const querying = this.pages.filter((page) => this.scanner.mayQuery(page))
    const mayBeStale = querying.some(this.scanner.showsContent) ? this.pages : querying
    for (const page of mayBeStale) if (!willRender(page)) await renderAfterAll(page)
    await this.#prepass('final', querying.length > 0 || this.#queryNames.length > 0)
  }

  /** Takes a page as it was really rendered: inside its layouts, and before any transform. */
  take(facts: unknown, content: unknown): void {
    const page = this.#byFacts.get(facts)
    if (page?.outputPath && isHtmlOutput(page.data)) this.#rendered.set(page, String(content ?? ''))
  }

  /** Fills the listings of a page. It is the first transform, so that the others treat a listing like any content. */
  async withListings(facts: unknown, content: string): Promise<string> {
    const page = this.#byFacts.get(facts)
    if (!page || !isHtmlOutput(page.data)) return content
    const { publisherOf } = await import('../io/build.ts')
    const { eleventy, sitePages } = this.inputs
    const basePath = usesPlugin(eleventy, 'html-base-plugin') ? '' : this.inputs.basePath
    const { locate } = sitePages.renderingOf(page, content)
    const lang = typeof page.data.lang === 'string' ? page.data.lang : undefined
    const fill = memoised((snapshot: Snapshot) =>
      kept(this.#publishers, snapshot, () => publisherOf(snapshot, this.site.config, basePath)).fill({
        url: page.url,
        file: page.file,
        text: content,
        lang,
        locate,
      }),
    )
    this.#messages.push(...fill(this.answers.snapshot).messages)
    const answer = (snapshot: Snapshot): string[] => [fill(snapshot).text]
    return this.answers.ask({ name: `The listing of ${page.url}`, answer, place: () => page.file }).join('')
  }

  /** A line of Markdown, in which the data that the page printed will stay text. */
  escapeMarkdown(facts: unknown, line: string): string {
    const page = this.answers.total > 0 ? this.#byFacts.get(facts) : undefined
    if (!page || !this.scanner.mayQuery(page)) return line
    return this.#markdownEscaperOf(this.answers.snapshot)(line, [page.body, ...page.parts])
  }

  /** Extracts the pages that were taken. That is left until the end, since Eleventy complains of a slow linter. */
  readRendered(writtenOf: (page: OutputPage) => string | undefined): void {
    const { sitePages, copies } = this.inputs
    for (const [page, html] of this.#rendered) {
      // An annotation may arrive through a transform, as with `getBundle`. Only the written page has it then.
      const written = page.isRead ? writtenOf(page) : undefined
      if (page.isRead)
        this.#read(page, written && written !== html && annotationsIn(written) > annotationsIn(html) ? written : html)
      if (!this.scanner.mayQuery(page)) continue
      this.#querying.push({ rendering: sitePages.renderingOf(page, html), templates: [page.body, ...page.parts] })
    }
    for (const { url, file } of copies) {
      if (!mayHaveListings(this.site.page(url)?.rendering.html ?? '')) continue
      const reason = 'Expected this page to be a template, since Eleventy copies it as it is, without its listing'
      this.#messages.push(new Message({ rule: 'listing', reason, at: file }))
    }
  }

  /** The files in which a page's queries may be written. */
  sourcesOf(inputPath: string | undefined): TemplateFile[] {
    const page = this.pages.find(({ data }) => data.page.inputPath === inputPath)
    return page ? this.inputs.sitePages.sourcesOf(page) : []
  }

  /** What went wrong in templates' use of the data. `Site.check` has the rest. */
  messages(): Message[] {
    const snapshot = this.site.snapshot()
    return [
      ...nameClashes(this.#queryNames, this.pages, this.inputs.eleventy.getCollections()),
      ...this.#liquidFiles().flatMap(droppedFilters),
      ...this.#messages,
      ...this.answers.problems(snapshot),
      ...(this.#cycle ? [this.#cycle] : this.answers.outdatedBy(snapshot, this.#draftFailures)),
      ...unescapedValues(snapshot.pages, this.#querying),
    ]
  }

  #read(page: OutputPage, html: string, isDraft = false): Page {
    return this.inputs.sitePages.read(page, this.#withUrls(html, page.data), isDraft)
  }

  async #describe(maker: PageMaker): Promise<void> {
    this.pages = await describePages(maker.pages(), this.#files)
    this.#byFacts = new Map(this.pages.map((page) => [page.data.page, page]))
    this.#contentOrder = maker.contentOrder
  }

  /** Drafts the pages whose data is needed before the real render, or that the real render will pass over. */
  async #prepass(stage: 'early' | 'final', isQueried: boolean): Promise<void> {
    const { pages, answers, scanner, shortcodes, site } = this
    const read = pages.filter(({ isRead }) => isRead)
    const annotated = once(() => new Set(read.filter((page) => scanner.mayHaveData(page))))
    const mayShowData = (page: OutputPage): boolean => annotated().has(page) || scanner.showsContent(page)
    const sources = read.filter((page) => {
      if (page.outputPath !== undefined && willRender(page)) return isQueried && mayShowData(page)
      return !site.page(page.url) || mayShowData(page) || page.outputPath === undefined
    })
    const mayHaveData = (page: OutputPage): boolean => annotated().has(page)
    const drafts = new Drafts({ pages, contentOrder: this.#contentOrder, answers, shortcodes, scanner, mayHaveData })
    const prepass = new Prepass(answers, {
      render: (page) => drafts.render(page),
      read: (page, html, isDraft) => this.#read(page, html, isDraft),
      snapshotOf: (found) => site.snapshotOf(found),
    })
    shortcodes.stage = stage
    if (sources.some((page) => scanner.usesShortcodes(page))) await answers.aside(() => drafts.callShortcodes())
    this.#cycle = await prepass.run(sources, this.#readCopies(read))
    shortcodes.finish()
    this.#draftFailures = new Map([...this.#draftFailures, ...drafts.failures])
  }

  /** A file that is a template too is read as that. */
  #readCopies(pages: readonly OutputPage[]): Page[] {
    const taken = new Set(pages.map(({ url }) => url))
    return this.inputs.copies.flatMap((copy) =>
      taken.has(copy.url) ? [] : (this.inputs.sitePages.readCopy(copy) ?? []),
    )
  }

  #liquidFiles(): TemplateFile[] {
    const files = this.pages
      .filter((page) => this.scanner.mayQuery(page))
      .flatMap((page) => {
        const isLiquid = page.data.page.templateSyntax.includes('liquid')
        const sources = this.inputs.sitePages.sourcesOf(page)
        return sources.filter(({ file }) => file.endsWith('.liquid') || (isLiquid && /\.(?:md|html?)$/.test(file)))
      })
    return [...new Map(files.map((source) => [source.file, source])).values()]
  }
}

const annotationsIn = (html: string): number =>
  mayHaveAnnotations(html) ? html.split('<').filter((tag) => mayHaveAnnotations(`<${tag}`)).length : 0
