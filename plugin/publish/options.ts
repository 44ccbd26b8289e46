// The options `outputs` and `origin`. Hosts load this file always, and the rest of the folder only when it is needed.
import type { GenericSchema } from 'valibot'
import { UsageError } from '../model/message.ts'
import { checkOptions, kinds } from '../model/options.ts'
import { didYouMean, quote } from '../model/wording.ts'
import type { QueryOptions } from '../query/options.ts'

export interface PublishOptions {
  /** The site's address, such as `https://lab.example`. It makes the addresses in outputs absolute. */
  readonly origin?: string | undefined
  /** The name of a query, by the path of the file to write it to. The extension gives the format. */
  readonly outputs?: Readonly<Record<string, string>> | undefined
}

/** The format of an output, by the end of its path. */
const EXTENSIONS = {
  '.bib': 'bibtex',
  '.ris': 'ris',
  '.csl.json': 'csl',
  '.json': 'json',
  '.csv': 'csv',
  '.ics': 'ics',
  '.atom': 'atom',
  '.html': 'html',
} as const

export type Format = (typeof EXTENSIONS)[keyof typeof EXTENSIONS]

/** The format that a path asks for, if any. */
export const formatOf = (path: string): Format | undefined =>
  Object.entries(EXTENSIONS).find(([extension]) => path.toLowerCase().endsWith(extension))?.[1]

/** False only for a text that certainly asks for no listing. */
export const mayHaveListings = (text: string): boolean => /parselet-list/i.test(text)

const isOrigin = (value: unknown): boolean =>
  typeof value === 'string' && /^https?:\/\/[^\s?#@]+$/i.test(value) && URL.canParse(value)

const optionsKind = (): GenericSchema =>
  kinds.options({
    origin: kinds.such('an address such as https://lab.example', isOrigin),
    outputs: kinds.byName(kinds.such('the name of a query', (value) => typeof value === 'string')),
  })

/** Throws a `UsageError` that names the first option that is wrong. */
export function checkPublishOptions({ origin, outputs, queries = {} }: PublishOptions & QueryOptions): void {
  checkOptions({ origin, outputs }, optionsKind)
  for (const [path, name] of Object.entries(outputs ?? {})) {
    const problem = problemOf(path, name, Object.keys(queries))
    if (problem) throw new UsageError(`outputs['${path}']: ${problem}`)
  }
}

function problemOf(path: string, name: string, queries: readonly string[]): string | undefined {
  if (/(?:^|\/)\.\.?\/|\/\/|[\\:*?"<>|#\p{Cc}]/u.test(path)) {
    return 'Expected a path inside the site, such as /publications.bib'
  }
  if (!formatOf(path)) return `Expected a path that ends in one of ${Object.keys(EXTENSIONS).join(', ')}`
  return queries.includes(name) ? undefined : unknownQuery(name, queries)
}

/** The message for a name that is not in `queries`. */
export const unknownQuery = (name: string, queries: readonly string[]): string =>
  `Expected the name of a query in the configuration, not ${quote(name)}.${didYouMean(name, queries)}`
