import type { Element } from 'hast'
import { limits, Quota } from '../model/limits.ts'
import { cellsOf, childElements, isCell, isHidden, isUnread } from './elements.ts'

export interface GridRow {
  readonly element: Element
  readonly inHead: boolean
  /** One cell for each column. A spanning cell stands in every slot that it covers; a short row has none at its end. */
  readonly slots: (Element | undefined)[]
}

/** HTML reads a larger `colspan` as this. */
const WIDEST_SPAN = 1000
/** V8 gives an empty array this much room with its first item, which a long table would pay for in every row. */
const FIRST_GROWTH = 17

/** What the tables of one page share. */
export const slotQuota = (): Quota =>
  new Quota(limits.tableSlots, "slots in a page's tables (rows times columns, spans included)")

/** A `thead`, or a row of nothing but `th`. */
export const isHeaderPart = (element: Element): boolean =>
  element.tagName === 'thead' || (element.tagName === 'tr' && cellsOf(element).every(({ tagName }) => tagName === 'th'))

/** A hidden header still names the columns. */
const isLaidOut = (element: Element): boolean => !isUnread(element) && (!isHidden(element) || isHeaderPart(element))

/** A table's rows by the HTML table model. An inner table belongs to its cell. */
export class Grid {
  readonly rows: GridRow[] = []
  width = 0
  private height = 0
  /** Slots that cells cover, twice where two overlap. */
  private covered = 0
  private spent = 0
  private readonly quota: Quota

  constructor(table: Element, quota: Quota) {
    this.quota = quota
    const parts = childElements(table).filter(isLaidOut)
    const body = parts.filter(({ tagName }) => tagName === 'thead' || tagName === 'tbody')
    for (const group of [table, ...body, ...parts.filter(({ tagName }) => tagName === 'tfoot')]) this.layOut(group)
  }

  private layOut(group: Element): void {
    const inHead = group.tagName === 'thead'
    const elements = childElements(group).filter(({ tagName }) => tagName === 'tr')
    const width = Math.min(elements[0] ? cellsOf(elements[0]).length : 0, FIRST_GROWTH)
    const rows = elements.map((element): GridRow => ({ element, inHead, slots: new Array(width) }))
    this.height += rows.length
    this.grow(0, 0)
    rows.forEach((row, top) => {
      let left = 0
      for (const cell of row.element.children) {
        if (cell.type !== 'element' || !isCell(cell)) continue
        while (left < row.slots.length && row.slots[left]) left++
        left = this.place(cell, rows, top, left)
      }
      if (isLaidOut(row.element)) this.rows.push(row)
    })
  }

  /** Returns the column after the cell. */
  private place(cell: Element, rows: readonly GridRow[], top: number, left: number): number {
    const right = left + Math.min(spanOf(cell.properties.colSpan) || 1, WIDEST_SPAN)
    const bottom = Math.min(top + (spanOf(cell.properties.rowSpan) || rows.length), rows.length)
    this.grow(right, (bottom - top) * (right - left))
    for (let line = top; line < bottom; line++) {
      const { slots } = rows[line] as GridRow
      for (let column = left; column < right; column++) slots[column] ??= cell
    }
    return right
  }

  private grow(width: number, covered: number): void {
    this.width = Math.max(this.width, width)
    this.covered += covered
    const slots = Math.max(this.covered, this.height * this.width)
    this.quota.spend(slots - this.spent)
    this.spent = slots
  }
}

function spanOf(written: unknown): number {
  const span = written === undefined ? 1 : Number.parseInt(String(written), 10)
  return span >= 0 ? span : 1
}
