import type { Element } from 'hast'
import { lookOf } from '../../components/heuristic/entries/likeness.ts'
import { groupBy } from '../../model/group.ts'
import { looksLikeMenu } from './navigation.ts'
import { type Candidate, propose } from './propose.ts'
import type { Trial, Trials } from './trial.ts'

export interface Proposer {
  readonly trials: Trials
  candidateAt(element: Element): Candidate
}

const count = (trials: readonly Trial[]): number => trials.reduce((sum, { records }) => sum + records.length, 0)

const isReadyMade = ({ expression }: Trial): boolean => expression.startsWith('#')

const isTable = ({ element, expression }: Trial): boolean =>
  element.tagName === 'table' || expression.startsWith('rows:')

/** Lists of one kind share one expression, on the element around them, if it reads them all and little besides. */
export function merged(element: Element, parts: readonly Trial[], proposer: Proposer): Trial[] {
  const whole = sameExpression(element, parts, proposer) ?? sameMarkup(element, parts, proposer)
  return whole ? [whole] : sameColumns(element, parts, proposer)
}

/** A ready-made expression, or one that finds cards by their class, works from any element around them. */
function sameExpression(element: Element, parts: readonly Trial[], { trials }: Proposer): Trial | undefined {
  const [alike = []] = [...groupBy(parts, ({ expression }) => expression).values()].sort((a, b) => count(b) - count(a))
  const expression = alike[0]?.expression ?? ''
  const takesMenu = expression === '#links' && alike.some(looksLikeMenu) && !alike.every(looksLikeMenu)
  const hasTable = parts.some((part) => isTable(part) && !isReadyMade(part) && part.records.length > 1)
  if (!/^#|#css\(\w+\./.test(expression) || takesMenu || hasTable || count(alike) < 0.85 * count(parts))
    return undefined
  const whole = trials.firstOf(element, [expression])
  return whole && count([whole]) >= count(alike) && count([whole]) <= 1.2 * count(parts) + 1 ? whole : undefined
}

/** Short lists say little about themselves, so those that are marked up alike get a proposal made from them all. */
function sameMarkup(element: Element, parts: readonly Trial[], proposer: Proposer): Trial | undefined {
  if (new Set(parts.map((part) => lookOf(part).split('.', 2).join('.'))).size > 1 || parts.some(isTable))
    return undefined
  const candidate = { ...proposer.candidateAt(element), isWanted: true }
  const listed = entriesIn(parts, proposer)
  const whole = candidate.entries.length <= 1.2 * listed + 1 ? propose(candidate, proposer.trials) : undefined
  const overruled = parts.filter((part) => isReadyMade(part) && part.expression !== whole?.expression)
  return whole && count([whole]) >= 0.7 * listed && count(overruled) <= 0.2 * count(parts) ? whole : undefined
}

/** `#record` reads only the tables, so other lists may stand between them. */
function sameColumns(element: Element, parts: readonly Trial[], proposer: Proposer): Trial[] {
  const tables = parts.filter(isTable)
  if (tables.length < 2 || tables.some(({ expression }) => expression.includes('#combination'))) return [...parts]
  const candidate = proposer.candidateAt(element)
  const rows = candidate.entries.filter((entry) => entry.element?.tagName === 'tr')
  const whole = propose({ ...candidate, entries: rows }, proposer.trials)
  const readsRows =
    whole && isTable(whole) && count([whole]) <= rows.length && rows.length <= count(tables) + tables.length
  return readsRows ? [whole, ...parts.filter((part) => !isTable(part))] : [...parts]
}

const entriesIn = (parts: readonly Trial[], { candidateAt }: Proposer): number =>
  parts.reduce((sum, { element }) => sum + candidateAt(element).entries.length, 0)
