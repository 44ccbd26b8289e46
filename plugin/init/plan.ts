// Chooses the roster, queries, outputs and constraints that suit the records of a site.
import { checkConstraints } from '../constraints/check.ts'
import type { Constraint } from '../constraints/options.ts'
import { authorsOf, fieldOf } from '../identity/kinds.ts'
import { probablyOnePerson } from '../identity/names.ts'
import { groupBy, groupByEach } from '../model/collections.ts'
import type { Page, RecordKind } from '../model/page.ts'
import type { Query } from '../query/options.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { View } from '../query/view.ts'
import type { Site } from '../site/site.ts'
import { literalGlob } from './attachments.ts'

/** The records of one kind that a site has. */
export interface Found {
  readonly kind: RecordKind
  readonly records: readonly View[]
  readonly pages: readonly Page[]
  /** How many are left when copies are merged. */
  readonly distinct: number
}

/** A constraint, and how often the site breaks it now. */
export interface TriedConstraint {
  readonly name: string
  readonly constraint: Constraint
  readonly purpose: string
  readonly violations: number
}

/** What a first configuration says. */
export interface Plan {
  readonly found: readonly Found[]
  readonly origin: string | undefined
  readonly locale: string | undefined
  /** An XPath to the people of a members page, or else the names of those whose own pages the site has. */
  readonly people: string | readonly (readonly string[])[] | undefined
  readonly queries: Readonly<Record<string, Query>>
  readonly outputs: Readonly<Record<string, string>>
  readonly constraints: readonly TriedConstraint[]
}

/** For each kind of record: its query, and the file name and formats of its outputs besides a page. */
const PRODUCTS: Readonly<Record<RecordKind, { name: string; query: Query; stem: string; formats: string[] }>> = {
  paper: {
    name: 'papers',
    query: { select: '//paper', distinct: true, group: '-year' },
    stem: 'publications',
    formats: ['bib'],
  },
  event: {
    name: 'events',
    query: { select: '//event', distinct: true, sort: '-date' },
    stem: 'events',
    formats: ['ics'],
  },
  item: {
    name: 'news',
    query: { select: '//news/item', distinct: true, sort: '-date' },
    stem: 'news',
    formats: ['atom'],
  },
  link: { name: 'links', query: { select: '//link', distinct: true, group: 'section' }, stem: 'links', formats: [] },
  person: { name: 'members', query: { select: '//person', distinct: true }, stem: 'people', formats: [] },
}

/** `site` has the lists, and `bare` has every page. `address` is the site's, if one of its files gives that. */
export function planFor(site: Site, bare: Site, address: string | undefined): Plan {
  const origin = address ?? declaredOrigin(bare.page('/'))
  const snapshot = site.snapshot()
  const found = (Object.keys(PRODUCTS) as RecordKind[]).flatMap((kind): Found[] => {
    const records = snapshot.select(`//${kind}`).filter(({ node }) => node.shape.kind === kind)
    const distinct = new Set(records.map((record) => snapshot.keyOf(record) ?? record)).size
    return records.length > 0 ? [{ kind, records, distinct, pages: [...new Set(records.map(({ page }) => page))] }] : []
  })
  const recordsOf = (kind: RecordKind): readonly View[] => found.find((one) => one.kind === kind)?.records ?? []
  const owners = ownersOf(recordsOf('paper'))
  const people = recordsOf('person').length > 0 ? '//person' : owners.length > 0 ? owners : undefined
  const queries = Object.fromEntries(found.map(({ kind }) => [PRODUCTS[kind].name, PRODUCTS[kind].query]))
  return {
    found,
    origin,
    locale: localeOf(found),
    people,
    queries,
    outputs: outputsFor(found, bare.published.urls()),
    constraints: constraintsFor(recordsOf('paper'), snapshot).map(([name, purpose, constraint]) => {
      const violations = checkConstraints(
        constraint.links ? bare.snapshot() : snapshot,
        { [name]: constraint },
        { origin, ...bare.published },
      ).length
      return { name, purpose, constraint, violations }
    }),
  }
}

/** A page for each kind that has something to merge, and for the first in any case. No output takes a file's place. */
function outputsFor(found: readonly Found[], urls: ReadonlySet<string>): Record<string, string> {
  const taken = new Set(Array.from(urls, (url) => url.toLowerCase().replace(/\/$/, '.html')))
  const outputs: Record<string, string> = {}
  for (const [at, { kind, pages }] of found.entries()) {
    const { name, stem, formats } = PRODUCTS[kind]
    const isMerged = at === 0 || (pages.length > 1 && kind !== 'person')
    for (const format of isMerged ? ['html', ...formats] : formats) {
      let path = `/${stem}.${format}`
      for (let count = 1; taken.has(path); count++) path = `/all-${stem}${count > 1 ? `-${count}` : ''}.${format}`
      outputs[path] = name
    }
  }
  return outputs
}

/** The address that the home page gives for itself. */
function declaredOrigin(home: Page | undefined): string | undefined {
  const tag = /<(?:link[^>]*rel=["']?canonical|meta[^>]*["']og:url["'])[^>]*>/i.exec(home?.rendering.html ?? '')?.[0]
  const address = /https?:\/\/(?!localhost|127\.)[\w.-]+(?:\/[\w./~-]*)?(?=["'\s>])/.exec(tag ?? '')?.[0]
  return address?.replace(/\/(?:index\.html?)?$/, '')
}

/** The language of most of the pages with records, unless that is English. Kana show Japanese, whatever a page declares. */
function localeOf(found: readonly Found[]): string | undefined {
  const languages = [...new Set(found.flatMap(({ pages }) => pages))].map(({ rendering: { html } }) => {
    const declared = /<html\s[^>]*\blang=["']?([a-z]{2})\b/i.exec(html)?.[1]?.toLowerCase()
    return /<h[1-6][^>]*>[^<]*[ぁ-ヶ]|(?:[ぁ-ん][^ぁ-ん]{0,40}){30}/.test(html) ? 'ja' : (declared ?? 'en')
  })
  const [language] = [...groupBy(languages, (one) => one)].find(([, same]) => same.length * 2 > languages.length) ?? []
  return language === 'en' ? undefined : language
}

/** The names of each person who has a list of their own. The owner of a list in two scripts has a name in each. */
function ownersOf(papers: readonly View[]): string[][] {
  const owners: string[][] = []
  for (const list of groupBy(papers, ({ page }) => page).values()) {
    const bylines = list.map(({ node }) => authorsOf(node)).filter((names) => names.length > 0)
    const byScript = groupBy(bylines, ([first = '']) => /\p{sc=Latin}/u.test(first))
    const names = [true, false].flatMap((isLatin) => mainAuthorOf(byScript.get(isLatin) ?? []) ?? [])
    if (names.length > 0) owners.push(names)
  }
  // One person may have several pages, and write a name in full on only one of them.
  const fullest = new Map(probablyOnePerson(owners.flat()).flatMap((forms) => forms.map((form) => [form, forms[0]])))
  const people = owners.map((names) => names.map((name) => givenFirst(fullest.get(name) ?? name)))
  const longestFirst = people.sort((a, b) => b.length - a.length)
  return longestFirst.filter(
    (names, at) => !longestFirst.slice(0, at).some((other) => names.some((name) => other.includes(name))),
  )
}

/** `Quill, Oda` gives `Oda Quill`, since the roster's form of a name is the one that listings show. */
const givenFirst = (name: string): string => name.replace(/^(\p{sc=Latin}[^,]*), ([^,]+)$/u, '$2 $1')

/** The one author who is on nearly every paper, and on clearly more than anyone else, by the fullest form of the name. */
function mainAuthorOf(bylines: readonly (readonly string[])[]): string | undefined {
  if (bylines.length < 3) return undefined
  const fullest = new Map(probablyOnePerson(bylines.flat()).flatMap((forms) => forms.map((form) => [form, forms[0]])))
  const byAuthor = groupByEach(bylines, (names) => names.map((name) => fullest.get(name) ?? name))
  const [first, second] = Array.from(byAuthor, ([name, { length }]) => ({ name, share: length / bylines.length })).sort(
    (a, b) => b.share - a.share,
  )
  return first && first.share >= 0.75 && first.share - (second?.share ?? 0) >= 0.1 ? first.name : undefined
}

/** The name, the purpose and the text of each constraint that is worth trying. */
function constraintsFor(papers: readonly View[], snapshot: Snapshot): [string, string, Constraint][] {
  const constraints: [string, string, Constraint][] = [
    ['no-dead-links', 'Every link within the site leads somewhere.', { links: 'internal' }],
  ]
  const keyOf = (paper: View): unknown => snapshot.keyOf(paper)
  const works = groupBy(papers, keyOf)
  if (works.size === papers.length) return constraints
  if (papers.some(({ node }) => fieldOf(node, 'year'))) {
    constraints.push(['copies-agree', 'Each copy of a paper has the same year.', { each: '//paper', agree: 'year' }])
  }
  const lists = [...groupBy(papers, ({ page }) => page.url)].map(([url, own]) => ({
    url,
    size: new Set(own.map(keyOf)).size,
  }))
  const fullest = lists.reduce((best, list) => (list.size > best.size ? list : best))
  const elsewhere = [...works.values()].filter((copies) => copies.some(({ page }) => page.url !== fullest.url)).length
  // One page has nearly all that the others have, so it is probably meant to have all.
  if (elsewhere > 0 && works.size - fullest.size <= elsewhere / 4) {
    const constraint = { each: '//paper', in: { pages: literalGlob(fullest.url), select: '//paper' } }
    constraints.push(['one-page-lists-every-paper', '`parselet check --fix` adds what that page lacks.', constraint])
  }
  return constraints
}
