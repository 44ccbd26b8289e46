import type { Element, Root } from 'hast'
import type { Surroundings } from '../components/component.ts'
import { Outline } from '../html/outline.ts'
import type { Scope } from '../html/scope.ts'
import { selectAll } from '../html/select.ts'
import { Tables } from '../html/tables.ts'
import { resolveUrl } from '../html/url.ts'
import { memoised, once } from '../model/lazy.ts'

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

// A class, since the getter of an object literal would keep the whole tree alive until a full garbage collection.
class ElementSurroundings implements Surroundings {
  readonly names: readonly string[]
  readonly matching: Surroundings['matching']
  readonly resolveUrl: Surroundings['resolveUrl']
  readonly rowOf: Surroundings['rowOf']
  readonly headingAbove: Surroundings['headingAbove']
  private readonly language: () => string

  constructor({ base, names, outline, tables }: PageFacts, element: Element, content: Scope | undefined) {
    this.names = names
    this.matching = memoised((selector: string) => new Set(selectAll(selector, element)))
    this.resolveUrl = (link) => resolveUrl(link, base)
    this.rowOf = (row) => tables().rowOf(row, content)
    this.headingAbove = (scope, cursor, rank) => outline().headingAbove(scope, cursor, rank)
    this.language = once(() => languageOf(element, outline))
  }

  get lang(): string {
    return this.language()
  }
}

function languageOf(element: Element | undefined, outline: () => Outline): string {
  const own = element?.properties.lang ?? element?.properties.xmlLang
  if (typeof own === 'string') return own.trim().toLowerCase()
  return element ? languageOf(outline().parentOf(element), outline) : ''
}
