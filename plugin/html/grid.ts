import type { Element } from 'hast'
import { limits, Quota } from '../model/limits.ts'
import { isCell, isUnread } from './elements.ts'

export interface GridRow {
  readonly element: Element
  readonly inHead: boolean
  /** One cell for each column. A spanning cell stands in every slot that it covers; a short row ends early. */
  readonly slots: readonly (Element | undefined)[]
}

/** HTML reads a larger `colspan` as this. */
const WIDEST_SPAN = 1000

const childrenOf = (parent: Element): Element[] =>
  parent.children.filter((child): child is Element => child.type === 'element')

/** What the tables of one page share. */
export const slotQuota = (): Quota =>
  new Quota(limits.tableSlots, "slots in a page's tables (rows times columns, spans included)")

interface Size {
  rows: number
  width: number
  /** Slots that cells cover, twice where two overlap. */
  filled: number
  spent: number
}

/** A table's rows by the HTML table model. An inner table belongs to its cell. */
export function gridOf(table: Element, quota: Quota): GridRow[] {
  const parts = childrenOf(table).filter((part) => !isUnread(part))
  const named = (tagName: string): Element[] => parts.filter((part) => part.tagName === tagName)
  const body = parts.filter(({ tagName }) => tagName === 'thead' || tagName === 'tbody')
  const size = { rows: 0, width: 0, filled: 0, spent: 0 }
  return [table, ...body, ...named('tfoot')].flatMap((group) => layOut(group, size, quota))
}

function layOut(group: Element, size: Size, quota: Quota): GridRow[] {
  const elements = childrenOf(group).filter(({ tagName }) => tagName === 'tr')
  const slots = elements.map((): (Element | undefined)[] => [])
  size.rows += elements.length
  grow(size, quota)
  for (const [top, row] of elements.entries()) {
    let left = 0
    for (const cell of childrenOf(row).filter(isCell)) {
      while (slots[top]?.[left]) left++
      const right = left + Math.min(spanOf(cell.properties.colSpan) || 1, WIDEST_SPAN)
      const covered = slots.slice(top, top + (spanOf(cell.properties.rowSpan) || slots.length))
      size.width = Math.max(size.width, right)
      size.filled += covered.length * (right - left)
      grow(size, quota)
      for (const line of covered) for (let column = left; column < right; column++) line[column] ??= cell
      left = right
    }
  }
  const inHead = group.tagName === 'thead'
  return elements.flatMap((element, index) => (isUnread(element) ? [] : { element, inHead, slots: slots[index] ?? [] }))
}

function grow(size: Size, quota: Quota): void {
  const slots = Math.max(size.filled, size.rows * size.width)
  quota.spend(slots - size.spent)
  size.spent = slots
}

function spanOf(written: unknown): number {
  const span = Number.parseInt(String(written ?? 1), 10)
  return span >= 0 ? span : 1
}
