// Renders pages ahead of Eleventy, and leaves no trace of that in the pages that are published.
import { groupBy } from '../model/collections.ts'
import { kept } from '../model/lazy.ts'
import { isRecord } from '../model/options.ts'
import type { Answers } from './answers.ts'
import {
  isTemplateError,
  keepContent,
  keptContent,
  lendContent,
  renderContent,
  renderLayouts,
  type Shortcode,
  type TemplatePage,
  willRender,
} from './internals.ts'
import type { OutputPage } from './pages.ts'
import type { TemplateScanner } from './template-scanner.ts'

interface ShortcodeCall {
  readonly shortcode: Shortcode
  readonly args: readonly unknown[]
  readonly result: unknown
}

/** The calls of one page: those that the render under way has had, and those that it may still have. */
interface PageCalls {
  used: ShortcodeCall[]
  unused: ShortcodeCall[]
}

/** A shortcode may count its calls. So one that a draft has called is not called again: later renders get that result. */
export class ShortcodeLog {
  /** `early` drafts come before Eleventy's collections are complete, and `final` ones after. */
  stage: 'early' | 'final' | 'real' = 'real'
  /** By the `page` of a page's data. */
  readonly #calls = new Map<object, PageCalls>()
  readonly #answers: Answers

  constructor(answers: Answers) {
    this.#answers = answers
  }

  /** Stands in for a shortcode. */
  call(shortcode: Shortcode, context: ThisParameterType<Shortcode>, args: unknown[]): unknown {
    const page = context?.page
    if (!page || (this.stage === 'real' && !this.#calls.has(page))) return shortcode.apply(context, args)
    const calls = kept(this.#calls, page, () => ({ used: [], unused: [] }))
    const index = calls.unused.findIndex((call) => call.shortcode === shortcode && isAlike(call.args, args, 2))
    const [known] = index < 0 ? [] : calls.unused.splice(index, 1)
    if (this.stage === 'real') return known ? known.result : shortcode.apply(context, args)
    if (!known) return this.#record(shortcode, context, args, calls)
    calls.used.push(known)
    return known.result
  }

  /** Says that a page is about to be rendered from its start. */
  rewind(page: object): void {
    const calls = this.#calls.get(page)
    if (calls) calls.unused.unshift(...calls.used.splice(0))
  }

  /** Says that what a page has rendered so far will not be rendered again. */
  dropUsed(page: object): void {
    this.#calls.get(page)?.used.splice(0)
  }

  /** Says that the drafts are done. */
  finish(): void {
    for (const page of this.#calls.keys()) this.rewind(page)
    this.stage = 'real'
  }

  /** A result may be out of date if it comes from a query, or early on from the page's data, which `this.ctx` holds. */
  #record(shortcode: Shortcode, context: object, args: unknown[], calls: PageCalls): unknown {
    const asked = this.#answers.total
    let readsEarlyData = false
    const get = (target: object, key: string | symbol): unknown => {
      readsEarlyData ||= key === 'ctx' && this.stage === 'early'
      return Reflect.get(target, key)
    }
    const call = { shortcode, args, result: shortcode.apply(new Proxy(context, { get }), args) }
    calls.used.push(call)
    const dropIfDoubtful = (): void => {
      if (readsEarlyData || this.#answers.total > asked) calls.used = calls.used.filter((each) => each !== call)
    }
    if (call.result instanceof Promise) call.result.then(dropIfDoubtful, dropIfDoubtful)
    else dropIfDoubtful()
    return call.result
  }
}

/** Nunjucks makes a new list or object for `["a"]` and for `size="big"` on each render, so `depth` levels are compared. */
function isAlike(a: unknown, b: unknown, depth: number): boolean {
  if (Object.is(a, b) || depth < 0) return Object.is(a, b)
  if (a instanceof String && b instanceof String) return String(a) === String(b)
  const isPlain = (value: unknown): value is object =>
    Array.isArray(value) || (isRecord(value) && value.constructor === Object && !('template' in value))
  if (!isPlain(a) || !isPlain(b) || Object.keys(a).join() !== Object.keys(b).join()) return false
  const others = Object.values(b)
  return Object.values(a).every((value, index) => isAlike(value, others[index], depth - 1))
}

export interface DraftInputs {
  /** Every page, in the order in which Eleventy renders their layouts. */
  readonly pages: readonly OutputPage[]
  /** The input paths, in the order in which Eleventy renders their content. */
  readonly contentOrder: readonly string[]
  readonly answers: Answers
  readonly shortcodes: ShortcodeLog
  readonly scanner: TemplateScanner
  mayHaveData(page: OutputPage): boolean
}

/** A page's content, with the data as rendering it left it. */
interface Content extends TemplatePage {
  readonly content: unknown
}

/** The drafts of one pass. A template that fails gives an empty draft, and the real render reports it. */
export class Drafts {
  /** Why the last draft of a page failed, by its URL. */
  readonly failures = new Map<string, Error>()
  readonly #lent = new Map<OutputPage, unknown>()
  readonly #inputs: DraftInputs

  constructor(inputs: DraftInputs) {
    this.#inputs = inputs
  }

  /** Calls all the site's shortcodes in Eleventy's own order, so that one which counts across pages counts the same. */
  async callShortcodes(): Promise<void> {
    const { pages, contentOrder, scanner } = this.#inputs
    const callers = pages.filter((page) => willRender(page) && scanner.usesShortcodes(page))
    const byTemplate = groupBy(callers, ({ data }) => data.page.inputPath)
    const contents = new Map<OutputPage, Content | undefined>()
    for (const page of contentOrder.flatMap((path) => byTemplate.get(path) ?? [])) {
      contents.set(page, await this.#attempt(page, () => this.#contentOf(page)))
    }
    const renderAll = async (ofTemplate: readonly OutputPage[]): Promise<void> => {
      for (const page of ofTemplate.filter(scanner.usesShortcodesInParts)) {
        const content = contents.get(page)
        if (content) await this.#attempt(page, () => inLayouts(content))
      }
    }
    await Promise.all(Array.from(byTemplate.values(), renderAll))
  }

  /** The page inside its layouts. */
  async render(page: OutputPage): Promise<string> {
    this.failures.delete(page.url)
    const html = await this.#attempt(page, async () => inLayouts(await this.#contentOf(page)))
    return html ?? (this.#inputs.scanner.showsContent(page) ? await this.#renderWithLentContent(page) : '')
  }

  /** Content that the real render would only repeat is kept for it. */
  async #contentOf(page: OutputPage): Promise<Content> {
    const { answers, shortcodes } = this.#inputs
    const { template } = page
    const isFinal = shortcodes.stage === 'final'
    shortcodes.rewind(page.data.page)
    const known = isFinal ? keptContent(page) : undefined
    if (known) return { template, data: page.data, content: await known }
    const asked = answers.total
    // Eleventy gives the data to markdown-it, whose plugins note their footnotes and anchors in it. A draft has a copy.
    const data = { ...page.data }
    const content = await renderContent({ template, data })
    if (isFinal && answers.total === asked && keepContent(page, content)) {
      Object.assign(page.data, data)
      shortcodes.dropUsed(page.data.page)
    }
    return { template, data, content }
  }

  /** No collection item has content yet, so it is lent. A page without annotations needs only that of annotated items. */
  async #renderWithLentContent(page: OutputPage): Promise<string> {
    const { pages, mayHaveData, shortcodes } = this.#inputs
    for (const other of mayHaveData(page) ? pages : pages.filter(mayHaveData)) {
      if (!this.#lent.has(other))
        this.#lent.set(other, (await this.#attempt(other, () => this.#contentOf(other)))?.content)
    }
    for (const other of pages) lendContent(other.item, this.#lent.get(other) ?? '')
    this.failures.delete(page.url)
    shortcodes.rewind(page.data.page)
    const copy = { template: page.template, data: { ...page.data } }
    const html = await this.#attempt(page, async () => inLayouts({ ...copy, content: await renderContent(copy) }))
    for (const other of pages) lendContent(other.item, undefined)
    return html ?? ''
  }

  async #attempt<Result>({ url }: OutputPage, render: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await render()
    } catch (error) {
      if (!isTemplateError(error)) throw error
      this.failures.set(url, error as Error)
      return undefined
    }
  }
}

const inLayouts = async (page: Content): Promise<string> => String((await renderLayouts(page, page.content)) ?? '')
