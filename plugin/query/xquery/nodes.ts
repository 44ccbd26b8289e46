import type { IDocumentWriter, IDomFacade, INodesFactory } from 'fontoxpath'
import { LABEL } from '../../language/parse.ts'
import { kept } from '../../model/lazy.ts'
import { UsageError } from '../../model/message.ts'
import { quote } from '../../model/wording.ts'
import { isResult } from '../merge.ts'
import { ATTRIBUTE, DOCUMENT, ELEMENT, TEXT, type View } from '../view.ts'

export const COMMENT = 8

/**
 * A node as fontoxpath sees it: one of the site's, or one that a query built. The engine tells nodes apart by identity,
 * so unlike a view it is kept once it has been reached.
 */
export class XmlNode {
  readonly nodeType: number
  readonly nodeName: string
  readonly localName: string
  readonly namespaceURI: string | null
  readonly view: View | undefined
  value: string
  parentNode: XmlNode | null = null
  /** Its place among its parent's attributes (negative) or children; for a root, among the roots. */
  index = 0
  #attributes: XmlNode[] | undefined
  #childNodes: XmlNode[] | undefined

  constructor(nodeType: number, name: string, value: string, namespace: string | null = null, view?: View) {
    this.nodeType = nodeType
    this.nodeName = name
    this.localName = view ? name : name.slice(name.indexOf(':') + 1)
    this.namespaceURI = namespace
    this.view = view
    this.value = value
  }

  static of(view: View, parent: XmlNode | null, index: number): XmlNode {
    return new XmlNode(view.nodeType, view.nodeName, view.nodeValue, null, view).placed(parent, index)
  }

  get prefix(): string | null {
    return this.nodeName === this.localName ? null : this.nodeName.slice(0, this.nodeName.indexOf(':'))
  }

  get attributes(): XmlNode[] {
    this.#attributes ??= this.view?.attributes.map((view) => XmlNode.of(view, this, view.index)) ?? []
    return this.#attributes
  }

  get childNodes(): XmlNode[] {
    if (this.#childNodes) return this.#childNodes
    const children: XmlNode[] = []
    for (let view = this.view?.firstChild; view; view = view.nextSibling) {
      children.push(XmlNode.of(view, this, children.length))
    }
    // An array that has grown has room to spare, which `slice` leaves behind.
    this.#childNodes = children.slice()
    return this.#childNodes
  }

  /** XPath's string value. */
  get string(): string {
    return this.view?.string ?? this.#joined((child) => child.string, '')
  }

  /** The value that keys and sorting use. Unlike in `string`, a space separates the values of children. */
  get words(): string {
    return this.view?.words ?? this.#joined((child) => child.words.trim(), ' ')
  }

  #joined(textOf: (child: XmlNode) => string, gap: string): string {
    if (this.nodeType !== ELEMENT && this.nodeType !== DOCUMENT) return this.value
    const parts = this.childNodes.filter(({ nodeType }) => nodeType === ELEMENT || nodeType === TEXT)
    return parts.map(textOf).filter(Boolean).join(gap)
  }

  placed(parent: XmlNode | null, index: number): this {
    this.parentNode = parent
    this.index = index
    return this
  }

  append(node: XmlNode): void {
    const last = this.childNodes.at(-1)
    if (node.nodeType === ATTRIBUTE) this.attributes.push(node.placed(this, this.attributes.length - 2 ** 20))
    else if (node.nodeType === TEXT && last?.nodeType === TEXT) last.value += node.value
    else this.childNodes.push(node.placed(this, this.childNodes.length))
  }

  /** The engine calls it on what it has built, but `append` has joined the texts already. */
  normalize(): void {}
}

/** Negative if `a` comes first, and zero for one node. The engine's own comparison scans all the siblings. */
export function nodeOrder(a: XmlNode, b: XmlNode): number {
  if (a.parentNode === b.parentNode) return a.index - b.index
  const deeper = depthOf(a) - depthOf(b)
  if (deeper < 0) return -nodeOrder(b, a)
  if (deeper > 0) return nodeOrder(a.parentNode as XmlNode, b) || 1
  return nodeOrder(a.parentNode as XmlNode, b.parentNode as XmlNode) || a.index - b.index
}

const depthOf = ({ parentNode }: XmlNode): number => (parentNode ? depthOf(parentNode) + 1 : 0)

/** A string that identifies a node. A merged record has the same one as the copy that it replaces. */
export const nodeId = ({ parentNode, index }: XmlNode): string => `${parentNode ? nodeId(parentNode) : 'n'}.${index}`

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
export class SnapshotNodes extends NodeFactory {
  /** The document node above `<site>`. */
  readonly document: XmlNode
  readonly #site: XmlNode
  readonly #apart = new Map<View, XmlNode>()

  constructor(site: View) {
    super()
    this.document = XmlNode.of(site.root, null, 0)
    this.#site = this.document.childNodes[0] as XmlNode
  }

  /**
   * Gives the node for a view. A merged record, or a record of another snapshot, gets a node outside the site's tree.
   */
  nodeOf(view: View): XmlNode {
    if (view.depth < 0) return view.nodeType === ELEMENT ? this.#site : this.document
    const parent = view.depth === 0 ? this.#site : this.nodeOf(view.parentNode as View)
    const found = view.depth === 0 ? parent.childNodes[view.home.rank] : below(parent, view)
    if (found?.view?.node === view.node && !isResult(view)) return found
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
