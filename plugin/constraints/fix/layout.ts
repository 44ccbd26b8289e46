import type { Element, Parents } from 'hast'
import { isBlock, isLink, isUnread, rankOf, startOf } from '../../html/elements.ts'
import { portableNodes } from '../../html/markup.ts'
import { parsePage } from '../../html/parse.ts'
import { rangeOfElement } from '../../html/range.ts'
import { Scope, skipSpace, skipSpaceBack } from '../../html/scope.ts'
import { Table } from '../../html/table.ts'
import { groupBy } from '../../model/group.ts'
import { memoised } from '../../model/lazy.ts'
import { type DataNode, isLeaf } from '../../model/node.ts'
import type { Range } from '../../model/origin.ts'
import { firstIndex } from '../../model/search.ts'
import type { View } from '../../query/view.ts'

export interface Block extends Range {
  readonly element: Element
  readonly parent: Block | undefined
}

/** What an entry is written as: a block of its own, or a bare stretch such as a name between commas. */
interface Unit extends Range {
  readonly block: Block | undefined
}

/** A text node with letters or digits. */
export interface Words {
  readonly start: number
  /** The start of the outermost inline element around it, or its own. */
  readonly markupStart: number
  readonly isLink: boolean
  readonly value: string
  readonly block: Block | undefined
}

interface Heading {
  readonly start: number
  /** Its text and that of the headings above it, by rank. */
  readonly path: readonly string[]
}

const CONTAINER = /^(?:[uod]l|table|t(?:head|body|foot)|body)$/
const BETWEEN_BREAKS = /^((?:<br[^<>]*>\s*)*)(.*?)(?:\s?<br[^<>]*>\s*)*$/is

export const holds = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end

const indexAfter = (items: readonly { start: number }[], offset: number): number =>
  firstIndex(0, items.length, (index) => (items[index]?.start ?? 0) > offset)

/** A rendered page's blocks, headings and text, by offset. Data nodes keep no tree, so the page is parsed again. */
export class Layout {
  readonly html: string
  readonly tableOf = memoised((table: Element) => new Table(table))
  readonly #blocks: Block[] = []
  readonly #words: Words[] = []
  readonly #headings: Heading[] = []

  constructor(html: string) {
    this.html = html
    this.#visit(parsePage(html), undefined)
  }

  blockOf(element: Element | undefined): Block | undefined {
    return this.#blocks.find((block) => block.element === element)
  }

  /** Whether another block beside it has the same tag and class. */
  hasLikeSibling(block: Block): boolean {
    const lookOf = ({ element }: Block): string => `${element.tagName} ${element.properties.className}`
    return this.#blocks.some(
      (other) => other !== block && other.parent === block.parent && lookOf(other) === lookOf(block),
    )
  }

  /** The lists without items in a range. */
  emptyListsIn(range: Range): Block[] {
    const isEmpty = ({ tagName, children }: Element): boolean =>
      /^[uo]l$/.test(tagName) && children.every(({ type }) => type !== 'element')
    return this.#blocks.filter((block) => holds(range, block) && isEmpty(block.element) && !this.textIn(block))
  }

  /** The blocks that hold a range, innermost first. */
  blocksAround(range: Range): Block[] {
    const blocks: Block[] = []
    for (let block = this.#blocks[indexAfter(this.#blocks, range.start) - 1]; block; block = block.parent) {
      if (holds(block, range)) blocks.push(block)
    }
    return blocks
  }

  /** An expression may read only a part of an item or row, and the rest belongs to the entry all the same. */
  unitOf(entry: View): Unit {
    const range = this.trimmed(entry.node.origin)
    const others = [entry.previousSibling, entry.nextSibling].flatMap((sibling) =>
      sibling?.node.shape === entry.node.shape ? this.trimmed(sibling.node.origin) : [],
    )
    const list = this.trimmed((entry.parentNode ?? entry).node.origin)
    const own = this.blocksAround(range).filter((block) => ![list, ...others].some((other) => holds(block, other)))
    const block =
      own.find(({ element }) => element.tagName === 'li' || element.tagName === 'tr') ??
      own.slice(0, 1).find(({ element }) => !CONTAINER.test(element.tagName))
    if (block) return { ...this.trimmed(block), block }
    const [, lead = '', rest = ''] = BETWEEN_BREAKS.exec(this.html.slice(range.start, range.end)) ?? []
    return { start: range.start + lead.length, end: range.start + lead.length + rest.length, block }
  }

  /** The headings in force at an offset, outermost first. */
  headingsAt(offset: number): string[] {
    return this.#headings[indexAfter(this.#headings, offset - 1) - 1]?.path.filter(Boolean) ?? []
  }

  /** What a reader sees of a range. */
  textIn({ start, end }: Range): string {
    return Scope.of(portableNodes(this.html.slice(start, end), String)).value
  }

  wordsIn({ start, end }: Range): Words[] {
    return this.#words.slice(indexAfter(this.#words, start - 1), indexAfter(this.#words, end - 1))
  }

  /** The last line of words in a range, such as a year in bold or in a row of its own. */
  lastLineIn(range: Range): string {
    const words = this.wordsIn(range)
    const line = words.slice(words.findLastIndex(({ block }) => block !== words.at(-1)?.block) + 1)
    return line.map(({ value }) => value.trim()).join(' ')
  }

  /** An element without its end tag runs on over the white space before the next. */
  trimmed({ start, end }: Range): Range {
    const from = Math.min(skipSpace(this.html, start), end)
    return { start: from, end: skipSpaceBack(this.html, end, from) }
  }

  #visit(parent: Parents, around: Block | undefined, inline: readonly Element[] = []): void {
    for (const node of parent.children) {
      const start = startOf(node)
      if (node.type === 'text' && start !== undefined && /[\p{L}\p{N}]/u.test(node.value)) {
        const from = skipSpace(this.html, start)
        const markupStart = (inline[0] && startOf(inline[0])) ?? from
        this.#words.push({ start: from, markupStart, isLink: inline.some(isLink), value: node.value, block: around })
      }
      if (node.type !== 'element' || isUnread(node)) continue
      const range = isBlock(node) ? rangeOfElement(node) : undefined
      const block = range && { ...range, element: node, parent: around }
      if (block) this.#add(block)
      this.#visit(node, block ?? around, isBlock(node) ? [] : [...inline, node])
    }
  }

  #add(block: Block): void {
    this.#blocks.push(block)
    const rank = rankOf(block.element)
    if (rank === 0) return
    const path = this.#headings.at(-1)?.path.slice(0, rank) ?? []
    path[rank] = Scope.of(block.element).value
    this.#headings.push({ start: block.start, path })
  }
}

/** Leaves by label, however deep they lie. */
export type Fields = ReadonlyMap<string, readonly DataNode[]>

/** An entry of a list, as data and as markup. */
export interface Entry {
  readonly view: View
  readonly fields: Fields
  readonly layout: Layout
  readonly unit: Unit
}

export const entryAt = (view: View, layout: Layout): Entry => ({
  view,
  fields: fieldsOf(view.node),
  layout,
  unit: layout.unitOf(view),
})

const leavesOf = (node: DataNode): DataNode[] => [
  ...(node.value && (isLeaf(node.shape) || node.shape.hasValue) ? [node] : []),
  ...[...node.attributes, ...node.children].flatMap(leavesOf),
]

export const fieldsOf = (node: DataNode): Fields => groupBy(leavesOf(node), ({ label }) => label)

export const valuesOf = (fields: Fields, label: string): string[] => fields.get(label)?.map(({ value }) => value) ?? []

/** False for a heading's text or a constant, which follow from where the entry stands. */
export const isWrittenIn = (range: Range, { origin }: DataNode): boolean =>
  origin.start < origin.end && range.start <= origin.start && origin.start < range.end

/** The fields that an entry's own markup holds. */
export const writtenFields = ({ fields, unit }: Entry): Fields =>
  new Map([...fields].filter(([, nodes]) => nodes.every((node) => isWrittenIn(unit, node))))
