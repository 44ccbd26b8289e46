// `parselet build`
import type { Command } from 'commander'
import { buildFolder } from '../io/build.ts'
import { checkSite } from '../io/check.ts'
import { printReport } from '../io/terminal.ts'
import { basePathOption, configOption, sourceOption } from './shared.ts'
import { loadFolder, type SiteChoice } from './site.ts'

interface Options extends SiteChoice {
  readonly out?: string
}

export function define(command: Command): void {
  command
    .description('Writes the XML, listings and outputs of a folder of pages, renders its .xq files, and checks it.')
    .argument('<dir>', 'a folder of HTML files, or with --source the output of a generator')
    .option('-o, --out <dir>', 'write there, not beside the pages')
    .addOption(sourceOption())
    .addOption(basePathOption())
    .addOption(configOption())
    .action(build)
}

async function build(folder: string, options: Options): Promise<void> {
  const { opened, loaded } = await loadFolder(folder, options)
  const written = buildFolder(folder, opened, { out: options.out, isGenerated: options.source !== undefined })
  const hostMessages = [...opened.messages, ...written]
  printReport(await checkSite(opened.site, { folder: loaded.folder, hostMessages, notify: loaded.config.mail?.send }))
}
