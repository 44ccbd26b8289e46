import type { Element, Root } from 'hast'
import type { PageContext } from '../components/component.ts'
import { Outline } from '../html/outline.ts'
import type { Cursor, Scope } from '../html/scope.ts'
import { selectorTest } from '../html/select.ts'
import type { Row } from '../html/table.ts'
import { Tables } from '../html/tables.ts'
import { safeUrl } from '../html/url.ts'
import { kept, once } from '../model/lazy.ts'

/** What a component said about some text, apart from the data. */
export interface Remark {
  readonly about: Scope
  /** The rule of a warning. Without one, the remark only tells `explain` why the text was left out. */
  readonly rule?: string
  readonly reason: string
}

/** What the annotated elements of one page share. */
interface PageFacts {
  readonly base: string
  readonly names: readonly string[]
  readonly lang: string
  readonly title: string
  readonly isExplaining: boolean
  outline(): Outline
  tables(): Tables
}

/** What components may know, for each annotated element of one page. Nothing is worked out until one asks. */
export function contextsIn(
  tree: Root,
  base: string,
  names: readonly string[],
  { lang = '', title = '', isExplaining = false } = {},
): (element: Element, content?: Scope) => ElementContext {
  const outline = once(() => new Outline(tree))
  const page = { base, names, lang, title, isExplaining, outline, tables: once(() => new Tables(outline)) }
  return (element, content) => new ElementContext(page, element, content)
}

// Methods, since V8 keeps a closure that is a getter or is assigned to a property, and so the tree, until a full collection.
export class ElementContext implements PageContext {
  readonly remarks: Remark[] = []
  readonly title: string
  readonly isExplaining: boolean
  readonly names: readonly string[]
  private readonly page: PageFacts
  private readonly element: Element
  private readonly content: Scope | undefined
  private readonly matches = new Map<string, (element: Element) => boolean>()
  private language: string | undefined = undefined

  constructor(page: PageFacts, element: Element, content: Scope | undefined) {
    this.names = page.names
    this.isExplaining = page.isExplaining
    this.title = page.title
    this.page = page
    this.element = element
    this.content = content
  }

  get lang(): string {
    this.language ??= (languageOf(this.element, this.page.outline) || this.page.lang).toLowerCase().replaceAll('_', '-')
    return this.language
  }

  leaveOut(about: Scope, reason: string): void {
    if (this.isExplaining) this.remarks.push({ about, reason })
  }

  warn(about: Scope, rule: string, reason: string): void {
    this.remarks.push({ about, rule, reason })
  }

  resolveUrl(link: string): string {
    return safeUrl(link, this.page.base)
  }

  matching(selector: string): (element: Element) => boolean {
    return kept(this.matches, selector, () => selectorTest(selector, this.element))
  }

  rowOf(row: Element): Row | undefined {
    return this.page.tables().rowOf(row, this.content)
  }

  headingAbove(scope: Scope, cursor: Cursor, rank?: number): Scope | undefined {
    return this.page.outline().headingAbove(scope, cursor, rank)
  }
}

function languageOf(element: Element | undefined, outline: () => Outline): string {
  const own = element?.properties.lang ?? element?.properties.xmlLang
  if (typeof own === 'string') return own.trim()
  return element ? languageOf(outline().parentOf(element), outline) : ''
}
