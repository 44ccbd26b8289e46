import type { Labelled } from '../../extract/trace.ts'
import type { DataNode } from '../../model/node.ts'
import type { Range } from '../../model/origin.ts'
import { firstIndex } from '../../model/search.ts'

/** A value with the ranges of the page that gave it. */
export interface Field {
  readonly label: string
  readonly value: string
  readonly origins: readonly Range[]
}

const partsOf = (node: DataNode): DataNode[] => [...node.attributes, ...node.children]

/** Sorts nodes into entries, which are the innermost repeated nodes with parts, and the values around them. */
export function sortNodes(nodes: readonly DataNode[]): { entries: DataNode[]; others: DataNode[] } {
  const entries: DataNode[] = []
  const others: DataNode[] = []
  const visit = (node: DataNode): void => {
    const isList = node.shape.repeats ? holdsRecords(node) : holdsRepeats(node)
    if (!isList) (node.shape.repeats || nodes.includes(node) ? entries : others).push(node)
    else {
      others.push({ ...node, attributes: [], children: [] })
      for (const part of partsOf(node)) visit(part)
    }
  }
  for (const node of nodes) visit(node)
  return { entries, others }
}

const holdsRepeats = ({ shape }: Pick<DataNode, 'shape'>): boolean =>
  shape.fields.some((field) => field.repeats || holdsRepeats({ shape: field }))

const holdsRecords = ({ shape }: Pick<DataNode, 'shape'>): boolean =>
  shape.fields.some((field) => (field.repeats && field.fields.length > 1) || holdsRecords({ shape: field }))

/** Finds each value of a node and its parts. `taken` narrows a node's origin to the text that its `_val`s took. */
export function fieldFinder(taken: readonly Labelled[]): (node: DataNode) => Field[] {
  const sorted = taken.toSorted((a, b) => a.origin.start - b.origin.start)
  const originsOf = ({ label, origin }: DataNode): Range[] => {
    const from = firstIndex(0, sorted.length, (index) => (sorted[index] as Labelled).origin.start >= origin.start)
    const to = firstIndex(from, sorted.length, (index) => (sorted[index] as Labelled).origin.start >= origin.end)
    const inside = sorted.slice(from, to).filter((value) => value.origin.end <= origin.end)
    const own = inside.filter((value) => value.label.replace('@', '') === label || value.label === '_')
    const distinct = own.filter((value, index) => value.origin.start !== own[index - 1]?.origin.start)
    return distinct.length > 0 ? distinct.map((value) => value.origin) : [origin]
  }
  const fieldsOf = (node: DataNode): Field[] => {
    const label = node.shape.isAttribute ? `@${node.label}` : node.label
    const hasValue = node.value !== '' || node.shape.fields.length === 0
    return [
      ...(hasValue ? [{ label, value: node.value, origins: originsOf(node) }] : []),
      ...partsOf(node).flatMap(fieldsOf),
    ]
  }
  return fieldsOf
}
