import { isDeepStrictEqual } from 'node:util'
import { checkConstraints } from '../constraints/check.ts'
import { checkConstraintOptions } from '../constraints/options.ts'
import { Annotator } from '../extract/annotator.ts'
import { pageWithoutData } from '../extract/extractor.ts'
import { verbatimRendering } from '../html/rendering.ts'
import type { Message } from '../model/message.ts'
import { NO_NODES } from '../model/node.ts'
import type { Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { checkQueryOptions } from '../query/checks.ts'
import { Snapshot } from '../query/snapshot.ts'
import { queryWarnings } from '../query/warnings.ts'
import { checkConfig } from './check-config.ts'
import type { Config } from './config.ts'
import { detached } from './detach.ts'
import { LiveRendering } from './live-rendering.ts'
import { createReader, type Extraction, type PageInput, type Reader } from './reader.ts'
import { type SchemaRule, unusedSchemas } from './schema-rule.ts'

export interface SetOptions {
  /** Copy the page's data out of its HTML, for a caller that does not keep that in memory. */
  readonly detach?: boolean | undefined
  /** Keep the page's problems and shapes, but none of its data. */
  readonly forget?: boolean | undefined
}

/** What the published site holds besides the pages that are read for data. Only the host knows it. */
export interface Published {
  /** The path that the site is served under, such as `/lab`, or the empty string. The site's URLs leave it off. */
  readonly basePath: string
  /** The URL of every published file, pages included, as `urlOfPath` writes it. */
  urls(): ReadonlySet<string>
  /** The published HTML pages that are not among `Site.pages`: generated ones, and those with `parselet: false`. */
  otherPages(): readonly Rendering[]
}

interface Entry extends Extraction {
  /** How the page departs from its schemas. */
  readonly drift: readonly Message[]
  readonly rendering?: LiveRendering
  /** The title that the host gave. */
  readonly title?: string | undefined
}

/** The pages of one site under one configuration. Both hosts fill it, query it and check it. */
export class Site {
  readonly config: Config
  /** The host replaces this with what it knows. */
  published: Published = { basePath: '', urls: () => new Set(this.urls), otherPages: () => [] }
  readonly #now: Date
  readonly #schemas: readonly SchemaRule[]
  readonly #read: Reader
  readonly #annotator: Annotator
  readonly #entries = new Map<string, Entry>()
  #snapshot: Snapshot | undefined

  /** `now` is the time of the build. Throws a `UsageError` that names the key if the configuration is wrong. */
  constructor(config: Config = {}, schemas: readonly SchemaRule[] = [], now = new Date()) {
    checkConfig(config)
    this.#read = createReader(config)
    checkQueryOptions(config)
    checkConstraintOptions(config)
    this.#annotator = new Annotator(config)
    this.config = config
    this.#schemas = schemas
    this.#now = now
  }

  get urls(): string[] {
    return [...this.#entries.keys()]
  }

  /** By URL; those without data too. */
  get pages(): readonly Page[] {
    return this.snapshot().pages
  }

  page(url: string): Page | undefined {
    return this.#entries.get(url)?.page
  }

  /** False for a page that certainly has no data. */
  concerns(rendering: Rendering): boolean {
    return this.#annotator.concerns(rendering)
  }

  /** Adds a page, or replaces the one with its URL. A page that is as it was is not extracted again. */
  setPage(input: PageInput, { detach = false, forget = false }: SetOptions = {}): Extraction {
    const known = this.#entries.get(input.rendering.url)
    if (known && isDescribedAlike(known, input) && known.rendering?.follow(input.rendering)) return known
    const rendering = new LiveRendering(input.rendering)
    const { attributes, tags, title } = input
    const { page, messages } = this.#read({ rendering, attributes, tags, title, valuesOnly: forget })
    const drift = this.#schemas.flatMap((schema) => (schema.appliesTo(page.url) ? schema.validate(rendering) : []))
    rendering.settle()
    const kept = forget || detach ? detached(page, forget ? NO_NODES : page.data) : page
    return this.#put({ page: kept, messages, drift, rendering, title })
  }

  /** Stands for a page that cannot be read: it has no data, and the message says why. */
  refusePage(url: string, message: Message): void {
    const page = pageWithoutData({ rendering: verbatimRendering(url, message.file ?? '', '') })
    this.#put({ page, messages: [message], drift: [] })
  }

  removePage(url: string): void {
    if (this.#entries.delete(url)) this.#snapshot = undefined
  }

  /** The data as it is now. It is the same object until a page changes. */
  snapshot(): Snapshot {
    this.#snapshot ??= this.snapshotOf(Array.from(this.#entries.values(), ({ page }) => page))
    return this.#snapshot
  }

  /** The data of any pages, under this site's configuration and at the time of its build. */
  snapshotOf(pages: Iterable<Page>): Snapshot {
    const options = { ...this.config, now: this.#now }
    return new Snapshot(pages, options)
  }

  /** What went wrong in reading the pages. */
  extractionMessages(): Message[] {
    return this.#inOrder().flatMap(({ messages }) => messages)
  }

  /** Whether `check` looks at the pages' data, beyond what went wrong in reading it. */
  get checksData(): boolean {
    const { constraints = {}, queries = {} } = this.config
    return Object.keys({ ...constraints, ...queries }).length > 0
  }

  /** Every problem: of extraction, of the named queries, of constraints and of schemas. */
  check(): Message[] {
    const snapshot = this.snapshot()
    return [
      ...this.extractionMessages(),
      ...queryWarnings(snapshot),
      ...checkConstraints(snapshot, this.config.constraints),
      ...unusedSchemas(this.#schemas, this.urls),
      ...this.#inOrder().flatMap(({ drift }) => drift),
    ]
  }

  #inOrder(): Entry[] {
    return this.pages.flatMap(({ url }) => this.#entries.get(url) ?? [])
  }

  #put(entry: Entry): Entry {
    this.#entries.set(entry.page.url, entry)
    this.#snapshot = undefined
    return entry
  }
}

const isDescribedAlike = ({ page, title: known }: Entry, { attributes = {}, tags = [], title }: PageInput): boolean =>
  isDeepStrictEqual([Object.entries(page.attributes), page.tags, known], [Object.entries(attributes), tags, title])
