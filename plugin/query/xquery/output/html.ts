import type { ElementContent } from 'hast'
import { lazyPackage } from '../../../model/lazy.ts'
import { ATTRIBUTE, DOCUMENT, ELEMENT, TEXT } from '../../view.ts'
import { COMMENT, type XmlNode } from '../nodes.ts'

const serialising = lazyPackage<typeof import('hast-util-to-html')>('hast-util-to-html')

/** These hold no character references, so a `<` that could end them is escaped in their own language. */
const RAW_TEXT: Readonly<Record<string, string>> = { script: '\\u003C', style: '\\3C ' }

/** Nodes and text as HTML. A lone `<html>` gets its doctype. */
export function htmlOf(parts: readonly (XmlNode | string)[]): string {
  const children = parts.flatMap((part) => hastOf(part))
  const isPage = children.length === 1 && children[0]?.type === 'element' && children[0].tagName === 'html'
  const options = { characterReferences: { useNamedReferences: true } }
  return (isPage ? '<!DOCTYPE html>\n' : '') + serialising().toHtml({ type: 'root', children }, options)
}

function hastOf(node: XmlNode | string): ElementContent[] {
  if (typeof node === 'string') return [{ type: 'text', value: node }]
  const { nodeType, nodeName: tagName, value } = node
  if (nodeType === TEXT || nodeType === ATTRIBUTE) return hastOf(value)
  if (nodeType === COMMENT) return [{ type: 'comment', value }]
  if (nodeType === DOCUMENT) return node.childNodes.flatMap(hastOf)
  if (nodeType !== ELEMENT) return []
  const properties = Object.fromEntries(node.attributes.map((attribute) => [attribute.nodeName, attribute.value]))
  const sign = Object.hasOwn(RAW_TEXT, tagName) && RAW_TEXT[tagName]
  const children = sign ? hastOf(node.string.replace(/<(?=\/s|!--)/gi, sign)) : node.childNodes.flatMap(hastOf)
  return [{ type: 'element', tagName, properties, children }]
}
