// The one page that `extract`, `explain` and `suggest` work on, and the configuration that goes with it.

import { dirname, resolve } from 'node:path'
import { buffer } from 'node:stream/consumers'
import type { Command } from 'commander'
import { refuseSelector } from '../components/exact/structure/index.ts'
import { type ExtractorOptions, pageWithoutData } from '../extract/extractor.ts'
import { urlMatcher } from '../html/url.ts'
import { loadConfig } from '../io/config.ts'
import { shownPath, urlOfFile } from '../io/files.ts'
import { mayBeTemplate, withoutTemplateData } from '../io/generators.ts'
import { type FilePage, pageOfFile } from '../io/page-file.ts'
import { printReport } from '../io/terminal.ts'
import { decode, readPageBytes } from '../io/text.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Config } from '../site/config.ts'
import { createReader, type Extraction } from '../site/reader.ts'
import { configOption, formatOption, printingAside } from './shared.ts'

export interface PageOptions {
  readonly expression?: string
  readonly select?: string
  readonly config?: string
}

export interface OpenPage {
  readonly config: Config
  /** The configuration's file, if one was found. */
  readonly configFile?: string | undefined
  readonly input: FilePage
  /** A generator made the page's HTML, so no template syntax is left in it. */
  readonly isBuilt?: boolean
}

export const FILE_HELP = 'an HTML or Markdown file, or - for standard input'
const STANDARD_INPUT = '-'

/** What `extract` and `explain` both take. */
export const withPageOptions = (command: Command, formats: readonly string[]): Command =>
  command
    .argument('<file>', FILE_HELP)
    .option('-e, --expression <expression>', "run this in place of the page's own annotations")
    .option('--select <css>', 'the elements that -e runs on (default: body)')
    .addOption(formatOption(formats))
    .addOption(configOption())

/** Throws a `UsageError` if `--select` is no CSS selector. */
export function checkSelect(select: string | undefined): void {
  const refusal = select === undefined ? undefined : refuseSelector(select)
  if (refusal) throw new UsageError(`--select: ${refusal}`)
}

/** Throws a `UsageError` if `--select` is wrong, or has no expression to run. */
export function checkPageOptions({ expression, select }: PageOptions): void {
  if (select !== undefined && expression === undefined) {
    throw new UsageError('--select: Expected an expression to run there, given by -e')
  }
  checkSelect(select)
}

/** The page in a `FILE` argument, in the site at `root`. Throws a `Message` if the file does not decode. */
export async function readPage(path: string, config: Config = {}, root = '.'): Promise<FilePage> {
  const [file, url] = path === STANDARD_INPUT ? ['<stdin>', '/'] : [path, urlOfFile(path, root)]
  const bytes = path === STANDARD_INPUT ? await buffer(process.stdin) : readPageBytes(path)
  const { text, problem, warning } = decode(bytes, file)
  if (problem) throw problem
  if (warning) printReport([warning])
  return pageOfFile({ file, url, text }, config.pageAttributes)
}

/**
 * The same, with the configuration that `check DIR` would use. The site's folder is not given, so it is looked for from
 * the file's folder up to the working one: the first that has a configuration, or from which `attach` names the page.
 */
export async function openPage(path: string, given?: string): Promise<OpenPage> {
  const folders = path === STANDARD_INPUT ? ['.'] : foldersAbove(path)
  const { config, folder, file } = await printingAside(() => loadConfig({ file: given, folders }))
  const globs = (config.attach ?? []).flatMap(({ pages }) => (pages ? urlMatcher(pages) : []))
  const own = file !== undefined && given === undefined ? folder : '.'
  const root = [own, ...folders.toReversed()].find((one) => globs.some((matches) => matches(urlOfFile(path, one))))
  return { config, configFile: file, input: await readPage(path, config, root ?? own) }
}

/** The folders that hold a file, innermost first, and last the working folder. Those around the working one do not count. */
function foldersAbove(path: string): string[] {
  const folder = dirname(resolve(path))
  const isAroundWorking = /^(?:\.|\.\.(?:\/\.\.)*)$/.test(shownPath(folder))
  return isAroundWorking || dirname(folder) === folder ? ['.'] : [folder, ...foldersAbove(folder)]
}

/** Runs the page's annotations, or the expression of `-e`. */
export function extractPage(
  { config, input, isBuilt }: OpenPage,
  { expression, select }: PageOptions,
  observe?: ExtractorOptions['observe'],
): Extraction {
  const only = expression === undefined ? undefined : { parselet: expression, select }
  if (only || !input.isLeftOut) {
    const found = createReader({ ...config, only, observe })(input)
    return isBuilt ? found : { page: found.page, messages: [...found.messages, ...templateWarning(found)] }
  }
  const reason = 'The front matter says `parselet: false`, so the page has no data'
  const message = new Message({ rule: 'left-out', severity: 'warning', reason, at: input.rendering.file })
  return { page: pageWithoutData(input), messages: [message] }
}

/** These commands show a file as it is written, so they keep the values with template syntax, which `check` refuses. */
function templateWarning({ page }: Extraction): Message[] {
  const [refusal] = mayBeTemplate(page.rendering.html) ? withoutTemplateData({ page, messages: [] }, '.').messages : []
  if (!refusal) return []
  const reason = 'This template syntax is not run, so the data of the built page will differ'
  return [new Message({ rule: 'template', severity: 'warning', reason, at: refusal.at })]
}
