import { xmlAttribute, xmlText } from '../../../data/xml.ts'
import { ATTRIBUTE, DOCUMENT, ELEMENT, TEXT } from '../../view.ts'
import { COMMENT, type XmlNode } from '../nodes.ts'

/** The namespaces in force, by prefix. */
type Declared = Readonly<Record<string, string>>

export function xmlOf(node: XmlNode, outer: Declared = {}): string {
  const { nodeType, nodeName, value } = node
  if (nodeType === TEXT || nodeType === ATTRIBUTE) return xmlText(value)
  if (nodeType === COMMENT) return `<!--${value.replace(/-(?=-|$)/g, '- ')}-->`
  if (nodeType === DOCUMENT) return node.childNodes.map((child) => xmlOf(child)).join('')
  if (nodeType !== ELEMENT) return `<?${nodeName} ${value}?>`
  const declared = { ...outer }
  let tag = `<${nodeName}`
  for (const { prefix, namespaceURI } of [node, ...node.attributes.filter(({ prefix }) => prefix)]) {
    const name = prefix ? `xmlns:${prefix}` : 'xmlns'
    if (prefix !== 'xml' && (declared[name] ?? '') !== (namespaceURI ?? ''))
      tag += xmlAttribute(name, namespaceURI ?? '')
    declared[name] = namespaceURI ?? ''
  }
  for (const attribute of node.attributes) tag += xmlAttribute(attribute.nodeName, attribute.value)
  const content = node.childNodes.map((child) => xmlOf(child, declared)).join('')
  return content ? `${tag}>${content}</${nodeName}>` : `${tag}/>`
}
