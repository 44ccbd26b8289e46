import type { ElementContent, Root } from 'hast'
import { limits, tooDeep } from '../../model/limits.ts'
import { endOf, type Located, startOf } from '../elements.ts'
import { TreeBuilder } from './builder.ts'
import { TokenReader } from './token-reader.ts'

/** With `annotated`, a tree may lack what the page's own annotations cannot see. */
export type TreeExtent = 'whole' | 'annotated'

/**
 * The tree that the standard parser would build, as far as expressions can tell, in a fraction of the time. Undefined
 * for a page that is irregular: one in which a browser would move, reopen or drop elements.
 */
export function parseQuickly(html: string, extent: TreeExtent): Root | undefined {
  const builder = new TreeBuilder(extent === 'whole')
  new TokenReader(html, builder, new KeepFilter(html, extent === 'whole')).read()
  refuseEndlessReopening(html, builder.leftOpen)
  return builder.finish(html.length)
}

/**
 * The standard parser's tree, with nodes that are laid out as the quick parser's are. When the engine meets nodes of a
 * second layout, it compiles all code that reads them again, and that code is slower.
 */
export function inQuickForm(tree: Root): Root {
  return { ...tree, children: tree.children.map((node) => (node.type === 'doctype' ? node : copyOf(node))) }
}

function copyOf(node: ElementContent): ElementContent & Located {
  const [from, to] = [startOf(node), endOf(node)]
  if (node.type !== 'element') return { type: node.type, value: node.value, from, to }
  if (node.content) return { ...node, from, to }
  const children: ElementContent[] = []
  for (const child of node.children) children.push(copyOf(child))
  return { type: 'element', tagName: node.tagName, properties: node.properties, children, from, to }
}

/** A browser reopens each different unclosed formatting tag but `a` in every later block, one inside the other. */
function refuseEndlessReopening(html: string, leftOpen: readonly number[]): void {
  const different = new Set<string>()
  for (const at of leftOpen) {
    const tag = html.slice(at, html.indexOf('>', at))
    if (!/^<a\s/i.test(tag) && different.add(tag).size > limits.markupDepth) throw tooDeep(at)
  }
}

const MENTION = /parselet/i
/** A mention of Parselet, or a tag that affects the whole page wherever it stands. */
const NEEDED = /parselet|<(?:base|body|frameset|html|title)/gi
const SHORTEST_MENTION = 'parselet'.length

/**
 * Tells which parts of a page its own annotations can see: the annotated and the hidden elements, headings, tables (for the rows of
 * an annotated one), `title` and `base`. The rest need not be built, and after the last of them not even read.
 */
export class KeepFilter {
  /** Everything matters. */
  private isWhole: boolean
  private readonly html: string
  /** Until the first mention there is surely more to come, and looking ahead would be wasted. */
  private hasMentioned = false
  /** Where `NEEDED` next matches, or infinity. */
  private next = -1

  constructor(html: string, isWhole: boolean) {
    this.html = html
    this.isWhole = isWhole
  }

  /** Must be asked of each start tag in turn. */
  ofStartTag(name: string, isNeeded: boolean, isMentioned: boolean): boolean {
    const isFrame = name === 'html' || name === 'head' || name === 'body'
    if (isFrame && (isMentioned || isNeeded)) this.isWhole = true
    const isWanted =
      isMentioned || isNeeded || name === 'table' || name === 'title' || name === 'base' || name === 'meta'
    return this.isWhole || isWanted
  }

  /** A comment's list may go on in the elements after it, so from such a comment on everything matters. */
  ofComment(start: number, end: number): boolean {
    const isMentioned = this.mentions(start, end)
    this.isWhole ||= isMentioned
    return this.isWhole
  }

  /** Nothing from this offset on can matter, provided that the page has its title. */
  endsBefore(at: number): boolean {
    if (this.isWhole || !this.hasMentioned) return false
    if (this.next < at) {
      NEEDED.lastIndex = at
      this.next = NEEDED.exec(this.html)?.index ?? Infinity
    }
    return this.next === Infinity
  }

  /** Whether a comment, or the name of an attribute, speaks to Parselet. */
  mentions(start: number, end: number): boolean {
    const isMention = end - start >= SHORTEST_MENTION && MENTION.test(this.html.slice(start, end))
    this.hasMentioned ||= isMention
    return isMention
  }
}
