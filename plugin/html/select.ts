import type { Element, Nodes } from 'hast'
import { lazyPackage } from '../model/lazy.ts'
import { Refusal } from '../model/limits.ts'

const selecting = lazyPackage<typeof import('hast-util-select')>('hast-util-select')

/** The elements that a CSS selector matches, `tree` itself included, in document order. */
export function selectAll(selector: string, tree: Nodes): Element[] {
  try {
    return selecting().selectAll(selector, tree)
  } catch (error) {
    throw new Refusal(`Expected a CSS selector, not \`${selector}\`: ${(error as Error).message}`, 'selector')
  }
}
