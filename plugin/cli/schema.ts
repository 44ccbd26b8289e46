// `parselet schema infer` and `parselet schema check`
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Command, Option } from 'commander'
import { urlMatcher } from '../html/url.ts'
import { shownPath } from '../io/files.ts'
import { readSchemaText, replaceSchema, syntaxOf } from '../io/schema-file.ts'
import { printReport } from '../io/terminal.ts'
import { groupBy } from '../model/collections.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'
import { counted } from '../model/wording.ts'
import { type ReportFormat, reportFormats } from '../report/index.ts'
import { type InferOptions, inferSchema } from '../schema/infer.ts'
import { type Provenance, provenanceOf } from '../schema/provenance.ts'
import { commandLine, driftOf, passes, readSchema } from '../schema/validate.ts'
import { readPage } from './page.ts'
import { configOption, formatOption, sourceOption } from './shared.ts'
import type { SiteChoice } from './site.ts'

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

/** Learns a schema, and writes it to a file or else prints it. */
function learnInto(path: string | undefined, pages: readonly Rendering[], options: InferOptions): void {
  const { text, messages } = inferSchema(pages, options)
  if (messages.length > 0) printReport(messages)
  if (text === undefined) return
  if (path === undefined) process.stdout.write(text)
  else {
    const copy = replaceSchema(path, text)
    console.error(`Learnt ${path} from ${counted(pages.length, 'page')}.`)
    if (copy) console.error(`The schema that it replaces had hand edits, and is kept as ${copy}.`)
  }
}

/** Learns again each schema of the configuration that is missing, or that one of its pages fails. */
async function updateSchemas(folder: string | undefined, choice: SiteChoice): Promise<void> {
  const { loadSite } = await import('./site.ts')
  const { site, loaded } = await loadSite(folder, { ...choice, schemas: false })
  const entries = Object.entries(loaded.config.schemas ?? {})
  if (entries.length === 0)
    throw new UsageError("--update: Expected `schemas` in the configuration, such as { '/people/**': 'people.rnc' }")
  for (const [path, uses] of groupBy(entries, ([, given]) => shownPath(resolve(loaded.folder, given)))) {
    const globs = uses.map(([glob]) => glob)
    const matches = urlMatcher(globs)
    const pages = site.pages.filter(({ url }) => matches(url)).map(({ rendering }) => rendering)
    if (pages.length === 0)
      throw new UsageError(`schemas['${globs[0]}']: Expected a page to match, to learn ${path} from`)
    // A page that could not be read stands in the site without any HTML.
    const unread = new Set(pages.flatMap(({ html, file }) => (html === '' ? file : [])))
    const refusals = site.extractionMessages().filter(({ file }) => unread.has(file ?? ''))
    const text = existsSync(path) ? readSchemaText(path) : ''
    if (refusals.length > 0) printReport(refusals)
    else if (text !== '' && allPass(path, text, pages)) console.error(`Kept ${path}, which its pages pass.`)
    else learnInto(path, pages, { ...provenanceOf(text), format: syntaxOf(path) })
  }
}

function allPass(path: string, text: string, pages: readonly Rendering[]): boolean {
  const schema = readSchema(path, text)
  return pages.every((page) => passes(schema, page))
}
