// What a query built, as records for templates and for XPath.
import { verbatimRendering } from '../../../html/rendering.ts'
import { groupBy } from '../../../model/group.ts'
import { once } from '../../../model/lazy.ts'
import { UsageError } from '../../../model/message.ts'
import { type DataNode, type Shape, shapeOf } from '../../../model/node.ts'
import { ELEMENT, TEXT } from '../../view.ts'
import type { XmlNode } from '../nodes.ts'
import { htmlOf } from './html.ts'

const elementsIn = ({ childNodes }: XmlNode): XmlNode[] => childNodes.filter(({ nodeType }) => nodeType === ELEMENT)
const byName = (nodes: readonly XmlNode[]) => groupBy(nodes, ({ nodeName }) => nodeName)

const ownText = ({ childNodes }: XmlNode): string =>
  childNodes.map(({ nodeType, value }) => (nodeType === TEXT ? value : '')).join('')

/** No expression gives built elements a shape, so those of one name share the one that fits them all. */
export function builtShapes(elements: readonly XmlNode[], repeatsOnSite: (label: string) => boolean): Shape[] {
  return [...byName(elements)].map(([label, alike]) => {
    const attributes = [...byName(alike.flatMap((element) => element.attributes)).keys()]
    const reserved = [label, ...attributes].find((name) => name.startsWith('_'))
    if (reserved) throw new UsageError(`Expected a label that does not start with \`_\`, not \`${reserved}\``)
    const fields = [
      ...attributes.map((name) => ({ ...shapeOf(name), isAttribute: true })),
      ...builtShapes(alike.flatMap(elementsIn), repeatsOnSite),
    ]
    const repeats = repeatsOnSite(label) || new Set(alike.map(({ parentNode }) => parentNode)).size < alike.length
    return { ...shapeOf(label, { repeats, fields }), hasValue: fields.length === 0 || alike.some(ownText) }
  })
}

export function builtData(node: XmlNode, shapes: readonly Shape[]): DataNode {
  const isElement = node.nodeType === ELEMENT
  const shape = shapes.find(({ label, isAttribute }) => label === node.nodeName && isAttribute !== isElement) as Shape
  const rendering = once(() => verbatimRendering('', '', htmlOf([node])))
  return {
    label: node.nodeName,
    value: isElement ? ownText(node) : node.value,
    attributes: node.attributes.map((attribute) => builtData(attribute, shape.fields)),
    children: elementsIn(node).map((child) => builtData(child, shape.fields)),
    shape,
    get text() {
      return node.words
    },
    get origin() {
      return { rendering: rendering(), start: 0, end: rendering().html.length }
    },
  }
}
