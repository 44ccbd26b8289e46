import { scoreOfEnd } from './ending.ts'
import { isOwnField, type Marked, type Span, spansFrom } from './markup.ts'
import { isNumeric, type Phrase, SMALL_START, type Stop, wordsIn } from './phrases.ts'
import { closerOf, endsQuotation, isNestedAfter, opensTwice, quotationGoesOn } from './quotes.ts'
import { BEGINS_WITH, CROSSES, HOLDS, SET_OFF, TITLE } from './weights.ts'

/** A run of phrases taken as the title. */
export interface Title {
  readonly first: number
  readonly last: number
  /** `quotes`, the name of its element, or empty. */
  readonly setting: string
  readonly stop: Stop
  readonly score: number
}

const LONGEST_TITLE = 14
/** A title that holds this much that it should not is not made any longer. */
const HOPELESS = -7

/** Every title that could begin with a phrase. */
export function titlesFrom(first: number, phrases: readonly Phrase[], marked: Marked): Title[] {
  const head = phrases[first] as Phrase
  let closer = closerOf(head.before)
  const spans = spansFrom(head, marked).sort((a, b) => scoreOfSpan(b, false) - scoreOfSpan(a, false))
  const titles: Title[] = []
  let [held, words, brackets] = [0, 0, 0]
  let isNested = opensTwice(head.before)
  for (let last = first; last < Math.min(phrases.length, first + LONGEST_TITLE); last++) {
    const tail = phrases[last] as Phrase
    words += wordsIn(tail)
    const span = spans.find(({ end }) => endsWith(tail, end))
    const isQuoted = closer !== undefined && endsQuotation(tail, closer, isNested)
    const share = isQuoted || span?.role ? TITLE.withinQuotes : span ? TITLE.withinElement : 1
    const isSetOff = isQuoted || span !== undefined
    const score =
      (isQuoted ? SET_OFF.quotes + (quotationGoesOn(tail, phrases[last + 1]) ? TITLE.quotedWithinSentence : 0) : 0) +
      (span ? scoreOfSpan(span, isQuoted) : 0) +
      (tail.stop === 'line' && (first === 0 || head.before.includes('\n')) ? SET_OFF.line : 0) +
      (!isSetOff && SMALL_START.test(head.text) ? TITLE.beginsInLowerCase : 0) +
      (!isSetOff && isAside(head, phrases[first - 1]) ? TITLE.beginsAside : 0) +
      held * share +
      BEGINS_WITH[head.cue] * (head.cue === 'journal' ? 1 : last === first ? Math.max(share, 0.5) : share / 2) +
      (words < 1.5 ? TITLE.oneWord : words < 2.5 ? TITLE.twoWords : 0) +
      (brackets > 0 && !/[)\]】]/.test(tail.after) ? TITLE.unclosedBracket : 0) +
      scoreOfEnd(last, isSetOff, phrases, marked)
    titles.push({ first, last, setting: isQuoted ? 'quotes' : (span?.tag ?? ''), stop: tail.stop, score })

    const next = phrases[last + 1]
    if (!next) break
    if (isQuoted) closer = undefined
    isNested = isNestedAfter(tail.after, isNested)
    if (tail.stop !== 'edge')
      brackets = /[([【][^)\]】]*$/.test(tail.after) ? 1 : /[)\]】]/.test(tail.after) ? 0 : brackets
    held += CROSSES[tail.stop] + HOLDS[next.cue] + (isOwnField(next, marked) ? TITLE.holdsSetOffPhrase : 0)
    if (held < HOPELESS && !closer && !spans.some(({ end }) => end > next.start)) break
  }
  return titles
}

/** It is in brackets, or follows "trans.". */
const isAside = (head: Phrase, previous: Phrase | undefined): boolean =>
  previous !== undefined && (head.before.endsWith('(') || /^[tT]rans$/.test(previous.text))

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
