import { createRequire } from 'node:module'
import type { Scope } from '../../../html/scope.ts'
import { once } from '../../../model/lazy.ts'
import type { Range } from '../../../model/origin.ts'
import { type FeatureSink, Tagger } from '../learnt/tagger.ts'
import type { KnownNames } from '../names/known.ts'
import { type BibtexRecord, bibtexIn, placesOf } from './bibtex.ts'
import { type Described, describe } from './features.ts'
import { nameListsOf } from './people.ts'
import { regionsOf } from './regions.ts'
import { tokenise } from './tokens.ts'
import { Vocabulary } from './words.ts'

/** The order matters to the tagger: see `States`. */
export const LABELS = [
  'title',
  'authors',
  'venue',
  'other',
  'date',
  'volume',
  'issue',
  'pages',
  'editors',
  'publisher',
  'place',
] as const
export type Label = (typeof LABELS)[number]
const [TITLE, AUTHORS, VENUE] = [0, 1, 2]

/** A run of tokens with one label. The range is from the first token's start to the last one's end. */
export interface Span extends Range {
  readonly label: Label
  readonly first: number
  readonly after: number
}

export interface PreparedEntry extends Described {
  readonly bibtex: BibtexRecord | undefined
  /** The labels that each token may have, as bits, where `<cite>` or a BibTeX record settles some of them. */
  readonly allowed: readonly number[] | undefined
  readonly isTitleSettled: boolean
}

/** The best reading of an entry. */
export interface Tagging {
  readonly entry: PreparedEntry
  readonly spans: readonly Span[]
  /** The summed weights of its features. */
  readonly sums: Int16Array
  /** For each of these fields, the probability that its least certain token is rightly in it or out of it. */
  readonly titleProbability: number
  readonly authorsProbability: number
  readonly venueProbability: number
}

/** Above this probability, other readings are not worth working out. */
export const SURE = 0.95
const RULED_OUT = -10_000
const committedTagger = once(() => new Tagger(createRequire(import.meta.url)('./citation-tagger.json')))

/** Labels the tokens of entries. */
export class CitationTagger {
  readonly known: KnownNames
  private readonly vocabulary = new Vocabulary()
  private readonly model: () => Tagger

  constructor(known: KnownNames, model = committedTagger) {
    this.known = known
    this.model = model
  }

  prepare(whole: Scope): PreparedEntry {
    const bibtex = bibtexIn(whole)
    const scope = bibtex?.start === undefined ? whole : whole.slice(0, bibtex.start)
    const tokenised = tokenise(scope, this.vocabulary)
    const { text, tokens, gaps, gapIds } = tokenised
    const regions = regionsOf(scope, tokenised)
    const lists = nameListsOf(tokenised, regions, this.known)
    const places = bibtex ? placesOf(bibtex, tokenised) : []
    places[TITLE] = regions.find(({ kind }) => kind === 'cite') ?? places[TITLE]
    const isTitleSettled = places[TITLE] !== undefined
    const labelsAt = (_: unknown, at: number): number => {
      const label = places.findIndex((place) => place && at >= place.first && at < place.after)
      return label >= 0 ? 1 << label : isTitleSettled ? ~(1 << TITLE) : -1
    }
    const allowed = places.some(Boolean) ? tokens.map(labelsAt) : undefined
    return { text, tokens, gaps, gapIds, regions, lists, bibtex, allowed, isTitleSettled }
  }

  /** The best reading of an entry on its own. */
  tag(entry: PreparedEntry): Tagging {
    return this.taggingOf(
      entry,
      this.model().sumsOf(entry.tokens.length, (sink) => describe(entry, this.known, sink)),
    )
  }

  /** The best reading with further features, from outside the entry. */
  tagAgain({ entry, sums }: Tagging, describeMore: (sink: FeatureSink) => void): Tagging {
    return this.taggingOf(entry, this.model().sumsOf(entry.tokens.length, describeMore, sums))
  }

  /** The title of the best reading that has another one. It starts or ends elsewhere, so each edge is ruled out in turn. */
  rivalTitleOf({ entry, sums, spans }: Tagging): Span | undefined {
    const isTitle = ({ label }: Span): boolean => label === 'title'
    const title = spans.find(isTitle)
    if (!title) return undefined
    const [best] = [3 * title.first + 1, 3 * title.after + 2]
      .map((row) => this.model().latticeOf(sums.with(row * LABELS.length + TITLE, RULED_OUT), entry.allowed))
      .sort((a, b) => b.logTotal - a.logTotal)
    return best && spansOf(best.bestLabels(), entry).find(isTitle)
  }

  private taggingOf(entry: PreparedEntry, sums: Int16Array): Tagging {
    const lattice = this.model().latticeOf(sums, entry.allowed)
    const labels = lattice.bestLabels()
    const uses = lattice.bestProbability > SURE ? undefined : new Float64Array(sums.length)
    if (uses) lattice.addExpectedUses(uses)
    const probabilityOf = (label: number): number => {
      let least = uses ? 1 : lattice.bestProbability
      for (let at = 0; uses && at < labels.length; at++) {
        const probability = uses[at * 3 * LABELS.length + label] as number
        least = Math.min(least, labels[at] === label ? probability : 1 - probability)
      }
      return least
    }
    const spans = spansOf(labels, entry)
    return {
      entry,
      spans,
      sums,
      titleProbability: probabilityOf(TITLE),
      authorsProbability: probabilityOf(AUTHORS),
      venueProbability: probabilityOf(VENUE),
    }
  }
}

/** The runs of equal labels. */
export function spansOf(labels: readonly number[], { tokens }: Described): Span[] {
  const spans: Span[] = []
  for (let first = 0, at = 1; at <= labels.length; at++) {
    if (labels[at] === labels[first]) continue
    const [start, end] = [(tokens[first] as Range).start, (tokens[at - 1] as Range).end]
    spans.push({ label: LABELS[labels[first] as number] as Label, first, after: at, start, end })
    first = at
  }
  return spans
}
