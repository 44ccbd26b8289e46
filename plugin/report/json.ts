import { Violation } from '../constraints/violation.ts'
import type { Message } from '../model/message.ts'
import type { Place } from '../model/origin.ts'
import { excerptText } from './excerpt.ts'
import { inFileOrder, severityOf } from './summary.ts'

/** The report for programs: an array of every message, however many. */
export const jsonReport = (messages: readonly Message[]): string =>
  `${JSON.stringify(inFileOrder(messages).map(messageJson), undefined, 2)}\n`

const messageJson = (message: Message): object => ({
  rule: message.ruleId,
  severity: severityOf(message),
  message: message.reason,
  ...(message.at ? placeJson(message.at) : { file: message.file || undefined }),
  ...(message instanceof Violation && { key: message.key, nearMiss: message.nearMiss }),
  note: message.note,
  related: message.related.map(({ label, place }) => ({ message: label, ...placeJson(place) })),
})

const placeJson = (place: Place): object => ({
  file: place.file,
  line: place.start.line,
  column: place.start.column,
  endLine: place.end.line,
  endColumn: place.end.column,
  excerpt: excerptText(place),
})
