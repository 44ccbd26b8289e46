import { type DataNode, isLeaf, type Shape } from '../../model/node.ts'
import type { Page } from '../../model/page.ts'
import type { Snapshot } from '../../query/snapshot.ts'

/** One record's values, by the XPath from it. A field that it has twice is left out. */
export type Row = ReadonlyMap<string, Value>

export interface Value {
  readonly text: string
  readonly key: string
}

/** The records of one label, wherever they are. */
export interface Kind {
  readonly label: string
  readonly select: string
  /** The lists of each page that has any. */
  readonly lists: Map<Page, Row[][]>
}

/** Sorts a site's records into kinds. A record is a node that can repeat, or an outermost one. */
export function kindsOf({ pages, keys }: Snapshot): Kind[] {
  const kinds = new Map<string, Kind>()
  const values = new Map<string, Value>()
  const fieldLabels = new Set([...new Set(pages.flatMap(({ shapes }) => shapes))].flatMap(fieldLabelsIn))

  const read = (node: DataNode, path: string, row: Map<string, Value>, page: Page): void => {
    const { value: text, shape } = node
    if (isLeaf(shape) && text) {
      const value = values.get(text) ?? { text, key: keys.of(text) }
      values.set(text, value)
      if (value.key) row.set(path || '.', value)
    }
    const down = path && `${path}/`
    for (const attribute of node.attributes) read(attribute, `${down}@${attribute.label}`, row, page)
    // A heading that a record stands under says where it is, not what it is.
    const fields = node.children.filter((child) => !child.shape.repeats && child.origin.start >= node.origin.start)
    for (const field of fields) read(field, down + field.label, row, page)
    addList(
      node.children.filter((child) => child.shape.repeats),
      node.label,
      page,
    )
  }

  const addList = (records: readonly DataNode[], parent: string, page: Page): void => {
    const lists = new Map<Kind, Row[]>()
    for (const record of records) {
      const row = new Map<string, Value>()
      read(record, '', row, page)
      if (row.size === 0) continue
      const { label } = record
      const select = fieldLabels.has(label) ? `//${parent}/${label}` : `//${label}`
      const kind = kinds.get(select) ?? { label, select, lists: new Map() }
      kinds.set(select, kind)
      append(lists, kind, row)
    }
    for (const [kind, rows] of lists) append(kind.lists, page, rows)
  }

  for (const page of pages) addList(page.data, 'page', page)
  return [...kinds.values()]
}

const fieldLabelsIn = ({ fields }: Shape): string[] =>
  fields.flatMap((field) => [...(field.repeats ? [] : [field.label]), ...fieldLabelsIn(field)])

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}
