import type { Element } from 'hast'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { type Header, headerKey, type Row } from '../../../html/table.ts'
import { didYouMean, quote } from '../../../model/wording.ts'
import type { LookupComponent, PageContext, Position } from '../../component.ts'

export const field: LookupComponent = {
  kind: 'lookup',
  description: 'a header',
  argument: 'required',
  lookUp(position, page, { argument: name }) {
    const row = rowAround(position, page)
    const header = row?.table.headerOf(row, [name])
    return (row && header && cellUnder(name, header, row)) ?? definitionOf(name, position.scope)
  },
  advise(position, page, { argument: name }) {
    const { scope } = position
    const row = rowAround(position, page)
    const header = row?.table.headerOf(row, [name])
    const columns = row && header ? levelsOf(header, row).map((levels) => levels.join(' ')) : []
    const names = [...new Set([...columns, ...termsIn(scope).map((mark) => scope.inside(mark).value)])].filter(Boolean)
    if (names.length === 0) return 'There is no header here.'
    return `The headers are ${names.slice(0, 20).map(quote).join(', ')}.${didYouMean(name, names)}`
  },
}

function rowAround({ scope, entry }: Position, page: PageContext): Row | undefined {
  let element = scope.element
  for (let outer = entry; outer && element?.tagName !== 'tr'; outer = outer.outer) element = outer.piece.element
  return element?.tagName === 'tr' ? page.rowOf(element) : undefined
}

/** For each column, the texts of its header cells from top to bottom. */
const levelsOf = (header: Header, { table, cells }: Row): string[][] =>
  cells.map((_, column) => table.headerCells(header, column).map((cell) => table.contentOf(cell).value))

function cellUnder(name: string, header: Header, row: Row): Scope | string | undefined {
  const columns = header.columns.get(name) ?? findColumns(name, header, row)
  const first = columns[0]
  if (first === undefined) return undefined
  if (columns.length === 1 || columns.every((column) => row.cells[column] === row.cells[first]))
    return row.table.contentAt(row, first)
  const levels = levelsOf(header, row)
  const fitting = columns.map((column) => `${quote(levels[column]?.join(' ') ?? '')} (column ${column + 1})`)
  return `Expected the header ${quote(name)} to fit one column, not ${fitting.join(' and ')}`
}

function findColumns(name: string, header: Header, row: Row): number[] {
  const [key, levels] = [headerKey(name), levelsOf(header, row)]
  const where = (fits: (texts: string[]) => boolean): number[] =>
    levels.flatMap((texts, column) => (fits(texts) ? column : []))
  const whole = where((texts) => headerKey(texts.join(' ')) === key)
  const columns = whole.length > 0 ? whole : where((texts) => texts.map(headerKey).includes(key))
  header.columns.set(name, columns)
  return columns
}

const termsIn = (scope: Scope): Mark[] => scope.marks.filter((mark) => definitionsOf(scope, mark).length > 0)

/** A `dt` names the `dd`s after it, and in a table turned on its side a `th` names the `td`s after it. */
function definitionOf(name: string, scope: Scope): Scope | string | undefined {
  const [term, another] = termsIn(scope).filter((mark) => headerKey(scope.inside(mark).text) === headerKey(name))
  if (another) return `Expected one term ${quote(name)} here, not several`
  const definitions = term ? definitionsOf(scope, term) : []
  const [first, last] = [definitions[0], definitions.at(-1)]
  if (!first || !last || first === last) return first && scope.inside(first)
  return scope.slice(scope.startOf(first), scope.endOf(last), first.index, last.after)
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
