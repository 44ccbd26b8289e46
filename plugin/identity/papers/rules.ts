// Matching for papers: the rules that say whether two entries are one publication. Losing a work is far worse than
// showing it twice, so a match needs more than a title, and any field that tells the two apart prevents it.
import {
  apart,
  apartUnlessSlip,
  CERTAIN,
  FAIR,
  fieldOf,
  STRONG,
  same,
  UNRELATED,
  unsure,
  type Verdict,
  WEAK,
} from '../kinds.ts'
import { hasEasternLetter, similarity, squashed, wordsOf } from '../text.ts'
import { type AuthorsLikeness, compareAuthors } from './authors.ts'
import type { Paper } from './paper.ts'
import { compareTitles, type TitleLikeness } from './titles.ts'
import { compareVenues, type VenueLikeness } from './venues.ts'

/** Two papers, and how far their main parts agree. */
interface Evidence {
  readonly a: Paper
  readonly b: Paper
  readonly title: TitleLikeness
  readonly authors: AuthorsLikeness
  readonly venue: VenueLikeness
}

type Field = 'year' | 'volume' | 'issue' | 'edition' | 'type' | 'doi' | 'preprintId'

/** Both papers have the field, with the same value. */
const agree = ({ a, b }: Pick<Evidence, 'a' | 'b'>, field: Field): boolean =>
  Boolean(a.details[field]) && a.details[field] === b.details[field]

/** Both papers have the field, with different values. */
const differ = ({ a, b }: Evidence, field: Field): boolean =>
  Boolean(a.details[field] && b.details[field]) && a.details[field] !== b.details[field]

/** Tried in this order. The first that has a verdict decides. */
const RULES: readonly ((evidence: Evidence) => Verdict | undefined)[] = [
  otherPartOrEdition,
  sameIdentifier,
  samePages,
  otherAuthors,
  preprint,
  otherPublication,
  sameVenue,
]

export function comparePapers(a: Paper, b: Paper): Verdict {
  const title = compareTitles(a.title, b.title)
  if (title === 'different' && !agree({ a, b }, 'doi') && !agree({ a, b }, 'preprintId')) return UNRELATED
  const authors = compareAuthors(a.authors, b.authors)
  if (authors === 'other' && title !== 'equal' && !agree({ a, b }, 'doi')) return UNRELATED
  const evidence = { a, b, title, authors, venue: likenessOfVenues(a, b) }
  for (const rule of RULES) {
    const verdict = rule(evidence)
    if (verdict) return verdict
  }
  return nothingDiffers(evidence)
}

/** If the venue of one entry was misread, the other's venue still stands in its text. */
function likenessOfVenues(a: Paper, b: Paper): VenueLikeness {
  const likeness = compareVenues(a.venue, b.venue)
  if (likeness !== 'different' || a.venue.isSideEvent || b.venue.isSideEvent) return likeness
  const isNamedIn = (own: Paper, other: Paper): boolean => {
    const name = squashed(fieldOf(own.node, 'venue'))
    return name.length >= 8 && squashed(other.rest).includes(name)
  }
  return isNamedIn(a, b) || isNamedIn(b, a) ? 'partial' : likeness
}

const TITLE_WORDS: Readonly<Partial<Record<TitleLikeness, string>>> = {
  equal: 'same title',
  misspelt: 'same title but for a typo',
  shortened: 'same title but for a subtitle',
}

/** Such as `same title but for a typo, and same pages`. */
const because = ({ title }: Evidence, rest: string): string => `${TITLE_WORDS[title] ?? 'similar title'}, and ${rest}`

function otherPartOrEdition(evidence: Evidence): Verdict | undefined {
  const { a, b, title } = evidence
  if (title === 'numbered') return apart('another part of a series, or a correction')
  // A first edition does not say that it is one.
  const [x, y] = [a.details.edition || '1', b.details.edition || '1']
  if (x !== y && (differ(evidence, 'edition') || !agree(evidence, 'year'))) return apart('another edition')
  const isThesis = ({ details }: Paper): boolean => details.type === 'thesis'
  const isOneThesis = evidence.authors === 'same' && evidence.venue !== 'different' && !differ(evidence, 'type')
  return isThesis(a) !== isThesis(b) && !isOneThesis ? apart('a thesis against a paper') : undefined
}

/** A DOI or a link is sometimes pasted from the entry above, so it does not decide on its own. */
function sameIdentifier(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  const isUnpublished = a.details.isPreprint || b.details.isPreprint
  const name = agree(evidence, 'doi') ? 'DOI' : agree(evidence, 'preprintId') && isUnpublished ? 'preprint number' : ''
  if (name === '') {
    const [x, y] = [a.details.doi, b.details.doi]
    if (differ(evidence, 'doi') && !x.startsWith(y) && !y.startsWith(x) && !isUnpublished) return apart('another DOI')
    if (differ(evidence, 'preprintId')) return apart('another preprint number')
    return title === 'different' ? UNRELATED : undefined
  }
  const strength = name === 'DOI' || a.details.isPreprint === b.details.isPreprint ? CERTAIN : STRONG
  const isElsewhere =
    name === 'DOI' && !isUnpublished && venue === 'different' && (differ(evidence, 'year') || pagesDiffer(a, b))
  if (isElsewhere) return apartUnlessSlip('the same DOI, but another venue')
  if (title !== 'different' && title !== 'reworded') return same(because(evidence, `same ${name}`), strength)
  const isTranslation =
    hasEasternLetter(a.title.letters) !== hasEasternLetter(b.title.letters) && agree(evidence, 'year')
  const isRetitled = name === 'DOI' ? title === 'reworded' : similarity(a.title.letters, b.title.letters) >= 0.5
  const isOne = (isTranslation || isRetitled) && authors !== 'other' && (isUnpublished || !pagesDiffer(a, b))
  return isOne ? same(`same ${name} and authors`, strength) : apartUnlessSlip(`the same ${name}, but another title`)
}

/** The same pages of the same volume or year leave little doubt, even if another field is mistyped. */
function samePages(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  const [x, y] = [a.details.pages, b.details.pages]
  if (!x || !y || x.first !== y.first || x.prefix !== y.prefix) return sameSession(evidence)
  const isRange = x.last === y.last && x.last > x.first
  const agreements = [
    agree(evidence, 'volume'),
    agree(evidence, 'year'),
    venue === 'same' || venue === 'partial',
    isRange && x.first > 1,
  ]
  const conflicts = [differ(evidence, 'volume'), differ(evidence, 'year'), venue === 'different']
  const weight = agreements.filter(Boolean).length - conflicts.filter(Boolean).length
  // Each issue of some journals, and each paper of some meetings, starts on page 1.
  if (x.first <= 1 && (!agree(evidence, 'volume') || differ(evidence, 'issue'))) return undefined
  // Several abstracts by one group can stand on one page.
  if (title === 'reworded' && (!isRange || x.first <= 1 || x.last - x.first < 2 || authors === 'unknown'))
    return undefined
  if (differ(evidence, 'issue') && !isRange) return undefined
  const needed =
    authors === 'other'
      ? isTelling({ ...evidence, authors: 'unknown' })
        ? 3
        : 4
      : title === 'equal' && authors !== 'unknown' && isRange
        ? 1
        : 2
  return weight >= needed ? same(because(evidence, 'same pages'), STRONG) : undefined
}

function sameSession(evidence: Evidence): Verdict | undefined {
  const { a, b, authors, venue } = evidence
  if (authors === 'other' || !agree(evidence, 'year') || a.details.volume || b.details.volume) return undefined
  const code = a.sessionCode
  const isOne = code !== '' && code === b.sessionCode && (venue !== 'different' || code.length > 5)
  return isOne ? same(because(evidence, 'same number in the programme'), STRONG) : undefined
}

function otherAuthors({ authors }: Evidence): Verdict | undefined {
  return authors === 'other' ? apart('other authors') : undefined
}

const MOST_YEARS_IN_REVIEW = 6

/** A preprint, or a paper that is only submitted, and the paper that it became. */
function preprint(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  if (!a.details.isPreprint && !b.details.isPreprint) return undefined
  if (title === 'reworded') return unsure('a preprint with a similar title')
  if (!isTelling(evidence)) return unsure('too little to go by')
  const strength = title === 'shortened' || authors === 'unknown' ? WEAK : FAIR
  if (a.details.isPreprint && b.details.isPreprint) return same(because(evidence, 'both are preprints'), strength)
  const [early, late] = a.details.isPreprint ? [a.details, b.details] : [b.details, a.details]
  if (late.type === 'talk' || late.type === 'patent') return apart(`a preprint against a ${late.type}`)
  if (early.type === 'journal' && late.type === 'conference' && venue !== 'same')
    return apart('a journal version against a conference paper')
  // A preprint that is later than a conference paper is usually its longer version.
  const years = early.year && late.year ? late.year - early.year : 0
  if (years < (late.type === 'journal' ? -1 : 0) || years > MOST_YEARS_IN_REVIEW)
    return apart('a preprint of another year')
  return same(because(evidence, 'one is the other’s preprint'), strength)
}

/** Any field that tells two publications apart. */
function otherPublication(evidence: Evidence): Verdict | undefined {
  const { a, b, venue } = evidence
  if (venue === 'different') return apart('another venue')
  if (venue !== 'same' && differ(evidence, 'type') && !areKindred(a.details.type, b.details.type))
    return apart('another type of publication')
  if (differ(evidence, 'volume') && !a.mentions(b.details.volume) && !b.mentions(a.details.volume))
    return apartUnlessSlip('another volume')
  if (yearsDiffer(evidence)) return apartUnlessSlip('another year')
  const isIssueOther = differ(evidence, 'issue') && !a.mentions(b.details.issue) && !b.mentions(a.details.issue)
  if (isIssueOther) return apartUnlessSlip('another issue')
  // Some journals number their pages both by issue and by volume.
  const isOneIssue =
    agree(evidence, 'volume') && agree(evidence, 'issue') && isTelling(evidence) && evidence.title === 'equal'
  if (pagesDiffer(a, b) && !(isOneIssue && lengthOf(a) === lengthOf(b))) return apartUnlessSlip('other pages')
  if (agree(evidence, 'volume')) return undefined
  const [x, y] = [a.details.date, b.details.date]
  const isMeeting = a.details.type !== 'journal' && b.details.type !== 'journal'
  const isNamedMeeting =
    venue === 'same' && a.venue.acronyms.length > 0 && b.venue.acronyms.length > 0 && a.details.type === 'conference'
  if (
    isMeeting &&
    x &&
    y &&
    !x.startsWith(y) &&
    !y.startsWith(x) &&
    !(isNamedMeeting && x.slice(0, 7) === y.slice(0, 7))
  )
    return apartUnlessSlip('another date')
  return a.sessionCode && b.sessionCode && a.sessionCode !== b.sessionCode
    ? apartUnlessSlip('another number in the programme')
    : undefined
}

/** Pages file one work under either of these. */
const KINDRED_TYPES = ['chapter conference', 'conference talk', 'book chapter']
const areKindred = (a: string, b: string): boolean => KINDRED_TYPES.includes([a, b].sort().join(' '))

const lengthOf = ({ details: { pages } }: Paper): number => (pages ? pages.last - pages.first : 0)

function yearsDiffer(evidence: Evidence): boolean {
  const { a, b, venue } = evidence
  if (!differ(evidence, 'year')) return false
  const [early, late] = a.details.year < b.details.year ? [a.details, b.details] : [b.details, a.details]
  const gap = late.year - early.year
  // A volume and an issue name one year, so one of the two years is a slip.
  if (venue === 'same' && agree(evidence, 'volume') && agree(evidence, 'issue') && isTelling(evidence)) return false
  if (venue === 'unknown' || gap > 2) return true
  // A journal's paper is accepted, or is put online, before the year of its volume. A meeting recurs each year.
  const isMeeting = [early.type, late.type].some((type) => type === 'conference' || type === 'talk')
  if (!isMeeting && (early.status || late.status)) return false
  if (gap > 1) return true
  if (
    agree(evidence, 'volume') ||
    (!isMeeting && venue === 'same' && !early.volume && !early.pages && late.volume && isTelling(evidence))
  )
    return false
  return !(a.venue.ordinal && a.venue.ordinal === b.venue.ordinal) && !a.years.some((year) => b.years.includes(year))
}

/** Pages that start at 1 are often the paper's own, from before it had a place in a volume, so they contradict nothing. */
function pagesDiffer(a: Paper, b: Paper): boolean {
  const [x, y] = [a.details.pages, b.details.pages]
  if (!x || !y || (x.first === y.first && x.prefix === y.prefix)) return false
  if (x.last === y.last && x.prefix === y.prefix && x.last > x.first + 1 && y.last > y.first + 1) return false
  const isOwnCount = (paper: Paper): boolean => paper.details.pages?.first === 1 && lengthOf(paper) > 1
  if (isOwnCount(a) || isOwnCount(b)) return false
  return x.first === y.first || (!a.mentions(y.first) && !b.mentions(x.first))
}

/** A title such as `Preface` or `Editorial` says little, and so does a title without authors. */
function isTelling({ a, b, authors }: Evidence): boolean {
  const sizeOf = ({ title }: Paper): number => title.letters.length * (hasEasternLetter(title.letters) ? 3 : 1)
  return Math.min(sizeOf(a), sizeOf(b)) >= (authors === 'unknown' ? 25 : 13)
}

function sameVenue(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  if (title === 'reworded') return unsure('other words in the title')
  if (venue === 'unknown') return undefined
  // `Seminar, Kyoto` and `Seminar, Osaka` can have one venue, as it is read.
  const isVague = (paper: Paper): boolean =>
    paper.details.type === 'talk' ||
    (paper.details.type !== 'journal' &&
      !paper.details.volume &&
      !paper.details.pages &&
      paper.venue.acronyms.length === 0 &&
      paper.venue.words.length < 3 &&
      paper.venue.eastern.length < 8)
  if (isVague(a) && isVague(b) && haveOwnWords(a, b)) return apartUnlessSlip('another place')
  const hasMore = agree(evidence, 'year') || agree(evidence, 'volume') || Boolean(a.details.status || b.details.status)
  if (venue === 'partial' && !(hasMore && isTelling(evidence))) return unsure('only a part of the venue in common')
  if (!isTelling(evidence) && !(agree(evidence, 'year') || agree(evidence, 'volume')) && authors !== 'same')
    return unsure('too little to go by')
  return same(because(evidence, 'same venue'), venue === 'same' && title !== 'shortened' ? FAIR : WEAK)
}

const COMMON_WORDS =
  /^(?:\d+|.{1,3}|slides?|video|poster|paper|link|abstract|invited|talk|with|january|february|march|april|june|july|august|sept(?:ember)?|october|november|december)$/

/** Whether each entry has a word that the other lacks, besides its title and authors. */
function haveOwnWords(a: Paper, b: Paper): boolean {
  const hasOwn = (own: Paper, other: Paper): boolean => {
    const text = wordsOf(other.node.text).join('')
    return wordsOf(own.rest).some(
      (word) => (hasEasternLetter(word) ? word.length > 1 : !COMMON_WORDS.test(word)) && !text.includes(word),
    )
  }
  return hasOwn(a, b) && hasOwn(b, a)
}

/** One entry has no venue. It is then the other only if all that it does have agrees. */
function nothingDiffers(evidence: Evidence): Verdict {
  const { a, b, title, authors } = evidence
  if (haveOwnWords(a, b) && !agree(evidence, 'volume')) return apartUnlessSlip('other details')
  const isShortList = ({ node }: Paper): boolean =>
    /\bet al\b|\bwith\b|[他らか][,，、.．:：]/.test(node.text.replace(a.title.text, '').replace(b.title.text, ''))
  const hasAuthors = authors === 'same' || (authors === 'most' && (isShortList(a) || isShortList(b)))
  const hasYear = agree(evidence, 'year')
  const isEnough =
    title === 'shortened' || !isTelling(evidence)
      ? hasAuthors && hasYear
      : hasAuthors || (hasYear && authors === 'unknown')
  return isEnough ? same(because(evidence, 'nothing that differs'), WEAK) : unsure('too little to go by')
}
