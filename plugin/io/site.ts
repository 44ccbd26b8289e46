import { resolve } from 'node:path'
import { lazyModule } from '../model/lazy.ts'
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
  )
}
