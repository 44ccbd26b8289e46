import type { Element, Properties } from 'hast'
import { find, html } from 'property-information'
import { cleanText } from './reading.ts'

/** The hast properties that hold one URL. */
export const URL_PROPERTIES: ReadonlySet<string> = new Set(
  'href src action formAction poster cite data longDesc background xLinkHref'.split(' '),
)

/** How hast keeps an attribute. */
export interface Attribute {
  readonly property: string
  readonly commaSeparated: boolean
}

export const attributeNamed = (name: string): Attribute => find(html, name.toLowerCase())

/** An attribute's text; a URL comes resolved. Undefined if the element does not have it. */
export function attributeOf(
  element: Element,
  attribute: Attribute,
  page: { resolveUrl(link: string): string },
): string | undefined {
  const value = element.properties[attribute.property]
  if (value === undefined || value === null || value === false) return undefined
  if (URL_PROPERTIES.has(attribute.property)) return page.resolveUrl(String(value))
  return cleanText(attributeText(value, attribute)).trim()
}

/** A hast property's value as HTML writes it. */
export function attributeText(value: Properties[string], { commaSeparated }: Attribute): string {
  if (Array.isArray(value)) return value.join(commaSeparated ? ', ' : ' ')
  return value === true ? '' : String(value)
}
