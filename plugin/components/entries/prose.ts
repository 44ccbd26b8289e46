import type { Scope } from '../../html/scope.ts'
import { findDate } from '../values/date.ts'
import { type Block, isLoose, joined, lengthOf } from './blocks.ts'
import { labelsList } from './labels.ts'
import { isDated, lookOf } from './likeness.ts'
import { rankOfPart, type Series, underHeadings } from './series.ts'

/** This many paragraphs beside a list are a list of their own. */
const MANY = 3

/** Leaves out what stands around a list without being part of it: an introduction, a footer, a folded-away abstract. */
export function withoutProse(scope: Scope, all: readonly Block[]): Block[] {
  const shown = new Set(all.filter(({ start, end }) => end > start).map(lookOf))
  const isAside = (block: Block): boolean =>
    /^(?:nav|footer)$/.test(block.element?.tagName ?? '') ||
    (isLoose(block) && block.start === block.end && !shown.has(lookOf(block)))
  const blocks = all.every(isAside) ? [...all] : all.filter((block) => !isAside(block))
  if (!blocks.some(isListed)) return blocks
  const parts = underHeadings(blocks)
  return parts.flatMap((part, index) => {
    const loose = part.filter((block, at) => isLoose(block) && !labelsNext(block, part[at + 1]))
    const lists = part.filter(isListed)
    if (lists.length > 0 && loose.length > 1 && lengthOf(loose) > lengthOf(lists)) return withDetails(scope, part)
    const rank = rankOfPart(part)
    const isOwnSection = lists.length === 0 && rank > 0 && rankOfPart(parts[index + 1]) <= rank
    return isOwnSection || areEntries(loose) ? part : part.filter((block) => !loose.includes(block))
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
