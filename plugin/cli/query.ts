import { type Command, Option } from 'commander'
import { readTemplate } from '../io/standalone.ts'
import { printReport } from '../io/terminal.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Answer } from '../publish/outputs.ts'
import { xqueryMistakes, xqueryWarnings } from '../query/mistakes.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { Site } from '../site/site.ts'
import { basePathOption, configOption, formatOption, SITE_HELP, sourceOption } from './shared.ts'
import { loadSite, type SiteChoice } from './site.ts'

const FORMATS = ['text', 'json', 'bibtex', 'ris', 'csl', 'csv', 'ics', 'atom'] as const

interface Options extends SiteChoice {
  readonly query?: string
  readonly file?: string
  readonly name?: string
  readonly format: (typeof FORMATS)[number]
}

interface PrintableAnswer extends Answer {
  /** One line for each item. */
  lines(): readonly string[]
}

export function define(command: Command): void {
  command
    .description("Runs a query over a site's data, and prints one item a line, or the whole result in a format.")
    .argument('[dir]', SITE_HELP)
    .addOption(new Option('-q, --query <xquery>', 'an XQuery over <site>').conflicts(['file', 'name']))
    .addOption(new Option('-f, --file <file>', 'a file that holds one').conflicts('name'))
    .option('--name <query>', 'a query of the configuration')
    .addOption(formatOption([...FORMATS]))
    .addOption(sourceOption())
    .addOption(basePathOption())
    .addOption(configOption())
    .action(query)
}

async function query(folder: string | undefined, options: Options): Promise<void> {
  const ask = questionOf(options)
  const { site } = await loadSite(folder, { ...options, schemas: false })
  printReport(site.extractionMessages())
  try {
    process.stdout.write(await formatted(ask(site.snapshot()), options.format, site))
  } catch (error) {
    if (!(error instanceof Message)) throw error
    printReport([error])
    // A mistake in the query is one in the call, not in the site.
    process.exitCode = 2
  }
}

async function formatted(answer: PrintableAnswer, format: Options['format'], site: Site): Promise<string> {
  if (format === 'text')
    return answer
      .lines()
      .map((line) => `${line}\n`)
      .join('')
  const { Publisher } = await import('../publish/index.ts')
  const messages: Message[] = []
  const publisher = new Publisher(site.snapshot(), { ...site.config, basePath: site.published.basePath })
  const text = publisher.format(format, answer, messages)
  printReport(messages)
  return text
}

function questionOf({ query: text, file, name }: Options): (snapshot: Snapshot) => PrintableAnswer {
  if (name !== undefined) return (snapshot) => namedAnswer(snapshot, name)
  if (text === undefined && file === undefined)
    throw new UsageError('Expected a query: -q XQUERY, -f FILE or --name QUERY')
  const source = file === undefined ? { text: text ?? '', file: '<query>', data: {} } : readTemplate(file)
  return (snapshot) => {
    const result = snapshot.xquery(source, source.data)
    printReport(xqueryWarnings(snapshot, source))
    const mistakes = xqueryMistakes(snapshot, source.text)
    printReport(mistakes.map((reason) => new Message({ rule: 'query', severity: 'warning', reason })))
    return {
      result: () => ({ records: result.records() }),
      values: () => result.values(),
      lines: () => result.items.map((item) => item.text),
    }
  }
}

const namedAnswer = (snapshot: Snapshot, name: string): PrintableAnswer => ({
  result: () => snapshot.result(name),
  values: () => snapshot.named(name),
  lines: () => snapshot.named(name).map((value) => (typeof value === 'object' ? JSON.stringify(value) : String(value))),
})
