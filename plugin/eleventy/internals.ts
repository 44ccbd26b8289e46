// The one adapter for all that Eleventy does not document. `checkInternals` sees at start-up that each part is there.

import { UsageError } from '../model/message.ts'
import type { CopyOptions, Data, EleventyConfig } from './api.ts'
import { eleventyUsedBy, noSuchModule } from './api.ts'

export const SUPPORTED_VERSIONS = '^3.1.1'

/**
 * The private methods and fields that we use, by the file of their class. A port to Eleventy 4 starts here: in its
 * alphas a layout's `renderPageEntry` has another name, and `_cacheRenderedPromise` is out of reach. The second is not
 * listed, since it only saves time: see `keepContent`.
 */
const PRIVATE_NAMES: Readonly<Record<string, string>> = {
  UserConfig:
    'events plugins passthroughCopies benchmarkManager liquidShortcodes nunjucksShortcodes javascriptFunctions',
  TemplateMap:
    'initDependencyMap getMap generateInputUrlContentMap generateUrlMap userConfig collectionsData collection _pages',
  Template:
    'renderDirect templateUsesLayouts getLayout isRenderable setRenderableOverride setDryRunViaIncremental resetCaches ' +
    'isDryRun isIncremental paging _templateContent',
  TemplateContent: 'asyncTemplateInitialization',
  TemplateLayout: 'renderPageEntry getLayoutChain',
  TemplateCollection: 'items',
  'Util/Objects/Sortable': '_dirty',
  GlobalDependencyMap: 'normalizeNode dependantsOf',
  EleventyExtensionMap: 'engineManager',
}

/** The event that hands over a `TemplateMap`, its steps, and the function that takes steps. */
export const MAKE_PAGES = 'parselet.makePages'
const IS_WRAPPED = Symbol.for('parselet.isFollowed')

interface Template {
  _cacheRenderedPromise?: Promise<unknown>
  readonly isDryRun: boolean
  readonly isIncremental?: boolean
  readonly paging?: { readonly template: Template }
  isRenderable(): boolean
  templateUsesLayouts(data: Data): boolean
  getLayout(key?: string): { getLayoutChain(): Promise<string[]>; renderPageEntry(page: object): Promise<unknown> }
  renderDirect(input: unknown, data: Data): Promise<unknown>
  setRenderableOverride(override: undefined): void
  setDryRunViaIncremental(isSkipped: boolean): void
  resetCaches(which: { render: true }): void
  asyncTemplateInitialization(): Promise<void>
}

/** One output of a template. It is also the item that collections hold. */
export interface TemplatePage {
  readonly template: Template
  readonly data: Data
}

/** The input path of a template whose pages are to be made, or the name of a collection to fill. */
export type Step = string

/** Eleventy shows plugins only the pages that are in a collection. This has them all, and makes them. */
export interface TemplateMap {
  [IS_WRAPPED]?: true
  readonly userConfig: EleventyConfig & UserConfig
  readonly collectionsData: object
  readonly collection: { items: TemplatePage[]; _dirty: boolean }
  readonly config: { uses: { map: { dependantsOf(node: string): string[] }; normalizeNode(path: string): string } }
  getMap(): { readonly inputPath: string; readonly data: Data; readonly _pages?: readonly TemplatePage[] }[]
  initDependencyMap(steps: readonly Step[]): Promise<unknown>
  generateInputUrlContentMap(entries: readonly object[]): object
  generateUrlMap(entries: readonly object[]): object
}

export type PassthroughCopies = Readonly<Record<string, { outputPath: string | true; copyOptions?: CopyOptions }>>

interface UserConfig {
  readonly events: NodeJS.EventEmitter
  readonly plugins: readonly { readonly plugin: { readonly eleventyPackage?: string } }[]
  readonly passthroughCopies: PassthroughCopies
  readonly benchmarkManager: { get(group: string): { setMinimumThresholdMs(time: number): void } }
}

export type Shortcode = (this: { readonly page?: object } | undefined, ...args: unknown[]) => unknown

/** What the event `eleventy.config` hands over: the configuration once every plugin has run. */
export interface TemplateConfig {
  getConfig(): { readonly templateFormats: readonly string[]; readonly pathPrefix: string; [table: string]: unknown }
}

export interface ExtensionMap {
  readonly engineManager: {
    getEngine(
      name: string,
      map: ExtensionMap,
    ): Promise<{ compile(text: string, path: string): Promise<(data: object) => Promise<string>> }>
  }
}

/** Throws a `UsageError` if a private part is missing. Then has Eleventy emit `MAKE_PAGES` to those who listen. */
export async function checkInternals(config: EleventyConfig): Promise<void> {
  const classIn = await classesOf(config)
  const prototype: TemplateMap = (await classIn('TemplateMap')).prototype
  if (prototype[IS_WRAPPED]) return
  for (const [file, names] of Object.entries(PRIVATE_NAMES)) {
    // A field exists only in an instance, so the text of the class is searched. `#name` does not count.
    const code = String(await classIn(file))
    const missing = names.split(' ').find((name) => !new RegExp(`[\\s.]${name}\\b`).test(code))
    if (!missing) continue
    const advice = 'Install another 3.x, or run `parselet build _site --source .` after Eleventy, without the plugin.'
    throw new UsageError(`This version of Eleventy lacks \`${file}.${missing}\`, which Parselet needs.\n${advice}`)
  }
  const make = prototype.initDependencyMap
  prototype[IS_WRAPPED] = true
  prototype.initDependencyMap = function (this: TemplateMap, steps) {
    if (this.userConfig.events.listenerCount(MAKE_PAGES) === 0) return make.call(this, steps)
    return this.userConfig.emit(MAKE_PAGES, this, steps, make.bind(this))
  }
}

/** The Eleventy that is running may not be the one beside Parselet, as when `npx` has fetched it. */
async function classesOf(
  config: EleventyConfig,
): Promise<(file: string) => Promise<ObjectConstructor & { prototype: never }>> {
  for (const user of [import.meta.filename, process.argv[1]]) {
    const main = eleventyUsedBy(user)
    const classIn = async (file: string) =>
      (await import(new URL(`${file}.js`, main).href).catch(noSuchModule))?.default
    if (main && config instanceof ((await classIn('UserConfig')) ?? Function)) return classIn
  }
  throw new UsageError('Expected Eleventy to be installed beside Parselet: npm install @11ty/eleventy')
}

const userConfigOf = (config: EleventyConfig): UserConfig => config as EleventyConfig & UserConfig

export const passthroughCopiesOf = (config: EleventyConfig): PassthroughCopies => userConfigOf(config).passthroughCopies

/** Whether the project uses one of Eleventy's own plugins, such as `html-base-plugin`. */
export const usesPlugin = (config: EleventyConfig, name: string): boolean =>
  userConfigOf(config).plugins.some(({ plugin }) => plugin.eleventyPackage === `@11ty/eleventy/${name}`)

/** Stops Eleventy's remarks on slow filters. */
export const silenceBenchmarks = (config: EleventyConfig): void =>
  userConfigOf(config).benchmarkManager.get('Configuration').setMinimumThresholdMs(0)

/** Replaces each shortcode, in every template language, and gives their names. */
export function wrapShortcodes(templateConfig: TemplateConfig, wrap: (shortcode: Shortcode) => Shortcode): string[] {
  const tables = templateConfig.getConfig() as unknown as Record<string, Record<string, Shortcode>>
  const names = new Set<string>()
  for (const key of Object.keys(tables).filter((each) => each.endsWith('Shortcodes'))) {
    // JavaScript templates take their shortcodes from the table that has their filters too.
    const table = tables[key.startsWith('javascript') ? 'javascriptFunctions' : key] ?? {}
    for (const name of Object.keys(tables[key] ?? {})) {
      if (table[name]) table[name] = wrap(table[name])
      names.add(name)
    }
  }
  return [...names]
}

/** Eleventy runs transforms in the order of their table. This moves one to its start, and one to its end. */
export function orderTransforms(templateConfig: TemplateConfig, first: string, last: string): void {
  const transforms = templateConfig.getConfig().transforms as Record<string, unknown>
  const rankOf = (name: string): number => Number(name.endsWith(last)) - Number(name.endsWith(first))
  for (const [name, transform] of Object.entries(transforms).sort(([a], [b]) => rankOf(a) - rankOf(b))) {
    delete transforms[name]
    transforms[name] = transform
  }
}

/** Each template with its data, and with its pages if they are made. */
export const templatesIn = (map: TemplateMap): { inputPath: string; data: Data; pages: readonly TemplatePage[] }[] =>
  map.getMap().map(({ inputPath, data, _pages = [] }) => ({ inputPath, data, pages: _pages }))

/** The `collections` of every template. */
export const collectionsIn = (map: TemplateMap): object => map.collectionsData

export const isCollectionStep = (step: Step): boolean => step.startsWith('__collection:')

/** A test for the templates that use a collection which holds one of these. */
export function dependsOn({ config: { uses } }: TemplateMap, paths: readonly string[]): (path: string) => boolean {
  const dependants = new Set(paths.flatMap((path) => uses.map.dependantsOf(uses.normalizeNode(path))))
  return (path) => dependants.has(uses.normalizeNode(path))
}

/** Takes the pages of these templates out of the collections, so that they can be made again. */
export function unmakePages({ collection }: TemplateMap, paths: readonly string[]): void {
  collection.items = collection.items.filter(({ data }) => !paths.includes(data.page.inputPath))
  collection._dirty = true
}

/** Tells other plugins where the pages so far are, so that `inputPathToUrl` and the like work in an early draft. */
export async function announcePages(map: TemplateMap): Promise<void> {
  const made = map.getMap().filter(({ _pages }) => _pages)
  const urls = { inputPathToUrl: map.generateInputUrlContentMap(made), urlToInputPath: map.generateUrlMap(made) }
  await map.userConfig.emit('eleventy.contentMap', { ...urls, isEarly: true })
}

/** Renders without touching Eleventy's caches, which would hand this draft to the real page. */
export const renderContent = ({ template, data }: TemplatePage): Promise<unknown> =>
  template.renderDirect(data.page.rawInput, data)

export const renderLayouts = async ({ template, data }: TemplatePage, templateContent: unknown): Promise<unknown> =>
  template.templateUsesLayouts(data)
    ? template.getLayout(data.layout).renderPageEntry({ template, data, templateContent })
    : templateContent

export const layoutsOf = async ({ template, data }: TemplatePage): Promise<string[]> =>
  template.templateUsesLayouts(data) ? template.getLayout(data.layout).getLayoutChain() : []

/** Has the real render take this as the page's content, and tells whether it will. */
export function keepContent(page: TemplatePage, content: unknown): boolean {
  const canKeep = willRender(page) && String(page.template.resetCaches).includes('._cacheRenderedPromise')
  if (canKeep) page.template._cacheRenderedPromise = Promise.resolve(content)
  return canKeep
}

export const keptContent = (page: TemplatePage): Promise<unknown> | undefined =>
  willRender(page) ? page.template._cacheRenderedPromise : undefined

/** Lets templates read `item.content` before the real render, or takes it back if `content` is undefined. */
export function lendContent(item: TemplatePage, content: unknown): void {
  Object.assign(item, { _templateContent: content })
}

/** Whether an error comes from a project's template, and not from our use of Eleventy. */
export const isTemplateError = (error: unknown): boolean =>
  error instanceof Error && /\bTemplateContent\w+Error\b/.test(String(error))

/** False for a page that `--incremental` or `--ignore-initial` passes over. */
export const willRender = ({ template }: TemplatePage): boolean =>
  template.isRenderable() && !(template.isDryRun && template.isIncremental)

export const isDryRun = ({ template }: TemplatePage): boolean => template.isDryRun && !template.isIncremental

/** Makes an incremental build write a page that it meant to pass over. */
export async function renderAfterAll({ template }: TemplatePage): Promise<void> {
  for (const each of [template, template.paging?.template ?? template]) {
    each.setRenderableOverride(undefined)
    each.setDryRunViaIncremental(false)
  }
  template.resetCaches({ render: true })
  await template.asyncTemplateInitialization()
}

export async function renderLiquid(map: ExtensionMap, text: string, path: string, data: object): Promise<string> {
  const liquid = await map.engineManager.getEngine('liquid', map)
  return (await liquid.compile(text, path))(data)
}
