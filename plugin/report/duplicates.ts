// The report of `parselet duplicates`: what is merged and why, and what looks alike but is kept apart.
import { byCodeUnit } from '../data/order.ts'
import { type Identities, type Identity, KINDS } from '../identity/identities.ts'
import { memoised } from '../model/lazy.ts'
import { placeOf } from '../model/origin.ts'
import type { DataNode, RecordKind } from '../model/page.ts'
import { counted } from '../model/wording.ts'
import { printable } from './excerpt.ts'

interface Copy {
  readonly file: string
  readonly line: number
  readonly endLine: number
  readonly text: string
}

interface RecordSet {
  readonly kind: RecordKind
  readonly reason: string
  readonly copies: readonly Copy[]
}

export interface Duplicates {
  readonly merged: readonly RecordSet[]
  readonly apart: readonly RecordSet[]
}

const LONGEST_TEXT = 300

const byPlace = (a: Copy, b: Copy): number => byCodeUnit(a.file, b.file) || a.line - b.line

/** Every set of copies, and every pair of similar records that are not copies, ordered by file and line. */
export function duplicatesOf(identities: Identities): Duplicates {
  const copyOf = memoised(({ origin, text }: DataNode): Copy => {
    const { file, start, end } = placeOf(origin)
    // A range that ends with a line break does not reach into the next line.
    return { file, line: start.line, endLine: Math.max(start.line, end.column === 1 ? end.line - 1 : end.line), text }
  })
  const setOf = ({ kind }: Identity, reason: string, nodes: readonly DataNode[]): RecordSet => ({
    kind,
    reason,
    copies: nodes.map(copyOf).sort(byPlace),
  })
  const all = KINDS.flatMap((kind) => identities.all(kind))
  const merged = all.filter(({ copies }) => copies.length > 1).map((each) => setOf(each, each.reason, each.copies))
  const apart = new Map<string, RecordSet>()
  for (const identity of all) {
    for (const { own, node, reason } of identity.near) {
      const pair = [identity.key, identities.of(node)?.key].sort().join()
      if (!apart.has(pair)) apart.set(pair, setOf(identity, reason, [own, node]))
    }
  }
  const inOrder = (sets: RecordSet[]): RecordSet[] =>
    sets.sort((a, b) => byPlace(a.copies[0] as Copy, b.copies[0] as Copy))
  return { merged: inOrder(merged), apart: inOrder([...apart.values()]) }
}

function asText({ merged, apart }: Duplicates): string {
  const line = ({ file, line, text }: Copy): string =>
    `  ${printable(`${file}:${line}: ${text.replace(new RegExp(`(?<=^.{${LONGEST_TEXT}}).+`, 'su'), '…')}`)}\n`
  const blocks = (sets: readonly RecordSet[], verb: string): string[] =>
    sets.map(({ kind, reason, copies }) => `${verb} (${kind}): ${reason}\n${copies.map(line).join('')}\n`)
  const copies = merged.reduce((count, set) => count + set.copies.length, 0)
  const total = `Merged ${counted(copies, 'copy', 'copies')} into ${counted(merged.length, 'record')}, and kept ${counted(apart.length, 'similar pair')} apart.\n`
  return [...blocks(merged, 'Merged'), ...blocks(apart, 'Kept apart'), total].join('')
}

export const duplicatesFormats = {
  text: asText,
  json: (duplicates: Duplicates): string => `${JSON.stringify(duplicates, undefined, 2)}\n`,
}
