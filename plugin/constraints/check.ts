// Checks a site's constraints, by handing each to the file of its demand.
import { Message, UsageError } from '../model/message.ts'
import { placeOf } from '../model/origin.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { AssertionFailure, returnedBy, untrue } from './assertion.ts'
import { disagreeing, outOfOrder, repeated } from './grouping.ts'
import { foundIn, missingFrom, surplusOver, titleKeyWarning } from './join.ts'
import { againstLinkedPages } from './linked.ts'
import { checkLinks, type Published } from './links/index.ts'
import { agreedFields, type Constraint, type Constraints, targetOf } from './options.ts'
import { type Records, recordsMaker } from './records.ts'
import { typos, vacuousChecks } from './vacuous.ts'
import { type Breach, unexcused, Violation } from './violation.ts'

/**
 * A `Violation` for each record that breaks a constraint, and a plain `Message` for a constraint that cannot be
 * checked. The options must have passed `checkConstraintOptions`. Links are checked only if `published` is given.
 */
export function checkConstraints(snapshot: Snapshot, constraints: Constraints = {}, published?: Published): Message[] {
  const context = { snapshot, published, recordsOf: recordsMaker(snapshot) }
  return Object.entries(constraints).flatMap(([name, constraint]) => {
    try {
      if (constraint.links) return published ? checkLinks(name, constraint, snapshot, published) : []
      return checkConstraint(name, constraint, context)
    } catch (error) {
      return [messageFor(error, name)]
    }
  })
}

interface Context {
  readonly snapshot: Snapshot
  readonly published: Published | undefined
  readonly recordsOf: ReturnType<typeof recordsMaker>
}

function checkConstraint(name: string, constraint: Constraint, { snapshot, published, recordsOf }: Context): Message[] {
  const violations = (breaches: readonly Breach[]): Violation[] =>
    Array.from(
      unexcused(breaches, snapshot.keys, constraint),
      ([id, breach]) => new Violation(name, constraint, breach, id),
    )
  const mistakes = typos(snapshot, name, constraint)
  if (mistakes.length > 0) return mistakes
  if (constraint.each === undefined) return violations(returnedBy(constraint.xquery ?? '', snapshot))
  const each = recordsOf(constraint.each, constraint)
  const other = targetOf(constraint)
  const target = other === undefined ? undefined : recordsOf(other, constraint)
  const vacuous = vacuousChecks(name, constraint, each, target)
  if (constraint.follow !== undefined && vacuous.length === 0) {
    const { breaches, messages } = againstLinkedPages(name, constraint, each, published)
    return [...messages, ...violations(breaches)]
  }
  const warnings = target && !constraint.notIn ? titleKeyWarning(name, target, each) : []
  return [...vacuous, ...warnings, ...violations(breachesOf(constraint, each, target))]
}

function breachesOf(constraint: Constraint, each: Records, target?: Records): Breach[] {
  const { sameAs, notIn, agree, sorted, assert } = constraint
  if (target && notIn) return foundIn(target, each)
  if (target && !sameAs) return missingFrom(target, each)
  if (target) {
    return [missingFrom, surplusOver].flatMap((breachesIn) => [
      ...breachesIn(target, each),
      ...breachesIn(each, target),
    ])
  }
  if (agree) return disagreeing(each, agreedFields(constraint))
  if (sorted) return outOfOrder(each, sorted)
  return assert ? untrue(each, assert) : repeated(each)
}

function messageFor(error: unknown, name: string): Message {
  if (error instanceof UsageError) throw new UsageError(`constraints.${name}: ${error.message}`)
  if (error instanceof Message) {
    return new Message({ rule: name, reason: `constraints.${name}: ${error.reason}`, note: error.note })
  }
  if (!(error instanceof AssertionFailure)) throw error
  const reason = `constraints.${name}.assert: ${error.message}`
  return new Message({ rule: name, reason, at: placeOf(error.record.node.origin) })
}
