import type { Element } from 'hast'
import type { Trial } from './trial.ts'

const NAMED =
  /(?:^|[\s_-])(?:[gs]?nav(?:i|bar|igation)?|menu(?:bar)?|breadcrumbs?|pankuzu|pagination|pager|toc|sidebar|footer|header|social)(?:$|[\s_\d-])/i
const LONGEST_MENU_ITEM = 24

/** The markup says that this is navigation. A name such as `has-sidebar` on the page's main part does not. */
export function isNavigation(element: Element, holdsMostText: () => boolean): boolean {
  const { role, id, className } = element.properties
  if (element.tagName === 'nav' || /navigation|menu/.test(String(role))) return true
  const names = [element.tagName, id, className]
    .flat()
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1-$2')
  return NAMED.test(names) && !holdsMostText()
}

/** Nothing says so, but it is a few short links into the site. */
export function looksLikeMenu({ expression, records }: Trial): boolean {
  const isMenuItem = ({ label, value }: { label: string; value: string }): boolean =>
    label === 'section' ||
    (label === 'title' && value.length <= LONGEST_MENU_ITEM) ||
    (label === 'url' && value.startsWith('/'))
  return expression === '#links' && records.length <= 12 && records.every(({ children }) => children.every(isMenuItem))
}
