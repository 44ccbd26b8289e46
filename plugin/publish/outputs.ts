// A query's answer in each format that other programs read.

import { xmlAttribute, xmlText } from '../data/xml.ts'
import { cslOf, risOf } from '../formats/csl.ts'
import { authorNamesOf, fieldValue, fingerprint, type Paper, paperKeys, uniqueIds } from '../formats/paper.ts'
import { lazyPackage } from '../model/lazy.ts'
import { Message, UsageError } from '../model/message.ts'
import { isRecord } from '../model/options.ts'
import { placeOf } from '../model/origin.ts'
import type { DataNode } from '../model/page.ts'
import { counted, quote } from '../model/wording.ts'
import type { Result } from '../query/arrangement.ts'
import { TemplateRecord } from '../query/template-value.ts'
import type { View } from '../query/view.ts'
import { calendarOf, eventTitle, localTimes } from './calendar.ts'
import { type EntryContext, entryOf, linkTo } from './entries.ts'
import { escapeHtml } from './markup.ts'
import type { Format } from './options.ts'

/** A query's answer, in the two forms that the formats need. Each is asked for only if it is used. */
export interface Answer {
  result(): Result
  values(): readonly unknown[]
}

/** What an output needs to know of its site. Its `href` gives absolute addresses, if the site's host is known. */
export interface OutputContext extends EntryContext {
  readonly timeZone: string | undefined
  readonly siteTitle: string
  /** Where the output is written. The command's output has no path. */
  readonly path: string | undefined
  readonly messages: Message[]
}

/** Each gives the text of a file, or throws a `UsageError` if its format cannot hold the answer. */
export const WRITERS: Readonly<Record<Exclude<Format, 'html'>, (answer: Answer, context: OutputContext) => string>> = {
  bibtex: (answer, context) =>
    eachPaper(answer, context, (paper, key) => `${context.formats.bibtex(paper.node, key)}\n`).join('\n'),
  ris: (answer, context) => eachPaper(answer, context, risOf).join('\r\n'),
  csl: (answer, context) => `${JSON.stringify(eachPaper(answer, context, cslOf), undefined, 2)}\n`,
  json: (answer, { href }) => jsonOf(answer.values(), href),
  csv: (answer, { href }) => csvOf(answer.values(), href),
  ics(answer, context) {
    const { records } = answer.result()
    const [first, ...others] = records.filter(({ node }) => !localTimes(node))
    if (first) {
      const more = others.length > 0 ? ` and ${counted(others.length, 'other record')}` : ''
      const reason = `Expected a year, a month and a day, so the calendar leaves out ${quote(first.node.text)}${more}`
      context.messages.push(
        new Message({ rule: 'output', severity: 'warning', reason, at: placeOf(first.node.origin) }),
      )
    }
    return calendarOf(records, {
      title: titleOf(answer.result(), context),
      timeZone: context.timeZone,
      absolute: context.href,
    })
  },
  atom: (answer, context) => feedOf(answer.result().records, { ...context, title: titleOf(answer.result(), context) }),
}

function eachPaper<Entry>(
  answer: Answer,
  context: OutputContext,
  write: (paper: Paper, key: string) => Entry,
): Entry[] {
  const papers = answer.result().records.map(({ node }) => {
    const { kind, fields } = node.shape
    // A site's own expression may make papers too, with the labels that `#citation` uses.
    if (kind === 'paper' || (!kind && fields.some(({ label }) => label === 'title'))) return context.formats.paper(node)
    throw new UsageError(`Expected papers, not \`${node.label}\``)
  })
  return paperKeys(papers).map((key, at) => write(papers[at] as Paper, key))
}

/** What the records are called in a title: `Publications`, `Events`. */
function subjectOf({ records }: Result, { language: { words } }: EntryContext): string {
  const kind = records[0]?.node.shape.kind
  return kind ? words[kind === 'link' ? 'links' : kind] : ''
}

/** `Publications – Moss Lab`. */
const titleOf = (result: Result, context: OutputContext): string =>
  [subjectOf(result, context), context.siteTitle].filter(Boolean).join(' – ') || (context.path ?? '/')

/** A whole page around a listing, for a site that has no page to put one in. */
export function pageAround(listing: string, result: Result, context: OutputContext & { home: string }): string {
  const { language, siteTitle, home } = context
  return `<!doctype html>
<html lang="${language.code}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(titleOf(result, context))}</title>
<style>
:root { color-scheme: light dark; background: Canvas; color: CanvasText; font: 100%/1.5 system-ui, sans-serif }
body { max-width: 48em; margin: 0 auto; padding: 1em }
h2 { margin-top: 1.5em; border-bottom: 1px solid #8886 }
a { color: light-dark(#0b57b0, #8fbcff) }
</style>
</head>
<body>
${siteTitle && `<header>${linkTo(home, escapeHtml(siteTitle))}</header>\n`}<main>
<h1>${escapeHtml(subjectOf(result, context) || titleOf(result, context))}</h1>
${listing}
</main>
</body>
</html>
`
}

const csvStringify = lazyPackage<typeof import('csv-stringify/sync')>('csv-stringify/sync')

const ADDRESS_FIELD = /^(?:url|href|image)$/

/** The values, with the addresses in them passed through `absolute`. */
const jsonOf = (values: readonly unknown[], absolute: (url: string) => string): string =>
  `${JSON.stringify(values, (key, value) => (typeof value === 'string' && ADDRESS_FIELD.test(key) ? absolute(value) : value), 2)}\n`

const isGroup = (value: unknown): value is { items: unknown[] } =>
  isRecord(value) && 'slug' in value && Array.isArray(value.items)

/** One row for each value. A record that stands in several groups has one row. */
function csvOf(values: readonly unknown[], absolute: (url: string) => string): string {
  const items = values.flatMap((value) => (isGroup(value) ? value.items : [value]))
  const nodes = items.map((item) => TemplateRecord.provenanceOf(item)?.node)
  const distinct = new Map(items.map((item, at) => [nodes[at] ?? at, item]))
  const rows = Array.from(distinct.values(), (value) => (isRecord(value) ? value : { value }))
  // The expression gives the columns and their order, so they do not depend on what the first row happens to have.
  const shapes = new Set(nodes.flatMap((node) => node?.shape ?? []))
  const labels = Array.from(shapes).flatMap(({ fields }) => fields.map(({ label }) => label))
  const columns = [...new Set([...labels, ...rows.flatMap(Object.keys)])]
  if (columns.length === 0) return ''
  // A list is joined with `; `, and the fields of one of its items with a space: `PDF /a.pdf; Code /a.zip`.
  const cellOf = (value: unknown, key: string): string => {
    if (Array.isArray(value)) return value.map((item) => cellOf(item, key)).join('; ')
    if (isRecord(value))
      return Object.entries(value)
        .flatMap(([label, field]) => cellOf(field, label) || [])
        .join(' ')
    return ADDRESS_FIELD.test(key) ? absolute(String(value ?? '')) : String(value ?? '')
  }
  const cells = rows.map((row) => columns.map((column) => cellOf(row[column], column)))
  const csv = csvStringify().stringify([columns, ...cells], {
    record_delimiter: 'windows',
    // A spreadsheet would run `=SUM(A1)`, so such a cell gets a `'` before it. A negative number is no formula.
    escape_formulas: true,
    cast: { string: (value) => (/^[-+][\d.]+$/.test(value) ? { value, escape_formulas: false } : value) },
  })
  // Without a byte order mark, Excel reads UTF-8 as the system's older encoding.
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv
}

// Records as an Atom feed.

interface FeedOptions extends EntryContext {
  readonly title: string
  /** The site's name, which stands as the author of an entry that has none. */
  readonly siteTitle: string
  /** The feed's own path, if it has one. */
  readonly path: string | undefined
}

/** The feed, in the order of the records. Its dates are the records' own, so that a second build changes nothing. */
function feedOf(records: readonly View[], options: FeedOptions): string {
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
