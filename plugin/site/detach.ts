import { type DataNode, PageNode } from '../model/node.ts'
import type { Page } from '../model/page.ts'

// V8 copies a shorter slice anyway.
const SHORTEST_SLICE = 13

/** A copy of a text, which `join` makes. V8 keeps the whole of a string in memory for as long as a slice of it lives. */
export const ownCopy = (text: string): string =>
  text.length < SHORTEST_SLICE ? text : [text[0], text.slice(1)].join('')

/** The same page with this data, and with no text that keeps its HTML in memory. */
export function detached(
  { url, title, base, attributes, tags, shapes, rendering, attached }: Page,
  data: Page['data'],
): Page {
  return {
    url,
    title: ownCopy(title),
    base: ownCopy(base),
    attributes,
    tags,
    data: detachedNodes(data),
    shapes,
    rendering,
    attached,
  }
}

const detachedNodes = (nodes: readonly DataNode[]): readonly DataNode[] =>
  nodes.length === 0 ? nodes : nodes.map(detachedNode)

function detachedNode({ value, attributes, children, shape, text, origin, isDoubtful = false }: DataNode): DataNode {
  const ownText = ownCopy(text)
  const ownValue = value === text ? ownText : ownCopy(value)
  const node = new PageNode(
    shape,
    ownValue,
    ownText,
    origin.rendering,
    origin,
    detachedNodes(children),
    detachedNodes(attributes),
  )
  node.isDoubtful = isDoubtful
  return node
}
