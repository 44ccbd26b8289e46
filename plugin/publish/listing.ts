// A query's result as a listing: a heading for each group, the entries, a filter and links to the other formats.
import { sortedBy } from '../data/order.ts'
import { fieldValue, paperKeys } from '../formats/paper.ts'
import type { Roster } from '../identity/roster.ts'
import { groupBy } from '../model/collections.ts'
import type { Page } from '../model/page.ts'
import { type Group, type Result, STATUSES } from '../query/arrangement.ts'
import { membersOf } from '../query/hidden.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { View } from '../query/view.ts'
import { FILTER_SCRIPT, STYLE } from './assets.ts'
import { bibtexBox, type EntryContext, entryOf, linkTo } from './entries.ts'
import { jsonLdOf } from './json-ld.ts'
import { checksumOf, WRITTEN } from './markers.ts'
import { escapeHtml } from './markup.ts'
import { type Format, formatOf } from './options.ts'
import type { Words } from './words.ts'

/** Where a listing stands, and what it shows. */
export interface ListingContext extends EntryContext {
  readonly snapshot: Snapshot
  /** The name of the query. */
  readonly name: string
  /** The XPath that the query groups by. */
  readonly groupedBy: string
  /** The paths of the outputs of the same query. */
  readonly outputs: readonly string[]
  readonly pageUrl: string
  /** The rank of the groups' headings. */
  readonly headingRank: number
  /** The ids that the page has. The listing adds its own. */
  readonly ids: Set<string>
  /** The listing's words are not in the language of the page around it. */
  readonly declaresLanguage: boolean
  /** An address for other programs, with the site's host if that is known. */
  absolute(url: string): string
}

/** A list of fewer entries is read sooner than it is filtered. */
const LONG_LIST = 12
const LONGEST_LABEL = 40
const TITLE_SEPARATOR = /\s+[-–—:·•»]+\s+|\s*[｜|]\s*/
const TYPES = 'journal conference book chapter thesis preprint report talk patent other'.split(' ')
const FACETS = ['year', 'type', 'member'] as const

/** The values that the filter can choose an entry by. */
type Facets = Readonly<Record<(typeof FACETS)[number], readonly string[]>>

/** The listing, as one element with no blank line in it, so that Markdown takes it as one block of HTML. */
export function listingOf(result: Result, context: ListingContext): string {
  const { records, groups } = result
  const { name, language, declaresLanguage } = context
  const facets = new Map(records.map((record) => [record.node, facetsOf(record)]))
  const itemOf = itemWriter(records, context)
  const listOf = (items: readonly View[]): string =>
    `<ul class="parselet-entries">\n${items.map((item) => itemOf(item, facets.get(item.node))).join('\n')}\n</ul>`
  const lists = groups?.map(
    (group) => `<section class="parselet-group">\n${headingOf(group, context)}\n${listOf(group.items)}\n</section>`,
  )
  const isLong = records.length >= LONG_LIST
  const parts = [
    STYLE,
    isLong && filterOf([...facets.values()], context),
    downloadsOf(context),
    records.length === 0
      ? `<p class="parselet-empty">${language.words.empty}</p>`
      : (lists?.join('\n') ?? listOf(records)),
    isLong && FILTER_SCRIPT,
    jsonLdOf(records, context),
  ]
  const content = parts.filter(Boolean).join('\n')
  const attributes = `data-query="${escapeHtml(name)}"${declaresLanguage ? ` lang="${language.code}"` : ''}`
  return `<div class="parselet-list" ${attributes} data-parselet-ignore ${WRITTEN}="${checksumOf(content)}">\n${content}\n</div>`
}

function facetsOf(record: View): Facets {
  const { node } = record
  const year = /^\d{4}/.exec(fieldValue(node, 'year', 'date'))?.[0] ?? fieldValue(node, 'status')
  const isPaper = node.shape.kind === 'paper'
  return {
    year: year ? [year] : [],
    type: isPaper ? [fieldValue(node, 'type') || 'other'] : [],
    member: isPaper ? membersOf(record) : [],
  }
}

/** Makes the function that writes the `<li>` of each of these records. */
function itemWriter(records: readonly View[], context: ListingContext): (record: View, facets?: Facets) => string {
  const { formats, language, href, pageUrl, snapshot } = context
  const papers = records.filter(({ node }) => node.shape.kind === 'paper').map(({ node }) => formats.paper(node))
  const keys = new Map(paperKeys(papers).map((key, at) => [papers[at]?.node, key]))
  const pages = [...new Set(records.flatMap((record) => record.pages))].filter(({ url }) => url && url !== pageUrl)
  const labels = pageLabels(pages, snapshot.roster)
  const sourceLinks = new Map(pages.map((page, at) => [page, linkTo(href(page.url), escapeHtml(labels[at] ?? ''))]))
  return (record, facets) => {
    const { text, links } = entryOf(record, context)
    const key = keys.get(record.node)
    const sources = record.pages.flatMap((page) => sourceLinks.get(page) ?? []).join(', ')
    const below = [
      ...links,
      ...(key ? [bibtexBox(record.node, key, formats)] : []),
      ...(sources ? [`<span class="parselet-sources">${language.words.source} ${sources}</span>`] : []),
    ]
    const data = FACETS.map((name) =>
      facets?.[name].length ? ` data-${name}="${escapeHtml(facets[name].join('|'))}"` : '',
    )
    const lang = language.code !== 'ja' && /[ぁ-ヶ]/.test(record.node.text) ? ' lang="ja"' : ''
    const linkRow = below.length > 0 ? `<div class="parselet-links">${below.join(' ')}</div>` : ''
    return `<li class="parselet-entry"${data.join('')}><div class="parselet-text"${lang}>${text}</div>${linkRow}</li>`
  }
}

/**
 * A short name for each page. A member's own page has their name, and any other the most telling part of its title:
 * `News` of `Moss Lab | News`. Where that is long or fits several pages, the end of the address stands for it.
 */
function pageLabels(pages: readonly Page[], roster: Roster): string[] {
  const parts = pages.map((page) => (hasOwnTitle(page) ? page.title.split(TITLE_SEPARATOR).filter(Boolean) : []))
  const uses = groupBy(parts.flat(), (part) => part)
  const usesOf = (part: string): number => uses.get(part)?.length ?? 0
  const names = pages.map(
    (page, at) => roster.ownerOf(page)?.name ?? parts[at]?.sort((a, b) => usesOf(a) - usesOf(b))[0],
  )
  const sameName = groupBy(names, (name) => name)
  return pages.map(({ url }, at) => {
    const name = names[at]
    const path = url
      .replace(/\.html?$/i, '')
      .split('/')
      .filter(Boolean)
      .slice(-2)
      .join('/')
    const isTelling = name !== undefined && name.length <= LONGEST_LABEL && sameName.get(name)?.length === 1
    return isTelling ? name : path || name || '/'
  })
}

/** A page without a `<title>` takes its first heading for one, which may be only the first of many, such as `2024`. */
function hasOwnTitle({ rendering: { html } }: Page): boolean {
  const first = /<(?:title|h[1-6])\b/i.exec(html)
  return !first || /title/i.test(first[0]) || !html.includes(first[0], first.index + 1)
}

/** A value in the listing's language, if it is one of ours: a status, or the type of a paper. */
const translated = (value: string, words: Words, known: readonly string[]): string =>
  known.includes(value) ? words[value as keyof Words] : value

/** What a group's key means depends on the field: `2010-11` is a month only as a date, and may be a season otherwise. */
function headingText(key: string | null, { groupedBy, language: { words, date } }: ListingContext): string {
  if (key === null) return /\b(?:year|date)\b/i.test(groupedBy) ? words.undated : words.other
  const text = translated(key, words, /\btype$/.test(groupedBy) ? TYPES : STATUSES)
  return /\bdate\b/.test(groupedBy) ? date(text) : text
}

function headingOf({ key, slug }: Group, context: ListingContext): string {
  const { headingRank, ids, name } = context
  const text = headingText(key, context)
  const stem = `${name.replace(/\s/g, '-')}-${slug}`
  let id = stem
  for (let count = 2; ids.has(id); count++) id = `${stem}-${count}`
  ids.add(id)
  return `<h${headingRank} class="parselet-heading" id="${escapeHtml(id)}">${escapeHtml(text)}</h${headingRank}>`
}

/** A search box, and a menu for each facet in which the entries differ. */
function filterOf(facets: readonly Facets[], { language: { words }, snapshot }: ListingContext): string {
  const menus = FACETS.map((name) => {
    const found = [...new Set(facets.flatMap((one) => one[name]))]
    if (found.length === 0 || (found.length === 1 && facets.every((one) => one[name].length > 0))) return ''
    const rankOf = (value: string): number => (name === 'type' ? TYPES.indexOf(value) : 0)
    const values = sortedBy(found, [
      { descending: false, order: snapshot.order, valuesOf: (value) => [String(rankOf(value))] },
      { descending: name === 'year', order: snapshot.order, valuesOf: (value) => [value] },
    ])
    const options = values.map((value) => {
      const label = name === 'member' ? value : translated(value, words, [...TYPES, ...STATUSES])
      return `<option value="${escapeHtml(value)}">${escapeHtml(label)}</option>`
    })
    return `<label>${words[name]} <select name="${name}"><option value="">${words.all}</option>${options.join('')}</select></label>`
  })
  const search = `<label>${words.search} <input type="search" name="text"></label>`
  return `<div class="parselet-filter" role="search" aria-label="${words.filter}" hidden>${search}${menus.join('')}<output></output></div>`
}

function downloadsOf({ outputs, href, language: { words } }: ListingContext): string {
  const captions: Partial<Record<Format, string>> = {
    bibtex: 'BibTeX',
    ris: 'RIS',
    csl: 'CSL-JSON',
    csv: 'CSV',
    json: 'JSON',
    ics: words.calendar,
    atom: words.feed,
  }
  const links = outputs.flatMap((path) => {
    const caption = captions[formatOf(path) ?? 'html']
    return caption ? linkTo(href(path), caption) : []
  })
  return links.length > 0 ? `<p class="parselet-downloads">${words.download} ${links.join(' ')}</p>` : ''
}
