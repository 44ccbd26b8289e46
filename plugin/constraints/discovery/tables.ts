// A site's records as tables: one for each label, with a row for each record and a column for each field.
import { magnitude } from '../../data/order.ts'
import { fieldOf, nameOf } from '../../identity/kinds.ts'
import { groupBy, groupByEach } from '../../model/collections.ts'
import { kept } from '../../model/lazy.ts'
import type { Page } from '../../model/page.ts'
import { type DataNode, isLeaf, type RecordKind, type Shape } from '../../model/page.ts'
import type { Snapshot } from '../../query/snapshot.ts'

export interface Value {
  readonly text: string
  /** As it compares. */
  readonly key: string
}

/** One record's values, by the XPath from it. `.` is a leaf's own value, or a ready-made record's identity. */
export type Row = ReadonlyMap<string, Value>

/** The records of one label, wherever they are. */
export interface Table {
  readonly label: string
  readonly select: string
  /** Set if all its records are ready-made. They then need no `key`. */
  readonly kind: RecordKind | undefined
  /** Its records are values of another record, as the speakers of a talk are. They can only refer to something. */
  readonly isPart: boolean
  /** How many pages have its records, including those that `lists` leaves out. */
  readonly pageCount: number
  /** The lists on each page. Pages that only have a menu are left out. */
  readonly lists: ReadonlyMap<Page, readonly (readonly Row[])[]>
  readonly columns: Column[]
  /** The column that says which record is which. */
  keyColumn?: Column | undefined
}

/** One field of a table's records, and what its values are like. */
export interface Column {
  readonly table: Table
  readonly path: string
  readonly label: string
  readonly values: ReadonlyMap<Page, readonly Value[]>
  /** Its values are numbers or dates. */
  readonly isNumeric: boolean
  /** Its values are words or long codes, which two lists do not share by chance. */
  readonly isTelling: boolean
  readonly isAddress: boolean
  /** Nearly every record has it, and nearly none shares it with another on its page. */
  readonly isKeyLike: boolean
  /** How many different values it has. */
  readonly distinct: number
}

interface List {
  readonly page: Page
  readonly select: string
  readonly nodes: readonly DataNode[]
  readonly isPart: boolean
}

/** The fields of ready-made records that a rule can be about. Others, such as a venue, are typed in many right ways. */
const READY_MADE_FIELDS: Readonly<Record<RecordKind, readonly string[]>> = {
  paper: ['title', 'year', 'volume', 'pages', 'doi', 'url'],
  event: ['title', 'date', 'time', 'url'],
  item: ['date', 'url'],
  person: ['name', 'email', 'url'],
  link: ['title'],
}
/** The usual names of keys, best first. */
const KEY_LABELS = ['id', 'title', 'name', 'email', 'doi', 'url']
const TELLING = /\p{L}|^\d{5,}$/u
const ADDRESS = /^(?:https?:)?\//
const MOSTLY = 0.75
/** A record that is on so many pages belongs to a menu or a sidebar. For a link, fewer are enough. */
const [MENU_PAGES, LINK_MENU_PAGES] = [5, 3]

/** A record is a node that can repeat, or an outermost one. */
export function tablesOf(snapshot: Snapshot): Table[] {
  const all = listsOf(snapshot.pages)
  const isLink = ({ nodes }: List): boolean => nodes[0]?.shape.kind === 'link'
  // Beside other records, the links are theirs. They are no collection of their own.
  const withOthers = new Set(
    all.filter((list) => !isLink(list) && list.nodes[0]?.shape.repeats).map(({ page }) => page),
  )
  return Array.from(groupBy(all, ({ select }) => select).values(), (lists) => {
    const [{ select, isPart, nodes }] = lists
    const kind = lists.every((list) => list.nodes[0]?.shape.kind) ? nodes[0]?.shape.kind : undefined
    const byPage = groupBy(lists, ({ page }) => page)
    const rows = new Map<Page, Row[][]>()
    for (const [page, own] of byPage) {
      const filled = own.map((list) =>
        list.nodes.map((node) => rowOf(node, kind, snapshot)).filter(({ size }) => size > 0),
      )
      if (filled.flat().length > 0 && !(kind === 'link' && withOthers.has(page))) rows.set(page, filled)
    }
    const facts = { label: nodes[0]?.label ?? '', select, kind, isPart, pageCount: byPage.size }
    const whole = tableOf(facts, rows)
    const menus = whole.keyColumn && !isPart ? pagesWithMenus(whole.keyColumn) : []
    for (const page of menus) rows.delete(page)
    return menus.length > 0 ? tableOf(facts, rows) : whole
  }).filter(({ lists }) => lists.size > 0)
}

function listsOf(pages: readonly Page[]): List[] {
  const fieldLabels = new Set([...new Set(pages.flatMap(({ shapes }) => shapes))].flatMap(fieldLabelsIn))
  const lists: List[] = []
  const add = (records: readonly DataNode[], parent: DataNode | undefined, page: Page, owner?: DataNode): void => {
    for (const [label, nodes] of groupBy(records, ({ label }) => label)) {
      if (owner?.shape.kind && label !== 'speaker') continue
      const select =
        owner?.shape.kind || fieldLabels.has(label) ? `//${parent?.label ?? 'page'}/${label}` : `//${label}`
      const isPart = owner !== undefined && isLeaf(nodes[0].shape) && owner.shape.fields.length > 2
      lists.push({ page, select, nodes, isPart })
      for (const node of nodes) addBelow(node, page, node.shape.repeats || node.shape.kind ? node : owner)
    }
  }
  const addBelow = (node: DataNode, page: Page, owner: DataNode | undefined): void => {
    if (node.children.length === 0) return
    for (const field of node.children) if (!field.shape.repeats) addBelow(field, page, owner)
    add(
      node.children.filter(({ shape }) => shape.repeats),
      node,
      page,
      owner,
    )
  }
  for (const page of pages) add(page.data, undefined, page)
  return lists
}

const fieldLabelsIn = ({ fields }: Shape): string[] =>
  fields.flatMap((field) => [...(field.repeats ? [] : [field.label]), ...fieldLabelsIn(field)])

function rowOf(record: DataNode, kind: RecordKind | undefined, { keys, identities }: Snapshot): Row {
  const row = new Map<string, Value>()
  const set = (path: string, text: string, key = text && keys.of(text)): void => {
    if (key) row.set(path, { text, key })
  }
  const read = (node: DataNode, path: string): void => {
    if (isLeaf(node.shape)) set(path || '.', node.value)
    const down = path && `${path}/`
    for (const attribute of node.attributes) read(attribute, `${down}@${attribute.label}`)
    // A heading that a record stands under says where it is, not what it is.
    for (const field of node.children) {
      if (!field.shape.repeats && field.origin.start >= node.origin.start) read(field, down + field.label)
    }
  }
  if (!kind) read(record, '')
  // Links within the site are its navigation.
  else if (kind !== 'link' || !fieldOf(record, 'url').startsWith('/')) {
    set('.', nameOf(record), identities.of(record)?.key)
    for (const label of READY_MADE_FIELDS[kind]) set(label, fieldOf(record, label))
  }
  return row
}

function tableOf(facts: Omit<Table, 'lists' | 'columns'>, lists: Table['lists']): Table {
  const table: Table = { ...facts, lists, columns: [] }
  const byPath = new Map<string, Map<Page, Value[]>>()
  for (const [page, own] of lists) {
    for (const row of own.flat()) {
      for (const [path, value] of row)
        kept(
          kept(byPath, path, () => new Map()),
          page,
          () => [],
        ).push(value)
    }
  }
  for (const [path, values] of byPath) table.columns.push(columnOf(table, path, values))
  table.keyColumn = table.kind ? table.columns.find(({ path }) => path === '.') : bestKey(table.columns)
  return table
}

function columnOf(table: Table, path: string, values: Column['values']): Column {
  const all = [...values.values()].flat()
  const texts = [...new Set(all.map(({ text }) => text))]
  const distinct = keysIn(all).size
  const records = [...values.keys()].flatMap((page) => table.lists.get(page) ?? []).flat().length
  // Where each page has one record, they can only be told apart across pages.
  const apart =
    all.length === values.size ? distinct : [...values.values()].reduce((sum, own) => sum + keysIn(own).size, 0)
  const areMostly = (pattern: RegExp): boolean =>
    texts.filter((text) => pattern.test(text)).length >= MOSTLY * texts.length
  return {
    table,
    path,
    label: path === '.' ? table.label : path.replace(/^.*[/@]/, ''),
    values,
    isNumeric: texts.every((text) => !Number.isNaN(magnitude(text))),
    isTelling: areMostly(TELLING),
    isAddress: areMostly(ADDRESS),
    isKeyLike: apart >= MOSTLY * records,
    distinct,
  }
}

export const keysIn = (values: readonly Value[]): Set<string> => new Set(values.map(({ key }) => key))

/** The column that best tells the records apart: one with a usual name, or else the one with the most values. */
function bestKey(columns: readonly Column[]): Column | undefined {
  const rankOf = ({ label, table }: Column): number => {
    if (table.label === 'link' && label === 'url') return -1
    return KEY_LABELS.includes(label) ? KEY_LABELS.indexOf(label) : KEY_LABELS.length
  }
  const able = columns.filter(({ isKeyLike, isTelling }) => isKeyLike && isTelling)
  return able.sort((a, b) => b.values.size - a.values.size || rankOf(a) - rankOf(b) || b.distinct - a.distinct)[0]
}

/** The pages on which most of the records are the same as on many other pages. */
function pagesWithMenus({ values, table }: Column): Page[] {
  const pagesWith = groupByEach(values, ([, own]) => keysIn(own))
  const many = table.label === 'link' ? LINK_MENU_PAGES : MENU_PAGES
  return [...values].flatMap(([page, own]) => {
    const shared = own.filter(({ key }) => (pagesWith.get(key)?.length ?? 0) >= many)
    return own.length > 2 && shared.length > own.length / 2 ? page : []
  })
}

export const hasKeyLabel = ({ label }: Column): boolean => KEY_LABELS.includes(label)

/** The `key` option for a table. A leaf and a ready-made record need none. */
export const keyOption = ({ keyColumn }: Table): { key?: string } =>
  keyColumn && keyColumn.path !== '.' ? { key: keyColumn.path } : {}
