// `parselet discover`: finds the constraints that a site keeps or nearly keeps, and the names that are one person.
import { probablyOnePerson } from '../../identity/names.ts'
import { groupBy } from '../../model/group.ts'
import type { DataNode } from '../../model/node.ts'
import type { QueryOptions } from '../../query/options.ts'
import { Snapshot } from '../../query/snapshot.ts'
import { checkConstraints } from '../check.ts'
import type { Published } from '../links/index.ts'
import { type Constraint, type Constraints, demandsOf, selectionsOf } from '../options.ts'
import { entryOf } from '../records.ts'
import { Violation } from '../violation.ts'
import { linkedPagesOf, soundLinks } from './across-links.ts'
import { areasOf, type Candidate, tolerance } from './areas.ts'
import { copiesIn, referencesIn } from './inclusions.ts'
import { hasKeyLabel, tablesOf } from './tables.ts'
import { agreementOf, ordersOf, uniquenessOf, uniquePairOf } from './within-table.ts'

export interface Proposal {
  readonly name: string
  /** It passes as it is, since its `except` holds the exceptions. */
  readonly constraint: Constraint
  readonly evidence: string
  /** One for each key. */
  readonly exceptions: readonly Violation[]
}

/** Options that make the forms of one person's name equal. They are added to those that the site has. */
export interface NameProposal {
  /** Set if the site has `person` records, and no `people` yet. */
  readonly people?: string
  readonly aliases: Readonly<Record<string, readonly string[]>>
}

const MOST_PROPOSALS = 30
const MOST_PEOPLE = 12
const NAME_LABEL = /^(?:auth(?:or)?|editor|speaker|name|otherName|member|student|person|player|presenter)$/

/**
 * The constraints that a site keeps, best first, and then those that it nearly keeps. None says what one of `known`
 * says. Rules about links are proposed only if `published` is given.
 */
export function discover(snapshot: Snapshot, known: Constraints = {}, published?: Published): Proposal[] {
  const worth = ({ weight, cases }: Candidate): number => weight * Math.log2(1 + cases)
  const said = new Set(Object.values(known).map((constraint) => gistOf(constraint, snapshot)))
  const names = new Set(Object.keys(known))
  const hasLinkCheck = Object.values(known).some(({ links }) => links)
  const links =
    published && !hasLinkCheck ? soundLinks(freeName(['no-dead-links'], names), snapshot, published) : undefined
  const proposals: Proposal[] = []
  for (const candidate of candidatesIn(snapshot, published).sort((a, b) => worth(b) - worth(a))) {
    if (proposals.length === MOST_PROPOSALS - Number(links !== undefined)) break
    if (said.size > 0 && said.has(gistOf(candidate.constraint, snapshot))) continue
    const name = freeName(candidate.words, names)
    const proposal = tried(candidate, name, snapshot, published)
    if (!proposal) continue
    proposals.push(proposal)
    names.add(name)
  }
  return [...proposals, ...(links ? [links] : [])].sort(
    (a, b) => Math.sign(a.exceptions.length) - Math.sign(b.exceptions.length),
  )
}

function candidatesIn(snapshot: Snapshot, published: Published | undefined): Candidate[] {
  const tables = tablesOf(snapshot).map((table) => {
    const usable = table.columns.filter((column) => column.isTelling || column.isNumeric || column === table.keyColumn)
    return { table, areas: new Map(usable.map((column) => [column, areasOf(column)])) }
  })
  const references = referencesIn(new Map(tables.flatMap(({ areas }) => [...areas])))
  const referrers = new Set(references.values())
  const own = tables.flatMap(({ table, areas }) => {
    if (table.isPart) return []
    const linked = published ? [...areas.values()].flatMap((each) => linkedPagesOf(each, snapshot, published)) : []
    const [key, orders] = [table.keyColumn, ordersOf(areas, snapshot)]
    const keyAreas = (key && areas.get(key)) ?? []
    if (!key || !keyAreas[0]) return [...linked, ...orders, ...uniquePairOf(table)]
    // That nobody has spoken twice yet is no rule.
    const isUniqueByChance = referrers.has(key) && !hasKeyLabel(key) && key.path !== '.'
    const unique = isUniqueByChance ? [] : uniquenessOf(keyAreas)
    return [...copiesIn(keyAreas), ...linked, ...agreementOf(keyAreas[0]), ...orders, ...unique]
  })
  return [...own, ...references.keys()]
}

/** Runs a candidate as `check` would, so that what is proposed is known to pass. */
function tried(candidate: Candidate, name: string, snapshot: Snapshot, published?: Published): Proposal | undefined {
  const { constraint, evidence, cases, mostExceptions = Math.max(1, tolerance(cases)) } = candidate
  const messages = checkConstraints(snapshot, { [name]: constraint }, published)
  const violations = messages.filter((message) => message instanceof Violation)
  const exceptions = Array.from(groupBy(violations, ({ key }) => snapshot.keys.of(key)).values(), ([first]) => first)
  if (violations.length < messages.length || exceptions.length > mostExceptions) return undefined
  if (exceptions.length === 0) return { name, constraint, evidence: evidence(`All ${cases}`), exceptions }
  const except = exceptions.map(({ key }) => key)
  return {
    name,
    constraint: { ...constraint, except },
    evidence: evidence(`${cases - except.length} of ${cases}`),
    exceptions,
  }
}

/** Two constraints are taken for one if they make the same demand of the same entries. */
function gistOf(constraint: Constraint, snapshot: Snapshot): string {
  const sides = selectionsOf(constraint).map(([, selection]) =>
    snapshot.select(selection).map((record) => `${record.page.url} ${entryOf(record).node.origin.start}`),
  )
  return JSON.stringify([
    constraint.follow ? 'follow' : demandsOf(constraint),
    constraint.sameAs ? sides.sort() : sides,
  ])
}

/** The words joined with hyphens, and numbered if that name is taken. */
function freeName(words: readonly string[], taken: ReadonlySet<string>): string {
  const parts = words.flatMap((word) => word.split(/[-/@]/)).filter((part, at, all) => part && part !== all[at - 1])
  let name = parts.join('-')
  for (let count = 2; taken.has(name); count++) name = `${parts.join('-')}-${count}`
  return name
}

/** The names that are probably one person, and a snapshot in which they are equal. The commonest names come first. */
export function discoverNames(snapshot: Snapshot): { names: NameProposal; snapshot: Snapshot } {
  const { pages, options } = snapshot
  const counts = new Map<string, number>()
  const hasPersons = snapshot.identities.all('person').length > 0
  const visit = ({ label, value, children }: DataNode): void => {
    if (value && NAME_LABEL.test(label)) counts.set(value, (counts.get(value) ?? 0) + 1)
    children.forEach(visit)
  }
  for (const { data } of pages) data.forEach(visit)
  const countOf = (forms: readonly string[]): number => forms.reduce((sum, form) => sum + (counts.get(form) ?? 0), 0)
  const unequalForms = ({ keys }: Snapshot, forms: readonly string[]): string[] =>
    Array.from(groupBy(forms, (form) => keys.of(form)).values(), ([first]) => first)
  // The first form is the one that pages will show, so it is the commonest of those without initials.
  const isFull = (form: string): number => Number(!/\b\p{Lu}\b/u.test(form))
  const bestFirst = (forms: string[]): string[] =>
    forms.sort((a, b) => isFull(b) - isFull(a) || countOf([b]) - countOf([a]))
  const sets = probablyOnePerson(counts.keys())
    .map(bestFirst)
    .sort((a, b) => countOf(b) - countOf(a))

  const withRoster =
    hasPersons && options.people === undefined && new Snapshot(pages, { ...options, people: '//person' })
  const helps =
    withRoster && sets.some((forms) => unequalForms(withRoster, forms).length < unequalForms(snapshot, forms).length)
  const base = helps ? withRoster : snapshot
  // The site's own aliases and roster have the last word on the names that they know.
  const aliased = new Set(
    Object.entries(options.aliases ?? {})
      .flat(2)
      .map((name) => base.keys.of(name)),
  )
  const isKnown = (form: string): boolean => aliased.has(base.keys.of(form)) || base.roster.fitting(form).length > 0
  const open = sets.filter((forms) => !forms.some(isKnown)).map((forms) => unequalForms(base, forms))
  const chosen = open.filter((forms) => forms.length > 1).slice(0, MOST_PEOPLE)
  const names = {
    ...(helps && { people: '//person' }),
    aliases: Object.fromEntries(chosen.map(([name, ...others]) => [name, others])),
  }
  return { names, snapshot: chosen.length > 0 ? new Snapshot(pages, withNames(options, names)) : base }
}

/** Options with the proposed names added. */
export function withNames<Options extends QueryOptions>(options: Options, { people, aliases }: NameProposal): Options {
  const hasAliases = Object.keys(aliases).length > 0
  return {
    ...options,
    ...(people !== undefined && { people }),
    ...(hasAliases && { aliases: { ...options.aliases, ...aliases } }),
  }
}
