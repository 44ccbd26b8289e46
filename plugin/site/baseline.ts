import { Violation } from '../constraints/violation.ts'
import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/group.ts'
import { Message } from '../model/message.ts'
import { quote } from '../model/wording.ts'

/** The identities of the violations that are let pass, by the name of their constraint. */
export type Baseline = ReadonlyMap<string, ReadonlySet<string>>

export const isViolation = (message: Message): message is Violation => message instanceof Violation

/** The messages that the baseline does not excuse, and a warning in `file` for each violation that has gone. */
export function beyondBaseline(messages: readonly Message[], baseline: Baseline, file: string): Message[] {
  const isExcused = (message: Message) =>
    isViolation(message) && baseline.get(message.constraint)?.has(message.identity)
  const today = baselineOf(messages, baseline)
  const gone = [...baseline].flatMap(([name, identities]) =>
    [...identities]
      .filter((identity) => !today.get(name)?.has(identity))
      .map((identity) => goneWarning(name, identity, file)),
  )
  return [...messages.filter((message) => !isExcused(message)), ...gone]
}

/** Today's violations, in order. A constraint that could not be checked keeps those it had. */
export function baselineOf(messages: readonly Message[], before: Baseline): Baseline {
  const found = groupBy(messages.filter(isViolation), ({ constraint }) => constraint)
  const unchecked = new Set(
    messages.filter((message) => message.fatal && !isViolation(message)).map(({ ruleId }) => ruleId),
  )
  const names = new Set([...found.keys(), ...[...before.keys()].filter((name) => unchecked.has(name))])
  return new Map(
    [...names].sort(byCodeUnit).map((name) => {
      const kept = unchecked.has(name) ? (before.get(name) ?? []) : []
      const identities = [...kept, ...(found.get(name) ?? []).map(({ identity }) => identity)]
      return [name, new Set(identities.sort(byCodeUnit))]
    }),
  )
}

const goneWarning = (name: string, identity: string, file: string): Message =>
  new Message({
    rule: 'baseline',
    severity: 'warning',
    reason: `${quote(identity)} no longer breaks \`${name}\`. Drop it with \`parselet check --update-baseline\`.`,
    at: file,
  })
