import type { Answers } from './answers.ts'
import type { Entry } from './entries.ts'
import {
  type CollectionItem,
  keepContent,
  keptContent,
  lendContent,
  renderContent,
  renderLayouts,
  type TemplatePage,
} from './internals.ts'

interface DraftSetting {
  readonly items: readonly CollectionItem[]
  readonly answers: Answers
  /** Eleventy's collections and computed data are complete, as they will be in the real render. */
  readonly isFinal: boolean
  mayHaveData(page: TemplatePage): boolean
}

const textOf = (rendered: Promise<unknown>): Promise<string | undefined> =>
  rendered.then(
    (html) => String(html ?? ''),
    () => undefined,
  )

/** Renders pages ahead of Eleventy. One that fails is empty here, and the real render reports it. */
export class Drafts {
  private readonly lent = new Map<CollectionItem, string | undefined>()
  private readonly setting: DraftSetting

  constructor(setting: DraftSetting) {
    this.setting = setting
  }

  async render(entry: Entry, listsContent: boolean): Promise<string> {
    const html = await textOf(renderLayouts(entry, this.contentOf(entry)))
    return html ?? (listsContent ? await this.renderListing(entry) : '')
  }

  /** Content that the real render would only repeat is kept for it, so that its shortcodes run once. */
  private async contentOf(page: TemplatePage): Promise<unknown> {
    const { answers, isFinal } = this.setting
    const kept = isFinal ? keptContent(page) : undefined
    if (kept) return kept
    const asked = answers.count
    const content = await renderContent(page)
    if (isFinal && answers.count === asked) keepContent(page, content)
    return content
  }

  /** No item has content yet, so it is lent. A listing without annotations of its own needs only the annotated. */
  private async renderListing(entry: Entry): Promise<string> {
    const { items, mayHaveData } = this.setting
    const wanted = mayHaveData(entry) ? items : items.filter(mayHaveData)
    for (const item of wanted) if (!this.lent.has(item)) this.lent.set(item, await textOf(this.contentOf(item)))
    for (const item of items) lendContent(item, this.lent.get(item) ?? '')
    const html = await textOf(renderLayouts(entry, renderContent(entry)))
    for (const item of items) lendContent(item, undefined)
    return html ?? ''
  }
}
