// Prints a report.
import type { Message } from '../model/message.ts'
import { formatReport, type ReportFormat } from '../report/index.ts'

/** Whether to colour what goes to a stream; Node.js weighs `NO_COLOR`, `FORCE_COLOR` and `TERM`. */
export const takesColour = (stream: NodeJS.WriteStream): boolean => stream.isTTY === true && stream.hasColors()

/** Prints the report, and makes the exit status 1 if it holds an error. */
export function printReport(
  messages: readonly Message[],
  stream: NodeJS.WriteStream = process.stderr,
  format?: ReportFormat,
): void {
  stream.write(formatReport(messages, { format, colour: takesColour(stream) }))
  if (messages.some(({ fatal }) => fatal)) process.exitCode = 1
}
