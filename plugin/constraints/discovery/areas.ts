// The groups of pages that a proposed rule can be about, and the form in which rules are proposed.
import { byCodeUnit } from '../../data/order.ts'
import { groupByEach } from '../../model/collections.ts'
import { memoised } from '../../model/lazy.ts'
import type { Page } from '../../model/page.ts'
import type { OneOrMore, Selection } from '../../query/options.ts'
import type { Constraint } from '../options.ts'
import { type Column, keysIn } from './tables.ts'

/** A constraint that the data seems to keep, or nearly. */
export interface Candidate {
  /** The words of its name. */
  readonly words: readonly string[]
  readonly constraint: Constraint
  /** Says what was seen, given a count such as "All 7" or "6 of 7". */
  readonly evidence: (share: string) => string
  /** How many cases it was tried on. */
  readonly cases: number
  /** How much a rule of its kind is worth. */
  readonly weight: number
  /** How many exceptions it may have, if that is not the `tolerance` of its cases. */
  readonly mostExceptions?: number
}

/** How many of some cases may go against a rule that nearly holds: a quarter of a few, a tenth of many. */
export const tolerance = (cases: number): number => Math.floor(Math.min(cases / 4, Math.max(3, cases / 10)))

/** Some of the pages that have a column: one, those of a folder, or those of a folder but the fullest. */
export interface Area {
  readonly column: Column
  readonly pages: ReadonlySet<Page>
  /** Undefined if these are all the pages with records of its table. */
  readonly globs: OneOrMore | undefined
  readonly keys: ReadonlySet<string>
  /** A word for it, to name a constraint by; empty for the whole site. */
  readonly name: string
}

/** The areas that a rule about a column can be limited to, widest first. */
export function areasOf(column: Column): Area[] {
  const { values, table } = column
  const keysOn = memoised((page: Page) => keysIn(values.get(page) ?? []))
  const area = (pages: readonly Page[], globs: OneOrMore, url: string): Area => {
    const isAll = pages.length === table.pageCount
    const keys = new Set(pages.flatMap((page) => [...keysOn(page)]))
    return { column, pages: new Set(pages), globs: isAll ? undefined : globs, keys, name: isAll ? '' : nameOf(url) }
  }
  const folders = groupByEach(values.keys(), ({ url }) => foldersAbove(url))
  // Of two folders with the same pages, the inner one says more.
  const several = [...folders].filter(([, pages]) => pages.length > 1).sort(([a], [b]) => b.length - a.length)
  const allButFullest = ([folder, pages]: [string, Page[]]): Area[] => {
    const fullest = pages.reduce((best, page) => (keysOn(page).size > keysOn(best).size ? page : best))
    const others = pages.filter((page) => page !== fullest)
    return [area(others, [`${literal(folder)}**`, `!${literal(fullest.url)}`], folder === '/' ? 'other' : folder)]
  }
  const all = [
    ...[...values.keys()].map((page) => area([page], literal(page.url), page.url)),
    ...several.map(([folder, pages]) => area(pages, `${literal(folder)}**`, folder)),
    ...several.flatMap(allButFullest),
  ]
  const byPages = new Map(all.reverse().map((each) => [Array.from(each.pages, ({ url }) => url).join('\n'), each]))
  return [...byPages.values()].sort(
    (a, b) => b.pages.size - a.pages.size || a.name.length - b.name.length || byCodeUnit(a.name, b.name),
  )
}

/** Single pages of one column as one area. */
export function joinedAreas(areas: readonly [Area, ...Area[]]): Area {
  const pages = areas.flatMap((area) => [...area.pages]).sort((a, b) => byCodeUnit(a.url, b.url))
  const keys = new Set(areas.flatMap((area) => [...area.keys]))
  const name = nameOf(pages[0]?.url.replace(/\d+/g, '') ?? '')
  return { column: areas[0].column, pages: new Set(pages), globs: pages.map(({ url }) => literal(url)), keys, name }
}

/** `/a/**` matches `/a/` too. */
const foldersAbove = (url: string): string[] => Array.from(url.matchAll(/\//g), ({ index }) => url.slice(0, index + 1))

/** A glob that matches only this URL. */
const literal = (url: string): string => url.replace(/[*?()[\]{}!|+@]/g, '\\$&')

const nameOf = (url: string): string =>
  url
    .replace(/\.html?$/, '')
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-') ?? 'home'

/** How many values it has, repeated ones too. */
export const sizeOf = ({ column, pages }: Area): number =>
  [...pages].reduce((sum, page) => sum + (column.values.get(page)?.length ?? 0), 0)

export const isWithin = (inner: Area, outer: Area): boolean =>
  inner.pages.size <= outer.pages.size && [...inner.pages].every((page) => outer.pages.has(page))

export function overlap(a: Area, b: Area): boolean {
  const [small, large] = a.pages.size < b.pages.size ? [a, b] : [b, a]
  return [...small.pages].some((page) => large.pages.has(page))
}

/** An area's records, or with `path` that field of them. */
export function selectionOf({ column, globs }: Area, path = '.'): Selection {
  const select = path === '.' ? column.table.select : `${column.table.select}/${path}`
  return globs === undefined ? select : { pages: globs, select }
}

/** Such as "on /professor/" or "on 4 pages of /students/**". */
export function whereIs({ pages, globs }: Area): string {
  if (pages.size === 1) return `on ${[...pages][0]?.url}`
  return `on ${pages.size} pages${typeof globs === 'string' ? ` of ${globs}` : ''}`
}

/** Such as "papers" or "fruit records". */
export function pluralOf({ kind, label }: Column['table']): string {
  if (!kind) return `${label} records`
  return kind === 'person' ? 'people' : kind === 'item' ? 'news items' : `${kind}s`
}
