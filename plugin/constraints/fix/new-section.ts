// A heading and a list for a year that the page lacks, copied from those of another year.
import { isMarkdown } from '../../html/markdown.ts'
import type { NewYear } from './choice.ts'
import { extentOf, listRangeOf } from './extent.ts'
import { holds } from './layout.ts'
import { Obstacle } from './obstacle.ts'
import type { Section } from './sections.ts'
import { type Slot, styleOf } from './slot.ts'
import { type Source, sourceOf, type Target } from './source.ts'
import { blockSeparator, pastRemark } from './spacing.ts'
import { withYear } from './years.ts'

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
