import type { Element } from 'hast'
import { slotQuota } from './grid.ts'
import type { Outline } from './outline.ts'
import { Scope } from './scope.ts'
import { type Row, Table } from './table.ts'

/** The tables of one page, each laid out when a row of it is first asked for. */
export class Tables {
  private readonly rows = new Map<Element, Row>()
  private readonly done = new Set<Element | Scope>()
  private readonly quota = slotQuota()
  private readonly outline: () => Outline
  /** Each field of a record asks for the same row. */
  private last: Row | undefined = undefined

  constructor(outline: () => Outline) {
    this.outline = outline
  }

  /** The row that a `tr` is. The tables in `scope` take their text from it, which spares reading them again. */
  rowOf(element: Element, scope: Scope | undefined): Row | undefined {
    if (this.last?.element === element) return this.last
    this.last = this.rows.get(element) ?? this.addWithin(scope).get(element) ?? this.addAround(element).get(element)
    return this.last
  }

  private addWithin(scope: Scope | undefined): Map<Element, Row> {
    if (!scope || this.done.has(scope)) return this.rows
    this.done.add(scope)
    if (scope.element?.tagName === 'table') this.add(scope.element, () => scope)
    for (const mark of scope.marks)
      if (mark.element.tagName === 'table') this.add(mark.element, () => scope.inside(mark))
    return this.rows
  }

  private addAround(row: Element): Map<Element, Row> {
    const parent = this.outline().parentOf(row)
    const table = parent?.tagName === 'table' ? parent : parent && this.outline().parentOf(parent)
    if (table?.tagName === 'table') this.add(table, () => Scope.of(table))
    return this.rows
  }

  private add(table: Element, content: () => Scope): void {
    if (this.done.has(table)) return
    this.done.add(table)
    new Table(table, { content: content(), quota: this.quota, rows: this.rows })
  }
}
