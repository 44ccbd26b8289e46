import { type Command, Option } from 'commander'
import { readTemplate } from '../io/standalone.ts'
import { printReport } from '../io/terminal.ts'
import { Message, UsageError } from '../model/message.ts'
import { xqueryMistakes, xqueryWarnings } from '../query/mistakes.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { configOption, formatOption, SITE_HELP } from './options.ts'
import { loadSite } from './site.ts'

interface Options {
  readonly query?: string
  readonly file?: string
  readonly name?: string
  readonly format: 'text' | 'json'
  readonly config?: string
}

interface Answer {
  values(): readonly unknown[]
  lines(): readonly string[]
}

export function define(command: Command): void {
  command
    .description("Runs a query over a site's data, and prints one item a line.")
    .argument('[dir]', SITE_HELP)
    .addOption(new Option('-q, --query <xquery>', 'an XQuery over <site>').conflicts(['file', 'name']))
    .addOption(new Option('-f, --file <file>', 'a file that holds one').conflicts('name'))
    .option('--name <query>', 'a query of the configuration')
    .addOption(formatOption(['text', 'json']))
    .addOption(configOption())
    .action(query)
}

async function query(folder: string | undefined, options: Options): Promise<void> {
  const ask = questionOf(options)
  const { site } = await loadSite(folder, { config: options.config, schemas: false })
  printReport(site.extractionMessages())
  try {
    const answer = ask(site.snapshot())
    const lines = options.format === 'json' ? [JSON.stringify(answer.values(), undefined, 2)] : answer.lines()
    process.stdout.write(lines.map((line) => `${line}\n`).join(''))
  } catch (error) {
    if (!(error instanceof Message)) throw error
    printReport([error])
    // A mistake in the query is one in the call, not in the site.
    process.exitCode = 2
  }
}

function questionOf({ query: text, file, name }: Options): (snapshot: Snapshot) => Answer {
  if (name !== undefined) return (snapshot) => namedAnswer(snapshot.named(name))
  if (text === undefined && file === undefined)
    throw new UsageError('Expected a query: -q XQUERY, -f FILE or --name QUERY')
  const source = file === undefined ? { text: text ?? '', file: '<query>', data: {} } : readTemplate(file)
  return (snapshot) => {
    const result = snapshot.xquery(source, source.data)
    printReport(xqueryWarnings(snapshot, source))
    const mistakes = xqueryMistakes(snapshot, source.text)
    printReport(mistakes.map((reason) => new Message({ rule: 'query', severity: 'warning', reason })))
    return { values: () => result.values(), lines: () => result.items.map((item) => item.text) }
  }
}

const namedAnswer = (values: readonly unknown[]): Answer => ({
  values: () => values,
  lines: () => values.map((value) => (typeof value === 'object' ? JSON.stringify(value) : String(value))),
})
