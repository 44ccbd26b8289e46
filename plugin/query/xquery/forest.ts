import type { IDocumentWriter, IDomFacade, INodesFactory } from 'fontoxpath'
import { LABEL } from '../../language/parse.ts'
import { kept } from '../../model/lazy.ts'
import { UsageError } from '../../model/message.ts'
import { quote } from '../../model/wording.ts'
import { ATTRIBUTE, ELEMENT, TEXT, type View } from '../view.ts'
import { COMMENT, XmlNode } from './nodes.ts'

const INSTRUCTION = 7
const NAME = new RegExp(`^${LABEL.source}(?::${LABEL.source})?$`, 'u')

/** Makes the nodes that queries build. Trees are ordered as they were made. */
export class NodeFactory {
  #made = 0

  root(node: XmlNode): XmlNode {
    return node.placed(null, ++this.#made)
  }

  createElementNS(namespace: string | null, name: string): XmlNode {
    return this.root(new XmlNode(ELEMENT, checked(name), '', namespace || null))
  }

  createAttributeNS(namespace: string | null, name: string): XmlNode {
    return this.root(attribute(namespace, name, ''))
  }

  createTextNode(text: string): XmlNode {
    return this.root(new XmlNode(TEXT, '', text))
  }

  createComment(text: string): XmlNode {
    return this.root(new XmlNode(COMMENT, '', text))
  }

  createProcessingInstruction(target: string, text: string): XmlNode {
    return Object.assign(this.root(new XmlNode(INSTRUCTION, checked(target), text)), { target })
  }
}

// A computed name can come from a page, and the engine lets markup through in one.
function checked(name: string): string {
  if (!NAME.test(name)) throw new UsageError(`Expected the name of an element or attribute, not ${quote(name)}`)
  return name
}

const attribute = (namespace: string | null, name: string, value: string): XmlNode =>
  new XmlNode(ATTRIBUTE, checked(name), value, namespace || null)

/** All the nodes of one snapshot: the site's tree, and those beside it. */
export class Forest extends NodeFactory {
  /** The document node above `<site>`. */
  readonly document: XmlNode
  readonly #site: XmlNode
  readonly #apart = new Map<View, XmlNode>()

  constructor(site: View) {
    super()
    this.document = XmlNode.of(site.root, null, 0)
    this.#site = this.document.childNodes[0] as XmlNode
  }

  /** The node of the site's tree that a view shows. A merged record, or one of another snapshot, stands apart. */
  nodeOf(view: View): XmlNode {
    if (view.depth < 0) return view.nodeType === ELEMENT ? this.#site : this.document
    const parent = view.depth === 0 ? this.#site : this.nodeOf(view.parentNode as View)
    const found = view.depth === 0 ? parent.childNodes[view.home.rank] : below(parent, view)
    if (found?.view?.node === view.node && view.pages.length === 1) return found
    const isInPlace = found && found.view?.page === view.page
    return kept(this.#apart, view, () =>
      isInPlace ? XmlNode.of(view, parent, found.index) : this.root(XmlNode.of(view, null, 0)),
    )
  }
}

function below(parent: XmlNode, { nodeType, index }: View): XmlNode | undefined {
  if (nodeType === ATTRIBUTE) return parent.attributes.find((node) => node.index === index)
  return parent.childNodes[parent.value ? index + 1 : index]
}

const sibling = (node: XmlNode, step: number): XmlNode | null =>
  (node.nodeType !== ATTRIBUTE && node.parentNode?.childNodes[node.index + step]) || null

/** How the engine reads nodes. */
export const reader = {
  getAllAttributes: (node: XmlNode) => node.attributes,
  getAttribute: (node: XmlNode, name: string) => node.attributes.find((it) => it.nodeName === name)?.value ?? null,
  getChildNodes: (node: XmlNode) => node.childNodes,
  getData: (node: XmlNode) => node.value,
  getFirstChild: (node: XmlNode) => node.childNodes[0] ?? null,
  getLastChild: (node: XmlNode) => node.childNodes.at(-1) ?? null,
  getNextSibling: (node: XmlNode) => sibling(node, 1),
  getPreviousSibling: (node: XmlNode) => sibling(node, -1),
  getParentNode: (node: XmlNode) => node.parentNode,
} as object as IDomFacade

/** How the engine fills the nodes that it builds. It only ever appends. */
export const writer = {
  insertBefore: (parent: XmlNode, child: XmlNode) => parent.append(child),
  setAttributeNS: (node: XmlNode, namespace: string, name: string, value: unknown) =>
    node.append(attribute(namespace, name, String(value))),
} as object as IDocumentWriter

/** The engine builds no documents, which is all that a `NodeFactory` lacks. */
export const asEngineFactory = (factory: NodeFactory): INodesFactory => factory as object as INodesFactory
