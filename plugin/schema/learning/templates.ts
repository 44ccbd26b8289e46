import { groupBy } from '../../model/collections.ts'
import type { Skeleton } from '../skeleton.ts'
import { isProseKind } from '../skeleton.ts'
import { type ChildKind, type Instance, keyedKinds } from './child-kinds.ts'
import { isOfKind } from './wildcards.ts'

/** A page, and the tag and class paths near the top of its body. */
interface PageWithPaths extends Instance {
  readonly paths: ReadonlySet<string>
}

const SIGNATURE_DEPTH = 3
const NEIGHBOURLY = 0.5
/**
 * A path belongs to a template's core if this share of similar pages has it. A page belongs to the template if it has
 * this share of the core.
 */
const CORE = { pages: 0.8, paths: 0.7 }
/** Seeds are sampled, so that the time is linear in the pages. */
const MOST_SEEDS = 40
/** Two templates with the same header and footer are told apart by at least this many paths, on this many pages. */
const DISTINCTIVE = 3

/** Pages grouped by template, largest group first. A page like no other is a group of one. */
export function templatesOf(pages: readonly Instance[]): Instance[][] {
  const templates: PageWithPaths[][] = []
  let rest = withPaths(pages)
  while (rest.length > 0) {
    const members = largestCluster(rest)
    if (members.size < 2) break
    templates.push(...splitByContent([...members]))
    rest = rest.filter((page) => !members.has(page))
  }
  return [...templates, ...rest.map((page) => [page])].sort((one, other) => other.length - one.length)
}

/** A class or id that only one page has is data. */
function withPaths(pages: readonly Instance[]): PageWithPaths[] {
  const all = pages.map((page) => {
    const bodies = page.element.children.filter(({ tag }) => tag !== 'head')
    return { ...page, paths: new Set(bodies.flatMap((body) => pathsBelow(body, '', SIGNATURE_DEPTH))) }
  })
  const holders = holdersOf(all)
  const counts = (path: string): boolean => !isKeyed(path) || holders.get(path)?.length !== 1
  return all.map((page) => ({ ...page, paths: new Set([...page.paths].filter(counts)) }))
}

function pathsBelow({ children }: Skeleton, path: string, depth: number): string[] {
  if (depth === 0) return []
  return children.flatMap((child) => [
    `${path}>${child.tag}`,
    ...keyedKinds(child).map(({ selector }) => `${path}>${selector}`),
    ...pathsBelow(child, `${path}>${child.tag}`, depth - 1),
  ])
}

const isKeyed = (path: string): boolean => /[.#]/.test(path)

function holdersOf(pages: readonly PageWithPaths[]): Map<string, PageWithPaths[]> {
  const pairs = pages.flatMap((page) => [...page.paths].map((path) => ({ page, path })))
  const byPath = groupBy(pairs, ({ path }) => path)
  return new Map([...byPath].map(([path, held]) => [path, held.map(({ page }) => page)]))
}

function largestCluster(pages: readonly PageWithPaths[]): Set<PageWithPaths> {
  const stride = Math.ceil(pages.length / MOST_SEEDS)
  const neighbours = pages
    .filter((_, index) => index % stride === 0)
    .map((seed) => pages.filter((page) => areNeighbours(seed.paths, page.paths)))
    .reduce((largest, next) => (next.length > largest.length ? next : largest))
  const core = [...holdersOf(neighbours)].filter(([, { length }]) => length >= CORE.pages * neighbours.length)
  const corePaths = core.map(([path]) => path)
  if (corePaths.length === 0) return new Set(neighbours)
  const coreWeight = weightOf(corePaths)
  return new Set(pages.filter(({ paths }) => weightOf(corePaths, paths) >= CORE.paths * coreWeight))
}

/** The Jaccard index, weighted. */
function areNeighbours(one: ReadonlySet<string>, other: ReadonlySet<string>): boolean {
  const shared = weightOf(one, other)
  return shared >= NEIGHBOURLY * (weightOf(one) + weightOf(other) - shared)
}

/** The layout is at the top, while deeper paths come and go with the content. */
function weightOf(paths: Iterable<string>, within?: ReadonlySet<string>): number {
  let weight = 0
  for (const path of paths) if (!within || within.has(path)) weight += path.lastIndexOf('>') === 0 ? 3 : 1
  return weight
}

/** Splits pages that share a layout, if each part has classes of its own that no other part has. */
function splitByContent(pages: PageWithPaths[]): PageWithPaths[][] {
  const keyed = [...holdersOf(pages)].filter(([path]) => isKeyed(path)).map(([, holders]) => holders)
  const marked = [...groupBy(keyed, (holders) => holders.map(({ page }) => page).join()).values()]
    .filter((same) => same.length >= DISTINCTIVE && same[0].length >= DISTINCTIVE && same[0].length < pages.length)
    .map(([holders]) => holders)
    .sort((one, other) => other.length - one.length)
  const taken = new Set<PageWithPaths>()
  const parts: PageWithPaths[][] = []
  for (const part of marked) {
    if (part.some((page) => taken.has(page))) continue
    parts.push(part)
    for (const page of part) taken.add(page)
  }
  return taken.size === pages.length ? parts.flatMap(splitByContent) : [pages]
}

/** A section may have as many templates as pages, and only the largest are worth guarding. */
const MOST_GUARDED = 5

const partsOf = ({ element }: Instance): Skeleton[] =>
  element.children.flatMap(({ tag, children }) => (tag === 'body' ? children : []))

/**
 * For each template, the parts of `body` that another always has and it never does. Shutting them out keeps a broken
 * page from passing as one of a looser template, such as a redirect's.
 */
export function foreignKinds(templates: readonly (readonly Instance[])[]): ChildKind[][] {
  const marks = templates.slice(0, MOST_GUARDED).flatMap((pages) => {
    const [first = [], ...rest] = pages.map(partsOf)
    const childKinds = first.map((part) => keyedKinds(part)[0] ?? { tag: part.tag, selector: part.tag })
    const isEverywhere = (childKind: ChildKind): boolean =>
      rest.every((parts) => parts.some((part) => isOfKind(part, childKind)))
    return pages.length > 1 ? childKinds.filter((childKind) => !isProseKind(childKind) && isEverywhere(childKind)) : []
  })
  return templates.map((pages) => {
    const parts = pages.flatMap(partsOf)
    return marks.filter((childKind) => !parts.some((part) => isOfKind(part, childKind)))
  })
}
