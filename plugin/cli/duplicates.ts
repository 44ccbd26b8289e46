// `parselet duplicates`
import type { Command } from 'commander'
import { printReport } from '../io/terminal.ts'
import { identityWarnings } from '../query/warnings.ts'
import { duplicatesFormats, duplicatesOf } from '../report/duplicates.ts'
import { basePathOption, configOption, formatOption, SITE_HELP, sourceOption } from './shared.ts'
import { loadSite } from './site.ts'

interface Options {
  readonly format: keyof typeof duplicatesFormats
  readonly config?: string
  readonly source?: string
  readonly basePath?: string
}

export function define(command: Command): void {
  command
    .description('Shows which records `distinct: true` merges and why, and which similar ones it keeps apart.')
    .argument('[dir]', SITE_HELP)
    .addOption(formatOption(Object.keys(duplicatesFormats)))
    .addOption(sourceOption())
    .addOption(basePathOption())
    .addOption(configOption())
    .action(showDuplicates)
}

async function showDuplicates(folder: string | undefined, { format, ...choice }: Options): Promise<void> {
  const { site } = await loadSite(folder, { ...choice, schemas: false })
  const snapshot = site.snapshot()
  printReport([...site.extractionMessages(), ...identityWarnings(snapshot)])
  process.stdout.write(duplicatesFormats[format](duplicatesOf(snapshot.identities)))
}
