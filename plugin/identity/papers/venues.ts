// Whether two names are one journal or meeting, written in full, abbreviated or as an acronym.
import { EASTERN, similarity, squashed, wordsOf } from '../text.ts'
import { isSlip } from './titles.ts'

/** `partial` means that one name is a part of the other, as `Stroke` is of `Journal of Stroke`. */
export type VenueLikeness = 'same' | 'partial' | 'unknown' | 'different'

export interface Venue {
  /** All its letters and digits. */
  readonly letters: string
  /** The words in Latin letters that tell it from other venues. */
  readonly words: readonly string[]
  /** The same before any subtitle or note: `Brain: A Journal of Neurology` gives `brain`. */
  readonly mainWords: readonly string[]
  /** Every word that an acronym may take a letter from. */
  readonly allWords: readonly string[]
  readonly acronyms: readonly string[]
  /** Its Eastern letters, without words such as 講演論文集 (proceedings). */
  readonly eastern: string
  /** The 12 of `12th` and of `第12回`. */
  readonly ordinal: string
  /** It is a workshop or a track beside a meeting, if the other venue is that meeting. */
  readonly isSideEvent: boolean
}

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '))
const FILLERS = setOf(
  'the of on in and for at de des du la le et der und fur st nd rd th proc proceedings annual annu vol volume no pp to appear accepted submitted presented' +
    ' first second third fourth fifth sixth seventh eighth ninth tenth',
)
/** These name a publisher, a society or a country, and so not one meeting. */
const SPONSORS = setOf(
  'ieee acm rsj cvf sice siam spie ifip ifac asme jsme ieice ipsj iet aip aps acs ams lncs lnai usa uk pdf doi isbn issn',
)
const ACRONYM = /(?<![A-Za-z])[A-Z3][A-Za-z]*[A-Z][A-Za-z]*(?:-[A-Z]{2,}(?![a-z]))?/g
const SUBTITLE = /\s?[:[(（/=,]|\s-\s/
const ORDINAL = /(\d+)\s?(?:st|nd|rd|th)\b|第\s?(\d+)\s?回/
const SIDE_EVENT = /workshop|companion|adjunct|findings|extended abstract|\bdemo|doctoral|ワークショップ/i
const EASTERN_FILLERS = new RegExp(
  `第\\s?\\d+\\s?回|(?:平成|令和)?\\s?\\d+\\s?年度?|(?:講演|発表)?(?:論文|予稿|概要|要旨|抄録)集|[^${EASTERN}]`,
  'gu',
)

export function venueOf(written: string): Venue {
  const text = written.normalize('NFKC').replace(/\bin press\b/i, '')
  const latinWords = (part: string): string[] => wordsOf(part).filter((word) => word < '\u2e80' && !/^\d/.test(word))
  const telling = (words: readonly string[]): string[] =>
    words.filter((word) => !FILLERS.has(word) && !SPONSORS.has(word))
  const allWords = latinWords(text)
  // In a name that is all in capitals, no word stands out as an acronym.
  const acronyms = /[a-z]/.test(text) || allWords.length < 4 ? (text.match(ACRONYM) ?? []) : []
  return {
    letters: squashed(text),
    words: telling(allWords),
    mainWords: telling(latinWords(text.split(SUBTITLE, 1)[0] ?? '')),
    allWords,
    acronyms: telling(acronyms.map((word) => word.replace('-', '').toLowerCase())),
    eastern: text.replace(EASTERN_FILLERS, ''),
    ordinal: ORDINAL.exec(text)?.slice(1).join('') ?? '',
    isSideEvent: SIDE_EVENT.test(text),
  }
}

export function compareVenues(a: Venue, b: Venue): VenueLikeness {
  if ((a.words.length === 0 && !a.eastern) || (b.words.length === 0 && !b.eastern)) return 'unknown'
  if (a.ordinal && b.ordinal && a.ordinal !== b.ordinal) return 'different'
  const likeness = a.eastern && b.eastern ? compareEastern(a.eastern, b.eastern) : compareWords(a, b)
  if (likeness === 'same' && a.isSideEvent === b.isSideEvent) return likeness
  // `CVPR Workshops` is not `CVPR`, but `Workshop on Small Plants (WSP)` is `WSP`.
  const isBeside = (side: Venue, main: Venue): boolean =>
    side.isSideEvent &&
    !main.isSideEvent &&
    !main.acronyms.some((acronym) => acronym.includes('w') || isOwnAcronym(acronym, side))
  if (isBeside(a, b) || isBeside(b, a)) return 'different'
  if (a.acronyms.some((acronym) => b.acronyms.includes(acronym)))
    return likeness === 'different' && areBothSpeltOut(a, b) ? 'partial' : 'same'
  return isAcronymOf(a, b) || isAcronymOf(b, a) ? 'same' : likeness
}

const areBothSpeltOut = (a: Venue, b: Venue): boolean =>
  Boolean(a.eastern && b.eastern) || Math.min(a.words.length, b.words.length) > 3

/** Whether an acronym stands for the words after `Workshop on`, and so not for a larger meeting. */
function isOwnAcronym(acronym: string, { allWords }: Venue): boolean {
  const at = allWords.findIndex((word, index) => word === 'workshop' && allWords[index + 1] === 'on')
  return (
    at >= 0 &&
    spells(
      acronym,
      allWords.filter((word) => word !== acronym),
    )
  )
}

/** `信学論` is short for `電子情報通信学会論文誌`. */
function compareEastern(a: string, b: string): VenueLikeness {
  const [short, long] = a.length < b.length ? [a, b] : [b, a]
  if (long.endsWith(short) && short.length >= 5) return 'same'
  if (similarity(a, b) >= 0.9) return 'same'
  return isInOrder([...short], [...long], (x, y) => x === y) ? 'partial' : 'different'
}

function compareWords(a: Venue, b: Venue): VenueLikeness {
  const isAcronym = (word: string): boolean => a.acronyms.includes(word) || b.acronyms.includes(word)
  const fits = (x: string, y: string): boolean => x === y || (!(isAcronym(x) && isAcronym(y)) && isOneWord(x, y))
  const isAll = (x: readonly string[], y: readonly string[]): boolean =>
    x.length > 0 && (x.join('') === y.join('') || (x.length === y.length && isInOrder(x, y, fits)))
  if ([a.words, a.mainWords].some((x) => isAll(x, b.words) || isAll(x, b.mainWords))) return 'same'
  const isPart = (x: Venue, y: Venue): boolean => {
    // An acronym in brackets is no part of the name, and an acronym on its own is never short for a word.
    const words = x.words.filter((word) => !x.acronyms.includes(word))
    if (words.length < 2 && x.acronyms.length > 0)
      return x.words.length > 0 && isInOrder(x.words, y.words, (one, other) => one === other)
    return words.some((word) => word.length > 2) && isInOrder(words, y.words, isOneWord)
  }
  return isPart(a, b) || isPart(b, a) ? 'partial' : 'different'
}

/** Whether each of some items fits one of the others, in their order. */
function isInOrder<Item>(
  items: readonly Item[],
  others: readonly Item[],
  fits: (a: Item, b: Item) => boolean,
): boolean {
  let found = 0
  for (const other of others) if (found < items.length && fits(items[found] as Item, other)) found++
  return found === items.length
}

/** `ecol` and `natl` are short for `ecology` and `national`. */
function isOneWord(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a]
  if (short[0] !== long[0]) return false
  if (long.startsWith(short) || isSlip(a, b)) return true
  return short.length > 2 && short.at(-1) === long.at(-1) && isInOrder([...short], [...long], (x, y) => x === y)
}

const isAcronymOf = (short: Venue, long: Venue): boolean =>
  short.words.length <= short.acronyms.length + 2 &&
  long.words.length > 1 &&
  short.acronyms.some((acronym) => spells(acronym, long.allWords))

const MOST_WORDS = 20

/**
 * Whether the beginnings of some of these words, in order, make the acronym: `robio` for `Robotics and Biomimetics`.
 */
function spells(acronym: string, words: readonly string[]): boolean {
  // The lengths of the acronym's beginning that the words so far can spell. No word gives all of it.
  const spelt = new Set([0])
  for (const word of words.slice(0, MOST_WORDS)) {
    for (const from of [...spelt]) {
      for (
        let length = 1;
        length <= 4 && length < acronym.length && word[length - 1] && word[length - 1] === acronym[from + length - 1];
        length++
      )
        spelt.add(from + length)
    }
  }
  return spelt.has(acronym.length)
}
