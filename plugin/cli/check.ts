import { appendFileSync } from 'node:fs'
import { type Command, InvalidArgumentError } from 'commander'
import { checkSite } from '../io/check.ts'
import { attempt, shownPath } from '../io/files.ts'
import { takesColour } from '../io/terminal.ts'
import { type Message, UsageError } from '../model/message.ts'
import { counted } from '../model/wording.ts'
import { stepSummary } from '../report/github.ts'
import { formatReport, type ReportFormat, reportFormats } from '../report/index.ts'
import { tally } from '../report/summary.ts'
import type { Site } from '../site/site.ts'
import { basePathOption, configOption, formatOption, SITE_HELP, sourceOption } from './shared.ts'
import { loadSite, type SiteChoice } from './site.ts'

interface Options extends Pick<SiteChoice, 'config' | 'source' | 'basePath'> {
  readonly format: ReportFormat
  readonly maxWarnings?: number
  readonly fix?: boolean
  readonly dryRun?: boolean
  readonly notify?: boolean
  readonly updateBaseline?: boolean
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
    .option('--update-baseline', "record today's violations and warnings, so that only new ones fail")
    .addOption(sourceOption())
    .addOption(basePathOption())
    .addOption(configOption())
    .action(check)
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.')
  return Number(text)
}

async function check(folder: string | undefined, options: Options): Promise<void> {
  const { format, maxWarnings = Infinity, dryRun = false, notify, updateBaseline, config, source, basePath } = options
  if (dryRun && !options.fix) throw new UsageError('--dry-run: Expected --fix as well')
  const fixing = options.fix ? await import('./fix.ts') : undefined
  if (folder !== undefined && source === undefined) fixing?.refuseOutput(folder)
  const opened = await loadSite(folder, { config, source, basePath, onlyToCheck: !fixing })
  const repair = await fixing?.fixSite(opened, dryRun)
  const site = repair && !dryRun ? repair.site : opened.site
  const { loaded, messages: hostMessages } = opened
  const messages = await checkSite(site, {
    folder: loaded.folder,
    hostMessages,
    siteMessages: dryRun ? undefined : repair?.messages,
    notify,
    updateBaseline,
    tell: console.error,
  })
  repair?.explain(messages)
  // The diff of a dry run is the result, and must stay fit for `patch`.
  const stream = dryRun ? process.stderr : process.stdout
  const configFile = loaded.file && shownPath(loaded.file)
  stream.write(formatReport(messages, { format, colour: takesColour(stream), configFile }))
  if (format === 'github') writeStepSummary(messages)
  setExitStatus(messages, maxWarnings)
  if (messages.length === 0 && hasNothingToCheck(site)) {
    console.error('No page is annotated, so there was nothing to check. `parselet suggest FILE` proposes expressions.')
  }
}

const hasNothingToCheck = ({ config, checksData, pages }: Site): boolean =>
  !config.schemas && !checksData && pages.every(({ shapes }) => shapes.length === 0)

/** GitHub Actions names a file to which a step can add Markdown. */
function writeStepSummary(messages: readonly Message[]): void {
  const file = process.env.GITHUB_STEP_SUMMARY
  if (file) attempt(`write ${file}`, () => appendFileSync(file, stepSummary(messages)))
}

function setExitStatus(messages: readonly Message[], maxWarnings: number): void {
  const { errors, warnings } = tally(messages)
  if (errors > 0 || warnings > maxWarnings) process.exitCode = 1
  if (warnings > maxWarnings) {
    console.error(`error: Expected at most ${counted(maxWarnings, 'warning')} (--max-warnings), not ${warnings}`)
  }
}
