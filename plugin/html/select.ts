import type { Element, Nodes } from 'hast'
import { lazyPackage } from '../model/lazy.ts'
import { Refusal } from '../model/limits.ts'

const selecting = lazyPackage<typeof import('hast-util-select')>('hast-util-select')

/** `tag`, `.class` or `tag.class`: most selectors, and not worth the time that a selector engine takes to load and run. */
const SIMPLE = /^(?=.)([a-z][a-z\d]*)?(?:\.([A-Za-z_][\w-]*))?$/

/** The elements that a CSS selector matches, `tree` itself included, in document order. */
export function selectAll(selector: string, tree: Nodes): Element[] {
  const simple = SIMPLE.exec(selector)
  if (simple) return collect(tree, simple[1], simple[2], [])
  try {
    return selecting().selectAll(selector, tree)
  } catch (error) {
    throw new Refusal(`Expected a CSS selector, not \`${selector}\`: ${(error as Error).message}`, 'selector')
  }
}

function collect(node: Nodes, tag: string | undefined, name: string | undefined, found: Element[]): Element[] {
  if (node.type === 'element' && (!tag || node.tagName === tag)) {
    const { className } = node.properties
    if (!name || (Array.isArray(className) && className.includes(name))) found.push(node)
  }
  if (node.type === 'element' || node.type === 'root')
    for (const child of node.children) collect(child, tag, name, found)
  return found
}
