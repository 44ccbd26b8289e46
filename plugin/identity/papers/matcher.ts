// Blocking for papers: which pairs are worth comparing.
import { kept, memoised } from '../../model/lazy.ts'
import { blocksOf, pairsIn, similarTexts } from '../blocking.ts'
import { authorsOf, type Matcher } from '../kinds.ts'
import { splitName } from '../names.ts'
import type { Roster } from '../roster.ts'
import { squashed } from '../text.ts'
import { authorReader } from './authors.ts'
import { Paper } from './paper.ts'
import { comparePapers } from './rules.ts'
import { mayBeAlike } from './titles.ts'
import { venueOf } from './venues.ts'

export function paperMatcher(roster: Roster): Matcher<Paper> {
  const readers = { author: authorReader(roster), venue: memoised(venueOf) }
  return { whenEqual: 'same text', profileOf: (node) => new Paper(node, readers), candidates, compare: comparePapers }
}

/**
 * Two papers meet if they have the same or a similar title, the same DOI, preprint number or pages, or the same first
 * author and year.
 */
function candidates(papers: readonly Paper[], visit: (a: number, b: number) => void): void {
  const at = (index: number): Paper => papers[index] as Paper
  const byTitle = (index: number): string => at(index).title.letters
  const byPlace = (index: number): string => {
    const { year, volume, pages } = at(index).details
    return `${year} ${volume} ${pages?.first} ${at(index).venue.letters}`
  }
  const families = new Map<string, string>()
  const firstAuthorOf = ({ node }: Paper): string => {
    const [name = ''] = authorsOf(node)
    return kept(families, name, () => squashed(splitName(name).family))
  }
  const byAuthors = (index: number): string => `${firstAuthorOf(at(index))} ${byPlace(index)}`
  const authorAndYearOf = (paper: Paper): string => {
    const family = firstAuthorOf(paper)
    return family && family + paper.details.year
  }

  const titled = blocksOf(papers, ({ title }) => title.letters)
  for (const block of titled.values()) pairsIn(block, [byAuthors, byPlace], visit)
  similarTexts([...titled.keys()], (a, b) => {
    if (!mayBeAlike(a, b)) return
    const [first, second] = [titled.get(a) ?? [], titled.get(b) ?? []]
    // Each title's papers have met each other. Of very many, those with the same pages still meet below.
    for (const x of first.slice(0, MOST_OF_A_TITLE)) for (const y of second.slice(0, MOST_OF_A_TITLE)) visit(x, y)
  })
  for (const keyOf of [
    placeOf,
    authorAndYearOf,
    ({ details }: Paper) => details.doi,
    ({ details }: Paper) => details.preprintId,
  ]) {
    for (const block of blocksOf(papers, keyOf).values()) pairsIn(block, [byTitle], visit)
  }
}

const MOST_OF_A_TITLE = 8

/** `45-67`, or `12:45` for a single page of a volume. Very many papers start on page 1. */
function placeOf({ details: { pages, volume } }: Paper): string {
  if (!pages || (pages.first === 1 && !volume)) return ''
  return pages.last > pages.first && pages.first > 1 ? `${pages.first}-${pages.last}` : `${volume}:${pages.first}`
}
