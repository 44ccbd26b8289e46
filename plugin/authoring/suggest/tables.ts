import type { Element } from 'hast'
import { isWeekday } from '../../components/exact/values/calendar.ts'
import { dateAt } from '../../components/exact/values/date.ts'
import { isLink } from '../../html/elements.ts'
import { headerKey, type Row, type Table } from '../../html/table.ts'
import { kindOf, shareOf } from './kinds.ts'
import { labelFrom, labeller } from './text.ts'

/** The header, if there is one, and the rows of a table, or of several with the same columns. */
export interface Sheet {
  readonly table: Table
  readonly headers: readonly string[] | undefined
  readonly rows: readonly Row[]
  readonly lang: string
  /** Labels or spacers stand between the rows, which `#entry` knows and `#record` does not. */
  readonly isIrregular?: boolean
}

/** "Oda Quill (North University)" is split into the name and a note. */
const WITH_NOTE = /\p{L} ?[(（].+[)）]$/u
const TIME_SLOT = /^[\d０-９]{1,2}(?:[:：.][\d０-９]{2}|限|時)/

/** Undefined for tables whose columns differ. */
export function sheetOf(tables: readonly Table[], lang: string): Sheet | undefined {
  const sheets = tables.map((table) => ownSheet(table, lang))
  const [first] = sheets
  const columnsOf = ({ table, headers }: Sheet): string => `${table.width} ${headers?.map(headerKey)}`
  if (!first || sheets.some((sheet) => columnsOf(sheet) !== columnsOf(first))) return undefined
  return { ...first, rows: sheets.flatMap(({ rows }) => rows) }
}

/** With only the rows that are entries. */
export function narrowed(sheet: Sheet, entries: ReadonlySet<Row>, hasLabels: boolean): Sheet {
  const rows = sheet.rows.filter((row) => entries.has(row))
  return { ...sheet, rows, isIrregular: hasLabels || rows.length < sheet.rows.length }
}

function ownSheet(table: Table, lang: string): Sheet {
  const rows = table.rows.filter(({ kind }) => kind === 'data')
  const [first, ...below] = rows
  const header = first?.header ?? (first && looksLikeHeader(table, first, below, lang) ? { rows: [first] } : undefined)
  const headers = header && first?.cells.map((_, column) => textsOf(table, table.headerCells(header, column)).join(' '))
  return { table, headers, rows: header && !first?.header ? below : rows, lang }
}

const textsOf = (table: Table, cells: readonly Element[]): string[] => cells.map((cell) => table.contentOf(cell).value)

const cellsIn = (rows: readonly Row[], column: number): Element[] => rows.map(({ cells }) => cells[column] as Element)

const filledIn = ({ table, rows }: Pick<Sheet, 'table' | 'rows'>, column: number): string[] =>
  textsOf(table, cellsIn(rows, column)).filter(Boolean)

/** A first row of plain cells is a header if it alone is bold, or has words above numbers, dates or links. */
function looksLikeHeader(table: Table, first: Row, rows: readonly Row[], lang: string): boolean {
  const has = (cell: Element, passes: (element: Element) => boolean): boolean =>
    table.contentOf(cell).marks.some(({ element }) => passes(element))
  const isBold = (row: Row): boolean =>
    table.filled(row.cells).every((cell) => has(cell, ({ tagName }) => /^(?:b|strong)$/.test(tagName)))
  const names = textsOf(table, first.cells)
  if (rows.length < 2 || table.filled(first.cells).length < 2 || names.some((name) => name.length > 30)) return false
  if (isBold(first) && !rows.some(isBold)) return true
  const isTyped = (name: string, column: number): boolean =>
    name !== '' &&
    (kindOf(filledIn({ table, rows }, column), lang) !== undefined ||
      cellsIn(rows, column).every((cell) => has(cell, isLink)))
  return !names.some((name) => /\d/.test(name)) && !first.cells.some((cell) => has(cell, isLink)) && names.some(isTyped)
}

/** `#combination`, for a table whose cells are all one kind of thing: a league, a timetable, a matrix. */
export function crossProposals(sheet: Sheet): string[] {
  const { table, headers, rows, lang } = sheet
  if (table.width < 3 || rows.length < 2) return []
  const top = (headers ?? textsOf(table, (rows[0] as Row).cells)).slice(1)
  const side = textsOf(table, cellsIn(rows, 0))
  const cells = top.flatMap((_, column) => textsOf(table, cellsIn(headers ? rows : rows.slice(1), column + 1)))
  const kind = kindOf(cells.filter(Boolean), lang)
  const across = new Set(top.map(headerKey))
  const isLeague = shareOf(side, (name) => name && across.has(headerKey(name))) >= 0.5
  const isTimes = (column: number): boolean =>
    shareOf(textsOf(table, cellsIn(rows, column)), (slot) => TIME_SLOT.test(slot)) >= 0.7
  // With two columns of times, the first is not every cell's time.
  const isTimetable = headers && isTimes(0) && !isTimes(1) && areParallel(sheet, top)
  const hasSide = new Set(side).size === side.length && (kind || rows.every((row) => row.cells[0]?.tagName === 'th'))
  if (!isLeague && !isTimetable && !(headers?.[0] === '' && hasSide)) return []
  const [list, item, row, column, value] = isLeague
    ? ['matches', 'match', 'team', 'opponent', 'result']
    : isTimetable
      ? ['slots', 'slot', 'time', 'column', 'text']
      : ['cells', 'cell', 'row', 'column', 'value']
  const hasBlanks = cells.includes('')
  const pattern = kind?.pattern ?? (hasBlanks ? '\\S#v' : undefined)
  const members = `${row}:_val(#cell), ${column}:_val(#cell), ${value}:${valueIn('#cell', pattern)}`
  return [`${list}:/{${item}${hasBlanks ? '?' : ''}:#combination/[${members}]}`]
}

/** The columns are days, or tracks that each hold several lines in a cell. */
function areParallel({ table, rows }: Sheet, top: readonly string[]): boolean {
  const isDay = (name: string): boolean =>
    !!dateAt(name, 0) || isWeekday(name.replace('.', '')) || /^[月火水木金土日](?:曜日?)?$/.test(name)
  const hasLines = (column: number): boolean =>
    shareOf(table.filled(cellsIn(rows, column)), (cell) => table.contentOf(cell).text.includes('\n')) >= 0.5
  return shareOf(top, isDay) >= 0.6 || top.every((_, column) => hasLines(column + 1))
}

const valueIn = (cell: string, pattern: string | undefined): string =>
  pattern ? `${cell}/[_:_val(${pattern})]` : `_val(${cell})`

/** `#record`, with a `#field` for each header that names one column; then the same by position alone. */
export function recordProposals(sheet: Sheet): string[] {
  const keys = sheet.headers?.map(headerKey) ?? []
  const lastUnnamed = keys.findLastIndex((key) => key === '' || keys.indexOf(key) !== keys.lastIndexOf(key))
  const byPosition = sheet.headers ? [lastUnnamed + 1, sheet.table.width] : [sheet.table.width]
  const hasSections = sheet.isIrregular || sheet.rows.some(({ table }) => table !== sheet.table)
  return byPosition.map((count) => {
    const members = columnMembers(sheet, count)
    while (members.at(-1) === '_:#cell') members.pop()
    if (hasSections) members.push('section?:_val(#heading)')
    return `rows:/{row:${sheet.isIrregular ? '#entry' : '#record'}/[${members.join(', ')}]}`
  })
}

function columnMembers(sheet: Sheet, byPosition: number): string[] {
  const { table, headers, rows, lang } = sheet
  const unique = labeller()
  return Array.from({ length: table.width }, (_, column) => {
    const header = headers?.[column] ?? ''
    const cell = column < byPosition ? '#cell' : `#field(${header})`
    const texts = filledIn(sheet, column)
    if (texts.length === 0 && header === '') return [`_:${cell}`]
    const kind = kindOf(texts, lang)
    const label = unique(labelFrom(header) ?? kind?.label ?? `column${column + 1}`)
    const hasBlanks = texts.length < rows.length
    // A failed optional would leave `#cell` behind, and the next column would take it.
    const pattern =
      /^#(?:number|date|year)/.test(kind?.pattern ?? '') && !(hasBlanks && cell === '#cell') ? kind?.pattern : undefined
    const value =
      !hasBlanks &&
      shareOf(texts, (text) => WITH_NOTE.test(text)) >= 0.6 &&
      texts.every((text) => /^[^(（]+(?:[(（][^(（]+[)）])?$/.test(text))
        ? `_:${cell}/[${label}:_val(#v)(\\(|$), ${unique(`${label}-note`)}?:_val(\\S#v)\\)$]`
        : `${label}${pattern && hasBlanks ? '?' : ''}:${valueIn(cell, pattern)}`
    const linked = shareOf(cellsIn(rows, column), (one) =>
      table.contentOf(one).marks.some(({ element }) => isLink(element)),
    )
    return linked >= 0.5 && cell !== '#cell' ? [value, `${unique('url')}?:${cell}/[_:#a _attr(href)]`] : [value]
  }).flat()
}
