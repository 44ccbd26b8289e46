import { Message, UsageError } from '../model/message.ts'
import { placeOf } from '../model/origin.ts'
import { quote } from '../model/wording.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { AssertionFailure, returnedBy, untrue } from './assertion.ts'
import { disagreeing, outOfOrder, repeated } from './grouping.ts'
import { foundIn, missingFrom } from './join.ts'
import { checkLinks, type Published } from './links/index.ts'
import { type Constraint, type Constraints, targetOf } from './options.ts'
import { Records } from './records.ts'
import { typos, vacancies } from './vacuous.ts'
import { type Breach, unexcused, Violation } from './violation.ts'

/**
 * A `Violation` for each record that breaks a constraint, and a plain `Message` for a constraint that cannot be
 * checked. The options must have passed `checkConstraintOptions`. Links are checked only if `published` is given.
 */
export function checkConstraints(snapshot: Snapshot, constraints: Constraints = {}, published?: Published): Message[] {
  return Object.entries(constraints).flatMap(([name, constraint]) => {
    try {
      if (constraint.links) return published ? checkLinks(name, constraint, snapshot, published) : []
      return checkConstraint(snapshot, name, constraint)
    } catch (error) {
      return [messageFor(error, name)]
    }
  })
}

function checkConstraint(snapshot: Snapshot, name: string, constraint: Constraint): Message[] {
  const violations = (breaches: readonly Breach[]): Violation[] =>
    Array.from(
      unexcused(breaches, snapshot.keys, constraint),
      ([id, breach]) => new Violation(name, constraint, breach, id),
    )
  const mistakes = typos(snapshot, name, constraint)
  if (mistakes.length > 0) return mistakes
  if (constraint.each === undefined) return violations(returnedBy(constraint.xquery ?? '', snapshot))
  const each = new Records(snapshot, constraint.each, constraint)
  const other = targetOf(constraint)
  const target = other === undefined ? undefined : new Records(snapshot, other, constraint)
  return [...vacancies(name, constraint, each, target), ...violations(breachesOf(constraint, each, target))]
}

function breachesOf({ sameAs, notIn, agree, sorted, assert }: Constraint, each: Records, target?: Records): Breach[] {
  if (target && notIn) return foundIn(target, each)
  if (target) return [...missingFrom(target, each), ...(sameAs ? missingFrom(each, target) : [])]
  if (agree) return disagreeing(each, agree)
  if (sorted) return outOfOrder(each, sorted)
  return assert ? untrue(each, assert) : repeated(each)
}

function messageFor(error: unknown, name: string): Message {
  if (error instanceof UsageError) throw new UsageError(`constraints.${name}: ${error.message}`)
  if (error instanceof Message) {
    return new Message({ rule: name, reason: `constraints.${name}: ${error.reason}`, note: error.note })
  }
  if (!(error instanceof AssertionFailure)) throw error
  const { text, origin } = error.record.node
  const reason = `constraints.${name}.assert: The function threw on ${quote(text)}: ${error.message}`
  return new Message({ rule: name, reason, at: placeOf(origin) })
}
