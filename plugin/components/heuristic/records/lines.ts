// A page as a series of lines, each with the markup around it. People and events are read from these.
import type { Element } from 'hast'
import { isBlock, isCell, isLink, rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import type { PageContext } from '../../component.ts'
import { monthNamed } from '../../exact/values/calendar.ts'
import { furnitureIn } from '../entries/furniture.ts'

/** The text of a block element or a cell, or a part of it between `<br>`s. Offsets are into the scope's text. */
export interface Line {
  readonly index: number
  readonly start: number
  end: number
  text: string
  /** The block elements that it lies in, outermost first. */
  readonly blocks: readonly Mark[]
  /** The other elements that have text in it, such as links. */
  readonly inline: Mark[]
  /** 1 to 6 in a heading, else 0. */
  readonly rank: number
  /** How many lines of its innermost block come before it. */
  readonly place: number
  /** Where it stands in a table. The header is the text at the top of its column. */
  readonly cell: { readonly element: Element; readonly column: number; readonly header: string } | undefined
  /** How strongly the markup parts it from the line before. Only the order of these numbers means anything. */
  readonly gap: number
  /** An image stands between the line before and its text. */
  readonly followsImage: boolean
}

/** What a gap gains or loses. Each level of nesting outweighs all the rest. */
const GAP = { level: -20, rule: 12, heading: 11, item: 4, image: 2, blankLine: 2, block: 1, afterLabel: -4 }
/** Deeper blocks than these tell nothing more, and would cost each line their number. */
const MOST_BLOCKS = 64
const DAY_OR_YEAR = /^(?:\d\d?\.?|\d{4})$/
const MONTH_LINE = /^([A-Za-zÀ-ž]{3,10})\.?(?:,? \d{4})?$/

/** The lines of a scope, without those of the site's menus, header and footer. */
export function linesOf(scope: Scope, page: PageContext): Line[] {
  const { text } = scope
  const { marks } = scope.reading
  const furniture = new Set(furnitureIn(scope))
  const lines: Line[] = []
  let open: Mark[] = []
  let next = scope.firstMark
  for (const { 0: own, index: start } of text.matchAll(/[^\n]+/g)) {
    const end = start + own.length
    open = open.filter((mark) => scope.endOf(mark) > start)
    const empty: string[] = []
    for (; next < scope.lastMark && scope.startOf(marks[next] as Mark) < end; next++) {
      const mark = marks[next] as Mark
      if (mark.end > mark.start && open.length < MOST_BLOCKS + own.length) open.push(mark)
      else if (scope.startOf(mark) === start && isBefore(mark)) empty.push(mark.element.tagName)
    }
    if (open.some((mark) => furniture.has(mark))) continue
    const blocks = open.filter(({ element }) => isBlock(element))
    const inline = open.filter(({ element }) => !isBlock(element))
    const before = lines.at(-1)
    if (before && before.end + 2 >= start && continuesDate(before.text, own)) {
      before.end = end
      before.text = text.slice(before.start, end).replaceAll('\n', ' ')
      before.inline.push(...inline)
      continue
    }
    const rank = Math.max(0, ...blocks.map(({ element }) => rankOf(element)))
    const place = before && before.blocks.at(-1) === blocks.at(-1) ? before.place + 1 : 0
    const gap = before ? gapBefore(blocks, before, empty, text[start - 2] === '\n') : Number.POSITIVE_INFINITY
    const cell = cellOf(blocks, page)
    lines.push({
      index: lines.length,
      start,
      end,
      text: own,
      blocks,
      inline,
      rank,
      place,
      cell,
      gap,
      followsImage: empty.includes('img'),
    })
  }
  return lines
}

/** An element without text lies where the next text begins, even if it is the last thing in the block before. */
function isBefore(mark: Mark): boolean {
  const holder = textHolderOf(mark)
  return !holder || holder.end > mark.start
}

/** The innermost element around one that has text. */
function textHolderOf({ parent }: Mark): Mark | undefined {
  let holder = parent
  while (holder && holder.end === holder.start) holder = holder.parent
  return holder
}

/** A card may show its date as a calendar leaf, with `12`, `Mar` and `2024` each in a box. */
function continuesDate(before: string, own: string): boolean {
  // A narrow cell may break a range: `2017/10/19`, then `～20`.
  if (/^[～〜~–]\d/.test(own) && own.length < 16) return /[\d日)）]$/.test(before)
  if (before.length > 14 || own.length > 16) return false
  const isMonth = (text: string): boolean => monthNamed(MONTH_LINE.exec(text)?.[1] ?? '') !== undefined
  if (/^\d\d?\.?$/.test(before)) return isMonth(own)
  if (!/\d/.test(before)) return isMonth(before) && DAY_OR_YEAR.test(own)
  return /^\d{4}$/.test(own) && isMonth(before.replace(/^\d\d?\.? | \d\d?$/, '')) && !/\d{4}/.test(before)
}

function gapBefore(blocks: readonly Mark[], before: Line, empty: readonly string[], isAfterBlank: boolean): number {
  let shared = 0
  while (shared < blocks.length && blocks[shared] === before.blocks[shared]) shared++
  const [opened, closed] = [blocks[shared]?.element, before.blocks[shared]?.element]
  const rank = opened ? rankOf(opened) : 0
  const isLabel =
    (closed !== undefined && (rankOf(closed) > 0 || closed.tagName === 'dt')) || /[:：]$/.test(before.text)
  return (
    shared * GAP.level +
    Math.max(
      empty.includes('hr') ? GAP.rule : 0,
      rank ? GAP.heading - rank : 0,
      opened && /^(?:li|tr|dt)$/.test(opened.tagName) ? GAP.item : 0,
      empty.includes('img') ? GAP.image : 0,
      isAfterBlank ? GAP.blankLine : 0,
      opened || closed ? GAP.block : 0,
    ) +
    (isLabel && !(rank && rank <= before.rank) ? GAP.afterLabel : 0)
  )
}

function cellOf(blocks: readonly Mark[], page: PageContext): Line['cell'] {
  const cell = blocks.findLast(({ element }) => isCell(element))
  const row = cell?.parent && page.rowOf(cell.parent.element)
  if (!cell || !row) return undefined
  const column = row.cells.indexOf(cell.element)
  // A table without `th` may still have its header in the first row.
  const top = row.header?.rows.at(-1) ?? row.table.rows[0]
  const header = top && top !== row && column >= 0 ? row.table.contentAt(top, column).text : ''
  return { element: cell.element, column, header }
}

/** For each line, its images and links. One without text goes with the line that a reader would give it to. */
export function imagesAndLinksOf(lines: readonly Line[], scope: Scope): Mark[][] {
  const marks = lines.map((): Mark[] => [])
  let at = 0
  for (const mark of scope.marks) {
    if (mark.element.tagName !== 'img' && !isLink(mark.element)) continue
    const start = scope.startOf(mark)
    while (at < lines.length - 1 && (lines[at] as Line).end < start) at++
    const [line, before] = [lines[at], lines[at - 1]]
    // The lines of a menu are missing, and so what stands beside them belongs to no line.
    if (before && start <= before.end + 2 && closesLine(mark)) marks[at - 1]?.push(mark)
    else if (line && line.start <= start && start <= line.end) marks[at]?.push(mark)
  }
  return marks
}

/** An icon closes the text before it. A portrait opens the text after it, unless its box ends first. */
function closesLine(mark: Mark): boolean {
  const holder = textHolderOf(mark)
  if (mark.end > mark.start || (holder && holder.start >= mark.start)) return false
  return (holder !== undefined && holder.end <= mark.start) || isIcon(mark)
}

/** Whether an image, or a link without text, is a small symbol and no photograph. */
export function isIcon({ element }: Mark): boolean {
  const image = [element, ...element.children].find((node) => node.type === 'element' && node.tagName === 'img')
  if (image?.type !== 'element') return true
  const { width, height, src } = image.properties
  return Number(width ?? height) <= 32 || /icon|logo|spacer|bullet|mail|\.svg$/i.test(String(src))
}
