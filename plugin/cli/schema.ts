import { type Command, Option } from 'commander'
import { readSchemaText, syntaxOf } from '../io/schema-file.ts'
import { printReport } from '../io/terminal.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'
import type { ReportFormat } from '../report/index.ts'
import { reportFormats } from '../report/index.ts'
import type { InferOptions } from '../schema/infer.ts'
import { type Provenance, provenanceOf } from '../schema/provenance.ts'
import { commandLine, driftOf, readSchema } from '../schema/validate.ts'
import { readPage } from './page.ts'
import { learnInto, updateSchemas } from './schema-update.ts'
import { configOption, formatOption, sourceOption } from './shared.ts'

interface Options extends InferOptions {
  readonly out?: string
  readonly update?: boolean
  readonly source?: string
  readonly config?: string
}

const MOST_FILES_SHOWN = 30

export function define(command: Command): void {
  const update = new Option('--update', "learn the configuration's schemas again, from DIR or the Eleventy project")
  command
    .command('infer')
    .description('Learns a schema that each of the pages passes.')
    .usage('[options] <file...>\n       parselet schema infer --update [dir]')
    .argument('[file...]', 'HTML or Markdown pages')
    .option('--exact', "use the paper's algorithm, which does not generalise")
    .option('--equate <setting>', "with --exact: tags that mean the same, as in 'div:a|b|pcdata' (repeatable)", collect)
    .addOption(new Option('--format <format>', 'the notation (default: rnc)').choices(['rnc', 'rng', 'grammar']))
    .option('-o, --out <file>', 'write the schema to this file')
    .addOption(update.conflicts(['exact', 'equate', 'format', 'out']))
    .addOption(sourceOption())
    .addOption(configOption())
    .action(infer)
  command
    .command('check')
    .description('Checks pages against a schema.')
    .argument('<schema>', 'a .rnc or .rng file')
    .argument('<file...>', 'HTML or Markdown pages')
    .addOption(formatOption(Object.keys(reportFormats)))
    .action(check)
}

const collect = (setting: string, earlier: readonly string[] = []): string[] => [...earlier, setting]

async function infer(files: readonly string[], options: Options): Promise<void> {
  const { out, update, config, exact, equate, format = syntaxOf(out ?? '') } = options
  if (update && files.length > 1) throw new UsageError('--update: Expected one folder, or none for an Eleventy project')
  if (update) return updateSchemas(files[0], { config, source: options.source })
  if (config) throw new UsageError('--config: Expected --update as well')
  if (equate && !exact) throw new UsageError('--equate: Expected --exact as well')
  if (files.length === 0) throw new UsageError('Expected the pages to learn from, or --update')
  const pages: Rendering[] = []
  for (const file of new Set(files)) pages.push((await readPage(file)).rendering)
  learnInto(out, pages, { exact, equate, format })
}

async function check(path: string, files: readonly string[], { format }: { format: ReportFormat }): Promise<void> {
  const text = readSchemaText(path)
  const schema = readSchema(path, text)
  const remedy = remedyFor(path, provenanceOf(text), files)
  const messages: Message[] = []
  for (const file of new Set(files)) {
    try {
      messages.push(...driftOf(schema, (await readPage(file)).rendering, remedy))
    } catch (error) {
      if (!(error instanceof Message)) throw error
      messages.push(error)
    }
  }
  printReport(messages, format === 'text' ? process.stderr : process.stdout, format)
}

/** Learning from fewer pages than before would forget the others, so the command then leaves room for them. */
function remedyFor(path: string, { pages, exact, equate }: Provenance, files: readonly string[]): string {
  const method = [...(exact ? ['--exact'] : []), ...equate.flatMap((setting) => ['--equate', setting])]
  const words = ['schema', 'infer', ...method, '--out', path]
  if (files.length < pages) return `run, with all the section's pages: ${commandLine(words)} FILE…`
  if (files.length > MOST_FILES_SHOWN) return `run, with the same pages: ${commandLine(words)} FILE…`
  return `run: ${commandLine([...words, ...files])}`
}
