// Reads the fields of a record by label, and gives records ids that do not depend on their order.
import { hash } from 'node:crypto'
import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/collections.ts'
import type { DataNode } from '../model/page.ts'

/** The record's first child or attribute with this label. */
export const childOf = (record: DataNode, label: string): DataNode | undefined =>
  record.children.find((child) => child.label === label) ?? record.attributes.find((one) => one.label === label)

/** The value of the first of these fields that has one, or the empty string. */
export function fieldValue(record: DataNode, ...labels: string[]): string {
  for (const label of labels) {
    const value = childOf(record, label)?.value
    if (value) return value
  }
  return ''
}

/** The values with one of these labels at any depth, so that `auth` and `authors/auth` are both found. */
export function valuesBelow(record: DataNode, labels: readonly string[], found: string[] = []): string[] {
  for (const child of record.children) {
    if (child.value && labels.includes(child.label)) found.push(child.value)
    else if (child.children.length > 0) valuesBelow(child, labels, found)
  }
  return found
}

/** A hash of the letters and digits of some texts, in hexadecimal. `Moss, on walls.` and `MOSS ON WALLS` have the same. */
export function fingerprint(...texts: string[]): string {
  const letters = texts.map((text) => text.normalize('NFKC').toLowerCase().replace(NOT_LETTERS, ''))
  return hash('sha256', letters.join('\n'))
}

const NOT_LETTERS = /[^\p{L}\p{N}]+/gu

/**
 * An id for each item. It is `idOf(item)`, unless several items share that: then the first by `detailOf` keeps it, and
 * the others add a hash of their detail. So an id changes neither with the order nor when a later item is added.
 */
export function uniqueIds<Item>(
  items: readonly Item[],
  idOf: (item: Item) => string,
  detailOf: (item: Item) => string,
): string[] {
  const ids = items.map(idOf)
  for (const [id, places] of groupBy(ids.keys(), (at) => ids[at])) {
    if (places.length === 1) continue
    const details = places.map((at) => ({ at, detail: detailOf(items[at] as Item) }))
    const uses = new Map<string, number>()
    for (const { at, detail } of details.sort((a, b) => byCodeUnit(a.detail, b.detail)).slice(1)) {
      const suffix = fingerprint(detail).slice(0, 4)
      const count = (uses.get(suffix) ?? 0) + 1
      uses.set(suffix, count)
      ids[at] = count === 1 ? `${id}-${suffix}` : `${id}-${suffix}-${count}`
    }
  }
  return ids
}
