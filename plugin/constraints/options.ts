import { listOf, type OneOrMore, type Selection, sortTerm } from '../query/options.ts'

/** Is given each record as templates see it, and must answer at once. An empty array counts as false. */
export type Assertion = (
  // biome-ignore lint/suspicious/noExplicitAny: a record's fields follow from the site's own expressions
  record: any,
  // biome-ignore lint/suspicious/noExplicitAny: a list, or one value for an XPath such as `count(//paper)`
  site: { query(query: string | object, variables?: Record<string, unknown>): any },
) => unknown

type KeyPart = string | number | readonly (string | number)[]

/** A rule that the site's data must keep: `each`, usually a `key`, and one demand. */
export interface Constraint {
  /** The records that the demand is made of. */
  readonly each?: Selection | undefined
  /** What identifies a record, on both sides unless a selection has its own. A leaf is its own key. */
  readonly key?: OneOrMore | undefined
  /** Demands that each record's key is in this selection too. */
  readonly in?: Selection | undefined
  /** Demands that this selection has the same keys: inclusion both ways. */
  readonly sameAs?: Selection | undefined
  /** Demands that no record's key is in this selection. */
  readonly notIn?: Selection | undefined
  /** Demands that no key occurs twice. */
  readonly unique?: true | undefined
  /** Demands that records with one key have the same values in these fields, where they have any. */
  readonly agree?: OneOrMore | undefined
  /** Demands that each list is in the order of these fields; `-year` descends. */
  readonly sorted?: OneOrMore | undefined
  /** Demands that this XPath or function is true of each record. */
  readonly assert?: string | Assertion | undefined
  /** Demands that this site-wide query returns nothing. It takes no `each`. */
  readonly xquery?: string | undefined
  /** Demands that every link, image and anchor within the site leads somewhere. It takes no `each`. */
  readonly links?: 'internal' | undefined
  /** Beside `links`: globs for the pages whose links are checked. All pages by default. */
  readonly pages?: OneOrMore | undefined
  /** A warning is reported and does not fail the build. `error` by default. */
  readonly severity?: 'error' | 'warning' | undefined
  /** Your own words, put before those of each violation. */
  readonly message?: string | undefined
  /** Who gets mail about violations. */
  readonly notify?: OneOrMore | undefined
  /** Keys to let pass. A key of several parts is an array. Beside `links`, globs for addresses. */
  readonly except?: readonly (KeyPart | readonly KeyPart[])[] | undefined
  /** Lets `each` select no record, which is otherwise an error. */
  readonly allowEmpty?: boolean | undefined
  /** Why `discover` proposed it, for JSON, which has no comments. It has no effect. */
  readonly evidence?: string | undefined
}

/** By name, which is the rule of their messages. */
export type Constraints = Readonly<Record<string, Constraint>>

export const DEMANDS = ['in', 'sameAs', 'notIn', 'unique', 'agree', 'sorted', 'assert', 'xquery', 'links'] as const

export const demandsOf = (constraint: Constraint): string[] =>
  DEMANDS.filter((demand) => constraint[demand] !== undefined)

/** A selection's own key comes before the constraint's. */
export const keyFor = (selection: Selection | undefined, { key }: Constraint): OneOrMore | undefined =>
  (typeof selection === 'object' ? selection.key : undefined) ?? key

/** The other side of a join. */
export const targetOf = (constraint: Constraint): Selection | undefined =>
  constraint.in ?? constraint.sameAs ?? constraint.notIn

/** A constraint's selections, each with the option that it stands in. */
export const selectionsOf = (constraint: Constraint): [string, Selection][] =>
  (['each', 'in', 'sameAs', 'notIn'] as const).flatMap((option): [string, Selection][] => {
    const selection = constraint[option]
    return selection === undefined ? [] : [[option, selection]]
  })

/** A constraint's XPaths from the record, each with the option that it stands in. */
export function xpathsOf({ key, agree, sorted, assert }: Constraint): [string, string][] {
  const xpaths = { key, agree, sorted: sortFields(sorted), assert: typeof assert === 'string' ? assert : undefined }
  return Object.entries(xpaths).flatMap(([option, texts]) =>
    listOf(texts).map((text): [string, string] => [option, text]),
  )
}

/** The XPaths of a sort, without their directions. */
export const sortFields = (sort: OneOrMore | undefined): string[] => listOf(sort).map((term) => sortTerm(term).xpath)

/** Options or XPaths, as a message lists them. */
export const namesOf = (names: OneOrMore): string =>
  listOf(names)
    .map((name) => `\`${name}\``)
    .join(', ')
