import type { Element } from 'hast'
import type { Mark } from '../../html/reading.ts'
import type { Scope } from '../../html/scope.ts'
import type { Row, Table } from '../../html/table.ts'
import { type Piece, pieceAt, type StructuralComponent, type Surroundings } from '../component.ts'

/** The table that a row is in. */
export function tableAround(row: Element, page: Surroundings): Table | undefined {
  const parent = page.parentOf(row)
  const table = parent?.tagName === 'table' ? parent : parent && page.parentOf(parent)
  return table?.tagName === 'table' ? page.tableOf(table) : undefined
}

/** The rows of a scope that `choose` takes from their tables, each with its cells as content. */
export function rowPieces(scope: Scope, page: Surroundings, choose: (table: Table) => readonly Row[]): Piece[] {
  const chosen = new Map<Table, Set<Row>>()
  return scope.marks.flatMap((mark: Mark) => {
    const table = mark.element.tagName === 'tr' ? tableAround(mark.element, page) : undefined
    const row = table?.rowOf(mark.element)
    if (!table || !row) return []
    if (!chosen.has(table)) chosen.set(table, new Set(choose(table)))
    return chosen.get(table)?.has(row) ? { ...pieceAt(scope, mark), content: () => table.scopeOf(row) } : []
  })
}

export const row: StructuralComponent = {
  kind: 'structural',
  description: 'a table row',
  pieces: (scope, page) => rowPieces(scope, page, ({ rows }) => rows.filter(({ kind }) => kind !== 'blank')),
}

export const record: StructuralComponent = {
  kind: 'structural',
  description: 'a data row',
  pieces: (scope, page, { fields }) => rowPieces(scope, page, (table) => table.records(fields)),
}
