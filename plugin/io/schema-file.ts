// Reads and writes schema files.
import { existsSync } from 'node:fs'
import { extname } from 'node:path'
import { urlMatcher } from '../html/url.ts'
import { UsageError } from '../model/message.ts'
import { provenanceOf } from '../schema/provenance.ts'
import { commandLine, readSchema, validatePage } from '../schema/validate.ts'
import type { SchemaRule } from '../site/site.ts'
import { writeWhole } from './files.ts'
import { readBytes, readText } from './text.ts'

/** RELAX NG is UTF-8 in either syntax; a byte order mark is dropped. */
export const readSchemaText = (path: string): string => new TextDecoder().decode(readBytes(path))

export const syntaxOf = (path: string): 'rnc' | 'rng' => (extname(path).toLowerCase() === '.rng' ? 'rng' : 'rnc')

/** Writes a learnt schema. If that replaces one with hand edits, they are kept in a file whose name is returned. */
export function replaceSchema(path: string, text: string): string | undefined {
  if (/\.(?:[xs]?html?|md|markdown)$/i.test(path))
    throw new UsageError(`Expected a schema's name, not the page ${path}`)
  const old = existsSync(path) ? readSchemaText(path) : ''
  const copy = old !== '' && old !== text && provenanceOf(old).isEdited ? freeName(`${path}.orig`) : undefined
  if (copy) writeWhole(copy, readBytes(path))
  writeWhole(path, text)
  return copy
}

function freeName(path: string): string {
  let name = path
  for (let number = 2; existsSync(name); number++) name = `${path}${number}`
  return name
}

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
