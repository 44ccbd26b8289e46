// `parselet discover`: finds the constraints that a site keeps or nearly keeps, and the names that are probably one
// person, for the options `people` and `aliases`.
import type { Keys } from '../../data/key.ts'
import { probablyOnePerson } from '../../identity/names.ts'
import { squashed } from '../../identity/text.ts'
import { groupBy } from '../../model/collections.ts'
import type { DataNode, Page } from '../../model/page.ts'
import type { QueryOptions } from '../../query/options.ts'
import { Snapshot } from '../../query/snapshot.ts'
import { checkConstraints } from '../check.ts'
import type { Published } from '../links/index.ts'
import { type Constraint, type Constraints, demandsOf, selectionsOf } from '../options.ts'
import { entryOf } from '../records.ts'
import { Violation } from '../violation.ts'
import { linkedPagesOf, soundLinks } from './across-links.ts'
import { areasOf, type Candidate, tolerance } from './areas.ts'
import { copiesIn } from './inclusions.ts'
import { referencesIn } from './references.ts'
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

const MOST_PROPOSALS = 30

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

/** Options that make the forms of one person's name equal. They are added to those that the site has. */
export interface NameProposal {
  /** Set if the site has `person` records, and no `people` yet. */
  readonly people?: string
  readonly aliases: Readonly<Record<string, readonly string[]>>
}

const MOST_PEOPLE = 12
const NAME_LABEL = /^(?:auth(?:or)?|editor|speaker|name|otherName|member|student|person|player|presenter)$/
/** `Oda Quill`, `Oda M. Quill` and `天瀬 蓮`, but not `O. von Quill` or `Quill O.` */
const FULL_NAME = /^\p{L}{2}[^ ]* .*\p{L}{2}|^\P{sc=Latin}+$/u

/** The names that are probably one person, and a snapshot in which they are equal. */
export function discoverNames(snapshot: Snapshot): { names: NameProposal; snapshot: Snapshot } {
  const { pages, options } = snapshot
  const people = formsOfEachPerson(pages)
  const withRoster = rosterFor(people, snapshot)
  const { keys, roster } = withRoster ?? snapshot
  // The site's own aliases and roster have the last word on the names that they know.
  const aliased = new Set(Object.entries(options.aliases ?? {}).flatMap(([name]) => keys.of(name)))
  const isKnown = (form: string): boolean => aliased.has(keys.of(form)) || roster.fitting(form).length > 0
  const unknown = people.filter((forms) => !forms.some(isKnown)).map((forms) => unequal(forms, keys))
  const chosen = unknown.filter((forms) => forms.length > 1).slice(0, MOST_PEOPLE)
  const aliases = Object.fromEntries(chosen.map(([name, ...others]) => [name, others]))
  const names = withRoster ? { people: '//person', aliases } : { aliases }
  return {
    names,
    snapshot: chosen.length > 0 ? new Snapshot(pages, withNames(options, names)) : (withRoster ?? snapshot),
  }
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

/** The commonest person comes first. Pages will show a person's first form, so that is the commonest full one. */
function formsOfEachPerson(pages: readonly Page[]): string[][] {
  const counts = new Map<string, number>()
  const visit = ({ label, value, children }: DataNode): void => {
    if (value && NAME_LABEL.test(label)) counts.set(value, (counts.get(value) ?? 0) + 1)
    children.forEach(visit)
  }
  for (const { data } of pages) data.forEach(visit)
  const countOf = (...forms: string[]): number => forms.reduce((sum, form) => sum + (counts.get(form) ?? 0), 0)
  const bestFirst = (a: string, b: string): number =>
    Number(FULL_NAME.test(b)) - Number(FULL_NAME.test(a)) || countOf(b) - countOf(a)
  // Without a full name, `J. Kim` and `J. W. Kim` may well be two people. Only their punctuation may then differ.
  const surest = ([name = '', ...others]: string[]): string[] => [
    name,
    ...others.filter((other) => FULL_NAME.test(name) || squashed(other) === squashed(name)),
  ]
  const people = probablyOnePerson(counts.keys()).map((forms) => surest(forms.sort(bestFirst)))
  return people.sort((a, b) => countOf(...b) - countOf(...a))
}

/** The snapshot with the site's `person` records as its roster, if it has none yet and that makes some forms equal. */
function rosterFor(people: readonly string[][], snapshot: Snapshot): Snapshot | undefined {
  if (snapshot.options.people !== undefined || snapshot.identities.all('person').length === 0) return undefined
  const withRoster = new Snapshot(snapshot.pages, { ...snapshot.options, people: '//person' })
  const helps = (forms: readonly string[]): boolean =>
    unequal(forms, withRoster.keys).length < unequal(forms, snapshot.keys).length
  return people.some(helps) ? withRoster : undefined
}

/** One of each set of forms that are equal as keys already, such as those that differ only in case. */
const unequal = (forms: readonly string[], keys: Keys): string[] =>
  Array.from(groupBy(forms, (form) => keys.of(form)).values(), ([first]) => first)
