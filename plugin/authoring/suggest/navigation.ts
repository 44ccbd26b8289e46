import type { Element } from 'hast'
import { furnitureIn } from '../../components/heuristic/entries/furniture.ts'
import type { Scope } from '../../html/scope.ts'
import type { Trial } from './trial.ts'

const SIDEBAR = /(?:^|[\s_-])(?:side-?(?:bar|menu)?|social)(?:$|[\s_\d-])/i
const LONGEST_MENU_ITEM = 24

/** What `#entry` passes over, and sidebars. A name such as `with-sidebar` on the page's main part makes none. */
export function furnitureOf(page: Scope): Element[] {
  const sidebars = page.marks.filter(
    ({ element, start, end }) => isSidebar(element) && (end - start) * 2 < page.text.length,
  )
  return [...furnitureIn(page), ...sidebars].map(({ element }) => element)
}

const isSidebar = ({ tagName, properties: { id, className } }: Element): boolean =>
  tagName === 'aside' || SIDEBAR.test([id, className].flat().join(' '))

/** Nothing says so, but it is a few short links into the site. */
export function looksLikeMenu({ expression, records }: Trial): boolean {
  const isMenuItem = ({ label, value }: { label: string; value: string }): boolean =>
    label === 'section' ||
    (label === 'title' && value.length <= LONGEST_MENU_ITEM) ||
    (label === 'url' && value.startsWith('/'))
  return expression === '#links' && records.length <= 12 && records.every(({ children }) => children.every(isMenuItem))
}
