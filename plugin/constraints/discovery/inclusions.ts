import { groupByEach } from '../../model/group.ts'
import { type Area, isWithin, overlap, selectionOf, sizeOf, whereIs } from './areas.ts'
import { type Candidate, share, tolerance } from './candidate.ts'
import { type Field, hasUsualName, keyOption } from './fields.ts'

interface Inclusion {
  readonly source: Area
  readonly target: Area
  readonly misses: number
  readonly isEquality?: boolean
}

/** Two shared keys are evidence only if they are as long as titles. */
const [FEWEST_KEYS, LONG_KEY] = [3, 15]
/** A value that is on every page would otherwise make each a candidate for each. */
const MOST_TARGETS = 40
const MOST_COPIES = 3
/** Where each value is used this often, only a rule about most of the pages is more than chance. */
const VOCABULARY_USES = 8

/** Lists that copy records from others, and fields that refer to another kind of record. */
export function inclusionsIn(areas: ReadonlyMap<Field, readonly Area[]>, identities: ReadonlySet<Field>): Candidate[] {
  const telling = [...areas].filter(([field]) => field.isTelling)
  const targets = telling.flatMap(([field, own]) => (field.isKeyLike ? own.filter(isRegister) : []))
  targets.sort((a, b) => b.keys.size - a.keys.size)
  const holders = groupByEach(targets, ({ keys }) => keys)
  // Speakers refer to members, and not members to speakers, even when everyone has spoken.
  const standing = ({ field }: Area): number => (identities.has(field) ? 1 + Number(hasUsualName(field)) : 0)
  const isReference = ({ source, target }: Inclusion): boolean =>
    target.field !== source.field && (standing(target) >= standing(source) || target.keys.size > 2 * source.keys.size)
  const found = telling.flatMap(([field, sources]) => {
    const [copies, references]: [Inclusion[], Inclusion[]] = [[], []]
    const isVocabulary = sources[0] !== undefined && sizeOf(sources[0]) > VOCABULARY_USES * field.distinct
    const canCopy = ({ pages }: Area): boolean =>
      identities.has(field) && (!isVocabulary || 2 * pages.size > field.values.size)
    for (const source of sources.filter(isEvidence)) {
      const fitting = fittingTargets(source, holders)
      const own = canCopy(source) ? fitting.filter(({ target }) => target.field === field) : []
      for (const inclusion of own) if (isNewCopy(inclusion, copies)) copies.push(inclusion)
      const [best] = fitting.filter(isReference).sort((a, b) => standing(b.target) - standing(a.target))
      if (best && !references.some((wider) => isWithin(source, wider.source))) references.push(best)
    }
    return [...copies, ...references]
  })
  const isEquality = ({ source, target, misses }: Inclusion): boolean =>
    misses === 0 &&
    source.keys.size === target.keys.size &&
    source.field.isKeyLike &&
    standing(source) === standing(target)
  return withoutMirrors(found.map((one) => ({ ...one, isEquality: isEquality(one) }))).map(candidateOf)
}

/** Pages that use the same few values over and over, such as tags, will hold each other's sooner or later. */
const isRegister = (area: Area): boolean => !Array.isArray(area.globs) && sizeOf(area) <= MOST_COPIES * area.keys.size

const isEvidence = ({ keys }: Area): boolean =>
  keys.size >= FEWEST_KEYS || (keys.size > 1 && [...keys].every((key) => key.length >= LONG_KEY))

/** Best first. A target that lacks few keys has one of the rarest few, so only their holders are tried. */
function fittingTargets(source: Area, holders: ReadonlyMap<string, readonly Area[]>): Inclusion[] {
  const allowed = tolerance(source.keys.size)
  const rarest = Array.from(source.keys, (key) => holders.get(key) ?? []).sort((a, b) => a.length - b.length)
  const targets = new Set(rarest.slice(0, allowed + 1).flatMap((areas) => areas.slice(0, MOST_TARGETS)))
  return [...targets]
    .filter((target) => target.keys.size >= source.keys.size - allowed)
    .filter((target) => target.field !== source.field || !overlap(source, target))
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

/** Stops counting past `most`. */
function missesIn(target: Area, source: Area, most: number): number {
  let misses = 0
  for (const key of source.keys) if (!target.keys.has(key) && ++misses > most) break
  return misses
}

/** Not if a wider or tighter rule says it, nor if two of a kind, such as co-authors, merely share their records. */
function isNewCopy({ source, target }: Inclusion, known: readonly Inclusion[]): boolean {
  const says = (other: Inclusion): boolean =>
    isWithin(source, other.source) &&
    (overlap(target, other.target) ||
      isWithin(target, other.source) ||
      (other.misses === 0 && missesIn(target, other.target, 0) === 0))
  return !known.some(says) && !(arePeers(source, target) && source.keys.size !== target.keys.size)
}

function arePeers(source: Area, target: Area): boolean {
  const folderOf = (url: string): string => url.replace(/[^/]+\/?$/, '')
  const [own, other] = [source, target].map(({ pages }) => (pages.size === 1 ? folderOf([...pages][0]?.url ?? '') : ''))
  if (own !== other || own === '' || own === '/') return false
  return [...source.field.values.keys()].filter(({ url }) => folderOf(url) === own).length > 2
}

/** An equality is found from both sides, though perhaps for more pages from one of them. */
function withoutMirrors(all: readonly Inclusion[]): Inclusion[] {
  const meet = (a: Area, b: Area): boolean => a.field === b.field && overlap(a, b)
  const mirrors = (one: Inclusion, other: Inclusion): boolean =>
    Boolean(one.isEquality && other.isEquality) && meet(one.source, other.target) && meet(one.target, other.source)
  return all.filter((one, at) => !all.some((other, before) => before < at && mirrors(one, other)))
}

function candidateOf({ source, target, misses, isEquality }: Inclusion): Candidate {
  const isCopy = source.field === target.field
  const [each, other] = [source, target].map((area) => selectionOf(area, isCopy ? '.' : area.field.path))
  const [demand, word] = isEquality ? ['sameAs', 'match'] : ['in', 'in']
  const [from, to] = [source, target].map(({ field: { kind, path, label } }) =>
    path === '.' ? label : `${kind.label}/${path}`,
  )
  const nouns = [source, target].map(({ field }) => (isCopy ? field.kind.label : `${field.kind.label}-${field.label}`))
  const end = isEquality ? ', which has no others' : ''
  return {
    words: [source.name, nouns[0] ?? '', word, target.name, isCopy ? '' : (nouns[1] ?? '')],
    constraint: { each, [demand]: other, ...(isCopy && keyOption(source.field)) },
    evidence: `${share(source.keys.size, misses)} values of ${from} ${whereIs(source)} are in ${isCopy ? 'the list' : to} ${whereIs(target)}${end}.`,
    cases: source.keys.size,
    referrer: isCopy ? undefined : source.field,
    weight: (isCopy ? 4 : 3) + Number(source.pages.size > 1 && target.pages.size === 1),
  }
}
