// What tells two papers with one title apart: their venues, years, volumes, pages, dates and other words.
import { apart, apartUnlessSlip, type Verdict } from '../kinds.ts'
import { hasEasternLetter, squashed, wordsOf } from '../text.ts'
import type { AuthorsLikeness } from './authors.ts'
import type { Paper } from './paper.ts'
import type { TitleLikeness } from './titles.ts'
import { compareVenues, type VenueLikeness } from './venues.ts'

export interface TwoPapers {
  readonly a: Paper
  readonly b: Paper
}

/** Two papers, and how far their main parts agree. */
export interface Evidence extends TwoPapers {
  readonly title: TitleLikeness
  readonly authors: AuthorsLikeness
  readonly venue: VenueLikeness
}

type Field = 'year' | 'volume' | 'issue' | 'edition' | 'type' | 'doi' | 'preprintId'

/** Both papers have the field, with the same value. */
export const agree = ({ a, b }: TwoPapers, field: Field): boolean =>
  Boolean(a.details[field]) && a.details[field] === b.details[field]

/** Both papers have the field, with different values. */
export const differ = ({ a, b }: TwoPapers, field: Field): boolean =>
  Boolean(a.details[field] && b.details[field]) && a.details[field] !== b.details[field]

/** They differ, and not because one number was taken for another, as an article's number is for the issue. */
const numbersDiffer = (papers: TwoPapers, field: 'volume' | 'issue'): boolean =>
  differ(papers, field) && !papers.a.mentions(papers.b.details[field]) && !papers.b.mentions(papers.a.details[field])

/** The letters from which a title tells a work from its authors' others, and from everybody's. */
export const [TELLING_TITLE, LONG_TITLE] = [13, 25]

/** The length of the shorter title, in Latin letters. `Preface` and `Editorial` say little. */
export const titleSize = ({ a, b }: TwoPapers): number => Math.min(a.title.size, b.title.size)

export const isTelling = (evidence: Evidence): boolean =>
  titleSize(evidence) >= (evidence.authors === 'unknown' ? LONG_TITLE : TELLING_TITLE)

/** Both have the same first and last page, and those are not the `1-6` that many papers have. */
export function hasOneRange({ a, b }: TwoPapers): boolean {
  const [x, y] = [a.details.pages, b.details.pages]
  return x !== undefined && x.first === y?.first && x.last === y.last && x.last > x.first && x.first > 1
}

export const areInTwoScripts = ({ a, b }: TwoPapers): boolean =>
  hasEasternLetter(a.title.letters) !== hasEasternLetter(b.title.letters)

/** If the venue of one entry was misread, the other's venue still stands in its text. */
export function likenessOfVenues(a: Paper, b: Paper): VenueLikeness {
  const likeness = compareVenues(a.venue, b.venue)
  const isNumbered = a.venue.ordinal !== '' && b.venue.ordinal !== ''
  if (likeness !== 'different' || isNumbered || a.venue.isSideEvent || b.venue.isSideEvent) return likeness
  const isNamedIn = ({ venue }: Paper, other: Paper): boolean =>
    [venue.letters, venue.eastern].some((name) => name.length >= 8 && other.restLetters.includes(name))
  return isNamedIn(a, b) || isNamedIn(b, a) ? 'partial' : likeness
}

/** Pages file one work under either of these. */
const KINDRED_TYPES = ['chapter conference', 'conference talk', 'book chapter']

/** The first field that tells two publications apart, if there is one. */
export function otherPublication(evidence: Evidence): Verdict | undefined {
  const { a, b, venue } = evidence
  if (venue === 'different') return apart('another venue')
  const isKindred = KINDRED_TYPES.includes([a.details.type, b.details.type].sort().join(' '))
  const isOnePlace = venue === 'same' && (isTelling(evidence) || agree(evidence, 'volume'))
  if (differ(evidence, 'type') && !isKindred && !isOnePlace) return apart('another type of publication')
  const [x, y] = [a.serialNumbers, b.serialNumbers]
  if (x.length > 0 && y.length > 0 && !x.some((number) => y.includes(number))) return apartUnlessSlip('another number')
  if (numbersDiffer(evidence, 'volume')) return apartUnlessSlip('another volume')
  if (numbersDiffer(evidence, 'issue')) return apartUnlessSlip('another issue')
  // One issue does not print a work twice, so another year is a slip. Other pages may be too, or be counted by issue.
  const hasIssue = Boolean(a.details.issue && b.details.issue)
  const isOneIssue = venue === 'same' && agree(evidence, 'volume') && hasIssue && titleSize(evidence) >= LONG_TITLE
  if (!isOneIssue && yearsDiffer(evidence)) return apartUnlessSlip('another year')
  const isOneWork = isOneIssue && evidence.title === 'equal' && evidence.authors === 'same'
  if (!isOneWork && pagesDiffer(evidence)) return apartUnlessSlip('other pages')
  return agree(evidence, 'volume') ? undefined : otherOccasion(evidence)
}

const isMeeting = ({ details }: Paper): boolean => details.type === 'conference' || details.type === 'talk'

/** One talk is often given at two meetings of a series, or at two seminars. */
function otherOccasion(evidence: Evidence): Verdict | undefined {
  const { a, b, venue } = evidence
  const [x, y] = [a.details.date, b.details.date]
  // A conference with an acronym meets once a year, and pages give its first day, the talk's day or the month of its
  // book.
  const isYearly =
    venue === 'same' && [a, b].every(({ venue, details }) => venue.acronyms.length > 0 && details.type === 'conference')
  const isDated = x && y && a.details.type !== 'journal' && b.details.type !== 'journal'
  const monthsApart = Math.abs(Number(x.slice(5, 7)) - Number(y.slice(5, 7)))
  if (isDated && !x.startsWith(y) && !y.startsWith(x) && !(isYearly && monthsApart <= 1))
    return apartUnlessSlip('another date')
  const [code, otherCode] = [a.sessionCode, b.sessionCode]
  if (code && otherCode && code !== otherCode) return apartUnlessSlip('another number in the programme')
  // `Seminar, Kyoto` and `Seminar, Osaka` are read as one venue.
  return isVague(a) && isVague(b) && haveOwnWords(evidence, 1) ? apartUnlessSlip('another place') : undefined
}

function isVague({ details, venue }: Paper): boolean {
  if (details.type === 'journal' || details.volume || details.pages) return false
  return details.type === 'talk' || (venue.acronyms.length === 0 && venue.words.length < 3 && venue.eastern.length < 8)
}

function yearsDiffer(evidence: Evidence): boolean {
  const { a, b, venue } = evidence
  if (!differ(evidence, 'year')) return false
  const [early, late] = a.details.year < b.details.year ? [a.details, b.details] : [b.details, a.details]
  const gap = late.year - early.year
  if (gap > 2) return true
  // A journal's paper is accepted, or is put online, before the year of its volume. A meeting recurs each year.
  const isJournal = !isMeeting(a) && !isMeeting(b)
  if (isJournal && (early.status || late.status)) return false
  if (venue === 'unknown' || gap > 1) return true
  const isOnlineFirst = isJournal && venue === 'same' && !early.volume && late.volume !== '' && isTelling(evidence)
  const isOneMeeting =
    (a.venue.ordinal !== '' && a.venue.ordinal === b.venue.ordinal) || a.years.some((year) => b.years.includes(year))
  return !agree(evidence, 'volume') && !isOnlineFirst && !isOneMeeting
}

/**
 * Pages that start at 1 are often the paper's own, from before it had a place in a volume, so they contradict nothing.
 */
export function pagesDiffer({ a, b }: TwoPapers): boolean {
  const [x, y] = [a.details.pages, b.details.pages]
  if (!x || !y) return false
  // Under a title such as `Editorial`, the pages may be all that tells two works apart, so no slip is assumed.
  if (titleSize({ a, b }) < LONG_TITLE && a.details.volume && b.details.volume) {
    return x.first !== y.first || (x.last !== y.last && x.last > x.first && y.last > y.first)
  }
  if (x.first === y.first) return x.prefix !== y.prefix && x.last !== y.last
  // With one last page, one of the first pages is mistyped.
  if (x.last === y.last && Math.abs(x.last - x.first) > 1 && Math.abs(y.last - y.first) > 1) return false
  if ([x, y].some(({ first, last }) => first === 1 && last > 3)) return false
  return !a.mentions(y.first) && !b.mentions(x.first)
}

/** Whether each entry has a number that the other lacks, whichever fields they were read as. */
function haveOwnNumbers({ a, b }: TwoPapers): boolean {
  const [x = [], y = []] = [a, b].map(({ rest }): string[] => rest.match(/[1-9]\d*/g) ?? [])
  return x.some((number) => !y.includes(number)) && y.some((number) => !x.includes(number))
}

const COMMON_WORDS =
  /^(?:\d+|.{1,3}|slides?|video|poster|paper|link|code|bibtex|abstract|invited|talk|oral|with|press|appear|accepted|january|february|march|april|june|july|august|sept(?:ember)?|october|november|december)$/

/**
 * Whether each entry has so many words that the other lacks, besides its title and authors. It looks at the text, and
 * so does not depend on how the fields were read. `unread` leaves out the venue and the links' captions as well.
 */
export function haveOwnWords({ a, b }: TwoPapers, least: number, part: 'rest' | 'unread' = 'rest'): boolean {
  const hasOwn = (own: Paper, other: Paper): boolean => {
    const words = wordsOf(own[part]).filter((word) =>
      hasEasternLetter(word) ? word.length > 1 : !COMMON_WORDS.test(word),
    )
    const text = words.length > 0 ? squashed(other.node.text) : ''
    const sizes = words
      .filter((word) => !text.includes(word))
      .map((word) => (hasEasternLetter(word) ? Math.ceil(word.length / 4) : 1))
    return sizes.reduce((sum, size) => sum + size, 0) >= least
  }
  return hasOwn(a, b) && hasOwn(b, a)
}

const CORRECTION = /\b(?:errat(?:um|a)|corrigendum)\b/i

/**
 * A short title, or one without authors, may be that of a column or a course. The rest of the entries must then agree.
 */
export function hasOtherDetails(evidence: Evidence): boolean {
  const { a, b, authors } = evidence
  if (CORRECTION.test(a.rest) !== CORRECTION.test(b.rest)) return true
  if (authors !== 'unknown' && titleSize(evidence) >= LONG_TITLE) return false
  if (!a.details.status && !b.details.status && haveOwnNumbers(evidence)) return true
  return authors === 'unknown'
    ? haveOwnWords(evidence, 1, 'unread')
    : !isTelling(evidence) && haveOwnWords(evidence, 2, 'unread')
}
