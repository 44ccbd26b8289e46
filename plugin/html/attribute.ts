import type { Element } from 'hast'
import { find, html } from 'property-information'
import { cleanText } from './reading.ts'

/** The hast properties that hold one URL. */
export const URL_PROPERTIES: ReadonlySet<string> = new Set(
  'href src action formAction poster cite data longDesc background xLinkHref'.split(' '),
)

/** An attribute's text, by its name in HTML; a URL comes resolved. Undefined if the element does not have it. */
export function attributeOf(
  element: Element,
  name: string,
  page: { resolveUrl(link: string): string },
): string | undefined {
  const { property, commaSeparated } = find(html, name.toLowerCase())
  const value = element.properties[property]
  if (value === undefined || value === null || value === false) return undefined
  const written = value === true ? '' : Array.isArray(value) ? value.join(commaSeparated ? ', ' : ' ') : String(value)
  return cleanText(URL_PROPERTIES.has(property) ? page.resolveUrl(written) : written).trim()
}
