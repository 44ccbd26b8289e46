import { resolve } from 'node:path'
import { lazyModule } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { quote } from '../model/wording.ts'
import { Site } from '../site/site.ts'
import type { LoadedConfig } from './config.ts'
import { shownPath } from './paths.ts'
import * as schemaRuleModule from './schema-rules.ts'

const schemaRules = lazyModule(schemaRuleModule)

export interface SiteOptions {
  /** False leaves the schema files unread, and the pages unvalidated. */
  readonly schemas?: boolean | undefined
  /** The words that name this site on the command line, for messages that suggest a command. */
  readonly siteArguments?: readonly string[] | undefined
}

/** A site without pages yet. Throws a `UsageError` if the configuration or one of its schemas is wrong. */
export function openSite(
  { config, folder }: LoadedConfig,
  { schemas = true, siteArguments = [] }: SiteOptions = {},
): Site {
  const entries = schemas ? Object.entries(config.schemas ?? {}) : []
  return new Site(
    config,
    entries.map(([glob, path]) => schemaRules().schemaRule(glob, shownPath(resolve(folder, path)), siteArguments)),
    buildTime(),
  )
}

/** The present, unless `SOURCE_DATE_EPOCH` gives another time, as it does for reproducible builds. */
function buildTime(): Date {
  const seconds = process.env.SOURCE_DATE_EPOCH?.trim()
  if (!seconds) return new Date()
  if (/^\d{1,11}$/.test(seconds)) return new Date(Number(seconds) * 1000)
  throw new UsageError(`SOURCE_DATE_EPOCH: Expected a number of seconds since 1970, not ${quote(seconds)}`)
}
