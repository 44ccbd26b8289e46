// What a page hides stays out of the data. The markup alone cannot tell a tab from a hidden card, or a hidden entry
// from a sort key, so both questions are settled here by what the expression has read.

import type { Element } from 'hast'
import { childElements, isCell, isLink, signatureOf, tags } from '../html/elements.ts'
import { isHeaderPart } from '../html/grid.ts'
import { type Box, isFoldedNote } from '../html/hidden.ts'
import { rangeOfElement } from '../html/range.ts'
import { Scope } from '../html/scope.ts'
import { isScriptUrl } from '../html/url.ts'
import { firstIndex } from '../model/collections.ts'
import { kept, memoised } from '../model/lazy.ts'
import { Message } from '../model/message.ts'
import { contains, NOWHERE, overlaps, type Range, type Rendering } from '../model/origin.ts'
import type { DataNode } from '../model/page.ts'
import { counted } from '../model/wording.ts'
import { notesOf, type Outcome } from './outcome.ts'

/** Inside a larger record, a box is a list if its entries are at least this share of its text. */
const LIST_SHARE = 0.6
const ITEM_TAGS = tags('li dt tr tbody')

const isInside = (inner: Range, outer: Range): boolean => contains(outer, inner) && !contains(inner, outer)

/** A box, and where it is in the page. */
interface PlacedBox extends Range {
  readonly box: Box
  /** The nearest box around this one. */
  outer?: PlacedBox | undefined
}

/** What one expression made of one box. */
interface BoxUse {
  /** The number and the length of the outermost repeated nodes inside it. */
  entries: number
  characters: number
  /** Some other node was read from inside it. */
  isRead: boolean
  /** A repeated node covers it. */
  isInRecord: boolean
  /** A value or a known kind of record covers it, so it is certainly no list. */
  isInEntry: boolean
}

/** The boxes that turned out to be an entry or a part of one. The page must be read again with those hidden. */
export function boxesInEntries(boxes: readonly Box[], outcomes: readonly Outcome[]): Set<Element> {
  const placed = boxes
    .map((box): PlacedBox => ({ box, ...(rangeOfElement(box.hidden) ?? NOWHERE) }))
    .sort((a, b) => a.start - b.start)
  for (const [index, box] of placed.entries()) {
    box.outer = placed[index - 1]
    while (box.outer && !contains(box.outer, box)) box.outer = box.outer.outer
  }
  const uses = placed.length === 0 ? [] : outcomes.flatMap((outcome) => [...usesOf(placed, outcome)])
  return new Set(uses.filter(([{ box }, use]) => !isList(box, use)).map(([{ box }]) => box.hidden))
}

/** The boxes inside the annotated element that its nodes and its failed entries touch. */
function usesOf(boxes: readonly PlacedBox[], outcome: Outcome): Map<PlacedBox, BoxUse> {
  const uses = new Map<PlacedBox, BoxUse>()
  const annotated = outcome.maker.originOf(outcome.scope)
  const touched = (range: Range): PlacedBox[] => overlapping(boxes, range).filter((box) => !contains(box, annotated))
  const useOf = (box: PlacedBox): BoxUse =>
    kept(uses, box, () => ({ entries: 0, characters: 0, isRead: false, isInRecord: false, isInEntry: false }))
  const visit = (node: DataNode, record: Range | undefined): void => {
    const { origin, shape, value } = node
    for (const box of overlaps(origin, annotated) ? touched(origin) : []) {
      const use = useOf(box)
      if (!isInside(origin, box)) {
        use.isInEntry ||= shape.kind !== undefined || value !== ''
        use.isInRecord ||= shape.repeats
      } else if (shape.repeats && !(record && isInside(record, box))) {
        use.entries++
        use.characters += node.text.length
      } else use.isRead = true
    }
    for (const part of [...node.attributes, ...node.children]) visit(part, shape.repeats ? origin : record)
  }
  for (const node of outcome.nodes) visit(node, undefined)
  for (const { entry } of notesOf(outcome, 'failure')) {
    const origin = outcome.maker.originOf(entry)
    for (const box of touched(origin)) useOf(box).isInEntry ||= contains(origin, box)
  }
  return uses
}

function isList({ shown, isCertain }: Box, { entries, characters, isRead, isInRecord, isInEntry }: BoxUse): boolean {
  if (isInEntry) return false
  if (isInRecord) return characters >= LIST_SHARE * Scope.of(shown).text.length
  return isCertain || entries > 1 || (entries === 0 && !isRead)
}

function overlapping(boxes: readonly PlacedBox[], range: Range): PlacedBox[] {
  const [first, after] = [firstFrom(boxes, range.start), firstFrom(boxes, range.end)]
  const found = boxes.slice(first, after)
  for (let box = boxes[first - 1]; box; box = box.outer) if (box.end > range.start) found.push(box)
  return found
}

const firstFrom = (ranges: readonly Range[], offset: number): number =>
  firstIndex(0, ranges.length, (index) => (ranges[index] as Range).start >= offset)

/**
 * The hidden elements that the expression would probably have read: one that is like a visible entry beside it, a link
 * or a cell of an entry, or what a `#css` asks for. A sort key or a folded abstract is none of these.
 */
export function hiddenEntries({ scope, nodes, page }: Outcome): Element[] {
  const { hidden } = scope.reading
  if (hidden.length === 0) return []
  const entries = recordsAmong(nodes)
  const records = entries.map(({ origin }) => origin).sort((a, b) => a.start - b.start)
  const readsLinks = nodes.some(({ shape }) => shape.fields.some(({ kind }) => kind === 'link'))
  const holdsRecord = (element: Element): boolean => {
    const range = rangeOfElement(element) ?? NOWHERE
    return (records[firstFrom(records, range.start)]?.end ?? Infinity) <= range.end
  }
  /** How far the last record that begins before an element goes on past its start; 0 if it ends just there. */
  const reachPast = (element: Element): number => {
    const { start } = rangeOfElement(element) ?? NOWHERE
    return (records[firstFrom(records, start + 1) - 1]?.end ?? -1) - start
  }
  // A whole page has hidden menus and banners too, but those do not stand between its entries.
  const isAmongRecords = (element: Element): boolean => {
    const before = firstFrom(records, rangeOfElement(element)?.start ?? 0)
    return scope.element?.tagName !== 'body' || (before > 0 && before < records.length)
  }
  const usualLength = entries.reduce((sum, { text }) => sum + text.length, 0) / entries.length
  const isAsLongAsRecords = (element: Element): boolean => {
    const { length } = Scope.of(element).text
    return length * 2 >= usualLength && length <= usualLength * 2
  }
  const entrySignatures = memoised(
    (parent: Element) => new Set(childElements(parent).filter(holdsRecord).map(likenessOf)),
  )
  const isEntry = (element: Element, parent: Element | undefined): boolean => {
    if (parent && entrySignatures(parent).has(likenessOf(element))) return true
    if (isCell(element) || leadsAway(element)) return readsLinks || reachPast(element) >= 0 || records.length === 0
    if (readsLinks && Scope.of(element).marks.some((mark) => leadsAway(mark.element))) return true
    if (reachPast(element) <= 0 && isAmongRecords(element) && isAsLongAsRecords(element)) return true
    return ITEM_TAGS.has(element.tagName) && (records.length === 0 || (parent !== undefined && holdsRecord(parent)))
  }
  const isSelected = (element: Element): boolean => page.isSelected(element) || childElements(element).some(isSelected)
  return hidden
    .filter(
      ({ element, parent }) =>
        isSelected(element) || (!isFoldedNote(element) && !isHeaderPart(element) && isEntry(element, parent)),
    )
    .map(({ element }) => element)
    .filter((element) => isLink(element) || !isBlankOrButton(Scope.of(element)))
}

/** Items are alike whatever their classes; other elements must share the first one. */
const likenessOf = (element: Element): string =>
  ITEM_TAGS.has(element.tagName) ? element.tagName : signatureOf(element)

/** A link to another page or file, and no button for a script. */
const leadsAway = (element: Element): boolean =>
  isLink(element) && !`${element.properties.href}`.startsWith('#') && !isScriptUrl(`${element.properties.href}`)

/** It has nothing to read, or only a button such as `<a href="#">Show less</a>`. */
const isBlankOrButton = (scope: Scope): boolean =>
  scope.isBlank ||
  scope.marks.some((mark) => isLink(mark.element) && !leadsAway(mark.element) && scope.inside(mark).text === scope.text)

/** The repeated nodes. The parts of a known kind of record, such as a paper's authors, do not count. */
const recordsAmong = (nodes: readonly DataNode[]): DataNode[] =>
  nodes.flatMap((node) =>
    node.shape.kind ? node : [...(node.shape.repeats ? [node] : []), ...recordsAmong(node.children)],
  )

/** One warning for all the hidden entries of a page. */
export function hiddenWarning(elements: ReadonlySet<Element>, rendering: Rendering): Message[] {
  const [first] = elements
  if (!first) return []
  const others = elements.size > 1 ? `, like ${counted(elements.size - 1, 'other')} on this page` : ''
  return [
    new Message({
      rule: 'hidden-entry',
      severity: 'warning',
      reason: `This <${first.tagName}> is hidden, so it is left out${others}`,
      note: 'To read it, add `parselet-hidden` to it or to an element around it. To leave it out in silence, add `parselet-ignore`.',
      at: rendering.locate(rangeOfElement(first) ?? NOWHERE),
    }),
  ]
}
