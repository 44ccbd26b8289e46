// Finds the lists and tables that need an expression of their own, and joins those that can share one.

import type { Element } from 'hast'
import type { Piece } from '../../components/component.ts'
import { isHeading, isList, lookOf } from '../../components/heuristic/entries/blocks.ts'
import { furnitureIn } from '../../components/heuristic/entries/furniture.ts'
import { childElements, isBlock, isUnread } from '../../html/elements.ts'
import type { Mark } from '../../html/reading.ts'
import { Scope } from '../../html/scope.ts'
import { groupBy } from '../../model/collections.ts'
import { shareOf } from './kinds.ts'
import { isMenuItem } from './list-kind.ts'
import { type Candidate, candidatesIn, propose } from './propose.ts'
import { sidebarsIn } from './ready-made.ts'
import type { Trial, Trials } from './trial.ts'

interface SearchOptions {
  /** The user pointed at the element, so it gets an expression even if it looks like a menu or like no list. */
  readonly isWanted: boolean
  /** Whether lists side by side may share one expression on their parent. */
  readonly merges: boolean
}

interface Search {
  readonly trials: Trials
  readonly wrappers: ReadonlySet<Element>
  readonly furniture: ReadonlySet<Element>
  readonly merges: boolean
  candidateAt(element: Element): Candidate
}

/** In elements. */
const LARGE = 100

const childrenOf = (element: Element): Element[] => childElements(element).filter((child) => !isUnread(child))

const count = (trials: readonly Trial[]): number => trials.reduce((sum, { records }) => sum + records.length, 0)

const isTable = ({ element, expression }: Trial): boolean =>
  element.tagName === 'table' || expression.startsWith('rows:')

/** An expression for each list at or below an element. None of them is ready-made. */
export function ownExpressionsIn(element: Element, trials: Trials, options: SearchOptions): Trial[] {
  const { isWanted, merges } = options
  const scope = Scope.of(element)
  const furniture = new Set(isWanted ? [] : [...furnitureIn(scope), ...sidebarsIn(scope)].map((mark) => mark.element))
  const wrappers = new Set(wrappersIn(scope))
  const search = { trials, merges, furniture, wrappers, candidateAt: candidatesIn(trials) }
  const found = listsIn(element, search)
  return found.length === 0 && isWanted ? [trialOn(element, search, true) ?? []].flat() : found
}

/** Elements that are nearly all one large `div` are no lists. Where end tags are missing, hundreds nest. */
function wrappersIn({ marks }: Scope): Element[] {
  const isMainPart = ({ element, start, end, index, after, parent }: Mark): boolean =>
    element.tagName === 'div' && after - index > LARGE && end - start > 0.9 * (parent ? parent.end - parent.start : 0)
  return marks.filter(isMainPart).flatMap(({ parent }) => parent?.element ?? [])
}

/** The lists at or below an element, outermost first, each with its best expression. */
function listsIn(element: Element, search: Search): Trial[] {
  if (search.furniture.has(element)) return []
  const own = mayBeList(element) && !search.wrappers.has(element) ? trialOn(element, search, false) : undefined
  if (own) return [own]
  const below = childrenOf(element).map((child) => listsIn(child, search))
  const isFork = search.merges && below.filter((trials) => trials.length > 0).length > 1
  return isFork ? merged(element, below.flat(), search) : below.flat()
}

function trialOn(element: Element, { trials, candidateAt }: Search, isWanted: boolean): Trial | undefined {
  const candidate = { ...candidateAt(element), isWanted }
  const { entries } = candidate
  if (!isWanted && entries.every((entry) => isMenuItem(entry.content()))) return undefined
  const children = new Set(childrenOf(element))
  const hasLines = !hasBlocks(element)
  const isOwn = ({ element: entry }: Piece): boolean =>
    element.tagName === 'table' ? entry?.tagName === 'tr' : entry ? children.has(entry) : hasLines
  const isMarked = isList(element) && element.tagName !== 'table'
  const isOwnList =
    isMarked || (entries.length > (element.tagName === 'table' ? 0 : 1) && shareOf(entries, isOwn) >= 0.6)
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

/** Lists of one kind share one expression, on the element around them, if it reads them all and little besides. */
function merged(element: Element, parts: readonly Trial[], search: Search): Trial[] {
  const whole = sameExpression(element, parts, search) ?? sameMarkup(element, parts, search)
  return whole ? [whole] : sameColumns(element, parts, search)
}

/** An expression that finds cards by their class works from any element around them. */
function sameExpression(element: Element, parts: readonly Trial[], { trials }: Search): Trial | undefined {
  const [alike = []] = [...groupBy(parts, ({ expression }) => expression).values()].sort((a, b) => count(b) - count(a))
  const expression = alike[0]?.expression ?? ''
  const hasTable = parts.some((part) => isTable(part) && part.records.length > 1)
  if (!/#css\(\w+\./.test(expression) || hasTable || count(alike) < 0.85 * count(parts)) return undefined
  const whole = trials.firstOf(element, [expression])
  return whole && count([whole]) >= count(alike) && count([whole]) <= 1.2 * count(parts) + 1 ? whole : undefined
}

/** Short lists say little about themselves, so those that are marked up alike get a proposal made from them all. */
function sameMarkup(element: Element, parts: readonly Trial[], search: Search): Trial | undefined {
  if (new Set(parts.map((part) => lookOf(part).split('.', 2).join('.'))).size > 1 || parts.some(isTable))
    return undefined
  const candidate = { ...search.candidateAt(element), isWanted: true }
  const listed = entriesIn(parts, search)
  const whole = candidate.entries.length <= 1.2 * listed + 1 ? propose(candidate, search.trials) : undefined
  return whole && count([whole]) >= 0.7 * listed ? whole : undefined
}

/** `#record` reads only the tables, so other lists may stand between them. */
function sameColumns(element: Element, parts: readonly Trial[], search: Search): Trial[] {
  const tables = parts.filter(isTable)
  if (tables.length < 2 || tables.some(({ expression }) => expression.includes('#combination'))) return [...parts]
  const candidate = search.candidateAt(element)
  const rows = candidate.entries.filter((entry) => entry.element?.tagName === 'tr')
  const whole = propose({ ...candidate, entries: rows }, search.trials)
  const readsRows =
    whole && isTable(whole) && count([whole]) <= rows.length && rows.length <= count(tables) + tables.length
  return readsRows ? [whole, ...parts.filter((part) => !isTable(part))] : [...parts]
}

const entriesIn = (parts: readonly Trial[], { candidateAt }: Search): number =>
  parts.reduce((sum, { element }) => sum + candidateAt(element).entries.length, 0)
