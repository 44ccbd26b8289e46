// The report in GitHub Actions: annotations on the lines of a pull request, and a summary page for the step.
import type { Message, Severity } from '../model/message.ts'
import { printable, printableLines } from './excerpt.ts'
import { relatedInBrief, severityOf, summarise, tallyText } from './summary.ts'
import { placeName, textReport } from './text.ts'

type Properties = Readonly<Record<string, string | number | undefined>>

/** GitHub shows so many errors of a step, and so many warnings. Notices are counted apart. */
const MOST_ANNOTATIONS = 10
/** GitHub refuses a summary of more than 1 MiB. */
const MOST_SUMMARY_BYTES = 1_000_000

/** Workflow commands. The last is a notice with the total, since GitHub may not show all the others. */
export function githubReport(messages: readonly Message[]): string {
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
