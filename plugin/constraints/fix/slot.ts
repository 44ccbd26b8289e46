// Entries as their authors typed them in a source file, and the places between them where new ones can go.
import { isMarkdown } from '../../html/markdown.ts'
import type { Place, Range } from '../../model/origin.ts'
import type { Page } from '../../model/page.ts'
import { Obstacle, orObstacle } from './gaps.ts'
import type { Block, Entry, Layout } from './layout.ts'
import { type Form, htmlForm, MARKER, markdownForm, type Syntax } from './markup.ts'
import type { Section } from './sections.ts'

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
  else if (range.block) form = markdownForm(range.block, source.text, indentationOf(source), other?.text)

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

/** A page that is to get entries. */
export interface Target {
  readonly page: Page
  readonly layout: Layout
  /** The text of its source file. */
  readonly text: string
}

/** A range of a page as its source file has it. */
export interface Source extends Range {
  readonly text: string
  /** What stands before it on its line. */
  readonly lead: string
  readonly lineEnd: string
}

/** What an author typed for a list item, which another item in the same kind of file can take over as it is. */
export interface TypedItem {
  readonly file: string
  /** Without its marker or its `li` tags, and without its indentation. Undefined if the entry is no item. */
  readonly content: string | undefined
  readonly isMarkdown: boolean
  /** The tags of Liquid, Nunjucks or Hugo that the generator filled in. */
  readonly templateTags: readonly string[]
}

const ITEM_TAGS = /^<li\b(?:"[^"]*"|'[^']*'|[^>"'])*>\s*(.*?)\s*(?:<\/li>)?$/is
const TEMPLATE_TAG = /\{\{.*?(?:\}\}|$)|\{%(?!-?\s*(?:end)?raw\b).*?(?:%\}|$)/gs
const RAW_BLOCK = /\{%-?\s*raw\b.*?endraw\s*-?%\}/gs
/** Comments and template tags up to the end of a line. */
const REST_OF_LINE = /(?:[ \t]|<!--(?:(?!-->).)*-->|\{%(?:(?!%\}).)*%\})*(?=[\r\n]|$)/y
const PUNCTUATION = /^(?:[^\p{L}\p{N}<>{}]|<br\s*\/?>)+$/iu
/** The marks of a Markdown quotation count as indentation. */
const BLANK = /^[\s>]*$/

/** Throws an `Obstacle` unless the author typed that very range into the page's own file. */
export function sourceOf(range: Range, { page: { rendering }, text }: Target): Source {
  const place = rendering.locate(range)
  const { file, start, exact, excerpt } = place
  if (!exact) throw new Obstacle(`the list is generated (${file}:${start.line}), so add it where its data comes from`)
  if (file !== rendering.file) throw new Obstacle(`the list is written in ${file}, which other pages may share`)
  if (!text.startsWith(excerpt, start.offset - start.column + 1)) {
    throw new Obstacle(`${file} does not read as the page was built from it`)
  }
  return sourceAt(place, text)
}

function sourceAt({ start, end, excerpt }: Place, text: string): Source {
  const lineEnd = /\r\n?|\n/g
  lineEnd.lastIndex = start.offset
  return {
    start: start.offset,
    end: end.offset,
    text: text.slice(start.offset, end.offset),
    lead: excerpt.slice(0, start.column - 1),
    // A search that fails starts again from the top.
    lineEnd: (lineEnd.exec(text) ?? lineEnd.exec(text))?.[0] ?? '\n',
  }
}

/** An entry as it was typed. `textOf` gives the text of a source file. */
export function typedItemOf({ view, range, layout }: Entry, textOf: (file: string) => string): TypedItem {
  const place = view.page.rendering.locate(range)
  const whole = textOf(place.file)
  const source = sourceAt(place, whole)
  const marker = isMarkdown(place.file) ? MARKER.exec(whole.slice(source.start, source.start + 20))?.[0] : undefined
  // A Markdown item has no end tag, so its place may stop short of a template tag on its last line.
  const text = marker ? source.text + (/^.*/.exec(whole.slice(source.end))?.[0].trimEnd() ?? '') : source.text
  const rendered = layout.html.slice(range.start, range.end)
  const tags = text.replace(RAW_BLOCK, '').match(TEMPLATE_TAG) ?? []
  // Where no generator ran, the braces are plain text, and the page still has them.
  const openings = (markup: string): number => markup.match(/\{[{%]|%7B%(?:7B|25)/g)?.length ?? 0
  const templateTags = openings(rendered) < openings(text.replace(/\{%-?\s*(?:end)?raw\b/g, '')) ? tags : []
  const isItem = range.block?.element.tagName === 'li' && (place.exact || templateTags.length > 0)
  const content = marker
    ? unindented(text.slice(marker.length), source.lead.length + marker.length)
    : ITEM_TAGS.exec(text)?.[1]
  return { file: place.file, content: isItem ? content : undefined, isMarkdown: marker !== undefined, templateTags }
}

/** Takes up to `width` columns of indentation off each line but the first. */
const unindented = (text: string, width: number): string =>
  text.replace(
    /(?:\r\n?|\n)([ \t>]*)/g,
    (_, indentation: string) => `\n${indentation.replaceAll('\t', '    ').slice(width)}`,
  )

const textBetween = (a: Source, b: Source, text: string): string =>
  text.slice(Math.min(a.end, b.end), Math.max(a.start, b.start))

/** For entries with no tag or marker of their own: the comma or `<br>` between two of them. */
function bareSeparator(between: string | undefined): string {
  if (between !== undefined && PUNCTUATION.test(between)) return between
  throw new Obstacle('it is unclear what separates the entries of the list')
}

/** The white space that puts a new line under a source. In a Markdown quotation it has the `>` marks. */
const indentationOf = ({ lead }: Source): string => lead.replace(/[^\s>]/g, ' ')

/** A new line with the model's indentation. A blank line comes first if the list has those, or with `wantsGap`. */
export function blockSeparator(model: Source, between: string | undefined, wantsGap: boolean): string {
  const { lead, lineEnd } = model
  const space = between !== undefined && BLANK.test(between) ? between.replace(/^[ \t]+(?=[\r\n])/, '') : undefined
  if (!BLANK.test(lead) && space !== undefined) return space
  if (/<\w/.test(lead)) return ''
  const indentation = indentationOf(model)
  const isLoose = wantsGap || (space !== undefined && space.split(lineEnd).length > 2)
  return (isLoose ? lineEnd + indentation.trimEnd() : '') + lineEnd + indentation
}

/** The end of an entry. If only a comment or a template tag follows on its line, that belongs to the entry. */
export function pastRemark({ end }: Source, text: string): number {
  REST_OF_LINE.lastIndex = end
  return end + (REST_OF_LINE.exec(text)?.[0].length ?? 0)
}
