import { isWide } from '../../../model/characters.ts'
import type { Range } from '../../../model/origin.ts'
import { abbreviatedUpTo } from './abbreviations.ts'
import { type Cue, cueOf, isCity, isLabel } from './cues.ts'
import { gapFrom } from './marks.ts'
import { type Punctuation, punctuationOf, type Stop } from './punctuation.ts'

/** Text between two places where a field could end. A title is one or more phrases. */
export interface Phrase extends Range {
  readonly text: string
  readonly cue: Cue
  /** Roughly how many, in any script. */
  readonly words: number
  /** The punctuation and white space on either side. */
  readonly before: string
  readonly after: string
  readonly opening: Punctuation
  readonly closing: Punctuation
  readonly stop: Stop
  readonly beginsSmall: boolean
}

/** It begins in lower case, as the rest of a sentence would, and not as a venue or co-authors do. */
export const SMALL_START =
  /^(?!in\b|(?:with|by) \p{Lu}|joint\b|pp?\b|vol|no\b|ed\b|eds\b|doi|http|arXiv|npj|(?:soon )?to appear|forthcoming|(?:\w+ly )?accepted (?:at|by|for|in|to)\b|ersch|à para|[a-z]+[A-Z\d])\p{Ll}/u

/** No title begins or ends further in than this, which bounds the work on an entry of any length. */
const MOST_PHRASES = 32

const PART = /^(?:[IVX]{1,4}|(?:Part|Teil|その) ?[\dIVX]+|第 ?\d+ ?報)$/
const SHORTENED = /(?:^|[ .])(?:\p{L}|vs|St|Dr|Mrs?|Mt|Jr|spp?|var|subsp|subg|sect|ssp|cf|ca|etc|Inc|Co)$/u

/** Cuts the text from an offset at each run of punctuation, and at the given offsets, which ascend. */
export function phrasesOf(text: string, from: number, edges: readonly number[]): Phrase[] {
  const ranges = rangesOf(text, from, edges)
  const phrases: Phrase[] = []
  let before = text.slice(from, ranges[0]?.start)
  let opening = punctuationOf(before)
  for (let index = 0; index < ranges.length && phrases.length < MOST_PHRASES; index++) {
    const { start } = ranges[index] as Range
    const abbreviated = text[(ranges[index] as Range).end] === '.' ? abbreviatedUpTo(text, ranges, index) : undefined
    index = abbreviated ?? index
    const { end } = ranges[index] as Range
    const next = ranges[index + 1]
    const own = text.slice(start, end)
    const after = text.slice(end, next?.start)
    const closing = punctuationOf(after)
    const sequel = next && after !== ', ' ? text.slice(next.start, next.start + 12) : ''
    const stop = next ? (stopOf(own, after, sequel) ?? closing.stop) : 'end'
    const cue = abbreviated === undefined ? cueBefore(own, after, stop, sequel) : 'journal'
    const beginsSmall = own.charCodeAt(0) >= 97 && SMALL_START.test(own)
    phrases.push({
      start,
      end,
      text: own,
      cue,
      words: wordsIn(own),
      before,
      after,
      opening,
      closing,
      stop,
      beginsSmall,
    })
    before = after
    opening = closing
  }
  return phrases
}

/** `R1: A rule-based configurer` and `Spring: a framework` begin with a name, whatever else it looks like. */
function cueBefore(phrase: string, gap: string, stop: Stop, sequel: string): Cue {
  // Chinese references mark their kind: `[J]` for a journal, `[M]` for a book.
  if (phrase.length === 1 && gap.startsWith(']')) return 'detail'
  if (phrase === 'J' && gap.startsWith('.')) return 'venue'
  if ((gap === '(' || gap === ' (') && /^(?:(?:eds?|trans|Hrsg|Hg)\b|編|監修)/i.test(sequel)) return 'venue'
  if (gap === ' ' && phrase.length <= 3 && /^(?:\S{1,3} )?(?:編|監修)/.test(sequel)) return 'venue'
  const cue = cueOf(phrase)
  if ((stop === 'colon' || stop === 'line') && isLabel(phrase)) return 'label'
  if (stop !== 'colon') return cue
  if (isCity(phrase)) return 'venue'
  return cue !== 'venue' && /^[A-Za-z]\w+ (?!htt)[A-Za-z]/.test(`${phrase} ${sequel}`) ? 'words' : cue
}

function rangesOf(text: string, from: number, edges: readonly number[]): Range[] {
  const ranges: Range[] = []
  const add = (start: number, end: number): void => {
    const first = start + Number(text[start] === ' ')
    const last = end - Number(text[end - 1] === ' ')
    if (first < last) ranges.push({ start: first, end: last })
  }
  let edge = 0
  for (let at = from; at < text.length && ranges.length <= MOST_PHRASES; ) {
    const gap = gapFrom(text, at)
    const end = gap?.index ?? text.length
    for (let cut = edges[edge]; cut !== undefined && cut < end; cut = edges[++edge]) {
      add(at, cut)
      at = Math.max(at, cut)
    }
    add(at, end)
    at = end + (gap?.[0].length ?? 0)
  }
  return ranges
}

/** Where the words beside a gap change what its marks mean. */
function stopOf(phrase: string, gap: string, next: string): Stop | undefined {
  if (gap === ', ' || gap === ',') return 'comma'
  if (gap === ' ' && isWide(phrase.charCodeAt(phrase.length - 1))) return 'space'
  if (gap === '\n' && SMALL_START.test(next) && /^[a-z]{2,} /.test(next)) return 'closing'
  if (gap.endsWith('—')) return 'dash'
  if (
    gap === '. ' &&
    (SHORTENED.test(phrase.slice(-6)) || /^(?!in\b|doi|htt|arX|pp|vol|soon to|[a-z]+[A-Z])[a-z]{3}/.test(next))
  )
    return 'abbreviation'
  return undefined
}

/** A date, a volume, pages or the like. */
export const isNumeric = (phrase: Phrase | undefined): boolean =>
  phrase?.cue === 'detail' || phrase?.cue === 'number' || phrase?.cue === 'date'

export const isPlain = ({ cue }: Phrase): boolean => cue === 'words' || cue === 'hint'

export const namesVenue = ({ cue }: Phrase): boolean => cue === 'journal' || cue === 'venue'

/** The number of a part, which belongs to the title before it. */
export const isPart = ({ text, before, after }: Phrase): boolean =>
  text.length < 10 && (PART.test(text) || (before === '. ' && after === '. ' && /^[1-9]$/.test(text)))

function wordsIn(text: string): number {
  let words = 1
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at)
    words += unit === 32 ? 1 : isWide(unit) ? 0.35 : 0
  }
  return words
}
