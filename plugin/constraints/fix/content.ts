import { posix } from 'node:path'
import type { Element, ElementContent } from 'hast'
import { cellsOf, isBlock } from '../../html/elements.ts'
import { portableNodes } from '../../html/markup.ts'
import { rangeOfElement } from '../../html/range.ts'
import { Scope } from '../../html/scope.ts'
import { headerKey } from '../../html/table.ts'
import { resolveUrl } from '../../html/url.ts'
import { groupBy } from '../../model/group.ts'
import type { DataNode } from '../../model/node.ts'
import { NOWHERE, type Range } from '../../model/origin.ts'
import type { Page } from '../../model/page.ts'
import { namesOf } from '../options.ts'
import { type Block, type Entry, type Fields, isWrittenIn, type Layout, valuesOf, writtenFields } from './layout.ts'
import { written } from './markup.ts'
import { Obstacle } from './obstacle.ts'
import type { Newcomer } from './plan.ts'
import { NUMBER, type Numbering } from './position.ts'
import type { Section } from './sections.ts'
import type { Contents, Slot, Target } from './slot.ts'

/** One way to write an entry. */
export interface Wording {
  readonly contents: Contents
  /** What a reader should then see. */
  readonly text: string
}

/** Where in its section an entry goes. */
export interface Opening {
  readonly slot: Slot
  /** Of the entry that it goes before. */
  readonly index: number
  readonly numbering: Numbering | undefined
}

const MOST_MODELS = 20

/** The ways to write a newcomer there, best first. Throws an `Obstacle` if there is none. */
export function wordingsOf(newcomer: Newcomer, section: Section, opening: Opening, target: Target): Wording[] {
  const all = contentsOf(newcomer, section, opening, target).flatMap((cells) => {
    const text = cells.map((cell) => Scope.of(cell).value).join(' ')
    return opening.slot.syntaxes.map((syntax) => ({ text, contents: cells.map((cell) => written(cell, syntax)) }))
  })
  return Array.from(groupBy(all, ({ contents }) => contents.join('\n')).values(), ([first]) => first)
}

function contentsOf(newcomer: Newcomer, { entries }: Section, opening: Opening, { layout, page }: Target): Nodes[][] {
  const { slot, index, numbering } = opening
  const neighbour = entries[Math.max(0, index - 1)]
  const lacking = (entry: Entry | undefined): string[] =>
    entry ? [...writtenFields(entry).keys()].filter((label) => !newcomer.fields.has(label)) : []
  let contents: Nodes[][]
  if (slot.model?.element.tagName === 'tr') {
    const rows = rowContents(newcomer, slot.model, neighbour ? writtenFields(neighbour) : new Map(), layout, page)
    contents = numbering ? rows.map((cells) => cells.with(0, [])) : rows
  } else {
    // The neighbour may have an optional field that the newcomer lacks.
    const model = [neighbour, ...entries.slice(0, MOST_MODELS)].find((entry) => lacking(entry).length === 0)
    contents = itemContents(newcomer, model ?? neighbour, page).map((content) => [content])
  }
  if (contents.length > 0) return contents
  throw new Obstacle(
    lacking(neighbour).length > 0
      ? `the list's entries have ${namesOf(lacking(neighbour))}, which this record does not give`
      : "it cannot be written in the form of the list's entries",
  )
}

export type Nodes = readonly ElementContent[]

const WRAPPER = /^(?:li|p|div|t[dhr]|d[dt]|article|section)$/
const TWINS = new Map(Object.entries({ em: 'i', i: 'em', strong: 'b', b: 'strong' }))
const TAGS_AROUND = /^((?:<[^/<>][^<>]*>\s*)*).*?((?:\s*<\/[^<>]*>)*)$/s

/** A range of the newcomer's page as it can stand in `page`, without the block around it. */
function copied({ start, end }: Range, { entry, record }: Newcomer, page: Page): Nodes {
  const html = entry.layout.html.slice(start, end)
  return unwrapped(portableNodes(html, (link) => rebased(link, record.page.base, page.base)))
}

/** The whole entry, without the number that it has at home. */
const copiedEntry = (newcomer: Newcomer, page: Page): Nodes => unnumbered(copied(newcomer.entry.unit, newcomer, page))

/** A field's own markup; only its value if that is not what the markup reads as. */
function fieldContent(nodes: readonly DataNode[], newcomer: Newcomer, page: Page): Nodes {
  const value = nodes.map((node) => node.value).join(', ')
  const markup = nodes[0] && nodes.length === 1 ? copied(nodes[0].origin, newcomer, page) : []
  return Scope.of(markup).value === value ? markup : [{ type: 'text', value }]
}

/** What a new item may hold, best first: the entry as it is written, or its values in the form of `model`. */
function itemContents(newcomer: Newcomer, model: Entry | undefined, page: Page): Nodes[] {
  const { entry, record, isAlike } = newcomer
  const canCopy = isAlike && entry.unit.block?.element.tagName !== 'tr' && isTerm(entry) === isTerm(model)
  const isLone = !isAlike && record.node.value !== '' && (!model || writtenFields(model).size === 1)
  const copy = canCopy && copiedEntry(newcomer, page)
  const filled = model && filledIn(model, newcomer)
  return [
    ...(copy ? [restyled(copy, markupOf(model)), copy] : []),
    ...(filled ? [filled] : []),
    ...(isLone ? [fieldContent([record.node], newcomer, page)] : []),
  ]
}

const markupOf = (entry: Entry | undefined): string => entry?.layout.html.slice(entry.unit.start, entry.unit.end) ?? ''

/** A `dt` with its `dd`s. */
const isTerm = (entry: Entry | undefined): boolean => !entry?.unit.block && /^<dt\b/i.test(markupOf(entry))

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

/** Nothing if the model has words, links or images of its own, which would be untrue of the newcomer. */
function filledIn(model: Entry, { fields }: Newcomer): Nodes | undefined {
  const { layout, unit } = model
  const slots = [...writtenFields(model)]
    .map(([label, nodes]) => ({
      ...layout.trimmed({ start: nodes[0]?.origin.start ?? 0, end: nodes.at(-1)?.origin.end ?? 0 }),
      value: valuesOf(fields, label).join(', '),
    }))
    .sort((a, b) => a.start - b.start)
  let [frame, markup, passed] = ['', '', unit.start]
  for (const { start, end, value } of slots) {
    if (start < passed || value === '') return undefined
    const [, open, close] = TAGS_AROUND.exec(layout.html.slice(start, end)) ?? []
    const before = layout.html.slice(passed, start) + open
    frame += before + close
    markup += before + value.replaceAll('&', '&amp;').replaceAll('<', '&lt;') + close
    passed = end
  }
  const rest = layout.html.slice(passed, unit.end)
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
  /** As headers compare; empty if it has none. */
  readonly header: string
}

/** What the cells of a new row may hold, best first. `fields` are those of the model row. */
function rowContents(newcomer: Newcomer, model: Block, fields: Fields, layout: Layout, page: Page): Nodes[][] {
  const columns = columnsOf(model, layout)
  const own = cellsOf(model.element)
  if (own.length !== columns.length || own.some(({ properties }) => Number(properties.rowSpan ?? 1) !== 1)) {
    throw new Obstacle('the table has merged or missing cells where the row would go')
  }
  const { entry, isAlike } = newcomer
  const { block } = entry.unit
  const given = isAlike && block?.element.tagName === 'tr' ? columnsOf(block, entry.layout) : []
  const copy = ({ cell }: Column): Nodes => copied(rangeOfElement(cell) ?? NOWHERE, newcomer, page)
  const byField = ({ cell, header }: Column): Nodes | undefined => {
    const isRead = (node: DataNode): boolean => columns.length === 1 || isIn(cell, node)
    const labels = [...fields].filter(([, nodes]) => nodes.some(isRead)).map(([label]) => label)
    const nodes = (fields.size > 0 ? labels : [header]).flatMap((label) => newcomer.fields.get(label) ?? [])
    const source = given.find((column) => nodes.length > 0 && nodes.every((node) => isIn(column.cell, node)))
    if (source) return copy(source)
    // One cell may hold a whole citation.
    if (isAlike && given.length === 0 && labels.length > 1 && labels.length === fields.size)
      return copiedEntry(newcomer, page)
    if (nodes.length > 0) return fieldContent(nodes, newcomer, page)
    // A cell that no expression reads may stay empty. One that is read must not be made up.
    return labels.length > 0 && given.length === 0 ? undefined : []
  }
  const matched = columns.map((column) => {
    const namesake = given.find(({ header }) => header !== '' && header === column.header)
    return namesake ? copy(namesake) : byField(column)
  })
  const inPlace = given.length === columns.length ? [given.map(copy)] : []
  const byName = matched.every((cell) => cell !== undefined) ? [matched] : []
  // Without headers, cells that no expression reads can only be told by their place.
  return columns.some(({ header }) => header !== '') ? [...byName, ...inPlace] : [...inPlace, ...byName]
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

const IS_ROOTED = /^\s*(?:[a-z][a-z\d+.-]*:|\/)/i

/** A link of one page as another page must spell it. A relative link stays relative, so the site can still be moved. */
function rebased(link: string, from: string, to: string): string {
  const url = resolveUrl(link, from)
  if (resolveUrl(link, to) === url) return link
  if (IS_ROOTED.test(link) || !url.startsWith('/') || !to.startsWith('/')) return url
  const [, folder = '/', rest = ''] = /^([^?#]*\/)(.*)$/s.exec(url) ?? []
  const way = posix.relative(resolveUrl('.', to), folder)
  const relative = readable(way ? `${way}/${rest}` : /^[^?#:]+(?:$|[?#])/.test(rest) ? rest : `./${rest}`)
  return resolveUrl(relative, to) === url ? relative : url
}

/** Undoes the escapes that resolving gave to letters outside ASCII. */
const readable = (link: string): string =>
  link.replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
    const text = Buffer.from(escapes.replaceAll('%', ''), 'hex').toString()
    return /^[\p{L}\p{N}]+$/u.test(text) ? text : escapes
  })
