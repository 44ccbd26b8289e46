import type { Command } from 'commander'
import { explanationHtml } from '../authoring/explain/html.ts'
import { explanationsOf } from '../authoring/explain/passages.ts'
import { explanationText } from '../authoring/explain/text.ts'
import type { Trace } from '../extract/trace.ts'
import { printReport, takesColour } from '../io/terminal.ts'
import { Message } from '../model/message.ts'
import { printable } from '../report/printable.ts'
import { extractFile, type PageOptions, withPageOptions } from './one-page.ts'

const DEFAULT_WIDTH = 100

export function define(command: Command): void {
  withPageOptions(command, ['text', 'html'])
    .description('Shows which text went to which node, and what no node took.')
    .action(explain)
}

async function explain(file: string, options: PageOptions & { readonly format: 'text' | 'html' }): Promise<void> {
  const traces: Trace[] = []
  const { page, messages: found } = await extractFile(file, options, (trace) => traces.push(trace))
  const { rendering } = page
  const messages = traces.length + found.length > 0 ? found : [noExpression(rendering.file)]
  const explanations = explanationsOf(traces, rendering)
  const { stdout } = process
  const terminal = { width: stdout.columns || DEFAULT_WIDTH, colour: takesColour(stdout), printable }
  stdout.write(
    options.format === 'html'
      ? explanationHtml(rendering.file, explanations, messages)
      : explanationText(explanations, terminal),
  )
  printReport(messages)
}

function noExpression(file: string): Message {
  const reason = 'The page has no expression. Give one with -e, or ask `parselet suggest` for one'
  return new Message({ rule: 'no-expression', severity: 'warning', reason, at: file })
}
