import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import type { Row } from '../../../html/table.ts'
import { type PageContext, type Piece, pieceAt, type StructuralComponent } from '../../component.ts'

/** The rows of a scope that pass a test, each with its cells as content. */
export function rowPieces(scope: Scope, page: PageContext, passes: (row: Row) => boolean): Piece[] {
  const pieces: Piece[] = []
  for (let index = scope.firstMark; index < scope.lastMark; index++) {
    const mark = scope.reading.marks[index] as Mark
    const row = mark.element.tagName === 'tr' ? page.rowOf(mark.element) : undefined
    if (row && passes(row)) pieces.push(pieceAt(scope, mark, () => row.table.scopeOf(row)))
  }
  return pieces
}

export const row: StructuralComponent = {
  kind: 'structural',
  description: 'a table row',
  pieces: (scope, page) => rowPieces(scope, page, ({ kind }) => kind !== 'blank'),
}

export const record: StructuralComponent = {
  kind: 'structural',
  description: 'a data row',
  pieces: (scope, page, { fields }) => rowPieces(scope, page, (row) => row.table.isRecord(row, fields)),
}
