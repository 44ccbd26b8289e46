import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/group.ts'
import type { Message, Severity } from '../model/message.ts'
import { counted } from '../model/wording.ts'

const MOST_IN_FULL = 200
const SHOWN_FOR_EACH_RULE = 20
const FILES_NAMED = 5

/** Messages of one rule and severity that a report leaves out. */
export interface Omission {
  readonly rule: string
  readonly severity: Severity
  /** How many they are, and where most of them are. */
  readonly text: string
}

export interface Tally {
  readonly errors: number
  readonly warnings: number
}

export const severityOf = (message: Message): Severity => (message.fatal ? 'error' : 'warning')

export function tally(messages: readonly Message[]): Tally {
  const errors = messages.filter(({ fatal }) => fatal).length
  return { errors, warnings: messages.length - errors }
}

export function tallyText(messages: readonly Message[]): string {
  const { errors, warnings } = tally(messages)
  return [errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')].filter(Boolean).join(', ')
}

export const inFileOrder = (messages: readonly Message[]): Message[] =>
  messages.toSorted(
    (a, b) =>
      byCodeUnit(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  )

/** All the messages if a person could read them; else the first of each rule, so that a flood hides no other problem. */
export function summarise(messages: readonly Message[]): { shown: Message[]; omitted: Omission[] } {
  const ordered = inFileOrder(messages)
  if (ordered.length <= MOST_IN_FULL) return { shown: ordered, omitted: [] }
  const kinds = [...groupBy(ordered, ({ fatal, ruleId }) => `${fatal} ${ruleId}`).values()]
  return {
    shown: inFileOrder(kinds.flatMap((kind) => kind.slice(0, SHOWN_FOR_EACH_RULE))),
    omitted: kinds
      .filter((kind) => kind.length > SHOWN_FOR_EACH_RULE)
      .map((kind) => omission(kind[0], kind.slice(SHOWN_FOR_EACH_RULE))),
  }
}

function omission(first: Message, rest: readonly Message[]): Omission {
  const files = [...groupBy(rest, ({ file }) => file || 'the site')].sort(([, a], [, b]) => b.length - a.length)
  const places = files.slice(0, FILES_NAMED).map(([file, { length }]) => `${length} in ${file}`)
  if (files.length > FILES_NAMED) places.push(`the rest in ${counted(files.length - FILES_NAMED, 'other file')}`)
  const severity = severityOf(first)
  const text = `${counted(rest.length, `more ${severity}`)} of this kind: ${places.join(', ')}`
  return { rule: first.ruleId ?? '', severity, text }
}
