import type { Reading } from './candidates.ts'
import { SENTENCE } from './ending.ts'
import { isNumeric, type Phrase, SMALL_START } from './phrases.ts'

const SHORT_TITLE = 3
const LONG_PHRASE = 5
const NEAR = 4

/** Words after the title that read like more of it, or like a better one, and not like a venue. */
export function wordsLeftOut({ title, authors }: Reading, phrases: readonly Phrase[]): Phrase | undefined {
  const { first, last, setting, stop } = title
  const isPlain = (phrase: Phrase, index: number): boolean =>
    phrase.cue === 'words' &&
    !(authors && phrase.start < authors.end && phrase.end > authors.start) &&
    !/^(?:number|detail)$/.test(phrases[index + 1]?.cue ?? '')
  const [tail, next] = [phrases[last] as Phrase, phrases[last + 1]]
  if (!next || stop === 'line') return undefined
  if (setting !== '')
    return isPlain(next, last + 1) && /^[」』》]$/.test(tail.after) && next.stop === 'comma' ? next : undefined

  const goesOn = SENTENCE.test(next.text) || SMALL_START.test(next.text) || stop === 'colon'
  if (isPlain(next, last + 1) && goesOn && phrases[last + 2] && !/^(?:with|by|[jJ]oint|[eE]d|[tT]rans)/.test(next.text))
    return next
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

const LIKE_A_NAME = /^(?:and )?(?:\p{Lu}\p{Ll}+ ){1,}\p{Lu}\p{Ll}+$/u

/** What looks like one more name, straight after authors that follow the title. */
export function nameLeftOut({ title, authors }: Reading, phrases: readonly Phrase[]): Phrase | undefined {
  if (!authors || authors.start < (phrases[title.first] as Phrase).start) return undefined
  const index = phrases.findIndex(({ end }) => end > authors.end)
  const next = phrases[index]
  if (next?.cue !== 'words' || !/^(?:\. | )$/.test(next.before) || isNumeric(phrases[index + 1])) return undefined
  return next.start < authors.end || (LIKE_A_NAME.test(next.text) && /\b\p{Lu}$/u.test(phrases[index - 1]?.text ?? ''))
    ? next
    : undefined
}
