import type { Element } from 'hast'
import type { Piece } from '../../components/component.ts'
import { isList } from '../../components/entries/blocks.ts'
import { entriesOf } from '../../components/entries/finder.ts'
import { isBlock, isUnread } from '../../html/elements.ts'
import { Scope } from '../../html/scope.ts'
import { groupBy } from '../../model/group.ts'
import type { RecordList } from '../../schema/records.ts'
import { areCards } from './cards.ts'
import { shareOf } from './kinds.ts'
import { isNavigation, looksLikeMenu } from './navigation.ts'
import { PLAIN, propose } from './propose.ts'
import type { Trial, Trials } from './trial.ts'

export interface Search {
  readonly trials: Trials
  readonly cardsIn: ReadonlyMap<Element, readonly RecordList[]>
  readonly pageLength: number
  /** Whether lists side by side may share one expression on their parent. */
  readonly merges: boolean
}

interface Findings {
  readonly trials: readonly Trial[]
  readonly hasNavigation: boolean
}

export const childrenOf = ({ children }: Element): Element[] =>
  children.filter((child): child is Element => child.type === 'element' && !isUnread(child))

/** How much text a trial read, which is what ranks it. */
export const weightOf = ({ records, expression }: Trial): number =>
  records.reduce((sum, { text }) => sum + text.length + 10, 0) * (expression === PLAIN ? 0.3 : 1)

/** The lists at or below an element, outermost first, each with its best expression. */
export function listsIn(element: Element, search: Search): Findings {
  const holdsMostText = (): boolean => Scope.of(element).text.length > search.pageLength / 2
  if (isNavigation(element, holdsMostText)) return { trials: [], hasNavigation: true }
  const own = mayBeList(element) ? trialOn(element, search, false) : undefined
  if (own) return { trials: [own], hasNavigation: looksLikeMenu(own) }
  const below = childrenOf(element).map((child) => listsIn(child, search))
  const trials = below.flatMap((findings) => findings.trials)
  const hasNavigation = below.some((findings) => findings.hasNavigation)
  const isFork = below.filter((findings) => findings.trials.length > 0).length > 1
  const whole = search.merges && isFork && !hasNavigation ? merged(element, trials, search) : undefined
  return { trials: whole ? [whole] : trials, hasNavigation }
}

export function trialOn(element: Element, { trials, cardsIn }: Search, isWanted: boolean): Trial | undefined {
  const entries = entriesOf(Scope.of(element), trials.surroundingsOf(element))
  const [cards] = (cardsIn.get(element) ?? []).filter(areCards).toSorted((a, b) => b.records.length - a.records.length)
  const children = new Set(childrenOf(element))
  const hasLines = !hasBlocks(element)
  const isOwn = ({ element: entry }: Piece): boolean =>
    element.tagName === 'table' ? entry?.tagName === 'tr' : entry ? children.has(entry) : hasLines
  const isMarked = isList(element) && element.tagName !== 'table'
  // Blocks that a class names are records even with a short list inside.
  const areNamed =
    cards && cards.name !== cards.selector && cards.fields.length > 2 && entries.length <= 5 * cards.records.length
  const isOwnList =
    isMarked || areNamed || (entries.length > (element.tagName === 'table' ? 0 : 1) && shareOf(entries, isOwn) >= 0.6)
  return isOwnList || isWanted ? propose({ element, entries, cards, isWanted }, trials) : undefined
}

const hasBlocks = (element: Element): boolean =>
  childrenOf(element).some((child) => isBlock(child) && !/^h[\dr]$/.test(child.tagName))

function mayBeList(element: Element): boolean {
  const { tagName } = element
  if (isList(element) || tagName === 'pre') return !/^t(?:head|body|foot)$/.test(tagName)
  const parts = childrenOf(element).filter(
    (child) => child.tagName === 'br' || child.tagName === 'a' || (isBlock(child) && !isList(child)),
  )
  return tagName !== 'tr' && parts.some(({ tagName }) => !/^(?:h\d|tr)$/.test(tagName)) && parts.length > 1
}

/** One expression on the parent, if it suits nearly all the lists and reads little besides. */
function merged(element: Element, parts: readonly Trial[], { trials }: Search): Trial | undefined {
  const count = (some: readonly Trial[]): number => some.reduce((sum, { records }) => sum + records.length, 0)
  const byExpression = groupBy(parts, ({ expression }) => expression)
  const [expression, alike] = [...byExpression].sort(([, a], [, b]) => count(b) - count(a))[0] ?? [PLAIN, []]
  const hasTable = parts.some((part) => part.expression !== expression && /#record|#combination/.test(part.expression))
  if (!/^#|#css\(\w+\./.test(expression) || hasTable || count(alike) < 0.85 * count(parts)) return undefined
  const whole = trials.firstOf(element, [expression])
  const read = whole?.records.length ?? 0
  return read >= count(alike) && read <= 1.2 * count(parts) + 1 ? whole : undefined
}
