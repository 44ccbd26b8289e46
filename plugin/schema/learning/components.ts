import { isBlock } from '../../html/elements.ts'
import { groupBy } from '../../model/group.ts'
import { descendantsOf, type Skeleton } from '../skeleton.ts'
import { type Instance, keyedLabels, type Label, pageCount, WELL_SAMPLED } from './labels.ts'

interface Classed extends Instance {
  readonly label: Label
}

/** Every element of every page, under each `tag.class` that it has. */
export type ClassIndex = ReadonlyMap<string, readonly [Classed, ...Classed[]]>

/** Markup inside a line is freer than blocks are, so it takes this many instances to trust its structure. */
const ENOUGH_INLINE = 50
const MOST_COMPONENTS = 100

export function classIndexOf(pages: readonly Instance[]): ClassIndex {
  const classed = pages.flatMap(({ element: root, page }) =>
    [...descendantsOf(root)].flatMap((element) =>
      keyedLabels(element).flatMap((label) => (label.key?.attribute === 'class' ? { element, page, label } : [])),
    ),
  )
  return groupBy(classed, ({ label }) => label.selector)
}

const isWellKnown = (instances: readonly Instance[]): boolean =>
  instances.length >= ENOUGH_INLINE && pageCount(instances) >= WELL_SAMPLED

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
