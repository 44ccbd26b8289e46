import { Message } from '../model/message.ts'
import { isLeaf } from '../model/node.ts'
import { quote } from '../model/wording.ts'
import { listOf, type OneOrMore, spelledOut } from '../query/options.ts'
import { type Constraint, namesOf, sortFields } from './options.ts'
import type { Records } from './records.ts'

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
  const idle = target && (notIn ? listAgainstLeaves(each, target) : selfComparison(constraint, each, target))
  return [
    ...(idle ? [new Message({ rule: name, reason: `constraints.${name}: ${idle}` })] : []),
    ...listOf(agree).flatMap((field) => absent('agree', each, field)),
    ...sortFields(sorted).flatMap((field) => absent('sorted', each, field)),
  ]
}

function selfComparison({ sameAs }: Constraint, each: Records, target: Records): string | undefined {
  const [own, other] = [each, target].map(({ selection, key }) =>
    JSON.stringify([spelledOut(selection).select, listOf(key)]),
  )
  const covers = (outer: Records, inner: Records): boolean => {
    const pages = new Set(outer.snapshot.pagesOf(outer.selection))
    return inner.views.every(({ page }) => pages.has(page))
  }
  if (own !== other || !covers(target, each) || (sameAs && !covers(each, target))) return undefined
  return `It cannot fail, since ${target.description} holds the very records of \`each\`. Give each side its own \`pages\`.`
}

/** Several values make one key, which no single value equals. */
function listAgainstLeaves(each: Records, target: Records): string | undefined {
  if (!target.views.every((view) => isLeaf(view.node.shape) && target.keyFor(view) === undefined)) return undefined
  const several = each.views.find((view) => (each.snapshot.keyParts(view, each.keyFor(view))[0]?.length ?? 0) > 1)
  const advice = `To check each of them, put ${namesOf(each.key ?? [])} at the end of the path in \`each\`, and leave out \`key\`.`
  return several && `Expected one value as the key, not ${quote(each.spellingOf(several))}. ${advice}`
}
