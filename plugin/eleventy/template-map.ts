// Eleventy shows plugins only the pages that are in a collection. Its `TemplateMap` has them all, and makes them.
import { realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { UsageError } from '../model/message.ts'
import type { Data, EleventyConfig } from './api.ts'
import type { CollectionItem } from './internals.ts'

/** The event that hands over a `PageMaker`. Its listener must make the pages. */
export const MAKE_PAGES = 'parselet.makePages'

const COLLECTION = '__collection:'
const IS_FOLLOWED = Symbol.for('parselet.isFollowed')

/** The input path of a template whose pages are to be made, or `COLLECTION` and the name of one to fill. */
type Step = string

interface MapEntry {
  readonly data: Data
  readonly _pages?: readonly CollectionItem[]
}

interface TemplateMap {
  [IS_FOLLOWED]?: true
  readonly userConfig: EleventyConfig
  readonly collectionsData: object
  readonly config: {
    readonly uses: {
      readonly map: { hasNode(node: string): boolean; dependantsOf(node: string): string[] }
      normalizeNode(path: string): string
    }
  }
  getMap(): MapEntry[]
  initDependencyMap(steps: readonly Step[]): Promise<unknown>
  generateInputUrlContentMap(entries: readonly MapEntry[]): object
  generateUrlMap(entries: readonly MapEntry[]): object
}

/** Makes the pages of one build, in stages. */
export class PageMaker {
  readonly collections: object
  readonly make: (steps: readonly Step[]) => Promise<unknown>
  private readonly map: TemplateMap
  private readonly steps: readonly Step[]

  constructor(map: TemplateMap, steps: readonly Step[], make: PageMaker['make']) {
    this.collections = map.collectionsData
    this.map = map
    this.steps = steps
    this.make = make
  }

  /** Each template's data. */
  cascades(): Data[] {
    return this.map.getMap().map(({ data }) => data)
  }

  /** The pages made so far. */
  pages(): CollectionItem[] {
    return this.map.getMap().flatMap(({ _pages = [] }) => _pages)
  }

  /** Sets apart the templates that need these collections, however indirectly. */
  stagesAround(names: readonly string[]): { early: readonly Step[]; late: readonly Step[] } {
    const { uses } = this.map.config
    const nodes = names.map((name) => COLLECTION + name).filter((node) => uses.map.hasNode(node))
    const waiting = new Set(nodes.flatMap((node) => uses.map.dependantsOf(node)))
    if (waiting.size === 0) return { early: this.steps, late: [] }
    const waits = (step: Step): boolean => !step.startsWith(COLLECTION) && waiting.has(uses.normalizeNode(step))
    // The collections are filled once more, to take in the pages that waited.
    const late = this.steps.filter((step) => waits(step) || step.startsWith(COLLECTION))
    return { early: this.steps.filter((step) => !waits(step)), late }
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
}

/** Has Eleventy emit `MAKE_PAGES`. A build that has no listener for it goes on as before. */
export async function followTemplateMaps(config: EleventyConfig): Promise<void> {
  const prototype = await templateMapPrototype(config)
  if (prototype[IS_FOLLOWED]) return
  const make = prototype.initDependencyMap
  prototype[IS_FOLLOWED] = true
  prototype.initDependencyMap = function (this: TemplateMap, steps) {
    if (this.userConfig.events.listenerCount(MAKE_PAGES) === 0) return make.call(this, steps)
    return this.userConfig.emit(MAKE_PAGES, new PageMaker(this, steps, make.bind(this)))
  }
}

/** The Eleventy that is running may not be the one beside Parselet, as when `npx` has fetched it. */
async function templateMapPrototype(config: EleventyConfig): Promise<TemplateMap> {
  for (const user of [import.meta.filename, process.argv[1]]) {
    const main = eleventyUsedBy(user)
    const classIn = async (file: string) => (await import(new URL(file, main).href)).default
    if (main && config instanceof (await classIn('UserConfig.js'))) return (await classIn('TemplateMap.js')).prototype
  }
  throw new UsageError('Expected Eleventy to be installed beside Parselet: npm install @11ty/eleventy')
}

function eleventyUsedBy(file = '.'): URL | undefined {
  try {
    return pathToFileURL(createRequire(realpathSync(file)).resolve('@11ty/eleventy'))
  } catch {
    return undefined
  }
}
