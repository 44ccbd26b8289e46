import type { Shape } from '../model/node.ts'
import type { Page } from '../model/page.ts'

/** Every label that these pages' expressions can produce, attributes with their `@`. */
export function labelsOf(pages: readonly Page[]): ReadonlySet<string> {
  const labels = new Set<string>()
  const seen = new Set<Shape>()
  const add = (shape: Shape): void => {
    if (seen.has(shape)) return
    seen.add(shape)
    labels.add(shape.isAttribute ? `@${shape.label}` : shape.label)
    shape.fields.forEach(add)
  }
  for (const { shapes, attributes } of pages) {
    shapes.forEach(add)
    for (const name of Object.keys(attributes)) labels.add(`@${name}`)
  }
  return labels.add('site').add('page').add('@url')
}
