// Where the markup of a year's section starts and ends.
import { rankOf } from '../../html/elements.ts'
import type { Range } from '../../model/origin.ts'
import type { NewYear } from './choice.ts'
import type { Entry } from './entry.ts'
import { type Block, holds, type Layout, type Words } from './layout.ts'
import { Obstacle } from './obstacle.ts'
import { withYear, yearsIn } from './years.ts'

const WRAPPER = /^(?:li|details|section|article|div|table|tbody|dl)$/

const tight = (text: string): string => text.replace(/\s/g, '')

const isHeading = (block: Block | undefined): boolean => block !== undefined && rankOf(block.element) > 0

/** The range that the list of an entry was read from. */
export const listRangeOf = ({ view, layout }: Entry): Range => layout.trimmed((view.parentNode ?? view).node.origin)

/** Nothing if the section has words that may be true of its own year only. */
export function extentOf(first: Entry, last: Entry, newYear: NewYear, layout: Layout): Range | undefined {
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
