import type { Element } from 'hast'
import { cellsOf } from '../../html/elements.ts'
import { rangeOfElement } from '../../html/range.ts'
import { headerKey } from '../../html/table.ts'
import type { DataNode } from '../../model/node.ts'
import { NOWHERE } from '../../model/origin.ts'
import type { Page } from '../../model/page.ts'
import { copied, copiedEntry, fieldContent, type Nodes } from './content.ts'
import { type Fields, isWrittenIn } from './entry.ts'
import type { Block, Layout } from './layout.ts'
import type { Newcomer } from './newcomer.ts'
import { Obstacle } from './obstacle.ts'

interface Column {
  readonly cell: Element
  /** As headers compare; empty if it has none. */
  readonly header: string
}

/** What the cells of a new row may hold, best first. `fields` are those of the model row. */
export function rowContents(newcomer: Newcomer, model: Block, fields: Fields, layout: Layout, page: Page): Nodes[][] {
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
