import type { Message } from '../model/message.ts'
import { githubReport } from './github.ts'
import { jsonReport } from './json.ts'
import { textReport } from './text.ts'

export type ReportFormat = 'text' | 'json' | 'github'

export interface ReportOptions {
  /** `text` by default. */
  readonly format?: ReportFormat | undefined
  /** Colour the text for a terminal. */
  readonly colour?: boolean | undefined
}

export const reportFormats: Readonly<Record<ReportFormat, (messages: readonly Message[], colour: boolean) => string>> =
  {
    text: textReport,
    json: jsonReport,
    github: githubReport,
  }

/** Messages as one text, ordered by file and line. */
export const formatReport = (
  messages: readonly Message[],
  { format = 'text', colour = false }: ReportOptions = {},
): string => reportFormats[format](messages, colour)
