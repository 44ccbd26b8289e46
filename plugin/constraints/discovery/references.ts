// Proposes `in` and `sameAs` for a field that refers to another kind of record, as a speaker does to a member.
import { groupBy } from '../../model/collections.ts'
import { type Area, type Candidate, selectionOf, sizeOf, whereIs } from './areas.ts'
import {
  fittingTargets,
  holdersOf,
  type Inclusion,
  implies,
  isEquality,
  isEvidence,
  isMoreThanChance,
  siblingTest,
} from './inclusions.ts'
import { type Column, hasKeyLabel } from './tables.ts'

/** Rules that a field's values are records of another table, as speakers are members. Gives the referring columns too. */
export function referencesIn(areas: ReadonlyMap<Column, readonly Area[]>): Map<Candidate, Column> {
  const named = [...areas].filter(([column]) => column.isTelling && isNameOrOwnField(column))
  // Pages that use the same few values over and over, such as tags, will hold each other's sooner or later.
  const isRegister = (area: Area): boolean => !Array.isArray(area.globs) && sizeOf(area) <= 3 * area.keys.size
  const targets = named.flatMap(([column, own]) =>
    column.isKeyLike && !column.table.isPart ? own.filter(isRegister) : [],
  )
  const holders = holdersOf(targets.sort((a, b) => b.keys.size - a.keys.size))
  const isReference = ({ source, target }: Inclusion): boolean =>
    target.column.table !== source.column.table
      ? standingOf(target) >= standingOf(source) || target.keys.size > 2 * source.keys.size
      : target.column !== source.column && standingOf(target) >= standingOf(source)
  const found = named.flatMap(([column, sources]) => {
    const hasSiblings = siblingTest(column.values.keys())
    const references: Inclusion[] = []
    for (const source of sources.filter(isEvidence)) {
      const fitting = fittingTargets(source, holders)
        .filter(isReference)
        .filter((one) => isMoreThanChance(one, hasSiblings))
      const [best] = fitting.sort((a, b) => standingOf(b.target) - standingOf(a.target))
      if (best && !references.some((wider) => implies(wider, best))) references.push(best)
    }
    return references
  })
  // An equality is found from both of its sides.
  const isSymmetric = (one: Inclusion): boolean => isEquality(one) && standingOf(one.source) === standingOf(one.target)
  const sidesOf = (one: Inclusion) =>
    isSymmetric(one)
      ? [one.source, one.target]
          .map(({ column }) => column.table.select + column.path)
          .sort()
          .join()
      : one
  const distinct = Array.from(groupBy(found, sidesOf).values(), ([first]) => first)
  return new Map(distinct.map((one) => [referenceCandidate(one, isSymmetric(one)), one.source.column]))
}

/** Of a ready-made record, only the title or the name can refer to another record, or be referred to. */
const isNameOrOwnField = ({ table, path }: Column): boolean =>
  !table.kind || (table.kind !== 'link' && (path === 'title' || path === 'name'))

/** The higher side is the one referred to: speakers refer to members, even when every member has spoken. */
function standingOf({ column }: Area): number {
  const { kind, keyColumn, isPart } = column.table
  if (kind) return kind === 'person' ? 2 : 1
  return column === keyColumn && !isPart ? 1 + Number(hasKeyLabel(column)) : 0
}

function referenceCandidate({ source, target }: Inclusion, isBothWays: boolean): Candidate {
  // A person is found by any of their names.
  const pathOf = ({ column }: Area): string => (column.table.kind === 'person' ? '.' : column.path)
  const nounOf = (area: Area): string => [area.column.table.label, pathOf(area)].join('/').replace('/.', '')
  const ending = isBothWays ? ', which has no others' : ''
  return {
    words: [source.name, nounOf(source), isBothWays ? 'match' : 'in', target.name, nounOf(target)],
    constraint: {
      each: selectionOf(source, pathOf(source)),
      [isBothWays ? 'sameAs' : 'in']: selectionOf(target, pathOf(target)),
    },
    evidence: (share) =>
      `${share} values of ${nounOf(source)} ${whereIs(source)} are in ${nounOf(target)} ${whereIs(target)}${ending}.`,
    cases: source.keys.size,
    weight: 3 + Number(source.pages.size > 1 && target.pages.size === 1),
  }
}
