import type { Message } from '../model/message.ts'
import { githubReport } from './github.ts'
import { jsonReport, sarifReport } from './json.ts'
import { oneForEachCause } from './summary.ts'
import { textReport } from './text.ts'

export type ReportFormat = 'text' | 'json' | 'github' | 'sarif'

export interface ReportOptions {
  /** `text` by default. */
  readonly format?: ReportFormat | undefined
  /** Colour the text for a terminal. */
  readonly colour?: boolean | undefined
  /** For `sarif`: the file that a message is put on if it has none of its own. */
  readonly configFile?: string | undefined
}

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
