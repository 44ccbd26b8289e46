// Finds the lines of each record. Every record has one anchor line, such as the line with a person's name. Between two
// anchors, the records part where the markup parts most strongly.

import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/collections.ts'
import type { PageContext } from '../../component.ts'
import { isAnnotated, itemOf, type TaggedLine } from './tagger.ts'

/** The lines of one record. `from`, `anchor` and `to` are places in the array that was divided, `to` excluded. */
export interface LineGroup {
  readonly from: number
  readonly anchor: number
  readonly to: number
}

const LONGEST_LABEL = 40

const firstFieldOf = ({ phrases }: TaggedLine): string | undefined =>
  phrases.find(({ field }) => field !== 'other')?.field

/** Whether a line begins a list item or a table row. */
export function beginsItem(lines: readonly TaggedLine[], at: number): boolean {
  const opened = lines[at]?.blocks.find((mark, depth) => mark !== lines[at - 1]?.blocks[depth])
  return opened?.element.tagName === 'li' || opened?.element.tagName === 'tr'
}

/**
 * Gives each anchor its lines. A record ends where the next list item, row or card begins, unless `goesOn` says of the
 * lines so far that it takes the next one too.
 */
export function groupLines(
  lines: readonly TaggedLine[],
  anchors: readonly number[],
  goesOn: (group: LineGroup) => boolean = () => false,
): LineGroup[] {
  const gapAt = (at: number): number => (at > 0 && lines[at] ? lines[at].gap : Number.POSITIVE_INFINITY)
  const strongestGap = (after: number, upTo: number): number => {
    let strongest = gapAt(upTo)
    for (let at = after + 1; at < upTo; at++) strongest = Math.max(strongest, gapAt(at))
    return strongest
  }
  const groups: LineGroup[] = []
  for (const [index, anchor] of anchors.entries()) {
    const floor = groups.at(-1)?.to ?? 0
    const next = anchors[index + 1] ?? lines.length
    // The weaker of the two gaps is the one between records. The other may also part two sections.
    const above = strongestGap(anchors[index - 1] ?? -1, anchor)
    const between = Math.min(above, strongestGap(anchor, next))
    // A record that has no neighbour ends with its list item.
    const nextItem =
      anchors.length === 1 && itemOf(lines[anchor] as TaggedLine)
        ? lines.findIndex((_, at) => at > anchor && beginsItem(lines, at))
        : -1
    const level = nextItem < 0 ? between : gapAt(nextItem)
    let from = anchor
    while (from > floor && gapAt(from) < level) from--
    let hasParts = from < anchor
    while (
      !hasParts &&
      from > floor &&
      (gapAt(from) === level || gapAt(from) < above) &&
      leadsRecord(lines, from, anchor)
    )
      from--
    // Where all gaps are alike, as between plain paragraphs, the next record opens with the field that this one did.
    const opening = from < anchor ? firstFieldOf(lines[from] as TaggedLine) : undefined
    let to = anchor + 1
    for (; to < next && gapAt(to) <= level; to++) {
      const line = lines[to] as TaggedLine
      if (gapAt(to) < level) hasParts = true
      else if (goesOn({ from, anchor, to })) continue
      else if (hasParts || line.rank || beginsItem(lines, to) || (opening && firstFieldOf(line) === opening)) break
    }
    groups.push({ from, anchor, to })
  }
  return groups
}

/** Whether the line before `from` has a field that the record lacks: a role on a line of its own above a name. */
function leadsRecord(lines: readonly TaggedLine[], from: number, anchor: number): boolean {
  const line = lines[from - 1] as TaggedLine
  const field = firstFieldOf(line)
  const isNew = lines.slice(from, anchor + 1).every(({ phrases }) => phrases.every((phrase) => phrase.field !== field))
  const isWholeEntry = line.gap >= (lines[from] as TaggedLine).gap
  return field !== undefined && isNew && isWholeEntry && !lines[from]?.rank
}

/** The markup of some lines: the element that holds just them, such as their `li`, or else their stretch of text. */
export function markupOf(lines: readonly TaggedLine[], scope: Scope): Scope {
  const [first, last] = [lines[0] as TaggedLine, lines.at(-1) as TaggedLine]
  const exact = first.blocks.filter((mark) => scope.startOf(mark) === first.start && scope.endOf(mark) === last.end)
  const item = itemOf(first)
  const holder =
    item && exact.includes(item)
      ? item
      : exact.find(({ element }) => !/^(?:ul|ol|dl|table|tbody)$/.test(element.tagName))
  return holder ? scope.inside(holder) : scope.slice(first.start, last.end)
}

/**
 * For each line, the nearest line above it that is a heading or does a heading's job. `isInRecord` excludes those that
 * are part of a record, such as a card's own heading.
 */
export function sectionLines(
  lines: readonly TaggedLine[],
  isInRecord: (line: TaggedLine) => boolean,
): (TaggedLine | undefined)[] {
  let section: TaggedLine | undefined
  return lines.map((line, at) => {
    const above = section
    if (!isInRecord(line) && (line.rank ? line.place === 0 : looksLikeHeading(line, lines[at + 1]))) section = line
    return above
  })
}

/** A row that spans the table, or a few words in bold or above a list that name a group or a year: "PhD students". */
function looksLikeHeading(line: TaggedLine, next: TaggedLine | undefined): boolean {
  if (line.text.length > LONGEST_LABEL || !next || line.phrases.some(({ link, isLabel }) => link || isLabel))
    return false
  if (line.cell) return line.cell.column === 0 && Number(line.cell.element.properties.colSpan) > 1
  const namesGroup = line.phrases.some(({ type, features }) => type === 'year' || features.includes('has posts'))
  const standsOut = line.phrases.every(({ emphasis }) => emphasis) || next.blocks.length > line.blocks.length
  return namesGroup && standsOut && line.gap >= next.gap
}

/** The text of the section that a record lies in. Its heading may stand before the annotated element. */
export function sectionOf(line: TaggedLine | undefined, scope: Scope, page: PageContext): Scope | undefined {
  if (!line) return page.headingAbove(scope, scope.start)
  return scope.slice(line.start, /[:：]$/.test(line.text) ? line.end - 1 : line.end)
}

/** The items and rows that have no record, in the annotated list itself or among siblings that mostly have one. */
export function itemsLeftOut(
  lines: readonly TaggedLine[],
  isRead: (line: TaggedLine) => boolean,
  scope: Scope,
): Scope[] {
  const isHeader = ({ cell, phrases }: TaggedLine): boolean =>
    cell !== undefined &&
    (cell.element.tagName === 'th' || Number(cell.element.properties.colSpan) > 1 || phrases[0]?.isLabel === true)
  return [...groupBy(lines.filter(itemOf), (line) => itemOf(line)?.parent)].flatMap(([list, own]) => {
    const items = [...groupBy(own, (line) => itemOf(line) as Mark)]
    // An item that only labels the items inside it has lost nothing.
    const holdsOthers = (item: Mark, last: TaggedLine): boolean => scope.endOf(item) > last.end
    const unread = items.filter(
      ([item, some]) => !some.some(isRead) && !some.some(isHeader) && !holdsOthers(item, some.at(-1) as TaggedLine),
    )
    return isAnnotated(list, scope) || unread.length * 3 < items.length
      ? unread.map(([item]) => scope.inside(item))
      : []
  })
}

/** The address of a link as the data has it. It is empty for a mail address, a phone number or a place in the page. */
export function pageLinkedBy(mark: Mark | undefined, page: PageContext): string {
  const href = mark && isLink(mark.element) ? String(mark.element.properties.href).trim() : ''
  return /^(?:$|#|mailto:|tel:)|^[^/]+@/i.test(href) ? '' : page.resolveUrl(href)
}
