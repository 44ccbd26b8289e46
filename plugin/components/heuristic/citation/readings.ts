import type { Scope } from '../../../html/scope.ts'
import type { KnownNames } from '../names/known.ts'
import type { ListOptions } from '../names/list.ts'
import { endAt } from '../names/name.ts'
import { type Authors, leadingAuthors, leadingBody, listOptions } from './authors.ts'
import { Candidates, type Reading } from './candidates.ts'
import { laterAuthors } from './later-authors.ts'
import { skipKey, skipLeadIn } from './lead-in.ts'
import { type Marked, markedOf, type Span } from './markup.ts'
import { type Phrase, phrasesOf } from './phrases.ts'

export interface Analysis extends Marked {
  readonly phrases: readonly Phrase[]
  /** Past its number, badge or date. */
  readonly start: number
  /** The lists of people that were considered. */
  readonly lists: readonly Authors[]
  /** The best few, best first. */
  readonly readings: readonly Reading[]
}

const YEAR_AFTER_AUTHORS = /[.,:]? ?(?:1[5-9]|20)\d\d[a-z]?(?= [^a-z\d])/y
/** `波の予測―湾の場合―海の研究` */
const DASHED_SUBTITLE = /([―—−─])\1?[^―—−─.。]{3,60}\1{1,2}(?=[ァ-鿿])/
const SAME_AUTHORS = /^[-–—_]{2}/
/** Authors that score this much are surely there, so that no title is looked for among or before them. */
const SURE = 4.75
const LIKELY = 3.5
const PLAUSIBLE = 2.5

export const analyse = (scope: Scope, known: KnownNames): Analysis => analyseEach([scope], known)[0] as Analysis

/** Takes several entries through each stage together, which is much faster, as a stage's patterns stay in the cache. */
export const analyseEach = (scopes: readonly Scope[], known: KnownNames): Analysis[] =>
  scopes
    .map(markedOf)
    .map((marked) => beginningOf(marked, known))
    .map((beginning) => ({ beginning, phrases: phrasesAfter(beginning) }))
    .map(({ beginning, phrases }) => analysisOf(beginning, phrases))

/** Who an entry may begin with. */
interface Beginning {
  readonly marked: Marked
  readonly options: ListOptions
  readonly start: number
  readonly isDitto: boolean
  readonly leading: readonly Authors[]
  readonly body: Authors | undefined
  /** How sure it is that the authors come first. */
  readonly strength: number
}

function beginningOf(marked: Marked, known: KnownNames): Beginning {
  const { text } = marked
  const options = listOptions(marked, known)
  const isDitto = SAME_AUTHORS.test(text)
  let start = skipLeadIn(marked)
  let leading = isDitto ? [] : leadingAuthors(text, start, options)
  const pastKey = isDitto || leading.length > 0 ? start : skipKey(text, start)
  const keyed = pastKey > start ? leadingAuthors(text, pastKey, options) : []
  if ((keyed[0]?.score ?? 0) >= LIKELY) [start, leading] = [pastKey, keyed]
  const body = !isDitto && (leading[0]?.score ?? 0) < SURE ? leadingBody(text, start) : undefined
  const score = leading[0]?.score ?? 0
  const spans = marked.spans.length > 0 ? spansPast(start, marked, score >= SURE) : marked.spans
  const beginsWithTitle = spans.some(
    (span) => (span.role === 'cite' || span.role === 'title') && span.start <= start + 1,
  )
  return { marked: { text, spans }, options, start, isDitto, leading, body, strength: beginsWithTitle ? 0 : score }
}

/** The element around a title may take in the entry's number too, and a heading its authors. */
const spansPast = (start: number, { spans }: Marked, isSigned: boolean): Span[] =>
  spans
    .map((span) => (span.start < start && span.end > start + 1 ? { ...span, start } : span))
    .filter((span) => !(isSigned && span.role === 'title' && span.start <= start + 1))

function phrasesAfter({ marked, start, leading, body, strength }: Beginning): Phrase[] {
  const ends = (body ? leading.concat(body) : leading).map(({ end }) => end)
  return phrasesOf(marked.text, strength >= SURE ? Math.min(...ends) : start, edgesOf(marked, ends))
}

function analysisOf(beginning: Beginning, phrases: Phrase[]): Analysis {
  const { marked, options, start, isDitto, leading, body, strength } = beginning
  const { text, spans } = marked
  const candidates = new Candidates(marked, phrases, strength >= PLAUSIBLE)
  const later = strength < LIKELY && !isDitto ? laterAuthors(marked, phrases, options) : []
  for (const authors of leading) candidates.addAfter(authors, later, leading)
  if (strength < SURE && phrases[0]) {
    if (body) candidates.addAfter(body, later, [])
    candidates.addWithoutLeaders(later, leading[0])
  }
  return { text, spans, phrases, start, lists: leading.concat(later), readings: candidates.best }
}

/** Where a field may end without any mark: at an element, and after the authors, their year or a subtitle. */
function edgesOf({ text, spans }: Marked, authorEnds: readonly number[]): number[] {
  const edges: number[] = []
  for (const { start, end } of spans) edges.push(start, end)
  for (const end of authorEnds) {
    if (!/^[A-Z]\d/.test(text.slice(end - 1, end + 1))) edges.push(end, endAt(YEAR_AFTER_AUTHORS, text, end))
  }
  const subtitle = DASHED_SUBTITLE.exec(text)
  if (subtitle) edges.push(subtitle.index + subtitle[0].length)
  return edges.sort((a, b) => a - b)
}
