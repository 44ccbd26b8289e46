// `parselet extract`
import type { Command } from 'commander'
import { pageJson } from '../data/plain.ts'
import { pageXml } from '../data/xml.ts'
import { printReport } from '../io/terminal.ts'
import type { Page } from '../model/page.ts'
import { checkPageOptions, extractPage, openPage, type PageOptions, withPageOptions } from './page.ts'

const formats = {
  xml: pageXml,
  json: (page: Page): string => `${JSON.stringify(pageJson(page), undefined, 2)}\n`,
}

export function define(command: Command): void {
  withPageOptions(command, Object.keys(formats)).description("Prints one page's data as <page>.").action(extract)
}

async function extract(file: string, options: PageOptions & { readonly format: keyof typeof formats }): Promise<void> {
  checkPageOptions(options)
  const { page, messages } = extractPage(await openPage(file, options.config), options)
  process.stdout.write(formats[options.format](page))
  printReport(messages)
}
