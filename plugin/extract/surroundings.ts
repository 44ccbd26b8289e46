import type { Element, Root } from 'hast'
import type { Surroundings } from '../components/component.ts'
import { slotQuota } from '../html/grid.ts'
import { Outline } from '../html/outline.ts'
import { selectAll } from '../html/select.ts'
import { Table } from '../html/table.ts'
import { resolveUrl } from '../html/url.ts'
import { memoised, once } from '../model/lazy.ts'

/** What components may know, for each element of one page. Nothing is worked out until one asks. */
export function surroundingsIn(tree: Root, base: string, names: readonly string[]): (element: Element) => Surroundings {
  const outline = once(() => new Outline(tree))
  const slots = slotQuota()
  const shared: Omit<Surroundings, 'lang' | 'matching'> = {
    names,
    resolveUrl: (link) => resolveUrl(link, base),
    parentOf: (element) => outline().parentOf(element),
    tableOf: memoised((table: Element) => new Table(table, slots)),
    headingAbove: (scope, cursor, rank) => outline().headingAbove(scope, cursor, rank),
  }
  const languageOf = (element: Element | undefined): string => {
    const own = element?.properties.lang ?? element?.properties.xmlLang
    return typeof own === 'string' ? own.trim().toLowerCase() : element ? languageOf(shared.parentOf(element)) : ''
  }
  return (element) => {
    const lang = once(() => languageOf(element))
    return {
      ...shared,
      matching: memoised((selector: string) => new Set(selectAll(selector, element))),
      get lang() {
        return lang()
      },
    }
  }
}
