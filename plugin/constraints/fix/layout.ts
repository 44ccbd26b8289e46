// How a rendered page is laid out: its blocks, headings and text, and which of them make up each entry of a list.

import type { Element, Parents } from 'hast'
import { cellsOf, endOf, isBlock, isHidden, isLink, isUnread, rankOf, startOf } from '../../html/elements.ts'
import { portableNodes } from '../../html/markup.ts'
import { parsePage } from '../../html/parse.ts'
import { rangeOfElement } from '../../html/range.ts'
import { Scope, skipSpace, skipSpaceBack } from '../../html/scope.ts'
import { Table } from '../../html/table.ts'
import { firstIndex, groupBy } from '../../model/collections.ts'
import { memoised } from '../../model/lazy.ts'
import { contains, type Range } from '../../model/origin.ts'
import { type DataNode, isLeaf } from '../../model/page.ts'
import type { View } from '../../query/view.ts'

/** A block element, such as an `li` or a `div`, with its range in the page. */
export interface Block extends Range {
  readonly element: Element
  readonly parent: Block | undefined
}

/** The markup of an entry: a block of its own, or bare text such as a name between commas. */
export interface EntryRange extends Range {
  readonly block: Block | undefined
}

/** A text node with letters or digits. */
export interface TextRun {
  readonly start: number
  /** The start of the outermost inline element around it, or its own. */
  readonly markupStart: number
  readonly isLink: boolean
  readonly value: string
  readonly block: Block | undefined
  /** The end of the innermost hidden element around it, if there is one. */
  readonly hiddenUntil: number | undefined
}

/** A record's values by label, however deep they lie. */
export type Fields = ReadonlyMap<string, readonly DataNode[]>

/** An entry of a list, as data and as markup. */
export interface Entry {
  readonly view: View
  readonly fields: Fields
  readonly layout: Layout
  readonly range: EntryRange
}

interface Heading {
  readonly start: number
  /** Its text and that of the headings above it, by rank. */
  readonly path: readonly string[]
}

const CONTAINER = /^(?:[uod]l|table|t(?:head|body|foot)|body)$/
const BETWEEN_BREAKS = /^((?:<br[^<>]*>\s*)*)(.*?)(?:\s?<br[^<>]*>\s*)*$/is

const indexAfter = (items: readonly { start: number }[], offset: number): number =>
  firstIndex(0, items.length, (index) => (items[index]?.start ?? 0) > offset)

/** The items that start within a range. They must be in the order of the page. */
const startingIn = <Item extends { start: number }>(items: readonly Item[], { start, end }: Range): Item[] =>
  items.slice(indexAfter(items, start - 1), indexAfter(items, end - 1))

/** A rendered page's blocks, headings and text, by offset. Data nodes keep no tree, so the page is parsed again. */
export class Layout {
  readonly html: string
  readonly tableOf = memoised((table: Element) => new Table(table))
  readonly #blocks: Block[] = []
  readonly #textRuns: TextRun[] = []
  readonly #headings: Heading[] = []
  readonly #comments: (Range & { readonly value: string })[] = []

  constructor(html: string) {
    this.html = html
    this.#visit(parsePage(html), undefined, [], undefined)
  }

  entryOf(view: View): Entry {
    return { view, fields: fieldsOf(view.node), layout: this, range: this.#rangeOf(view) }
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
    return startingIn(this.#blocks, range).filter(
      (block) => contains(range, block) && isEmpty(block.element) && !this.textIn(block),
    )
  }

  /** The blocks that hold a range, innermost first. */
  blocksAround(range: Range): Block[] {
    const blocks: Block[] = []
    for (let block = this.#blocks[indexAfter(this.#blocks, range.start) - 1]; block; block = block.parent) {
      if (contains(block, range)) blocks.push(block)
    }
    return blocks
  }

  /** Whether a range begins or ends in the middle of a list or table, as from a heading to the first item under it. */
  cutsList(range: Range): boolean {
    const atEnds = [range.start, range.end - 1].flatMap((start) => this.blocksAround({ start, end: start + 1 }))
    return atEnds.some(
      (block) =>
        !contains(block, range) && !contains(range, this.trimmed(block)) && CONTAINER.test(block.element.tagName),
    )
  }

  /** The headings in force at an offset, outermost first. */
  headingsAt(offset: number): string[] {
    return this.#headings[indexAfter(this.#headings, offset - 1) - 1]?.path.filter(Boolean) ?? []
  }

  /** What a reader sees of a range. */
  textIn({ start, end }: Range): string {
    return Scope.of(portableNodes(this.html.slice(start, end), String)).value
  }

  /** What the author has hidden or commented out in a range, one piece for each text node or comment. */
  withheldTextIn(range: Range): string[] {
    const hidden = this.textRunsIn(range).filter(({ hiddenUntil }) => hiddenUntil !== undefined)
    const comments = startingIn(this.#comments, range).filter(({ value }) => !/^\s*parselet/.test(value))
    return [...hidden, ...comments].map(({ value }) => value.replace(/<[^<>]*>|[*_]/g, ''))
  }

  textRunsIn(range: Range): TextRun[] {
    return startingIn(this.#textRuns, range)
  }

  /** The last line of text in a range, such as a year in bold or in a row of its own. */
  lastLineIn(range: Range): string {
    const visible = this.textRunsIn(range).filter(({ hiddenUntil = Infinity }) => hiddenUntil > range.end)
    // A row with text in several cells, such as "May 3 | No talk", is no label.
    const rowOf = ({ start }: TextRun) =>
      this.blocksAround({ start, end: start }).find(({ element }) => element.tagName === 'tr')
    const isFullRow = (row: Block | undefined): boolean =>
      row !== undefined &&
      contains(range, this.trimmed(row)) &&
      cellsOf(row.element).filter((cell) => Scope.of(cell).value).length > 1
    const runs = visible.slice(0, visible.findLastIndex((run) => !isFullRow(rowOf(run))) + 1)
    const line = runs.slice(runs.findLastIndex(({ block }) => block !== runs.at(-1)?.block) + 1)
    return line.map(({ value }) => value.trim()).join(' ')
  }

  /** A range without white space at its ends. An element without its end tag runs on over the space before the next. */
  trimmed({ start, end }: Range): Range {
    const from = Math.min(skipSpace(this.html, start), end)
    return { start: from, end: skipSpaceBack(this.html, end, from) }
  }

  /** An expression may read only a part of an item or row. The rest belongs to the entry all the same. */
  #rangeOf(entry: View): EntryRange {
    const range = this.trimmed(entry.node.origin)
    const others = [entry.previousSibling, entry.nextSibling].flatMap((sibling) =>
      sibling?.node.shape === entry.node.shape ? this.trimmed(sibling.node.origin) : [],
    )
    const list = this.trimmed((entry.parentNode ?? entry).node.origin)
    const own = this.blocksAround(range).filter((block) => ![list, ...others].some((other) => contains(block, other)))
    const block =
      own.find(({ element }) => element.tagName === 'li' || element.tagName === 'tr') ??
      own.slice(0, 1).find(({ element }) => !CONTAINER.test(element.tagName))
    if (block) return { ...this.trimmed(block), block }
    const [, lead = '', rest = ''] = BETWEEN_BREAKS.exec(this.html.slice(range.start, range.end)) ?? []
    return { start: range.start + lead.length, end: range.start + lead.length + rest.length, block }
  }

  #visit(parent: Parents, block: Block | undefined, inline: readonly Element[], hiddenUntil: number | undefined): void {
    for (const node of parent.children) {
      const start = startOf(node)
      if (node.type === 'comment' && start !== undefined) this.#comments.push({ start, end: start, value: node.value })
      if (node.type === 'text' && start !== undefined && /[\p{L}\p{N}]/u.test(node.value)) {
        const from = skipSpace(this.html, start)
        const markupStart = (inline[0] && startOf(inline[0])) ?? from
        const { value } = node
        this.#textRuns.push({ start: from, markupStart, isLink: inline.some(isLink), value, block, hiddenUntil })
      }
      if (node.type !== 'element' || isUnread(node)) continue
      const range = isBlock(node) ? rangeOfElement(node) : undefined
      const own = range && { ...range, element: node, parent: block }
      if (own) this.#add(own)
      this.#visit(
        node,
        own ?? block,
        isBlock(node) ? [] : [...inline, node],
        isHidden(node) ? endOf(node) : hiddenUntil,
      )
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

const leavesOf = (node: DataNode): DataNode[] => [
  ...(node.value && (isLeaf(node.shape) || node.shape.hasValue) ? [node] : []),
  ...[...node.attributes, ...node.children].flatMap(leavesOf),
]

export const fieldsOf = (node: DataNode): Fields => groupBy(leavesOf(node), ({ label }) => label)

export const valuesOf = (fields: Fields, label: string): string[] => fields.get(label)?.map(({ value }) => value) ?? []

/** Whether a value was read from within a range. A heading's text and a constant are not. */
export const isWrittenIn = (range: Range, { origin }: DataNode): boolean =>
  origin.start < origin.end && range.start <= origin.start && origin.start < range.end

/** The fields that an entry's own markup holds. */
export const writtenFields = ({ fields, range }: Entry): Fields =>
  new Map([...fields].filter(([, nodes]) => nodes.every((node) => isWrittenIn(range, node))))
