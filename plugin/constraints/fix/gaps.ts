// What `in` and `sameAs` find missing from each list, and whether the list may have it after all.
import { normalKey } from '../../data/key.ts'
import { isWide } from '../../model/characters.ts'
import { groupBy, groupByEach } from '../../model/collections.ts'
import { kept, once } from '../../model/lazy.ts'
import type { Page } from '../../model/page.ts'
import { quote } from '../../model/wording.ts'
import type { Selection } from '../../query/options.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import type { View } from '../../query/view.ts'
import { missingFrom } from '../join.ts'
import { NearMisses } from '../near-miss.ts'
import { type Constraint, keyFor } from '../options.ts'
import { listAround, Records } from '../records.ts'
import { type Breach, unexcused } from '../violation.ts'
import type { Layout } from './layout.ts'

/** Why a record cannot be added safely. Its message is a clause that follows "Not fixed:". */
export class Obstacle extends Error {}

/** The result of `work`, or the obstacle that it met. */
export function orObstacle<Result>(work: () => Result): Result | Obstacle {
  try {
    return work()
  } catch (error) {
    if (error instanceof Obstacle) return error
    throw error
  }
}

/** An `in`, or one direction of a `sameAs`. */
export interface Inclusion {
  readonly name: string
  readonly constraint: Constraint
  readonly source: Selection
  readonly target: Selection
  /** Equal for inclusions that have the same target and key. Their gaps are closed together. */
  readonly targetId: string
}

/** A record that the target lacks. */
export interface Copy {
  readonly record: View
  readonly inclusion: Inclusion
  readonly source: Records
  readonly breach: Breach
  /** That of its violation. */
  readonly identity: string
}

type Copies = readonly [Copy, ...Copy[]]

/** One thing that the target lacks, with every record of it. */
export interface Gap {
  readonly spelling: string
  readonly copies: Copies
  /** Set if the target may well have it already, in another spelling. */
  readonly doubt: Obstacle | undefined
}

/** A shorter key may be a part of another entry by chance. */
const [LONG_KEY, LONG_EASTERN_KEY] = [20, 8]
const GOES_ON = /^ ?[\p{sc=Latin}\p{N}]/u

export function inclusionsOf(name: string, constraint: Constraint): Inclusion[] {
  const { each, sameAs, in: within = sameAs } = constraint
  if (each === undefined || within === undefined) return []
  const inclusion = (source: Selection, target: Selection): Inclusion => {
    const targetId = JSON.stringify([target, keyFor(target, constraint)])
    return { name, constraint, source, target, targetId }
  }
  return sameAs === undefined ? [inclusion(each, within)] : [inclusion(each, within), inclusion(within, each)]
}

/** The gaps in `target`, which is the target of all these inclusions. */
export function gapsIn(target: Records, inclusions: readonly Inclusion[]): Gap[] {
  const { snapshot } = target
  const missing = inclusions.flatMap((inclusion) => {
    const source = new Records(snapshot, inclusion.source, inclusion.constraint)
    const breaches = unexcused(missingFrom(target, source), snapshot.keys, inclusion.constraint)
    return [...breaches].flatMap(([identity, breach]): Copy[] =>
      breach.record && source.keyOf(breach.record)
        ? [{ record: breach.record, inclusion, source, breach, identity }]
        : [],
    )
  })
  const groups = [...groupBy(missing, ({ source, record }) => source.keyOf(record)).values()]
  const rivalOf = rivalFinder(groups, snapshot)
  const translationOf = translationFinder(target)
  const listText = once(() => textOfLists(target))
  const listed = once(() => new Set(target.views.map(({ node }) => normalKey(node.text))))
  const isInText = (copy: Copy): boolean =>
    // The fields of a ready-made record are guessed, so the same text may give others on another page.
    (copy.record.node.shape.kind !== undefined && listed().has(normalKey(copy.record.node.text))) ||
    (isLong(copy.breach.spelling) && !hasNamesake(copy) && mentions(listText(), copy.breach.spelling))
  const doubtAbout = (copies: Copies): string | undefined => {
    const nearMiss = copies.find(({ breach }) => breach.nearMiss)?.breach.nearMiss
    if (nearMiss) return `the list has ${quote(nearMiss)}. Correct one of the two, or ${remedyFor(copies[0])}`
    if (isInText(copies[0])) return 'the list has those words, but reads them otherwise. See `parselet explain`'
    const rival = rivalOf(copies)
    if (rival) return `${quote(rival)} is missing too, and only one of the two may be right`
    const translation = translationOf(copies[0])
    return translation && `the list may have it in another script, as ${quote(translation)}. If so, add an alias`
  }
  return groups.map((copies) => {
    const doubt = doubtAbout(copies)
    return { spelling: copies[0].breach.spelling, copies, doubt: doubt ? new Obstacle(doubt) : undefined }
  })
}

const remedyFor = ({ source, record }: Copy): string =>
  source.goesByIdentity(record) ? 'say in `identity` whether they are the same' : 'add an alias'

/** A journal paper may have the title of a conference paper that is in the list. The matcher tells them apart. */
const hasNamesake = ({ source, record }: Copy): boolean =>
  source.goesByIdentity(record) &&
  source.snapshot.identities.of(record.node)?.near.some(({ standing }) => standing === 'other') === true

/** Finds another missing record that is nearly the same. Adding both would put one thing into the list twice. */
function rivalFinder(groups: readonly Copies[], { identities }: Snapshot): (copies: Copies) => string | undefined {
  const textKeyOf = ([{ source, record }]: Copies): string => source.textKeysOf(record)[0] ?? ''
  const byText = groupBy(groups, textKeyOf)
  const nearMisses = once(() => new NearMisses(byText))
  const byIdentity = groupByEach(groups, (copies) => copies.flatMap(({ record }) => identities.of(record.node) ?? []))
  return (copies) => {
    const identity = identities.of(copies[0].record.node)
    const near = identity?.near.flatMap(({ node, standing }) =>
      standing === 'other' ? [] : (identities.of(node) ?? []),
    )
    const alike = identity && near ? [identity, ...near].flatMap((each) => byIdentity.get(each) ?? []) : []
    const misspelt = hasNamesake(copies[0]) ? [] : (byText.get(nearMisses().of(textKeyOf(copies)) ?? '\0') ?? [])
    return [...misspelt, ...alike].find((other) => other !== copies)?.[0].breach.spelling
  }
}

/** Under `sameAs`, "天瀬 蓮" on one page and "Ren Amagase" on the other are probably one person, and nothing is missing. */
function translationFinder(target: Records): (copy: Copy) => string | undefined {
  const unmatched = new Map<Records, Map<boolean, Breach[]>>()
  return ({ inclusion: { constraint }, source, breach }) => {
    if (constraint.sameAs === undefined) return undefined
    const byScript = kept(unmatched, source, () => {
      const breaches = unexcused(missingFrom(source, target), target.snapshot.keys, constraint).values()
      return groupBy(
        [...breaches].filter(({ key }) => key !== undefined),
        ({ spelling }) => isEastern(spelling),
      )
    })
    return byScript.get(!isEastern(breach.spelling))?.[0]?.spelling
  }
}

const isEastern = (text: string): boolean => isWide(text.charCodeAt(0))

/** Whether a key is so long that it does not stand in a page by chance. */
const isLong = (key: string): boolean => key.length >= (isEastern(key) ? LONG_EASTERN_KEY : LONG_KEY)

function textOfLists({ views }: Records): string {
  const lists = new Set(views.map((record) => listAround(record).node))
  return normalKey(Array.from(lists, (list) => list.text).join('. '))
}

/** Whether a text, as `normalKey` gives it, has a key as a whole phrase: "Moss." has "moss", but "Moss atlas" has not. */
function mentions(text: string, spelling: string): boolean {
  const key = normalKey(spelling)
  for (let at = key ? text.indexOf(key) : -1; at >= 0; at = text.indexOf(key, at + 1)) {
    const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at + key.length, at + key.length + 2)]
    if (!GOES_ON.test(after) && !GOES_ON.test([...before].reverse().join(''))) return true
  }
  return false
}

/** Makes a function that throws an `Obstacle` for a key that the page's author has typed, but does not show. */
export function withheldCheck({ data, rendering }: Page, layout: Layout, source: string): (spelling: string) => void {
  const withheld = once(() => normalKey(layout.withheldTextIn({ start: 0, end: layout.html.length }).join('. ')))
  const inLists = once(() => normalKey(data.flatMap(({ origin }) => layout.withheldTextIn(origin)).join('. ')))
  const textOf = (markup: string): string => normalKey(markup.replace(/[*_]/g, ''))
  const [typed, built] = [once(() => textOf(source)), once(() => textOf(layout.html))]
  const isUnbuilt = (spelling: string): boolean => mentions(typed(), spelling) && !built().includes(normalKey(spelling))
  return (spelling) => {
    if (mentions(isLong(spelling) ? withheld() : inLists(), spelling)) {
      throw new Obstacle('the list has it, but hidden or in a comment. Show it, or put it in `except`')
    }
    if (isLong(spelling) && source !== layout.html && isUnbuilt(spelling)) {
      throw new Obstacle(`${rendering.file} has it, but the built page does not show it. Is the build out of date?`)
    }
  }
}
