// The reports for programs: our own JSON, and SARIF, which GitHub's code scanning and many editors read.

import { createHash } from 'node:crypto'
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

/** SARIF 2.1.0: a log of one run, with every message. GitHub needs a file for each, so one without gets `configFile`. */
export function sarifReport(messages: readonly Message[], configFile?: string): string {
  const rules = [...new Set(messages.map(({ ruleId }) => ruleId))].sort().map((id) => ({ id }))
  const run = {
    tool: { driver: { name: 'Parselet', rules } },
    columnKind: 'utf16CodeUnits',
    results: inFileOrder(messages).map((message) => resultOf(message, configFile)),
  }
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }
  return `${JSON.stringify(log, undefined, 2)}\n`
}

function resultOf(message: Message, configFile: string | undefined): object {
  const { ruleId, reason, note, at, related } = message
  const file = message.file || configFile
  return {
    ruleId,
    level: severityOf(message),
    message: plainText(note ? `${reason}\n${note}` : reason),
    locations: file ? [locationOf(file, at)] : [],
    relatedLocations: related.map(({ label, place }, index) => ({
      id: index + 1,
      message: plainText(label),
      ...locationOf(place.file, place),
    })),
    // With this, a viewer knows the violation again after its record has moved.
    ...(message instanceof Violation && { partialFingerprints: { 'parseletEntry/v1': hashOf(message.identity) } }),
  }
}

function locationOf(file: string, place: Place | undefined): object {
  const uri = file.toWellFormed().split('/').map(encodeURIComponent).join('/')
  const region = place
    ? {
        startLine: place.start.line,
        startColumn: place.start.column,
        endLine: place.end.line,
        endColumn: place.end.column,
      }
    : { startLine: 1 }
  return { physicalLocation: { artifactLocation: { uri }, region } }
}

/** In SARIF's messages, `{0}` is a placeholder and `[a](b)` is a link. A page's text must become neither. */
const plainText = (text: string): object => ({ text: text.replace(/[{}]/g, '$&$&').replaceAll('](', '\\](') })

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex')
