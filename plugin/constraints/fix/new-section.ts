// A heading and a list for a year that the page lacks, copied from those of another year.

import { rankOf } from '../../html/elements.ts'
import { isMarkdown } from '../../html/markdown.ts'
import type { Range } from '../../model/origin.ts'
import { type Block, type Entry, holds, type Layout, type Words } from './layout.ts'
import { Obstacle } from './obstacle.ts'
import type { NewYear, Section } from './sections.ts'
import { blockSeparator, pastRemark, type Slot, type Source, sourceOf, styleOf, type Target } from './slot.ts'
import { withYear, yearsIn } from './years.ts'

/** How many characters around a section are looked at. */
const NEAR = 1000
/** An anchor or a comment, with the white space after it. */
const PREFACE = /(?:<a\s[^<>]*>\s*<\/a>|<!--(?:(?!-->).)*-->)\s*$/is
const OWN_ATTRIBUTE = /\s(?:id|name|start)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)/gi
const TAG = /<[a-z](?:"[^"]*"|'[^']*'|[^>"'])*>/gi

/** The slot of a whole new section, beside `model`. */
export function newSectionSlot(model: Section, newYear: NewYear, target: Target): Slot {
  const { year, modelYear, isAbove } = newYear
  const { layout, text } = target
  const [first, last] = [model.entries[0], model.entries.at(-1)]
  const extent = first && last && extentOf(first, last, newYear, layout)
  if (!extent) throw new Obstacle(`the list has no heading for ${year}, and that of ${modelYear} cannot be copied`)
  const whole = sourceOf(extent, target)
  const start = withPreface(whole.start, text, modelYear, holds(extent, listRangeOf(first)))
  const style = styleOf(model.entries, 0, target)
  const [opening, closing] = [
    text.slice(start, style.source.start),
    text.slice(pastRemark(sourceOf(last.unit, target), text), whole.end).trimEnd(),
  ].map((markup) => withYear(withoutOwnAttributes(markup, modelYear), modelYear, year))
  const separator = separatorOf({ ...whole, lead: text.slice(0, start).replace(/^.*[\r\n]/s, '') }, target)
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

function separatorOf(section: Source, { page, text }: Target): string {
  const { start, end, lineEnd } = section
  const hasGap =
    /\n\s*\n[ \t]*$/.test(text.slice(Math.max(0, start - NEAR), start)) ||
    /^[ \t\r]*\n\s*\n/.test(text.slice(end, end + NEAR))
  const wantsGap = isMarkdown(page.rendering.file) ? !/^(?:<|[-+*] )/.test(section.text) : hasGap
  return blockSeparator(section, undefined, wantsGap) || (section.text.includes(lineEnd) ? lineEnd : '')
}

/** An anchor or a comment just before a section belongs to it, if it names its year or marks a list that is its own. */
function withPreface(start: number, text: string, year: number, hasOwnList: boolean): number {
  const preface = PREFACE.exec(text.slice(Math.max(0, start - NEAR), start))?.[0] ?? ''
  const belongs = /^<!--\s*parselet/.test(preface) ? hasOwnList : preface.includes(String(year))
  return belongs ? withPreface(start - preface.length, text, year, hasOwnList) : start
}

/** An id is kept if it has the year in it, which makes it a new one. */
const withoutOwnAttributes = (markup: string, year: number): string =>
  markup.replace(TAG, (tag) => tag.replace(OWN_ATTRIBUTE, (own) => (own.includes(String(year)) ? own : '')))

// Where the markup of a year's section starts and ends.

const WRAPPER = /^(?:li|details|section|article|div|table|tbody|dl)$/

const tight = (text: string): string => text.replace(/\s/g, '')

const isHeading = (block: Block | undefined): boolean => block !== undefined && rankOf(block.element) > 0

/** The range that the list of an entry was read from. */
const listRangeOf = ({ view, layout }: Entry): Range => layout.trimmed((view.parentNode ?? view).node.origin)

/** Nothing if the section has words that may be true of its own year only. */
function extentOf(first: Entry, last: Entry, newYear: NewYear, layout: Layout): Range | undefined {
  const { year, modelYear, modelHeading } = newYear
  const all = layout.wordsIn({ start: 0, end: layout.html.length })
  const heading = all.findLast(
    ({ start, value }) =>
      start < first.unit.start && yearsIn(value).includes(modelYear) && tight(modelHeading).includes(tight(value)),
  )
  if (!heading) return undefined
  if (all.some((words) => isTwin(words, heading, newYear, layout))) {
    throw new Obstacle(`the heading for ${year} has no list under it. Add the first entry by hand`)
  }
  const extent = wrapped(coreOf(heading, last, layout), listRangeOf(first), layout)
  const isTitle = ({ block }: Words): boolean =>
    block === heading.block || isHeading(block) || block?.element.tagName === 'th'
  // Such as a link to the top, which ends every section.
  const isRepeated = (words: Words): boolean => all.some((other) => other !== words && other.value === words.value)
  const lead = layout.wordsIn({ start: extent.start, end: first.unit.start })
  const trail = layout.wordsIn({ start: last.unit.end, end: extent.end })
  return lead.every(isTitle) && trail.every(isRepeated) ? extent : undefined
}

/** Whether some words are the new year's heading already, in the same kind of place as the model's. */
function isTwin(words: Words, heading: Words, { year, modelYear }: NewYear, layout: Layout): boolean {
  const placeOf = ({ block, start }: Words): string =>
    [block?.element.tagName, ...(isHeading(block) ? layout.headingsAt(start).slice(0, -1) : [])].join('\n')
  const isAlike = tight(words.value) === tight(withYear(heading.value, modelYear, year))
  return isAlike && !words.isLink && placeOf(words) === placeOf(heading)
}

/** From the heading to the end of the list. */
function coreOf(heading: Words, last: Entry, layout: Layout): Range {
  const both = { start: heading.start, end: last.unit.end }
  const outermost = (range: Range): Block | undefined =>
    layout.blocksAround(range).findLast((block) => !holds(block, both))
  return layout.trimmed({
    start: outermost({ start: heading.start, end: heading.start + 1 })?.start ?? heading.markupStart,
    end: (outermost(last.unit) ?? last.unit).end,
  })
}

/** With the elements around it that are there for this year alone. */
function wrapped(core: Range, list: Range, layout: Layout): Range {
  const isOwn = (block: Block): boolean => {
    const { tagName } = block.element
    if (!WRAPPER.test(tagName) || layout.wordsIn({ start: block.start, end: core.start }).length > 0) return false
    const after = layout.wordsIn({ start: core.end, end: block.end })
    const isOneOfMany = tagName === 'details' || layout.hasLikeSibling(block)
    if (isOneOfMany) return after.every(({ value }) => yearsIn(value).length === 0)
    // The annotated element of a page that has only one year so far is meant for all years.
    return after.length === 0 && !(holds(block, list) && holds(list, core))
  }
  const around = layout.blocksAround(core)
  const shared = around.findIndex((block) => !isOwn(block))
  return layout.trimmed(around.slice(0, shared < 0 ? undefined : shared).at(-1) ?? core)
}
