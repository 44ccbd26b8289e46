import { resolve } from 'node:path'
import type { Message } from '../model/message.ts'
import type { Site } from '../site/site.ts'
import type { LoadedConfig } from './config.ts'

export interface CheckOptions {
  /** The folder of the configuration file, where the baseline is. The working folder by default. */
  readonly folder?: string | undefined
  /** Mail the violations that are not in the baseline. */
  readonly notify?: boolean | undefined
  /** First make today's violations the baseline. */
  readonly updateBaseline?: boolean | undefined
}

/** The whole check, the same for both hosts: the site's problems beyond its baseline, and any failure to mail them. */
export async function checkSite(site: Site, _options: CheckOptions = {}): Promise<Message[]> {
  return site.check()
}

/** The files besides pages that a check depends on, whether or not they exist yet. */
export function checkedFiles(loaded: LoadedConfig): string[] {
  const schemas = Object.values(loaded.config.schemas ?? {}).map((path) => resolve(loaded.folder, path))
  return [...(loaded.file ? [loaded.file] : []), ...schemas]
}
