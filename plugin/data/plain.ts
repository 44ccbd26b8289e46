import type { Page } from '../model/page.ts'
import { type DataNode, isLeaf, type Shape } from '../model/page.ts'
import { pageAttributes } from './xml.ts'

export type PlainValue = string | PlainObject
export interface PlainObject {
  [label: string]: PlainValue | PlainValue[]
}

/** Makes the object that a node's fields go into. */
type ObjectMaker = (node: DataNode) => PlainObject

const emptyObject: ObjectMaker = () => ({})

/** A page's data as JSON holds it. */
export function pageJson(page: Page): PlainObject {
  const json: PlainObject = {}
  for (const [name, value] of pageAttributes(page)) json[attributeKey(name, page.shapes)] = value
  for (const shape of page.shapes) setField(json, shape.label, page.data, shape, emptyObject)
  return json
}

/**
 * A string for a leaf, else an object keyed by label. Which it is, and what is an array, depends on the shape alone.
 */
export function plainValue(node: DataNode, makeObject = emptyObject, shape = node.shape): PlainValue {
  if (isLeaf(shape)) return node.value
  const object = makeObject(node)
  if (shape.hasValue) object._value = node.value
  for (const field of shape.fields) {
    if (field.isAttribute) setField(object, attributeKey(field.label, shape.fields), node.attributes, field, makeObject)
    else setField(object, field.label, node.children, field, makeObject)
  }
  return object
}

function setField(object: PlainObject, key: string, nodes: readonly DataNode[], shape: Shape, make: ObjectMaker): void {
  if (shape.repeats) {
    object[key] = nodes.filter(({ label }) => label === shape.label).map((node) => plainValue(node, make, shape))
    return
  }
  const node = nodes.find(({ label }) => label === shape.label)
  if (node) object[key] = plainValue(node, make, shape)
}

/** An attribute keeps its `@` only where a child can have the same name. */
const attributeKey = (name: string, siblings: readonly Shape[]): string =>
  siblings.some(({ label, isAttribute }) => label === name && !isAttribute) ? `@${name}` : name
