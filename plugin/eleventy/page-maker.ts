// Has Eleventy make its pages in an order in which a template can paginate over a query.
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
