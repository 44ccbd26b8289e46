import { changesCase, scoreOfEnd } from './ending.ts'
import { isOwnField, type Marked, opensItalics, type Span, spansFrom } from './markup.ts'
import { isNumeric, isPart, type Phrase } from './phrases.ts'
import type { Stop } from './punctuation.ts'
import { endsQuotation, isNestedAfter, onlyBeginsField, opensTwice, quotationGoesOn } from './quotes.ts'
import { BEGINS_WITH, CROSSES, ENDS_AT, FOLLOWED_BY, HOLDS, OUT_OF_REACH, SET_OFF, TITLE } from './weights.ts'

/** A run of phrases taken as the title. */
export interface Title {
  readonly first: number
  readonly last: number
  /** `quotes`, the name of its element, or empty. */
  readonly setting: string
  readonly stop: Stop
  readonly score: number
}

/** An entry in which titles are looked for. */
export interface Ground {
  readonly marked: Marked
  readonly phrases: readonly Phrase[]
  /** It likely begins with its authors, so that only the venue can follow the title. */
  readonly isLed: boolean
  /** The score of each end that has been tried, plain and set off, since many titles share one. */
  readonly ends: (number | undefined)[]
}

const LONGEST_TITLE = 14
/** A title that holds this much that it should not is not made any longer. */
const HOPELESS = -7

/** The most that the end of a title can add to its score. */
const BEST_END = ENDS_AT.period + FOLLOWED_BY.venue

/** Every title worth considering that begins with a phrase. None is that scores below `floor`. */
export function titlesFrom(first: number, ground: Ground, floor: number): Title[] {
  const { phrases, marked, ends } = ground
  const head = phrases[first] as Phrase
  const spans = spansFrom(head, marked)
  if (spans.length > 1) spans.sort((a, b) => scoreOfSpan(b, false) - scoreOfSpan(a, false))
  const plainStart = scoreOfPlainStart(head, phrases[first - 1])
  const titles: Title[] = []
  let { closer } = head.opening
  let isNested = closer !== undefined && opensTwice(head.before)
  let held = 0
  let words = 0
  let best = floor + OUT_OF_REACH
  let isInBrackets = false
  /** The end of an element that begins within the title. */
  let elementEnd = 0
  const isDated = phrases[first - 1]?.cue === 'date' && ground.isLed
  for (let last = first; last < Math.min(phrases.length, first + LONGEST_TITLE); last++) {
    const tail = phrases[last] as Phrase
    const next = phrases[last + 1]
    words += tail.words
    const span = spans.find(({ end }) => endsWith(tail, end))
    const isQuoted = closer !== undefined && endsQuotation(tail, closer, isNested)
    const share = isQuoted || span?.role ? TITLE.withinQuotes : span ? TITLE.withinElement : 1
    const isSetOff = isQuoted || span !== undefined
    const isQuotedWord =
      isQuoted && (quotationGoesOn(tail, next) || onlyBeginsField(head, tail, next, phrases[last + 2]))
    const own =
      (isSetOff ? 0 : plainStart) +
      (isQuoted ? SET_OFF.quotes : 0) +
      (isQuotedWord ? TITLE.quotedWithinSentence : 0) +
      (span ? scoreOfSpan(span, isQuoted) : 0) +
      (tail.stop === 'line' && (first === 0 || head.before.includes('\n')) ? SET_OFF.line : 0) +
      (first === last && head.cue === 'hint' && opensItalics(head, marked) ? TITLE.likeJournal : 0) +
      held * share +
      (elementEnd > tail.end + tail.after.length ? TITLE.endsWithinElement : 0) +
      BEGINS_WITH[head.cue] * (head.cue === 'journal' ? 1 : last === first ? Math.max(share, 0.5) : share / 2) +
      (words < 1.5 ? TITLE.oneWord : words < 2.5 ? TITLE.twoWords : 0) +
      (isInBrackets && !tail.closing.closesBracket ? TITLE.unclosedBracket : 0)
    if (own + BEST_END > best - OUT_OF_REACH) {
      const key = 2 * last + Number(isSetOff)
      const end = ends[key] ?? scoreOfEnd(last, isSetOff, ground)
      ends[key] = end
      const score = own + end
      titles.push({ first, last, setting: isQuoted ? 'quotes' : (span?.tag ?? ''), stop: tail.stop, score })
      best = Math.max(best, score)
    }

    if (!next) break
    if (isQuoted) closer = undefined
    if (closer) isNested = isNestedAfter(tail.after, isNested)
    if (!isInBrackets && !closer && tail.after.startsWith('):') && !head.before.includes('('))
      held += TITLE.unclosedBracket
    isInBrackets = tail.closing.opensBracket || (isInBrackets && !tail.closing.closesBracket)
    for (const { start, end } of marked.spans)
      if (start >= tail.end && start <= next.start) elementEnd = Math.max(elementEnd, end)
    if (isDated && next.cue === 'date' && /^(?:19|20)?\d{2,4}$/.test(next.text)) held += TITLE.holdsSecondYear
    if (ground.isLed && changesCase(tail, next)) held += TITLE.changesCase
    if (!isPart(next))
      held +=
        scoreOfCrossing(tail, next, marked) * (isInBrackets && !tail.closing.opensBracket ? TITLE.withinBrackets : 1)
    const isHopeless = held < HOPELESS || held + BEST_END < best - OUT_OF_REACH
    if (isHopeless && !closer && !spans.some(({ end }) => end > next.start)) break
  }
  return titles
}

const scoreOfCrossing = (tail: Phrase, next: Phrase, marked: Marked): number =>
  CROSSES[tail.stop] + HOLDS[next.cue] + (isOwnField(next, marked) ? TITLE.holdsSetOffPhrase : 0)

/** What counts against beginning a title that nothing sets off: lower case, a bracket, or "trans." before it. */
function scoreOfPlainStart(head: Phrase, previous: Phrase | undefined): number {
  const isAside =
    previous !== undefined && (head.before.endsWith('(') || previous.text === 'trans' || previous.text === 'Trans')
  return (head.beginsSmall ? TITLE.beginsInLowerCase : 0) + (isAside ? TITLE.beginsAside : 0)
}

const endsWith = (phrase: Phrase, end: number): boolean => end >= phrase.end && end <= phrase.end + phrase.after.length

function scoreOfSpan({ role, tag }: Span, isQuoted: boolean): number {
  if (role) return role === 'cite' ? SET_OFF.cite : role === 'title' ? SET_OFF.titleClass : SET_OFF.asideClass
  if (isQuoted) return 0
  return tag === 'span' || tag === 'font' ? SET_OFF.unnamedElement : SET_OFF.element
}

/** Physicists and chemists often give no title, and then the likeliest one is only the journal or a number. */
export function isTitle({ first, last, setting }: Title, phrases: readonly Phrase[]): boolean {
  if (setting === 'cite' || setting === 'quotes') return true
  return phrases.slice(first, last + 1).some((phrase) => phrase.cue !== 'journal' && !isNumeric(phrase))
}
