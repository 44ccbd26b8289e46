import type { Element } from 'hast'
import { rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { type Block, elementBlock, firstIn, insideOf, isHeading, isItem, isLoose, joined, textBlock } from './blocks.ts'
import { columnsOf, hasLink, isTitleOfPost, isYearLabel, leadsWithinPage, looksLikeHeading } from './labels.ts'
import { isDated } from './likeness.ts'
import { namesPerson } from './persons.ts'

export type Series = [Block, ...Block[]]

const TITLE_COLUMNS = 36
const MOST_DETAILS = 4

/** Without its end tag, an item swallows the heading of the items after it. A card's own heading ends the last one too. */
export function withSwallowedHeadings(scope: Scope, blocks: Block[]): Block[] {
  const headingAtEnd = (block: Block): Mark | undefined => {
    const heading =
      isItem(block.element) && block.kind !== 'row' ? firstIn(scope, insideOf(block), isHeading) : undefined
    const isLast = heading && scope.startOf(heading) > block.start && scope.endOf(heading) === block.end
    return isLast && !hasLink(scope.inside(heading)) ? heading : undefined
  }
  const last = blocks.at(-1)
  if (!last || headingAtEnd(last) || !blocks.some(headingAtEnd)) return blocks
  return blocks.flatMap((block) => {
    const heading = headingAtEnd(block)
    if (!heading) return block
    const own = textBlock(scope, { ...insideOf(block), end: scope.startOf(heading), after: heading.index })
    return [{ ...block, end: own.end, after: own.after, content: own.content }, elementBlock(scope, heading)]
  })
}

/** Blocks that are read together: loose ones side by side, a term with its definitions, an item with a list after it. */
export function seriesOf(blocks: readonly Block[]): Series[] {
  const all: Series[] = []
  for (const block of blocks) {
    const series = all.at(-1)
    if (series && continues(series[0], block)) series.push(block)
    else all.push([block])
  }
  return all
}

function continues(first: Block, next: Block): boolean {
  if (isLoose(first)) return isLoose(next)
  if (first.kind === 'term' && next.kind === 'definition') return true
  return next.kind === 'list' && (first.kind === 'item' || first.kind === 'term')
}

/** Items that do a heading's job: years that are terms of several definitions, or headings between plain items. */
export function labelsAmong(series: readonly Series[]): Set<Block> {
  const years = series.filter(([first]) => first.kind === 'term' && isYearLabel(first.content().text))
  if (years.some((blocks) => blocks.length > 2)) return new Set(years.map(([term]) => term))
  const isLabel = (blocks: Series | undefined): boolean =>
    blocks?.length === 1 && blocks[0].kind === 'item' && looksLikeHeading(blocks[0].content())
  if (!isLabel(series[0])) return new Set()
  const labels = [...series.keys()].filter((index) => isLabel(series[index]))
  const isSure = labels.length > 1 || /^h\d$/.test(series[0]?.[0].content().marks[0]?.element.tagName ?? '')
  const headsItems = labels.every((index) => series[index + 1] && !isLabel(series[index + 1]))
  return new Set(isSure && headsItems ? labels.map((index) => (series[index] as Series)[0]) : [])
}

/** Each heading with the blocks up to the next one. What precedes the first heading comes first. */
export function underHeadings(blocks: readonly Block[]): Series[] {
  const parts: Series[] = []
  for (const block of blocks) if (block.kind === 'heading' || !parts.at(-1)?.push(block)) parts.push([block])
  return parts
}

export const rankOfPart = (part: Series | undefined): number =>
  part?.[0].kind === 'heading' ? rankOf(part[0].element as Element) : 0

/** Where the lowest headings are titles, each with a few lines of detail, each makes one entry with its lines. */
export function withHeadedEntries(scope: Scope, blocks: Block[]): Block[] {
  const parts = underHeadings(blocks)
  const lowest = parts.reduce((rank, part) => Math.max(rank, rankOfPart(part)), 1)
  const headed = parts.filter((part) => rankOfPart(part) === lowest)
  const posts = headed.filter(([heading]) => isTitleOfPost(heading.content().text))
  const areTitles =
    headed.length > 1 && headed.every(hasOnlyDetails) && headed.filter(isTitled).length > headed.length / 2
  const arePosts =
    posts.length * 2 >= headed.length && posts.length > 0 && (headed.length > 1 || headed.every(hasOnlyDetails))
  if (!areTitles && !arePosts) return blocks
  return parts.flatMap((part) => (rankOfPart(part) === lowest ? { ...joined(scope, part), kind: 'item' } : part))
}

function isTitled([first]: Series): boolean {
  const heading = first.content()
  const isLinked = hasLink(heading) && !heading.marks.some(leadsWithinPage)
  return isLinked || /[?？]$/.test(heading.text) || columnsOf(heading.text) >= TITLE_COLUMNS || namesPerson(heading.text)
}

export function hasOnlyDetails([, ...details]: Series): boolean {
  const dated = details.filter((block) => isDated(block.content().text))
  return details.length <= MOST_DETAILS && details.every(isLoose) && dated.length <= 1
}
