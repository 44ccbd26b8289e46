import { Message } from '../model/message.ts'
import { labelMistakes, selectionMistakes, xqueryMistakes } from '../query/mistakes.ts'
import { listOf, type OneOrMore } from '../query/options.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { type Constraint, namesOf, selectionsOf, sortFields, xpathsOf } from './options.ts'
import type { Records } from './records.ts'

/** Globs that match no page, and labels that no expression can produce. */
export function typos(snapshot: Snapshot, name: string, constraint: Constraint): Message[] {
  const under = (option: string) => (mistake: string) =>
    new Message({ rule: name, reason: `constraints.${name}.${option}: ${mistake}` })
  return [
    ...selectionsOf(constraint).flatMap(([option, chosen]) => selectionMistakes(snapshot, chosen).map(under(option))),
    ...xpathsOf(constraint).flatMap(([option, xpath]) => labelMistakes(snapshot, xpath).map(under(option))),
    ...(constraint.xquery === undefined ? [] : xqueryMistakes(snapshot, constraint.xquery).map(under('xquery'))),
  ]
}

/** The ways in which a constraint would hold only because it has nothing to compare. */
export function vacancies(name: string, constraint: Constraint, each: Records, target?: Records): Message[] {
  const { allowEmpty, notIn, agree, sorted } = constraint
  const empty = (option: string, { description }: Records, severity: 'error' | 'warning'): Message[] => {
    const reason = `constraints.${name}.${option}: Expected ${description} to select at least one record`
    const note = 'If it may select none, set `allowEmpty: true`.'
    return allowEmpty ? [] : [new Message({ rule: name, reason, severity, note })]
  }
  const absent = (option: string, records: Records, key: OneOrMore): Message[] => {
    if (allowEmpty || records.views.some((record) => records.snapshot.keyOf(record, key) !== undefined)) return []
    const reason = `Expected some record of ${records.description} to have ${namesOf(key)}`
    return [new Message({ rule: name, reason: `constraints.${name}.${option}: ${reason}` })]
  }
  if (each.views.length === 0) return empty('each', each, 'error')
  if (notIn && target?.views.length === 0) return empty('notIn', target, 'warning')
  if (notIn && target?.key && !target.views.some((record) => target.keyOf(record))) {
    return absent('notIn', target, target.key)
  }
  return [
    ...listOf(agree).flatMap((field) => absent('agree', each, field)),
    ...sortFields(sorted).flatMap((field) => absent('sorted', each, field)),
  ]
}
