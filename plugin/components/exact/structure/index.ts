// The components that find elements and headings. Those for tables and `#field` have files of their own.
import type { Element } from 'hast'
import { isCell, isLink, newElement, rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { selectAll, selectorTest } from '../../../html/select.ts'
import { appended } from '../../../model/collections.ts'
import { kept } from '../../../model/lazy.ts'
import { Refusal } from '../../../model/limits.ts'
import { type Family, type LookupComponent, type Piece, pieceAt, type StructuralComponent } from '../../component.ts'
import { field } from './field.ts'
import { column, combination, record, row } from './tables.ts'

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
const li: StructuralComponent = {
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
const cell: StructuralComponent = {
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

/** `#section`: what stands under a heading, up to the next heading of that rank or a higher one. */
const section: StructuralComponent = {
  kind: 'structural',
  description: 'a heading',
  pieces(scope) {
    const headings = scope.marks.filter(({ element }) => rankOf(element) > 0)
    // For each rank, the nearest later heading that ends a section of that rank.
    const closers: Mark[] = []
    const pieces: Piece[] = []
    for (const heading of headings.toReversed()) {
      const rank = rankOf(heading.element)
      pieces.push(sectionFrom(scope, heading, closers[rank]))
      for (let lower = rank; lower <= 6; lower++) closers[lower] = heading
    }
    return pieces.reverse()
  },
}

function sectionFrom(scope: Scope, heading: Mark, closer: Mark | undefined): Piece {
  const end = closer ? scope.startOf(closer) : scope.text.length
  const after = closer?.index ?? scope.lastMark
  const content = (): Scope => scope.slice(scope.endOf(heading), end, heading.after, after)
  return { start: scope.startOf(heading), end, order: heading.index, after, element: heading.element, content }
}

/** `#heading`: the heading that the cursor stands under. The title of an earlier entry is not one. */
const heading: LookupComponent = {
  kind: 'lookup',
  description: 'a heading above',
  argument: 'optional',
  refuse: (rank) => (/^[1-6]$/.test(rank) ? undefined : `Expected a heading's rank, 1 to 6, not \`${rank}\``),
  lookUp(position, page, { argument: rank }) {
    for (let entry = rank ? undefined : position.entry; entry; entry = entry.outer) {
      const { section } = entry.piece
      if (section) return section.text ? section : undefined
    }
    const nearest = page.headingAbove(position.scope, position, Number(rank))
    for (let { entry } = position; entry && nearest?.element; entry = entry.outer) {
      const { siblings, piece } = entry
      const titles = kept(TITLES, siblings, () => titlesOf(siblings))
      const owner = titles.get(nearest.element)
      if (owner && owner !== piece) return page.headingAbove(position.scope, position, Number(rank), titles)
    }
    return nearest
  },
}

/** A cache of `titlesOf`, which lives as long as the list does. */
const TITLES = new WeakMap<readonly Piece[], Map<Element, Piece>>()

/** The headings that belong to one entry of a list, each with that entry. The others head the entries after them. */
function titlesOf(entries: readonly Piece[]): Map<Element, Piece> {
  const found = entries.flatMap((piece) => {
    const content = piece.content()
    // An item without an end tag takes in the heading of the next group: `<li>Moss <h3>2023</h3> <li>Tides`.
    const isOpen = /^(?:li|d[dt])$/.test(piece.element?.tagName ?? '')
    return content.marks
      .filter((mark) => rankOf(mark.element) > 0 && !(isOpen && content.endOf(mark) === content.text.length))
      .map((mark) => ({ element: mark.element, piece, isFirst: content.startOf(mark) === 0 }))
  })
  // A heading that opens an entry is a title if most entries have one, and else a year or a group: `<td><h3>2023</h3>`.
  const areTitled = new Set(found.map(({ piece }) => piece)).size * 2 > entries.length
  return new Map(found.filter(({ isFirst }) => areTitled || !isFirst).map(({ element, piece }) => [element, piece]))
}

/** `#above(css)`: the entry's own match of a selector, else the nearest one before it. */
const above: LookupComponent = {
  kind: 'lookup',
  description: 'an earlier element',
  argument: 'required',
  refuse: refuseSelector,
  lookUp(position, page, { argument: selector }) {
    const { scope, entry, nextMark } = position
    const test = page.matching(selector)
    const own = entry ? scope.marks.filter((mark) => test(mark.element) && !scope.inside(mark).isBlank) : []
    const mark = own.findLast(({ index }) => index < nextMark) ?? own[0]
    return mark ? scope.inside(mark) : page.matchAbove(scope, position, selector)
  },
}

/** The components that find elements, by name without the `#`. */
export const structure: Family = { li, a, cell, css, row, record, field, column, combination, section, heading, above }
