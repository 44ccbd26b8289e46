// Records as an Atom feed.
import { xmlAttribute, xmlText } from '../data/xml.ts'
import { fieldValue, fingerprint, uniqueIds } from '../formats/fields.ts'
import { authorNamesOf } from '../formats/paper.ts'
import type { DataNode } from '../model/page.ts'
import type { View } from '../query/view.ts'
import { eventTitle } from './calendar.ts'
import { type EntryContext, entryOf } from './entries.ts'

export interface FeedOptions extends EntryContext {
  readonly title: string
  /** The site's name, which stands as the author of an entry that has none. */
  readonly siteTitle: string
  /** The feed's own path, if it has one. */
  readonly path: string | undefined
}

/** The feed, in the order of the records. Its dates are the records' own, so that a second build changes nothing. */
export function feedOf(records: readonly View[], options: FeedOptions): string {
  const { title, siteTitle, path, href, language } = options
  const dates = records.map(({ node }) => timestampOf(node))
  const inOrder = dates.filter(Boolean).sort()
  const [oldest = '1970-01-01T00:00:00Z'] = inOrder
  const updated = inOrder.at(-1) ?? oldest
  const ids = uniqueIds(
    records,
    ({ node }) =>
      fingerprint(eventTitle(node), node.shape.kind === 'paper' ? fieldValue(node, 'type') : timestampOf(node)),
    ({ node }) => `${timestampOf(node)} ${node.text}`,
  )
  const entries = records.map((record, at) => {
    const { node } = record
    const { text, links } = entryOf(record, options)
    return `  <entry>
    <id>${urnOf(ids[at] ?? '')}</id>
    <title>${xmlText(eventTitle(node))}</title>
    <updated>${dates[at] || oldest}</updated>
    <link${xmlAttribute('href', href(fieldValue(node, 'url') || record.page.url))}/>${authorNamesOf(node)
      .map((name) => `\n    <author><name>${xmlText(name)}</name></author>`)
      .join('')}
    <content type="html">${xmlText([text, ...links].join(' '))}</content>
  </entry>\n`
  })
  const self = path === undefined ? '' : `\n  <link rel="self"${xmlAttribute('href', href(path))}/>`
  return `<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${language.code}">
  <id>${urnOf(href(path ?? '/'))}</id>
  <title>${xmlText(title)}</title>
  <updated>${updated}</updated>
  <link${xmlAttribute('href', href('/'))}/>${self}
  <author><name>${xmlText(siteTitle || title)}</name></author>
${entries.join('')}</feed>\n`
}

/** The start of a record's day, month or year, or the empty string. */
function timestampOf(node: DataNode): string {
  const [, year, month = '01', day = '01'] =
    /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?/.exec(fieldValue(node, 'date', 'year')) ?? []
  return year ? `${year}-${month}-${day}T00:00:00Z` : ''
}

/** A UUID of version 8, the one for ids that are made from a hash. */
const urnOf = (name: string): string =>
  fingerprint(name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, 'urn:uuid:$1-$2-8$3-8$4-$5')
