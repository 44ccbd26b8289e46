import { byCodeUnit } from '../../data/order.ts'
import { groupByEach } from '../../model/group.ts'
import { memoised } from '../../model/lazy.ts'
import type { Page } from '../../model/page.ts'
import type { OneOrMore, Selection } from '../../query/options.ts'
import { type Field, keysIn } from './fields.ts'

/** Some of the pages that have a field: one, those of a folder, or those of a folder but for the fullest. */
export interface Area {
  readonly field: Field
  readonly pages: ReadonlySet<Page>
  /** Undefined for all that have records of its kind. */
  readonly globs: OneOrMore | undefined
  readonly keys: ReadonlySet<string>
  /** A word for it, to name a constraint by; empty for the whole site. */
  readonly name: string
}

/** Widest first. */
export function areasOf(field: Field): Area[] {
  const { values, kind } = field
  const keysOn = memoised((page: Page) => keysIn(values.get(page) ?? []))
  const area = (pages: readonly Page[], globs: OneOrMore, url: string): Area => {
    const isAll = pages.length === kind.lists.size
    const keys = new Set(pages.flatMap((page) => [...keysOn(page)]))
    return { field, pages: new Set(pages), globs: isAll ? undefined : globs, keys, name: isAll ? '' : nameOf(url) }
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

/** `/a/**` matches `/a/` too. */
const foldersAbove = (url: string): string[] => Array.from(url.matchAll(/\//g), ({ index }) => url.slice(0, index + 1))

const literal = (url: string): string => url.replace(/[*?()[\]{}!|+@]/g, '\\$&')

const nameOf = (url: string): string =>
  url
    .replace(/\.html?$/, '')
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-') ?? 'home'

/** How many values it has, repeated ones too. */
export const sizeOf = ({ field, pages }: Area): number =>
  [...pages].reduce((sum, page) => sum + (field.values.get(page)?.length ?? 0), 0)

export const isWithin = (inner: Area, outer: Area): boolean =>
  inner.pages.size <= outer.pages.size && [...inner.pages].every((page) => outer.pages.has(page))

export function overlap(a: Area, b: Area): boolean {
  const [small, large] = a.pages.size < b.pages.size ? [a, b] : [b, a]
  return [...small.pages].some((page) => large.pages.has(page))
}

/** An area's records, or with `path` that field of them. */
export function selectionOf({ field, globs }: Area, path = '.'): Selection {
  const select = path === '.' ? field.kind.select : `${field.kind.select}/${path}`
  return globs === undefined ? select : { pages: globs, select }
}

/** Such as "on /professor/" or "on 4 pages of /students/**". */
export function whereIs({ pages, globs }: Area): string {
  if (pages.size === 1) return `on ${[...pages][0]?.url}`
  return `on ${pages.size} pages${typeof globs === 'string' ? ` of ${globs}` : ''}`
}
