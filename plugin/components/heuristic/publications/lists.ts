import { rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import type { PageContext } from '../../component.ts'
import { type Block, elementBlock, isItem, joined, textBlock } from '../entries/blocks.ts'
import { isYearLabel, withoutColon } from '../entries/labels.ts'
import type { Group } from './grouping.ts'
import type { Line } from './lines.ts'
import { type Topic, topicsOf } from './roles.ts'

/** Lines that may be one work. */
export interface Candidate {
  readonly lines: readonly [Line, ...Line[]]
  /** The markup that they fill. */
  readonly block: Block
  /** Outermost first. Labels, such as a year in bold, count as headings. */
  readonly headings: readonly Scope[]
}

/** Candidates that follow one another, are written alike, and stand under headings of one topic. */
export interface CandidateList {
  /** The headings of its first candidate. */
  readonly headings: readonly Heading[]
  /** Whether the markup says that they are entries: items, rows or terms, and not paragraphs. */
  readonly areItems: boolean
  readonly candidates: Candidate[]
}

export interface Heading {
  readonly content: Scope
  readonly topics: readonly Topic[]
  readonly rank: number
  /** Where its section ends at the latest. */
  readonly end: number
  /** Labels that are set alike, and are both years or both words, replace one another. */
  readonly kind?: string
}

/** The rank of a label that is no heading element. */
export const LABEL = 7
const MOST_HEADINGS = 8

/** Puts each entry in its list, under its headings. */
export function listsOf(scope: Scope, groups: readonly Group[], page: PageContext): CandidateList[] {
  const lists: CandidateList[] = []
  let headings = headingsAbove(scope, page)
  let previous: Place | undefined
  for (const [at, { isHeading, lines }] of groups.entries()) {
    const [first] = lines
    const isOver = ({ end }: Heading): boolean => end < first.block.start
    if (headings.some(isOver)) headings = headings.filter((heading) => !isOver(heading))
    if (isHeading) {
      headings = withHeading(headings, headingOf(scope, first))
      continue
    }
    const areItems = isItem(first.owner?.element)
    const place = { lines, headings, areItems, container: areItems ? containerOf(scope, first) : undefined }
    if (!previous || !goesOn(previous, place)) lists.push({ headings, areItems, candidates: [] })
    const block = blockOf(scope, lines, groups[at - 1]?.lines.at(-1), groups[at + 1]?.lines[0])
    lists.at(-1)?.candidates.push({ lines, block, headings: headings.map(({ content }) => content) })
    previous = place
  }
  return lists
}

/** Where an entry stands. */
interface Place {
  readonly lines: readonly Line[]
  readonly headings: readonly Heading[]
  readonly areItems: boolean
  readonly container: Mark | undefined
}

/** A list goes on past a year. It also goes on past a heading without a topic, if the entries on both sides are alike. */
function goesOn(before: Place, entry: Place): boolean {
  if (before.areItems !== entry.areItems) return false
  if (before.headings === entry.headings && before.container === entry.container) return true
  const topical = ({ headings }: Place): Heading | undefined => headings.findLast(({ topics }) => topics.length > 0)
  if (topical(before) !== topical(entry)) return false
  if (before.headings !== entry.headings && isYearLabel(entry.headings.at(-1)?.content.text ?? '')) return true
  const formOf = ({ lines }: Place): string =>
    lines
      .slice(0, 2)
      .map(({ role, look }) => `${role} ${look}`)
      .join()
  return formOf(before) === formOf(entry)
}

function headingsAbove(scope: Scope, page: PageContext): Heading[] {
  if (scope.element?.tagName === 'body') return []
  return [1, 2, 3, 4, 5, 6].flatMap((rank) => {
    const content = page.headingAbove(scope, scope.start, rank)
    return content && content.element !== scope.element
      ? { content, topics: topicsOf(content.text), rank, end: scope.text.length }
      : []
  })
}

function headingOf(scope: Scope, line: Line): Heading {
  const content = withoutColon(blockAround(scope, line, line.block).content())
  const topics = topicsOf(content.text)
  if (line.rank > 0) return { content, topics, rank: line.rank, end: scope.text.length }
  // In `<li>Talks <ul>…</ul></li>`, the label heads only the inner list.
  const item = line.marks.find(({ element }) => element.tagName === 'li')
  const end = item && scope.endOf(item) > line.block.end ? scope.endOf(item) : scope.text.length
  return { content, topics, rank: LABEL, end, kind: line.role === 'year' ? 'year' : line.look }
}

function withHeading(headings: readonly Heading[], heading: Heading): Heading[] {
  const replaced = headings.findIndex(({ rank, kind }) =>
    heading.rank === LABEL ? kind === heading.kind : rank >= heading.rank,
  )
  return [...headings.slice(0, replaced < 0 ? MOST_HEADINGS : replaced), heading]
}

/** The list element of an item. Some generators write a list around each item, and those count as one. */
function containerOf(scope: Scope, { owner }: Line): Mark | undefined {
  const list = owner && scope.reading.marks[owner.order]?.parent
  return list && list.end - list.start > owner.end - owner.start ? list : undefined
}

/** An abstract in a paragraph of its own, or a link such as "Back to top", is no part of the work above it. */
const isRemark = ({ role, content }: Line): boolean =>
  role === 'prose' || (role === 'links' && /\b(?:top|back)\b|先頭|戻る/i.test(content.text))

/** The block of an entry. Where `#entry` found the same lines, its block is taken, with its element and its pictures. */
function blockOf(scope: Scope, all: readonly Line[], before: Line | undefined, after: Line | undefined): Block {
  const first = all[0] as Line
  const lastCiting = all.findLastIndex((line) => (line.owner && line.owner === first.owner) || !isRemark(line))
  const last = all[Math.max(0, lastCiting)] as Line
  const next = all[Math.max(0, lastCiting) + 1] ?? after
  const opening = first.owner && first.owner !== before?.owner ? first.owner : undefined
  const closing = last.owner && last.owner !== next?.owner ? last.owner : undefined
  if (opening && opening === closing) return opening
  if (opening && closing) return joined(scope, [opening, closing])
  return blockAround(scope, first, closing ?? last.block)
}

/** The markup from a line to the end of a block, without the boxes that begin with the line and hold more. */
function blockAround(scope: Scope, { block, marks }: Line, { end, after }: Block): Block {
  const own = marks.filter((mark) => scope.startOf(mark) >= block.start && scope.endOf(mark) <= end)
  const outer = own.findLast((mark) => rankOf(mark.element) > 0 && scope.endOf(mark) === end)
  if (outer) return elementBlock(scope, outer)
  const holder = marks.find((mark) => !own.includes(mark))
  const order = own.at(-1)?.index ?? Math.max(block.order, (holder?.index ?? -1) + 1)
  return textBlock(scope, { start: block.start, end, order, after })
}
