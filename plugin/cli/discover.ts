import type { Command } from 'commander'
import { discover } from '../constraints/discovery/index.ts'
import { printReport } from '../io/terminal.ts'
import { leftOutOf, proposalFormats } from '../report/proposals.ts'
import { configOption, formatOption, SITE_HELP } from './options.ts'
import { loadSite } from './site.ts'

interface Options {
  readonly format: keyof typeof proposalFormats
  readonly config?: string
}

export function define(command: Command): void {
  command
    .description('Proposes the constraints that the site keeps, or nearly keeps, as a whole configuration.')
    .argument('[dir]', SITE_HELP)
    .addOption(formatOption(Object.keys(proposalFormats)))
    .addOption(configOption())
    .action(propose)
}

async function propose(folder: string | undefined, { format, config: file }: Options): Promise<void> {
  const { site } = await loadSite(folder, { config: file, schemas: false })
  const proposals = discover(site.snapshot(), site.config.constraints)
  process.stdout.write(proposalFormats[format](proposals, site.config))
  printReport(site.extractionMessages())
  if (proposals.length === 0)
    console.error('Found nothing to propose: that takes a few records in common, or in order.')
  for (const option of leftOutOf(site.config)) console.error(`Left out \`${option}\`: copy it from your configuration.`)
}
