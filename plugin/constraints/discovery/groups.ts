import { groupBy } from '../../model/group.ts'
import { type Area, selectionOf, sizeOf, whereIs } from './areas.ts'
import { type Candidate, share, tolerance } from './candidate.ts'
import { type Field, keyOption } from './fields.ts'

const FEWEST_RECORDS = 5
const FEWEST_COPIES = 2
/** Prose differs from record to record without anyone meaning it as a rule. */
const PROSE = /text|note|desc|summary|topic|comment|abstract|body/i

/** The key is unique on the whole site; or, where pages copy records from each other, in the fullest list. */
export function uniquenessOf(identity: Field, areas: readonly Area[]): Candidate[] {
  const single = areas.filter(({ pages }) => pages.size === 1).sort((a, b) => b.keys.size - a.keys.size)
  const hasCopies = single.reduce((sum, { keys }) => sum + keys.size, 0) > identity.distinct
  const standsOut = (single[0]?.keys.size ?? 0) > (single[2]?.keys.size ?? 0)
  const [area] = hasCopies ? (standsOut ? single : []) : areas
  if (!area || area.keys.size < FEWEST_RECORDS || PROSE.test(identity.label)) return []
  const cases = sizeOf(area)
  const repeats = cases - area.keys.size
  if (repeats > tolerance(cases / 2)) return []
  const { kind, label } = identity
  const candidate = {
    words: [area.name, kind.label, label, 'is-unique'],
    constraint: { each: selectionOf(area), ...keyOption(identity), unique: true as const },
    evidence: `${share(cases, repeats)} ${kind.label} records ${whereIs(area)} differ in ${label}.`,
    cases,
    weight: 0.7,
  }
  return [candidate]
}

/** One candidate for all the fields in which copies agree, and one for each in which they nearly do. */
export function agreementsOf(identity: Field, area: Area, fields: readonly Field[]): Candidate[] {
  const { kind } = identity
  const rows = [...area.pages].flatMap((page) => kind.lists.get(page) ?? []).flat()
  const byKey = groupBy(rows, (row) => row.get(identity.path)?.key)
  byKey.delete(undefined)
  const copies = [...byKey.values()].filter((group) => group.length > 1)
  const tallies = fields
    .filter((field) => field !== identity && field.distinct > 1)
    .map(({ path }) => {
      const values = copies
        .map((group) => group.flatMap((row) => row.get(path)?.key ?? []))
        .filter((keys) => keys.length > 1)
      return { paths: [path], cases: values.length, against: values.filter((keys) => new Set(keys).size > 1).length }
    })
    .filter(({ cases, against }) => cases >= FEWEST_COPIES && against <= tolerance(cases))
  const kept = tallies.filter(({ against }) => against === 0)
  const together = {
    paths: kept.flatMap(({ paths }) => paths),
    cases: Math.max(...kept.map(({ cases }) => cases)),
    against: 0,
  }
  return [...(kept.length > 0 ? [together] : []), ...tallies.filter(({ against }) => against > 0)].map(
    ({ paths, cases, against }) => ({
      words: [kind.label, 'copies-agree', against > 0 ? `on-${paths[0]?.replace(/\W+/g, '-')}` : ''],
      constraint: { each: selectionOf(area), ...keyOption(identity), agree: paths },
      evidence: `${share(cases, against)} ${kind.label} records that are listed more than once agree in ${paths.join(', ')}.`,
      cases,
      weight: 2,
    }),
  )
}
