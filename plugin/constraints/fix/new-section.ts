// A heading and a list for a year, term or month that the page lacks. They are copied from those of another.

import { rankOf } from '../../html/elements.ts'
import { isMarkdown } from '../../html/markdown.ts'
import { contains, type Range } from '../../model/origin.ts'
import { Obstacle } from './gaps.ts'
import type { Block, Entry, Layout, TextRun } from './layout.ts'
import { type Rewording, yearsIn } from './periods.ts'
import type { DatedSection, NewSection } from './sections.ts'
import { blockSeparator, pastRemark, type Slot, type Source, sourceOf, styleOf, type Target } from './slot.ts'

/** How many characters around a section are looked at. */
const NEAR = 1000
/** An anchor or a comment, with the white space after it. */
const PREFACE = /(?:<a\s[^<>]*>\s*<\/a>|<!--(?:(?!-->).)*-->)\s*$/is
const OWN_ATTRIBUTE = /\s(?:id|name|start)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)/gi
const TAG = /<[a-z](?:"[^"]*"|'[^']*'|[^>"'])*>/gi
const WRAPPER = /^(?:li|details|section|article|div|table|tbody|dl)$/

/** A whole section in its source file. */
interface SectionSource extends Source {
  readonly heading: TextRun
  readonly first: Entry
  readonly last: Entry
  /** Whether all its text but the heading and the entries would be true of another section too. */
  readonly canBeCopied: boolean
}

/** The slot of a whole new section. */
export function newSectionSlot({ model, reword, neighbour, distance }: NewSection, target: Target): Slot {
  const { text, layout } = target
  const [copied, beside] = [model, neighbour].map((dated) => sourceOfSection(dated, target))
  const [oldName, newName] = [model.heading, reword(model.heading)].map((heading) => shortName(heading, reword))
  if (copied && hasHeading(copied.heading, reword, layout)) {
    throw new Obstacle(`the heading for ${newName} has no list under it. Add the first entry by hand`)
  }
  if (!copied?.canBeCopied || !beside) {
    throw new Obstacle(`the list has no heading for ${newName}, and that of ${oldName} cannot be copied`)
  }
  const style = styleOf(model.section.entries, 0, target)
  const [opening, closing] = [
    text.slice(copied.start, style.source.start),
    text.slice(pastRemark(sourceOf(copied.last.range, target), text), copied.end).trimEnd(),
  ].map((markup) => reword(withoutOwnAttributes(markup, reword)))
  const separator = separatorOf(beside, target)
  const end = beside.start + beside.text.trimEnd().length
  return {
    offset: distance < 0 ? beside.start : pastRemark({ ...beside, end }, text),
    rank: distance,
    syntaxes: style.syntaxes,
    model: copied.first.range.block,
    write(entries) {
      const section = opening + entries.map(style.form).join(style.separator) + closing
      return distance < 0 ? section + separator : separator + section
    },
  }
}

/** How a message names a heading: "Papers of 2006" is "2006". A month or a term keeps its words. */
function shortName(heading: string, reword: Rewording): string {
  const [year] = yearsIn(heading)
  const lettersIn = (text: string): string => text.replace(/\P{L}/gu, '')
  return year && lettersIn(reword(heading)) === lettersIn(heading) ? String(year) : heading
}

const withoutSpaces = (text: string): string => text.replace(/\s/g, '')

const isHeading = (block: Block | undefined): boolean => block !== undefined && rankOf(block.element) > 0

/** The range that the list of an entry was read from. */
const listRangeOf = ({ view, layout }: Entry): Range => layout.trimmed((view.parentNode ?? view).node.origin)

function sourceOfSection({ section, heading: name }: DatedSection, target: Target): SectionSource | undefined {
  const { layout, text } = target
  const [first, last] = [section.entries[0], section.entries.at(-1)]
  if (!first || !last) return undefined
  const [year] = yearsIn(name)
  const heading = layout
    .textRunsIn({ start: 0, end: first.range.start })
    .findLast(
      ({ value }) => (!year || yearsIn(value).includes(year)) && withoutSpaces(name).includes(withoutSpaces(value)),
    )
  if (!heading) return undefined
  const range = withWrappers(fromHeadingTo(last, heading), listRangeOf(first), layout)
  const all = layout.textRunsIn({ start: 0, end: layout.html.length })
  const isTitle = ({ block }: TextRun): boolean =>
    block === heading.block || isHeading(block) || block?.element.tagName === 'th'
  // Such as a link to the top, which ends every section.
  const isRepeated = (run: TextRun): boolean => all.some((other) => other !== run && other.value === run.value)
  const canBeCopied =
    layout.textRunsIn({ start: range.start, end: first.range.start }).every(isTitle) &&
    layout.textRunsIn({ start: last.range.end, end: range.end }).every(isRepeated)
  const source = sourceOf(range, target)
  const start = withPreface(source.start, text, String(year), contains(range, listRangeOf(first)))
  const lead = text.slice(0, start).replace(/^.*[\r\n]/s, '')
  return { ...source, start, lead, text: text.slice(start, source.end), heading, first, last, canBeCopied }
}

/** Whether the page has the new heading already, in the same kind of place as the model's `heading`. */
function hasHeading(heading: TextRun, reword: Rewording, layout: Layout): boolean {
  const placeOf = ({ block, start }: TextRun): string =>
    [block?.element.tagName, ...(isHeading(block) ? layout.headingsAt(start).slice(0, -1) : [])].join('\n')
  const wanted = withoutSpaces(reword(heading.value))
  return layout
    .textRunsIn({ start: 0, end: layout.html.length })
    .some((run) => withoutSpaces(run.value) === wanted && !run.isLink && placeOf(run) === placeOf(heading))
}

/** From a heading to the end of the list that an entry is in. */
function fromHeadingTo({ range, layout }: Entry, heading: TextRun): Range {
  const both = { start: heading.start, end: range.end }
  const outermost = (inner: Range): Block | undefined =>
    layout.blocksAround(inner).findLast((block) => !contains(block, both))
  return layout.trimmed({
    start: outermost({ start: heading.start, end: heading.start + 1 })?.start ?? heading.markupStart,
    end: (outermost(range) ?? range).end,
  })
}

/** A section's heading and list, with the elements around them that are there for this section alone. */
function withWrappers(core: Range, list: Range, layout: Layout): Range {
  const isOwn = (block: Block): boolean => {
    const { tagName } = block.element
    if (!WRAPPER.test(tagName) || layout.textRunsIn({ start: block.start, end: core.start }).length > 0) return false
    const after = layout.textRunsIn({ start: core.end, end: block.end })
    const isOneOfMany = tagName === 'details' || layout.hasLikeSibling(block)
    if (isOneOfMany) return after.every(({ value, block }) => yearsIn(value).length === 0 && !isHeading(block))
    // The annotated element of a page that has only one year so far is meant for all years.
    return after.length === 0 && !(contains(block, list) && contains(list, core))
  }
  const around = layout.blocksAround(core)
  const shared = around.findIndex((block) => !isOwn(block))
  return layout.trimmed(around.slice(0, shared < 0 ? undefined : shared).at(-1) ?? core)
}

/** What goes between two sections: a line end, and a blank line if the page has those or Markdown needs one. */
function separatorOf(section: SectionSource, { page, text }: Target): string {
  const { start, end, lineEnd } = section
  const hasGap =
    /\n\s*\n[ \t]*$/.test(text.slice(Math.max(0, start - NEAR), start)) ||
    /^[ \t\r]*\n\s*\n/.test(text.slice(end, end + NEAR))
  const wantsGap = isMarkdown(page.rendering.file) ? !/^(?:<(?!!--)|[-+*] )/.test(section.text) : hasGap
  return blockSeparator(section, undefined, wantsGap) || (section.text.includes(lineEnd) ? lineEnd : '')
}

/** An anchor or a comment just before a section belongs to it, if it names its year or marks a list that is its own. */
function withPreface(start: number, text: string, year: string, hasOwnList: boolean): number {
  const preface = PREFACE.exec(text.slice(Math.max(0, start - NEAR), start))?.[0] ?? ''
  const belongs = /^<!--\s*parselet/.test(preface) ? hasOwnList : preface.includes(year)
  return belongs ? withPreface(start - preface.length, text, year, hasOwnList) : start
}

/** An id must be unique, so it is copied only if the rewording changes it: `id="y2006"` becomes `id="y2007"`. */
const withoutOwnAttributes = (markup: string, reword: Rewording): string =>
  markup.replace(TAG, (tag) => tag.replace(OWN_ATTRIBUTE, (own) => (reword(own) === own ? '' : own)))
