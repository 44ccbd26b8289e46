// Eleventy shows plugins only the pages that are in a collection. Its `TemplateMap` has them all, and makes them.
import { realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { UsageError } from '../model/message.ts'
import type { Data, EleventyConfig } from './api.ts'
import type { CollectionItem } from './internals.ts'

/** The event that hands over the map, its steps, and the function that takes steps. Its listener must take them all. */
export const MAKE_PAGES = 'parselet.makePages'

const IS_FOLLOWED = Symbol.for('parselet.isFollowed')

/** The input path of a template whose pages are to be made, or the name of a collection to fill. */
export type Step = string

export interface MapEntry {
  readonly inputPath: string
  readonly data: Data
  readonly _pages?: readonly CollectionItem[]
}

export interface TemplateMap {
  [IS_FOLLOWED]?: true
  readonly userConfig: EleventyConfig
  readonly collectionsData: object
  readonly collection: { items: CollectionItem[]; _dirty: boolean }
  readonly config: {
    readonly uses: {
      readonly map: { dependantsOf(node: string): string[] }
      normalizeNode(path: string): string
    }
  }
  getMap(): MapEntry[]
  initDependencyMap(steps: readonly Step[]): Promise<unknown>
  generateInputUrlContentMap(entries: readonly MapEntry[]): object
  generateUrlMap(entries: readonly MapEntry[]): object
}

/** Has Eleventy emit `MAKE_PAGES`. A build that has no listener for it goes on as before. */
export async function followTemplateMaps(config: EleventyConfig): Promise<void> {
  const prototype = await templateMapPrototype(config)
  if (prototype[IS_FOLLOWED]) return
  const make = prototype.initDependencyMap
  prototype[IS_FOLLOWED] = true
  prototype.initDependencyMap = function (this: TemplateMap, steps) {
    if (this.userConfig.events.listenerCount(MAKE_PAGES) === 0) return make.call(this, steps)
    return this.userConfig.emit(MAKE_PAGES, this, steps, make.bind(this))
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
