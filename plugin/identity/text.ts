// Text as the matcher compares it: without case, accents and punctuation.

const ASCII = /^[ -~]*$/
const LATIN_ACCENTS = /[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu
/** Letters that Unicode does not take apart, and old forms of kanji, each with its plain form. */
const PLAIN_LETTERS = new Map(
  'ßss æae œoe øo łl đd ðd þth ıi ςσ 髙高 﨑崎 嵜崎 濵浜 濱浜 德徳 栁柳 𠮷吉 邊辺 邉辺 齋斎 齊斉 澤沢 廣広 國国 渕淵 櫻桜 眞真 惠恵 學学'
    .split(' ')
    .map(([letter = '', ...plain]) => [letter, plain.join('')]),
)
const SPECIAL_LETTER = new RegExp([...PLAIN_LETTERS.keys()].join('|'), 'g')

/** `Łukasz Müller` gives `lukasz muller`, and `ＡＢ` gives `ab`. */
export function folded(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase()
  const bare = text.normalize('NFKD').replace(LATIN_ACCENTS, '').normalize().toLowerCase()
  return bare.replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS.get(letter) ?? letter)
}

/**
 * Only the letters and digits, so that a lost space or hyphen makes no difference: `A Stable-Method` gives
 * `astablemethod`.
 */
export const squashed = (text: string): string =>
  ASCII.test(text) ? text.toLowerCase().replace(/[^a-z\d]+/g, '') : folded(text).replace(/[^\p{L}\p{N}\p{M}]+/gu, '')

/** The inside of a class for the scripts that are written without spaces between words, and for Korean. */
export const EASTERN = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー'
const EASTERN_LETTER = new RegExp(`[${EASTERN}]`, 'u')
const WORD = new RegExp(`[${EASTERN}]+|\\d+|(?:(?![${EASTERN}])[\\p{L}\\p{M}])+`, 'gu')

export const hasEasternLetter = (text: string): boolean => EASTERN_LETTER.test(text)

/**
 * The folded words and numbers. A run of Eastern letters is one word: `第3回 Moss-Day` gives `第`, `3`, `回`, `moss`,
 * `day`.
 */
export const wordsOf = (text: string): string[] =>
  (ASCII.test(text) ? text.toLowerCase().match(/[a-z]+|\d+/g) : folded(text).match(WORD)) ?? []

/** The share of neighbouring pairs of characters that two texts have in common, from 0 to 1 (the Dice coefficient). */
export function similarity(a: string, b: string): number {
  if (a === b) return 1
  const pairAt = (text: string, at: number): number => (text.charCodeAt(at - 1) << 14) ^ text.charCodeAt(at)
  const counts = new Map<number, number>()
  for (let at = 1; at < a.length; at++) counts.set(pairAt(a, at), (counts.get(pairAt(a, at)) ?? 0) + 1)
  let shared = 0
  for (let at = 1; at < b.length; at++) {
    const count = counts.get(pairAt(b, at))
    if (!count) continue
    counts.set(pairAt(b, at), count - 1)
    shared++
  }
  return (2 * shared) / Math.max(1, a.length + b.length - 2)
}
