import { isBlock } from '../../html/elements.ts'
import { groupBy } from '../../model/group.ts'
import { descendantsOf, type Skeleton } from '../skeleton.ts'
import { LISTS } from '../tags.ts'
import { classLabels, type Instance, type Label, pageCount, WELL_SAMPLED } from './labels.ts'
import { bears } from './wildcards.ts'

interface Classed extends Instance {
  readonly label: Label
  readonly parentTag: string
}

/** Every element of every page, under each `tag.class` that it has. */
export type ClassIndex = ReadonlyMap<string, readonly [Classed, ...Classed[]]>

/** Markup inside a line is freer than blocks are, so it takes this many instances to trust its structure. */
const ENOUGH_INLINE = 50
const MOST_COMPONENTS = 100

export function classIndexOf(pages: readonly Instance[]): ClassIndex {
  const classed = pages.flatMap(({ element: root, page }) =>
    [root, ...descendantsOf(root)].flatMap(({ tag: parentTag, children }) =>
      children.flatMap((element) => classLabels(element).map((label) => ({ element, page, label, parentTag }))),
    ),
  )
  return groupBy(classed, ({ label }) => label.selector)
}

/** A class seen in one kind of parent alone tells nothing of what it holds elsewhere. */
const isWellKnown = (instances: readonly Classed[]): boolean =>
  instances.length >= ENOUGH_INLINE &&
  pageCount(instances) >= WELL_SAMPLED &&
  new Set(instances.map(({ parentTag }) => parentTag)).size > 1

/** Whether a child that some parents in a component all have, `count` times in all, belongs to them by rule. */
export function isField(index: ClassIndex, parent: Label, child: Label, count: number): boolean {
  // A plain element holds free text. Only a class that is mostly used there is its field.
  if (!parent.key) return LISTS.has(parent.tag) || 2 * count > (index.get(child.selector)?.length ?? Infinity)
  // One exception anywhere shows that the class can do without it.
  const namesakes = index.get(parent.selector) ?? []
  return namesakes.every(({ element }) => element.children.some((inner) => bears(inner, child)))
}

/** The classes that many pages use where no rule reaches, commonest first. */
export function componentsOf(index: ClassIndex, typed: ReadonlySet<Skeleton>, enoughPages: number): Label[] {
  const candidates = [...index.values()]
    .filter((instances) => isBlock(instances[0].element.source) || isWellKnown(instances))
    .sort((one, other) => other.length - one.length)
  const covered = new Set(typed)
  const components = candidates.flatMap((instances) => {
    if (pageCount(instances.filter(({ element }) => !covered.has(element))) < enoughPages) return []
    for (const { element } of instances) covered.add(element)
    return instances[0].label
  })
  return components.slice(0, MOST_COMPONENTS)
}
