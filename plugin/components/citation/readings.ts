import type { Scope } from '../../html/scope.ts'
import type { KnownNames } from '../people/known.ts'
import type { ListOptions } from '../people/list.ts'
import { endAt } from '../people/name.ts'
import { type Authors, leadingAuthors, leadingBody, listOptions } from './authors.ts'
import { Candidates, type Reading } from './candidates.ts'
import { laterAuthors } from './later-authors.ts'
import { skipLeadIn } from './lead-in.ts'
import { type Marked, markedOf } from './markup.ts'
import { type Phrase, phrasesOf } from './phrases.ts'

export interface Analysis extends Marked {
  readonly phrases: readonly Phrase[]
  /** The best few, best first. */
  readonly readings: readonly Reading[]
}

const YEAR_AFTER_AUTHORS = /[.,:]? ?(?:1[5-9]|20)\d\d[a-z]?(?= [^a-z\d])/y
const SAME_AUTHORS = /^[-–—_]{2}/
/** Authors that score this much are surely there, so that no title is looked for among or before them. */
const SURE = 4.75
const LIKELY = 3.5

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
  const { text, spans } = marked
  const start = skipLeadIn(marked)
  const options = listOptions(marked, known)
  const isDitto = SAME_AUTHORS.test(text)
  const leading = isDitto ? [] : leadingAuthors(text, start, options)
  const body = !isDitto && (leading[0]?.score ?? 0) < SURE ? leadingBody(text, start) : undefined
  const beginsWithTitle = spans.some(
    ({ role, start: from }) => (role === 'cite' || role === 'title') && from <= start + 1,
  )
  return { marked, options, start, isDitto, leading, body, strength: beginsWithTitle ? 0 : (leading[0]?.score ?? 0) }
}

function phrasesAfter({ marked, start, leading, body, strength }: Beginning): Phrase[] {
  const ends = (body ? leading.concat(body) : leading).map(({ end }) => end)
  return phrasesOf(marked.text, strength >= SURE ? Math.min(...ends) : start, edgesOf(marked, ends))
}

function analysisOf({ marked, options, isDitto, leading, body, strength }: Beginning, phrases: Phrase[]): Analysis {
  const { text, spans } = marked
  const candidates = new Candidates(marked, phrases)
  const later = strength < LIKELY && !isDitto ? laterAuthors(text, phrases, options) : []
  for (const authors of leading) candidates.addAfter(authors, later, leading[0] ?? authors)
  if (strength < SURE && phrases[0]) {
    if (body) candidates.addAfter(body, later, body)
    candidates.addWithoutLeaders(later, leading[0])
  }
  return { text, spans, phrases, readings: candidates.best }
}

/** Where a field may end without any mark: at an element, after the authors, and after a year that follows them. */
function edgesOf({ text, spans }: Marked, authorEnds: readonly number[]): number[] {
  const edges: number[] = []
  for (const { start, end } of spans) edges.push(start, end)
  for (const end of authorEnds) {
    if (!/^[A-Z]\d/.test(text.slice(end - 1, end + 1))) edges.push(end, endAt(YEAR_AFTER_AUTHORS, text, end))
  }
  return edges.sort((a, b) => a - b)
}
