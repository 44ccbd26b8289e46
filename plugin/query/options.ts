// The options of selections and queries, and the kind of value that each takes.
import type { GenericSchema } from 'valibot'
import type { Aliases } from '../data/key.ts'
import type { FormatOptions } from '../formats/index.ts'
import { styleKind } from '../formats/styles.ts'
import type { IdentityOptions } from '../identity/overrides.ts'
import { once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { expected, isRecord, kinds, valibot } from '../model/options.ts'

export type OneOrMore = string | readonly string[]

interface SelectionObject {
  /** An XPath 1.0 expression, run on each page's data. */
  readonly select: string
  /** Only the pages whose URL matches one of these globs. */
  readonly pages?: OneOrMore
  /** Only the pages that have one of these tags. */
  readonly tags?: OneOrMore
  /** What identifies a record: an XPath from it, or several. A leaf, or a record such as a paper, needs none. */
  readonly key?: OneOrMore
}

/** Some of the site's records. A string stands for `{ select }`. */
export type Selection = string | SelectionObject

export interface RecordQuery extends SelectionObject {
  /** `true` merges the copies of each record. An XPath from the record, or several, merges those with the same key. */
  readonly distinct?: OneOrMore | boolean
  /** Globs for the pages whose copy `distinct` keeps, the most preferred first. */
  readonly prefer?: OneOrMore
  /** XPaths from the record to sort by. One that starts with `-` descends. */
  readonly sort?: OneOrMore
  /** Makes the result a list of `{ key, slug, items }`, by this XPath from the record. A leading `-` descends. */
  readonly group?: string
  /** Keeps only this many records, or groups. */
  readonly limit?: number
  /** The citation style of each paper's `_cite`: `apa`, `ieee`, `vancouver` or a `.csl` file. */
  readonly style?: string
}

export interface XQueryQuery {
  /** An XQuery over `<site>`. */
  readonly xquery: string
}

export type Query = string | RecordQuery | XQueryQuery

export interface QueryOptions {
  /** Queries by name. Each is an Eleventy collection, and a variable in every XPath and XQuery. */
  readonly queries?: Readonly<Record<string, Query>>
  /** Other spellings by main spelling, equal to it wherever keys are compared. */
  readonly aliases?: Aliases
  /** The language whose rules sort text, such as `ja` or `sv`. Default: `en`. */
  readonly locale?: string
  /** The site's people: a selection of `person` records or of names, or a list. Each form of a name then equals it. */
  readonly people?: Selection | readonly OneOrMore[] | undefined
  /** Records that are the same, or are not, whatever the matcher finds. */
  readonly identity?: IdentityOptions | undefined
  /** The time zone of `$today`, such as `Asia/Tokyo`. Default: `UTC`. */
  readonly timeZone?: string | undefined
}

/** What a snapshot is made with: the configuration, and what the host knows. */
export interface SnapshotOptions extends QueryOptions, FormatOptions {
  /** The time of the build. */
  readonly now?: Date | undefined
}

export const isListOfPeople = (people: QueryOptions['people']): people is readonly OneOrMore[] => Array.isArray(people)

/** Values that a query can name with `$`. */
export type Variables = Readonly<Record<string, unknown>>

export const listOf = (value: OneOrMore | undefined): readonly string[] =>
  typeof value === 'string' ? [value] : (value ?? [])

export const spelledOut = <Given extends object>(given: string | Given): Given | SelectionObject =>
  typeof given === 'string' ? { select: given } : given

/** One term of `sort` or `group`, such as `-year`. */
export function sortTerm(term: string): { xpath: string; descending: boolean } {
  const xpath = term.replace(/^\s*-/, '')
  return { xpath, descending: xpath !== term }
}

/** Every XPath of a selection or query, each with the option that it stands in. */
export function xpathsOf({ select, key, distinct, sort, group }: RecordQuery): [string, string][] {
  const xpaths = {
    select: [select],
    key: listOf(key),
    distinct: typeof distinct === 'boolean' ? [] : listOf(distinct),
    sort: listOf(sort).map((term) => sortTerm(term).xpath),
    group: listOf(group).map((term) => sortTerm(term).xpath),
  }
  return Object.entries(xpaths).flatMap(([option, texts]) => texts.map((text): [string, string] => [option, text]))
}

// What kind of value each option of a selection or query takes.

export const isFilled = (value: unknown): boolean => typeof value === 'string' && value.trim() !== ''

export const areFilled = (value: unknown): boolean =>
  isFilled(value) || (Array.isArray(value) && value.length > 0 && value.every(isFilled))

export const xpathsKind = (): GenericSchema => kinds.such('an XPath or a list of them', areFilled)
const globsKind = (): GenericSchema => kinds.such('a glob or a list of them', areFilled)

const selecting = (more: Readonly<Record<string, GenericSchema>>): GenericSchema =>
  valibot().pipe(
    valibot().custom<Record<string, unknown>>(isRecord, expected('an XPath or { select: … }')),
    kinds.options(
      { pages: globsKind(), tags: kinds.such('a tag or a list of them', areFilled), key: xpathsKind(), ...more },
      { select: kinds.such('an XPath', isFilled) },
    ),
  )

export const selectionKind = once(() => selecting({}))

export const recordQueryKind = once(() =>
  selecting({
    distinct: kinds.such(
      'an XPath, a list of them or `true`',
      (value) => typeof value === 'boolean' || areFilled(value),
    ),
    prefer: globsKind(),
    sort: xpathsKind(),
    group: kinds.such('an XPath', isFilled),
    style: styleKind(),
    limit: kinds.such('a whole number', (value) => Number.isInteger(value) && Number(value) >= 0),
  }),
)

export const xqueryKind = once(() => kinds.options({}, { xquery: kinds.such('an XQuery', isFilled) }))

export const identityKind = once(() => {
  const isEntry = (value: unknown): boolean => Array.isArray(value) && value.length > 1 && areFilled(value)
  const entries = kinds.list(
    kinds.such('two or more records, each named by its title or by words of its entry', isEntry),
  )
  return kinds.options({ same: entries, different: entries })
})

export const peopleKind = once(() => kinds.list(kinds.such("a name, or a list of one person's names", areFilled)))

/** Runs `work`, and says `where` before any refusal that comes out of it. */
export function within<Result>(where: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${where}: ${error.message}`) : error
  }
}
