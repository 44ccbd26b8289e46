import type { Element, Root } from 'hast'
import type { Surroundings } from '../components/component.ts'
import { Outline } from '../html/outline.ts'
import type { Scope } from '../html/scope.ts'
import { selectAll } from '../html/select.ts'
import { Tables } from '../html/tables.ts'
import { resolveUrl } from '../html/url.ts'
import { memoised, once } from '../model/lazy.ts'

/** What components may know, for each annotated element of one page. Nothing is worked out until one asks. */
export function surroundingsIn(
  tree: Root,
  base: string,
  names: readonly string[],
): (element: Element, content?: Scope) => Surroundings {
  const outline = once(() => new Outline(tree))
  const tables = once(() => new Tables(outline))
  const languageOf = (element: Element | undefined): string => {
    const own = element?.properties.lang ?? element?.properties.xmlLang
    return typeof own === 'string' ? own.trim().toLowerCase() : element ? languageOf(outline().parentOf(element)) : ''
  }
  return (element, content) => {
    const lang = once(() => languageOf(element))
    return {
      names,
      resolveUrl: (link) => resolveUrl(link, base),
      rowOf: (row) => tables().rowOf(row, content),
      headingAbove: (scope, cursor, rank) => outline().headingAbove(scope, cursor, rank),
      matching: memoised((selector: string) => new Set(selectAll(selector, element))),
      get lang() {
        return lang()
      },
    }
  }
}
