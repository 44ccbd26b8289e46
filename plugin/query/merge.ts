import type { DataNode, Shape } from '../model/node.ts'
import type { Page } from '../model/page.ts'
import { ELEMENT, View } from './view.ts'

/** One record made of several copies. It stands in the place of the copy that was kept. */
class MergedView extends View {
  readonly #pages: readonly Page[]

  constructor(kept: View, node: DataNode, pages: readonly Page[]) {
    super(kept.nodeType, node, kept.parentNode, kept.index, kept.home, kept.depth)
    this.#pages = pages
  }

  override get pages(): readonly Page[] {
    return this.#pages
  }
}

/** The kept copy, with the fields that it lacks taken from the first copy that has them. */
export function merged(kept: View, copies: readonly View[]): View {
  if (copies.length === 1) return kept
  const node = kept.nodeType === ELEMENT ? copies.reduce((node, copy) => filled(node, copy.node), kept.node) : kept.node
  return new MergedView(kept, node, [...new Set(copies.flatMap((copy) => copy.pages))])
}

const isBlank = ({ value, attributes, children }: DataNode): boolean =>
  value === '' && attributes.every(isBlank) && children.every(isBlank)

// A leaf stays one, since a shape follows from the expression.
function filled(node: DataNode, other: DataNode): DataNode {
  if (node === other || node.shape.fields.length === 0) return node
  let result = node.value || !node.shape.hasValue || !other.value ? node : { ...node, value: other.value }
  for (const field of other.shape.fields) result = withField(result, field, other)
  return result
}

function withField(node: DataNode, field: Shape, other: DataNode): DataNode {
  const place = field.isAttribute ? 'attributes' : 'children'
  const isField = ({ label }: DataNode): boolean => label === field.label
  const [own, offered] = [node[place].filter(isField), other[place].filter(isField)]
  const [first, firstOffered] = [own[0], offered[0]]
  if (!firstOffered || offered.every(isBlank)) return node
  const ownField = node.shape.fields.find(
    ({ label, isAttribute }) => label === field.label && isAttribute === field.isAttribute,
  )
  if (first && !own.every(isBlank)) {
    const inner = ownField?.repeats || field.repeats ? first : filled(first, firstOffered)
    if (inner === first) return node
    const children = node.children.map((child) => (child === first ? inner : child))
    return { ...node, children, shape: withShape(node.shape, ownField, inner.shape) }
  }
  const shape = withShape(node.shape, ownField, { ...field, repeats: field.repeats || Boolean(ownField?.repeats) })
  return { ...node, [place]: [...node[place].filter((child) => !isField(child)), ...offered], shape }
}

const withShape = (shape: Shape, old: Shape | undefined, field: Shape): Shape => ({
  ...shape,
  fields: old ? shape.fields.map((each) => (each === old ? field : each)) : [...shape.fields, field],
})
