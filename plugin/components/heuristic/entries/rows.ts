import type { Element } from 'hast'
import { cellsOf, childElements, isLink, rankOf } from '../../../html/elements.ts'
import { Scope } from '../../../html/scope.ts'
import type { Row, Table } from '../../../html/table.ts'
import { type Block, firstIn, isList, isRunningText } from './blocks.ts'
import { isYearLabel } from './labels.ts'

/** The row holds the columns of a page, or a frame around a list, and is no record. */
export function laysOutPage(scope: Scope, row: Block, table: Table): boolean {
  const lines = row.content().text.split('\n').length
  if (table.rows.length === 1 && lines > 1 && cellsOf(row.element as Element).length === 1) return true
  if (lines <= table.width) return false
  if (firstIn(scope, row, (element) => [1, 2].includes(rankOf(element)))) return true
  const isAlone = table.rows.length === 1 || (row.end - row.start > 0.7 * scope.text.length && lines > 10)
  return isAlone && (table.width === 1 || lines > table.width + 3 || firstIn(scope, row, isList) !== undefined)
}

/** What spans the table is a label only while it is short. */
export const isWideEntry = (block: Block, row: Row): boolean => row.kind === 'banner' && isRunningText(block.content())

export function isLabelRow(block: Block, row: Row, table: Table): boolean {
  if (row.kind === 'banner') return !row.header?.rows.some((header) => table.repeats(row, header))
  const [only, another] = childElements(row.element)
  // One stray cell widens the table, and then no title spans all of it.
  const spansRest =
    only === row.cells[0] && !another && Number(only?.properties.colSpan) >= Math.max(2, table.width - 1)
  return (spansRest && !isRunningText(block.content())) || (table.width > 1 && isYearLabel(block.content().text))
}

/** A rule or a gap, drawn with images of one pixel. */
export function isSpacer(row: Block): boolean {
  const isContent = (element: Element): boolean =>
    isLink(element) ||
    (element.tagName === 'img' && !(Number(element.properties.width) <= 1 || Number(element.properties.height) <= 1))
  return (
    row.start === row.end && row.content().text === '' && !row.content().marks.some(({ element }) => isContent(element))
  )
}

/** A cell that spans down from a row above is part of this one too. */
export function withSpanningCells(block: Block, { cells, element }: Row): Block {
  const isOwn = cells.every((cell) => cell.children.length === 0 || element.children.includes(cell))
  return isOwn ? block : { ...block, content: () => Scope.of([...new Set(cells)], element) }
}
