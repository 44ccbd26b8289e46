import picocolors from 'picocolors'
import type { Message, Severity } from '../model/message.ts'
import type { Place } from '../model/origin.ts'
import { excerptOf, excerptText, printable, printableLines, underline } from './excerpt.ts'
import { inFileOrder, relatedInBrief, severityOf, summarise, tallyText } from './summary.ts'

type Colours = ReturnType<typeof picocolors.createColors>

export const placeName = ({ file, start }: Place): string => `${file}:${start.line}:${start.column}`

interface TextOptions {
  readonly colour?: boolean | undefined
  /** Show every message, however many they are. */
  readonly isWhole?: boolean
}

/** The report for people. Empty if there is nothing to say. */
export function textReport(messages: readonly Message[], { colour = false, isWhole }: TextOptions = {}): string {
  if (messages.length === 0) return ''
  const colours = picocolors.createColors(colour)
  const { shown, omitted } = isWhole ? { shown: inFileOrder(messages), omitted: [] } : summarise(messages)
  const blocks = [
    ...shown.map((message) => messageLines(message, colours).join('\n')),
    ...omitted.map(({ severity, text, rule }) => headline(severity, text, rule, colours)),
    colours.bold(tallyText(messages) + (omitted.length > 0 ? ' (`parselet check --format json` lists them all)' : '')),
  ]
  return `${blocks.join('\n\n')}\n`
}

function messageLines(message: Message, colours: Colours): string[] {
  const { at, file, reason, ruleId = '', note } = message
  const related = relatedInBrief(message)
  const where = at ? placeName(at) : file
  const severity = severityOf(message)
  return [
    (where ? `${colours.bold(printable(where))}: ` : '') + headline(severity, reason, ruleId, colours),
    ...(at ? sourceLines(at, colours, paint(severity, colours)) : []),
    ...(note ? printableLines(note).map((line) => `  ${line}`.trimEnd()) : []),
    ...related.shown.flatMap(({ label, place }) => [
      `  ${printable(`${placeName(place)}: ${label}`)}`,
      ...sourceLines(place, colours),
    ]),
    ...related.rest.map((line) => `  ${line}`),
  ]
}

const paint = (severity: Severity, colours: Colours): Colours['red'] =>
  severity === 'error' ? colours.red : colours.yellow

const headline = (severity: Severity, text: string, rule: string, colours: Colours): string =>
  `${paint(severity, colours)(severity)}: ${printable(text)} ${colours.dim(`[${printable(rule)}]`)}`

/** The place's line, with carets under the place if `mark` is given to colour them. */
function sourceLines(place: Place, colours: Colours, mark?: Colours['red']): string[] {
  const text = excerptText(place)
  if (text === '') return []
  const number = String(place.start.line).padStart(5)
  const line = `${colours.dim(`${number} |`)} ${text}`
  return mark ? [line, `${colours.dim(`${' '.repeat(number.length)} |`)} ${mark(underline(excerptOf(place)))}`] : [line]
}
