import type { DataNode, Shape } from '../model/node.ts'
import type { Origin, Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'

// V8 copies a shorter slice anyway.
const SHORTEST_SLICE = 13

/** A copy of a text, which `join` makes. V8 keeps the whole of a string in memory for as long as a slice of it lives. */
export const ownCopy = (text: string): string =>
  text.length < SHORTEST_SLICE ? text : [text[0], text.slice(1)].join('')

/** The same page, with no text that keeps its HTML in memory. */
export const detached = (page: Page): Page => ({
  ...page,
  title: ownCopy(page.title),
  base: ownCopy(page.base),
  data: detachedNodes(page.data),
})

const detachedNodes = (nodes: readonly DataNode[]): readonly DataNode[] =>
  nodes.length === 0 ? nodes : nodes.map((node) => new DetachedNode(node))

/** It is its own origin, which saves an object for each of a large site's millions of nodes. */
class DetachedNode implements DataNode, Origin {
  readonly label: string
  readonly value: string
  readonly attributes: readonly DataNode[]
  readonly children: readonly DataNode[]
  readonly shape: Shape
  readonly text: string
  readonly origin: Origin = this
  readonly rendering: Rendering
  readonly start: number
  readonly end: number

  constructor({ label, value, attributes, children, shape, text, origin }: DataNode) {
    this.label = label
    this.text = ownCopy(text)
    this.value = value === text ? this.text : ownCopy(value)
    this.attributes = detachedNodes(attributes)
    this.children = detachedNodes(children)
    this.shape = shape
    this.rendering = origin.rendering
    this.start = origin.start
    this.end = origin.end
  }
}
