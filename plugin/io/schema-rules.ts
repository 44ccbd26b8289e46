import { existsSync } from 'node:fs'
import { urlMatcher } from '../html/glob.ts'
import { UsageError } from '../model/message.ts'
import { commandLine, readSchema, validatePage } from '../schema/validate.ts'
import type { SchemaRule } from '../site/site.ts'
import { readText } from './text.ts'

/** The rule that the pages of a glob follow the schema in a file. */
export function schemaRule(glob: string, file: string, siteArguments: readonly string[]): SchemaRule {
  if (!existsSync(file)) {
    const command = commandLine(['schema', 'infer', '--update', ...siteArguments])
    throw new UsageError(
      `schemas['${glob}']: There is no file ${file}. To learn it from the pages, run \`${command}\`.`,
    )
  }
  const schema = readSchema(file, readText(file))
  return { glob, appliesTo: urlMatcher(glob), validate: (rendering) => validatePage(schema, rendering, siteArguments) }
}
