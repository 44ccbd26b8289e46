// `parselet discover`
import type { Command } from 'commander'
import { discover, discoverNames } from '../constraints/discovery/index.ts'
import { printReport } from '../io/terminal.ts'
import { leftOutOf, proposalFormats } from '../report/proposals.ts'
import { basePathOption, configOption, formatOption, SITE_HELP, sourceOption } from './shared.ts'
import { loadSite, type SiteChoice } from './site.ts'

interface Options extends Pick<SiteChoice, 'config' | 'source' | 'basePath'> {
  readonly format: keyof typeof proposalFormats
}

export function define(command: Command): void {
  command
    .description('Proposes the constraints that the site keeps, or nearly keeps, as a whole configuration.')
    .argument('[dir]', SITE_HELP)
    .addOption(formatOption(Object.keys(proposalFormats)))
    .addOption(sourceOption())
    .addOption(basePathOption())
    .addOption(configOption())
    .action(propose)
}

async function propose(folder: string | undefined, { format, ...choice }: Options): Promise<void> {
  const { site } = await loadSite(folder, { ...choice, schemas: false })
  const { config, published } = site
  const { names, snapshot } = discoverNames(site.snapshot())
  const proposals = discover(snapshot, config.constraints, { origin: config.origin, ...published })
  process.stdout.write(proposalFormats[format]({ proposals, names }, config))
  printReport(site.extractionMessages())
  if (proposals.length === 0)
    console.error('Found no constraint to propose: that takes a few records in common, or in order.')
  for (const option of leftOutOf(config)) console.error(`Left out \`${option}\`: copy it from your configuration.`)
}
