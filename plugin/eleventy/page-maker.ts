import type { Data } from './api.ts'
import type { CollectionItem } from './internals.ts'
import type { MapEntry, Step, TemplateMap } from './template-map.ts'

const COLLECTION = '__collection:'
const PAGINATED_COLLECTION = /^collections(?:\.|\[["'])([^.["']+)/

/** Makes the pages of one build, in Eleventy's order, but for those that wait for a named query. */
export class PageMaker {
  private readonly map: TemplateMap
  private readonly steps: readonly Step[]
  private readonly make: (steps: readonly Step[]) => Promise<unknown>

  constructor(map: TemplateMap, steps: readonly Step[], make: PageMaker['make']) {
    this.map = map
    this.steps = steps
    this.make = make
  }

  /** The `collections` of every template. */
  get collections(): object {
    return this.map.collectionsData
  }

  /** Each template's data. */
  cascades(): Data[] {
    return this.map.getMap().map(({ data }) => data)
  }

  /** The pages made so far. */
  pages(): CollectionItem[] {
    return this.map.getMap().flatMap(({ _pages = [] }) => _pages)
  }

  /** Makes every page. Before it paginates over any of these queries, it calls `answer`, with all the others made. */
  async makeAround(queries: readonly string[], answer: () => Promise<void>): Promise<void> {
    const paginated = this.map.getMap().filter(({ data }) => data.pagination)
    const waiting = paginated.filter(({ data }) => queries.includes(collectionPaginatedBy(data)))
    if (waiting.length === 0) return void (await this.make(this.steps))

    // These paginate over collections that may take in the waiting pages. They may hold data too, so are made twice.
    const following = this.dependantsAmong(paginated, waiting)
    const late = [...waiting, ...following]
    const latePaths = pathsOf(late)
    await this.make(this.steps.filter((step) => !latePaths.has(step)))
    // If that fails for want of the waiting pages, the second time will do; if not, it will report the failure.
    if (following.length > 0) await this.make(this.stepsFor(following)).catch(() => {})
    await answer()
    this.unmake(following)
    await this.make(this.stepsFor(late))
  }

  /** Tells other plugins where the pages so far are, so that `inputPathToUrl` and the like work in an early draft. */
  async announce(): Promise<void> {
    const { map } = this
    const made = map.getMap().filter(({ _pages }) => _pages)
    await map.userConfig.emit('eleventy.contentMap', {
      inputPathToUrl: map.generateInputUrlContentMap(made),
      urlToInputPath: map.generateUrlMap(made),
      isEarly: true,
    })
  }

  private dependantsAmong(entries: readonly MapEntry[], needed: readonly MapEntry[]): MapEntry[] {
    const { uses } = this.map.config
    const nodeOf = ({ inputPath }: MapEntry): string => uses.normalizeNode(inputPath)
    const dependants = new Set(needed.flatMap((entry) => uses.map.dependantsOf(nodeOf(entry))))
    return entries.filter((entry) => dependants.has(nodeOf(entry)) && !needed.includes(entry))
  }

  /** The collections are filled once more, to take in the new pages. */
  private stepsFor(entries: readonly MapEntry[]): Step[] {
    const paths = pathsOf(entries)
    return this.steps.filter((step) => paths.has(step) || step.startsWith(COLLECTION))
  }

  private unmake(entries: readonly MapEntry[]): void {
    const { collection } = this.map
    const paths = pathsOf(entries)
    collection.items = collection.items.filter(({ data }) => !paths.has(data.page.inputPath))
    collection._dirty = true
  }
}

const pathsOf = (entries: readonly MapEntry[]): Set<string> => new Set(entries.map(({ inputPath }) => inputPath))

const collectionPaginatedBy = ({ pagination }: Data): string =>
  PAGINATED_COLLECTION.exec(pagination?.data ?? '')?.[1] ?? ''
