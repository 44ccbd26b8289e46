// `parselet check`, with or without `--fix`
import { appendFileSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import { checkSite } from '../io/check.ts'
import { attempt, isInside, shownPath } from '../io/files.ts'
import type { Repair } from '../io/fix.ts'
import { generatorOf, outputFoldersOf } from '../io/generators.ts'
import { takesColour } from '../io/terminal.ts'
import { type Message, UsageError } from '../model/message.ts'
import { counted, quote } from '../model/wording.ts'
import { printable } from '../report/excerpt.ts'
import { formatReport, type ReportFormat, reportFormats, stepSummary } from '../report/index.ts'
import { tally } from '../report/summary.ts'
import type { Site } from '../site/site.ts'
import { basePathOption, configOption, formatOption, SITE_HELP, sourceOption } from './shared.ts'
import { type LoadedSite, loadSite, type SiteChoice } from './site.ts'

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
  if (options.fix && folder !== undefined && source === undefined) refuseOutput(folder)
  const opened = await loadSite(folder, { config, source, basePath, onlyToCheck: !options.fix })
  const repair = options.fix ? await fixSite(opened, dryRun) : undefined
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

const MOST_NAMED = 3

/** Throws a `UsageError` for a folder that a generator writes, since the next build would undo a fix there. */
export function refuseOutput(folder: string): void {
  const shown = shownPath(folder)
  const isInEleventy = shown !== '.' && isInside('.', folder) && generatorOf('.') === 'Eleventy'
  const project = projectThatWrites(resolve(folder))
  if (!isInEleventy && project === undefined && !shown.split('/').includes('_site')) return
  const advice =
    generatorOf(project ?? '.') === 'Eleventy'
      ? "To fix an Eleventy project's sources, leave out DIR."
      : `To fix the sources, add \`--source ${shownPath(project ?? '.')}\`.`
  const byHand = project ? '' : ` If these pages are written by hand, run \`parselet check . --fix\` in ${shown}.`
  throw new UsageError(`--fix: ${shown} may be a build's output, which the next build replaces. ${advice}${byHand}`)
}

/** The generator's project that has a folder in its output, as a Hugo project has `public/people`. */
function projectThatWrites(folder: string): string | undefined {
  const parent = dirname(folder)
  if (parent === folder) return undefined
  return outputFoldersOf(parent).includes(basename(folder)) ? parent : projectThatWrites(parent)
}

/** `check --fix`: saves the fixes that are proved, or prints their diff. */
async function fixSite({ site, reopen }: LoadedSite, isDryRun: boolean): Promise<Repair> {
  const fixing = await import('../io/fix.ts')
  const repair = new fixing.Repair(site, reopen)
  await repair.run()
  // Either all the files are saved or, if one was edited meanwhile, none is.
  if (!isDryRun) for (const draft of repair.drafts.values()) draft.refuseIfEdited()
  for (const [file, draft] of repair.drafts) {
    if (isDryRun) process.stdout.write(draft.diff)
    else draft.save()
    const keys = repair.added.get(file) ?? []
    const named = [...keys.slice(0, MOST_NAMED).map(quote), ...(keys.length > MOST_NAMED ? ['…'] : [])].join(', ')
    console.error(
      printable(`${isDryRun ? 'Would add' : 'Added'} ${counted(keys.length, 'record')} to ${file}: ${named}`),
    )
  }
  return repair
}
