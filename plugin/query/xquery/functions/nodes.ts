import type { ElementContent, RootContent } from 'hast'
import { find, html as htmlSchema, svg } from 'property-information'
import { inOrder } from '../../../data/order.ts'
import { parseFragment } from '../../../html/parse.ts'
import { attributeText } from '../../../html/reading.ts'
import { UsageError } from '../../../model/message.ts'
import type { DataNode } from '../../../model/page.ts'
import { HIDDEN_PROPERTIES, type HiddenProperty } from '../../hidden.ts'
import { ATTRIBUTE, ELEMENT, TEXT, type View } from '../../view.ts'
import type { NodeFactory } from '../nodes.ts'
import { nodeId, nodeOrder, XmlNode } from '../nodes.ts'
import { flattened, type NativeFunctions } from './context.ts'

function nodesIn(items: readonly unknown[]): readonly XmlNode[] {
  if (items.every((item) => item instanceof XmlNode)) return inOrder(items, nodeOrder)
  throw new UsageError('Expected only nodes here, not values (XPTY0004)')
}

function among(nodes: readonly unknown[], others: readonly unknown[], isAmong: boolean): XmlNode[] {
  const ids = new Set(nodesIn(others).map(nodeId))
  return nodesIn(nodes).filter((node) => ids.has(nodeId(node)) === isAmong)
}

const holds = ({ children }: DataNode, label: string): boolean =>
  children.some((child) => child.label === label || holds(child, label))

/** Unlike the engine's `//name`, it makes no nodes for the parts of the site that hold no such element. */
function descendantsNamed(from: XmlNode, name: string, found: XmlNode[] = []): XmlNode[] {
  if (from.nodeType === TEXT || (from.view && !holds(from.view.node, name))) return found
  for (const child of from.childNodes) {
    if (child.localName === name && child.nodeType === ELEMENT) found.push(child)
    descendantsNamed(child, name, found)
  }
  return found
}

export const ORDERING: NativeFunctions = {
  'in-order': ['item()*: node()*', (_, items) => nodesIn(flattened(items))],
  descendants: ['node(), xs:string: node()*', (_, node, name) => descendantsNamed(node, name)],
  among: ['array(*), array(*), xs:boolean: node()*', (_, nodes, others, isAmong) => among(nodes, others, isAmong)],
  precedes: ['node()?, node()?: xs:boolean?', (_, a, b) => a && b && nodeOrder(a, b) < 0],
  root: [': node()', ({ snapshotNodes }) => snapshotNodes.document],
  built: ['node(): node()', (_, node) => node],
}

function parsed(html: string, factory: NodeFactory): XmlNode[] {
  const nodesOf = (node: RootContent | ElementContent, inSvg: boolean): XmlNode[] => {
    if (node.type === 'text') return [factory.createTextNode(node.value)]
    if (node.type === 'comment') return [factory.createComment(node.value)]
    if (node.type !== 'element') return []
    const isSvg = inSvg || node.tagName === 'svg'
    const element = factory.root(new XmlNode(ELEMENT, node.tagName, ''))
    for (const [name, value] of Object.entries(node.properties)) {
      const info = find(isSvg ? svg : htmlSchema, name)
      element.append(new XmlNode(ATTRIBUTE, info.attribute, attributeText(value, info)))
    }
    for (const child of (node.content ?? node).children) for (const made of nodesOf(child, isSvg)) element.append(made)
    return [element]
  }
  return parseFragment(html).children.flatMap((node) => nodesOf(node, false))
}

function viewOf({ view }: XmlNode, name: string): View {
  if (view) return view
  throw new UsageError(`Expected one of the site’s nodes for \`${name}()\`, not one that the query built or copied`)
}

/** A hidden property of records, as a function that takes one. */
function hiddenFunction(name: string, { gives, kind, read }: HiddenProperty): NativeFunctions[string] {
  const type = { text: 'xs:string', texts: 'xs:string*', markup: 'node()*', records: 'node()*', data: 'item()*' }[gives]
  return [
    `node()?: ${type}`,
    ({ snapshotNodes }, node) => {
      const record = node ? viewOf(node, name) : undefined
      if (!record) return gives === 'text' ? '' : []
      if (kind && record.node.shape.kind !== kind) {
        throw new UsageError(`Expected a ${kind} for \`${name}()\`, not \`${record.nodeName}\``)
      }
      const value = read({ node: record.node, record })
      if (gives === 'markup') return parsed(value as string, snapshotNodes)
      if (gives === 'records') return (value as View[]).map((view) => snapshotNodes.nodeOf(view))
      return gives === 'text' ? value : [value].flat()
    },
  ]
}

/** The hidden properties of a record, as functions, and `parse-html`. */
export const RECORDS: NativeFunctions = {
  ...Object.fromEntries(Object.entries(HIDDEN_PROPERTIES).map(([name, each]) => [name, hiddenFunction(name, each)])),
  'parse-html': ['xs:string?: node()*', ({ snapshotNodes }, html) => parsed(html ?? '', snapshotNodes)],
}
