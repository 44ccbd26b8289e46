import type { Element } from 'hast'
import { find, html, type Info } from 'property-information'
import { cleanText } from './reading.ts'

/** The hast properties that hold one URL. */
export const URL_PROPERTIES: ReadonlySet<string> = new Set(
  'href src action formAction poster cite data longDesc background xLinkHref'.split(' '),
)

export const attributeNamed = (name: string): Info => find(html, name.toLowerCase())

/** An attribute's text; a URL comes resolved. Undefined if the element does not have it. */
export function attributeOf(
  element: Element,
  attribute: Info,
  page: { resolveUrl(link: string): string },
): string | undefined {
  const value = element.properties[attribute.property]
  if (value === undefined || value === null || value === false) return undefined
  if (URL_PROPERTIES.has(attribute.property)) return page.resolveUrl(String(value))
  const written = value === true ? '' : Array.isArray(value) ? value.join(attribute.commaSeparated ? ', ' : ' ') : value
  return cleanText(String(written)).trim()
}
