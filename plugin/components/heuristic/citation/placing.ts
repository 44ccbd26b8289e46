import { overlaps } from '../../../model/origin.ts'
import type { Authors } from './authors.ts'
import { isSource } from './ending.ts'
import { isNumeric, type Phrase } from './phrases.ts'
import type { Title } from './title.ts'
import { AUTHORS, FOLLOWED_BY, TITLE } from './weights.ts'

const LONGEST_PLAIN_VENUE = 4

/** A talk may give its meeting, date and place, and then its title, set off by more than a comma. */
export function followsMeeting({ first, last, setting }: Title, phrases: readonly Phrase[], text: string): boolean {
  if (first < 2 || !phrases.slice(last + 1).every(isNumeric)) return false
  const [head, before] = [phrases[first] as Phrase, phrases.slice(0, first)]
  const isSetOff = setting === 'quotes' || (head.cue === 'words' && (setting !== '' || /\): ?$/.test(head.before)))
  const opening = before.find((phrase) => !isNumeric(phrase))
  const isMeeting = opening?.cue === 'venue' || (opening?.cue === 'hint' && setting === 'quotes')
  const isDated = /\d{4}/.test(text.slice(0, head.start))
  return isSetOff && isMeeting && isDated
}

/** A card may give the venue on its first line, and the title on the next. */
export function followsSource({ first, stop }: Title, phrases: readonly Phrase[]): boolean {
  const [head] = phrases
  if (!head || stop !== 'line' || phrases.findIndex((phrase) => phrase.stop === 'line') !== first - 1) return false
  const before = phrases.slice(0, first)
  return (
    head.cue !== 'words' || isSource(before) || (head.words <= LONGEST_PLAIN_VENUE && before.at(-1)?.cue === 'date')
  )
}

/** What counts against a title for holding people. */
export function namesIn(
  { first, last, setting }: Title,
  lists: readonly Authors[],
  phrases: readonly Phrase[],
): number {
  const [head, tail] = [phrases[first] as Phrase, phrases[last] as Phrase]
  let most = 0
  const extent = { start: head.start, end: tail.end }
  for (const list of lists) {
    // An element may hold a title with a name in it, but one that holds only a name is there to mark the name.
    const isAll = list.start <= head.start && list.end >= tail.end && setting !== 'quotes'
    const share = !setting ? 1 : isAll ? TITLE.onlyNamesInElement : TITLE.withinElement
    if (overlaps(list, extent)) most = Math.max(most, list.score * share)
  }
  return most * AUTHORS.insideTitle
}

/** What counts for and against where the authors stand, if the entry does not begin with them. */
export function scoreOfPlace(authors: Authors, { first, last }: Title, phrases: readonly Phrase[]): number {
  const isBefore = authors.start < (phrases[first] as Phrase).start
  if (isBefore) return AUTHORS.first
  const next = phrases[last + 1]
  const hasRemark = next?.cue === 'detail' || (next?.cue === 'date' && next.stop === 'line')
  const isNext = phrases[last + (hasRemark ? 2 : 1)]?.start === authors.start
  const isLine = phrases.findIndex(({ stop }, at) => at >= first && stop === 'line') === last
  if (isNext && isLine && !authors.isAnnounced && authors.people.belief > 1) return AUTHORS.belowTitle
  if (isNext) return AUTHORS.afterTitle + (authors.isAnnounced ? FOLLOWED_BY.venue : 0)
  if (authors.isAnnounced) return 0
  const isPastDate = phrases.every((phrase, at) => at <= last || phrase.start >= authors.start || isNumeric(phrase))
  return isPastDate ? AUTHORS.apartFromTitle / 2 : AUTHORS.apartFromTitle
}
