import { rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import type { LookupComponent, Piece, StructuralComponent } from '../../component.ts'

export const section: StructuralComponent = {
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

export const heading: LookupComponent = {
  kind: 'lookup',
  description: 'a heading above',
  argument: 'optional',
  refuse: (rank) => (/^[1-6]$/.test(rank) ? undefined : `Expected a heading's rank, 1 to 6, not \`${rank}\``),
  lookUp(position, page, { argument: rank }) {
    for (let entry = rank ? undefined : position.entry; entry; entry = entry.outer) {
      const { section } = entry.piece
      if (section) return section.text ? section : undefined
    }
    return page.headingAbove(position.scope, position, Number(rank))
  },
}
