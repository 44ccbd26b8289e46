// Finds the site's data before any page is really rendered, and before a template paginates over a query.
import { byCodeUnit } from '../data/order.ts'
import { Message } from '../model/message.ts'
import { placeOf } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { type Answers, type Asked, holdsSame, namesOf, outdatedIn } from './answers.ts'
import type { Data } from './api.ts'
import {
  announcePages,
  collectionsIn,
  dependsOn,
  isCollectionStep,
  type Step,
  type TemplateMap,
  type TemplatePage,
  templatesIn,
  unmakePages,
} from './internals.ts'
import type { OutputPage } from './pages.ts'

/** Finds `papers` in `collections.papers`, `collections["papers"]` and `collections.papers[0].items`. */
const PAGINATED_COLLECTION = /^collections(?:\.|\[["'])([^.["']+)/

/** Makes the pages of one build in Eleventy's order, except for those that wait for a named query. */
export class PageMaker {
  readonly #map: TemplateMap
  readonly #steps: readonly Step[]
  readonly #make: (steps: readonly Step[]) => Promise<unknown>

  constructor(map: TemplateMap, steps: readonly Step[], make: (steps: readonly Step[]) => Promise<unknown>) {
    this.#map = map
    this.#steps = steps
    this.#make = make
  }

  /** The `collections` of every template. */
  get collections(): object {
    return collectionsIn(this.#map)
  }

  /** The input paths, in the order in which Eleventy renders their content. */
  get contentOrder(): readonly string[] {
    return this.#steps.filter((step) => !isCollectionStep(step))
  }

  /** Each template's data. */
  cascades(): Data[] {
    return templatesIn(this.#map).map(({ data }) => data)
  }

  /** The pages made so far, in the order in which Eleventy renders their layouts. */
  pages(): TemplatePage[] {
    return templatesIn(this.#map).flatMap(({ pages }) => pages)
  }

  /** Tells other plugins where the pages so far are. */
  announce(): Promise<void> {
    return announcePages(this.#map)
  }

  /** Makes every page. Before it paginates over any of these queries, it calls `answer`, with all the others made. */
  async makeAround(queries: readonly string[], answer: () => Promise<void>): Promise<void> {
    const paginated = templatesIn(this.#map).filter(({ data }) => data.pagination)
    const waiting = paginated.flatMap(({ data, inputPath }) => (queries.includes(paginatedName(data)) ? inputPath : []))
    if (waiting.length === 0) return void (await this.#make(this.#steps))

    // These paginate over collections that may take in the waiting pages. They may hold data too, so are made twice.
    const following = paginated
      .map(({ inputPath }) => inputPath)
      .filter(dependsOn(this.#map, waiting))
      .filter((path) => !waiting.includes(path))
    const late = [...waiting, ...following]
    await this.#make(this.#steps.filter((step) => !late.includes(step)))
    // This may fail for want of the waiting pages. The same steps are taken again below, and throw there if they must.
    if (following.length > 0) await Promise.allSettled([this.#make(this.#stepsFor(following))])
    await answer()
    unmakePages(this.#map, following)
    await this.#make(this.#stepsFor(late))
  }

  /** The collections are filled once more, to take in the new pages. */
  #stepsFor(paths: readonly string[]): Step[] {
    return this.#steps.filter((step) => paths.includes(step) || isCollectionStep(step))
  }
}

const paginatedName = ({ pagination }: Data): string => PAGINATED_COLLECTION.exec(pagination?.data ?? '')?.[1] ?? ''

/** The data of a cycle may double in each round, so there is a limit. */
const MOST_ROUNDS = 20

/** What the prepass needs of its host. */
interface DraftReader {
  render(source: OutputPage): Promise<string>
  /** `isDraft` is true for HTML that was made with empty answers. */
  read(source: OutputPage, html: string, isDraft: boolean): Page
  snapshotOf(pages: Iterable<Page>): Snapshot
}

/**
 * A page may both ask and hold data. So each is first rendered with empty answers, and then again for as long as its
 * answers change.
 */
export class Prepass {
  readonly #pages = new Map<string, Page>()
  readonly #asked = new Map<OutputPage, Asked[]>()
  readonly #answers: Answers
  readonly #reader: DraftReader

  constructor(answers: Answers, reader: DraftReader) {
    this.#answers = answers
    this.#reader = reader
  }

  /** Leaves the snapshot with `answers`. Gives a message if some pages' data depends on itself. */
  async run(sources: readonly OutputPage[], copies: readonly Page[]): Promise<Message | undefined> {
    for (const page of copies) this.#pages.set(page.url, page)
    this.#answers.snapshot = this.#reader.snapshotOf([])
    for (const source of sources) this.#pages.set(source.url, await this.#render(source, true))
    this.#answers.snapshot = this.#snapshot()

    return this.#settle(sources.filter((source) => this.#asked.get(source)?.length))
  }

  async #settle(askers: readonly OutputPage[]): Promise<Message | undefined> {
    const everChanged = new Set<OutputPage>()
    const changedAgain = new Map<OutputPage, Page>()
    for (let waiting = askers, round = 1; waiting.length > 0; round++) {
      const changed = await this.#renderAgain(waiting)
      const unsettled = this.#unsettledAmong(changed)
      if (unsettled.size > 0 && unsettled.size === changed.size) return cycleMessage(unsettled)
      for (const [source, page] of changed) {
        if (everChanged.has(source)) changedAgain.set(source, page)
        everChanged.add(source)
        if (!unsettled.has(source)) this.#pages.set(source.url, page)
      }
      this.#answers.snapshot = this.#snapshot()
      if (changed.size === 0) break
      // Each round is one more link in a chain of pages. After two for each page, a cycle has come round twice.
      const goesRound = round >= Math.min(everChanged.size * 2, MOST_ROUNDS) && changedAgain.size > 0
      if (goesRound) return cycleMessage(changedAgain)
      const isOutdated = this.#outdatedIn(this.#answers.snapshot)
      waiting = askers.filter((source) => unsettled.has(source) || isOutdated(source))
    }
    return undefined
  }

  async #render(source: OutputPage, isFirst = false): Promise<Page> {
    const { result: html, asked } = await this.#answers.aside(() => this.#reader.render(source))
    this.#asked.set(source, asked)
    return this.#reader.read(source, html, isFirst && asked.length > 0)
  }

  /** Gives the pages whose data came out differently, and holds those back. */
  async #renderAgain(sources: readonly OutputPage[]): Promise<Map<OutputPage, Page>> {
    const changed = new Map<OutputPage, Page>()
    for (const source of sources) {
      const page = await this.#render(source)
      if (holdsSame(page, this.#pages.get(source.url))) this.#pages.set(source.url, page)
      else changed.set(source, page)
    }
    return changed
  }

  /** The changed pages that these very changes outdate. If that is all of them, they feed each other. */
  #unsettledAmong(changed: ReadonlyMap<OutputPage, Page>): Map<OutputPage, Page> {
    if (changed.size === 0) return new Map()
    const isOutdated = this.#outdatedIn(this.#snapshot(changed.values()))
    return new Map([...changed].filter(([source]) => isOutdated(source)))
  }

  #outdatedIn(snapshot: Snapshot): (source: OutputPage) => boolean {
    const isOutdated = outdatedIn(snapshot)
    return (source) => this.#asked.get(source)?.some(isOutdated) ?? false
  }

  #snapshot(changed: Iterable<Page> = []): Snapshot {
    const pages = new Map(this.#pages)
    for (const page of changed) pages.set(page.url, page)
    return this.#reader.snapshotOf(pages.values())
  }
}

function cycleMessage(members: ReadonlyMap<OutputPage, Page>): Message {
  const pages = [...members.values()].sort((a, b) => byCodeUnit(a.url, b.url))
  const origin = pages[0]?.data[0]?.origin
  return new Message({
    rule: 'cycle',
    reason: `The data of ${namesOf(pages)} is made from a query over that same data`,
    at: origin ? placeOf(origin) : pages[0]?.rendering.file,
    note: 'Remove the annotation from the merged list, give the page `parselet: false`, or narrow the query with `pages`.',
  })
}
