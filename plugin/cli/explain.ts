import type { Command } from 'commander'
import { explanationHtml } from '../authoring/explain/html.ts'
import { explanationsOf } from '../authoring/explain/passages.ts'
import { explanationText } from '../authoring/explain/text.ts'
import { refuseSelector } from '../components/structure/elements.ts'
import type { Trace } from '../extract/trace.ts'
import { printReport, takesColour } from '../io/terminal.ts'
import { Message, UsageError } from '../model/message.ts'
import { printable } from '../report/printable.ts'
import { createReader } from '../site/reader.ts'
import { configOption, formatOption } from './options.ts'
import { openPage } from './page.ts'

const DEFAULT_WIDTH = 100

interface Options {
  readonly expression?: string
  readonly select?: string
  readonly format: 'text' | 'html'
  readonly config?: string
}

export function define(command: Command): void {
  command
    .description('Shows which text went to which node, and what no node took.')
    .argument('<file>', 'an HTML or Markdown file, or - for standard input')
    .option('-e, --expression <expression>', "run this in place of the page's own annotations")
    .option('--select <css>', 'the elements that -e runs on (default: body)')
    .addOption(formatOption(['text', 'html']))
    .addOption(configOption())
    .action(explain)
}

async function explain(file: string, { expression, select, format, config: configFile }: Options): Promise<void> {
  const refusal =
    select && (expression === undefined ? 'Expected an expression to run there, given by -e' : refuseSelector(select))
  if (refusal) throw new UsageError(`--select: ${refusal}`)
  const { config, input } = await openPage(file, configFile)
  const traces: Trace[] = []
  const only = expression === undefined ? undefined : { parselet: expression, select }
  const messages = [...createReader({ ...config, only, observe: (trace) => traces.push(trace) })(input).messages]
  const explanations = explanationsOf(traces, input.rendering)
  if (traces.length === 0 && messages.length === 0) {
    const reason = 'The page has no expression. Give one with -e, or ask `parselet suggest` for one'
    messages.push(new Message({ rule: 'no-expression', severity: 'warning', reason, at: input.rendering.file }))
  }
  const { stdout } = process
  const terminal = { width: stdout.columns || DEFAULT_WIDTH, colour: takesColour(stdout), printable }
  stdout.write(
    format === 'html'
      ? explanationHtml(input.rendering.file, explanations, messages)
      : explanationText(explanations, terminal),
  )
  printReport(messages)
}
