import { isLink } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { findDate } from '../../exact/values/date.ts'
import { type Block, blocksIn, insideOf, isLoose, joined, lengthOf } from './blocks.ts'
import { hasLink, labelsList } from './labels.ts'
import { isDated, lookOf } from './likeness.ts'
import { rankOfPart, type Series, underHeadings } from './series.ts'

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
