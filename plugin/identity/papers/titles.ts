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
/** A note after a title, such as `[Erratum appears in …]` or `(in Japanese)`. */
const CLOSING_NOTE =
  /(?<=[^[]{8})(?:[. ]*(?:\[(?![^\]]*\b(?:part|[IVX]+|\d)\]$)[^[\]]*(?:\[[^\]]*\][^[\]]*)?\]|\(in \p{L}+\)))+[. ]*$/iu
/** These words make another work of a title, as in `Erratum: …`, `Reply to …` and `…, revisited`. */
const SEQUEL =
  /\b(?:errat(?:um|a)|corrigend(?:um|a)|corrections?|addendum|retraction|reply|response|comments?|commentary|rejoinder|discussion|supplement(?:ary|al)?|supporting|complementary|appendix|revisited|extended|update)\b|訂正|正誤|続報/g
const PART =
  /\b(?:part|vol|volume|chapter|book|paper|report|no)\W{1,2}([a-h]|\d+|one|two|three|four|five)\b|\b(i{1,3}|iv|vi{0,3}|ix|x)\b(?!-\p{L}|['’])|(?:第|その) ?([一二三四五六七八九十]+|\d+)|([上中下前後続])[巻編報]|[([](\d|[上中下])[)\]]|\b(\d)(?:st|nd|rd|th) report|(?<![\d.])(\d+)\W*$/gu
const NUMBER_WORDS = [
  'one two three four five six seven eight nine ten',
  'i ii iii iv v vi vii viii ix x',
  '一 二 三 四 五 六 七 八 九 十',
  'first second third fourth fifth',
]
const NUMBERS = new Map(NUMBER_WORDS.flatMap((words) => words.split(' ').map((word, at) => [word, String(at + 1)])))
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}ー]/gu
const SMALL_WORDS = new Set('a an the of for in on to and with by its'.split(' '))
const OPPOSING_PREFIX = /^(?:un|non|in|im|ir|il|a|de|dis|anti|semi|re|pre|co|bi)$/
const OPPOSING_STARTS = /^(?:hyp(?:o|er)|m[ia]cro|int(?:er|ra)|(?:in|ex|de|en|on|off|up|down))/

/** A title, with the forms in which it is compared. Each is worked out when it is first needed. */
export class Title {
  readonly text: string
  /** Only its letters and digits. */
  readonly letters: string
  #words: readonly string[] | undefined
  #numbers: string[] | undefined
  #parts: string | undefined

  constructor(written: string) {
    this.text = /[\])][. ]*$/.test(written) ? written.replace(CLOSING_NOTE, '') : written
    this.letters = squashed(speltOut(withPartInDigits(this.text)))
  }

  /** Its length in Latin letters. An Eastern character says about as much as three. */
  get size(): number {
    return this.letters.length * (hasEasternLetter(this.letters) ? 3 : 1)
  }

  get words(): readonly string[] {
    this.#words ??= wordsOf(speltOut(this.text))
    return this.#words
  }

  /** What tells the parts of a series apart: `Erratum: Moss, Part II` gives `2 erratum`. */
  get parts(): string {
    if (this.#parts === undefined) {
      const text = folded(this.text)
      const numbers = Array.from(text.matchAll(PART), (match) => match.slice(1).join(''))
      const marks = [
        ...numbers.map((number) => NUMBERS.get(number) ?? number),
        ...(text.match(SEQUEL) ?? []).map((word) => word.slice(0, 5)),
      ]
      this.#parts = [...new Set(marks)].sort().join(' ')
    }
    return this.#parts
  }

  /** Every number, in digits: `Two 3D Maps` gives `2` and `3`. */
  get numbers(): string[] {
    this.#numbers ??= this.words.map((word) => NUMBERS.get(word) ?? word).filter((word) => /^\d/.test(word))
    return this.#numbers
  }
}

/** `Part II` and `Part two` are `Part 2`. */
const withPartInDigits = (text: string): string =>
  text.replace(/\bpart ([a-z]{1,5})\b/gi, (part, word: string) => {
    const number = NUMBERS.get(word.toLowerCase())
    return number ? `part ${number}` : part
  })

/** `C++` and `C#` are not `C`. */
const speltOut = (text: string): string =>
  /[&+#]/.test(text)
    ? text
        .replaceAll('&', ' and ')
        .replace(/(?<=\w)\+\+?(?!\w)/g, ' plus ')
        .replace(/(?<=\b[A-Z])#/g, ' sharp ')
    : text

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
  if (likeness === 'different') return likeness
  if (short.parts !== long.parts) return 'numbered'
  const hasOwnNumber = (own: Title, other: Title): boolean =>
    own.numbers.some((number) => !other.numbers.includes(number))
  const [inShort, inLong] = [hasOwnNumber(short, long), hasOwnNumber(long, short)]
  if (inShort && inLong) return 'numbered'
  return likeness === 'misspelt' && (inShort || inLong) ? 'reworded' : likeness
}

/** Whether one title is the other with more words, and is no part of a series itself. */
export const isWithin = (a: Title, b: Title): boolean =>
  a.letters.length < b.letters.length
    ? a.parts === '' && b.letters.includes(a.letters)
    : b.parts === '' && a.letters.includes(b.letters)

function likenessOf(short: Title, long: Title): TitleLikeness {
  const isContained = short.letters.length > 2 && long.letters.includes(short.letters)
  if (isContained && isWithoutSubtitle(short, long)) return 'shortened'
  if (isContained && short.size >= 25 && short.letters.length < long.letters.length * 0.9) return 'reworded'
  if (long.letters.length > short.letters.length * 1.6) return 'different'
  const [x, y] = [short.letters.slice(0, LONGEST_COMPARED), long.letters.slice(0, LONGEST_COMPARED)]
  const edits = distance(x, y)
  if (edits <= 4 + x.length / 6 && hasOnlySlips(short, long, edits)) return 'misspelt'
  if (edits <= y.length / 4) return 'reworded'
  // Words that have changed places cost many edits.
  const shared = edits > y.length * 0.65 ? 0 : hasEasternLetter(x) ? similarity(x, y) : shareOfWords(short, long)
  return shared >= 0.8 ? 'reworded' : 'different'
}

const mainWordsOf = ({ words }: Title): string[] => words.filter((word) => !SMALL_WORDS.has(word))

/** The words of one title that the other lacks, but for small ones such as `the`. */
const onlyIn = (own: Title, other: Title): string[] => mainWordsOf(own).filter((word) => !other.words.includes(word))

const shareOfWords = (a: Title, b: Title): number =>
  1 - (onlyIn(a, b).length + onlyIn(b, a).length) / (mainWordsOf(a).length + mainWordsOf(b).length)

function isWithoutSubtitle(short: Title, long: Title): boolean {
  for (const { index } of long.text.slice(0, LONGEST_COMPARED).matchAll(SUBTITLE_BREAK)) {
    if (new Title(long.text.slice(0, index)).letters === short.letters) return true
    // The name of a system may be left off, as in `Tidy: Counting Herons at Dusk`.
    const isRest = index < short.text.length && new Title(long.text.slice(index)).letters === short.letters
    if (isRest && short.letters.length >= 20) return true
  }
  return false
}

/**
 * Whether the words that differ are slips of each other, and not other words, as `supervised` and `unsupervised` are.
 */
function hasOnlySlips(a: Title, b: Title, edits: number): boolean {
  // One other kanji makes another word: 前腕 is the forearm, and 上腕 the upper arm.
  if (hasEasternLetter(a.letters))
    return edits <= a.letters.length / 12 && a.letters.replace(KANA, '') === b.letters.replace(KANA, '')
  const [x, y] = [onlyIn(a, b), onlyIn(b, a)]
  // `Cats Eat Rats` is not `Rats Eat Cats`.
  if (x.length + y.length === 0) return mainWordsOf(a).join() === mainWordsOf(b).join()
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
  // Another first letter usually makes another word, as in `light` and `night`.
  const isOtherWord = a.length === b.length && a[0] !== b[0]
  return long.length >= 4 && (isSwap || (!isOtherWord && edits <= (short.length >= 9 ? 2 : 1)))
}
