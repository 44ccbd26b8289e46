import { join } from 'node:path'
import type { Command } from 'commander'
import { checkSite } from '../io/check.ts'
import { LEDGER_NAME } from '../io/ledger.ts'
import { isXmlPath, writeOutputs, xmlOutputs } from '../io/outputs.ts'
import { pathFrom } from '../io/paths.ts'
import { renderQueries } from '../io/standalone.ts'
import { printReport } from '../io/terminal.ts'
import { configOption } from './options.ts'
import { loadSite } from './site.ts'

interface Options {
  readonly out?: string
  readonly config?: string
}

export function define(command: Command): void {
  command
    .description('Writes the XML of a site without Eleventy, renders its .xq files, and checks it.')
    .argument('<dir>', 'a folder of HTML files')
    .option('-o, --out <dir>', 'write there, not beside the pages')
    .addOption(configOption())
    .action(build)
}

async function build(folder: string, { out = folder, config }: Options): Promise<void> {
  const { site, loaded } = await loadSite(folder, { config })
  const rendered = renderQueries(folder, site)
  const xml = xmlOutputs(site.pages, ({ rendering }) => pathFrom(folder, rendering.file))
  // A slip in a query must not take the pages that it made off the site.
  const hasFailed = rendered.messages.some(({ fatal }) => fatal)
  const keep = (path: string): boolean => hasFailed && !isXmlPath(path)
  const written = writeOutputs(out, [...xml, ...rendered.outputs], { ledger: join(out, LEDGER_NAME), keep })
  const checked = await checkSite(site, { folder: loaded.folder, notify: site.config.mail?.send })
  printReport([...checked, ...rendered.messages, ...written])
}
