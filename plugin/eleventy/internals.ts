// What Eleventy does not document is used only here, in template-map.ts and in page-maker.ts, and holds for these versions.
import type { Data } from './api.ts'

export const SUPPORTED_VERSIONS = '^3.1.1'

interface Layout {
  getLayoutChain(): Promise<string[]>
  renderPageEntry(page: object): Promise<unknown>
}

export interface Template {
  _cacheRenderedPromise?: Promise<unknown>
  readonly isDryRun: boolean
  readonly isIncremental?: boolean
  readonly paging?: { readonly template: Template }
  isRenderable(): boolean
  templateUsesLayouts(data: Data): boolean
  getLayout(key: string | undefined): Layout
  renderDirect(input: unknown, data: Data): Promise<unknown>
  setRenderableOverride(override: undefined): void
  setDryRunViaIncremental(isSkipped: boolean): void
  resetCaches(which: { render: true }): void
  asyncTemplateInitialization(): Promise<void>
}

/** One output of a template. */
export interface TemplatePage {
  readonly template: Template
  readonly data: Data
}

export interface CollectionItem extends TemplatePage {
  _templateContent: unknown
}

export interface TemplateConfig {
  getConfig(): { readonly templateFormats: readonly string[] }
}

export interface ExtensionMap {
  readonly engineManager: {
    getEngine(
      name: string,
      map: ExtensionMap,
    ): Promise<{ compile(text: string, path: string): Promise<(data: object) => Promise<string>> }>
  }
}

/** Renders without touching Eleventy's caches, which would hand this draft to the real page. */
export const renderContent = ({ template, data }: TemplatePage): Promise<unknown> =>
  template.renderDirect(data.page.rawInput, data)

/** Has the real render take this as the page's content. */
export function keepContent(page: TemplatePage, content: unknown): void {
  if (willRender(page)) page.template._cacheRenderedPromise = Promise.resolve(content)
}

export const keptContent = (page: TemplatePage): Promise<unknown> | undefined =>
  willRender(page) ? page.template._cacheRenderedPromise : undefined

export async function renderLayouts({ template, data }: TemplatePage, content: Promise<unknown>): Promise<unknown> {
  const templateContent = await content
  if (!template.templateUsesLayouts(data)) return templateContent
  return template.getLayout(data.layout).renderPageEntry({ template, data, templateContent })
}

export const layoutsOf = async ({ template, data }: TemplatePage): Promise<string[]> =>
  template.templateUsesLayouts(data) ? template.getLayout(data.layout).getLayoutChain() : []

/** Lets templates read `item.content` before the real render, or takes it back if `content` is undefined. */
export function lendContent(item: CollectionItem, content: unknown): void {
  item._templateContent = content
}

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
