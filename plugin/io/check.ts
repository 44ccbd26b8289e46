import { resolve } from 'node:path'
import type { Message } from '../model/message.ts'
import { oneForEachCause } from '../report/summary.ts'
import type { Config } from '../site/config.ts'
import type { Site } from '../site/site.ts'
import { beyondBaseline, recordBaseline } from './baseline.ts'
import type { LoadedConfig } from './config.ts'
import { shownPath } from './paths.ts'

export interface CheckOptions {
  /** The folder of the configuration file, where the baseline is. The working folder by default. */
  readonly folder?: string | undefined
  /** The problems that the host found itself, such as those of templates. They are reported with the site's. */
  readonly hostMessages?: readonly Message[] | undefined
  /** What `site.check()` gave, if the caller has run it already. */
  readonly siteMessages?: readonly Message[] | undefined
  /** Mail the violations that are not in the baseline. */
  readonly notify?: boolean | undefined
  /** First make today's violations and warnings the baseline. */
  readonly updateBaseline?: boolean | undefined
  /** Is told, a sentence at a time, what was recorded and sent. */
  readonly tell?: ((sentence: string) => void) | undefined
}

/** The whole check, the same for every host: the site's problems beyond its baseline, and any failure to mail them. */
export async function checkSite(site: Site, options: CheckOptions = {}): Promise<Message[]> {
  const { folder = '.', hostMessages = [], notify, updateBaseline, tell = () => {} } = options
  const file = shownPath(baselinePath(site.config, folder))
  const found = [...hostMessages, ...(options.siteMessages ?? site.check())]
  if (updateBaseline) tell(recordBaseline(found, file))
  const messages = oneForEachCause(beyondBaseline(found, file))
  if (!notify) return messages
  const { mailViolations } = await import('./mail.ts')
  return [...messages, ...(await mailViolations(messages, site.config.mail, tell))]
}

/** The files besides pages that a check depends on, whether or not they exist yet. */
export function checkedFiles({ config, folder, file }: LoadedConfig): string[] {
  const schemas = Object.values(config.schemas ?? {}).map((path) => resolve(folder, path))
  return [...(file ? [file] : []), ...schemas, baselinePath(config, folder)]
}

const baselinePath = ({ baseline = 'parselet-baseline.json' }: Config, folder: string): string =>
  resolve(folder, baseline)
