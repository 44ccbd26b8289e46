// Clustering: from matches between pairs to sets of copies, without joining two records through a third.
import { appended } from '../model/collections.ts'
import type { Verdict } from './kinds.ts'

/** Two records, by index, and what the matcher says of them. */
export interface Pair {
  readonly a: number
  readonly b: number
  readonly verdict: Verdict
}

/** Records that are all one thing. */
export interface Cluster {
  /** The indexes of the records. */
  members: number[]
  /** The reasons of the matches that joined them. */
  reasons: string[]
}

/** Of a large cluster, or of many matches, only this many are compared with the rest, which keeps the work linear. */
const MOST_COMPARED = 8

/**
 * The cluster of each record that has a match. The strongest matches are taken first. Two clusters are never joined
 * if a record of one is different from a record of the other. A cluster that matches two such clusters joins neither.
 */
export function clustersOf(
  matches: readonly Pair[],
  areDifferent: (a: number, b: number) => boolean,
): Map<number, Cluster> {
  const clusters = new Map<number, Cluster>()
  for (const { a, b } of matches) for (const index of [a, b]) clusters.set(index, { members: [index], reasons: [] })
  const clusterOf = (index: number): Cluster => clusters.get(index) as Cluster
  const conflict = (x: Cluster, y: Cluster): boolean =>
    x.members.slice(0, MOST_COMPARED).some((a) => y.members.slice(0, MOST_COMPARED).some((b) => areDifferent(a, b)))
  const canJoin = ({ a, b }: Pair): boolean => clusterOf(a) !== clusterOf(b) && !conflict(clusterOf(a), clusterOf(b))

  let open = matches.toSorted((x, y) => y.verdict.strength - x.verdict.strength || x.a - y.a || x.b - y.b)
  for (const strength of new Set(open.map(({ verdict }) => verdict.strength))) {
    const ready = open.filter((pair) => pair.verdict.strength >= strength && canJoin(pair))
    const torn = tornClusters(ready, clusterOf, conflict)
    const isClear = ({ a, b }: Pair): boolean => !torn.has(clusterOf(a)) && !torn.has(clusterOf(b))
    for (const pair of ready.filter(isClear))
      if (canJoin(pair)) join(clusterOf(pair.a), clusterOf(pair.b), pair.verdict.reason, clusters)
    open = open.filter(({ a, b }) => clusterOf(a) !== clusterOf(b))
  }
  return clusters
}

/** The clusters that match two others which cannot be one. */
function tornClusters(
  matches: readonly Pair[],
  clusterOf: (index: number) => Cluster,
  conflict: (x: Cluster, y: Cluster) => boolean,
): Set<Cluster> {
  const partners = new Map<Cluster, Cluster[]>()
  const torn = new Set<Cluster>()
  const meet = (cluster: Cluster, partner: Cluster): void => {
    const earlier = partners.get(cluster) ?? []
    if (torn.has(cluster) || earlier.includes(partner)) return
    if (earlier.some((other) => conflict(other, partner))) torn.add(cluster)
    else if (earlier.length < MOST_COMPARED) partners.set(cluster, appended(earlier, partner))
  }
  for (const { a, b } of matches) {
    meet(clusterOf(a), clusterOf(b))
    meet(clusterOf(b), clusterOf(a))
  }
  return torn
}

/** Makes one cluster of two. */
export function join(x: Cluster, y: Cluster, reason: string, clusters: Map<number, Cluster>): void {
  if (x === y) return
  const [large, small] = x.members.length < y.members.length ? [y, x] : [x, y]
  for (const index of small.members) {
    large.members.push(index)
    clusters.set(index, large)
  }
  large.reasons = [...new Set([...large.reasons, ...small.reasons, reason])]
}
