import type { Skeleton } from '../skeleton.ts'
import { isProseLabel } from '../tags.ts'
import { type Instance, keyedLabels, type Label } from './labels.ts'
import { bears } from './wildcards.ts'

/** A section may have as many templates as pages, and only the largest are worth guarding. */
const MOST_GUARDED = 5

const partsOf = ({ element }: Instance): Skeleton[] =>
  element.children.flatMap(({ tag, children }) => (tag === 'body' ? children : []))

/**
 * For each template, the parts of `body` that another always has and it never does. Shutting them out keeps a broken
 * page from passing as one of a looser template, such as a redirect's.
 */
export function foreignLabels(templates: readonly (readonly Instance[])[]): Label[][] {
  const marks = templates.slice(0, MOST_GUARDED).flatMap((pages) => {
    const [first = [], ...rest] = pages.map(partsOf)
    const labels = first.map((part) => keyedLabels(part)[0] ?? { tag: part.tag, selector: part.tag })
    const isEverywhere = (label: Label): boolean => rest.every((parts) => parts.some((part) => bears(part, label)))
    return pages.length > 1 ? labels.filter((label) => !isProseLabel(label) && isEverywhere(label)) : []
  })
  return templates.map((pages) => {
    const parts = pages.flatMap(partsOf)
    return marks.filter((label) => !parts.some((part) => bears(part, label)))
  })
}
