import type { Element } from 'hast'
import { lookOf } from '../../components/entries/likeness.ts'
import { groupBy } from '../../model/group.ts'
import { looksLikeMenu } from './navigation.ts'
import { type Candidate, propose } from './propose.ts'
import type { Trial, Trials } from './trial.ts'

const count = (trials: readonly Trial[]): number => trials.reduce((sum, { records }) => sum + records.length, 0)

const isReadyMade = ({ expression }: Trial): boolean => expression.startsWith('#')

/** One expression for lists of one kind, on the element around them, if it reads them all and little besides. */
export function merged(
  element: Element,
  parts: readonly Trial[],
  candidateAt: (element: Element) => Candidate,
  trials: Trials,
): Trial | undefined {
  const [commonest = []] = [...groupBy(parts, ({ expression }) => expression).values()].sort(
    (a, b) => count(b) - count(a),
  )
  const [model] = commonest
  const others = parts.filter((part) => part.expression !== model?.expression)
  if (!model || (parts.some(looksLikeMenu) && !parts.every(looksLikeMenu) && model.expression === '#links'))
    return undefined
  const isTable = ({ expression }: Trial): boolean => /#record|#combination/.test(expression)
  if (isReadyMade(model) && count(commonest) >= 0.85 * count(parts) && !others.some(isTable)) {
    const whole = trials.firstOf(element, [model.expression])
    return whole && count([whole]) >= count(commonest) && count([whole]) <= 1.2 * count(parts) + 1 ? whole : undefined
  }
  const family = (part: Trial): string => lookOf(part).split('.', 2).join('.')
  if (parts.some((part) => family(part) !== family(model))) return undefined
  const candidate = { ...candidateAt(element), isWanted: true }
  const whole = propose(candidate, trials)
  if (!whole) return undefined
  const overruled = parts.filter(
    (part) => !isTable(whole) && part.expression !== whole.expression && (isReadyMade(part) || isTable(part)),
  )
  const listed = parts.reduce((sum, part) => sum + candidateAt(part.element).entries.length, 0)
  const readsAll = count([whole]) >= 0.8 * listed && candidate.entries.length <= 1.2 * listed + 1
  return readsAll && count(overruled) <= 0.2 * count(parts) ? whole : undefined
}
