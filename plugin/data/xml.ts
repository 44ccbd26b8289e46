import type { DataNode, Page } from '../model/page.ts'

const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
}
// Front matter and URLs have not been through the reader, so they may hold characters that XML forbids.
const SPECIAL_IN_TEXT = /[&<>]|[^\t\n -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu
const SPECIAL_IN_ATTRIBUTE = /[&<>"]|[^ -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu

const escaped = (text: string, special: RegExp): string => text.replace(special, (found) => ESCAPES[found] ?? '')

export const xmlText = (text: string): string => escaped(text, SPECIAL_IN_TEXT)

export const xmlAttribute = (name: string, value: string): string =>
  ` ${name}="${escaped(value, SPECIAL_IN_ATTRIBUTE)}"`

/** The names and values of the attributes of `<page>`. */
export const pageAttributes = ({ url, attributes }: Page): [string, string][] => [
  ['url', url],
  ...Object.entries(attributes).filter(([name]) => name !== 'url'),
]

export const PAGE_XML_START = '<?xml version="1.0" encoding="UTF-8"?>\n<page'

/** A page's data as an XML document. */
export function pageXml(page: Page): string {
  const attributes = pageAttributes(page).map(([name, value]) => xmlAttribute(name, value))
  return `${PAGE_XML_START}${attributes.join('')}>${childrenXml(page.data, '\n')}</page>\n`
}

/** `margin` is the line break and indentation of the node's own line, or empty to keep it all on one. */
function nodeXml({ label, attributes, value, children }: DataNode, margin: string): string {
  let xml = `<${label}`
  for (const attribute of attributes) xml += xmlAttribute(attribute.label, attribute.value)
  // Indentation beside a value would become part of it.
  return `${xml}>${xmlText(value)}${childrenXml(children, value ? '' : margin)}</${label}>`
}

function childrenXml(children: readonly DataNode[], margin: string): string {
  if (children.length === 0) return ''
  const inner = margin && `${margin}  `
  let xml = ''
  for (const child of children) xml += inner + nodeXml(child, inner)
  return xml + margin
}

/** Where the XML of an HTML file goes: `a/index.html` gives `a/index.parselet.xml`. */
export const xmlPathFor = (htmlPath: string): string => `${htmlPath.replace(/\.[^./\\]*$/, '')}.parselet.xml`
