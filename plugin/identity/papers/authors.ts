// How far two lists of authors agree. It is looser than the roster, since the title has already said much.
import { memoised } from '../../model/lazy.ts'
import type { Member, Roster } from '../roster.ts'
import { hasEasternLetter, squashed, wordsOf } from '../text.ts'
import { isSlip } from './titles.ts'

export interface Author {
  readonly member: Member | undefined
  /** For a name in Eastern letters, the whole name. Otherwise it is empty. */
  readonly eastern: string
  /** The words of the name, with an initial as a word of one letter. */
  readonly words: readonly string[]
}

/**
 * - `same`: the same people, or in a long list all but one.
 * - `most`: one list is a part of the other, or they share more than half.
 * - `unknown`: one list is empty, or is in another script.
 * - `other`: they share few people, or none.
 */
export type AuthorsLikeness = 'same' | 'most' | 'unknown' | 'other'

/** The first authors tell as much as all of a very long list. */
const MOST_COMPARED = 12
const INITIALS_IN_CAPITALS = /(?<!\p{L})\p{Lu}{2,3}(?!\p{L})/gu

/** Reads each distinct name once. */
export const authorReader = (roster: Roster): ((name: string) => Author) =>
  memoised((name: string): Author => {
    const isEastern = hasEasternLetter(name)
    // `Cho SG` has two initials, but `LI Wei` has a family name in capitals, so such a word counts as both.
    const spaced = /\p{Ll}/u.test(name)
      ? name.replace(INITIALS_IN_CAPITALS, (word) => `${word} ${[...word].join(' ')}`)
      : name
    return {
      member: roster.memberOf(name),
      eastern: isEastern ? squashed(name) : '',
      words: isEastern ? [] : wordsOf(spaced),
    }
  })

export function compareAuthors(first: readonly Author[], second: readonly Author[]): AuthorsLikeness {
  const [a, b] = [first.slice(0, MOST_COMPARED), second.slice(0, MOST_COMPARED)]
  const [fewer, more] = [Math.min(a.length, b.length), Math.max(a.length, b.length)]
  if (fewer === 0) return 'unknown'
  const [onlyA, onlyB] = [
    a.filter((x) => !b.some((y) => isOneAuthor(x, y))),
    b.filter((y) => !a.some((x) => isOneAuthor(x, y))),
  ]
  const shared = Math.min(a.length - onlyA.length, b.length - onlyB.length)
  // A name in kanji may be any of the other list's names in Latin letters.
  const easternIn = (list: readonly Author[]): number => list.filter(({ eastern }) => eastern).length
  const transcribed =
    Math.min(easternIn(onlyA), onlyB.length - easternIn(onlyB)) +
    Math.min(easternIn(onlyB), onlyA.length - easternIn(onlyA))
  if (shared === 0) return transcribed * 2 > fewer ? 'unknown' : 'other'
  if (shared + transcribed >= (more >= 5 ? more - 1 : more)) return 'same'
  return (shared + transcribed) * 2 > fewer ? 'most' : 'other'
}

/**
 * They share a word, and what else they have does not disagree: `J. Solis` and `Jorge Solis Alfaro`, or `Quill` and `O.
 * Quil`.
 */
function isOneAuthor(a: Author, b: Author): boolean {
  if (a === b || (a.member && b.member)) return a === b || a.member === b.member
  if (a.eastern || b.eastern) {
    return (
      Math.min(a.eastern.length, b.eastern.length) > 1 &&
      (a.eastern.startsWith(b.eastern) || b.eastern.startsWith(a.eastern))
    )
  }
  const isOneWord = (x: string, y: string): boolean => x === y || (x[0] === y[0] && isSlip(x, y))
  const fits = (x: string, y: string): boolean => x.startsWith(y) || y.startsWith(x) || isOneWord(x, y)
  return a.words.some((x, i) =>
    b.words.some((y, j) => {
      if (x.length < 2 || y.length < 2 || !isOneWord(x, y)) return false
      if (a.words.length === 1 || b.words.length === 1) return true
      return a.words.some((u, k) => k !== i && b.words.some((v, l) => l !== j && fits(u, v)))
    }),
  )
}
