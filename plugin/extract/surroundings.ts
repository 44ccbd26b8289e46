import type { Element, Root } from 'hast'
import type { Surroundings } from '../components/component.ts'
import { Outline } from '../html/outline.ts'
import type { Cursor, Scope } from '../html/scope.ts'
import { selectorTest } from '../html/select.ts'
import type { Row } from '../html/table.ts'
import { Tables } from '../html/tables.ts'
import { resolveUrl } from '../html/url.ts'
import { kept, once } from '../model/lazy.ts'

/** What the annotated elements of one page share. */
interface PageFacts {
  readonly base: string
  readonly names: readonly string[]
  outline(): Outline
  tables(): Tables
}

/** What components may know, for each annotated element of one page. Nothing is worked out until one asks. */
export function surroundingsIn(
  tree: Root,
  base: string,
  names: readonly string[],
): (element: Element, content?: Scope) => Surroundings {
  const outline = once(() => new Outline(tree))
  const page = { base, names, outline, tables: once(() => new Tables(outline)) }
  return (element, content) => new ElementSurroundings(page, element, content)
}

// Methods, since V8 keeps a closure that is a getter or is assigned to a property, and so the tree, until a full collection.
class ElementSurroundings implements Surroundings {
  readonly names: readonly string[]
  private readonly page: PageFacts
  private readonly element: Element
  private readonly content: Scope | undefined
  private readonly matches = new Map<string, (element: Element) => boolean>()
  private language: string | undefined = undefined

  constructor(page: PageFacts, element: Element, content: Scope | undefined) {
    this.names = page.names
    this.page = page
    this.element = element
    this.content = content
  }

  get lang(): string {
    this.language ??= languageOf(this.element, this.page.outline)
    return this.language
  }

  resolveUrl(link: string): string {
    return resolveUrl(link, this.page.base)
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
  if (typeof own === 'string') return own.trim().toLowerCase()
  return element ? languageOf(outline().parentOf(element), outline) : ''
}
