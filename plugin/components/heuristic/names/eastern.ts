import { surnameLength, wordKanjiIn } from './dictionary.ts'
import type { KnownNames } from './known.ts'
import { type Name, textAt } from './name.ts'

const HAN = '\\p{sc=Han}\\ufe00-\\ufe0f\\u{e0100}-\\u{e01ef}'
const KATAKANA = 'ァ-ヺーｦ-ﾟ'
const PART = new RegExp(`[${HAN}ぁ-ゖ${KATAKANA}가-힣]{1,14}`, 'uy')
const KANJI = new RegExp(`[${HAN}ヶケノ]{1,14}`, 'uy')
const FOREIGN = new RegExp(
  `(?:[A-ZＡ-Ｚ][.．・] ?){0,3}[${KATAKANA}]{1,14}(?:[・･·=＝ ](?:[A-ZＡ-Ｚ][.．・]{1,2} ?)?[${KATAKANA}]{2,14}){0,3}`,
  'uy',
)
/** What follows a name without a gap and is no part of it. */
const TRAILER =
  /(?:(?:氏|さん|先生)?ら?との?共[著編訳同].*|合[作著]|共?編著|共[著編訳]|監[修訳]|編集|主编|[編编著訳译他等氏君]|ほか|さん|先生|准?教授|博士)$/
const SENTENCE = /[\p{sc=Han}ー][のにとをがはでへや][\p{sc=Han}ァ-ヺ]|を|[すれい]る|ついて|とは$/u
const BODY = /(?:大学|学会|研究|会議|大会|出版|書[店房院]|[学会]報|協会|大學|学报)/
const HANGUL = /^[가-힣]/
const KANA_NAME = /^[ぁ-ゖ]{2,4}[子美江]?$|^[ァ-ヺー]{2,}子?$/

/** Every way to read a Japanese, Chinese or Korean name at an offset. */
export function easternNames(text: string, start: number, limit: number, known: KnownNames): Name[] {
  const names: Name[] = []
  const add = (end: number, belief: number): void => {
    if (end > start && end <= limit) names.push({ start, end, form: 'eastern', belief })
  }
  const partAt = (at: number): string => textAt(PART, text, at).slice(0, Math.max(0, limit - at))

  const foreign = textAt(FOREIGN, text, start)
  if (foreign !== '') add(start + foreign.length, /[・･·=＝ .．]/.test(foreign) ? 0.75 : -0.5)
  const whole = partAt(start)
  if (whole === '') return names
  if (HANGUL.test(whole)) return koreanNames(text, start, limit, known)
  const first = withoutTrailer(whole)
  if (first.length > foreign.length) add(start + first.length, beliefInJoined(first, known))
  if (first !== whole && whole.length <= 4) add(start + whole.length, beliefInJoined(whole, known) - 1)

  // Chinese writes "and" without spaces.
  const and = whole.length > 4 ? whole.slice(2, -2).search(/[和与與]/) + 2 : 0
  if (and > 1 && surnameLength(whole.slice(and + 1)) > 0)
    add(start + and, beliefInJoined(whole.slice(0, and), known) - 1)

  // In running text, a particle follows the name.
  const run = textAt(KANJI, text, start)
  const kanji = withoutTrailer(run)
  if (kanji.length > 1 && /[ぁ-ゖ]/.test(first.charAt(run.length)))
    add(start + kanji.length, beliefInJoined(kanji, known))

  const givenStart = start + whole.length + 1
  const given = text[givenStart - 1] === ' ' ? partAt(givenStart) : ''
  if (given === '') return names
  for (const part of new Set([withoutTrailer(given, 1), withoutTrailer(textAt(KANJI, text, givenStart), 1)])) {
    if (part !== '') add(givenStart + part.length, beliefInSpaced(whole, part, known))
  }
  return names
}

function withoutTrailer(part: string, shortest = 2): string {
  const trailer = part.search(TRAILER)
  const bare = trailer < 0 ? part : part.slice(0, trailer)
  return bare.length >= shortest || (bare === '' && part !== '等') ? bare : part
}

function beliefInJoined(name: string, known: KnownNames): number {
  const surname = known.lengthAt(name, 0) || surnameLength(name)
  const given = name.slice(surname)
  if (known.lengthAt(name, 0) > 0 && given.length <= 4) return 3.5
  if (name.length === 1) return -1
  if (given === '') return 1
  // Nearly any kanji is some surname, so one of a single character says little, unless the name is short.
  const base = surname > 1 ? 2.5 : surname === 1 && name.length <= 3 ? 1.75 : name.length <= 5 ? 0.5 : -1
  return base + beliefInGiven(given, [5, 4][surname] ?? 3) - (BODY.test(name) || SENTENCE.test(name) ? 3 : 0)
}

function beliefInSpaced(family: string, given: string, known: KnownNames): number {
  if (known.has(family) || known.has(family + given)) return 3.5 + Math.min(0, 4 - given.length) * 2
  const surname = surnameLength(family)
  // Two whole names, with a space between them.
  if (surname > 1 && surname < family.length && given.length > 2) return -1
  const base = surname === family.length ? 3.25 : family.length <= 3 ? 2 - wordKanjiIn(family) : -1
  return base + beliefInGiven(given, 3) - (BODY.test(family + given) || SENTENCE.test(given) ? 3 : 0)
}

function beliefInGiven(given: string, longest: number): number {
  if (KANA_NAME.test(given)) return given.length > 4 ? -1.5 : 0
  const wordKanji = wordKanjiIn(given)
  return -(wordKanji > 1 ? wordKanji * 1.25 : wordKanji * 0.75) - Math.max(0, given.length - longest) * 1.5
}

const WORD = /[가-힣]{1,14}/y
const SPACED = /[가-힣] [가-힣]{1,2}(?![가-힣])/y
/** By the syllables after the surname: nearly every given name has two, while most words have two in all. */
const BELIEF = [-1, 0.25, 2.5, -1.5]

/** Every way to read a name in Hangul at an offset. */
function koreanNames(text: string, start: number, limit: number, known: KnownNames): Name[] {
  return [textAt(WORD, text, start), textAt(SPACED, text, start)]
    .filter((written) => written !== '' && start + written.length <= limit)
    .map((written) => {
      const surname = surnameLength(written)
      const given = written.replace(' ', '').length - surname
      const look = surname > 0 ? (BELIEF[given] ?? -3) : written.length === 3 ? 0 : -2
      const belief = known.lengthAt(written, 0) > 0 ? 3.5 : look
      return { start, end: start + written.length, form: 'eastern', belief }
    })
}
