import type { Range } from '../../model/origin.ts'
import type { Reading } from './candidates.ts'
import { SENTENCE } from './ending.ts'
import type { Phrase } from './phrases.ts'
import type { Analysis } from './readings.ts'

const SHORT_TITLE = 3
const LONG_PHRASE = 5
const NEAR = 4

/** Words after the title that read like more of it, or like a better one, and not like a venue. */
export function wordsLeftOut({ title, authors }: Reading, phrases: readonly Phrase[]): Phrase | undefined {
  const { first, last, setting, stop } = title
  const isPlain = (phrase: Phrase, index: number): boolean =>
    phrase.cue === 'words' &&
    !(authors && phrase.start < authors.end && phrase.end > authors.start) &&
    phrases[index + 1]?.cue !== 'number' &&
    phrases[index + 1]?.cue !== 'detail'
  const [tail, next] = [phrases[last] as Phrase, phrases[last + 1]]
  if (!next || stop === 'line') return undefined
  if (setting !== '')
    return isPlain(next, last + 1) && /^[」』》]$/.test(tail.after) && next.stop === 'comma' ? next : undefined

  const goesOn = isPlain(next, last + 1) && (next.beginsSmall || stop === 'colon' || SENTENCE.test(next.text))
  if (goesOn && phrases[last + 2] && !/^(?:with|by|[jJ]oint|[eE]d|[tT]rans)/.test(next.text)) return next
  const length = phrases.slice(first, last + 1).reduce((sum, phrase) => sum + phrase.words, 0)
  if (length > SHORT_TITLE) return undefined
  return phrases.find(
    (phrase, index) =>
      index > last &&
      index <= last + NEAR &&
      isPlain(phrase, index) &&
      phrase.words >= Math.max(LONG_PHRASE, 2 * length),
  )
}

const LIKE_A_NAME = /\p{Lu}\p{Ll}+ \p{Lu}/u

/** What looks like more names, on a line that the authors begin and that has no venue. */
export function namesLeftOut({ title, authors }: Reading, { text, phrases }: Analysis): Range | undefined {
  if (!authors || (authors.start > 0 && text[authors.start - 1] !== '\n')) return undefined
  const end = text.indexOf('\n', authors.end)
  const { start: titleStart } = phrases[title.first] as Phrase
  if (end < 0 || (titleStart > authors.start && titleStart < end)) return undefined
  const rest = phrases.filter((phrase) => phrase.end > authors.end && phrase.start < end)
  const areWords = rest.every(({ cue }) => cue === 'words') && !/\d/.test(text.slice(authors.end, end))
  const start = Math.max(authors.end, rest[0]?.start ?? end)
  return areWords && LIKE_A_NAME.test(text.slice(start, end)) ? { start, end } : undefined
}
