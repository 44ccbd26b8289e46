import type { Command } from 'commander'
import { refuseSelector } from '../components/structure/elements.ts'
import { pageJson } from '../data/plain.ts'
import { pageXml } from '../data/xml.ts'
import { pageWithoutData } from '../extract/extractor.ts'
import { printReport } from '../io/terminal.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { createReader, type Extraction, type PageInput } from '../site/reader.ts'
import { configOption, formatOption } from './options.ts'
import { openPage } from './page.ts'

const formats = {
  xml: pageXml,
  json: (page: Page): string => `${JSON.stringify(pageJson(page), undefined, 2)}\n`,
}

interface Options {
  readonly expression?: string
  readonly select?: string
  readonly format: keyof typeof formats
  readonly config?: string
}

export function define(command: Command): void {
  command
    .description("Prints one page's data as <page>.")
    .argument('<file>', 'an HTML or Markdown file, or - for standard input')
    .option('-e, --expression <expression>', "run this in place of the page's own annotations")
    .option('--select <css>', 'the elements that -e runs on (default: body)')
    .addOption(formatOption(Object.keys(formats)))
    .addOption(configOption())
    .action(extract)
}

async function extract(file: string, { expression, select, format, config: configFile }: Options): Promise<void> {
  if (select !== undefined) checkSelect(select, expression)
  const { config, input } = await openPage(file, configFile)
  const only = expression === undefined ? undefined : { parselet: expression, select }
  const { page, messages } = input.isLeftOut && !only ? leftOut(input) : createReader({ ...config, only })(input)
  process.stdout.write(formats[format](page))
  printReport(messages)
}

function leftOut(input: PageInput): Extraction {
  const reason = 'The front matter says `parselet: false`, so the page has no data'
  const message = new Message({ rule: 'left-out', severity: 'warning', reason, at: input.rendering.file })
  return { page: pageWithoutData(input), messages: [message] }
}

function checkSelect(select: string, expression: string | undefined): void {
  const refusal = expression === undefined ? 'Expected an expression to run there, given by -e' : refuseSelector(select)
  if (refusal) throw new UsageError(`--select: ${refusal}`)
}
