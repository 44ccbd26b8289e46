// `#news`: divides a page into dated items. An entry may hold several items, and an item several entries.
import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { shapeOf } from '../../../model/page.ts'
import { quote } from '../../../model/wording.ts'
import type { Finding, GroupComponent, GroupContext, PageContext } from '../../component.ts'
import { type DateMatch, dateAt } from '../../exact/values/date.ts'
import { type ListedDate, settleDates } from '../../exact/values/date-list.ts'
import { HeadingPeriods, hasYear, type Period } from '../../exact/values/period.ts'
import {
  type Block,
  firstIn,
  isBuiltAlike,
  isItem,
  isList,
  joined,
  lookOf,
  textBlock,
  wholeOf,
} from '../entries/blocks.ts'
import { markerLength, textFinding, warnOfLeftOut } from '../entries/edges.ts'
import { entriesOf } from '../entries/finder.ts'
import { isYearLabel } from '../entries/labels.ts'
import { linesOf } from '../entries/paragraphs.ts'
import { type Dating, datingOf, datingOfHeading, hasDay } from './entry-date.ts'

interface NewsItem {
  readonly whole: Scope
  readonly date: DateMatch
  /** Where the date is written, which may be in a heading. */
  readonly written: Scope
  readonly text: readonly Scope[]
}

interface Candidate {
  readonly block: Block
  readonly own: Dating | undefined
  /** The date that its label or heading is. */
  readonly above: Dating | undefined
  readonly section: Scope | undefined
  readonly period: Period | undefined
}

const ARCHIVE = /^(?:archives?|archiv|アーカイブ|\(?\d+\)?)$/i

type Group = [Candidate, ...Candidate[]]

interface News {
  readonly items: readonly NewsItem[]
  /** The entries without a date that are more than an introduction. */
  readonly undated: readonly Scope[]
}

/** The dated items of a scope, and the entries that have no date. */
function newsOf(scope: Scope, page: PageContext): News {
  const found: (Omit<NewsItem, 'date'> & ListedDate)[] = []
  const undated: Scope[] = []
  const candidates = candidatesOf(scope, page)
  const model = candidates.find(({ own }) => own)?.block
  for (const [first, ...more] of withContinuations(scope, candidates)) {
    const whole = joined(scope, [first.block, ...more.map(({ block }) => block)]).content()
    const own = more.length > 0 && first.own ? datingOf(whole, page.lang) : first.own
    const dating = own && !isOutranked(own, first.above) ? own : first.above
    if (own && leadsToArchive(whole, own)) page.leaveOut(whole, 'it is a link to an archive')
    else if (whole.text === page.title && !hasDay(dating) && !isItem(first.block.element))
      page.leaveOut(whole, 'it is the title of the page')
    else if (dating) {
      const { written, match, period = first.period } = dating
      found.push({ whole, written, match, period, text: dating === own ? own.rest : [whole] })
    } else if (whole.text !== '' && (found.length > 0 || !isIntroduction(scope, first, candidates[0], model)))
      undated.push(whole)
  }
  const dates = settleDates(found, page.lang)
  return { items: found.map((item, at) => ({ ...item, date: dates[at] as DateMatch })), undated }
}

/** Above the first date, a plain paragraph may introduce the list, and a first row may be its header. */
function isIntroduction(
  scope: Scope,
  candidate: Candidate,
  first: Candidate | undefined,
  model: Block | undefined,
): boolean {
  const { block } = candidate
  if (block.kind === 'row') return candidate === first && !/\p{Nd}/u.test(block.content().text)
  const marker = (one: Block): string =>
    one.content().text.slice(0, markerLength(one.content().text)).replace(/\d/g, '')
  const isAlike =
    model && (isBuiltAlike(scope, block, model) || (marker(block) !== '' && marker(block) === marker(model)))
  return !isItem(block.element) && !isAlike
}

function candidatesOf(scope: Scope, page: PageContext): Candidate[] {
  const { lang } = page
  const periods = new HeadingPeriods(page)
  let last: Omit<Candidate, 'block' | 'own'> | undefined
  return entriesOf(scope, page).flatMap((entry) => {
    const section = entry.section ?? page.headingAbove(scope, { at: 0, nextMark: entry.order + 1 })
    if (!last || section !== last.section) {
      // `March` or `Awards` may stand under `2023`.
      const year = section && yearHeading(scope, entry, page)
      const above = (section && datingOfHeading(section, lang)) ?? (year && datingOf(year, lang))
      const labelled = section && periods.of(section.text)
      last = { section, above, period: hasYear(labelled) ? labelled : periods.above(scope, entry.order) }
    }
    const context = last
    return datedLines(scope, entry, lang).map((block) => ({ block, own: datingOf(block.content(), lang), ...context }))
  })
}

function yearHeading(scope: Scope, { order }: Block, page: PageContext): Scope | undefined {
  const headings = [6, 5, 4, 3, 2, 1].map((rank) => page.headingAbove(scope, { at: 0, nextMark: order + 1 }, rank))
  return headings.find((heading) => heading && isYearLabel(heading.text))
}

/** Where entries open with their date, a paragraph that does not goes on with the one above. */
function withContinuations(scope: Scope, candidates: readonly Candidate[]): Group[] {
  const groups: Group[] = []
  const isLed = candidates.filter(({ own }) => own?.leads).length * 2 > candidates.filter(({ own }) => own).length
  for (const candidate of candidates) {
    const group = groups.at(-1)
    const mayGoOn =
      group &&
      group[0].section === candidate.section &&
      (continues(group, candidate, isLed) || isInRowOfDate(scope, candidate))
    if (mayGoOn && !(group[0].own && isBuiltAlike(scope, group[0].block, candidate.block))) group.push(candidate)
    else groups.push([candidate])
  }
  return groups
}

/** A row with a date in one cell and a list in the next is one item, although the date labels that list. */
function isInRowOfDate(scope: Scope, { block, own, above }: Candidate): boolean {
  let row = scope.reading.marks[block.order]
  while (row && row.element.tagName !== 'tr') row = row.parent
  return hasDay(above) && !own?.leads && above?.written.reading === scope.reading && above.written.base === row?.start
}

/** `<a>March 2002</a>` and `<a>May 2000 Archives</a> (12)` lead to other pages of news, and are none themselves. */
function leadsToArchive(entry: Scope, dating: Dating): boolean {
  const isBare = dating.rest.every(({ text }) => ARCHIVE.test(text))
  return dating.leads && !hasDay(dating) && isBare && entry.marks.some(({ element }) => isLink(element))
}

function continues([first, second]: Group, next: Candidate, isLed: boolean): boolean {
  const isDateAlone = first.own?.rest.length === 0
  if (isDateAlone && !second && next.own?.rest.length !== 0) return true
  if (isItem(next.block.element) || isItem(first.block.element) || next.own?.leads) return false
  if (!first.own?.leads) return hasDay(first.above)
  return isLed && (isDateAlone || next.block.kind === 'text' || !next.own || next.own.value.length === 4)
}

/** Under a heading that gives the day, a date that the text only mentions is not the item's. */
const isOutranked = (own: Dating, above: Dating | undefined): boolean =>
  !own.leads && (hasDay(above) || (above !== undefined && own.value.length === 4))

/** An entry in which several lines open with a date holds several items. In a list item, every line must. */
function datedLines(scope: Scope, entry: Block, lang: string): Block[] {
  const content = entry.content()
  const lines = linesOf(scope, entry, '\n')
  if (lines.length === 1) return isItem(entry.element) ? [entry] : atDateElements(scope, entry, lang)
  const datings = lines.map((line) => datingOf(line.content(), lang))
  const dates = datings.filter((date) => date?.leads)
  const daysAlone = [...lines.keys()].filter((at) => datings[at]?.rest.length === 0 && hasDay(datings[at]))
  // Where days have lines to themselves, a line that only begins with one is part of the text.
  if (daysAlone[0] === 0 && !isItem(entry.element))
    return daysAlone.length > 1
      ? daysAlone.map((at, index) => joined(scope, lines.slice(at, daysAlone[index + 1])))
      : [entry]
  const isPlainItem = isItem(entry.element) && !firstIn(content, wholeOf(content), isList)
  const isSplit = isPlainItem
    ? dates.length === lines.length && dates.every((date) => date?.rest.length)
    : dates.length > 1 && (dates.length * 3 >= lines.length || !datingOf(content, lang)?.leads)
  return isSplit && lines.length > 1 ? lines : [entry]
}

/** Where a style sheet makes the lines, only like elements around the dates tell the items apart. */
function atDateElements(scope: Scope, entry: Block, lang: string): Block[] {
  const content = entry.content()
  const dates = content.marks.filter((mark) => {
    const written = content.text.slice(content.startOf(mark), content.endOf(mark))
    return dateAt(written, 0, lang)?.end === written.length && written.length > 5
  })
  const alike = dates.filter(
    (mark, index) => lookOf(mark) === lookOf(dates[0] as Mark) && mark.start !== dates[index - 1]?.start,
  )
  if (alike.length < 2 || content.reading !== scope.reading || content.startOf(alike[0] as Mark) > 0) return [entry]
  return alike.map((mark, index) => {
    const next = alike[index + 1]
    const [end, after] = next ? [scope.startOf(next), next.index] : [entry.end, entry.after]
    return textBlock(scope, { start: scope.startOf(mark), end, order: mark.index, after })
  })
}

/** `#news-items`: each dated item of a news list. */
export const newsItems: GroupComponent = {
  kind: 'group',
  fields: [
    shapeOf('item', { kind: 'item', repeats: true, fields: ['date', 'text', 'url'].map((label) => shapeOf(label)) }),
  ],
  read(scope, context) {
    const { items, undated } = newsOf(scope, context.page)
    warnOfLeftOut(undated, 'date', context)
    return items.flatMap((item) => findingOf(item, context))
  },
}

function findingOf({ whole, date, written, text }: NewsItem, context: GroupContext): Finding[] {
  const { page } = context
  if (!acceptDate(date, whole, context)) return []
  const children: Finding[] = [{ label: 'date', from: written, value: date.value }, ...textFinding('text', text)]
  const link = linkIn(whole)
  if (link?.element)
    children.push({ label: 'url', from: link, value: page.resolveUrl(`${link.element.properties.href}`) })
  return [{ label: 'item', from: whole, children }]
}

function linkIn(entry: Scope): Scope | undefined {
  if (entry.element && isLink(entry.element)) return entry
  const link = entry.marks.find(({ element }) => isLink(element))
  return link && entry.inside(link)
}

/** Whether a record's date can be used. One that cannot is an error, and a mistyped one draws a warning. */
export function acceptDate(
  date: DateMatch,
  entry: Scope,
  { warn, fail }: Pick<GroupContext, 'warn' | 'fail'>,
): date is DateMatch & { readonly value: string } {
  if (date.problem) fail(entry, 'ambiguous', `${date.problem} (\`date\` in ${quote(entry.text)})`)
  else if (date.slip) warn(entry, 'mistyped-date', date.slip)
  return date.value !== undefined
}
