import type { Element } from 'hast'
import type { Mark } from '../../html/reading.ts'
import type { Scope } from '../../html/scope.ts'
import { type Header, headerKey, type Row, type Table } from '../../html/table.ts'
import { didYouMean, quote } from '../../model/wording.ts'
import type { LookupComponent, Position, Surroundings } from '../component.ts'
import { tableAround } from './rows.ts'

/** Something with named parts: a table row under its header, or terms with their definitions. */
interface Fields {
  names(): string[]
  get(name: string): Scope | string | undefined
}

export const field: LookupComponent = {
  kind: 'lookup',
  description: 'a header',
  argument: 'required',
  lookUp(position, page, { argument: name }) {
    for (const fields of fieldsAround(position, page, name)) {
      const found = fields.get(name)
      if (found !== undefined) return found
    }
    return undefined
  },
  advise(position, page, { argument: name }) {
    const names = [...new Set(fieldsAround(position, page, name).flatMap((fields) => fields.names()))].filter(Boolean)
    if (names.length === 0) return 'There is no header here.'
    return `The headers are ${names.slice(0, 20).map(quote).join(', ')}.${didYouMean(name, names)}`
  },
}

/** The nearest row that the position is in, then the scope's own terms. */
function fieldsAround({ scope, entry }: Position, page: Surroundings, name: string): Fields[] {
  let element = scope.element
  for (let outer = entry; outer && element?.tagName !== 'tr'; outer = outer.outer) element = outer.piece.element
  const table = element?.tagName === 'tr' ? tableAround(element, page) : undefined
  const row = element && table?.rowOf(element)
  const header = row && table?.headerOf(row, [name])
  return table && row && header ? [rowFields(table, row, header), termFields(scope)] : [termFields(scope)]
}

function rowFields(table: Table, row: Row, header: Header): Fields {
  const levelsAt = (column: number): string[] =>
    table.headerCells(header, column).map((cell) => table.contentOf(cell).value)
  const names = (): string[] => row.cells.map((_, column) => levelsAt(column).join(' '))
  const columnsFor = (key: string): number[] => {
    const columns = [...row.cells.keys()]
    const whole = columns.filter((column) => headerKey(levelsAt(column).join(' ')) === key)
    return whole.length > 0 ? whole : columns.filter((column) => levelsAt(column).map(headerKey).includes(key))
  }
  const get = (name: string): Scope | string | undefined => {
    const columns = header.columns.get(name) ?? columnsFor(headerKey(name))
    header.columns.set(name, columns)
    const cell = row.cells[columns[0] ?? -1]
    if (columns.every((column) => row.cells[column] === cell)) return cell && table.contentOf(cell)
    const fitting = columns.map((column) => `${quote(names()[column] ?? '')} (column ${column + 1})`)
    return `Expected the header ${quote(name)} to fit one column, not ${fitting.join(' and ')}`
  }
  return { names, get }
}

/** A `dt` names the `dd`s after it, and in a table turned on its side a `th` names the `td`s after it. */
function termFields(scope: Scope): Fields {
  const terms = (): Mark[] => scope.marks.filter((mark) => definitionsOf(scope, mark).length > 0)
  const get = (name: string): Scope | string | undefined => {
    const [term, another] = terms().filter((mark) => headerKey(scope.inside(mark).text) === headerKey(name))
    if (another) return `Expected one term ${quote(name)} here, not several`
    const definitions = term ? definitionsOf(scope, term) : []
    const [first, last] = [definitions[0], definitions.at(-1)]
    if (!first || !last || first === last) return first && scope.inside(first)
    return scope.slice(scope.startOf(first), scope.endOf(last), first.index, last.after)
  }
  return { names: () => terms().map((mark) => scope.inside(mark).value), get }
}

const DEFINED_BY: Readonly<Record<string, Element['tagName']>> = { dt: 'dd', th: 'td' }

function definitionsOf(scope: Scope, term: Mark): Mark[] {
  const definitions: Mark[] = []
  const { tagName } = term.element
  for (let mark = scope.reading.marks[term.after]; mark && mark.parent === term.parent; ) {
    if (mark.index >= scope.lastMark) break
    if (mark.element.tagName === DEFINED_BY[tagName]) definitions.push(mark)
    else if (tagName !== 'dt' || mark.element.tagName !== 'dt' || definitions.length > 0) break
    mark = scope.reading.marks[mark.after]
  }
  return definitions
}
