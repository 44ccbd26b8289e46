import type { Command } from 'commander'
import { pageJson } from '../data/plain.ts'
import { pageXml } from '../data/xml.ts'
import { printReport } from '../io/terminal.ts'
import type { Page } from '../model/page.ts'
import { extractFile, type PageOptions, withPageOptions } from './one-page.ts'

const formats = {
  xml: pageXml,
  json: (page: Page): string => `${JSON.stringify(pageJson(page), undefined, 2)}\n`,
}

export function define(command: Command): void {
  withPageOptions(command, Object.keys(formats)).description("Prints one page's data as <page>.").action(extract)
}

async function extract(file: string, options: PageOptions & { readonly format: keyof typeof formats }): Promise<void> {
  const { page, messages } = await extractFile(file, options)
  process.stdout.write(formats[options.format](page))
  printReport(messages)
}
