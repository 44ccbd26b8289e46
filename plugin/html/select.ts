import type { Element, Nodes } from 'hast'
import { lazyPackage } from '../model/lazy.ts'

const selecting = lazyPackage<typeof import('hast-util-select')>('hast-util-select')

/** The elements that a CSS selector matches, `tree` itself included, in document order. Throws on a bad selector. */
export const selectAll = (selector: string, tree: Nodes): Element[] => selecting().selectAll(selector, tree)
