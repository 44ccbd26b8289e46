// The options of a constraint, and the checks of them that need no page.
import type { GenericSchema } from 'valibot'
import { once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { isRecord, kinds, ofKind, shown } from '../model/options.ts'
import { checkSelection, checkXPath, checkXQuery } from '../query/checks.ts'
import {
  areFilled,
  isFilled,
  listOf,
  type OneOrMore,
  type QueryOptions,
  type Selection,
  sortTerm,
  xpathsKind,
} from '../query/options.ts'

/** Is given each record as templates see it, and must answer at once. An empty array counts as false. */
export type Assertion = (
  // biome-ignore lint/suspicious/noExplicitAny: a record's fields follow from the site's own expressions
  record: any,
  // biome-ignore lint/suspicious/noExplicitAny: a list, or one value for an XPath such as `count(//paper)`
  site: { query(query: string | object, variables?: Record<string, unknown>): any },
) => unknown

type KeyPart = string | number | readonly (string | number)[]

/** A rule that the site's data must keep: `each` and one demand. */
export interface Constraint {
  /** The records that the demand is made of. */
  readonly each?: Selection | undefined
  /**
   * What identifies a record, on both sides unless a selection has its own. A leaf, or a record such as a paper, needs
   * none.
   */
  readonly key?: OneOrMore | undefined
  /** Demands that each record's key is in this selection too. */
  readonly in?: Selection | undefined
  /** Demands that this selection has the same keys: inclusion both ways. */
  readonly sameAs?: Selection | undefined
  /** Demands that no record's key is in this selection. */
  readonly notIn?: Selection | undefined
  /** Demands that no key occurs twice. */
  readonly unique?: true | undefined
  /**
   * Demands that the copies of a record have the same values in these fields, where they have any.
   * Beside `follow`, an object can give each field's XPath on the linked page.
   */
  readonly agree?: OneOrMore | Readonly<Record<string, string>> | undefined
  /**
   * An XPath from the record to its link. `agree` and `shows` then hold the record against the page that it links to.
   */
  readonly follow?: string | undefined
  /** Beside `follow`: demands that the text of the linked page has the values of these fields. */
  readonly shows?: OneOrMore | undefined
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

const DEMANDS = ['in', 'sameAs', 'notIn', 'unique', 'agree', 'shows', 'sorted', 'assert', 'xquery', 'links'] as const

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
export function xpathsOf(constraint: Constraint): [string, string][] {
  const { key, follow, shows, sorted, assert } = constraint
  const agree = [...agreedFields(constraint), ...linkedFields(constraint).map(([field]) => field)]
  const xpaths = {
    key,
    agree,
    follow,
    shows,
    sorted: sortFields(sorted),
    assert: typeof assert === 'string' ? assert : undefined,
  }
  return Object.entries(xpaths).flatMap(([option, texts]) =>
    listOf(texts).map((text): [string, string] => [option, text]),
  )
}

const isByField = (agree: Constraint['agree']): agree is Readonly<Record<string, string>> => isRecord(agree)

/** The fields in which the copies of a record must agree. */
export const agreedFields = ({ agree, follow }: Constraint): readonly string[] =>
  follow !== undefined || isByField(agree) ? [] : listOf(agree)

/** The fields in which a record must agree with its linked page, each with its XPath on that page. */
export function linkedFields({ agree, follow }: Constraint): [field: string, path: string][] {
  if (follow === undefined) return []
  return isByField(agree)
    ? Object.entries(agree)
    : listOf(agree).map((field) => [field, /^[\p{L}@]/u.test(field) && !field.includes('(') ? `//${field}` : field])
}

/** The XPaths of a sort, without their directions. */
export const sortFields = (sort: OneOrMore | undefined): string[] => listOf(sort).map((term) => sortTerm(term).xpath)

/** Options or XPaths, as a message lists them. */
export const namesOf = (names: OneOrMore): string =>
  listOf(names)
    .map((name) => `\`${name}\``)
    .join(', ')

const ADDRESS = /^[^\s@<>,;]+@[^\s@<>,;]+$|^[^@<>\p{Cc}]*<[^\s@<>,;]+@[^\s@<>,;]+>$/u

const isKeyValue = (value: unknown): boolean => typeof value === 'string' || Number.isFinite(value)

const areAddresses = (value: unknown): boolean =>
  areFilled(value) && [value].flat().every((address) => ADDRESS.test(String(address)))

const constraintKind = once(() => {
  const selection = kinds.such('an XPath or { select: … }', (value) => isFilled(value) || isRecord(value))
  return kinds.options({
    each: selection,
    key: xpathsKind(),
    in: selection,
    sameAs: selection,
    notIn: selection,
    unique: kinds.such('`true`, with the fields in `key`', (value) => value === true),
    agree: kinds.such('an XPath or a list of them', (value) =>
      areFilled(isRecord(value) ? Object.values(value) : value),
    ),
    follow: kinds.such('an XPath to a link, such as `url`', isFilled),
    shows: xpathsKind(),
    sorted: xpathsKind(),
    assert: kinds.such('an XPath or a function', (value) => isFilled(value) || typeof value === 'function'),
    xquery: kinds.such('an XQuery', isFilled),
    links: kinds.such("`'internal'`", (value) => value === 'internal'),
    pages: kinds.such('a glob or a list of them', areFilled),
    severity: kinds.such('`error` or `warning`', (value) => value === 'error' || value === 'warning'),
    message: kinds.such('some text', isFilled),
    evidence: kinds.such('some text', isFilled),
    notify: kinds.such('a mail address or a list of them', areAddresses),
    except: kinds.such('a list of keys', (value) => Array.isArray(value) && value.flat(2).every(isKeyValue)),
    allowEmpty: kinds.flag(),
  } satisfies Record<keyof Constraint, GenericSchema>)
})

/** Throws a `UsageError` that names the option, if anything under `constraints` is wrong. */
export function checkConstraintOptions(options: QueryOptions & { readonly constraints?: unknown }): void {
  const { constraints = {} } = options
  if (!isRecord(constraints)) {
    throw new UsageError(`constraints: Expected constraints by name, not ${shown(constraints)}`)
  }
  for (const [name, given] of Object.entries(constraints)) {
    const where = `constraints.${name}`
    if (!isRecord(given)) throw new UsageError(`${where}: Expected { each: …, in: … }, not ${shown(given)}`)
    const constraint = ofKind<Constraint>(given, constraintKind(), where)
    checkDemand(constraint, where)
    checkExpressions(constraint, where, options)
    checkKeys(constraint, where)
  }
}

function checkDemand(constraint: Constraint, where: string): void {
  const demands = demandsOf(constraint)
  if (demands.length === 0) throw new UsageError(`${where}: Expected a demand, one of ${namesOf(DEMANDS)}`)
  if (demands.length > 1) {
    throw new UsageError(`${where}: Expected one demand, not ${namesOf(demands)}. Give each a constraint of its own.`)
  }
  const { follow, agree, shows } = constraint
  if (follow !== undefined && !agree && !shows)
    throw new UsageError(`${where}.follow: Expected \`agree\` or \`shows\` beside it`)
  if (follow === undefined && (shows || isByField(agree))) {
    throw new UsageError(`${where}.follow: Expected the link to the page to compare with, as in follow: 'url'`)
  }
  if (constraint.pages !== undefined && !constraint.links) {
    throw new UsageError(`${where}.pages: Expected it in a selection, as in each: { pages: …, select: … }`)
  }
  if (constraint.xquery === undefined && !constraint.links) {
    if (constraint.each === undefined) throw new UsageError(`${where}.each: This option is required`)
    return
  }
  const idle = (['each', 'key', 'allowEmpty'] as const).find((option) => constraint[option] !== undefined)
  if (idle)
    throw new UsageError(`${where}.${idle}: It has no effect beside ${namesOf(demands)}, which sees the whole site`)
}

function checkExpressions(constraint: Constraint, where: string, options: QueryOptions): void {
  for (const [option, selection] of selectionsOf(constraint)) checkSelection(selection, `${where}.${option}`, options)
  for (const [option, xpath] of xpathsOf(constraint)) checkXPath(xpath, `${where}.${option}`, options)
  for (const [, path] of linkedFields(constraint)) checkXPath(path, `${where}.agree`, options)
  if (constraint.xquery !== undefined) checkXQuery(constraint.xquery, `${where}.xquery`, options)
}

/** Keys with different numbers of parts are never equal, so `notIn` would always hold. */
function checkKeys(constraint: Constraint, where: string): void {
  const target = targetOf(constraint)
  const [own, other] = [constraint.each, target].map((selection) => listOf(keyFor(selection, constraint)).length || 1)
  if (target !== undefined && own !== other) {
    throw new UsageError(`${where}: Expected keys with as many parts on both sides, not ${own} and ${other}`)
  }
}
