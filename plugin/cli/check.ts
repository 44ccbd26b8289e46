import { type Command, InvalidArgumentError } from 'commander'
import { checkSite } from '../io/check.ts'
import { printReport } from '../io/terminal.ts'
import { type Message, UsageError } from '../model/message.ts'
import { counted } from '../model/wording.ts'
import { type ReportFormat, reportFormats } from '../report/index.ts'
import { tally } from '../report/summary.ts'
import { configOption, formatOption, SITE_HELP } from './options.ts'
import { loadSite } from './site.ts'

interface Options {
  readonly format: ReportFormat
  readonly maxWarnings?: number
  readonly fix?: boolean
  readonly dryRun?: boolean
  readonly notify?: boolean
  readonly updateBaseline?: boolean
  readonly config?: string
}

export function define(command: Command): void {
  command
    .description('Checks extraction, constraints and schemas, and prints the report.')
    .argument('[dir]', SITE_HELP)
    .addOption(formatOption(Object.keys(reportFormats)))
    .option('--max-warnings <n>', 'fail if there are more warnings than this', wholeNumber)
    .option('--fix', 'add the records that `in` and `sameAs` find missing')
    .addOption(
      command
        .createOption('--dry-run', 'with --fix: print the diff, and change nothing')
        .conflicts(['notify', 'updateBaseline']),
    )
    .option('--notify', "mail the violations to their constraints' addresses")
    .option('--update-baseline', "record today's violations, so that only new ones fail")
    .addOption(configOption())
    .action(check)
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.')
  return Number(text)
}

async function check(folder: string | undefined, options: Options): Promise<void> {
  const { format, maxWarnings = Infinity, dryRun = false, notify, updateBaseline } = options
  if (dryRun && !options.fix) throw new UsageError('--dry-run: Expected --fix as well')
  const fixing = options.fix ? await import('./fix.ts') : undefined
  if (folder !== undefined) fixing?.refuseOutput(folder)
  const opened = await loadSite(folder, { config: options.config, onlyToCheck: !fixing })
  const repair = await fixing?.fixSite(opened, dryRun)
  const site = repair && !dryRun ? repair.site : opened.site
  const messages = await checkSite(site, { folder: opened.loaded.folder, notify, updateBaseline, tell: console.error })
  repair?.explain(messages)
  const all = [...opened.messages, ...messages]
  // The diff of a dry run is the result, and must stay fit for `patch`.
  printReport(all, dryRun ? process.stderr : process.stdout, format)
  limitWarnings(all, maxWarnings)
  if (all.length === 0 && !site.config.schemas && site.pages.every(({ shapes }) => shapes.length === 0)) {
    console.error('No page is annotated, so there was nothing to check. `parselet suggest FILE` proposes expressions.')
  }
}

function limitWarnings(messages: readonly Message[], most: number): void {
  const { warnings } = tally(messages)
  if (warnings <= most) return
  console.error(`error: Expected at most ${counted(most, 'warning')} (--max-warnings), not ${warnings}`)
  process.exitCode = 1
}
