import { asciiTwin, cutsWord, isAsciiDigit, isAsciiLetter } from '../../../model/characters.ts'

const MAY_HAVE_TWIN = /[\u02bc\u2010-\u2033\u2212\u301c\uff01-\uff5e]/g

/** Each full-width or typographic character as its ASCII twin. Offsets stay as they are. */
export const folded = (text: string): string =>
  text.replace(MAY_HAVE_TWIN, (character) => String.fromCharCode(asciiTwin(character.charCodeAt(0))))

/** The folded text from an offset on. A value is short, so reading one costs the same in a text of any length. */
export const ahead = (text: string, at: number, length = 96): string => folded(text.slice(at, at + length))

export const behind = (text: string, at: number, length = 16): string =>
  folded(text.slice(Math.max(0, at - length), at))

export const isDigitAt = (text: string, at: number): boolean => isAsciiDigit(asciiTwin(text.charCodeAt(at)))

export const startsDigits = (text: string, at: number): boolean => isDigitAt(text, at) && !isDigitAt(text, at - 1)

/** Whether a letter goes on with a word or a code, as the `H` of `1H3-04` does. */
export const isInCode = (text: string, at: number): boolean =>
  cutsWord(text, at) || (isDigitAt(text, at - 1) && isAsciiLetter(asciiTwin(text.charCodeAt(at))))

/** What a sticky expression matches at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}

/** Every match of a global expression. `matchAll` copies the expression first, which takes longer than a short search. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match)
    if (match[0] === '') pattern.lastIndex += pattern.unicode && (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1
  }
  return matches
}
