import { groupBy } from '../../model/group.ts'
import { type Anchor, candidatesOf } from './candidates.ts'
import type { Child } from './labels.ts'
import type { Siblings } from './siblings.ts'

/** Bounds the search for a chain, which is quadratic. */
const MOST_ANCHORS = 200

/** The longest chain of ever-present children whose order never varies. */
export function anchorsOf(siblings: Siblings): Anchor[] {
  const byLabel = siblings.rows.map((row) => groupBy(row, ({ label }) => label))
  const candidates = [...(byLabel[0]?.keys() ?? [])].flatMap((label) => {
    const occurrences = byLabel.map((row) => row.get(label) ?? [])
    return occurrences.every(({ length }) => length > 0) ? candidatesOf(label, occurrences, siblings) : []
  })
  candidates.sort((one, other) => indexIn(one, 0) - indexIn(other, 0))
  return longestChain(candidates.slice(0, MOST_ANCHORS))
}

export const indexIn = ({ members }: Anchor, row: number): number => (members[row] as Child).index

function longestChain(candidates: readonly Anchor[]): Anchor[] {
  const chains: Anchor[][] = []
  for (const anchor of candidates) {
    const precedes = (chain: Anchor[]): boolean =>
      anchor.members.every(({ index }, row) => indexIn(chain.at(-1) as Anchor, row) < index)
    chains.push([...(chains.find(precedes) ?? []), anchor])
    chains.sort((one, other) => other.length - one.length)
  }
  return chains[0] ?? []
}
