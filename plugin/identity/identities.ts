// Which of a site's records are copies of one thing. It is worked out once for each kind, over the whole site, so that
// every query and constraint gets the same answer.
import { byCodeUnit } from '../data/order.ts'
import { flatMapped, groupBy } from '../model/collections.ts'
import { kept, memoised, once } from '../model/lazy.ts'
import type { DataNode, Page, RecordKind } from '../model/page.ts'
import { quote } from '../model/wording.ts'
import { type Cluster, clustersOf, join, type Pair } from './clustering.ts'
import { apart, authorsOf, fieldOf, kindOf, type Matcher, UNRELATED, type Verdict } from './kinds.ts'
import { datedMatcher, linkMatcher, personMatcher } from './lists.ts'
import { type IdentityOptions, type Mention, Overrides } from './overrides.ts'
import { paperMatcher } from './papers/matcher.ts'
import type { Roster } from './roster.ts'

/** A record that looks like another, and was kept apart from it. */
export interface NearRecord {
  readonly node: DataNode
  /** The copy of this identity that it was compared with. */
  readonly own: DataNode
  readonly reason: string
  /**
   * - `candidate`: this identity matches several records that are not one, and that is one of them.
   * - `close`: the two may be one thing, with a slip.
   * - `other`: it is surely another thing.
   */
  readonly standing: 'candidate' | 'close' | 'other'
}

/** One work, link, news item, event or person, with every record of it. */
export interface Identity {
  readonly kind: RecordKind
  /** No other identity of the snapshot has it. It is not for storing. */
  readonly key: string
  readonly copies: readonly DataNode[]
  /** Why the copies are one. It is empty if there is only one copy. */
  readonly reason: string
  /** One record of each similar identity, the likeliest first. */
  readonly near: readonly NearRecord[]
}

interface OpenIdentity extends Identity {
  readonly near: NearRecord[]
}

export const KINDS: readonly RecordKind[] = ['paper', 'link', 'item', 'event', 'person']
const PARTED = apart('`identity.different` says so')
const MOST_NEAR = 8

/** The identities of the records on some pages. */
export class Identities {
  readonly #pages: readonly Page[]
  readonly #roster: Roster
  readonly #overrides: Overrides

  constructor(pages: readonly Page[], roster: Roster, options: IdentityOptions = {}) {
    this.#pages = pages
    this.#roster = roster
    this.#overrides = new Overrides(
      options,
      once(() => KINDS.flatMap(this.#records)),
    )
  }

  /** Undefined for a node that has no kind, or that is on none of the pages. */
  of(node: DataNode): Identity | undefined {
    const kind = kindOf(node)
    return kind && this.#ofKind(kind).get(node)
  }

  /** Every identity of one kind, in the order of their first copies. */
  all(kind: RecordKind): Identity[] {
    return [...new Set(this.#records(kind).flatMap((node) => this.of(node) ?? []))]
  }

  /**
   * What the matcher says of two records on their own. `of` also weighs the site's other records, and the overrides.
   */
  compare(a: DataNode, b: DataNode): Verdict {
    const kind = kindOf(a)
    if (!kind || kind !== kindOf(b)) return UNRELATED
    const matcher = this.#matcher(kind)
    return matcher.compare(matcher.profileOf(a), matcher.profileOf(b))
  }

  /** A sentence for each entry of the `identity` option that has no effect. */
  overrideMistakes(): string[] {
    const vague = this.#overrides.same.flat().flatMap(({ phrase, nodes }) => {
      const { size } = new Set(nodes.map((node) => this.of(node)))
      return size > 1
        ? `identity.same: ${quote(phrase)} fits ${size} different records. Add words that tell them apart, such as the year.`
        : []
    })
    return [...vague, ...this.#overrides.mistakes]
  }

  readonly #matcher = memoised((kind: RecordKind): Matcher<unknown> => {
    if (kind === 'paper') return paperMatcher(this.#roster)
    if (kind === 'person') return personMatcher(this.#roster)
    return kind === 'link' ? linkMatcher : datedMatcher
  })

  readonly #records = memoised((kind: RecordKind): DataNode[] => {
    const found: DataNode[] = []
    const visit = (node: DataNode): void => {
      if (kindOf(node) === kind) found.push(node)
      else node.children.forEach(visit)
    }
    for (const { data } of this.#pages) data.forEach(visit)
    return found
  })

  readonly #ofKind = memoised((kind: RecordKind): Map<DataNode, Identity> => {
    const matcher = this.#matcher(kind)
    const variants = variantsOf(this.#records(kind))
    const firsts = variants.map(([first]) => first)
    const { pairs, areDifferent } = matched(firsts, matcher, this.#overrides)
    const clusters = clustersOf(
      pairs.filter(({ verdict }) => verdict.outcome === 'same'),
      areDifferent,
    )
    joinByOption(this.#overrides.same, variants, clusters)
    const identities: OpenIdentity[] = []
    const byNode = new Map<DataNode, Identity>()
    for (const index of variants.keys()) {
      if (identities[index]) continue
      const { members, reasons }: Cluster = clusters.get(index) ?? { members: [index], reasons: [] }
      const copies =
        members.length === 1 ? (variants[index] as DataNode[]) : members.flatMap((at) => variants[at] ?? [])
      const reason = reasons.join('; ') || (copies.length > 1 ? matcher.whenEqual : '')
      const identity = { kind, key: `\0${kind} ${index}`, copies, reason, near: [] }
      for (const at of members) identities[at] = identity
      for (const copy of copies) byNode.set(copy, identity)
    }
    noteNearRecords(pairs, identities, firsts, byNode)
    return byNode
  })
}

/**
 * The sets of records that are exactly alike, so that only one of each needs comparing. They are ordered by their own
 * text, the longest first, so the order of pages and entries makes no difference.
 */
function variantsOf(records: readonly DataNode[]): [DataNode, ...DataNode[]][] {
  const byText = [...groupBy(records, ({ text }) => text).values()]
  byText.sort(([a], [b]) => b.text.length - a.text.length || byCodeUnit(a.text, b.text))
  return flatMapped(byText, (nodes) => {
    if (nodes.length === 1) return [nodes]
    return [...groupBy(nodes, unwrittenFieldsOf)].sort(([a], [b]) => byCodeUnit(a, b)).map(([, alike]) => alike)
  })
}

/**
 * The fields that can differ between records with the same text, since they come from a heading, a link or the markup.
 */
function unwrittenFieldsOf(node: DataNode): string {
  // Entries that only say `Slides` or `Details` differ in their links.
  const url = authorsOf(node).length > 0 ? [] : ['url']
  return ['title', 'year', 'date', 'type', 'status', 'doi', 'arxiv', ...url]
    .map((label) => fieldOf(node, label))
    .join('\n')
}

/** Blocking and matching: the pairs that match or look alike, and a test for any other pair. */
function matched<Profile>(nodes: readonly DataNode[], matcher: Matcher<Profile>, overrides: Overrides) {
  const profiles = nodes.map((node) => matcher.profileOf(node))
  const verdicts = new Map<number, Verdict>()
  const pairs: Pair[] = []
  const compare = (a: number, b: number): Verdict =>
    overrides.areDifferent(nodes[a] as DataNode, nodes[b] as DataNode)
      ? PARTED
      : matcher.compare(profiles[a] as Profile, profiles[b] as Profile)
  const visit = (first: number, second: number): void => {
    const [a, b] = first < second ? [first, second] : [second, first]
    if (verdicts.has(a * nodes.length + b)) return
    const verdict = compare(a, b)
    if (verdict.nearness === 'none') return
    verdicts.set(a * nodes.length + b, verdict)
    pairs.push({ a, b, verdict })
  }
  matcher.candidates(profiles, visit)
  const areDifferent = (a: number, b: number): boolean =>
    (verdicts.get(Math.min(a, b) * nodes.length + Math.max(a, b)) ?? compare(a, b)).outcome === 'different'
  return { pairs, areDifferent }
}

/**
 * Applies `identity.same` to whole clusters, so that each record's other copies follow it. A vague entry has no effect.
 */
function joinByOption(
  entries: readonly (readonly Mention[])[],
  variants: readonly DataNode[][],
  clusters: Map<number, Cluster>,
): void {
  if (entries.length === 0) return
  const indexes = new Map(variants.flatMap((nodes, index) => nodes.map((node) => [node, index])))
  const clusterOf = (index: number): Cluster => kept(clusters, index, () => ({ members: [index], reasons: [] }))
  for (const entry of entries) {
    const named = entry.map(({ nodes }) => nodes.flatMap((node) => indexes.get(node) ?? []))
    if (named.some((each) => new Set(each.map(clusterOf)).size > 1)) continue
    const [first, ...others] = named.flatMap((each) => each[0] ?? [])
    for (const other of others) join(clusterOf(first as number), clusterOf(other), '`identity.same` says so', clusters)
  }
}

function noteNearRecords(
  pairs: readonly Pair[],
  identities: readonly OpenIdentity[],
  nodes: readonly DataNode[],
  byNode: ReadonlyMap<DataNode, Identity>,
): void {
  const rankOf = ({ verdict }: Pair): number => (verdict.outcome === 'same' ? 0 : verdict.nearness === 'close' ? 1 : 2)
  const between = pairs.filter(({ a, b }) => identities[a] !== identities[b]).sort((x, y) => rankOf(x) - rankOf(y))
  const note = (index: number, other: number, verdict: Verdict): void => {
    const { near } = identities[index] as OpenIdentity
    if (near.length >= MOST_NEAR || near.some(({ node }) => byNode.get(node) === identities[other])) return
    const pair = { own: nodes[index] as DataNode, node: nodes[other] as DataNode }
    if (verdict.outcome !== 'same')
      near.push({ ...pair, reason: verdict.reason, standing: verdict.nearness === 'close' ? 'close' : 'other' })
    else {
      // Matches come first, so any earlier record is a match too.
      const standing = near.length > 0 ? 'candidate' : 'close'
      if (near[0]) near[0] = { ...near[0], standing }
      near.push({ ...pair, reason: 'one of them fits another record too', standing })
    }
  }
  for (const { a, b, verdict } of between) {
    note(a, b, verdict)
    note(b, a, verdict)
  }
}
