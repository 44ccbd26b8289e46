import type { Element } from 'hast'
import { childElements } from '../../html/elements.ts'
import { groupBy } from '../../model/group.ts'

const PLAIN_NAME = /^[A-Za-z_][\w-]*$/

/** For each element below `body`, and that, a short CSS selector that matches only it. */
export function selectorsBelow(body: Element): (element: Element) => string {
  const steps = new Map<Element, { parent: Element; step: string }>()
  const counts = new Map<string, number>()
  const visit = (parent: Element): void => {
    for (const name of namesOf(parent)) counts.set(name, (counts.get(name) ?? 0) + 1)
    const children = childElements(parent)
    for (const [tag, alike] of groupBy(children, ({ tagName }) => tagName)) {
      for (const [index, child] of alike.entries()) {
        const place = PLAIN_NAME.test(tag)
          ? `${tag}:nth-of-type(${index + 1})`
          : `:nth-child(${children.indexOf(child) + 1})`
        steps.set(child, { parent, step: alike.length === 1 && PLAIN_NAME.test(tag) ? tag : place })
        visit(child)
      }
    }
  }
  visit(body)
  const selectorOf = (element: Element): string => {
    const above = steps.get(element)
    const own = namesOf(element).find((name) => counts.get(name) === 1)
    return above ? (own ?? `${selectorOf(above.parent)} > ${above.step}`) : 'body'
  }
  return selectorOf
}

function namesOf({ tagName, properties: { id, className } }: Element): string[] {
  const usable = (names: unknown): string[] =>
    [names].flat().filter((name) => typeof name === 'string' && PLAIN_NAME.test(name)) as string[]
  const byTag = usable(tagName).flatMap((tag) => [...usable(className).map((name) => `${tag}.${name}`), tag])
  return [...usable(id).map((name) => `#${name}`), ...byTag]
}
