import type { Element } from 'hast'
import { isLink, rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { findDate } from '../../exact/values/date.ts'
import {
  type Block,
  blocksIn,
  elementBlock,
  firstIn,
  insideOf,
  isDated,
  isHeading,
  isItem,
  isLoose,
  joined,
  lengthOf,
  lookOf,
  textBlock,
} from './blocks.ts'
import {
  columnsOf,
  hasLink,
  isTitleOfPost,
  isYearLabel,
  labelsList,
  leadsWithinPage,
  looksLikeHeading,
  namesPerson,
} from './labels.ts'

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
function underHeadings(blocks: readonly Block[]): Series[] {
  const parts: Series[] = []
  for (const block of blocks) if (block.kind === 'heading' || !parts.at(-1)?.push(block)) parts.push([block])
  return parts
}

const rankOfPart = (part: Series | undefined): number =>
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
  return (
    isLinked || /[?？]$/.test(heading.text) || columnsOf(heading.text) >= TITLE_COLUMNS || namesPerson(heading.text)
  )
}

export function hasOnlyDetails([, ...details]: Series): boolean {
  const dated = details.filter((block) => isDated(block.content().text))
  return details.length <= MOST_DETAILS && details.every(isLoose) && dated.length <= 1
}

/** This many paragraphs beside a list are a list of their own. */
const MANY = 3
const SAMPLE = 10
const REMARK =
  /^[*＊※†‡(（]|[。．！？]|\p{Ll}{2}[.!?](?:\s|$)|[.!?:：]\P{L}?$|です|ます|ください|現在|\b(?:updated?|as of)\b/iu
const CITATION =
  /^[^.。]{2,40}[,，、・].{0,200}[(（](?:19|20)\d\d[a-z]?[)）].{20}|\d[,，:] ?(?:pp\. ?)?\d+[-–]\d+[,，. (]/

/** Leaves out what stands around a list without being part of it: an introduction, a remark, a folded-away abstract. */
export function withoutProse(scope: Scope, all: readonly Block[]): Block[] {
  const shown = new Set(all.filter(({ start, end }) => end > start).map(lookOf))
  const isAside = (block: Block): boolean => isLoose(block) && block.start === block.end && !shown.has(lookOf(block))
  const blocks = all.every(isAside) ? [...all] : all.filter((block) => !isAside(block))
  if (!blocks.some(isListed)) return blocks
  const parts = underHeadings(blocks)
  return parts.flatMap((part, index) => {
    const loose = part.filter((block, at) => isLoose(block) && !labelsNext(block, part[at + 1]))
    const lists = part.filter(isListed)
    if (lists.length > 0 && loose.length >= Math.max(2, lists.length) && lengthOf(loose) > lengthOf(lists))
      return withDetails(scope, part)
    const rank = rankOfPart(part)
    const isOwnSection = lists.length === 0 && rank > 0 && rankOfPart(parts[index + 1]) <= rank
    if (isOwnSection || loose.length === 0 || areEntries(loose)) return part
    return part.filter(
      (block) => !loose.includes(block) || !isRemark(block.content()) || resemblesItems(scope, block.content(), lists),
    )
  })
}

/** They are many, or dated as an introduction is not. */
function areEntries(loose: readonly Block[]): boolean {
  const lines = loose.flatMap((block) => block.content().text.split(/\n+/))
  const opensWithDate = (line: string): boolean => findDate(line, 0, 2) !== undefined
  return (
    loose.length >= MANY || lines.length >= 2 * MANY || lines.filter(isDated).length > 1 || lines.some(opensWithDate)
  )
}

/** A sentence, a footnote, or links alone such as "Back to top". Anything else may be an entry, and is kept. */
function isRemark(paragraph: Scope): boolean {
  const linked = paragraph.marks.reduce((sum, { element, start, end }) => sum + (isLink(element) ? end - start : 0), 0)
  return (REMARK.test(paragraph.text) && !CITATION.test(paragraph.text)) || linked * 2 >= paragraph.text.length
}

/** A paragraph that is written like the items beside it is one that slipped out of the list. */
function resemblesItems(scope: Scope, paragraph: Scope, lists: readonly Block[]): boolean {
  const items = lists.flatMap((list) => (list.kind === 'list' ? blocksIn(scope, insideOf(list)).slice(0, SAMPLE) : []))
  const shape = shapeOf(paragraph)
  const alike = items.filter((item) => {
    const ratio = paragraph.text.length / lengthOf([item])
    return item.kind === 'item' && ratio > 0.5 && ratio < 2 && shapeOf(item.content()) === shape
  })
  return alike.length * 2 > items.length
}

/** Whether it has a year, a link and a comma, and how it ends. */
const shapeOf = (entry: Scope): string =>
  [isDated(entry.text), hasLink(entry), /[,，、]/.test(entry.text), /[.。!！:：]?$/.exec(entry.text.slice(-1))].join()

const isListed = (block: Block): boolean => !isLoose(block) && block.kind !== 'heading'

const labelsNext = (block: Block, next: Block | undefined): boolean =>
  next !== undefined && isListed(next) && labelsList(block.content(), next.content())

/** Where paragraphs are the entries, a list that follows one gives its details. */
function withDetails(scope: Scope, part: Series): Block[] {
  const blocks: Block[] = []
  for (const block of part) {
    const last = blocks.at(-1)
    const isDetail = last && isLoose(last) && block.kind === 'list' && !labelsNext(last, block)
    if (isDetail) blocks[blocks.length - 1] = { ...joined(scope, [last, block]), kind: 'definition' }
    else blocks.push(block)
  }
  return blocks
}
