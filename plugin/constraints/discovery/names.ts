// Proposes the options `people` and `aliases`, for names that are probably one person.
import type { Keys } from '../../data/key.ts'
import { probablyOnePerson } from '../../identity/names.ts'
import { squashed } from '../../identity/text.ts'
import { groupBy } from '../../model/group.ts'
import type { DataNode } from '../../model/node.ts'
import type { Page } from '../../model/page.ts'
import type { QueryOptions } from '../../query/options.ts'
import { Snapshot } from '../../query/snapshot.ts'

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
