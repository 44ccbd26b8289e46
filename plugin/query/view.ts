import { inOrder } from '../data/order.ts'
import type { DataNode, Page } from '../model/page.ts'
import type { Selector } from './selector.ts'

/** The DOM's numbers, which both query engines expect. */
export const [ELEMENT, ATTRIBUTE, TEXT, DOCUMENT] = [1, 2, 3, 9] as const

// Indexes put a node's attributes before its text, and that before its children.
const FIRST_ATTRIBUTE = -(2 ** 20)
const OWN_TEXT = -1

/** A page and its place among the site's. */
export interface RankedPage {
  readonly page: Page
  readonly rank: number
  /** The snapshot that the page is in, which hidden properties such as `_members` need. */
  readonly site?: Selector | undefined
}

/**
 * A data node in its place, with as much of the DOM as XPath needs. Views are made on the way and not kept, so a site
 * costs no memory for them; two views of one node are told to be the same by `documentOrder`, not by `===`.
 */
export class View {
  readonly nodeType: number
  /** For a text node, the element that it is in. */
  readonly node: DataNode
  readonly parentNode: View | null
  readonly index: number
  readonly home: RankedPage
  /** Counted from `<page>`, so that a record is the same node under its page's root and under the site's. */
  readonly depth: number

  constructor(nodeType: number, node: DataNode, parent: View | null, index: number, home: RankedPage, depth: number) {
    this.nodeType = nodeType
    this.node = node
    this.parentNode = parent
    this.index = index
    this.home = home
    this.depth = depth
  }

  get page(): Page {
    return this.home.page
  }

  /** Every page that the record was merged from. */
  get pages(): readonly Page[] {
    return [this.page]
  }

  get root(): View {
    return this.parentNode?.root ?? this
  }

  /** The element of an attribute, under the DOM's name for it. */
  get ownerElement(): View | null {
    return this.nodeType === ATTRIBUTE ? this.parentNode : null
  }

  get nodeName(): string {
    return this.nodeType === ELEMENT || this.nodeType === ATTRIBUTE ? this.node.label : ''
  }

  get nodeValue(): string {
    return this.node.value
  }

  /** XPath's string value. */
  get string(): string {
    return this.nodeType === TEXT ? this.node.value : joinedValues(this.node, '')
  }

  /** The value as keys and sorting see it: unlike in `string`, the values of children stand apart. */
  get words(): string {
    return this.nodeType === TEXT ? this.node.value : joinedValues(this.node, ' ')
  }

  get firstChild(): View | null {
    return this.childAt(OWN_TEXT) ?? this.childAt(0)
  }

  get nextSibling(): View | null {
    return this.nodeType === ATTRIBUTE ? null : (this.parentNode?.childAt(this.index + 1) ?? null)
  }

  get previousSibling(): View | null {
    return this.nodeType === ATTRIBUTE ? null : (this.parentNode?.childAt(this.index - 1) ?? null)
  }

  get attributes(): View[] {
    if (this.nodeType !== ELEMENT) return []
    return this.node.attributes.map((node, at) => this.inner(ATTRIBUTE, node, FIRST_ATTRIBUTE + at))
  }

  childAt(index: number): View | null {
    if (this.nodeType === TEXT || this.nodeType === ATTRIBUTE) return null
    if (index < 0) return index === OWN_TEXT && this.node.value ? this.inner(TEXT, this.node, index) : null
    const child = this.node.children[index]
    return child ? this.inner(ELEMENT, child, index) : null
  }

  private inner(nodeType: number, node: DataNode, index: number): View {
    return new View(nodeType, node, this, index, this.home, this.depth + 1)
  }
}

function joinedValues({ value, children }: DataNode, gap: string): string {
  let text = value
  for (const child of children) {
    const more = joinedValues(child, gap)
    text = text && more ? text + gap + more : text || more
  }
  return text
}

/** Negative if `a` comes first, and zero if both are views of one node. */
function documentOrder(a: View, b: View): number {
  if (a === b) return 0
  if (a.home !== b.home) return a.home.rank - b.home.rank
  if (a.depth > b.depth) return (a.parentNode && documentOrder(a.parentNode, b)) || 1
  if (a.depth < b.depth) return -documentOrder(b, a)
  if (a.depth <= 0 || !a.parentNode || !b.parentNode) return 0
  return documentOrder(a.parentNode, b.parentNode) || a.index - b.index
}

/** Each node once, in document order. */
export const inDocumentOrder = (views: readonly View[]): readonly View[] => inOrder(views, documentOrder)
