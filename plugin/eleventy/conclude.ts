import { checkSite } from '../io/check.ts'
import type { LoadedConfig } from '../io/config.ts'
import { cachedLedger } from '../io/ledger.ts'
import { writeOutputs, xmlOutputs } from '../io/outputs.ts'
import { pathFrom } from '../io/paths.ts'
import { printReport, takesColour } from '../io/terminal.ts'
import { Message, UsageError } from '../model/message.ts'
import { formatReport } from '../report/index.ts'
import type { BuildEvent, Environment } from './api.ts'
import type { Build } from './build.ts'
import { isDryRun } from './internals.ts'

/** Writes the XML, checks the site and mails, each only where this kind of run should. */
export async function conclude(build: Build, { config, folder }: LoadedConfig, event: BuildEvent): Promise<Message[]> {
  // A site of copied files alone has no template to ask.
  const isDry = build.entries.length > 0 ? build.entries.some(isDryRun) : process.argv.includes('--dryrun')
  const writes = event.outputMode === 'fs' && !isDry
  const notify = config.mail?.send === true && writes && event.runMode === 'build' && !event.incremental
  const messages = [...build.messages(), ...(writes ? writeXml(build) : [])]
  try {
    return [...messages, ...(await checkSite(build.setting.pages.site, { folder, notify }))]
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    return [...messages, refusalOf(error)]
  }
}

function writeXml({ entries, setting: { eleventy, pages, copies } }: Build): Message[] {
  const { output } = eleventy.directories
  const paths = new Map([...copies, ...entries].map(({ url, outputPath }) => [url, outputPath]))
  const outputs = xmlOutputs(pages.site.pages, ({ url }) => {
    const path = paths.get(url)
    return path && pathFrom(output, path)
  })
  return writeOutputs(output, outputs, { ledger: cachedLedger('.', output) })
}

export function refusalOf({ message }: UsageError): Message {
  const [reason = '', ...note] = message.split('\n')
  return new Message({ rule: 'configuration', reason, note: note.join('\n') })
}

/** Eleventy prints such an error without a stack trace. */
export const cleanly = (error: Error): Error => Object.assign(error, { skipOriginalStack: true })

/** Errors give the command exit status 1, and a script a rejection. Watching goes on. */
export function report(messages: readonly Message[], { runMode }: BuildEvent, { source }: Environment): void {
  if (runMode === 'build' && source === 'cli') printReport(messages)
  else if (runMode === 'build' && messages.some(({ fatal }) => fatal)) {
    throw cleanly(Object.assign(new Error(formatReport(messages)), { name: 'ParseletError', messages }))
  } else process.stderr.write(formatReport(messages, { colour: takesColour(process.stderr) }))
}
