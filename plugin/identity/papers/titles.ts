// How alike two titles are.
import { distance } from 'fastest-levenshtein'
import { folded, hasEasternLetter, similarity, squashed, wordsOf } from '../text.ts'

/**
 * - `equal`: but for case, accents, spaces and punctuation.
 * - `misspelt`: but for a few letters.
 * - `shortened`: one lacks the other's subtitle, or a note such as `[in Japanese]`.
 * - `reworded`: most of the words are the same.
 * - `numbered`: alike, but for a number, or a word such as `Erratum` that makes it another work.
 */
export type TitleLikeness = 'equal' | 'misspelt' | 'shortened' | 'reworded' | 'numbered' | 'different'

/** Texts longer than this are compared by their beginnings, since edit distance takes quadratic time. */
const LONGEST_COMPARED = 400
const SUBTITLE_BREAK = /[:：?？!(（[［—―～〜]|\.\s|\s[-–−]|[-–−]\s|--/g
const SEQUEL_WORDS = new Set(
  'erratum errata corrigendum correction corrections addendum retraction reply response comment comments rejoinder discussion supplement supplementary supporting complementary appendix revisited'.split(
    ' ',
  ),
)
const NUMBER_WORDS = [
  'one two three four five six',
  'i ii iii iv v vi vii viii ix x',
  'first second third fourth fifth sixth',
]
const NUMBERS = new Map(NUMBER_WORDS.flatMap((words) => words.split(' ').map((word, at) => [word, String(at + 1)])))
const COUNTED_PART =
  /\b(?:part|vol|volume|chapter|book|phase|study|series)\W{1,2}([a-h])\b|[第の]([一二三四五六七八九十]+)|([上中下前後続])[巻編報]|[([]([上中下])[)\]]|(訂正|正誤)/g
const SMALL_WORDS = new Set('a an the of for in on to and with by its'.split(' '))
const OPPOSING_PREFIX = /^(?:un|non|in|im|ir|il|a|de|dis|anti|semi|re|pre|co|bi)$/
const OPPOSING_STARTS = /^(?:hyp(?:o|er)|m[ia]cro|int(?:er|ra)|(?:in|ex|de|en|on|off|up|down))/

/** A title, with the forms in which it is compared. Each is worked out when it is first needed. */
export class Title {
  readonly text: string
  /** Only its letters and digits. */
  readonly letters: string
  #words: readonly string[] | undefined
  #marks: string | undefined

  constructor(text: string) {
    this.text = text
    this.letters = squashed(text.includes('&') || text.includes('+') || text.includes('#') ? speltOut(text) : text)
  }

  get words(): readonly string[] {
    this.#words ??= wordsOf(speltOut(this.text))
    return this.#words
  }

  /** The numbers and words that tell the parts of a series apart: `Erratum: Moss, Part II` gives `2 erratum`. */
  get marks(): string {
    if (this.#marks === undefined) {
      const counted = Array.from(folded(this.text).matchAll(COUNTED_PART), (match) => match.slice(1).join(''))
      const words = this.words.flatMap(
        (word) => NUMBERS.get(word) ?? (SEQUEL_WORDS.has(word) || /^\d/.test(word) ? word : []),
      )
      this.#marks = [...new Set([...counted, ...words])].sort().join(' ')
    }
    return this.#marks
  }
}

/** `C++` and `C#` are not `C`. */
const speltOut = (text: string): string =>
  text
    .replaceAll('&', ' and ')
    .replace(/(?<=\w)\+\+?(?!\w)/g, ' plus ')
    .replace(/(?<=\b[A-Z])#/g, ' sharp ')

/** A quick test that lets through every pair of titles with a typo or a subtitle, and few others. */
export function mayBeAlike(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length)
  let [start, end] = [0, 0]
  while (start < shorter && a.charCodeAt(start) === b.charCodeAt(start)) start++
  while (end < shorter && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end)) end++
  return (start + end) * 2 >= shorter - 2 && start + end > 2
}

export function compareTitles(a: Title, b: Title): TitleLikeness {
  if (a.letters === b.letters) return a.letters ? 'equal' : 'different'
  const [short, long] =
    a.letters.length < b.letters.length || (a.letters.length === b.letters.length && a.letters < b.letters)
      ? [a, b]
      : [b, a]
  const likeness = likenessOf(short, long)
  return likeness === 'different' || short.marks === long.marks ? likeness : 'numbered'
}

function likenessOf(short: Title, long: Title): TitleLikeness {
  const isContained = short.letters.length > 2 && long.letters.includes(short.letters)
  if (isContained && isWithoutSubtitle(short, long)) return 'shortened'
  // An Eastern character says about as much as three letters.
  const size = short.letters.length * (hasEasternLetter(short.letters) ? 3 : 1)
  if (isContained && size >= 25 && short.letters.length < long.letters.length * 0.9) return 'reworded'
  if (long.letters.length > short.letters.length * 1.6) return 'different'
  const [x, y] = [short.letters.slice(0, LONGEST_COMPARED), long.letters.slice(0, LONGEST_COMPARED)]
  const edits = distance(x, y)
  if (edits <= 2 + x.length / 8 && hasOnlySlips(short, long, edits)) return 'misspelt'
  return edits <= y.length / 4 || (edits <= y.length * 0.6 && similarity(x, y) >= 0.8) ? 'reworded' : 'different'
}

function isWithoutSubtitle(short: Title, long: Title): boolean {
  for (const { index } of long.text.slice(0, LONGEST_COMPARED).matchAll(SUBTITLE_BREAK)) {
    if (new Title(long.text.slice(0, index)).letters === short.letters) return true
    // The name of a system may be left off, as in `Tidy: Counting Herons at Dusk`.
    const isRest = index < short.text.length && new Title(long.text.slice(index)).letters === short.letters
    if (isRest && short.letters.length >= 20) return true
  }
  return false
}

/** Whether the words that differ are slips of each other, and not other words, as `supervised` and `unsupervised` are. */
function hasOnlySlips(a: Title, b: Title, edits: number): boolean {
  if (hasEasternLetter(a.letters)) return edits <= a.letters.length / 12
  const onlyIn = (own: Title, other: Title): string[] =>
    own.words.filter((word) => !other.words.includes(word) && !SMALL_WORDS.has(word))
  const [x, y] = [onlyIn(a, b), onlyIn(b, a)]
  if (x.length === y.length) return x.every((word, at) => isSlip(word, y[at] as string))
  return x.length > 0 && y.length > 0 && isSlip(x.join(''), y.join(''))
}

/** Whether two words are one word, misspelt or inflected. */
export function isSlip(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a]
  if (short === long || `${short}s` === long) return true
  if (long.endsWith(short) && OPPOSING_PREFIX.test(long.slice(0, -short.length))) return false
  const [start, otherStart] = [OPPOSING_STARTS.exec(a)?.[0], OPPOSING_STARTS.exec(b)?.[0]]
  if (start && otherStart && start !== otherStart) return false
  const edits = distance(a, b)
  const isSwap = edits === 2 && [...a].sort().join() === [...b].sort().join()
  return long.length >= 4 && (isSwap || edits <= (short.length >= 9 ? 2 : long.length >= 5 ? 1 : 0))
}
