import type { Page, Shape } from '../model/page.ts'

/** Every shape that these pages' expressions have, the inner ones too. */
export function shapesOf(pages: readonly Page[]): Shape[] {
  const shapes = new Set(pages.flatMap((page) => page.shapes))
  for (const { fields } of shapes) for (const field of fields) shapes.add(field)
  return [...shapes]
}

/** Every label that these pages' expressions can produce, attributes with their `@`. */
export function labelsOf(pages: readonly Page[]): ReadonlySet<string> {
  const labels = new Set(shapesOf(pages).map(({ label, isAttribute }) => (isAttribute ? `@${label}` : label)))
  for (const { attributes } of pages) for (const name of Object.keys(attributes)) labels.add(`@${name}`)
  return labels.add('site').add('page').add('@url')
}

/** The labels that can occur twice in one parent. */
export const repeatingLabelsOf = (pages: readonly Page[]): ReadonlySet<string> =>
  new Set(shapesOf(pages).flatMap(({ label, repeats }) => (repeats ? label : [])))
