import { overlaps } from '../../../model/origin.ts'
import type { Authors } from './authors.ts'
import { isTitleLabel } from './cues.ts'
import { isVenueBeforeTitle, volumeFollows } from './ending.ts'
import { areCoauthors } from './later-authors.ts'
import { isOwnField, isWithin, type Marked, marksOwner } from './markup.ts'
import { isNumeric, type Phrase } from './phrases.ts'
import { followsMeeting, followsSource, namesIn, scoreOfPlace } from './placing.ts'
import { type Ground, type Title, titlesFrom } from './title.ts'
import { AUTHORS, FOLLOWED_BY, OUT_OF_REACH, PASSES_OVER, SET_OFF, TITLE } from './weights.ts'

/** One way to split an entry. */
export interface Reading {
  readonly authors: Authors | undefined
  readonly title: Title
  /** What counts against the phrases that lie before the title and are not the authors. */
  readonly passed: number
  readonly score: number
}

const MOST_READINGS = 6
const MOST_PASSED_OVER = -9
const LONG_PHRASE = 5

/** Pairs lists of authors with titles, and keeps the best few pairs. */
export class Candidates implements Ground {
  readonly best: Reading[] = []
  readonly marked: Marked
  readonly phrases: readonly Phrase[]
  readonly isLed: boolean
  readonly ends: (number | undefined)[]

  constructor(marked: Marked, phrases: readonly Phrase[], isLed: boolean) {
    this.isLed = isLed
    this.marked = marked
    this.phrases = phrases
    this.ends = new Array(2 * phrases.length)
  }

  /** Readings in which the entry begins with these authors. */
  addAfter(authors: Authors, later: readonly Authors[], leading: readonly Authors[]): void {
    const likeliest = leading[0] ?? authors
    const from = this.phrases.findIndex(({ start }) => start >= authors.end)
    const next = this.phrases[from]
    if (!next) return
    const mark = this.marked.text.slice(authors.end - 1, next.start)
    const base = authors.score + (next.cue === 'date' && !/^[A-Z][a-z]+$/.test(next.text) ? AUTHORS.beforeDate : 0)
    const isNextName = /comma|pause/.test(next.stop) && leading.some(({ people }) => people.name.end === next.end)
    const added = authors.people.belief > 0.5 ? later.find((list) => areCoauthors(list, this.marked.text)) : undefined
    this.eachTitle(
      from,
      [],
      base + AUTHORS.sameMark + Math.max(0, (added?.score ?? 0) + AUTHORS.alsoLater),
      (title, passed) => {
        const isAllNames =
          (this.phrases[title.last] as Phrase).end <= likeliest.end && likeliest.people.name.belief >= 1.5
        const beginsAsName = title.first === from && title.last > from && isNextName && title.setting === ''
        const names =
          namesIn(title, later, this.phrases) +
          (isAllNames ? TITLE.allNames * (marksOwner(title.setting) ? 2 : 1) : 0) +
          (beginsAsName ? TITLE.beginsAsName : 0)
        const isJoined = added && added.start >= (this.phrases[title.last] as Phrase).end
        const coauthors = isJoined ? added.score + AUTHORS.alsoLater : 0
        this.add({
          authors,
          title,
          passed,
          score: base + passed + title.score + agreement(mark, title) + names + coauthors,
        })
      },
    )
  }

  /** Readings in which the authors come later, or not at all. */
  addWithoutLeaders(later: readonly Authors[], leading: Authors | undefined): void {
    const lists = leading ? [leading, ...later] : later
    const headStart = later.reduce((most, { score }) => Math.max(most, score + FOLLOWED_BY.venue), 0)
    this.eachTitle(0, later, headStart, (title, cost) => {
      const passed = followsMeeting(title, this.phrases, this.marked.text) ? Math.max(cost, AUTHORS.afterVenue) : cost
      const [head, tail] = [this.phrases[title.first] as Phrase, this.phrases[title.last] as Phrase]
      const extent = { start: head.start, end: tail.end }
      const leaves = leading && leading.end <= head.start ? Math.max(0, leading.score) * AUTHORS.insideTitle : 0
      const score = title.score + passed + leaves + namesIn(title, lists, this.phrases)
      const passesNames = later.some(({ end }) => end <= head.start)
      this.add({ authors: undefined, title, passed, score: score + (passesNames ? PASSES_OVER.words : 0) })
      const isMidSentence =
        title.setting === 'quotes' &&
        /^ .$/.test(head.before) &&
        /\b\p{Ll}+$/u.test(this.phrases[title.first - 1]?.text ?? '')
      for (const authors of later) {
        if (overlaps(authors, extent)) continue
        const leadsIn = authors.end <= head.start && (this.phrases[title.first - 1] as Phrase).start < authors.end
        const isVouched = leadsIn
          ? title.setting === 'quotes' && !isMidSentence
          : authors.start > tail.end && followsSource(title, this.phrases)
        const forgiven = isVouched ? Math.max(0, (leadsIn ? AUTHORS.afterVenue : AUTHORS.belowVenue) - passed) : 0
        this.add({
          authors,
          title,
          passed: passed + forgiven,
          score: score + forgiven + authors.score + scoreOfPlace(authors, title, this.phrases),
        })
      }
    })
  }

  /**
   * Visits the titles that begin at a phrase or at a marked place after it, with the cost of what lies between.
   * `headStart` is the most that the authors can add, and lets it pass over titles that could not catch up.
   */
  private eachTitle(
    from: number,
    people: readonly Authors[],
    headStart: number,
    visit: (title: Title, passed: number) => void,
  ): void {
    let [passed, mayBegin] = [0, true]
    const isAnyNamed = this.marked.spans.some(({ role }) => role === 'cite' || role === 'title')
    for (let index = from; index < this.phrases.length; index++) {
      const phrase = this.phrases[index] as Phrase
      const isInReach = passed > MOST_PASSED_OVER || people.length > 0
      const isPlainStart = mayBegin && (!isNumeric(phrase) || phrase.stop === 'edge' || index === from)
      const label = this.phrases[index - 1]
      const bonus = label?.cue !== 'label' ? 0 : isTitleLabel(label.text) ? SET_OFF.label : SET_OFF.otherLabel
      if (
        (isInReach && (isPlainStart || phrase.opening.opensField || isOwnField(phrase, this.marked))) ||
        bonus > 0 ||
        (isAnyNamed && this.isNamedAsTitle(phrase))
      ) {
        const isNamed = isAnyNamed && from === 0 && this.isNamedAsTitle(phrase)
        const cost = Math.max(passed, isNamed ? TITLE.belowOtherMatter : MOST_PASSED_OVER) + bonus
        const leastCost = from === 0 ? Math.max(cost, AUTHORS.afterVenue) : cost
        const floor = (this.best[0]?.score ?? Number.NEGATIVE_INFINITY) - OUT_OF_REACH - headStart - leastCost
        for (const title of titlesFrom(index, this, floor)) visit(title, cost)
      }
      const isName = people.some(
        ({ start, end }) => phrase.start >= start && phrase.start < end && phrase.end <= end + 2,
      )
      if (!isName) passed += scoreOfPassing(index, this.phrases, index === from)
      mayBegin = isName || (phrase.cue !== 'words' && passed > PASSES_OVER.words) || index === from
    }
  }

  private isNamedAsTitle(phrase: Phrase): boolean {
    return isWithin('cite', phrase, this.marked) || isWithin('title', phrase, this.marked)
  }

  private add(reading: Reading): void {
    const { best } = this
    if (best[0] && reading.score < best[0].score - OUT_OF_REACH) return
    let index = best.length
    while (index > 0 && (best[index - 1] as Reading).score < reading.score) index--
    if (index < MOST_READINGS) best.splice(index, 0, reading)
    while (best.length > MOST_READINGS || (best.at(-1) as Reading).score < (best[0] as Reading).score - OUT_OF_REACH)
      best.pop()
  }
}

function scoreOfPassing(index: number, phrases: readonly Phrase[], isFirst: boolean): number {
  const phrase = phrases[index] as Phrase
  const { cue, stop, before } = phrase
  if (!isNumeric(phrase) && (volumeFollows(index, phrases) || isVenueBeforeTitle(index, phrases)))
    return PASSES_OVER.journal
  // A second year that runs on into words is part of the title: `(2020). 2019 novel coronavirus`.
  if (cue === 'date' && stop === 'edge' && !isFirst && before.includes(')')) return PASSES_OVER.words
  // A run of numbers costs no more than its first.
  if (!isFirst && isNumeric(phrase) && isNumeric(phrases[index - 1])) return 0
  const length = cue === 'words' && phrase.words >= LONG_PHRASE ? TITLE.passesSentence : 0
  return PASSES_OVER[cue] + length + (runsIntoQuotation(phrase) ? TITLE.quotedWithinSentence : 0)
}

const runsIntoQuotation = ({ cue, text, after, closing }: Phrase): boolean =>
  cue === 'words' &&
  closing.opensField &&
  (/^:? ["“‘«]/.test(after) || (/^[「『]$/.test(after) && /[ぁ-ん]$/.test(text)))

function agreement(mark: string, { stop, setting }: Title): number {
  if (setting !== '') return 0
  if (mark.includes(','))
    return stop === 'comma' ? AUTHORS.sameMark : stop === 'period' ? AUTHORS.strongerMarkAfterComma : 0
  if (!mark.includes('.')) return 0
  return stop === 'period' ? AUTHORS.sameMark : stop === 'comma' ? AUTHORS.weakerMarkAfterPeriod : 0
}
