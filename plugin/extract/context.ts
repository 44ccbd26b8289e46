import type { Element, Root } from 'hast'
import type { PageContext } from '../components/component.ts'
import { slotQuota } from '../html/grid.ts'
import { type HeadingSet, Outline } from '../html/outline.ts'
import type { Mark } from '../html/reading.ts'
import { type Cursor, Scope } from '../html/scope.ts'
import { selectorTest } from '../html/select.ts'
import { type Row, Table } from '../html/table.ts'
import { safeUrl } from '../html/url.ts'
import { firstIndex } from '../model/collections.ts'
import { kept, once } from '../model/lazy.ts'

/** What a component said about some text, apart from the data. */
export interface Remark {
  readonly about: Scope
  /** The rule of a warning. Without one, the remark only tells `explain` why the text was left out. */
  readonly rule?: string
  readonly reason: string
  /** The text is an entry that should have given a record. */
  readonly isFailure?: boolean
}

/** What the annotated elements of one page share. */
interface SharedContext {
  readonly base: string
  readonly names: readonly string[]
  readonly lang: string
  readonly title: string
  readonly isExplaining: boolean
  outline(): Outline
  tables(): PageTables
}

/** Gives the context of an annotated element. `content` is its text, if that has been read already. */
export type ContextMaker = (element: Element, content?: Scope) => ElementContext

/** What components may know, for each annotated element of one page. Nothing is worked out until one asks. */
export function contextsIn(
  tree: Root,
  base: string,
  names: readonly string[],
  { lang = '', title = '', isExplaining = false } = {},
): ContextMaker {
  const outline = once(() => new Outline(tree))
  const page = { base, names, lang, title, isExplaining, outline, tables: once(() => new PageTables(outline)) }
  return (element, content) => new ElementContext(page, element, content)
}

/** The context of one annotated element. It has methods and no closures, which would keep the tree in memory longer. */
export class ElementContext implements PageContext {
  readonly remarks: Remark[] = []
  readonly title: string
  readonly isExplaining: boolean
  readonly names: readonly string[]
  private readonly page: SharedContext
  private readonly element: Element
  private content: Scope | undefined
  private readonly tests = new Map<string, (element: Element) => boolean>()
  private readonly matches = new Map<string, Mark[]>()
  private language: string | undefined = undefined

  constructor(page: SharedContext, element: Element, content: Scope | undefined) {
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

  get outline(): Outline {
    return this.page.outline()
  }

  leaveOut(about: Scope, reason: string): void {
    if (this.isExplaining) this.remarks.push({ about, reason })
  }

  failOn(about: Scope, reason: string): void {
    if (this.isExplaining) this.remarks.push({ about, reason, isFailure: true })
  }

  warn(about: Scope, rule: string, reason: string): void {
    this.remarks.push({ about, rule, reason })
  }

  resolveUrl(link: string): string {
    return safeUrl(link, this.page.base)
  }

  matching(selector: string): (element: Element) => boolean {
    return kept(this.tests, selector, () => selectorTest(selector, this.element))
  }

  /** Whether one of the selectors that the expression has used matches an element. */
  isSelected(element: Element): boolean {
    return [...this.tests.values()].some((test) => test(element))
  }

  rowOf(row: Element): Row | undefined {
    return this.page.tables().rowOf(row, this.content)
  }

  headingAbove(scope: Scope, cursor: Cursor, rank?: number, skipped?: HeadingSet): Scope | undefined {
    return this.outline.headingAbove(scope, cursor, rank, skipped)
  }

  matchAbove(scope: Scope, cursor: Cursor, selector: string): Scope | undefined {
    this.content ??= Scope.of(this.element)
    const { content, outline } = this
    const test = this.matching(selector)
    const marks = kept(this.matches, selector, () =>
      content.marks.filter((mark) => test(mark.element) && !content.inside(mark).isBlank),
    )
    const order = outline.orderAt(scope, cursor)
    const mark = marks[firstIndex(0, marks.length, (at) => outline.orderOf((marks[at] as Mark).element) > order) - 1]
    return mark && content.inside(mark)
  }
}

function languageOf(element: Element | undefined, outline: () => Outline): string {
  const own = element?.properties.lang ?? element?.properties.xmlLang
  if (typeof own === 'string') return own.trim()
  return element ? languageOf(outline().parentOf(element), outline) : ''
}

/** The tables of one page, each laid out when a row of it is first asked for. */
class PageTables {
  private readonly rows = new Map<Element, Row>()
  private readonly done = new Set<Element | Scope>()
  private readonly quota = slotQuota()
  private readonly outline: () => Outline
  /** Each field of a record asks for the same row. */
  private last: Row | undefined = undefined

  constructor(outline: () => Outline) {
    this.outline = outline
  }

  /** The row that a `tr` is. The tables in `scope` take their text from it, which spares reading them again. */
  rowOf(element: Element, scope: Scope | undefined): Row | undefined {
    if (this.last?.element === element) return this.last
    this.last = this.rows.get(element) ?? this.addWithin(scope).get(element) ?? this.addAround(element).get(element)
    return this.last
  }

  private addWithin(scope: Scope | undefined): Map<Element, Row> {
    if (!scope || this.done.has(scope)) return this.rows
    this.done.add(scope)
    if (scope.element?.tagName === 'table') this.add(scope.element, () => scope)
    for (const mark of scope.marks)
      if (mark.element.tagName === 'table') this.add(mark.element, () => scope.inside(mark))
    return this.rows
  }

  private addAround(row: Element): Map<Element, Row> {
    const parent = this.outline().parentOf(row)
    const table = parent?.tagName === 'table' ? parent : parent && this.outline().parentOf(parent)
    if (table?.tagName === 'table') this.add(table, () => Scope.of(table))
    return this.rows
  }

  private add(table: Element, content: () => Scope): void {
    if (this.done.has(table)) return
    this.done.add(table)
    new Table(table, { content: content(), quota: this.quota, rows: this.rows })
  }
}
