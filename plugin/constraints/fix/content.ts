// What a new item or row holds: the entry as it is on its own page, or its values in the pattern of the list.
import type { Element } from 'hast'
import { cellsOf, isBlock } from '../../html/elements.ts'
import { portableNodes } from '../../html/markup.ts'
import { rangeOfElement } from '../../html/range.ts'
import { Scope } from '../../html/scope.ts'
import { headerKey } from '../../html/table.ts'
import { NOWHERE, type Range } from '../../model/origin.ts'
import type { DataNode, Page } from '../../model/page.ts'
import type { View } from '../../query/view.ts'
import { Obstacle } from './gaps.ts'
import { type Block, type Entry, type Fields, isWrittenIn, type Layout, valuesOf, writtenFields } from './layout.ts'
import { movedNodes, type Nodes } from './markup.ts'
import { NUMBER } from './position.ts'
import type { TypedItem } from './slot.ts'

/** A record that a list lacks. */
export interface MissingRecord {
  readonly record: View
  /** Its entry on its own page, as rendered and as typed. */
  readonly entry: Entry
  readonly typed: TypedItem
  /** Whether that entry is of the list's own kind. A seminar is not a member, though its speaker is. */
  readonly isAlike: boolean
  /** Its values, under the labels that the list uses. */
  readonly fields: Fields
  /** The headings and the label above it. */
  readonly headings: readonly string[]
}

const WRAPPER = /^(?:li|p|div|t[dhr]|d[dt]|article|section)$/
const TWINS = new Map(Object.entries({ em: 'i', i: 'em', strong: 'b', b: 'strong' }))
/** `<b><i>Moss</i></b>` gives `<b><i>` and `</i></b>`. */
const TAGS_AROUND = /^((?:<[^/<>][^<>]*>\s*)*).*?((?:\s*<\/[^<>]*>)*)$/s

/** A range of the record's own page as it can stand in `page`, without the block around it. */
const copied = ({ start, end }: Range, { entry, record }: MissingRecord, page: Page): Nodes =>
  unwrapped(movedNodes(entry.layout.html.slice(start, end), record.page.base, page.base))

/** The whole entry, without the number that it has on its own page. */
export const copiedEntry = (missing: MissingRecord, page: Page): Nodes =>
  unnumbered(copied(missing.entry.range, missing, page))

/** A field's own markup, or only its value if the markup reads as something else. */
function fieldContent(nodes: readonly DataNode[], missing: MissingRecord, page: Page): Nodes {
  const value = nodes.map((node) => node.value).join(', ')
  const markup = nodes[0] && nodes.length === 1 ? copied(nodes[0].origin, missing, page) : []
  return Scope.of(markup).value === value ? markup : [{ type: 'text', value }]
}

/** What a new item may hold, best first: the entry as it is written, or its values in the pattern of `model`. */
export function itemContents(missing: MissingRecord, model: Entry | undefined, page: Page): Nodes[] {
  const { entry, record, isAlike } = missing
  // A ready-made record with a heading, unlike the list's own, was read together with the title of its section.
  const hasStrayHeading = entry.view.node.shape.kind && model && hasHeading(entry) && !hasHeading(model)
  const canCopy =
    isAlike && !hasStrayHeading && entry.range.block?.element.tagName !== 'tr' && isTerm(entry) === isTerm(model)
  const isLone = !isAlike && record.node.value !== '' && (!model || writtenFields(model).size === 1)
  const copy = canCopy && copiedEntry(missing, page)
  // The fields of a ready-made record are guessed, so a list that can take the entry whole gets nothing less.
  const isGuessed =
    (copy || hasStrayHeading) && entry.view.node.shape.kind !== undefined && model?.view.node.shape.kind !== undefined
  const filled = model && !isGuessed && filledIn(model, missing)
  return [
    ...(copy ? [restyled(copy, markupOf(model)), copy] : []),
    ...(filled ? [filled] : []),
    ...(isLone ? [fieldContent([record.node], missing, page)] : []),
  ]
}

const markupOf = (entry: Entry | undefined): string =>
  entry?.layout.html.slice(entry.range.start, entry.range.end) ?? ''

const hasHeading = (entry: Entry): boolean => /<h[1-6]\b/i.test(markupOf(entry))

/** Whether an entry is a `dt` with its `dd`s. */
const isTerm = (entry: Entry | undefined): boolean => !entry?.range.block && /^<dt\b/i.test(markupOf(entry))

/** Markdown gives `em` where a list in HTML has `i`, and that list's expression may ask for `i`. */
function restyled(nodes: Nodes, model: string): Nodes {
  const has = (tagName: string): boolean => new RegExp(`<${tagName}[\\s>]`, 'i').test(model)
  return nodes.map((node) => {
    if (node.type !== 'element') return node
    const twin = TWINS.get(node.tagName)
    const tagName = twin && has(twin) && !has(node.tagName) ? twin : node.tagName
    return { ...node, tagName, children: [...restyled(node.children, model)] }
  })
}

/** The model's markup with the record's values. None if the model has other words, links or images of its own. */
function filledIn(model: Entry, { fields }: MissingRecord): Nodes | undefined {
  const { layout, range } = model
  const slots = [...writtenFields(model)]
    .map(([label, nodes]) => ({
      ...layout.trimmed({ start: nodes[0]?.origin.start ?? 0, end: nodes.at(-1)?.origin.end ?? 0 }),
      value: valuesOf(fields, label).join(', '),
    }))
    .sort((a, b) => a.start - b.start)
  let [frame, markup, passed] = ['', '', range.start]
  for (const { start, end, value } of slots) {
    if (start < passed || value === '') return undefined
    const [, open, close] = TAGS_AROUND.exec(layout.html.slice(start, end)) ?? []
    const before = layout.html.slice(passed, start) + open
    frame += before + close
    markup += before + value.replaceAll('&', '&amp;').replaceAll('<', '&lt;') + close
    passed = end
  }
  const rest = layout.html.slice(passed, range.end)
  const hasOwn = /[\p{L}\p{N}]/u.test(Scope.of(portableNodes(frame + rest, String)).text)
  return hasOwn || /<(?:a|img)\b/i.test(frame + rest) ? undefined : unwrapped(portableNodes(markup + rest, String))
}

function unwrapped(nodes: Nodes): Nodes {
  const [only, another] = nodes.filter((node) => node.type !== 'text' || node.value.trim() !== '')
  const isWrapper = only?.type === 'element' && !another && isBlock(only) && WRAPPER.test(only.tagName)
  return isWrapper ? unwrapped(only.children) : nodes
}

const unnumbered = (nodes: Nodes): Nodes =>
  nodes.map((node, at) =>
    at === 0 && node.type === 'text' ? { ...node, value: node.value.replace(NUMBER, '') } : node,
  )

interface Column {
  readonly cell: Element
  /** As `headerKey` gives it. It is empty if the column has no header. */
  readonly header: string
}

/** What the cells of a new row may hold, best first. `fields` are those of the model row. */
export function rowContents(
  missing: MissingRecord,
  model: Block,
  fields: Fields,
  layout: Layout,
  page: Page,
): Nodes[][] {
  const columns = columnsOf(model, layout)
  const own = cellsOf(model.element)
  if (own.length !== columns.length || own.some(({ properties }) => Number(properties.rowSpan ?? 1) !== 1)) {
    throw new Obstacle('the table has merged or missing cells where the row would go')
  }
  const { entry, isAlike } = missing
  const { block } = entry.range
  const given = isAlike && block?.element.tagName === 'tr' ? columnsOf(block, entry.layout) : []
  const copy = ({ cell }: Column): Nodes => copied(rangeOfElement(cell) ?? NOWHERE, missing, page)
  const byField = ({ cell, header }: Column): Nodes | undefined => {
    const isRead = (node: DataNode): boolean => columns.length === 1 || isIn(cell, node)
    const labels = [...fields].filter(([, nodes]) => nodes.some(isRead)).map(([label]) => label)
    const nodes = (fields.size > 0 ? labels : [header]).flatMap((label) => missing.fields.get(label) ?? [])
    const source = given.find((column) => nodes.length > 0 && nodes.every((node) => isIn(column.cell, node)))
    if (source) return copy(source)
    // One cell may hold a whole citation.
    if (isAlike && given.length === 0 && labels.length > 1 && labels.length === fields.size)
      return copiedEntry(missing, page)
    if (nodes.length > 0) return fieldContent(nodes, missing, page)
    // A cell that no expression reads may stay empty. One that is read must not be made up.
    return labels.length > 0 && given.length === 0 ? undefined : []
  }
  const matched = columns.map((column) => {
    const namesake = given.find(({ header }) => header !== '' && header === column.header)
    return namesake ? copy(namesake) : byField(column)
  })
  const inPlace = given.length === columns.length ? [given.map(copy)] : []
  const byName = matched.every((cell) => cell !== undefined) ? [matched] : []
  // A cell that has no header, and that no expression reads, can only be told by its place.
  const fitsInPlace = columns.every(({ header }, at) => header === '' || header === given[at]?.header)
  return fitsInPlace ? [...inPlace, ...byName] : [...byName, ...inPlace]
}

function isIn(cell: Element, node: DataNode): boolean {
  const range = rangeOfElement(cell)
  return range !== undefined && isWrittenIn(range, node)
}

function columnsOf(row: Block, layout: Layout): Column[] {
  const element = layout.blocksAround(row).find((block) => block.element.tagName === 'table')?.element
  const table = element && layout.tableOf(element)
  const known = table?.rowOf(row.element)
  if (!table || !known) return []
  const rows = known.kind === 'header' ? [known] : (known.header?.rows ?? [])
  return known.cells.map((cell, column) => {
    const names = table.headerCells({ rows }, column).map((header) => table.contentOf(header).value)
    return { cell, header: headerKey(names.join(' ')) }
  })
}
