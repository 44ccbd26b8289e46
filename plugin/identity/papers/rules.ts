// Matching for papers: the rules that say whether two entries are one publication. Losing a work is far worse than
// showing it twice, so a match needs more than a title, and any field that tells the two apart prevents it.
import { apart, apartUnlessSlip, CERTAIN, FAIR, STRONG, same, UNRELATED, unsure, type Verdict, WEAK } from '../kinds.ts'
import { similarity } from '../text.ts'
import { compareAuthors } from './authors.ts'
import {
  agree,
  areInTwoScripts,
  differ,
  type Evidence,
  hasOneRange,
  hasOtherDetails,
  haveOwnWords,
  isTelling,
  LONG_TITLE,
  likenessOfVenues,
  otherPublication,
  pagesDiffer,
  type TwoPapers,
  titleSize,
} from './differences.ts'
import type { Paper } from './paper.ts'
import { compareTitles, isWithin, type TitleLikeness } from './titles.ts'

/** Tried in this order. The first that has a verdict decides. */
const RULES: readonly ((evidence: Evidence) => Verdict | undefined)[] = [
  otherPartOrEdition,
  sameIdentifier,
  samePages,
  sameSession,
  ({ authors }) => (authors === 'other' ? apart('other authors') : undefined),
  preprint,
  sameThesis,
  otherPublication,
  sameVenue,
]

export function comparePapers(a: Paper, b: Paper): Verdict {
  const title = compareTitles(a.title, b.title)
  if (title === 'different' && isTranslation({ a, b })) return same('a translated title, and same pages', STRONG)
  if (title === 'different' && !agree({ a, b }, 'doi') && !agree({ a, b }, 'preprintId')) return UNRELATED
  const authors = compareAuthors(a.authors, b.authors)
  if (authors === 'other' && !agree({ a, b }, 'doi')) {
    if (title !== 'equal') return UNRELATED
    if (!hasOneRange({ a, b })) return apart('other authors')
  }
  const evidence = { a, b, title, authors, venue: likenessOfVenues(a, b) }
  for (const rule of RULES) {
    const verdict = rule(evidence)
    if (verdict) return verdict
  }
  return nothingDiffers(evidence)
}

/** A site in two languages may translate all of an entry but its numbers. */
function isTranslation(papers: TwoPapers): boolean {
  const { a, b } = papers
  if (!hasOneRange(papers) || !agree(papers, 'volume') || !agree(papers, 'year') || differ(papers, 'issue'))
    return false
  return (
    areInTwoScripts(papers) && a.authors.length === b.authors.length && compareAuthors(a.authors, b.authors) !== 'other'
  )
}

const TITLE_WORDS: Readonly<Partial<Record<TitleLikeness, string>>> = {
  equal: 'same title',
  misspelt: 'same title but for a typo',
  shortened: 'same title but for a subtitle',
}

/** Such as `same title but for a typo, and same pages`. */
const because = ({ title }: Evidence, rest: string): string => `${TITLE_WORDS[title] ?? 'similar title'}, and ${rest}`

function otherPartOrEdition(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  // On the very same pages, the further words of `Moss [Erratum in …]` are only a note.
  const isNoted = (): boolean => isWithin(a.title, b.title) && agree(evidence, 'year') && hasOneRange(evidence)
  if (title === 'numbered' && !isNoted()) return apart('another part of a series, or a correction')
  // A first edition does not say that it is one.
  const [x, y] = [a.details.edition || '1', b.details.edition || '1']
  if (x !== y && (differ(evidence, 'edition') || !agree(evidence, 'year'))) return apart('another edition')
  const mayBeOneThesis = authors === 'same' && venue !== 'different' && !differ(evidence, 'type')
  const isOnlyOneAThesis = (a.details.type === 'thesis') !== (b.details.type === 'thesis')
  return isOnlyOneAThesis && !mayBeOneThesis ? apart('only one is a thesis') : undefined
}

/** A DOI or a link is sometimes pasted from the entry above, so it does not decide on its own. */
function sameIdentifier(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  const hasPreprint = a.details.isPreprint || b.details.isPreprint
  const isByDoi = agree(evidence, 'doi')
  if (!isByDoi && !(hasPreprint && agree(evidence, 'preprintId'))) return otherIdentifier(evidence)
  const name = isByDoi ? 'DOI' : 'preprint number'
  const isElsewhere = !hasPreprint && (differ(evidence, 'year') || pagesDiffer(evidence)) && venue === 'different'
  if (isElsewhere) return apartUnlessSlip('the same DOI, but another venue')
  // The conference paper and its journal version may both link to one preprint.
  const strength = isByDoi || a.details.isPreprint === b.details.isPreprint ? CERTAIN : STRONG
  if (title in TITLE_WORDS && (authors !== 'other' || titleSize(evidence) >= LONG_TITLE))
    return same(because(evidence, `same ${name}`), strength)
  const isTranslated = areInTwoScripts(evidence) && agree(evidence, 'year')
  const isRetitled = hasPreprint
    ? similarity(a.title.letters, b.title.letters) >= 0.5
    : title !== 'different' && venue !== 'different'
  const isOne = (isTranslated || isRetitled) && authors !== 'other' && (hasPreprint || !pagesDiffer(evidence))
  return isOne
    ? same(`same ${name} and authors`, strength)
    : apartUnlessSlip(`the same ${name}, but another title or other authors`)
}

function otherIdentifier(evidence: Evidence): Verdict | undefined {
  const [x, y] = [evidence.a.details, evidence.b.details]
  // A DOI is sometimes cut short, or has a version after it.
  if (differ(evidence, 'doi') && !x.isPreprint && !y.isPreprint && !isCutShort(x.doi, y.doi))
    return apart('another DOI')
  const isOnOneServer = x.preprintId.includes('/') === y.preprintId.includes('/')
  if (differ(evidence, 'preprintId') && isOnOneServer && !isCutShort(x.preprintId, y.preprintId))
    return apart('another preprint number')
  return evidence.title === 'different' ? UNRELATED : undefined
}

/** `10.5555/moss` is `10.5555/moss.full`, but `10.5555/c.1` is not `10.5555/c.12`. */
function isCutShort(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a]
  return long.startsWith(short) && /^(?:[./](?:full|pdf|abstract)|v\d)/.test(long.slice(short.length))
}

const LAST_EARLY_PAGE = 20

/** The same pages of the same volume or year leave little doubt, even if another field is mistyped. */
function samePages(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  const [x, y] = [a.details.pages, b.details.pages]
  const isRange = hasOneRange(evidence)
  if (!x || !y || x.first !== y.first || (x.prefix !== y.prefix && !isRange)) return undefined
  // Each issue of some journals, and each paper of some meetings, starts on page 1.
  if (!isRange && (x.first <= 1 || differ(evidence, 'issue')) && !agree(evidence, 'volume')) return undefined
  // Several abstracts by one group can stand on one page, or on two.
  if (
    title === 'reworded' &&
    (!isRange || authors === 'unknown' || (x.last - x.first < 2 && !isWithin(a.title, b.title)))
  )
    return undefined
  const agreements = [
    agree(evidence, 'volume'),
    agree(evidence, 'year'),
    venue === 'same' || venue === 'partial',
    isRange,
  ]
  const conflicts = [differ(evidence, 'volume'), differ(evidence, 'year'), venue === 'different']
  const weight = agreements.filter(Boolean).length - conflicts.filter(Boolean).length
  const isLong = titleSize(evidence) >= LONG_TITLE
  // An editorial or a column can have the same early pages in each issue, and a yearly report in each volume.
  const isRecurring = !isTelling(evidence) || (x.first <= LAST_EARLY_PAGE && (!isLong || x.last - x.first < 3))
  const others = (['volume', 'year', 'issue'] as const).filter((field) => differ(evidence, field))
  if (others.length > (isRecurring ? 0 : 1) || (!isLong && pagesDiffer(evidence))) return undefined
  const needed = authors === 'other' ? (isLong && isRange ? 3 : 5) : title === 'equal' && isRange && isLong ? 1 : 2
  return weight >= needed ? same(because(evidence, 'same pages'), STRONG) : undefined
}

function sameSession(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  if (authors === 'other' || !agree(evidence, 'year') || a.details.volume || b.details.volume) return undefined
  const code = a.sessionCode
  // A short code may be something else, such as the `SI-2` in the name of a meeting.
  const isOne =
    code !== '' && code === b.sessionCode && (code.length > 5 || (venue !== 'different' && title !== 'reworded'))
  return isOne ? same(because(evidence, 'same number in the programme'), STRONG) : undefined
}

const MOST_YEARS_IN_REVIEW = 6

/** A preprint, a technical report or a submitted paper, and the paper that it became. */
function preprint(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  const [early, late] = a.details.isPreprint ? [a.details, b.details] : [b.details, a.details]
  // Two reports are told apart by their numbers and years, as papers are.
  if (
    !early.isPreprint ||
    (early.type === 'report' && (late.type === 'report' || (venue === 'same' && !late.isPreprint)))
  )
    return undefined
  if (title === 'reworded') return unsure('a preprint with a similar title')
  if (title === 'shortened' && early.type === 'report') return unsure('a report that may be a supplement')
  if (!isTelling(evidence) && authors !== 'same') return unsure('too little to go by')
  const strength = title === 'shortened' || authors === 'unknown' ? WEAK : FAIR
  if (late.isPreprint) return same(because(evidence, 'both are preprints'), strength)
  if (late.type === 'talk' || late.type === 'patent') return apart(`only one is a ${late.type}`)
  if (early.type === 'journal' && late.type === 'conference' && venue !== 'same')
    return apart('another type of publication')
  const isInPrint = late.status || late.pages || late.volume || late.doi
  if (authors === 'unknown' && !isInPrint) return unsure('the other may be a talk about the preprint')
  // A preprint that is later than a conference paper is usually its longer version.
  const years = early.year && late.year ? late.year - early.year : 0
  if (years < (late.type === 'journal' ? -1 : 0) || years > MOST_YEARS_IN_REVIEW)
    return apart('a preprint of another year')
  return same(because(evidence, 'one is the other’s preprint'), strength)
}

/** Pages name a degree and a school in many ways, but nobody writes two theses with one title in one year. */
function sameThesis(evidence: Evidence): Verdict | undefined {
  const isThesis = evidence.a.details.type === 'thesis' && agree(evidence, 'type')
  const isOne = isThesis && evidence.authors === 'same' && evidence.title !== 'reworded' && agree(evidence, 'year')
  return isOne ? same(because(evidence, 'a thesis of the same year'), FAIR) : undefined
}

/** So many words that are in no field, and that the other entry lacks, may be the true title of a misread entry. */
const WORDS_OF_A_TITLE = 4

function sameVenue(evidence: Evidence): Verdict | undefined {
  const { a, b, title, authors, venue } = evidence
  if (title === 'reworded' || title === 'numbered') return unsure('other words in the title')
  if (venue === 'unknown') return undefined
  if (!agree(evidence, 'volume') && haveOwnWords(evidence, WORDS_OF_A_TITLE, 'unread')) return unsure('other details')
  const isSameTime =
    agree(evidence, 'year') || agree(evidence, 'volume') || Boolean(a.details.status || b.details.status)
  // `Nature` is a part of `Nature Plants`.
  const isOneWord = [a, b].some(({ venue }) => venue.words.length < 2 && !venue.eastern) && !agree(evidence, 'volume')
  if (venue === 'partial' && (isOneWord || !isSameTime || !isTelling(evidence)))
    return unsure('only a part of the venue in common')
  if (!isTelling(evidence) && !isSameTime && authors !== 'same') return unsure('too little to go by')
  if (hasOtherDetails(evidence)) return apartUnlessSlip('other details')
  return same(because(evidence, 'same venue'), venue === 'same' && title !== 'shortened' ? FAIR : WEAK)
}

/** `et al.`, and the `with` of a page that leaves its owner out. */
const SHORTENED_LIST = /\bet al\b|\bwith\b|[他らか][,、.:]/i

/** One entry has no venue. It is then the other only if all that it does have agrees. */
function nothingDiffers(evidence: Evidence): Verdict {
  const { a, b, title, authors } = evidence
  if (hasOtherDetails(evidence) || (!agree(evidence, 'volume') && haveOwnWords(evidence, 1)))
    return apartUnlessSlip('other details')
  const hasAuthors =
    authors === 'same' || (authors === 'most' && (SHORTENED_LIST.test(a.rest) || SHORTENED_LIST.test(b.rest)))
  const hasYear = agree(evidence, 'year')
  const isEnough =
    title === 'shortened' || !isTelling(evidence)
      ? hasAuthors && hasYear
      : hasAuthors || (hasYear && authors === 'unknown')
  return isEnough ? same(because(evidence, 'nothing that differs'), WEAK) : unsure('too little to go by')
}
