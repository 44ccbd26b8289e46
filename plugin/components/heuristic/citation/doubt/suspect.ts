import { overlaps, type Range } from '../../../../model/origin.ts'
import { stepsOf } from '../../names/list.ts'
import type { Name } from '../../names/name.ts'
import type { Authors } from '../authors.ts'
import type { Reading } from '../candidates.ts'
import { isTitleLabel } from '../cues.ts'
import { isWithin } from '../markup.ts'
import type { Phrase } from '../phrases.ts'
import type { Ranking } from '../style.ts'
import type { Title } from '../title.ts'
import { withoutRemarks } from '../title-range.ts'

/** The best reading of an entry, laid out for inspection. */
export interface Suspect {
  readonly entry: Ranking
  readonly best: Reading
  readonly title: Title
  readonly authors: Authors | undefined
  readonly names: readonly Name[]
  /** The title's phrases, the first and last of them, and those after it that are not the authors. */
  readonly own: readonly Phrase[]
  readonly head: Phrase
  readonly tail: Phrase
  readonly rest: readonly Phrase[]
  readonly isQuoted: boolean
  /** Neither quotes, an element nor a line of its own show where the title ends. */
  readonly isOpen: boolean
}

/**
 * Something that is seen more often in a wrong reading than in a right one. It is seen or not, or to a degree from 0
 * to 1, or in some text, which the warning then quotes.
 */
export type Sign = readonly [
  weight: number,
  complaint: Complaint,
  seenIn: (suspect: Suspect) => boolean | number | Range | undefined,
]

export type Complaint = 'rival' | 'title' | 'wordsLeftOut' | 'authors' | 'nameLeftOut' | 'oddName' | 'merged'

export function suspectOf(best: Reading, entry: Ranking): Suspect {
  const [title, { authors }] = [withoutRemarks(best.title, entry.phrases), best]
  const own = entry.phrases.slice(title.first, title.last + 1)
  const [head, tail] = [own[0] as Phrase, own.at(-1) as Phrase]
  const rest = entry.phrases.filter((phrase) => phrase.start >= tail.end && !overlaps(phrase, authors))
  const isOpen = title.setting === '' && tail.stop !== 'line'
  const names = authors ? stepsOf(authors.people).map(({ name }) => name) : []
  return { entry, best, title, authors, names, own, head, tail, rest, isQuoted: title.setting === 'quotes', isOpen }
}

/** 0 at one value and 1 at another, and in proportion between. */
export const between = (value: number, none: number, full: number): number =>
  Math.max(0, Math.min(1, (value - none) / (full - none)))

/** How far the best reading is ahead of a rival. */
export const leadOver = (rival: Reading | undefined, { best }: Suspect): number =>
  best.score - (rival?.score ?? Number.NEGATIVE_INFINITY)

/** How far the title is open to doubt: not at all where the page calls it one, and less in a heading or a class for it. */
export function opennessOf({ entry, title, head }: Suspect): number {
  if (isWithin('cite', head, entry) || isTitleLabel(entry.phrases[title.first - 1]?.text ?? '')) return 0
  return isWithin('title', head, entry) ? 0.5 : 1
}
