import { byCodeUnit } from '../../data/order.ts'
import { groupBy } from '../../model/collections.ts'
import { once } from '../../model/lazy.ts'
import type { Skeleton } from '../skeleton.ts'
import { ITEMS } from '../skeleton.ts'

/** What tells a child from its siblings: its tag, and perhaps one class or its id. */
export interface ChildKind {
  readonly tag: string
  readonly key?: { readonly attribute: 'class' | 'id'; readonly value: string }
  /** Such as `div.top`. */
  readonly selector: string
}

/** An element, and which of the pages it is on. */
export interface Instance {
  readonly element: Skeleton
  readonly page: number
}

export interface Child extends Instance {
  readonly childKind: ChildKind
  /** Its place among the elements of its parent. */
  readonly index: number
  readonly previous: Skeleton | undefined
}

interface KindCount {
  readonly childKind: ChildKind
  readonly parents: Set<Instance>
  readonly pages: Set<number>
  readonly writtenAt: number
  count: number
}

/** On so many pages, a constant count is no coincidence. */
export const WELL_SAMPLED = 10

const STATE =
  /^(?:is|has|current|active)-|(?:^|[-_])(?:active|current|selected|open|hidden|disabled|odd|even|first|last)$/i

/** The classes that say what an element is, not what state it is in. */
export const lastingClasses = ({ classes }: Skeleton): string[] => classes.filter((name) => !STATE.test(name))

export const pageCount = (instances: readonly Instance[]): number => new Set(instances.map(({ page }) => page)).size

export function classKinds(element: Skeleton): ChildKind[] {
  const { tag } = element
  return lastingClasses(element).map((value) => ({
    tag,
    key: { attribute: 'class', value },
    selector: `${tag}.${value}`,
  }))
}

export function keyedKinds(element: Skeleton): ChildKind[] {
  const { tag } = element
  const id = element.attributes.get('id')
  const childKinds = classKinds(element)
  return id ? [{ tag, key: { attribute: 'id', value: id }, selector: `${tag}#${id}` }, ...childKinds] : childKinds
}

/** The children of each parent, each with its kind. A class or id counts if every parent has it, or `enoughPages` do. */
export function childrenWithKinds(parents: readonly Instance[], enoughPages: number): Child[][] {
  const isWellSampled = pageCount(parents) >= WELL_SAMPLED
  const rank = (tally: KindCount): number => rankOf(tally, parents.length, isWellSampled)
  // If each section has one `h2`, that is its heading, whatever id some of them have.
  const tagsIn = ({ element }: Instance) => groupBy(element.children, ({ tag }) => tag)
  const byTag = once(() => parents.map(tagsIn))
  const isSingle = (tag: string): boolean => byTag().every((children) => children.get(tag)?.length === 1)
  const isCommon = ({ childKind, pages }: KindCount): boolean =>
    pages.size >= enoughPages && !(childKind.key?.attribute === 'id' && isSingle(childKind.tag))
  const ranked = withoutSerials(tallyKeys(parents))
    .filter((tally) => tally.parents.size === parents.length || isCommon(tally))
    .sort((one, other) => rank(other) - rank(one) || commonestFirst(one, other))
  const ranks = new Map(ranked.map(({ childKind }, place) => [childKind.selector, place]))
  const plain = new Map<string, ChildKind>()
  const kindOf = (element: Skeleton): ChildKind => {
    const { tag } = element
    const place = keyedKinds(element).reduce(
      (best, { selector }) => Math.min(best, ranks.get(selector) ?? best),
      Infinity,
    )
    if (!plain.has(tag)) plain.set(tag, { tag, selector: tag })
    return ranked[place]?.childKind ?? (plain.get(tag) as ChildKind)
  }
  return parents.map(({ element: { children }, page }) =>
    children.map((element, index) => ({
      element,
      page,
      index,
      childKind: kindOf(element),
      previous: children[index - 1],
    })),
  )
}

function tallyKeys(parents: readonly Instance[]): KindCount[] {
  const tallies = new Map<string, KindCount>()
  for (const parent of parents) {
    for (const child of parent.element.children) {
      for (const childKind of keyedKinds(child)) {
        const tally = tallies.get(childKind.selector) ?? newTally(childKind, child)
        tally.parents.add(parent)
        tally.pages.add(parent.page)
        tally.count++
        tallies.set(childKind.selector, tally)
      }
    }
  }
  return [...tallies.values()]
}

const newTally = (childKind: ChildKind, element: Skeleton): KindCount => ({
  childKind,
  parents: new Set(),
  pages: new Set(),
  writtenAt: placeOfClass(childKind, element),
  count: 0,
})

/** Where a class stands in its attribute. Authors write the class that names a thing before those that modify it. */
export const placeOfClass = ({ key }: ChildKind, { source }: Skeleton): number =>
  key?.attribute === 'class' ? [source.properties.className].flat().indexOf(key.value) : -1

/** `item-1` beside `item-2` is a serial number, which is data. */
function withoutSerials(tallies: readonly KindCount[]): KindCount[] {
  const series = groupBy(
    tallies,
    ({ childKind }) => childKind.tag + childKind.selector.slice(childKind.tag.length).replace(/\d+/g, '0'),
  )
  return [...series.values()].filter(({ length }) => length === 1).flat()
}

/**
 * Ranks a class or id as a kind. The best one marks exactly one child of every parent. With few pages, though, the
 * items of a list keep one kind.
 */
function rankOf({ childKind, parents, count }: KindCount, parentCount: number, isWellSampled: boolean): number {
  if (parents.size < parentCount) return 0
  return count === parentCount && parentCount > 1 && (isWellSampled || !ITEMS.has(childKind.tag)) ? 2 : 1
}

const commonestFirst = (one: KindCount, other: KindCount): number =>
  other.count - one.count ||
  one.writtenAt - other.writtenAt ||
  byCodeUnit(one.childKind.selector, other.childKind.selector)
