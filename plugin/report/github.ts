import type { Message, Severity } from '../model/message.ts'
import { printable, printableLines } from './printable.ts'
import { severityOf, summarise } from './summary.ts'
import { placeName } from './text.ts'

type Properties = Readonly<Record<string, string | number | undefined>>

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function githubReport(messages: readonly Message[]): string {
  const { shown, omitted } = summarise(messages)
  const rest = omitted.map(({ severity, rule, text }) => command(severity, { title: rule }, [text]))
  return [...shown.map(annotation), ...rest].join('')
}

function annotation(message: Message): string {
  const { at, file, reason, ruleId, note, related } = message
  // GitHub takes columns only for an annotation on one line.
  const columns = at && at.start.line === at.end.line ? { col: at.start.column, endColumn: at.end.column } : {}
  const properties = { file, line: at?.start.line, endLine: at?.end.line, ...columns, title: ruleId }
  return command(severityOf(message), properties, [
    reason,
    ...(note ? printableLines(note) : []),
    ...related.map(({ label, place }) => `${placeName(place)}: ${label}`),
  ])
}

function command(severity: Severity, properties: Properties, lines: readonly string[]): string {
  const pairs = Object.entries(properties)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${escaped(String(value), /[%:,]/g)}`)
  return `::${severity} ${pairs.join(',')}::${lines.map((line) => escaped(line, /%/g)).join('%0A')}\n`
}

const escaped = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent)
