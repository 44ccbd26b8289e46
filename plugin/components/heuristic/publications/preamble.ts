import { columnsOf } from '../entries/labels.ts'
import type { Line } from './line.ts'
import type { Opening } from './openings.ts'

const MOST_LINES = 3
const LONGEST_TAG = 32

/** The line that each work begins at, since a venue, a year or a tag may stand above its title and its authors. */
export function firstLinesOf(openings: readonly Opening[], lines: readonly Line[]): number[] {
  const isSource = (index: number): boolean => lines[index]?.role === 'source'
  const last = openings.at(-1) as Opening
  // A venue between two works is the first one's, unless the list begins with one and ends without.
  const leadsWithSource =
    openings.length > 1 &&
    openings.every(({ first }) => isSource(first - 1)) &&
    !isSource(last.partner + 1) &&
    !isSource(last.partner - 1)
  return openings.map((opening, index) => {
    const { first } = opening
    const floor = (openings[index - 1]?.partner ?? -1) + 1
    const boxed = firstInBox(opening, lines, floor, openings[index + 1])
    return Math.min(boxed, leadsWithSource && first > floor ? first - 1 : first)
  })
}

/** Where an element holds one work and no other, the few short lines before its title are the work's too. */
function firstInBox({ first, partner }: Opening, lines: readonly Line[], floor: number, next?: Opening): number {
  const lineAt = (index: number): Line => lines[index] as Line
  const box = lineAt(first).boxWith(lineAt(partner))
  if (!box || (next && lineAt(next.first).block.start < box.end)) return first
  const mayPrecede = ({ role, rank, content }: Line): boolean =>
    role === 'source' || (rank === 0 && role !== 'byline' && columnsOf(content.text) <= LONGEST_TAG)
  let at = first
  while (at > 0 && lineAt(at - 1).block.start >= box.start) {
    if (at <= floor || first - at === MOST_LINES || !mayPrecede(lineAt(at - 1))) return first
    at--
  }
  return at
}
