// Finds the lines of each record. Every record has one anchor line, such as the line with a person's name. Between two
// anchors, the records part where the markup parts most strongly.

import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import type { PageContext } from '../../component.ts'
import { isAnnotated, itemOf, type TaggedLine } from './tagger.ts'
import { fieldLabelled } from './words.ts'

/** The lines of one record. `from`, `anchor` and `to` are places in the array that was divided, `to` excluded. */
export interface LineGroup {
  readonly from: number
  readonly anchor: number
  readonly to: number
}

const fieldOf = ({ phrases }: TaggedLine): string | undefined => phrases.find(({ field }) => field !== 'other')?.field

/** The list item or the table row that a line begins. */
export function itemBegunBy(line: TaggedLine, before: TaggedLine | undefined): Mark | undefined {
  const opened = line.blocks.find((mark, depth) => mark !== before?.blocks[depth])
  return opened && /^(?:li|tr)$/.test(opened.element.tagName) ? opened : undefined
}

/**
 * Gives each anchor its lines. `takes` says whether a record goes on into the next list item or row, which it
 * otherwise does not.
 */
export function groupLines(
  lines: readonly TaggedLine[],
  anchors: readonly number[],
  takes: (group: LineGroup) => boolean = () => false,
): LineGroup[] {
  const gapAt = (at: number): number => (at > 0 && lines[at] ? lines[at].gap : Number.POSITIVE_INFINITY)
  const strongest = (after: number, upTo: number): number => {
    let best = upTo
    for (let at = upTo - 1; at > after; at--) if (gapAt(at) > gapAt(best)) best = at
    return best
  }
  const groups: LineGroup[] = []
  let floor = 0
  for (const [index, anchor] of anchors.entries()) {
    const next = anchors[index + 1] ?? lines.length
    const [above, below] = [strongest(anchors[index - 1] ?? -1, anchor), strongest(anchor, next)]
    // The weaker of the two gaps is the one between records. The other may also part two sections.
    const level = Math.min(gapAt(above), gapAt(below))
    let from = anchor
    while (from > floor && gapAt(from) < level) from--
    // Where all gaps are alike, as between plain paragraphs, the first record shows which lines come before the anchor.
    const isFirst = index === 0 || gapAt(above) > level
    while (from > floor && gapAt(from) === level && leadsRecord(lines, from, anchor, isFirst, floor)) from--
    const opening = from < anchor ? fieldOf(lines[from] as TaggedLine) : undefined
    let to = anchor + 1
    for (let hasParts = from < anchor && gapAt(from + 1) < level; to < next && gapAt(to) <= level; to++) {
      const line = lines[to] as TaggedLine
      if (gapAt(to) < level) hasParts = true
      else if (takes({ from, anchor, to })) continue
      else if (hasParts || line.rank || itemBegunBy(line, lines[to - 1]) || (opening && fieldOf(line) === opening))
        break
    }
    groups.push({ from, anchor, to })
    floor = to
  }
  return groups
}

/** Whether the line before `from` has a field of the record whose anchor follows. */
function leadsRecord(
  lines: readonly TaggedLine[],
  from: number,
  anchor: number,
  isFirst: boolean,
  floor: number,
): boolean {
  const line = lines[from - 1] as TaggedLine
  const field = fieldOf(line)
  const isNew = lines.slice(from, anchor + 1).every((own) => own.phrases.every((phrase) => phrase.field !== field))
  const isPlain =
    !itemBegunBy(lines[from] as TaggedLine, line) &&
    !lines[from]?.rank &&
    (from === anchor || (lines[from + 1] as TaggedLine).gap >= (lines[from] as TaggedLine).gap)
  return field !== undefined && isNew && isPlain && (isFirst || from > floor)
}

/** The markup of some lines: the element that holds just them, such as their `li`, or else their stretch of text. */
export function markupOf(lines: readonly TaggedLine[], scope: Scope): Scope {
  const [first, last] = [lines[0] as TaggedLine, lines.at(-1) as TaggedLine]
  const exact = first.blocks.filter((mark) => scope.startOf(mark) === first.start && scope.endOf(mark) === last.end)
  const holder =
    exact.findLast(({ element }) => /^(?:li|tr)$/.test(element.tagName) && element.children.length > 0) ??
    exact.find(({ element }) => !/^(?:ul|ol|dl|table|tbody)$/.test(element.tagName))
  return holder ? scope.inside(holder) : scope.slice(first.start, last.end)
}

/** For each line, the nearest line above it that is a heading or does a heading's job, unless it is part of a record. */
export function sectionLines(
  lines: readonly TaggedLine[],
  isOwnField: (field: string) => boolean,
): (TaggedLine | undefined)[] {
  let section: TaggedLine | undefined
  let isLabel = false
  return lines.map((line, at) => {
    const above = section
    if (line.phrases.some(({ field }) => isOwnField(field))) return above
    const isCardHeading =
      line.rank > 0 &&
      lines[at - 1]?.phrases.some(({ field }) => isOwnField(field)) &&
      line.gap < (lines[at - 1] as TaggedLine).gap
    if (line.rank && !isCardHeading && line.place === 0) [section, isLabel] = [line, false]
    else if (looksLikeLabel(line, lines[at + 1]) && (isLabel || !line.rank)) [section, isLabel] = [line, true]
    return above
  })
}

/** A few words in bold, or a row that spans the table, that name a group or a year: "PhD students", "2023". */
function looksLikeLabel(line: TaggedLine, next: TaggedLine | undefined): boolean {
  if (line.text.length > 40 || !next || fieldLabelled(line.text) || line.phrases.some(({ link }) => link)) return false
  if (Number(line.cell?.element.properties.colSpan) > 1) return line.cell?.column === 0
  const isBold = line.phrases.every(({ features }) => features.some((name) => name.endsWith('markup=b')))
  const namesGroup = line.phrases.some(({ type, features }) => type === 'year' || features.includes('has posts'))
  return namesGroup && !line.cell && (isBold || next.blocks.length > line.blocks.length) && line.gap >= next.gap
}

/** The text of the section that a record lies in. Its heading may stand before the annotated element. */
export function sectionOf(line: TaggedLine | undefined, scope: Scope, page: PageContext): Scope | undefined {
  if (!line) return page.headingAbove(scope, scope.start)
  return scope.slice(line.start, /[:：]$/.test(line.text) ? line.end - 1 : line.end)
}

/** The list items and rows that have no record, although most of their siblings have. */
export function itemsLeftOut(
  lines: readonly TaggedLine[],
  isRead: (line: TaggedLine) => boolean,
  scope: Scope,
): Scope[] {
  const lists = new Map<Mark | undefined, Map<Mark, boolean>>()
  for (const line of lines) {
    const item = itemOf(line)
    const isHeader =
      line.cell &&
      (line.cell.element.tagName === 'th' ||
        fieldLabelled(line.text) ||
        Number(line.cell.element.properties.colSpan) > 1)
    if (!item) continue
    const items = lists.get(item.parent) ?? new Map<Mark, boolean>()
    lists.set(item.parent, items.set(item, items.get(item) || isRead(line) || Boolean(isHeader)))
  }
  return [...lists].flatMap(([list, items]) => {
    const unread = [...items.keys()].filter((item) => !items.get(item))
    return isAnnotated(list, scope) || unread.length * 3 < items.size ? unread.map((item) => scope.inside(item)) : []
  })
}

/** The address of a link as the data has it. It is empty for a mail address, a phone number or a place in the page. */
export function pageLinkedBy(mark: Mark | undefined, page: PageContext): string {
  const href = mark && isLink(mark.element) ? String(mark.element.properties.href).trim() : ''
  return /^(?:$|#|mailto:|tel:)|^[^/]+@/i.test(href) ? '' : page.resolveUrl(href)
}
