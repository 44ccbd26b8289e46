import { isMarkdown } from '../../html/markdown.ts'
import type { Place, Range } from '../../model/origin.ts'
import type { Page } from '../../model/page.ts'
import { type Form, htmlForm, markdownForm } from './form.ts'
import type { Syntax } from './inline.ts'
import type { Block, Layout } from './layout.ts'
import { Obstacle } from './obstacle.ts'
import type { Section } from './sections.ts'

/** A page that is to get entries. */
export interface Target {
  readonly page: Page
  readonly layout: Layout
  /** The text of its source file. */
  readonly text: string
}

/** A place in a source file where entries can go, and how they are written there. */
export interface Slot {
  readonly offset: number
  /** Best first. */
  readonly syntaxes: readonly Syntax[]
  /** The block that new entries are modelled on. */
  readonly model: Block | undefined
  /** The text to insert for the `count`th new entry here, from 0. */
  write(contents: readonly string[], count: number): string
}

const REST_OF_LINE = /(?:[ \t]|<!--(?:(?!-->).)*-->)*(?=[\r\n])/y
const BARE_SEPARATOR = /^(?:[^\p{L}\p{N}<>{}]|<br\s*\/?>)+$/iu
const BLANK = /^[\s>]*$/
/** A few entries show which attributes all of them have. */
const PEERS = 8

/** The slot before a section's entry at `index`, or after its last. */
export function slotAt({ entries, holder }: Section, index: number, target: Target): Slot {
  const at = Math.max(0, index - 1)
  const unit = entries[at]?.unit
  if (!unit) return firstSlot(holder, target)
  const { text, page, layout } = target
  const place = sourceOf(unit, target)
  const neighbour = (entries[at + 1] ?? entries[at - 1])?.unit
  const other = neighbour && page.rendering.locate(neighbour)
  const source = text.slice(place.start.offset, place.end.offset)
  const { block } = unit
  const isHtml = !isMarkdown(place.file) || (source.startsWith('<') && /^<(?:li|tr|d[itl]|p|art|sec)/i.test(source))
  const peers = entries.slice(0, PEERS).flatMap((entry) => entry.unit.block ?? [])
  const counts = !other?.exact || Number.parseInt(source, 10) !== Number.parseInt(text.slice(other.start.offset), 10)
  let form: Form = ([content = '']) => content
  if (block) form = isHtml ? htmlForm(block, peers, layout) : markdownForm(block.element.tagName, source, counts)
  const isMarked = block !== undefined || /^<dt\b/i.test(source)
  const separator = separatorOf(place, other, text, isMarked, !isHtml && block?.element.tagName === 'p')
  const lineEnd = lineEndAt(text, place.start.offset)
  REST_OF_LINE.lastIndex = place.end.offset
  const rest = isMarked && separator.includes(lineEnd) ? (REST_OF_LINE.exec(text)?.[0] ?? '') : ''
  return {
    offset: index === 0 ? place.start.offset : place.end.offset + rest.length,
    syntaxes: isHtml ? ['html'] : ['markdown', 'mixed'],
    model: block,
    write(contents, count) {
      const entry = form(contents, index === 0 ? count : count + 1).replace(/\r\n?|\n/g, lineEnd)
      return index === 0 ? entry + separator : separator + entry
    },
  }
}

function sourceOf(range: Range, { page: { rendering }, text }: Target): Place {
  const place = rendering.locate(range)
  const { file, start, exact, excerpt } = place
  if (!exact) throw new Obstacle(`the list is generated (${file}:${start.line}), so add it where its data comes from`)
  if (file !== rendering.file) throw new Obstacle(`the list is written in ${file}, which other pages may share`)
  if (!text.startsWith(excerpt, start.offset - start.column + 1)) {
    throw new Obstacle(`${file} does not read as the page was built from it`)
  }
  return place
}

/** What stands between the model and its neighbour; else a new line with the model's indentation. */
function separatorOf(
  place: Place,
  other: Place | undefined,
  text: string,
  isMarked: boolean,
  isLoose: boolean,
): string {
  const [first, second] = other && other.start.offset < place.start.offset ? [other, place] : [place, other]
  const between = other?.exact && other.file === place.file ? text.slice(first.end.offset, second?.start.offset) : '?x'
  if (!isMarked) {
    if (BARE_SEPARATOR.test(between)) return between
    throw new Obstacle('it is unclear what separates the entries of the list')
  }
  const lead = place.excerpt.slice(0, place.start.column - 1)
  const lineEnd = lineEndAt(text, place.start.offset)
  if (BLANK.test(between) && (second === place || !BLANK.test(lead))) return between.replace(/^[ \t]+(?=[\r\n])/, '')
  if (!BLANK.test(lead) && /<\w/.test(lead)) return ''
  const isSpaced = isLoose || (BLANK.test(between) && between.split(lineEnd).length > 2)
  const indentation = lead.replace(/[^\s>]/g, ' ')
  return (isSpaced ? lineEnd + indentation.trimEnd() : '') + lineEnd + indentation
}

function lineEndAt(text: string, offset: number): string {
  const next = /\r\n?|\n/g
  next.lastIndex = offset
  return next.exec(text)?.[0] ?? /\r\n?|\n/.exec(text)?.[0] ?? '\n'
}

/** In an empty `ul` or `ol`, or below the header of an empty `table`. */
function firstSlot(holder: Block | undefined, target: Target): Slot {
  const { layout, text } = target
  const place = holder && sourceOf(layout.trimmed(holder), target)
  const source = place ? text.slice(place.start.offset, place.end.offset) : ''
  const end = /(?:<\/tbody>\s*)?<\/(?:[uo]l|table)>$/i.exec(source)
  if (!holder || !place || !end) throw new Obstacle('the list has no entry that shows how to write one')
  const offset = place.start.offset + source.slice(0, end.index).trimEnd().length
  const indentation = /[ \t]*$/.exec(source.slice(0, end.index))?.[0]
  const separator = /[\r\n]/.test(source) ? `${lineEndAt(text, offset)}${indentation}  ` : ''
  const table = holder.element.tagName === 'table' ? layout.tableOf(holder.element) : undefined
  const model = layout.blockOf(table?.rows.findLast(({ kind }) => kind === 'header')?.element)
  const write = (contents: readonly string[]): string =>
    separator + (model ? `<tr><td>${contents.join('</td><td>')}</td></tr>` : `<li>${contents[0]}</li>`)
  if (table && !model) throw new Obstacle('the table has no row that shows how to write one')
  return { offset, syntaxes: ['html'], model, write }
}
