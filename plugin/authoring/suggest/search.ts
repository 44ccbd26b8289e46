import type { Element } from 'hast'
import type { Piece } from '../../components/component.ts'
import { isHeading, isList } from '../../components/heuristic/entries/blocks.ts'
import { childElements, isBlock, isUnread } from '../../html/elements.ts'
import type { Mark } from '../../html/reading.ts'
import { Scope } from '../../html/scope.ts'
import { shareOf } from './kinds.ts'
import { merged, type Proposer } from './merge.ts'
import { PLAIN, propose } from './propose.ts'
import type { Trial } from './trial.ts'

export interface Search extends Proposer {
  readonly wrappers: ReadonlySet<Element>
  readonly furniture: ReadonlySet<Element>
  /** Whether lists side by side may share one expression on their parent. */
  readonly merges: boolean
}

/** In elements. */
const LARGE = 100

const childrenOf = (element: Element): Element[] => childElements(element).filter((child) => !isUnread(child))

/** How much text a trial read, which is what ranks it. */
export const weightOf = ({ records, expression }: Trial): number =>
  records.reduce((sum, { text }) => sum + text.length + 10, 0) * (expression === PLAIN ? 0.3 : 1)

/** Elements that are nearly all one large `div` are no lists. Where end tags are missing, hundreds nest. */
export function wrappersIn({ marks }: Scope): Element[] {
  const isMainPart = ({ element, start, end, index, after, parent }: Mark): boolean =>
    element.tagName === 'div' && after - index > LARGE && end - start > 0.9 * (parent ? parent.end - parent.start : 0)
  return marks.filter(isMainPart).flatMap(({ parent }) => parent?.element ?? [])
}

/** The lists at or below an element, outermost first, each with its best expression. */
export function listsIn(element: Element, search: Search): Trial[] {
  if (search.furniture.has(element)) return []
  const own = mayBeList(element) && !search.wrappers.has(element) ? trialOn(element, search, false) : undefined
  if (own) return [own]
  const below = childrenOf(element).map((child) => listsIn(child, search))
  const isFork = search.merges && below.filter((trials) => trials.length > 0).length > 1
  return isFork ? merged(element, below.flat(), search) : below.flat()
}

export function trialOn(element: Element, { trials, candidateAt }: Search, isWanted: boolean): Trial | undefined {
  const candidate = { ...candidateAt(element), isWanted }
  const { entries, cards } = candidate
  const children = new Set(childrenOf(element))
  const hasLines = !hasBlocks(element)
  const isOwn = ({ element: entry }: Piece): boolean =>
    element.tagName === 'table' ? entry?.tagName === 'tr' : entry ? children.has(entry) : hasLines
  const isMarked = isList(element) && element.tagName !== 'table'
  // Blocks that a class names are records even with a short list inside.
  const areNamed =
    cards?.selector.includes('.') &&
    cards.fields.length > 2 &&
    cards.records.every((record) => children.has(record)) &&
    entries.length <= 5 * cards.records.length
  const isOwnList =
    isMarked || areNamed || (entries.length > (element.tagName === 'table' ? 0 : 1) && shareOf(entries, isOwn) >= 0.6)
  return isOwnList || isWanted ? propose(candidate, trials) : undefined
}

const hasBlocks = (element: Element): boolean =>
  childrenOf(element).some((child) => isBlock(child) && !isHeading(child) && Scope.of(child).text !== '')

function mayBeList(element: Element): boolean {
  const { tagName } = element
  if (isList(element) || tagName === 'pre') return !/^t(?:head|body|foot)$/.test(tagName)
  const parts = childrenOf(element).filter(
    (child) => child.tagName === 'br' || child.tagName === 'a' || (isBlock(child) && !isList(child)),
  )
  return tagName !== 'tr' && parts.some(({ tagName }) => !/^(?:h\d|tr)$/.test(tagName)) && parts.length > 1
}
