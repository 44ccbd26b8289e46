import type { Element } from 'hast'
import { isCell, isUnread, newElement } from './elements.ts'
import { type GridRow, gridOf, slotQuota } from './grid.ts'
import { Scope } from './scope.ts'

export interface Row {
  readonly element: Element
  /** As many as the table is wide; a short row is padded with empty cells. */
  readonly cells: readonly Element[]
  /** A banner is a title above the header, or a label between rows. */
  kind: 'blank' | 'banner' | 'header' | 'data'
  /** For a data row, the nearest header rows above it. */
  header: Header | undefined
}

export interface Header {
  readonly rows: Row[]
  /** The columns that each name fits, filled in as names are asked for. */
  readonly columns: Map<string, number[]>
}

/** A header's name as `#field` compares it: without regard to case, width, spaces or a closing colon. */
export const headerKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+|:$/g, '')

/** A table's grid, and which rows are headers and which are data. */
export class Table {
  readonly rows: readonly Row[]
  readonly width: number
  private readonly byElement: Map<Element, Row>
  private readonly contents = new Map<Element, Scope>()
  private readonly hasHeader: boolean
  private guessedHeader: Header | undefined

  constructor(table: Element, quota = slotQuota()) {
    const grid = gridOf(table, quota)
    this.width = grid.reduce((widest, { slots }) => Math.max(widest, slots.length), 0)
    this.rows = grid.map((row) => this.classified(row))
    this.byElement = new Map(this.rows.map((row) => [row.element, row]))
    this.hasHeader = this.rows.some(({ kind }) => kind === 'header')
    this.linkHeaders(this.rows)
  }

  rowOf(element: Element): Row | undefined {
    return this.byElement.get(element)
  }

  contentOf(cell: Element): Scope {
    const content = this.contents.get(cell) ?? (isUnread(cell) ? Scope.of([]) : Scope.of(cell))
    this.contents.set(cell, content)
    return content
  }

  /** A row's cells side by side, each as often as it has slots. */
  scopeOf(row: Row): Scope {
    return Scope.of(row.cells, row.element)
  }

  /** The rows that hold records. Where no row is marked as a header, asking for `fields` makes the first one so. */
  records(fields: readonly string[]): Row[] {
    if (fields.length === 0 || this.hasHeader) return this.dataRows
    const [first] = this.guessHeader(fields).rows
    const below = first ? this.dataRows.slice(this.dataRows.indexOf(first) + 1) : []
    return below.filter((row) => !first || !this.repeats(row, first))
  }

  headerOf(row: Row, fields: readonly string[]): Header | undefined {
    return this.hasHeader ? row.header : this.guessHeader(fields)
  }

  /** The header cells above a column that have text, top to bottom, each once. */
  headerCells({ rows }: Pick<Header, 'rows'>, column: number): Element[] {
    return this.filled(rows.map(({ cells }) => cells[column] as Element))
  }

  /** The distinct cells that have text. */
  filled(cells: readonly Element[]): Element[] {
    return [...new Set(cells)].filter((cell) => this.contentOf(cell).text !== '')
  }

  repeats(row: Row, other: Row): boolean {
    const textIn = (cell: Element | undefined): string => (cell ? this.contentOf(cell).text : '')
    return row.cells.every((cell, column) => textIn(cell) === textIn(other.cells[column]))
  }

  private get dataRows(): Row[] {
    return this.rows.filter(({ kind }) => kind === 'data')
  }

  /** A title that fills one cell is passed over, unless it is itself asked for. */
  private guessHeader(fields: readonly string[]): Header {
    if (this.guessedHeader) return this.guessedHeader
    const wanted = fields.map(headerKey)
    const first = this.dataRows.find(({ cells }) => {
      const [only, another] = this.filled(cells)
      return another || this.width === 1 || (only && wanted.includes(headerKey(this.contentOf(only).text)))
    })
    this.guessedHeader = { rows: first ? [first] : [], columns: new Map() }
    return this.guessedHeader
  }

  private classified({ element, inHead, slots }: GridRow): Row {
    const cells = Array.from({ length: this.width }, (_, column) => slots[column] ?? newElement('td'))
    const own = element.children.filter((child): child is Element => child.type === 'element' && isCell(child))
    const isBlank = (cell: Element): boolean => this.contentOf(cell).isBlank
    const row: Row = { element, cells, kind: 'data', header: undefined }
    if (own.every(isBlank)) row.kind = 'blank'
    else if (this.width > 1 && cells.every((cell) => cell === cells[0])) row.kind = 'banner'
    else if (inHead || isHeading(own, isBlank)) {
      const isTitle = this.width > 1 && cells.every((cell) => cell === cells[0] || isBlank(cell))
      row.kind = isTitle ? 'banner' : 'header'
    }
    return row
  }

  private linkHeaders(rows: readonly Row[]): void {
    let header: Header | undefined
    let isOpen = false
    for (const row of rows) {
      if (row.kind === 'data' && header?.rows.some((other) => this.repeats(row, other))) row.kind = 'banner'
      if (row.kind === 'header' && header && isOpen) header.rows.push(row)
      else if (row.kind === 'header') header = { rows: [row], columns: new Map() }
      else row.header = header
      if (row.kind !== 'blank') isOpen = row.kind === 'header'
    }
  }
}

/** All `th` but for empty cells. One `th` before empty `td`s heads a row, not the columns. */
function isHeading(own: readonly Element[], isBlank: (cell: Element) => boolean): boolean {
  if (!own.every((cell) => cell.tagName === 'th' || isBlank(cell))) return false
  return own.length === 1 || own.slice(1).some((cell) => cell.tagName === 'th')
}
