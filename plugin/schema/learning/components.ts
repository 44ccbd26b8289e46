import { isBlock } from '../../html/elements.ts'
import { groupBy } from '../../model/group.ts'
import { descendantsOf, type Skeleton } from '../skeleton.ts'
import { type Instance, keyedLabels, type Label, pageCount } from './labels.ts'

export interface Component {
  readonly label: Label
  /** Every element of every page that has the class. */
  readonly instances: readonly Instance[]
}

/** The block-level classes that many pages use where no rule reaches, commonest first. */
export function componentsOf(
  pages: readonly Instance[],
  typed: ReadonlySet<Skeleton>,
  enoughPages: number,
): Component[] {
  const classed = pages.flatMap(({ element: root, page }) =>
    [...descendantsOf(root)].flatMap((element) =>
      keyedLabels(element).flatMap((label) => (label.key?.attribute === 'class' ? { element, page, label } : [])),
    ),
  )
  // A wildcard shuts a class out on every tag, so it must belong to one.
  const candidates = [...groupBy(classed, ({ label }) => label.key?.value).values()]
    .filter(
      ([first, ...rest]) => isBlock(first.element.source) && rest.every(({ label }) => label.tag === first.label.tag),
    )
    .sort((one, other) => other.length - one.length)
  const covered = new Set(typed)
  return candidates.flatMap((instances) => {
    if (pageCount(instances.filter(({ element }) => !covered.has(element))) < enoughPages) return []
    for (const { element } of instances) covered.add(element)
    return { label: instances[0].label, instances }
  })
}
