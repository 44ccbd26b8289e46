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

  /** The value as keys and sorting see it. */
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

/** The same for one node and no other, even for a merged record and the copy that it stands in place of. */
export const nodeId = ({ parentNode, index }: XmlNode): string => `${parentNode ? nodeId(parentNode) : 'n'}.${index}`
