// Checks the options of queries before any page is read.
import { Keys } from '../data/key.ts'
import { UsageError } from '../model/message.ts'
import { isRecord, ofKind, shown } from '../model/options.ts'
import { didYouMean } from '../model/wording.ts'
import {
  identityKind,
  peopleKind,
  type Query,
  type QueryOptions,
  type RecordQuery,
  recordQueryKind,
  type Selection,
  selectionKind,
  type Variables,
  within,
  type XQueryQuery,
  xpathsOf,
  xqueryKind,
} from './options.ts'
import { XPath } from './xpath/compile.ts'
import { variablesOfXQuery } from './xquery/index.ts'

export const unknownName = (kind: string, sigil: string, name: string, known: readonly string[]): UsageError =>
  new UsageError(`Unknown ${kind} \`${sigil}${name}\`.${didYouMean(name, known)}`)

/** Checks the `QueryOptions`. Like each check here, it throws a `UsageError` that names the option. */
export function checkQueryOptions(options: { readonly [Name in keyof QueryOptions]?: unknown }): void {
  const { queries = {}, aliases = {}, locale, people, identity, timeZone } = options
  checkAliases(aliases)
  if (identity !== undefined) ofKind(identity, identityKind(), 'identity')
  if (timeZone !== undefined && !isKnownTimeZone(timeZone)) {
    throw new UsageError(`timeZone: Expected a time zone such as \`Asia/Tokyo\`, not ${shown(timeZone)}`)
  }
  if (locale !== undefined && !isKnownLocale(locale)) {
    throw new UsageError(`locale: Expected a language tag such as \`en\` or \`ja\`, not ${shown(locale)}`)
  }
  if (!isRecord(queries)) throw new UsageError(`queries: Expected queries by name, not ${shown(queries)}`)
  if ('site' in queries) throw new UsageError('queries.site: `$site` is the whole site; give the query another name')
  const known = namesIn(options as QueryOptions)
  const uses = Object.entries(queries).map(
    ([name, query]) => [name, variablesOfQuery(query, `queries.${name}`, known)] as const,
  )
  refuseCycles(new Map(uses))
  if (Array.isArray(people)) ofKind(people, peopleKind(), 'people')
  else if (people !== undefined) checkSelection(people, 'people', options as QueryOptions)
}

export function checkQuery(
  query: unknown,
  where: string,
  options: QueryOptions,
  variables: Variables,
): asserts query is Query {
  if (!isRecord(variables)) {
    throw new UsageError(`${where}: Expected variables by name, such as { who: owner }, not ${shown(variables)}`)
  }
  // An XQuery is checked as it runs, and compiled only once that way.
  if (isRecord(query) && 'xquery' in query) ofKind(query, xqueryKind(), where)
  else variablesOfQuery(query, where, [...Object.keys(variables), ...namesIn(options)])
}

export function checkSelection(
  selection: unknown,
  where: string,
  options: QueryOptions,
): asserts selection is Selection {
  if (typeof selection === 'string') requireNodes(checked(selection, where, namesIn(options)), where)
  else variablesOfSelection(ofKind<RecordQuery>(selection, selectionKind(), where), where, namesIn(options))
}

export function checkXPath(text: string, where: string, options: QueryOptions): void {
  checked(text, where, namesIn(options))
}

export function checkXQuery(text: string, where: string, options: QueryOptions): void {
  within(where, () => variablesOfXQuery(text, namesIn(options)))
}

const namesIn = ({ queries = {} }: QueryOptions): string[] => [...Object.keys(queries), 'today']

function checked(text: string, where: string, known: readonly string[]): XPath {
  return within(where, () => {
    const xpath = new XPath(text)
    const unknown = [...xpath.variables].find((name) => name !== 'site' && !known.includes(name))
    if (unknown !== undefined) throw unknownName('variable', '$', unknown, ['site', ...known])
    return xpath
  })
}

function requireNodes({ type }: XPath, where: string): void {
  if (type !== 'nodes' && type !== 'any') {
    throw new UsageError(`${where}: Expected an XPath that selects nodes, not one that gives a ${type}`)
  }
}

/** Checks a query, and gives the variables that it names. */
function variablesOfQuery(query: unknown, where: string, known: readonly string[]): string[] {
  if (typeof query === 'string') return [...checked(query, where, known).variables]
  if (isRecord(query) && 'xquery' in query) {
    const { xquery } = ofKind<XQueryQuery>(query, xqueryKind(), where)
    return within(`${where}.xquery`, () => variablesOfXQuery(xquery, known))
  }
  const fields = ofKind<RecordQuery>(query, recordQueryKind(), where)
  if (fields.prefer !== undefined && !fields.distinct) {
    throw new UsageError(`${where}.prefer: It chooses among the copies that \`distinct\` finds, so give that too`)
  }
  return variablesOfSelection(fields, where, known)
}

function variablesOfSelection(selection: RecordQuery, where: string, known: readonly string[]): string[] {
  return xpathsOf(selection).flatMap(([option, text]) => {
    const xpath = checked(text, `${where}.${option}`, known)
    if (option === 'select') requireNodes(xpath, `${where}.select`)
    return [...xpath.variables]
  })
}

function refuseCycles(uses: ReadonlyMap<string, readonly string[]>): void {
  const cleared = new Set<string>()
  const visit = (name: string, path: readonly string[]): void => {
    if (path.includes(name)) {
      const cycle = [...path.slice(path.indexOf(name)), name].map((each) => `$${each}`)
      throw new UsageError(`queries.${name}: The query needs its own result: ${cycle.join(' → ')}`)
    }
    if (!cleared.has(name)) for (const used of uses.get(name) ?? []) visit(used, [...path, name])
    cleared.add(name)
  }
  for (const name of uses.keys()) visit(name, [])
}

function checkAliases(aliases: unknown): void {
  if (!isRecord(aliases)) throw new UsageError(`aliases: Expected spellings by main spelling, not ${shown(aliases)}`)
  for (const [main, others] of Object.entries(aliases)) {
    if (![others].flat().every((other) => typeof other === 'string')) {
      throw new UsageError(`aliases.${main}: Expected a list of spellings, not ${shown(others)}`)
    }
  }
  new Keys(aliases as QueryOptions['aliases'])
}

function isKnownLocale(locale: unknown): boolean {
  try {
    return typeof locale === 'string' && Intl.DateTimeFormat.supportedLocalesOf(locale).length > 0
  } catch (error) {
    if (error instanceof RangeError) return false
    throw error
  }
}

function isKnownTimeZone(timeZone: unknown): boolean {
  try {
    return typeof timeZone === 'string' && Boolean(new Intl.DateTimeFormat('en', { timeZone }))
  } catch (error) {
    if (error instanceof RangeError) return false
    throw error
  }
}
