import type { Entry } from './entries.ts'
import { type CollectionItem, lendContent, renderContent, renderPage, type TemplatePage } from './internals.ts'

const textOf = (rendered: Promise<unknown>): Promise<string | undefined> =>
  rendered.then(
    (html) => String(html ?? ''),
    () => undefined,
  )

/** Renders pages ahead of Eleventy. One that fails is empty here, and the real render reports it. */
export class Drafts {
  private readonly contents = new Map<CollectionItem, string | undefined>()
  private readonly items: readonly CollectionItem[]
  private readonly mayHaveData: (page: TemplatePage) => boolean

  constructor(items: readonly CollectionItem[], mayHaveData: (page: TemplatePage) => boolean) {
    this.items = items
    this.mayHaveData = mayHaveData
  }

  async render(entry: Entry, listsContent: boolean): Promise<string> {
    const html = await textOf(renderPage(entry))
    return html ?? (listsContent ? await this.renderListing(entry) : '')
  }

  /** No item has content yet, so it is lent. A listing without annotations of its own needs only the annotated. */
  private async renderListing(entry: Entry): Promise<string> {
    const wanted = this.mayHaveData(entry) ? this.items : this.items.filter(this.mayHaveData)
    for (const item of wanted) if (!this.contents.has(item)) this.contents.set(item, await textOf(renderContent(item)))
    for (const item of this.items) lendContent(item, this.contents.get(item) ?? '')
    const html = await textOf(renderPage(entry))
    for (const item of this.items) lendContent(item, undefined)
    return html ?? ''
  }
}
