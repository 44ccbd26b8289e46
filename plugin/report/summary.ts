// Which messages a report shows, and in what order. Every format goes by this.
import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/collections.ts'
import type { Message, RelatedPlace, Severity } from '../model/message.ts'
import { counted } from '../model/wording.ts'
import { excerptText } from './excerpt.ts'

const MOST_IN_FULL = 200
const SHOWN_FOR_EACH_RULE = 20
const FILES_NAMED = 5
const MOST_RELATED_PLACES = 6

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

/** Such as "2 errors, 1 warning". */
export function tallyText(messages: readonly Message[]): string {
  const { errors, warnings } = tally(messages)
  return [errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')].filter(Boolean).join(', ')
}

export const inFileOrder = (messages: readonly Message[]): Message[] =>
  messages.toSorted(
    (a, b) =>
      byCodeUnit(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  )

/** Of the messages that have one cause, keeps the first in file order, with the places of the others as related. */
export const oneForEachCause = (messages: readonly Message[]): Message[] =>
  Array.from(groupBy(messages, causeOf).values(), (alike) => (alike.length > 1 ? joined(inFileOrder(alike)) : alike[0]))

/**
 * Without a `causeKey`, messages have one cause if they say the same of one place, such as a layout. Warnings also do
 * if they say the same of the same line of text, such as a menu that was pasted into every page.
 */
function causeOf({ ruleId, fatal, causeKey, reason, at, file }: Message): string {
  if (causeKey !== undefined) return `${ruleId}\n${causeKey}`
  const text = at && !fatal ? excerptText(at) : ''
  return [ruleId, fatal, reason, text || `${file}:${at?.start.offset}`].join('\n')
}

function joined(alike: readonly Message[]): Message {
  const [first, ...others] = alike as [Message, ...Message[]]
  const again = others.flatMap(({ at }) => (at ? { label: 'also here', place: at } : []))
  const own = first.at ? [{ label: 'also here', place: first.at }] : []
  const all = [...own, ...first.related, ...again, ...others.flatMap(({ related }) => related)]
  const distinct = groupBy(all, ({ label, place }) => `${label}\n${place.file}:${place.start.offset}`)
  const related = Array.from(distinct.values(), ([place]) => place).slice(own.length)
  // A copy of the same class, since a site keeps its messages for the next check.
  return Object.assign(Object.create(Object.getPrototypeOf(first)), first, { related })
}

/** The related places that a report for people names, and a line that counts the rest, if there are any. */
export function relatedInBrief({ related }: Message): { shown: readonly RelatedPlace[]; rest: string[] } {
  if (related.length <= MOST_RELATED_PLACES) return { shown: related, rest: [] }
  const rest = related.slice(MOST_RELATED_PLACES - 1)
  const files = new Set(rest.map(({ place }) => place.file))
  const count = `and ${counted(rest.length, 'more place')} in ${counted(files.size, 'file')}`
  return { shown: related.slice(0, MOST_RELATED_PLACES - 1), rest: [count] }
}

/** All the messages, or among very many the first of each rule, so that one rule does not hide the others. */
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
