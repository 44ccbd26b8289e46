// `parselet suggest`
import type { Command } from 'commander'
import { type Suggestion, suggest } from '../authoring/suggest/index.ts'
import { suggestionLines } from '../authoring/suggest/text.ts'
import { messageFor } from '../extract/extractor.ts'
import { printReport } from '../io/terminal.ts'
import { Message } from '../model/message.ts'
import { NOWHERE, type Rendering } from '../model/origin.ts'
import { printable } from '../report/excerpt.ts'
import { checkSelect, FILE_HELP, openPage } from './page.ts'
import { configOption, formatOption } from './shared.ts'

const formats = {
  text: (suggestions: readonly Suggestion[], rendering: Rendering): string =>
    suggestions.map((one) => `${suggestionLines(one, rendering).map(printable).join('\n')}\n`).join('\n'),
  json: (suggestions: readonly Suggestion[]): string => {
    const plain = suggestions.map(({ select, expression, records }) => ({
      select,
      parselet: expression,
      records: records.length,
    }))
    return `${JSON.stringify(plain, undefined, 2)}\n`
  },
}

interface Options {
  readonly select?: string
  readonly format: keyof typeof formats
  readonly config?: string
}

export function define(command: Command): void {
  command
    .description("Proposes expressions for a page's lists and tables, best first.")
    .argument('<file>', FILE_HELP)
    .option('--select <css>', 'look only at these elements')
    .addOption(formatOption(Object.keys(formats)))
    .addOption(configOption())
    .action(run)
}

async function run(file: string, { select, format, config: configFile }: Options): Promise<void> {
  checkSelect(select)
  const { config, input } = await openPage(file, configFile)
  const { rendering } = input
  try {
    const suggestions = suggest(input, select, config)
    process.stdout.write(formats[format](suggestions, rendering))
    const reason = 'Found no list, table or repeated block. Point at one with --select'
    if (suggestions.length === 0)
      printReport([new Message({ rule: 'no-list', severity: 'warning', reason, at: rendering.file })])
  } catch (error) {
    throw messageFor(error, rendering, NOWHERE)
  }
}
