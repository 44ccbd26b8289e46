import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { urlMatcher } from '../html/glob.ts'
import { shownPath } from '../io/files.ts'
import { readSchemaText, replaceSchema, syntaxOf } from '../io/schema-file.ts'
import { printReport } from '../io/terminal.ts'
import { groupBy } from '../model/group.ts'
import { UsageError } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'
import { counted } from '../model/wording.ts'
import { type InferOptions, inferSchema } from '../schema/infer.ts'
import { provenanceOf } from '../schema/provenance.ts'
import { passes, readSchema } from '../schema/validate.ts'
import type { SiteChoice } from './site.ts'

/** Learns a schema, and writes it to a file or else prints it. */
export function learnInto(path: string | undefined, pages: readonly Rendering[], options: InferOptions): void {
  const { text, messages } = inferSchema(pages, options)
  if (messages.length > 0) printReport(messages)
  if (text === undefined) return
  if (path === undefined) process.stdout.write(text)
  else {
    const copy = replaceSchema(path, text)
    console.error(`Learnt ${path} from ${counted(pages.length, 'page')}.`)
    if (copy) console.error(`The schema that it replaces had hand edits, and is kept as ${copy}.`)
  }
}

/** Learns again each schema of the configuration that is missing, or that one of its pages fails. */
export async function updateSchemas(folder: string | undefined, choice: SiteChoice): Promise<void> {
  const { loadSite } = await import('./site.ts')
  const { site, loaded } = await loadSite(folder, { ...choice, schemas: false })
  const entries = Object.entries(loaded.config.schemas ?? {})
  if (entries.length === 0)
    throw new UsageError("--update: Expected `schemas` in the configuration, such as { '/people/**': 'people.rnc' }")
  for (const [path, uses] of groupBy(entries, ([, given]) => shownPath(resolve(loaded.folder, given)))) {
    const globs = uses.map(([glob]) => glob)
    const matches = urlMatcher(globs)
    const pages = site.pages.filter(({ url }) => matches(url)).map(({ rendering }) => rendering)
    if (pages.length === 0)
      throw new UsageError(`schemas['${globs[0]}']: Expected a page to match, to learn ${path} from`)
    // A page that could not be read stands in the site without any HTML.
    const unread = new Set(pages.flatMap(({ html, file }) => (html === '' ? file : [])))
    const refusals = site.extractionMessages().filter(({ file }) => unread.has(file ?? ''))
    const text = existsSync(path) ? readSchemaText(path) : ''
    if (refusals.length > 0) printReport(refusals)
    else if (text !== '' && allPass(path, text, pages)) console.error(`Kept ${path}, which its pages pass.`)
    else learnInto(path, pages, { ...provenanceOf(text), format: syntaxOf(path) })
  }
}

function allPass(path: string, text: string, pages: readonly Rendering[]): boolean {
  const schema = readSchema(path, text)
  return pages.every((page) => passes(schema, page))
}
