import type { Element, Nodes } from 'hast'
import { lazyPackage } from '../model/lazy.ts'
import { Refusal } from '../model/limits.ts'

const selecting = lazyPackage<typeof import('hast-util-select')>('hast-util-select')

/** `tag`, `.class` or `tag.class`: most selectors, and not worth the time that a selector engine takes to load and run. */
const SIMPLE = /^(?=.)([a-z][a-z\d]*)?(?:\.([A-Za-z_][\w-]*))?$/

type Test = (element: Element) => boolean

/** The elements that a CSS selector matches, `tree` itself included, in document order. */
export function selectAll(selector: string, tree: Nodes): Element[] {
  const passes = simpleTest(selector)
  if (passes) return collect(tree, passes, [])
  try {
    return selecting().selectAll(selector, tree)
  } catch (error) {
    throw new Refusal(`Expected a CSS selector, not \`${selector}\`: ${(error as Error).message}`, 'selector')
  }
}

/** Tells whether a selector matches an element of `tree`. */
export function selectorTest(selector: string, tree: Nodes): Test {
  const passes = simpleTest(selector)
  if (passes) return passes
  const matches = new Set(selectAll(selector, tree))
  return (element) => matches.has(element)
}

function simpleTest(selector: string): Test | undefined {
  const [isSimple, tag, name] = SIMPLE.exec(selector) ?? []
  if (!isSimple) return undefined
  return ({ tagName, properties: { className } }) =>
    (!tag || tagName === tag) && (!name || (Array.isArray(className) && className.includes(name)))
}

function collect(node: Nodes, passes: Test, found: Element[]): Element[] {
  if (node.type === 'element' && passes(node)) found.push(node)
  if (node.type === 'element' || node.type === 'root') for (const child of node.children) collect(child, passes, found)
  return found
}
