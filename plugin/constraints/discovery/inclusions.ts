// Proposes `in` and `sameAs`: for a page and its translation, and for a list that gathers others.
import { groupBy, groupByEach } from '../../model/collections.ts'
import type { Page } from '../../model/page.ts'
import {
  type Area,
  type Candidate,
  isWithin,
  joinedAreas,
  overlap,
  pluralOf,
  selectionOf,
  sizeOf,
  tolerance,
  whereIs,
} from './areas.ts'
import { keyOption } from './tables.ts'

export interface Inclusion {
  readonly source: Area
  readonly target: Area
  /** How many keys of the source the target lacks. */
  readonly misses: number
}

/** Two shared keys are evidence only if they are as long as titles. */
const [FEWEST_KEYS, LONG_KEY] = [3, 15]
/** Two pages with fewer keys may have nearly the same ones by chance, as two co-authors do. */
const MANY_KEYS = 10
/** A value that is on every page would otherwise make each page a candidate for each other. */
const MOST_TARGETS = 40
/** Where each value is used this often, as tags are, only a rule about most of the pages is more than chance. */
const VOCABULARY_USES = 8
/** The language in `/en/a.html`, `/a_en.html`, `/a-j.html` and `/a.de.html`. */
const LANGUAGE_MARK =
  /\/(?:[a-z]{2}|english|japanese)(?=\/)|(?:[-_.](?:[a-z]{1,2}|eng|english|japanese))+(?=\.\w+$|\/$|$)/gi
/** `/old/a.html` and `/a_backup.html` are copies that nobody keeps up to date. */
const OLD_COPY = /(?<![a-z])(?:old|bak|backup|archives?|copy|te?mp|test)(?![a-z])/i

/** Rules about the copies of one table's records. `areas` are those of its key column. */
export function copiesIn(areas: readonly Area[]): Candidate[] {
  const [widest] = areas
  if (!widest) return []
  const { column } = widest
  const hasSiblings = siblingTest(column.values.keys())
  const twins = twinsAmong(
    areas.filter(({ pages }) => pages.size === 1),
    hasSiblings,
  )
  const originals = new Map(twins.map(({ source, target }) => [pageOf(source), pageOf(target)]))
  const originalsIn = ({ pages }: Area): Set<Page> => new Set(Array.from(pages, (page) => originals.get(page) ?? page))
  // What is said of a page need not be said of its translation again.
  const own = areas.filter((area) => [...area.pages].some((page) => !originals.has(page)))
  const isVocabulary = sizeOf(widest) > VOCABULARY_USES * column.distinct
  const holders = holdersOf(own.filter(canGather))
  const found: Inclusion[] = []
  for (const source of column.table.kind === 'link' ? [] : own.filter(isEvidence)) {
    if (isVocabulary && 2 * source.pages.size <= column.values.size) continue
    const ownPages = originalsIn(source)
    const isApart = ({ target }: Inclusion): boolean => ![...originalsIn(target)].some((page) => ownPages.has(page))
    const best = fittingTargets(source, holders)
      .filter(isApart)
      .find((one) => isMoreThanChance(one, hasSiblings))
    if (best && !found.some((wider) => implies(wider, best))) found.push(best)
  }
  const isMirror = (one: Inclusion, at: number): boolean =>
    found.slice(0, at).some((other) => overlap(one.source, other.target) && overlap(one.target, other.source))
  return [
    ...joinedSeries(twins.filter(({ source }) => !isOld(source))).map((twin) => copyCandidate(twin, 'sameAs')),
    ...found
      .filter((one, at) => !isMirror(one, at))
      .map((one) => copyCandidate(one, isEquality(one) ? 'sameAs' : 'in')),
  ]
}

const pageOf = ({ pages }: Area): Page => [...pages][0] as Page

const isOld = (area: Area): boolean => OLD_COPY.test(pageOf(area).url)

/** The twins of numbered pages, such as those of each year, make one rule. */
function joinedSeries(twins: readonly Inclusion[]): Inclusion[] {
  const patternOf = (area: Area): string => pageOf(area).url.replace(/\d+/g, '')
  const series = groupBy(twins, ({ source, target }) => [source, target].map(patternOf).sort().join(' '))
  return Array.from(series.values(), (pairs) => {
    if (pairs.length === 1) return pairs[0]
    const [source, target] = [
      ...groupBy(
        pairs.flatMap((pair) => [pair.source, pair.target]),
        patternOf,
      ).values(),
    ].map(joinedAreas)
    const misses = source && target ? missesIn(target, source, Infinity) : 0
    return source && target ? { source, target, misses } : []
  }).flat()
}

/** Pairs of pages with the same list. The target of each is the fullest page with that list. */
function twinsAmong(pages: readonly Area[], hasSiblings: SiblingTest): Inclusion[] {
  const fullestFirst = pages
    .filter(isEvidence)
    .sort((a, b) => Number(isOld(a)) - Number(isOld(b)) || b.keys.size - a.keys.size)
  const ranks = new Map(fullestFirst.map((area, rank) => [area, rank]))
  const holders = holdersOf(fullestFirst)
  const twins = new Map<Area, Inclusion>()
  for (const source of fullestFirst) {
    const fitting = fittingTargets(source, holders).filter(({ target, misses }) => {
      const differences = 2 * misses + target.keys.size - source.keys.size
      if (twins.has(target) || (ranks.get(target) ?? 0) >= (ranks.get(source) ?? 0)) return false
      if (differences > tolerance(target.keys.size)) return false
      return areTranslations(source, target) || (source.keys.size >= MANY_KEYS && !hasSiblings(source))
    })
    const twin = fitting.find(({ target }) => areTranslations(source, target)) ?? fitting[0]
    if (twin) twins.set(source, twin)
  }
  return [...twins.values()]
}

function areTranslations(a: Area, b: Area): boolean {
  const plain = (area: Area): string =>
    pageOf(area)
      .url.replace(LANGUAGE_MARK, '')
      .replace(/(?:index)?\.\w+$|\/$/, '')
      .replace(/\/$/, '')
  return plain(a) === plain(b)
}

/** Whether a page is one of several in a folder, such as one student's. A rule is about all of them or none. */
type SiblingTest = (area: Area) => boolean

export function siblingTest(pages: Iterable<Page>): SiblingTest {
  const folderOf = ({ url }: Page): string => url.replace(/[^/]+\/?$/, '')
  const byFolder = groupBy(pages, folderOf)
  return (area) => {
    const folder = folderOf(pageOf(area))
    if (area.pages.size > 1 || folder.replace(LANGUAGE_MARK, '').length <= 1) return false
    return (byFolder.get(folder)?.length ?? 0) > 2
  }
}

/** One page can gather records, and so can a folder whose pages do not repeat each other, as those of years do. */
const canGather = (area: Area): boolean =>
  area.pages.size === 1 ||
  (typeof area.globs === 'string' && sizeOf(area) - area.keys.size <= tolerance(area.keys.size))

export const isMoreThanChance = ({ source, misses }: Inclusion, hasSiblings: SiblingTest): boolean =>
  source.pages.size > 1 || (!hasSiblings(source) && (misses === 0 || source.keys.size >= MANY_KEYS))

export const implies = (wider: Inclusion, { source }: Inclusion): boolean => isWithin(source, wider.source)

export const isEquality = ({ source, target, misses }: Inclusion): boolean =>
  misses === 0 && source.keys.size === target.keys.size && source.column.isKeyLike

function copyCandidate({ source, target, misses }: Inclusion, demand: 'in' | 'sameAs'): Candidate {
  const { table } = source.column
  const isIn = demand === 'in'
  const [each, other] = isIn ? [source, target] : [target, source]
  const ending = isIn ? `are ${whereIs(other)} too` : `are the same as those ${whereIs(other)}`
  return {
    words: [each.name, table.label, isIn ? 'in' : 'match', other.name],
    constraint: { each: selectionOf(each), [demand]: selectionOf(other), ...keyOption(table) },
    evidence: (share) => `${share} ${pluralOf(table)} ${whereIs(each)} ${ending}.`,
    cases: isIn ? source.keys.size : target.keys.size + misses,
    weight: 4 + Number(source.pages.size > 1 && target.pages.size === 1),
  }
}

export function isEvidence({ keys, column, pages }: Area): boolean {
  if (keys.size !== 2) return keys.size >= FEWEST_KEYS
  return [...pages].every((page) => column.values.get(page)?.every(({ text }) => text.length >= LONG_KEY))
}

/** The areas that have each key. */
export const holdersOf = (areas: readonly Area[]): Map<string, Area[]> => groupByEach(areas, ({ keys }) => keys)

/** The areas that have nearly all of a source's keys, best first. Each has one of its rarest keys, so few are tried. */
export function fittingTargets(source: Area, holders: ReadonlyMap<string, readonly Area[]>): Inclusion[] {
  const allowed = tolerance(source.keys.size)
  const rarest = Array.from(source.keys, (key) => holders.get(key) ?? []).sort((a, b) => a.length - b.length)
  const targets = new Set(rarest.slice(0, allowed + 1).flatMap((areas) => areas.slice(0, MOST_TARGETS)))
  return [...targets]
    .filter((target) => target.keys.size >= source.keys.size - allowed)
    .filter((target) => target.column !== source.column || !overlap(source, target))
    .map((target) => ({ source, target, misses: missesIn(target, source, allowed) }))
    .filter(({ misses }) => misses <= allowed)
    .sort(
      (a, b) =>
        a.misses - b.misses ||
        a.target.pages.size - b.target.pages.size ||
        a.target.keys.size - b.target.keys.size ||
        a.target.name.length - b.target.name.length,
    )
}

/** It stops counting past `most`. */
function missesIn(target: Area, source: Area, most: number): number {
  let misses = 0
  for (const key of source.keys) if (!target.keys.has(key) && ++misses > most) break
  return misses
}
