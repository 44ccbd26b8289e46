import type { Command } from 'commander'
import { refuseSelector } from '../components/exact/structure/elements.ts'
import { type ExtractorOptions, pageWithoutData } from '../extract/extractor.ts'
import { Message, UsageError } from '../model/message.ts'
import { createReader, type Extraction } from '../site/reader.ts'
import { configOption, formatOption } from './options.ts'
import { openPage } from './page.ts'

export interface PageOptions {
  readonly expression?: string
  readonly select?: string
  readonly config?: string
}

export const FILE_HELP = 'an HTML or Markdown file, or - for standard input'

/** What `extract` and `explain` both take. */
export const withPageOptions = (command: Command, formats: readonly string[]): Command =>
  command
    .argument('<file>', FILE_HELP)
    .option('-e, --expression <expression>', "run this in place of the page's own annotations")
    .option('--select <css>', 'the elements that -e runs on (default: body)')
    .addOption(formatOption(formats))
    .addOption(configOption())

export async function extractFile(
  file: string,
  options: PageOptions,
  observe?: ExtractorOptions['observe'],
): Promise<Extraction> {
  const { expression, select } = options
  if (select !== undefined && expression === undefined) {
    throw new UsageError('--select: Expected an expression to run there, given by -e')
  }
  checkSelect(select)
  const { config, input } = await openPage(file, options.config)
  const only = expression === undefined ? undefined : { parselet: expression, select }
  if (only || !input.isLeftOut) return createReader({ ...config, only, observe })(input)
  const reason = 'The front matter says `parselet: false`, so the page has no data'
  const message = new Message({ rule: 'left-out', severity: 'warning', reason, at: input.rendering.file })
  return { page: pageWithoutData(input), messages: [message] }
}

export function checkSelect(select: string | undefined): void {
  const refusal = select === undefined ? undefined : refuseSelector(select)
  if (refusal) throw new UsageError(`--select: ${refusal}`)
}
