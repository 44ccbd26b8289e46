import { isBlock, rankOf } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/collections.ts'
import {
  type Block,
  blocksIn,
  familyOf,
  firstIn,
  insideOf,
  isDated,
  isList,
  isLoose,
  lengthOf,
  lookOf,
} from './blocks.ts'
import {
  hasLink,
  isProfile,
  isSectionLabel,
  isTitleOfPost,
  isYearLabel,
  labelsList,
  listsPeople,
  namesPerson,
  opensWithPerson,
} from './labels.ts'

/** No entry is made of this many blocks that look the same. */
const MANY = 7
const FEW = 4
const DEEPEST = 8

/** The boxes that hold entries, rather than being one. Boxes that look the same are judged together. */
export function containersAmong(scope: Scope, blocks: readonly Block[], repeated: () => Set<string>): Set<Block> {
  const containers = new Set<Block>()
  const boxes = blocks.filter(({ kind }) => kind === 'box')
  for (const family of groupBy(boxes, familyOf).values()) {
    const nesting = family.filter(
      (box) =>
        box.element?.tagName !== 'a' &&
        !isCard(scope, box) &&
        (firstIn(scope, insideOf(box), isBlock) || listsPeople(box.content())),
    )
    const isLone = (box: Block): boolean => family.length === 1 && !repeated().has(lookOf(box))
    const holders = nesting.filter(
      (box) => (isLone(box) && (boxes.length === 1 || isPartOfPage(scope, box))) || holdsEntries(scope, box),
    )
    for (const box of holders.length * 3 >= family.length ? nesting : holders) containers.add(box)
  }
  return containers
}

/** A box like no other is a column or a chapter of the page, and no entry, if there is a list in it. */
function isPartOfPage(scope: Scope, box: Block, depth = 0): boolean {
  // No entry is wrapped this deep, and the search would cost the square of the depth.
  if (depth === DEEPEST || /^(?:main|aside|section)$/.test(box.element?.tagName ?? '')) return true
  const blocks = blocksIn(scope, insideOf(box))
  const listed = blocks.filter((block) => !isLoose(block) && block.kind !== 'heading')
  return (
    lengthOf(listed) * 2 > lengthOf([box]) ||
    blocks.some(
      (block) => block.kind === 'box' && (isPartOfPage(scope, block, depth + 1) || holdsEntries(scope, block)),
    )
  )
}

function holdsEntries(scope: Scope, box: Block): boolean {
  if (isCard(scope, box)) return false
  const blocks = blocksIn(scope, insideOf(box))
  const [first] = blocks
  const body = blocks.filter((block) => block.kind !== 'heading' && block.end > block.start)
  if (box.start === box.end) return firstIn(scope, insideOf(box), isList) !== undefined
  if (blocks.filter(({ kind }) => kind === 'heading').length > 2) return true
  if (first?.kind === 'heading' && isTitleOfPost(first.content().text)) return false
  if (isMostlyList(scope, box, body) || (first?.kind === 'heading' && body.length > 0 && headsSection(first, box)))
    return true
  if (listsPeople(box.content())) return true
  if (isPortrait(scope, box, body)) return false
  const main = body.find((block) => block.kind === 'box' && lengthOf([block]) > 0.7 * lengthOf(body))
  return isSeries(body.filter(isLoose), lengthOf(body)) || (main !== undefined && holdsEntries(scope, main))
}

/** An `article` whose one heading is a link, with a few lines, is one card, though each may have a year. */
function isCard(scope: Scope, box: Block): boolean {
  if (box.element?.tagName !== 'article') return false
  const blocks = blocksIn(scope, insideOf(box))
  const [heading, another] = blocks.filter(({ kind }) => kind === 'heading')
  const isLine = (block: Block): boolean =>
    block === heading || (isLoose(block) && !block.content().text.includes('\n'))
  return heading !== undefined && !another && hasLink(heading.content()) && blocks.length < MANY && blocks.every(isLine)
}

/** A picture or a name over a few paragraphs is one card, though each of them may have a year. */
function isPortrait(scope: Scope, box: Block, body: readonly Block[]): boolean {
  const opens = (block: Block): boolean => {
    const image = firstIn(scope, block, ({ tagName }) => tagName === 'img')
    return (image !== undefined && scope.startOf(image) <= block.start) || opensWithPerson(block.content())
  }
  const isParagraph = (block: Block): boolean => !firstIn(scope, insideOf(block), isBlock)
  return body.length <= FEW && body.every(isParagraph) && opens(box) && !body.slice(1).some(opens)
}

function isMostlyList(scope: Scope, box: Block, body: readonly Block[]): boolean {
  const lists = body.filter((block) => !isLoose(block))
  const [list] = lists
  if (!list) return false
  const lead = scope.slice(box.start, list.start)
  return (
    labelsList(lead, list.content()) || (lengthOf(lists) > 0.75 * lengthOf([box]) && !isProfile(lead, list.content()))
  )
}

function headsSection(heading: Block, box: Block): boolean {
  const isSection = box.element?.tagName === 'section' && !!heading.element && rankOf(heading.element) <= 2
  const { text } = heading.content()
  return (
    (isSection && !namesPerson(text)) ||
    isYearLabel(text) ||
    (!!heading.element && rankOf(heading.element) <= 3 && isSectionLabel(text))
  )
}

/** Blocks that look the same may still be the lines of one entry, unless they are many, have parts or dates, or take turns. */
function isSeries(blocks: readonly Block[], length: number): boolean {
  const groups = [...groupBy(blocks, lookOf)].filter(([, alike]) => alike.length > 1)
  const named = groups.filter(([look]) => look.includes('.')).map(([, alike]) => alike)
  if (named.length > 1 && lengthOf(named.flat()) >= 0.8 * length) return true
  return groups.some(([look, alike]) => {
    if (lengthOf(alike) < 0.6 * length) return false
    if (alike.length >= MANY || look === 'article') return true
    const texts = alike.map((block) => block.content().text)
    return (
      ((look.includes('.') || alike.length > 2) && texts.every((text) => text.includes('\n'))) || texts.every(isDated)
    )
  })
}
