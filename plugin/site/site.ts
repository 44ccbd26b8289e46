// The site that every host drives: it sets pages, takes snapshots of their data, and checks them.

import { checkConstraints } from '../constraints/check.ts'
import type { Published } from '../constraints/links/index.ts'
import { checkConstraintOptions } from '../constraints/options.ts'
import { Annotator, unusedAttachments } from '../extract/annotator.ts'
import { pageWithoutData } from '../extract/extractor.ts'
import type { Attachment } from '../extract/options.ts'
import { verbatimRendering } from '../html/rendering.ts'
import { urlOfPath } from '../html/url.ts'
import { Message } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { NO_NODES } from '../model/page.ts'
import { checkPublishOptions } from '../publish/options.ts'
import { checkQueryOptions } from '../query/checks.ts'
import { selectionMistakes } from '../query/mistakes.ts'
import { Snapshot } from '../query/snapshot.ts'
import { queryWarnings } from '../query/warnings.ts'
import { type Config, checkConfig } from './config.ts'
import { detached, LiveRendering } from './kept-page.ts'
import { createReader, type Extraction, type PageInput, type Reader } from './reader.ts'

/** One entry of `schemas`, with its file read. */
export interface SchemaRule {
  readonly glob: string
  appliesTo(url: string): boolean
  validate(rendering: Rendering): Message[]
}

/** A typo in a glob must not leave a section unguarded. */
const unusedSchemas = (rules: readonly SchemaRule[], urls: readonly string[]): Message[] =>
  rules
    .filter(({ appliesTo }) => !urls.some((url) => appliesTo(url)))
    .map(
      ({ glob }) => new Message({ rule: 'schema', reason: `schemas: Expected a page whose URL matches \`${glob}\`` }),
    )

interface SetOptions {
  /** Copy the page's data out of its HTML, for a caller that does not keep that in memory. */
  readonly detach?: boolean | undefined
  /** Keep the page's problems and shapes, but none of its data. */
  readonly forget?: boolean | undefined
  /** What was doubtful in decoding the page's file. It matters only if the page has data. */
  readonly warning?: Message | undefined
  /** Changes what was extracted, before it is kept. */
  readonly amend?: ((extraction: Extraction) => Extraction) | undefined
}

/** What a host reads for a site besides its pages. */
interface SiteInputs {
  /** The entries of `schemas`, with their files read. */
  readonly schemas?: readonly SchemaRule[]
  /** The text of each `.csl` file that a query names, by its path as the configuration writes it. */
  readonly styleFiles?: Readonly<Record<string, string>>
  /** The path that the site is served under, such as `/lab`, if the host knows it. */
  readonly basePath?: string | undefined
  /** The time of the build. */
  readonly now?: Date
  /** What messages about the configuration call its file. */
  readonly configFile?: string | undefined
}

/** A page, with all that was found out about it. */
interface StoredPage extends Extraction {
  /** How the page departs from its schemas. */
  readonly drift: readonly Message[]
  readonly rendering?: LiveRendering
  /** What the host said of the page. */
  readonly description?: string
}

/** The pages of one site under one configuration. Every host fills it, queries it and checks it. */
export class Site {
  readonly config: Config
  /** The host replaces this with what it knows. */
  published: Published = { basePath: '', urls: () => new Set(this.urls), otherPages: () => [] }
  readonly #inputs: SiteInputs
  readonly #read: Reader
  readonly #annotator: Annotator
  readonly #stored = new Map<string, StoredPage>()
  #snapshot: Snapshot | undefined

  /** Throws a `UsageError` that names the key if the configuration is wrong. */
  constructor(config: Config = {}, inputs: SiteInputs = {}) {
    checkConfig(config)
    this.#read = createReader(config)
    checkQueryOptions(config)
    checkConstraintOptions(config)
    checkPublishOptions(config)
    this.#annotator = new Annotator(config)
    this.config = config
    this.#inputs = { now: new Date(), ...inputs }
  }

  /** The URLs of the files that `outputs` asks for. */
  get outputUrls(): string[] {
    return Object.keys(this.config.outputs ?? {}).map(urlOfPath)
  }

  /** The URLs of the pages. */
  get urls(): string[] {
    return [...this.#stored.keys()]
  }

  /** The pages in the order of their URLs, with those that have no data. */
  get pages(): readonly Page[] {
    return this.snapshot().pages
  }

  /** The page with this URL, if there is one. */
  page(url: string): Page | undefined {
    return this.#stored.get(url)?.page
  }

  /** False for a page that certainly has no data. */
  concerns(rendering: Rendering): boolean {
    return this.#annotator.concerns(rendering)
  }

  /** Adds a page, or replaces the one with its URL. A page that is as it was is not extracted again. */
  setPage(input: PageInput, { detach = false, forget = false, warning, amend }: SetOptions = {}): Extraction {
    const known = this.#stored.get(input.rendering.url)
    const { attributes, tags, title, lang, basePath } = input
    const description = JSON.stringify([attributes ?? {}, tags ?? [], title, lang])
    if (known?.description === description && known.rendering?.follow(input.rendering)) return known
    const rendering = new LiveRendering(input.rendering)
    const found = this.#read({ rendering, attributes, tags, title, lang, basePath, valuesOnly: forget })
    const { page, messages } = amend?.(found) ?? found
    const { schemas = [] } = this.#inputs
    const drift = schemas.flatMap((schema) => (schema.appliesTo(page.url) ? schema.validate(rendering) : []))
    rendering.settle()
    const kept = forget || detach ? detached(page, forget ? NO_NODES : page.data) : page
    const all = warning && page.shapes.length > 0 ? [warning, ...messages] : messages
    return this.#put({ page: kept, messages: all, drift, rendering, description })
  }

  /** Stands for a page that cannot be read: it has no data, and the message says why. */
  refusePage(url: string, message: Message): void {
    const page = pageWithoutData({ rendering: verbatimRendering(url, message.file ?? '', '') })
    this.#put({ page, messages: [message], drift: [] })
  }

  /** Takes a page out of the site, if it is in it. */
  removePage(url: string): void {
    if (this.#stored.delete(url)) this.#snapshot = undefined
  }

  /** The data as it is now. It is the same object until a page changes. */
  snapshot(): Snapshot {
    this.#snapshot ??= this.snapshotOf(Array.from(this.#stored.values(), ({ page }) => page))
    return this.#snapshot
  }

  /** The data of any pages, under this site's configuration and at the time of its build. */
  snapshotOf(pages: Iterable<Page>): Snapshot {
    const { now, styleFiles, basePath } = this.#inputs
    return new Snapshot(pages, { ...this.config, now, styleFiles, basePath })
  }

  /** What went wrong in reading one page. */
  messagesOf(url: string): readonly Message[] {
    return this.#stored.get(url)?.messages ?? []
  }

  /** What went wrong in reading the pages. */
  extractionMessages(): Message[] {
    return this.#inOrder().flatMap(({ messages }) => messages)
  }

  /** Whether `check` looks at the pages' data, beyond what went wrong in reading it. */
  get checksData(): boolean {
    const { constraints = {}, queries = {}, people, identity } = this.config
    return Object.keys({ ...constraints, ...queries }).length > 0 || people !== undefined || identity !== undefined
  }

  /** Every problem: of extraction, of the named queries, of constraints and of schemas. */
  check(): Message[] {
    const snapshot = this.snapshot()
    const { attach = [], constraints, origin } = this.config
    const { schemas = [], configFile } = this.#inputs
    return [
      ...this.extractionMessages(),
      ...unusedAttachments(attach, this.pages, configFile),
      ...unusedGlobs(attach, snapshot, configFile),
      ...queryWarnings(snapshot),
      ...checkConstraints(snapshot, constraints, { origin, ...this.published }),
      ...unusedSchemas(schemas, this.urls),
      ...this.#inOrder().flatMap(({ drift }) => drift),
    ]
  }

  #inOrder(): StoredPage[] {
    return this.pages.flatMap(({ url }) => this.#stored.get(url) ?? [])
  }

  #put(entry: StoredPage): StoredPage {
    this.#stored.set(entry.page.url, entry)
    this.#snapshot = undefined
    return entry
  }
}

/** One mistyped glob in a list would leave its pages unread, although the entry of `attach` runs on others. */
function unusedGlobs(attach: readonly Attachment[], snapshot: Snapshot, file: string | undefined): Message[] {
  const used = new Set(snapshot.pages.flatMap(({ attached }) => attached ?? []))
  return attach.flatMap(({ pages }, index) => {
    const mistakes = used.has(index) && Array.isArray(pages) ? selectionMistakes(snapshot, { select: '.', pages }) : []
    const reasons = mistakes.map((mistake) => `attach[${index}].pages: ${mistake}`)
    return reasons.map((reason) => new Message({ rule: 'unused-attach', severity: 'warning', reason, at: file }))
  })
}
