import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { urlMatcher } from '../html/glob.ts'
import { UsageError } from '../model/message.ts'
import { commandLine } from '../schema/command-line.ts'
import { readSchema } from '../schema/read.ts'
import { validatePage } from '../schema/validate.ts'
import type { SchemaRule } from '../site/schema-rule.ts'
import { Site } from '../site/site.ts'
import type { LoadedConfig } from './config.ts'
import { shownPath } from './paths.ts'
import { readText } from './text.ts'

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
    entries.map(([glob, path]) => schemaRule(glob, shownPath(resolve(folder, path)), siteArguments)),
  )
}

function schemaRule(glob: string, file: string, siteArguments: readonly string[]): SchemaRule {
  if (!existsSync(file)) {
    const command = commandLine(['schema', 'infer', '--update', ...siteArguments])
    throw new UsageError(
      `schemas['${glob}']: There is no file ${file}. To learn it from the pages, run \`${command}\`.`,
    )
  }
  const schema = readSchema(file, readText(file))
  return { glob, appliesTo: urlMatcher(glob), validate: (rendering) => validatePage(schema, rendering, siteArguments) }
}
