import { rankOf } from '../../html/elements.ts'
import type { Scope } from '../../html/scope.ts'
import { type Block, isLoose, joined } from './blocks.ts'
import { columnsOf, hasLink } from './labels.ts'
import { isDated } from './likeness.ts'

export type Series = [Block, ...Block[]]

const TITLE_COLUMNS = 36
const MOST_DETAILS = 4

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

/** Each heading with the blocks up to the next one. What precedes the first heading comes first. */
export function underHeadings(blocks: readonly Block[]): Series[] {
  const parts: Series[] = []
  for (const block of blocks) if (block.kind === 'heading' || !parts.at(-1)?.push(block)) parts.push([block])
  return parts
}

export const rankOfPart = (part: Series | undefined): number => (part?.[0].element ? rankOf(part[0].element) : 0)

/** Where the lowest headings are titles, each with a few lines of detail, each makes one entry with its lines. */
export function withHeadedEntries(scope: Scope, blocks: Block[]): Block[] {
  const parts = underHeadings(blocks)
  const lowest = parts.reduce((rank, part) => Math.max(rank, rankOfPart(part)), 1)
  const headed = parts.filter((part) => rankOfPart(part) === lowest)
  const titled = headed.filter(([heading]) => isTitle(heading.content()))
  if (headed.length < 2 || titled.length < 0.6 * headed.length || !headed.every(hasOnlyDetails)) return blocks
  return parts.flatMap((part) => (rankOfPart(part) === lowest ? { ...joined(scope, part), kind: 'item' } : part))
}

const isTitle = (heading: Scope): boolean =>
  columnsOf(heading.text) >= TITLE_COLUMNS || (hasLink(heading) && !heading.marks.some(leadsWithinPage))

const leadsWithinPage = ({ element }: Scope['marks'][number]): boolean => `${element.properties.href}`.startsWith('#')

function hasOnlyDetails([, ...details]: Series): boolean {
  const dated = details.filter((block) => isDated(block.content().text))
  return details.length <= MOST_DETAILS && details.every(isLoose) && dated.length <= 1
}
