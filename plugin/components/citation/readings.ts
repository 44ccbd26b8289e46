import { type Scope, skipSpace } from '../../html/scope.ts'
import type { KnownNames } from '../people/known.ts'
import { endAt } from '../people/name.ts'
import { type Authors, laterAuthors, leadingAuthors, leadingBody, listOptions } from './authors.ts'
import { type Marked, markedOf } from './markup.ts'
import { type Phrase, phrasesOf } from './phrases.ts'
import { type Title, titlesFrom } from './title.ts'
import { AUTHORS, FOLLOWED_BY, PASSES_OVER, SET_OFF, TITLE } from './weights.ts'

/** One way to split an entry. */
export interface Reading {
  readonly authors: Authors | undefined
  readonly title: Title
  readonly score: number
}

export interface Analysis {
  /** The entry's text as `Marked` has it. */
  readonly text: string
  readonly phrases: readonly Phrase[]
  /** The best few, best first. */
  readonly readings: readonly Reading[]
}

/** An entry's number, bullet, tag or date, or the rule that stands for "the same authors". */
const LEAD_IN =
  /(?:(?:\[[^\]\n]{1,24}\]|【[^】\n]{1,24}】|(?:\d{1,4}(?:[./-]\d\d?){1,2}(?:[–~-]\d\d?)?|\d{4}年[\d月日]*)[.,:]?(?=\s)|\(?[A-Z]?\d{1,4}\)\.?|\d{1,4}[.:](?!\d)|\d{1,3}(?=\s[^a-z\d])|\d{4}(?=\n)|(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?, )?\d{4}[.,:]?|(?:令和|平成)[\d元]+年[\d月日]*(?=\s)|[-–—_]{2,}[.,]?|[-*•・·■□◆◇▶►▪①-⑳])\s?){1,4}/y
const YEAR_AFTER_AUTHORS = /[.,:]? ?(?:1[5-9]|20)\d\d[a-z]?(?= [^a-z\d])/y
const LONGEST_BADGE = 24
const SAME_AUTHORS = /^[-–—_]{2}/
/** Authors that score this much are surely there, so that no title is looked for among or before them. */
const SURE = 4.75
const LIKELY = 3.5
const MOST_READINGS = 6
const MOST_PASSED_OVER = -9

export function analyse(scope: Scope, known: KnownNames): Analysis {
  const marked = markedOf(scope)
  const { text, spans } = marked
  const badge = spans.find(({ role, start, end }) => role === 'aside' && start === 0 && end < LONGEST_BADGE)
  const start = endAt(LEAD_IN, text, skipSpace(text, badge && badge.end < text.length ? badge.end : 0))
  const options = listOptions(marked, known)
  const isDitto = SAME_AUTHORS.test(text)
  const leading = isDitto ? [] : leadingAuthors(text, start, options)
  const body = !isDitto && (leading[0]?.score ?? 0) < SURE ? leadingBody(text, start) : undefined
  const ends = [...leading, ...(body ? [body] : [])].map(({ end }) => end)
  const strength = spans.some(({ role, start: from }) => (role === 'cite' || role === 'title') && from <= start + 1)
    ? 0
    : (leading[0]?.score ?? 0)
  const yearEnds = ends.map((end) => endAt(YEAR_AFTER_AUTHORS, text, end))
  const edges = [...ends, ...yearEnds, ...spans.flatMap((span) => [span.start, span.end])].sort((a, b) => a - b)
  const phrases = phrasesOf(text, strength >= SURE ? Math.min(...ends) : start, edges)
  const candidates = new Candidates(marked, phrases)

  const later = strength < LIKELY && !isDitto ? laterAuthors(text, phrases, options) : []
  for (const authors of leading) candidates.addAfter(authors, later)
  if (strength < SURE && phrases[0]) {
    if (body) candidates.addAfter(body, later)
    candidates.addWithoutLeaders(later, leading[0])
  }
  return { text, phrases, readings: candidates.best }
}

class Candidates {
  readonly best: Reading[] = []
  private readonly titles: Title[][] = []
  private readonly marked: Marked
  private readonly phrases: readonly Phrase[]

  constructor(marked: Marked, phrases: readonly Phrase[]) {
    this.marked = marked
    this.phrases = phrases
  }

  /** Readings in which the entry begins with these authors. */
  addAfter(authors: Authors, later: readonly Authors[]): void {
    const from = this.phrases.findIndex(({ start }) => start >= authors.end)
    const next = this.phrases[from]
    if (!next) return
    const mark = this.marked.text.slice(authors.end - 1, next.start)
    const base = authors.score + (next.cue === 'date' ? AUTHORS.beforeDate : 0)
    this.eachTitle(from, [], (title, passed) => {
      this.add({
        authors,
        title,
        score: base + passed + title.score + agreement(mark, title) + this.namesIn(title, later),
      })
    })
  }

  /** Readings in which the authors come later, or not at all. */
  addWithoutLeaders(later: readonly Authors[], leading: Authors | undefined): void {
    const lists = leading ? [leading, ...later] : later
    this.eachTitle(0, later, (title, passed) => {
      const [head, tail] = [this.phrases[title.first] as Phrase, this.phrases[title.last] as Phrase]
      const overlaps = ({ start, end }: Authors): boolean => start < tail.end && end > head.start
      const score = title.score + passed + this.namesIn(title, lists)
      const passesNames = later.some(({ end }) => end <= head.start)
      this.add({ authors: undefined, title, score: score + (passesNames ? PASSES_OVER.words : 0) })
      for (const authors of later) {
        if (overlaps(authors)) continue
        const leadsIn = authors.end <= head.start && (this.phrases[title.first - 1] as Phrase).start < authors.end
        const forgiven = leadsIn && title.setting === 'quotes' ? Math.max(0, AUTHORS.afterVenue - passed) : 0
        this.add({ authors, title, score: score + forgiven + authors.score + this.placing(authors, title) })
      }
    })
  }

  /** What counts against a title for holding people. */
  private namesIn({ first, last, setting }: Title, lists: readonly Authors[]): number {
    const [head, tail] = [this.phrases[first] as Phrase, this.phrases[last] as Phrase]
    let most = 0
    for (const { start, end, score } of lists) if (start < tail.end && end > head.start) most = Math.max(most, score)
    return most * AUTHORS.insideTitle * (setting ? TITLE.withinElement : 1)
  }

  private placing(authors: Authors, { first, last }: Title): number {
    const isBefore = authors.start < (this.phrases[first] as Phrase).start
    if (isBefore) return AUTHORS.first
    const isNext = this.phrases[last + 1]?.start === authors.start
    if (isNext) return AUTHORS.afterTitle + (authors.isAnnounced ? FOLLOWED_BY.venue : 0)
    return authors.isAnnounced ? 0 : AUTHORS.apartFromTitle
  }

  /** Visits the titles that begin at a phrase or at a marked place after it, with the cost of what lies between. */
  private eachTitle(from: number, people: readonly Authors[], visit: (title: Title, passed: number) => void): void {
    let [passed, mayBegin] = [0, true]
    for (let index = from; index < this.phrases.length; index++) {
      const phrase = this.phrases[index] as Phrase
      const isCited = this.marked.spans.some(
        ({ role, start, end }) => role && start <= phrase.start && end >= phrase.end,
      )
      if (
        isCited ||
        ((passed > MOST_PASSED_OVER || people.length > 0) && (mayBegin || /[\n"“„«「『《｢‘`]/.test(phrase.before)))
      ) {
        const bonus = this.phrases[index - 1]?.cue === 'label' ? SET_OFF.label : 0
        this.titles[index] ??= titlesFrom(index, this.phrases, this.marked)
        for (const title of this.titles[index] ?? []) visit(title, Math.max(passed, MOST_PASSED_OVER) + bonus)
      }
      const isName = people.some(({ start, end }) => phrase.start >= start && phrase.start < end)
      // A second year that runs on into words is part of the title: `(2020). 2019 novel coronavirus`.
      const cue =
        phrase.cue === 'date' && phrase.stop === 'edge' && index > from && phrase.before.includes(')')
          ? 'words'
          : phrase.cue
      passed += isName
        ? 0
        : PASSES_OVER[cue] + (cue === 'words' && /^:? ["“‘«]/.test(phrase.after) ? TITLE.quotedWithinSentence : 0)
      mayBegin = isName || (phrase.cue !== 'words' && passed > -4) || index === from
    }
  }

  private add(reading: Reading): void {
    let index = this.best.length
    while (index > 0 && (this.best[index - 1] as Reading).score < reading.score) index--
    if (index < MOST_READINGS) this.best.splice(index, 0, reading)
    if (this.best.length > MOST_READINGS) this.best.pop()
  }
}

function agreement(mark: string, { stop, setting }: Title): number {
  if (setting !== '') return 0
  if (mark.includes(','))
    return stop === 'comma' ? AUTHORS.sameMark : stop === 'period' ? AUTHORS.strongerMarkAfterComma : 0
  if (!mark.includes('.')) return 0
  return stop === 'period' ? AUTHORS.sameMark : stop === 'comma' ? AUTHORS.weakerMarkAfterPeriod : 0
}
