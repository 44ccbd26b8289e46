// A heading and a list for a year that the page lacks, copied from those of another year.
import { rankOf } from '../../html/elements.ts'
import { isMarkdown } from '../../html/markdown.ts'
import type { Range } from '../../model/origin.ts'
import type { NewYear } from './choice.ts'
import type { Entry } from './entry.ts'
import { type Block, holds, type Layout, type Words } from './layout.ts'
import { Obstacle } from './obstacle.ts'
import type { Section } from './sections.ts'
import { type Slot, styleOf } from './slot.ts'
import { sourceOf, type Target } from './source.ts'
import { blockSeparator, pastRemark } from './spacing.ts'
import { withYear, yearsIn } from './years.ts'

const WRAPPER = /^(?:li|details|section|article|div|table|tbody|dl)$/
/** An anchor or a comment, with the white space after it. */
const PREFACE = /(?:<a\s[^<>]*>\s*<\/a>|<!--(?:(?!-->).)*-->)\s*$/is
const OWN_ATTRIBUTE = /\s(?:id|name|start)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)/gi
const TAG = /<[a-z](?:"[^"]*"|'[^']*'|[^>"'])*>/gi

/** The slot of a whole new section, beside `model`. */
export function newSectionSlot(model: Section, newYear: NewYear, target: Target): Slot {
  const { year, modelHeading, modelYear, isAbove } = newYear
  const { layout, text } = target
  const [first, last] = [model.entries[0], model.entries.at(-1)]
  const unclear = new Obstacle(`the list has no heading for ${year}, and that of ${modelYear} cannot serve as a model`)
  const before = layout.wordsIn({ start: 0, end: first?.unit.start ?? 0 })
  const heading = before.findLast(
    ({ value }) => yearsIn(value).includes(modelYear) && tight(modelHeading).includes(tight(value)),
  )
  if (!first || !last || !heading) throw unclear
  if (hasTwin(heading, withYear(heading.value, modelYear, year), layout)) {
    throw new Obstacle(`the heading for ${year} has no list under it. Add the first entry by hand`)
  }
  const range = extentOf(heading, last, model, layout)
  const lead = layout.wordsIn({ start: range.start, end: first.unit.start })
  const trail = layout.wordsIn({ start: last.unit.end, end: range.end })
  if (trail.length > 0 || !lead.every(({ block }) => block === heading.block || isTitle(block))) throw unclear

  const whole = sourceOf(range, target)
  const start = withPreface(whole.start, text, modelYear)
  const style = styleOf(model.entries, 0, target)
  const opening = withYear(withoutOwnAttributes(text.slice(start, style.source.start), modelYear), modelYear, year)
  const closing = text.slice(pastRemark(sourceOf(last.unit, target), text), whole.end).trimEnd()
  const isLoose = isMarkdown(target.page.rendering.file) ? !/^(?:<|[-+*] )/.test(whole.text) : hasGap(whole, text)
  const separator = blockSeparator(
    { ...whole, lead: text.slice(0, start).replace(/^.*[\r\n]/s, '') },
    undefined,
    isLoose,
  )
  const distance = Math.abs(year - modelYear)
  return {
    offset: isAbove ? start : pastRemark({ ...whole, end: whole.start + whole.text.trimEnd().length }, text),
    rank: isAbove ? -distance : distance,
    syntaxes: style.syntaxes,
    model: first.unit.block,
    write(entries) {
      const section = opening + entries.map(style.form).join(style.separator) + closing
      return isAbove ? section + separator : separator + section
    },
  }
}

/** From a section's heading to the end of its list, with the elements that wrap these and nothing else. */
function extentOf(heading: Words, last: Entry, { entries }: Section, layout: Layout): Range {
  const both = { start: heading.start, end: last.unit.end }
  const outermost = (range: Range): Block | undefined =>
    layout.blocksAround(range).findLast((block) => !holds(block, both))
  const core = layout.trimmed({
    start: outermost({ start: heading.start, end: heading.start + 1 })?.start ?? heading.markupStart,
    end: (outermost(last.unit) ?? last.unit).end,
  })
  // The list's own element is repeated only if it holds nothing but the one year of many.
  const list = layout.trimmed(entries[0]?.view.parentNode?.node.origin ?? both)
  const count = layout.wordsIn(core).length
  const isOwn = (block: Block): boolean =>
    WRAPPER.test(block.element.tagName) &&
    layout.wordsIn(block).length === count &&
    (!holds(block, list) || !holds(list, core) || layout.hasLikeSibling(block))
  const around = layout.blocksAround(core)
  const shared = around.findIndex((block) => !isOwn(block))
  return layout.trimmed(around.slice(0, shared < 0 ? undefined : shared).at(-1) ?? core)
}

const tight = (text: string): string => text.replace(/\s/g, '')

const isTitle = (block: Block | undefined): boolean =>
  block !== undefined && (rankOf(block.element) > 0 || block.element.tagName === 'th')

/** Whether the page has those words already, in the same kind of place. */
function hasTwin(heading: Words, value: string, layout: Layout): boolean {
  const placeOf = ({ block, start }: Words): string => {
    const isHeading = block && rankOf(block.element) > 0
    return [block?.element.tagName, ...(isHeading ? layout.headingsAt(start).slice(0, -1) : [])].join('\n')
  }
  const all = layout.wordsIn({ start: 0, end: layout.html.length })
  return all.some(
    (words) => words.value.trim() === value.trim() && !words.isLink && placeOf(words) === placeOf(heading),
  )
}

/** An anchor or a comment just before a heading belongs to it, if it names its year or marks its data. */
function withPreface(start: number, text: string, year: number): number {
  const preface = PREFACE.exec(text.slice(Math.max(0, start - 1000), start))?.[0] ?? ''
  const belongs = preface.includes(String(year)) || /^<!--\s*parselet/.test(preface)
  return belongs ? withPreface(start - preface.length, text, year) : start
}

/** An id is kept if it has the year in it, which makes it a new one. */
const withoutOwnAttributes = (markup: string, year: number): string =>
  markup.replace(TAG, (tag) => tag.replace(OWN_ATTRIBUTE, (own) => (own.includes(String(year)) ? own : '')))

const hasGap = ({ start, end }: Range, text: string): boolean =>
  /\n\s*\n[ \t]*$/.test(text.slice(Math.max(0, start - 100), start)) ||
  /^[ \t\r]*\n\s*\n/.test(text.slice(end, end + 100))
