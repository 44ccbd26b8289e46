import type { Scope } from '../../../html/scope.ts'
import { kept } from '../../../model/lazy.ts'
import type { Entry, Finding, Piece } from '../../component.ts'
import { combine, type FeatureSink, idOf } from '../learnt/tagger.ts'
import type { Described } from './features.ts'
import { type Section, sectionOf } from './kind.ts'
import { type CitationTagger, LABELS, SURE, type Tagging } from './tagging.ts'
import type { Token } from './tokens.ts'

/** So many entries on either side lend their style. A list may change its style halfway down. */
export const NEIGHBOURS = 4

type Neighbour = Pick<Tagging, 'entry' | 'spans'>

/** The entries of one list, each tagged once on its own. Only those near the current one are kept. */
export class EntryList {
  /** The causes of doubt that have been warned of. */
  readonly warned = new Set<string>()
  /** The authors of the entry that was read last. */
  lastAuthors: Finding | undefined = undefined
  private last: { readonly headings: readonly Scope[]; readonly section: Section } | undefined = undefined
  private readonly pieces: readonly Piece[]
  private readonly indexes: ReadonlyMap<Piece, number>
  private readonly tagger: CitationTagger
  private readonly near = new Map<number, { readonly text: string; readonly tagging: Tagging }>()

  constructor({ siblings }: Entry, tagger: CitationTagger) {
    this.pieces = siblings
    this.indexes = new Map(siblings.map((piece, index) => [piece, index]))
    this.tagger = tagger
  }

  /** The best reading of an entry. Where that is uncertain, the entries around it have a say. */
  tag(scope: Scope, piece: Piece): Tagging {
    const index = this.indexes.get(piece) ?? 0
    this.near.delete(index - NEIGHBOURS - 1)
    const alone = this.aloneAt(index, scope)
    return isSure(alone) ? alone : inStyleOf(alone, this.around(piece), this.tagger)
  }

  /** What some headings tell. It is worked out again only when they are not those of the last entry. */
  sectionUnder(headings: readonly Scope[]): Section {
    const { last } = this
    if (last?.headings.length === headings.length && headings.every((heading, at) => heading === last.headings[at]))
      return last.section
    this.last = { headings, section: sectionOf(headings) }
    return this.last.section
  }

  /** The readings of the entries around one. */
  around(piece: Piece): Tagging[] {
    const index = this.indexes.get(piece) ?? 0
    const taggings: Tagging[] = []
    for (let at = Math.max(0, index - NEIGHBOURS); at <= index + NEIGHBOURS && at < this.pieces.length; at++)
      if (at !== index) taggings.push(this.aloneAt(at))
    return taggings
  }

  /** `scope` is given for the current entry, of which the expression may have consumed a part. */
  private aloneAt(index: number, scope?: Scope): Tagging {
    const earlier = this.near.get(index)
    if (earlier && (!scope || scope.text === earlier.text)) return earlier.tagging
    const content = scope ?? (this.pieces[index] as Piece).content()
    const tagging = this.tagger.tag(this.tagger.prepare(content))
    this.near.set(index, { text: content.text, tagging })
    return tagging
  }
}

export const isSure = ({ titleProbability, authorsProbability, venueProbability }: Tagging): boolean =>
  Math.min(titleProbability, authorsProbability, venueProbability) > SURE

/** An entry tagged again, with the style of those of its neighbours whose own reading is likely. */
export function inStyleOf(alone: Tagging, around: readonly Tagging[], tagger: CitationTagger): Tagging {
  const neighbours = around.filter(
    ({ titleProbability, authorsProbability }) => titleProbability * authorsProbability > 0.5,
  )
  if (neighbours.length === 0) return alone
  return tagger.tagAgain(alone, (sink) => describeStyle(alone.entry, neighbours, sink))
}

/** The id of how each edge looks: its punctuation, and the regions that open and close there. */
function edgesOf({ gapIds, regions }: Described): number[] {
  const edges = [...gapIds]
  for (const { kind, first, after } of regions) {
    edges[first] = combine(edges[first] as number, idOf(kind))
    edges[after] = combine(edges[after] as number, -idOf(kind))
  }
  return edges
}

const MAIN_FIELDS = 3
const [SPACE, SEVERAL, NOWHERE] = [idOf(' '), -1, -2]

/** The features that compare an entry with its neighbours: where their fields start and end, and the words in them. */
export function describeStyle(entry: Described, neighbours: readonly Neighbour[], sink: FeatureSink): void {
  // For each look of an edge, how often it has each role: twice the number of a label, and one more for its end.
  const roles = new Map<number, Map<number, number>>()
  const labelOfWord = new Map<number, number>()
  const orders = new Map<number, number>()
  const count = (counts: Map<number, number>, key: number): unknown => counts.set(key, (counts.get(key) ?? 0) + 1)
  for (const { entry: other, spans } of neighbours) {
    const theirs = edgesOf(other)
    const order: number[] = []
    for (const span of spans) {
      const label = LABELS.indexOf(span.label)
      if (span.label === 'other') continue
      if (label < MAIN_FIELDS && order.length < MAIN_FIELDS) order.push(label)
      count(
        kept(roles, theirs[span.first] as number, () => new Map()),
        2 * label,
      )
      count(
        kept(roles, theirs[span.after] as number, () => new Map()),
        2 * label + 1,
      )
      for (let at = span.first; at < span.after; at++) {
        const { key } = (other.tokens[at] as Token).word.ids
        labelOfWord.set(key, (labelOfWord.get(key) ?? label) === label ? label : SEVERAL)
      }
    }
    count(
      orders,
      order.reduce((id, label) => combine(id, label), 1),
    )
  }
  const isUsual = (times: number): number => Number(times > 1 && times * 3 >= neighbours.length * 2)
  const [order, times] = [...orders].reduce((best, other) => (other[1] > best[1] ? other : best))
  const usualOrder = combine(order, isUsual(times))
  for (const [at, edge] of edgesOf(entry).entries()) {
    const word = entry.tokens[at]?.word
    if (word && !word.isNumber && word.key.length > 1)
      sink.inside(at, 'their word', labelOfWord.get(word.ids.key) ?? NOWHERE, word.ids.shape)
    if (word) sink.inside(at, 'their order here', usualOrder, at < 3 ? -1 : Math.floor((4 * at) / entry.tokens.length))
    if (edge === SPACE) continue
    sink.edge(at, 'their order', usualOrder, Number(at === 0))
    const isRare = Number(edge !== entry.gapIds[at] || (entry.gaps[at] as string).length > 1)
    for (const [role, times] of roles.get(edge) ?? []) sink.edge(at, 'their edge', role, isUsual(times), isRare)
    if (!roles.has(edge)) sink.edge(at, 'not their edge', Number(neighbours.length > 2))
  }
}
