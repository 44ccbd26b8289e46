import type { Element } from 'hast'
import { isCell, isLink, newElement } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { selectAll, selectorTest } from '../../../html/select.ts'
import { appended } from '../../../model/collections.ts'
import { Refusal } from '../../../model/limits.ts'
import { type Piece, pieceAt, type StructuralComponent } from '../../component.ts'

/** The pieces that are those elements of a scope which pass a test. */
function piecesWhere(scope: Scope, passes: (element: Element, mark: Mark) => boolean): Piece[] {
  let pieces: Piece[] = []
  for (let index = scope.firstMark; index < scope.lastMark; index++) {
    const mark = scope.reading.marks[index] as Mark
    if (passes(mark.element, mark)) pieces = appended(pieces, pieceAt(scope, mark))
  }
  return pieces
}

/** `#li`: a list item that is not blank. */
export const li: StructuralComponent = {
  kind: 'structural',
  description: 'a list item',
  pieces: (scope) =>
    piecesWhere(
      scope,
      ({ tagName }, mark) => tagName === 'li' && (mark.end > mark.start || !scope.inside(mark).isBlank),
    ),
}

/** `#a`: a link. */
export const a: StructuralComponent = {
  kind: 'structural',
  description: 'a link',
  pieces: (scope) => piecesWhere(scope, isLink),
}

/** `#cell`: a `td` or a `th`. */
export const cell: StructuralComponent = {
  kind: 'structural',
  description: 'a cell',
  pieces: (scope) => piecesWhere(scope, isCell),
}

/** `#css(selector)`: an element that the selector matches. */
export const css: StructuralComponent = {
  kind: 'structural',
  description: 'an element',
  argument: 'required',
  refuse: refuseSelector,
  pieces(scope, page, { argument: selector }) {
    const root = scope.element ?? scope.reading.root
    return piecesWhere(
      scope,
      root && selector.includes(':scope') ? selectorTest(selector, root) : page.matching(selector),
    )
  },
}

/** What is wrong with a CSS selector, if anything is. */
export function refuseSelector(selector: string): string | undefined {
  try {
    selectAll(selector, newElement('p'))
    return undefined
  } catch (error) {
    if (error instanceof Refusal) return error.message
    throw error
  }
}
