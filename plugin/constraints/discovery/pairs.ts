import { groupBy } from '../../model/group.ts'
import type { Candidate } from './candidate.ts'
import type { Field } from './fields.ts'
import type { Row } from './kinds.ts'

/** If chance would give this many clashes, it gives none in only one case of twenty. */
const FEWEST_CLASHES = 3

/** For records that no one field tells apart, two fields that do: a day and a room, a player and an opponent. */
export function uniquePairOf(fields: readonly Field[]): Candidate[] {
  const kind = fields[0]?.kind
  if (!kind) return []
  const rows = [...kind.lists.values()].flat(2)
  const paths = fields.map(({ path }) => path).filter((path) => rows.every((row) => row.has(path)))
  const clashes = new Map(paths.map((path) => [path, clashesIn(rows, [path])]))
  const byChance = (key: readonly string[]): number =>
    key.reduce((product, path) => product * (clashes.get(path) ?? 0), 1) / pairsAmong(rows.length)
  const key = paths
    .flatMap((first, at) => paths.slice(at + 1).map((second) => [first, second]))
    .filter((pair) => byChance(pair) >= FEWEST_CLASHES)
    .sort((a, b) => byChance(b) - byChance(a))
    .find((pair) => clashesIn(rows, pair) === 0)
  if (!key) return []
  const candidate = {
    words: [kind.label, ...key.map((path) => path.replace(/^.*[/@]/, '')), 'is-unique'],
    constraint: { each: kind.select, key, unique: true as const },
    evidence: `All ${rows.length} ${kind.label} records differ in ${key.join(' or ')}.`,
    cases: rows.length,
    weight: 1,
  }
  return [candidate]
}

const pairsAmong = (count: number): number => (count * (count - 1)) / 2

/** How many pairs of rows have the same values there. */
function clashesIn(rows: readonly Row[], paths: readonly string[]): number {
  const groups = groupBy(rows, (row) => paths.map((path) => row.get(path)?.key).join('\n'))
  return [...groups.values()].reduce((sum, { length }) => sum + pairsAmong(length), 0)
}
