import { normalKey } from '../../data/key.ts'
import { isWide } from '../../model/characters.ts'
import { groupBy } from '../../model/group.ts'
import { once } from '../../model/lazy.ts'
import { quote } from '../../model/wording.ts'
import type { Selection } from '../../query/options.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import type { View } from '../../query/view.ts'
import { missingFrom } from '../join.ts'
import { NearMisses } from '../near-miss.ts'
import type { Constraint, Constraints } from '../options.ts'
import { listAround, Records } from '../records.ts'
import { typos } from '../vacuous.ts'
import { type Breach, unexcused } from '../violation.ts'
import { Obstacle } from './obstacle.ts'

/** An `in`, or one direction of a `sameAs`. */
export interface Inclusion {
  readonly name: string
  readonly constraint: Constraint
  readonly source: Selection
  readonly target: Selection
}

/** A key that the target lacks. */
export interface Gap {
  readonly key: string
  readonly spelling: string
  /** Every record that has it. */
  readonly records: readonly View[]
  /** Those of its violations. */
  readonly identities: readonly string[]
  /** Set if the target may well have it already, under another spelling. */
  readonly doubt: Obstacle | undefined
}

export const inclusionsOf = (constraints: Constraints = {}): Inclusion[] =>
  Object.entries(constraints).flatMap(([name, constraint]) => {
    const { each, sameAs, in: within = sameAs } = constraint
    if (each === undefined || within === undefined) return []
    const forth = { name, constraint, source: each, target: within }
    return sameAs === undefined ? [forth] : [forth, { name, constraint, source: within, target: each }]
  })

export const sidesOf = ({ source, target, constraint }: Inclusion, snapshot: Snapshot): [Records, Records] => [
  new Records(snapshot, source, constraint),
  new Records(snapshot, target, constraint),
]

export function gapsOf({ name, constraint }: Inclusion, source: Records, target: Records): Gap[] {
  const { snapshot } = source
  if (typos(snapshot, name, constraint).length > 0) return []
  const missing = (from: Records, records: Records): [string, Breach][] =>
    [...unexcused(missingFrom(from, records), snapshot.keys, constraint)].filter(([, { key }]) => key !== undefined)
  const byKey = groupBy(missing(target, source), ([, { key }]) => key as string)
  const unmatched = constraint.sameAs === undefined || byKey.size === 0 ? [] : missing(source, target)
  const byScript = groupBy(unmatched, ([, { spelling }]) => isEastern(spelling))
  const rivals = new NearMisses(byKey)
  const isMentioned = once(() => mentionTest(target))
  const doubtAbout = (key: string, { nearMiss, spelling }: Breach): string | undefined => {
    if (nearMiss) return `the list has ${quote(nearMiss)}. Correct one of the two, or add an alias`
    if (isMentioned()(key)) return 'the list has those words, but does not read them as the key. See `parselet explain`'
    const rival = byKey.get(rivals.of(key) ?? '')?.[0][1].spelling
    if (rival) return `${quote(rival)} is missing too, and only one of the two may be right`
    const translation = byScript.get(!isEastern(spelling))?.[0][1].spelling
    return translation && `the list may have it in another script, as ${quote(translation)}. If so, add an alias`
  }
  return Array.from(byKey, ([key, copies]) => {
    const doubt = doubtAbout(key, copies[0][1])
    return {
      key,
      spelling: copies[0][1].spelling,
      records: copies.map(([, { record }]) => record as View),
      identities: copies.map(([identity]) => identity),
      doubt: doubt ? new Obstacle(doubt) : undefined,
    }
  })
}

const isEastern = (text: string): boolean => isWide(text.charCodeAt(0))

/** A shorter key may be a part of another entry by chance. */
const [LONG_KEY, LONG_EASTERN_KEY] = [20, 8]
const GOES_ON = /^ ?[\p{sc=Latin}\p{N}]/u

/** Tells whether a key stands in the text of a selection's lists, as when an entry was split at the wrong place. */
function mentionTest(target: Records): (key: string) => boolean {
  const lists = new Set(target.views.map((record) => listAround(record).node))
  const text = normalKey(Array.from(lists, (list) => list.text).join('. '))
  return (key) => {
    if (key.length < (isWide(key.charCodeAt(0)) ? LONG_EASTERN_KEY : LONG_KEY)) return false
    for (let at = text.indexOf(key); at >= 0; at = text.indexOf(key, at + 1)) {
      const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at + key.length, at + key.length + 2)]
      if (!GOES_ON.test(after) && !GOES_ON.test([...before].reverse().join(''))) return true
    }
    return false
  }
}
