// What is well-formed but can select nothing on this site, and so is probably a slip of the hand.
import { urlMatcher } from '../html/glob.ts'
import { Message } from '../model/message.ts'
import { didYouMean } from '../model/wording.ts'
import { listOf, type RecordQuery, spelledOut, xpathsOf } from './options.ts'
import type { Snapshot } from './snapshot.ts'
import type { XPath } from './xpath/compile.ts'
import { namesInXQuery } from './xquery/index.ts'

/** A sentence for each glob or tag that matches no page, and for each label that no expression can produce. */
export function selectionMistakes(snapshot: Snapshot, selection: string | RecordQuery): string[] {
  const query: RecordQuery = spelledOut(selection)
  const labels = xpathsOf(query).flatMap(([, xpath]) => labelMistakes(snapshot, xpath))
  const globs = [...listOf(query.pages), ...listOf(query.prefer)]
  return [...globMistakes(snapshot, globs), ...tagMistakes(snapshot, listOf(query.tags)), ...new Set(labels)]
}

export const labelMistakes = (snapshot: Snapshot, xpath: string): string[] =>
  unknownLabels(snapshot, snapshot.xpath(xpath))

export const xqueryMistakes = (snapshot: Snapshot, xquery: string): string[] =>
  unknownLabels(snapshot, namesInXQuery(xquery))

function unknownLabels(snapshot: Snapshot, { labels, variables }: Pick<XPath, 'labels' | 'variables'>): string[] {
  // An XQuery can make any label.
  const isOpen = [...variables].some((name) => 'xquery' in spelledOut(snapshot.queries[name] ?? ''))
  const known = isOpen ? labels : snapshot.labels()
  return [...labels]
    .filter((label) => !known.has(label))
    .map((label) => `No expression can produce \`${label}\`.${didYouMean(label, [...known])}`)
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

/** A warning for each such mistake in a named query, which would otherwise give an empty page in silence. */
export function queryWarnings(snapshot: Snapshot): Message[] {
  return Object.entries(snapshot.queries).flatMap(([name, query]) => {
    const isXQuery = typeof query === 'object' && 'xquery' in query
    return (isXQuery ? xqueryMistakes(snapshot, query.xquery) : selectionMistakes(snapshot, query)).map(
      (mistake) => new Message({ rule: 'query', severity: 'warning', reason: `queries.${name}: ${mistake}` }),
    )
  })
}
