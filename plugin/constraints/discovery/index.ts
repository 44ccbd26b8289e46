import { groupBy } from '../../model/group.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import { checkConstraints } from '../check.ts'
import { type Constraint, type Constraints, demandsOf, selectionsOf } from '../options.ts'
import { entryOf } from '../records.ts'
import { Violation } from '../violation.ts'
import { areasOf } from './areas.ts'
import { type Candidate, tolerance } from './candidate.ts'
import { fieldsOf, hasUsualName, identityOf } from './fields.ts'
import { agreementsOf, uniquenessOf } from './groups.ts'
import { inclusionsIn } from './inclusions.ts'
import { kindsOf } from './kinds.ts'
import { ordersOf } from './orders.ts'
import { uniquePairOf } from './pairs.ts'

export interface Proposal {
  readonly name: string
  /** It passes as it is: its `except` holds the exceptions. */
  readonly constraint: Constraint
  readonly evidence: string
  /** One for each key. */
  readonly exceptions: readonly Violation[]
}

const MOST_PROPOSALS = 30

/** The constraints that a site keeps, best first, then those that it nearly keeps; none that is `known`. */
export function discover(snapshot: Snapshot, known: Constraints = {}): Proposal[] {
  const worth = ({ weight, cases }: Candidate): number => weight * Math.log2(1 + cases)
  const said = new Set(Object.values(known).map((constraint) => gistOf(constraint, snapshot)))
  const names = new Set(Object.keys(known))
  const proposals: Proposal[] = []
  for (const candidate of candidatesIn(snapshot).sort((a, b) => worth(b) - worth(a))) {
    if (proposals.length === MOST_PROPOSALS) break
    if (said.size > 0 && said.has(gistOf(candidate.constraint, snapshot))) continue
    proposals.push(...tried(candidate, freeName(candidate, names), snapshot))
  }
  return proposals.sort((a, b) => Math.sign(a.exceptions.length) - Math.sign(b.exceptions.length))
}

function candidatesIn(snapshot: Snapshot): Candidate[] {
  const kinds = kindsOf(snapshot).map((kind) => {
    const fields = fieldsOf(kind)
    const usable = fields.filter(({ isTelling, isNumeric }) => isTelling || isNumeric)
    return { fields, identity: identityOf(fields), areas: new Map(usable.map((field) => [field, areasOf(field)])) }
  })
  const identities = new Set(kinds.flatMap(({ identity }) => identity ?? []))
  const inclusions = inclusionsIn(new Map(kinds.flatMap(({ areas }) => [...areas])), identities)
  const referrers = new Set(inclusions.map(({ referrer }) => referrer))
  return [
    ...inclusions,
    ...kinds.flatMap(({ fields, identity, areas }) => {
      const orders = ordersOf(areas, identity, snapshot)
      const own = identity && areas.get(identity)
      if (!identity || !own?.[0]) return [...orders, ...uniquePairOf(fields)]
      // That nobody has spoken twice yet is no rule.
      const isChance = referrers.has(identity) && !hasUsualName(identity) && identity.path !== '.'
      return [...agreementsOf(identity, own[0], fields), ...orders, ...(isChance ? [] : uniquenessOf(identity, own))]
    }),
  ]
}

/** Runs a candidate as `check` would, so that what is proposed is known to pass. */
function tried({ constraint, evidence, cases }: Candidate, name: string, snapshot: Snapshot): Proposal[] {
  const messages = checkConstraints(snapshot, { [name]: constraint })
  const violations = messages.filter((message) => message instanceof Violation)
  const exceptions = Array.from(groupBy(violations, ({ key }) => snapshot.keys.of(key)).values(), ([first]) => first)
  if (violations.length < messages.length || exceptions.length > Math.max(1, tolerance(cases))) return []
  const except = exceptions.length > 0 && { except: exceptions.map(({ key }) => key) }
  return [{ name, constraint: { ...constraint, ...except }, evidence, exceptions }]
}

/** Two constraints are taken for one if they make the same demand of the same entries. */
function gistOf(constraint: Constraint, snapshot: Snapshot): string {
  const sides = selectionsOf(constraint).map(([, selection]) =>
    snapshot.select(selection).map((record) => `${record.page.url} ${entryOf(record).node.origin.start}`),
  )
  return JSON.stringify([demandsOf(constraint), constraint.sameAs ? sides.sort() : sides])
}

function freeName({ words }: Candidate, taken: Set<string>): string {
  const parts = words.flatMap((word) => word.split('-')).filter((part, at, all) => part && part !== all[at - 1])
  let name = parts.join('-')
  for (let count = 2; taken.has(name); count++) name = `${parts.join('-')}-${count}`
  taken.add(name)
  return name
}
