import type { Element } from 'hast'
import type { Mark } from '../../../html/reading.ts'
import { type Scope, skipSpace } from '../../../html/scope.ts'
import { type Header, headerKey, type Row } from '../../../html/table.ts'
import type { Range } from '../../../model/origin.ts'
import { didYouMean, quote } from '../../../model/wording.ts'
import type { LookupComponent, PageContext, Position } from '../../component.ts'

/** `#field(Name)`: the cell under a header, the definition of a term, or the rest of a line such as `Name: …`. */
export const field: LookupComponent = {
  kind: 'lookup',
  description: 'a header',
  argument: 'required',
  lookUp(position, page, { argument: name }) {
    const row = rowAround(position, page)
    const header = row?.table.headerOf(row, [name])
    return (
      (row && header && cellUnder(name, header, row)) ??
      definitionOf(name, position.scope) ??
      labelledText(name, position.scope)
    )
  },
  advise(position, page, { argument: name }) {
    const { scope } = position
    const row = rowAround(position, page)
    const header = row?.table.headerOf(row, [name])
    const columns = row && header ? levelsOf(header, row).map((levels) => levels.join(' ')) : []
    const terms = termsIn(scope).map((mark) => scope.inside(mark).value)
    const labels = columns.length + terms.length > 0 ? [] : labelsIn(scope).map((label) => label.name)
    const names = [...new Set([...columns, ...terms, ...labels])].filter(Boolean)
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

/** The label of a line, with its colon or brackets. */
interface Label extends Range {
  readonly name: string
  /** The tag that sets it off, if one does. */
  readonly tagName?: string
}

/** `Speaker:`, `・日時：` or `【講演者】` at the start of a line. The colons of `14:00` and `https://` end no label. */
const LINE_LABEL =
  /^[-*・•●○■□◆◇ ]*(?:([^\n:：【[]{1,40})(?<!\d(?=[:：]\d))[:：](?!\/\/)|[【[]([^\n】\]]{1,20})[】\]] ?[:：]?)/gm
const LABEL_TAGS = /^(?:b|strong|em|i|u|span|font|label|h[1-6])$/

/** The labels that begin a line, and those that are set off by a tag: `<b>Time:</b> 14:00 <b>Room:</b> B12`. */
function labelsIn(scope: Scope): Label[] {
  const { text } = scope
  const tagged = scope.marks.flatMap((mark): Label[] => {
    if (!LABEL_TAGS.test(mark.element.tagName)) return []
    const [start, end] = [scope.startOf(mark), scope.endOf(mark)]
    const [written, name] = /^([^\n:：]{1,40})[:：](?!\/\/|\d)/.exec(text.slice(start, end + 2)) ?? []
    const isWhole = written !== undefined && start + written.length >= end
    return isWhole
      ? [{ name: (name as string).trim(), tagName: mark.element.tagName, start, end: start + written.length }]
      : []
  })
  const ends = new Set(tagged.map(({ end }) => end))
  const leading = [...text.matchAll(LINE_LABEL)].map(({ 0: written, 1: plain, 2: bracketed, index }) => ({
    name: (plain ?? bracketed ?? '').trim(),
    start: index,
    end: index + written.length,
  }))
  const labels = [...leading.filter(({ end }) => !ends.has(end)), ...tagged]
  return [...new Map(labels.map((label) => [label.end, label])).values()].sort((a, b) => a.start - b.start)
}

/** What follows a label on its line. If nothing does, it is the lines below, up to the next label. */
function labelledText(name: string, scope: Scope): Scope | string | undefined {
  const { text } = scope
  const labels = labelsIn(scope)
  const [label, another] = labels.filter((one) => headerKey(one.name) === headerKey(name))
  if (!label) return undefined
  if (another) return `Expected one label ${quote(name)} here, not several`
  const from = skipSpace(text, label.end)
  const isBelow = text.slice(label.end, from).includes('\n')
  const lineEnd = text.indexOf(isBelow ? '\n\n' : '\n', from)
  // In `Title: <i>Moss</i>: a survey`, the words straight after a label are its value, unless they have the same tag.
  const next = labels.find(({ start, tagName }) =>
    isBelow || tagName === label.tagName ? start >= from : start > from,
  )
  const value = scope.slice(
    from,
    Math.max(from, Math.min(lineEnd < 0 ? text.length : lineEnd, next?.start ?? text.length)),
  )
  return next && !isBelow ? withoutSeparator(value) : value
}

const withoutSeparator = (value: Scope): Scope => value.slice(0, value.text.replace(/ ?[,;|/、，]$/, '').length)
