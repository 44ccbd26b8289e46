// What is well-formed but can select nothing on this site, and so is probably a slip of the hand.
import { urlMatcher } from '../html/url.ts'
import { Message } from '../model/message.ts'
import { didYouMean } from '../model/wording.ts'
import { listOf, type Query, type RecordQuery, spelledOut, xpathsOf } from './options.ts'
import type { DeadEnd } from './reach.ts'
import type { Snapshot } from './snapshot.ts'
import { placeIn } from './xquery/errors.ts'
import type { QueryNames, XQuerySource } from './xquery/index.ts'

export const reasonsOf = (deadEnds: readonly DeadEnd[]): string[] => [...new Set(deadEnds.map(({ reason }) => reason))]

/** A sentence for each glob or tag that matches no page, and for each label that no expression can produce. */
export function selectionMistakes(snapshot: Snapshot, selection: string | RecordQuery): string[] {
  const query: RecordQuery = spelledOut(selection)
  const labels = xpathsOf(query).flatMap(([, xpath]) => labelMistakes(snapshot, xpath))
  const globs = [...listOf(query.pages), ...listOf(query.prefer)]
  return [...globMistakes(snapshot, globs), ...tagMistakes(snapshot, listOf(query.tags)), ...new Set(labels)]
}

export const labelMistakes = (snapshot: Snapshot, xpath: string): string[] =>
  reasonsOf(unknownLabels(snapshot, snapshot.xpath(xpath)))

export const xqueryMistakes = (snapshot: Snapshot, xquery: string): string[] =>
  reasonsOf(xqueryDeadEnds(snapshot, { text: xquery }))

/** A sentence for each part of a query that can select nothing. */
export function queryMistakes(snapshot: Snapshot, given: Query): string[] {
  const query = spelledOut(given)
  if ('xquery' in query) return xqueryMistakes(snapshot, query.xquery)
  const unknown = selectionMistakes(snapshot, query)
  const mistakes = unknown.length > 0 ? unknown : reasonsOf(deadEnds(snapshot, query))
  const isName = mistakes.length > 0 && Object.hasOwn(snapshot.queries, query.select)
  return isName ? [`Expected \`$${query.select}\` for the named query.`] : mistakes
}

/** The same for an XQuery in a file, each where the label first follows a `/` or a `[`. */
export function xqueryWarnings(snapshot: Snapshot, source: XQuerySource): Message[] {
  // A template's data may hide any named query.
  const found = xqueryDeadEnds(snapshot, source, Object.keys(snapshot.queries))
  return Array.from(new Map(found.map(({ label, reason }) => [label, reason])), ([label, reason]) => {
    const step = ['/', '[', ''].find((sign) => source.text.includes(sign + label)) ?? ''
    const start = Math.max(source.text.indexOf(step + label), 0) + step.length
    return new Message({ rule: 'query', severity: 'warning', reason, at: placeIn(source, start, label.length) })
  })
}

function xqueryDeadEnds(snapshot: Snapshot, source: XQuerySource, hidden?: readonly string[]): DeadEnd[] {
  const unknown = unknownLabels(snapshot, snapshot.namesIn(source))
  return unknown.length > 0 ? unknown : snapshot.reach().xquery(source.text, hidden)
}

/** Each label that nothing can produce. */
function unknownLabels(snapshot: Snapshot, { labels, variables }: Pick<QueryNames, 'labels' | 'variables'>): DeadEnd[] {
  const xqueries = Object.entries(snapshot.queries).flatMap(([name, given]) => {
    const query = spelledOut(given)
    return 'xquery' in query ? { name, xquery: query.xquery } : []
  })
  // An XQuery can make any label. A template's data, such as a page of a pagination, can hold what it builds.
  if (xqueries.some(({ name }) => variables.has(name))) return []
  const built = variables.size > 0 ? xqueries.flatMap(({ xquery }) => [...snapshot.namesIn(xquery).built]) : []
  const known = [...snapshot.labels(), ...built]
  return [...labels]
    .filter((label) => !known.includes(label))
    .map((label) => ({ label, reason: `No expression can produce \`${label}\`.${didYouMean(label, known)}` }))
}

/** Each label exists, but not where a path looks for it, as with `auth` for `authors/auth`. */
function deadEnds(snapshot: Snapshot, query: RecordQuery): DeadEnd[] {
  const { spots, deadEnds } = snapshot.reach().xpath(query.select)
  const fromRecords = spots ? xpathsOf(query).filter(([option]) => option !== 'select') : []
  return [...deadEnds, ...fromRecords.flatMap(([, xpath]) => snapshot.reach().xpath(xpath, spots).deadEnds)]
}

function globMistakes({ pages }: Snapshot, globs: readonly string[]): string[] {
  const matchesNone = (glob: string): boolean => {
    const matches = urlMatcher(glob.replace(/^!/, ''))
    return !pages.some(({ url }) => matches(url))
  }
  return globs.filter(matchesNone).map((glob) => {
    const suffix = glob.endsWith('/**') ? '**' : ''
    const urls = pages.map(({ url }) => (suffix ? url.replace(/[^/]+\/?$/, suffix) : url))
    return `No page matches \`${glob}\`.${didYouMean(glob, [...new Set(urls)])}`
  })
}

function tagMistakes({ pages }: Snapshot, tags: readonly string[]): string[] {
  return tags
    .filter((tag) => !pages.some((page) => page.tags.includes(tag)))
    .map((tag) => `No page has the tag \`${tag}\`.${didYouMean(tag, [...new Set(pages.flatMap((page) => page.tags))])}`)
}
