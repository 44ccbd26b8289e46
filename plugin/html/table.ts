import type { Element } from 'hast'
import { kept } from '../model/lazy.ts'
import type { Quota } from '../model/limits.ts'
import { cellsOf, isUnseen, newElement } from './elements.ts'
import { Grid, type GridRow, slotQuota } from './grid.ts'
import type { Mark } from './reading.ts'
import { Scope } from './scope.ts'

export interface Row {
  readonly table: Table
  /** Its place in the table's `rows`. */
  readonly index: number
  readonly element: Element
  /** As many as the table is wide; a short row is padded with empty cells. */
  readonly cells: readonly Element[]
  /** A banner is a title above the header, or a label between rows. */
  kind: 'blank' | 'banner' | 'header' | 'data'
  /** For a data row, the nearest header rows above it. */
  header: Header | undefined
  /** For a row whose cells are just those written in it: their marks in the table's content. */
  marks: readonly Mark[] | undefined
}

export interface Header {
  readonly rows: Row[]
  /** The columns that each name fits, filled in as names are asked for. */
  readonly columns: Map<string, number[]>
}

/** What a table can share with the rest of its page. */
interface TableOptions {
  readonly content?: Scope
  readonly quota?: Quota
  /** The table adds its rows here, by their elements. */
  readonly rows?: Map<Element, Row>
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
  private readonly content: Scope
  private readonly byElement: Map<Element, Row>
  private readonly contents = new Map<Element, Scope>()
  private readonly hasHeader: boolean
  private guessedHeader: Header | undefined

  constructor(table: Element, { content = Scope.of(table), quota = slotQuota(), rows = new Map() }: TableOptions = {}) {
    const grid = new Grid(table, quota)
    this.width = grid.width
    this.content = content
    this.byElement = rows
    this.rows = grid.rows.map((row, index) => this.padded(row, index))
    this.markRows(content.firstMark, content.lastMark)
    for (const row of this.rows) row.kind = this.kindOf(row, (grid.rows[row.index] as GridRow).inHead)
    this.hasHeader = this.rows.some(({ kind }) => kind === 'header')
    this.linkHeaders(this.rows)
  }

  rowOf(element: Element): Row | undefined {
    return this.byElement.get(element)
  }

  contentOf(cell: Element): Scope {
    return kept(this.contents, cell, () => (isUnseen(cell) ? Scope.of([]) : Scope.of(cell)))
  }

  contentAt({ cells, marks }: Row, column: number): Scope {
    return marks ? this.content.inside(marks[column] as Mark) : this.contentOf(cells[column] as Element)
  }

  /** A row's cells side by side, each as often as it has slots. */
  scopeOf({ cells, element, marks }: Row): Scope {
    const own = marks?.[0]?.parent
    return own ? this.content.inside(own) : Scope.of(cells, element)
  }

  /** Where no row is marked as a header, asking for `fields` makes the first one so. */
  isRecord(row: Row, fields: readonly string[]): boolean {
    if (row.kind !== 'data') return false
    if (fields.length === 0 || this.hasHeader) return true
    const [first] = this.guessHeader(fields).rows
    return first !== undefined && row.index > first.index && !this.repeats(row, first)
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
    return row.cells.every((_, column) => this.contentAt(row, column).text === this.contentAt(other, column).text)
  }

  /** Takes the first row as the header. A row with one filled cell is a title, unless `#field` asks for that text. */
  private guessHeader(fields: readonly string[]): Header {
    if (this.guessedHeader) return this.guessedHeader
    const wanted = fields.map(headerKey)
    const first = this.rows.find(({ kind, cells }) => {
      if (kind !== 'data') return false
      const [only, another] = this.filled(cells)
      return another || this.width === 1 || (only && wanted.includes(headerKey(this.contentOf(only).text)))
    })
    this.guessedHeader = { rows: first ? [first] : [], columns: new Map() }
    return this.guessedHeader
  }

  private padded({ element, slots }: GridRow, index: number): Row {
    for (let column = 0; column < this.width; column++) slots[column] ??= newElement('td')
    const row: Row = {
      table: this,
      index,
      element,
      cells: slots as Element[],
      kind: 'data',
      header: undefined,
      marks: undefined,
    }
    this.byElement.set(element, row)
    return row
  }

  private markRows(first: number, last: number): void {
    const { marks } = this.content.reading
    for (let index = first; index < last; index = (marks[index] as Mark).after) {
      const mark = marks[index] as Mark
      if (mark.element.tagName === 'tr') this.markCells(this.rowOf(mark.element), mark)
      else this.markRows(index + 1, mark.after)
    }
  }

  private markCells(row: Row | undefined, { index, after }: Mark): void {
    if (row?.table !== this) return
    const own = new Array<Mark>(this.width)
    let next = index + 1
    for (let column = 0; column < this.width; column++) {
      const mark = this.content.reading.marks[next]
      if (next >= after || !mark || mark.element !== row.cells[column]) return
      own[column] = mark
      next = mark.after
    }
    if (next === after) row.marks = own
  }

  private kindOf({ element, cells, marks }: Row, inHead: boolean): Row['kind'] {
    if (!inHead && marks?.some(holdsData)) return 'data'
    const own = cellsOf(element)
    const isBlank = (cell: Element): boolean => this.contentOf(cell).isBlank
    if (own.every(isBlank)) return 'blank'
    if (this.width > 1 && cells.every((cell) => cell === cells[0])) return 'banner'
    if (!inHead && !isHeading(own, isBlank)) return 'data'
    return this.width > 1 && cells.every((cell) => cell === cells[0] || isBlank(cell)) ? 'banner' : 'header'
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

const holdsData = ({ element, start, end }: Mark): boolean => element.tagName === 'td' && end > start

/** All `th` but for empty cells. One `th` before empty `td`s heads a row, not the columns. */
function isHeading(own: readonly Element[], isBlank: (cell: Element) => boolean): boolean {
  if (!own.every((cell) => cell.tagName === 'th' || isBlank(cell))) return false
  return own.length === 1 || own.slice(1).some((cell) => cell.tagName === 'th')
}
