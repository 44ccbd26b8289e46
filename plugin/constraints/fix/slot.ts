// The places in a source file where new entries can go.
import { isMarkdown } from '../../html/markdown.ts'
import { Obstacle, orObstacle } from './gaps.ts'
import type { Block, Entry } from './layout.ts'
import { type Form, htmlForm, markdownForm, type Syntax } from './markup.ts'
import type { Section } from './sections.ts'
import { bareSeparator, blockSeparator, pastRemark, type Source, sourceOf, type Target, textBetween } from './source.ts'

/** An entry's content, or that of each cell of a row. */
export type Contents = readonly string[]

/** A place in a source file where entries can go, and how they are written there. */
export interface Slot {
  readonly offset: number
  /** Orders the slots of new sections that have one offset. */
  readonly rank?: number
  /** Best first. */
  readonly syntaxes: readonly Syntax[]
  /** The block that new entries are modelled on. */
  readonly model: Block | undefined
  /** The text to insert for these entries. */
  write(entries: readonly Contents[]): string
}

/** How to write entries like one of the list. */
interface Style {
  readonly source: Source
  readonly syntaxes: readonly Syntax[]
  readonly form: Form
  readonly separator: string
  /** Where the next entry can start to be written. */
  readonly end: number
}

const HTML_BLOCK = /^<(?:li|tr|dt|dl|div|p|article|section)\b/i
/** These stand above text that belongs to them. */
const HEADING_OR_TERM = /^(?:dt|h\d|summary)$/
/** So many entries are enough to show which attributes all of them have. */
const PEERS = 8

/** The slot before a section's entry at `index`, or after its last. */
export function slotAt({ entries, holder }: Section, index: number, target: Target): Slot {
  if (holder) return firstSlot(holder, target)
  const at = Math.max(0, index - 1)
  const { range } = entries[at] as Entry
  if (HEADING_OR_TERM.test(range.block?.element.tagName ?? '') && !entries[at + 1]) {
    throw new Obstacle('the entries are headings or terms, and it is unclear where the text under each ends')
  }
  const { source, syntaxes, form, separator, end } = styleOf(entries, at, target)
  const written = (contents: Contents, count: number): string =>
    index === 0 ? form(contents, count) + separator : separator + form(contents, count + 1)
  const write = (added: readonly Contents[]): string => added.map(written).join('')
  return { offset: index === 0 ? source.start : end, syntaxes, model: range.block, write }
}

/** How to write entries like the one at index `at`. */
export function styleOf(entries: readonly Entry[], at: number, target: Target): Style {
  const { range } = entries[at] as Entry
  const source = sourceOf(range, target)
  const other = typedSource(entries[at + 1] ?? entries[at - 1], target)
  const isHtml = !isMarkdown(target.page.rendering.file) || HTML_BLOCK.test(source.text)
  let form: Form = ([content = '']) => content
  if (range.block && isHtml) form = htmlForm(range.block, entries.slice(0, PEERS), target.layout)
  else if (range.block) form = markdownForm(range.block, source, other?.text)

  const between = other && textBetween(source, other, target.text)
  const isBlock = range.block !== undefined || HTML_BLOCK.test(source.text)
  const isParagraph = !isHtml && range.block?.element.tagName === 'p'
  const separator = isBlock ? blockSeparator(source, between, isParagraph) : bareSeparator(between)
  return {
    source,
    syntaxes: isHtml ? ['html'] : ['markdown', 'mixed'],
    form: (contents, rank) => form(contents, rank).replace(/\r\n?|\n/g, source.lineEnd),
    separator,
    end: isBlock && separator.includes(source.lineEnd) ? pastRemark(source, target.text) : source.end,
  }
}

function typedSource(entry: Entry | undefined, target: Target): Source | undefined {
  const source = entry && orObstacle(() => sourceOf(entry.range, target))
  return source instanceof Obstacle ? undefined : source
}

/** The slot in an empty `ul` or `ol`, or below the header of an empty `table`. */
function firstSlot(holder: Block, target: Target): Slot {
  const { layout } = target
  const { start, text, lineEnd } = sourceOf(layout.trimmed(holder), target)
  const table = holder.element.tagName === 'table' ? layout.tableOf(holder.element) : undefined
  const model = layout.blockOf(table?.rows.findLast(({ kind }) => kind === 'header')?.element)
  const end = text.search(/(?:<\/tbody>\s*)?<\/(?:[uo]l|table)>$/i)
  if (end < 0 || (table && !model)) throw new Obstacle('the list has no entry that shows how to write one')
  const inside = text.slice(0, end)
  const separator = text.includes(lineEnd) ? `${lineEnd}${/[ \t]*$/.exec(inside)?.[0]}  ` : ''
  const written = (contents: Contents): string =>
    separator + (model ? `<tr><td>${contents.join('</td><td>')}</td></tr>` : `<li>${contents[0]}</li>`)
  const write = (added: readonly Contents[]): string => added.map(written).join('')
  return { offset: start + inside.trimEnd().length, syntaxes: ['html'], model, write }
}
