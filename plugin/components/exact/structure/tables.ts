import type { Element, ElementContent } from 'hast'
import { isUnseen, newElement } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import { Scope } from '../../../html/scope.ts'
import type { Row, Table } from '../../../html/table.ts'
import { type PageContext, type Piece, pieceAt, type StructuralComponent } from '../../component.ts'

/** The rows of a scope that pass a test, each with its cells as content. */
function rowPieces(scope: Scope, page: PageContext, passes: (row: Row) => boolean): Piece[] {
  const pieces: Piece[] = []
  for (let index = scope.firstMark; index < scope.lastMark; index++) {
    const mark = scope.reading.marks[index] as Mark
    const row = mark.element.tagName === 'tr' ? page.rowOf(mark.element) : undefined
    if (row && passes(row)) pieces.push(pieceAt(scope, mark, () => row.table.scopeOf(row)))
  }
  return pieces
}

/** `#row`: any row that is not blank. */
export const row: StructuralComponent = {
  kind: 'structural',
  description: 'a table row',
  pieces: (scope, page) => rowPieces(scope, page, ({ kind }) => kind !== 'blank'),
}

/** `#record`: a row of data, so no header and no title. */
export const record: StructuralComponent = {
  kind: 'structural',
  description: 'a data row',
  pieces: (scope, page, { fields }) => rowPieces(scope, page, (row) => row.table.isRecord(row, fields)),
}

/** Cells to read side by side, and the one that stands for them all. */
interface CellGroup {
  readonly cells: readonly Element[]
  readonly element: Element
}

/** `#column`: the cells of one column, top to bottom. */
export const column: StructuralComponent = {
  kind: 'structural',
  description: 'a table column',
  pieces: (scope, page) =>
    regrouped(scope, page, (table, rows) =>
      Array.from({ length: table.width }, (_, index) => rows.map(({ cells }) => cells[index] as Element))
        .filter((cells) => !cells.every(isUnseen))
        .map((cells) => ({ cells, element: cells[0] as Element })),
    ),
}

/** `#combination`: one cell of a cross table, after the header of its row and that of its column. */
export const combination: StructuralComponent = {
  kind: 'structural',
  description: 'a cross table',
  pieces: (scope, page) => regrouped(scope, page, combinations),
}

/** Pieces that cut across the source's order. They share their table's place, and the last one consumes it. */
function regrouped(scope: Scope, page: PageContext, groupsOf: (table: Table, rows: Row[]) => CellGroup[]): Piece[] {
  const rowsOf = new Map<Table, Piece[]>()
  for (const piece of rowPieces(scope, page, () => true)) {
    const { table } = page.rowOf(piece.element as Element) as Row
    if (!rowsOf.get(table)?.push(piece)) rowsOf.set(table, [piece])
  }
  return [...rowsOf].flatMap(([table, pieces]) => {
    const [first, last] = [pieces[0] as Piece, pieces.at(-1) as Piece]
    const groups = groupsOf(
      table,
      table.rows.filter(({ kind }) => kind !== 'blank'),
    )
    return groups.map(({ cells, element }, index) => {
      const isLast = index === groups.length - 1
      return {
        start: first.start,
        end: isLast ? last.end : first.start,
        order: first.order + index / groups.length,
        after: isLast ? last.after : first.order + (index + 1) / groups.length,
        element,
        content: () => Scope.of(cells, element),
      }
    })
  })
}

function combinations(table: Table, all: readonly Row[]): CellGroup[] {
  const rows = withoutTitles(
    table,
    all.filter(({ kind }) => kind !== 'banner'),
  )
  const corner = rows[0]?.cells[0]
  const height = leading(rows, ({ kind, cells }) => kind === 'header' || cells[0] === corner)
  const top = rows.slice(0, height)
  const body = rows.slice(height).filter((row) => row.kind === 'data' && !table.repeats(row, top[0] as Row))
  const isSide = (cell: Element, index: number): boolean =>
    cell === corner || body.every(({ cells }) => cells[index]?.tagName === 'th')
  const side = leading(rows[0]?.cells ?? [], isSide)
  const above = (rows[0]?.cells ?? []).map((_, index) => joined(table.headerCells({ rows: top }, index)))
  const seen = new Map<Element, Set<string>>()
  return body.flatMap(({ cells }) => {
    const beside = joined(table.filled(cells.slice(0, side)))
    return cells.flatMap((cell, index) => {
      const headers = [beside, above[index] as Element]
      const pair = headers.map((header) => table.contentOf(header).text).join('\n\n\n')
      const pairs = seen.get(cell) ?? new Set()
      if (index < side || isUnseen(cell) || pairs.has(pair)) return []
      seen.set(cell, pairs.add(pair))
      return { cells: [...headers, cell], element: cell }
    })
  })
}

/** A first row that has nothing beyond its first cell heads no column. */
function withoutTitles(table: Table, rows: readonly Row[]): readonly Row[] {
  const first = rows.findIndex(({ cells }) => cells.some((cell) => cell !== cells[0] && !table.contentOf(cell).isBlank))
  return rows.slice(Math.max(first, 0))
}

/** How many items at the start pass a test: at least one, and never all. */
function leading<Item>(items: readonly Item[], passes: (item: Item, index: number) => boolean): number {
  return Math.max(
    1,
    items.findIndex((item, index) => !passes(item, index)),
  )
}

function joined(cells: readonly Element[]): Element {
  const space: ElementContent = { type: 'text', value: ' ' }
  const [only, another] = cells
  if (only && !another) return only
  return newElement(
    'th',
    cells.flatMap(({ children }) => [space, ...children]),
  )
}
