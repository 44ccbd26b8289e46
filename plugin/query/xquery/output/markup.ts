// Writes the nodes of a query's result as HTML or as XML.

import type { ElementContent } from 'hast'
import { find, html as htmlSchema } from 'property-information'
import { xmlAttribute, xmlText } from '../../../data/xml.ts'
import { serialising } from '../../../html/markup.ts'
import { ATTRIBUTE, DOCUMENT, ELEMENT, TEXT } from '../../view.ts'
import { COMMENT, type XmlNode } from '../nodes.ts'

/** `<script>` and `<style>` have no character references, so `<` is escaped in their own language. */
const RAW_TEXT: Readonly<Record<string, string>> = { script: '\\u003C', style: '\\3C ' }

/** Nodes and text as HTML. A lone `<html>` gets its doctype. */
export function htmlOf(parts: readonly (XmlNode | string)[]): string {
  const children = parts.flatMap((part) => hastOf(part))
  const isPage = children.length === 1 && children[0]?.type === 'element' && children[0].tagName === 'html'
  const options = { characterReferences: { useNamedReferences: true } }
  return (isPage ? '<!DOCTYPE html>\n' : '') + serialising().toHtml({ type: 'root', children }, options)
}

function hastOf(node: XmlNode | string, parent?: XmlNode): ElementContent[] {
  if (typeof node === 'string') return [{ type: 'text', value: node }]
  const { nodeType, nodeName: tagName, value } = node
  if (nodeType === TEXT || nodeType === ATTRIBUTE) return hastOf(value)
  if (nodeType === COMMENT) return [{ type: 'comment', value }]
  if (nodeType === DOCUMENT) return node.childNodes.flatMap((child) => hastOf(child, node))
  if (nodeType !== ELEMENT) return []
  // A browser would hide a record's `<title>` that is copied into the page's text.
  if (tagName === 'title' && parent && !holdsTitle(parent)) return hastOf(node.string)
  const sign = Object.hasOwn(RAW_TEXT, tagName) && RAW_TEXT[tagName]
  const children = sign
    ? hastOf(node.string.replace(/<(?=\/s|!--)/gi, sign))
    : node.childNodes.flatMap((child) => hastOf(child, node))
  return [{ type: 'element', tagName, properties: Object.fromEntries(node.attributes.map(propertyOf)), children }]
}

const holdsTitle = (parent: XmlNode): boolean => /^(?:html|head)$/.test(parent.nodeName) || isInSvg(parent)

const isInSvg = (node: XmlNode | null): boolean =>
  node !== null && (node.nodeName === 'svg' || isInSvg(node.parentNode))

/** The serialiser takes `checked=""` for false, so an empty boolean attribute becomes `true`. */
function propertyOf({ nodeName, value }: XmlNode): [string, string | true] {
  const isSet = value === '' && find(htmlSchema, nodeName).boolean
  return [nodeName, isSet || value]
}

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
