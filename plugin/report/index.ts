// The formats of a report: text for people, annotations for GitHub Actions, and JSON and SARIF for programs.
import { createHash } from 'node:crypto'
import picocolors from 'picocolors'
import { Violation } from '../constraints/violation.ts'
import type { Message, Severity } from '../model/message.ts'
import type { Place } from '../model/origin.ts'
import { excerptOf, excerptText, printable, printableLines, underline } from './excerpt.ts'
import { inFileOrder, oneForEachCause, relatedInBrief, severityOf, summarise, tallyText } from './summary.ts'

export type ReportFormat = 'text' | 'json' | 'github' | 'sarif'

export interface ReportOptions {
  /** `text` by default. */
  readonly format?: ReportFormat | undefined
  /** Colour the text for a terminal. */
  readonly colour?: boolean | undefined
  /** For `sarif`: the file that a message is put on if it has none of its own. */
  readonly configFile?: string | undefined
}

type Colours = ReturnType<typeof picocolors.createColors>

const placeName = ({ file, start }: Place): string => `${file}:${start.line}:${start.column}`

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

type Properties = Readonly<Record<string, string | number | undefined>>

/** GitHub shows so many errors of a step, and so many warnings. Notices are counted apart. */
const MOST_ANNOTATIONS = 10
/** GitHub refuses a summary of more than 1 MiB. */
const MOST_SUMMARY_BYTES = 1_000_000

/** Annotations for GitHub Actions. The last is a notice with the total, since GitHub may not show all the others. */
function githubReport(messages: readonly Message[]): string {
  if (messages.length === 0) return ''
  const { shown, omitted } = summarise(messages)
  const rest = omitted.map(({ severity, rule, text }) => command(severity, { title: rule }, [text]))
  const advice = messages.length > MOST_ANNOTATIONS ? '. The summary of this run has the whole report.' : ''
  const total = command('notice', { title: 'Parselet' }, [tallyText(messages) + advice])
  return [...shown.map(annotation), ...rest, total].join('')
}

/** The whole report as Markdown. It stands in a code block, so that the pages' text stays text. */
export function stepSummary(messages: readonly Message[]): string {
  if (messages.length === 0) return '### Parselet: no problems\n'
  const whole = Buffer.from(textReport(messages, { isWhole: true }))
  const report = whole.subarray(0, whole.lastIndexOf('\n', MOST_SUMMARY_BYTES) + 1)
  const text = report.toString()
  const longestRun = (text.match(/^ *`+/gm) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longestRun + 1)
  const cut = report.length < whole.length ? '\nThe rest does not fit here. `--format json` lists it all.\n' : ''
  return `### Parselet: ${tallyText(messages)}\n\n${fence}text\n${text}${fence}\n${cut}`
}

function annotation(message: Message): string {
  const { at, file, reason, ruleId, note } = message
  const related = relatedInBrief(message)
  // GitHub takes columns only for an annotation on one line.
  const columns = at && at.start.line === at.end.line ? { col: at.start.column, endColumn: at.end.column } : {}
  const properties = { file, line: at?.start.line, endLine: at?.end.line, ...columns, title: ruleId }
  return command(severityOf(message), properties, [
    reason,
    ...(note ? printableLines(note) : []),
    ...related.shown.map(({ label, place }) => `${placeName(place)}: ${label}`),
    ...related.rest,
  ])
}

function command(severity: Severity | 'notice', properties: Properties, lines: readonly string[]): string {
  const pairs = Object.entries(properties)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${escaped(String(value), /[%:,]/g)}`)
  return `::${severity} ${pairs.join(',')}::${lines.map((line) => escaped(line, /%/g)).join('%0A')}\n`
}

const escaped = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent)

/** The report for programs: an array of every message, however many. */
const jsonReport = (messages: readonly Message[]): string =>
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
function sarifReport(messages: readonly Message[], configFile?: string): string {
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

type Formatter = (messages: readonly Message[], options: ReportOptions) => string

export const reportFormats: Readonly<Record<ReportFormat, Formatter>> = {
  text: textReport,
  json: jsonReport,
  github: githubReport,
  sarif: (messages, { configFile }) => sarifReport(messages, configFile),
}

/** Messages as one text, one for each cause, ordered by file and line. */
export const formatReport = (messages: readonly Message[], options: ReportOptions = {}): string =>
  reportFormats[options.format ?? 'text'](oneForEachCause(messages), options)
