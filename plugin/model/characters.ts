const TYPOGRAPHIC_TWINS = new Map<number, number>(
  Object.entries({ '"': '“”„‟″', "'": '‘’‚‛′ʼ', '-': '‐‑‒–—―−', '~': '〜' }).flatMap(([ascii, twins]) =>
    [...twins].map((twin) => [twin.charCodeAt(0), ascii.charCodeAt(0)]),
  ),
)

/** The ASCII character that a full-width or typographic one stands for, else the character itself. */
export function asciiTwin(code: number): number {
  if (code < 0x2bc || (code > 0x301c && code < 0xff01)) return code
  return code >= 0xff01 && code <= 0xff5e ? code - 0xfee0 : (TYPOGRAPHIC_TWINS.get(code) ?? code)
}

/** Whether `written` stands in `text` at an offset, its ASCII characters matching their twins too. */
export function startsWithTwins(text: string, written: string, at: number): boolean {
  for (let index = 0; index < written.length; index++) {
    const wanted = written.charCodeAt(index)
    const found = text.charCodeAt(at + index)
    if (found !== wanted && asciiTwin(found) !== wanted) return false
  }
  return true
}

/** Whether a UTF-16 unit belongs to a CJK or full-width character, beside which no space is written. */
export function isWide(unit: number): boolean {
  if (unit < 0x2e80) return false
  return unit <= 0x9fff || (unit >= 0xac00 && unit <= 0xdfff) || (unit >= 0xf900 && unit <= 0xfaff) || unit >= 0xff00
}

const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u
const FIRST_DIGIT = 48
const INSIDE_WORD = /(?<=[\p{L}\p{M}])[\p{L}\p{M}]|(?<=\p{Nd})\p{Nd}/uy

export const hasLetterOrDigit = (text: string): boolean => LETTER_OR_DIGIT.test(text)

/** Whether an offset cuts a number, or a word of a script that puts spaces between words. */
export function cutsWord(text: string, at: number): boolean {
  if (at === 0 || text.charCodeAt(at - 1) < FIRST_DIGIT) return false
  INSIDE_WORD.lastIndex = at
  if (!INSIDE_WORD.test(text)) return false
  const [before, after] = [asciiTwin(text.charCodeAt(at - 1)), asciiTwin(text.charCodeAt(at))]
  return !isWide(before) && !isWide(after)
}

/** The inside of the class `\w`. */
export const WORD_CHARACTERS = '\\p{L}\\p{N}\\p{M}_'
const WORD = `[${WORD_CHARACTERS}]`
const WORD_BOUNDARY = new RegExp(`(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD})`, 'uy')

export const isAsciiLetter = (unit: number): boolean => (unit >= 97 && unit <= 122) || (unit >= 65 && unit <= 90)

export const isAsciiDigit = (unit: number): boolean => unit >= 48 && unit <= 57

const isAsciiWord = (unit: number): boolean => isAsciiLetter(unit) || isAsciiDigit(unit) || unit === 95

/** `\b`, for every script. */
export function isWordBoundary(text: string, at: number): boolean {
  const [before, after] = [at > 0 ? text.charCodeAt(at - 1) : 0, at < text.length ? text.charCodeAt(at) : 0]
  if (before < 128 && after < 128) return isAsciiWord(before) !== isAsciiWord(after)
  WORD_BOUNDARY.lastIndex = at
  return WORD_BOUNDARY.test(text)
}
