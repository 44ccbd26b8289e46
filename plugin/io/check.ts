import { resolve } from 'node:path'
import type { Message } from '../model/message.ts'
import { counted } from '../model/wording.ts'
import { digestsOf } from '../report/digest.ts'
import { baselineOf, beyondBaseline, isViolation } from '../site/baseline.ts'
import type { Config } from '../site/config.ts'
import type { Site } from '../site/site.ts'
import { readBaseline, writeBaseline } from './baseline-file.ts'
import type { LoadedConfig } from './config.ts'
import { shownPath } from './paths.ts'

export interface CheckOptions {
  /** The folder of the configuration file, where the baseline is. The working folder by default. */
  readonly folder?: string | undefined
  /** Mail the violations that are not in the baseline. */
  readonly notify?: boolean | undefined
  /** First make today's violations the baseline. */
  readonly updateBaseline?: boolean | undefined
  /** Is told, a sentence at a time, what was recorded and sent. */
  readonly tell?: ((sentence: string) => void) | undefined
}

/** The whole check, the same for both hosts: the site's problems beyond its baseline, and any failure to mail them. */
export async function checkSite(site: Site, options: CheckOptions = {}): Promise<Message[]> {
  const { folder = '.', notify, updateBaseline, tell } = options
  const file = shownPath(baselinePath(site.config, folder))
  let baseline = readBaseline(file)
  const found = site.check()
  if (updateBaseline) {
    baseline = baselineOf(found, baseline)
    writeBaseline(file, baseline)
    const count = [...baseline.values()].reduce((total, { size }) => total + size, 0)
    tell?.(`Recorded ${counted(count, 'violation')} in ${file}.`)
  }
  const messages = beyondBaseline(found, baseline, file)
  if (!notify) return messages
  const { sendDigests } = await import('./mail.ts')
  const digests = digestsOf(messages.filter(isViolation))
  if (digests.length === 0) tell?.('Sent no mail, since no violation has an address in `notify`.')
  return [...messages, ...(await sendDigests(digests, site.config.mail, ({ to }) => tell?.(`Sent mail to ${to}.`)))]
}

/** The files besides pages that a check depends on, whether or not they exist yet. */
export function checkedFiles({ config, folder, file }: LoadedConfig): string[] {
  const schemas = Object.values(config.schemas ?? {}).map((path) => resolve(folder, path))
  return [...(file ? [file] : []), ...schemas, baselinePath(config, folder)]
}

const baselinePath = ({ baseline = 'parselet-baseline.json' }: Config, folder: string): string =>
  resolve(folder, baseline)
