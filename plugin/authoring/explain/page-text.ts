import type { Element, Parents } from 'hast'
import { isHidden } from '../../html/elements.ts'
import { parsePage } from '../../html/parse.ts'
import { Ranges, rangeOfElement } from '../../html/range.ts'
import { Scope, skipSpace, skipSpaceBack } from '../../html/scope.ts'
import { NOWHERE, type Range } from '../../model/origin.ts'
import { firstIndex } from '../../model/search.ts'

/** A page's text as a reader sees it, and the way there from the origins that the evaluator gives. */
export class PageText {
  readonly text: string
  /** Where in the page each character of `text` stands. */
  readonly sources: Uint32Array
  /** The offsets of `text` that are not white space, in the page's order, which a parser may have changed. */
  private readonly order: Uint32Array

  /** A hidden element is shown if one of the `used` offsets lies in it. */
  constructor(html: string, used: readonly number[]) {
    const tree = parsePage(html)
    reveal(tree, Float64Array.from(used).sort())
    const scope = Scope.of(tree.children.filter((node) => node.type !== 'doctype'))
    const ranges = new Ranges(html)
    this.text = scope.text
    const sources = new Uint32Array(this.text.length)
    const order: number[] = []
    for (let at = 0; at < this.text.length; at = skipSpace(this.text, at + 1)) {
      sources[at] = ranges.ofText(scope, at, at + 1).start
      order.push(at)
    }
    this.sources = sources
    this.order = Uint32Array.from(order.sort((a, b) => (sources[a] as number) - (sources[b] as number)))
  }

  /** The part of `text` that a range of the page holds. An empty one lies where the next text begins. */
  rangeOf(origin: Range): Range {
    const [first, after] = [this.indexAt(origin.start), this.indexAt(origin.end)]
    const start = this.order[first] ?? this.text.length
    const end = after > first ? (this.order[after - 1] as number) + 1 : start
    return { start, end: Math.max(start, end) }
  }

  trimmed({ start, end }: Range): Range {
    const from = Math.min(skipSpace(this.text, start), end)
    return { start: from, end: skipSpaceBack(this.text, end, from) }
  }

  private indexAt(source: number): number {
    return firstIndex(0, this.order.length, (index) => (this.sources[this.order[index] as number] as number) >= source)
  }
}

function reveal(parent: Parents, used: Float64Array): void {
  for (const node of parent.children) {
    if (node.type !== 'element') continue
    if (isHidden(node) && isUsed(node, used)) node.properties = { ...node.properties, hidden: false, style: undefined }
    reveal(node, used)
  }
}

function isUsed(element: Element, used: Float64Array): boolean {
  const { start, end } = rangeOfElement(element) ?? NOWHERE
  return (used[firstIndex(0, used.length, (index) => (used[index] as number) >= start)] ?? Infinity) < end
}
