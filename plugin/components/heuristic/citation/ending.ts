import { anyOf } from '../names/name.ts'
import { isCountry } from './cues.ts'
import { isOwnField, type Marked, opensItalics } from './markup.ts'
import { isNumeric, isPart, isPlain, namesVenue, type Phrase } from './phrases.ts'
import type { Ground } from './title.ts'
import { ENDS_AT, FOLLOWED_BY, TITLE } from './weights.ts'

const BREAKS_OFF = /\b(?:of|in|on|for|the|an?|and|to|from|with|by)$|[のにとをがはで]$/
/** Two words in a row in lower case: venues are capitalised, and titles often are not. */
export const SENTENCE = /(?:^| )\p{Ll}{2,} \p{Ll}{4}|(?:^| )\p{Ll}{4,} \p{Ll}{2}|[のにをが].*[のにをがる]/u
const SUBTITLE = new RegExp(
  `^${anyOf('An? Eine? Zu[rm]? Une? Una Towards? How Why What Evidence Results Essays Lessons Insights Implications')} `,
)
const LONGEST_PLAIN_VENUE = 3
const FARTHEST_VENUE = 5

/** The evidence that a title ends with a phrase: the mark after it, and what follows that. */
export function scoreOfEnd(last: number, isSetOff: boolean, ground: Ground): number {
  const { phrases, marked } = ground
  const [tail, next] = [phrases[last] as Phrase, phrases[last + 1]]
  const mark = isSetOff ? Math.max(ENDS_AT.question, ENDS_AT[tail.stop]) : ENDS_AT[tail.stop]
  const score =
    mark +
    scoreOfSequel(last, phrases, marked) +
    (isSetOff || tail.stop === 'line' ? 0 : scoreOfRest(last, ground)) +
    (tail.stop === 'edge' && BREAKS_OFF.test(tail.text) ? TITLE.breaksOff : 0)
  if (!next || !isRemark(tail, next, isSetOff)) return score
  return Math.max(score, ENDS_AT[next.stop] + scoreOfSequel(last + 1, phrases, marked))
}

const CAPITALISED =
  /^\p{Lu}\S*(?: (?:of|the|and|&|in|on|for|with))*(?: \p{Lu}\S*(?: (?:of|the|and|&|in|on|for|with))*)*$/u
const SMALL_WORDS = / (?!with|from|into|over)\p{Ll}{4,} (?:\S+ )*?(?!with|from|into|over)\p{Ll}{4}/u

const HIRAGANA = /[ぁ-ん]/

/** `Interactive design of kites, The Visual Computer` and `凧の設計，図学研究` */
export function changesCase(tail: Phrase, next: Phrase): boolean {
  const { stop } = tail
  if ((stop !== 'comma' && stop !== 'dash' && stop !== 'pause') || next.stop === 'colon' || isCountry(next.text))
    return false
  if (HIRAGANA.test(tail.text)) return next.text.length >= 4 && !HIRAGANA.test(next.text) && next.stop === tail.stop
  return (next.words >= 2 || next.stop === 'end') && CAPITALISED.test(next.text) && SMALL_WORDS.test(tail.text)
}

/** A remark such as `[J]`, `(2nd ed.)` or `査読有` stands between a title and the mark that ends it. */
function isRemark(tail: Phrase, next: Phrase, isSetOff: boolean): boolean {
  if (next.stop === 'line' && tail.after === ' ') return isNumeric(next)
  const isBracketed = tail.stop === 'bracket' && next.closing.closesBracket
  return isBracketed && (isSetOff || tail.after.includes('[') || !isPlain(next))
}

function scoreOfSequel(last: number, phrases: readonly Phrase[], marked: Marked): number {
  const [tail, next, afterNext] = [phrases[last] as Phrase, phrases[last + 1], phrases[last + 2]]
  if (!next) return 0
  const beginsSmall = next.beginsSmall && !(tail.after.includes('.') && isOwnField(next, marked))
  if (isPlain(next) && (beginsSmall || isPart(next))) return TITLE.sentenceGoesOn
  if (isInSeries(last, phrases)) return TITLE.seriesGoesOn
  if (tail.stop === 'period' && isSubtitle(tail, next, afterNext)) return TITLE.seriesGoesOn
  if (beginsNameOfVenue(tail, next, afterNext)) return TITLE.takesWordOfVenue
  if (tail.stop === 'bracket' && next.after === '): ' && afterNext?.cue === 'words') return TITLE.seriesGoesOn
  // Words in brackets are the title's own, unless a date shows them to be an imprint.
  if (tail.stop === 'bracket' && isPlain(next) && !bracketHoldsDate(last + 1, phrases)) return 0
  if (isVenueBeforeTitle(last, phrases)) return TITLE.beforeLongerWords
  if (volumeFollows(last, phrases)) return TITLE.beforeVolume
  const evidence =
    FOLLOWED_BY[next.cue] +
    (isOwnField(next, marked) ? TITLE.nextIsSetOff : 0) +
    (isPlain(next) && isNumeric(afterNext) && !isCountry(next.text) ? TITLE.nextIsNumbered : 0)
  return evidence === 0 && next.words > 3 ? TITLE.leavesWords : Math.min(evidence, FOLLOWED_BY.venue)
}

/** `Salt intake of sailors. A randomised trial. Lancet` */
const isSubtitle = (before: Phrase, phrase: Phrase, next: Phrase | undefined): boolean =>
  phrase.cue === 'words' &&
  (SUBTITLE.test(phrase.text) || isPart(before)) &&
  next !== undefined &&
  next.cue !== 'number' &&
  next.cue !== 'detail'

/** `…, Earth, Planets and Space, 63` */
const beginsNameOfVenue = (tail: Phrase, next: Phrase, afterNext: Phrase | undefined): boolean =>
  tail.before === ', ' &&
  tail.after === ', ' &&
  /^\p{Lu}\p{Ll}+$/u.test(tail.text) &&
  !isCountry(tail.text) &&
  /^\p{Lu}\p{Ll}+ (?:and|&) \p{Lu}/u.test(next.text) &&
  isNumeric(afterNext)

/** Whether a volume and more numbers come straight after a phrase, as they do after a journal. */
export function volumeFollows(index: number, phrases: readonly Phrase[]): boolean {
  const [next, afterNext] = [phrases[index + 1], phrases[index + 2]]
  if (afterNext?.cue !== 'number' || !next) return false
  return next.cue === 'number' || next.after === ';' || (/^[vV]ol$/.test(next.text) && isNumeric(phrases[index + 3]))
}

/** Chemists write the journal, its numbers and then the title: a few words, then numbers, then more words than that. */
export function isVenueBeforeTitle(index: number, phrases: readonly Phrase[]): boolean {
  const phrase = phrases[index] as Phrase
  const { words } = phrase
  if (isNumeric(phrase) || (words > LONGEST_PLAIN_VENUE && phrase.cue === 'words')) return false
  if (!isPlain(phrases.at(-1) as Phrase) || (!isNumeric(phrases[index + 1]) && !/\d$/.test(phrase.text))) return false
  const first = phrases.findIndex((other, at) => at > index && !isNumeric(other))
  const rest = first < 0 ? [] : phrases.slice(first)
  if (!rest.every(isPlain) || rest[0]?.cue !== 'words' || !/[\n.。,]/.test(rest[0].before)) return false
  return rest.reduce((sum, other) => sum + other.words, 0) > Math.max(2.5, phrase.cue === 'words' ? words : 0)
}

function bracketHoldsDate(first: number, phrases: readonly Phrase[]): boolean {
  for (const phrase of phrases.slice(first, first + FARTHEST_VENUE)) {
    if (phrase.cue === 'date') return true
    if (phrase.closing.closesBracket) break
  }
  return false
}

/** What counts against leaving words between the title and a phrase that is surely the venue. */
function scoreOfRest(last: number, { phrases, marked, isLed }: Ground): number {
  const { stop } = phrases[last] as Phrase
  const isSentenceEnd = stop === 'period' || stop === 'question'
  let score = 0
  for (let at = last + 1; at <= last + FARTHEST_VENUE; at++) {
    const [phrase, next] = [phrases[at], phrases[at + 1]]
    if (!phrase || isNumeric(phrase) || (isCountry(phrase.text) && !phrase.after.includes('.'))) break
    if (/^(?:Edited|Translated|Revised|[ÜU]bersetzt)\b/.test(phrase.text)) break
    const isNumbered =
      next?.cue === 'number' || next?.cue === 'detail' || (next?.cue === 'date' && next.stop === 'semicolon')
    // What stands before "In", or before italics, cannot be the venue.
    if ((phrase.cue === 'venue' && /^[iI]n\b/.test(phrase.text)) || (isLed && opensItalics(phrase, marked)))
      return at > last + 1 ? score + TITLE.leavesSentence : score
    if (!isPlain(phrase) || isNumbered || (phrase.cue === 'hint' && isNumeric(next))) return score
    if (phrase.stop === 'line' || /^(?:with|by|[jJ]oint|[iI]n)\b/.test(phrase.text)) break
    if (SENTENCE.test(phrase.text)) score += TITLE.leavesSentence
    else if (phrase.stop === 'period' && !(isSentenceEnd && /[.。]/.test(phrase.before)))
      score += 2 * TITLE.leavesPhrase
    else if (phrase.stop === 'period') score += TITLE.leavesPhrase
  }
  return 0
}

const isBareComma = (gap: string | undefined): boolean => gap === ', ' || gap === ','

/** `Canon, Ritual, and Ideology` does not end after `Canon`. */
export function isInSeries(last: number, phrases: readonly Phrase[]): boolean {
  for (let at = last; at < last + 4 && isBareComma(phrases[at]?.after); at++) {
    const next = phrases[at + 1]
    if (!next) return false
    if (/^(?:and |or |および|及び)/.test(next.text)) return true
    if (next.words > 2 || /\b\p{Lu}$/u.test(next.text)) return false
  }
  return false
}

/** Whether phrases say where a work appeared, and have no room for its title. */
export function isSource(phrases: readonly Phrase[]): boolean {
  const first = phrases.findIndex((phrase) => !isNumeric(phrase))
  const [head, next] = [phrases[first], phrases[first + 1]]
  if (!head || namesVenue(head)) return true
  if (head.opening.closer || !(isNumeric(next) || /\d$/.test(head.text))) return false
  return head.cue === 'hint' || head.words <= LONGEST_PLAIN_VENUE
}
