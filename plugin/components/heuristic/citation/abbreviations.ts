import type { Range } from '../../../model/origin.ts'
import { commonness, isAbbreviation } from '../names/common-words.ts'
import { isCountry } from './cues.ts'

const CAPITALISED =
  /^(?:(?:\p{Lu}[\p{L}/&-]*|of|on|the|and|de|für|&|\d+(?:st|nd|rd|th)) ){0,5}-?(\p{Lu}\p{L}*)(?: \d+)?$/u
const NO_PART = /^(?:Vol|No|Springer|DOI|PDF)$/
const LONGEST_SHORT_WORD = 9

const looksShortened = (word: string): boolean =>
  isAbbreviation(word) || (word.length <= LONGEST_SHORT_WORD && !/^\p{Lu}{2}/u.test(word) && commonness(word) === 0)

/**
 * The index of the last range of an abbreviated name, such as `J. Org. Chem.`, that begins with a range before a dot;
 * undefined if none does. Its dots end nothing, and it is a venue.
 */
export function abbreviatedUpTo(text: string, ranges: readonly Range[], first: number): number | undefined {
  const lastWordOf = (index: number): string => {
    const range = ranges[index]
    return (range && range.end - range.start < 60 && CAPITALISED.exec(text.slice(range.start, range.end))?.[1]) || ''
  }
  const isOneWord = (index: number): boolean => {
    const { start, end } = ranges[index] as Range
    return end - start > 1 && end - start === lastWordOf(index).length
  }
  const isDotted = (index: number): boolean => text[(ranges[index] as Range).end] === '.'
  const isJoined = (index: number): boolean =>
    isDotted(index) &&
    (ranges[index + 1]?.start ?? text.length + 2) <= (ranges[index] as Range).end + 2 &&
    text[(ranges[index] as Range).end + 1] !== '\n'

  const word = lastWordOf(first)
  if (word === '') return undefined
  if (!isAbbreviation(word)) {
    // An unknown word, which could be a surname or an initial, needs what follows to vouch for it.
    const { start } = ranges[first] as Range
    const before = text.slice(Math.max(0, start - 4), start)
    const standsAlone = word === 'J' || (isOneWord(first) && !/\b\p{Lu}\. ?$/u.test(before))
    if (
      !standsAlone ||
      !isJoined(first) ||
      word.length > LONGEST_SHORT_WORD ||
      /[aeiou]$/.test(word) ||
      isCountry(word)
    )
      return undefined
    const next = lastWordOf(first + 1)
    const isPair = first > 1 && word !== 'J' && /[,;] $/.test(before) && isDotted(first + 1) && isOneWord(first + 1)
    if (
      !(isPair && looksShortened(word) && looksShortened(next)) &&
      !(isAbbreviation(next) && (looksShortened(word) || /, $/.test(before)))
    )
      return undefined
  }

  let last = first
  for (
    let next = word;
    isJoined(last) &&
    (last === first || isAbbreviation(next) || (looksShortened(next) && (isOneWord(last) || isOneWord(last + 1))));
    last++
  ) {
    next = lastWordOf(last + 1)
    if (next === '' || NO_PART.test(next)) break
  }
  return last
}
