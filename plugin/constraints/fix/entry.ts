import { groupBy } from '../../model/group.ts'
import { type DataNode, isLeaf } from '../../model/node.ts'
import type { Range } from '../../model/origin.ts'
import type { View } from '../../query/view.ts'
import type { Layout, Unit } from './layout.ts'

/** Leaves by label, however deep they lie. */
export type Fields = ReadonlyMap<string, readonly DataNode[]>

/** An entry of a list, as data and as markup. */
export interface Entry {
  readonly view: View
  readonly fields: Fields
  readonly layout: Layout
  readonly unit: Unit
}

export const entryAt = (view: View, layout: Layout): Entry => ({
  view,
  fields: fieldsOf(view.node),
  layout,
  unit: layout.unitOf(view),
})

const leavesOf = (node: DataNode): DataNode[] => [
  ...(node.value && (isLeaf(node.shape) || node.shape.hasValue) ? [node] : []),
  ...[...node.attributes, ...node.children].flatMap(leavesOf),
]

export const fieldsOf = (node: DataNode): Fields => groupBy(leavesOf(node), ({ label }) => label)

export const valuesOf = (fields: Fields, label: string): string[] => fields.get(label)?.map(({ value }) => value) ?? []

/** False for a heading's text or a constant, which follow from where the entry stands. */
export const isWrittenIn = (range: Range, { origin }: DataNode): boolean =>
  origin.start < origin.end && range.start <= origin.start && origin.start < range.end

/** The fields that an entry's own markup holds. */
export const writtenFields = ({ fields, unit }: Entry): Fields =>
  new Map([...fields].filter(([, nodes]) => nodes.every((node) => isWrittenIn(unit, node))))
