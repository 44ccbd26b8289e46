// The functions for scripts: reading one page, and opening a whole site.
import { pageJson } from './data/plain.ts'
import { pageXml } from './data/xml.ts'
import { type ExtractOptions, extractOptionKinds } from './extract/options.ts'
import { verbatimRendering } from './html/rendering.ts'
import type { Message } from './model/message.ts'
import { checkOptions, kinds } from './model/options.ts'
import type { Query, Variables } from './query/options.ts'
import { createReader } from './site/reader.ts'

export interface PageAddress {
  /** What the page's links are resolved against. `/` by default. */
  readonly url?: string | undefined
  /** What messages call the page. */
  readonly file?: string | undefined
}

export interface Extracted {
  /** The page's data as plain values. */
  readonly data: object
  readonly messages: readonly Message[]
  /** The same data as an XML document. */
  toXml(): string
}

/** A function that reads pages as the command does. Keep it: each expression is compiled once for all its calls. */
export function createExtractor(options: ExtractOptions = {}): (html: string, address?: PageAddress) => Extracted {
  checkOptions(options, () => kinds.options(extractOptionKinds()))
  const read = createReader(options)
  return (html, { url = '/', file = '' } = {}) => {
    const { page, messages } = read({ rendering: verbatimRendering(url, file, html), valuesOnly: true })
    return { data: pageJson(page), messages, toXml: () => pageXml(page) }
  }
}

export interface OpenSite {
  /** A query's result, as templates get it. */
  query(query: Query, variables?: Variables): unknown[]
  /** The result of one of the configuration's `queries`. */
  named(name: string): unknown[]
  /** What `parselet check` reports. */
  check(): Promise<Message[]>
}

export interface OpenOptions {
  /** The path of the configuration file, as with `--config`. */
  readonly config?: string | undefined
  /** The folder is a generator's output, which was built from this folder, as with `--source`. */
  readonly source?: string | undefined
  /** With `source`: the path that the site is served under, as with `--base-path`. */
  readonly basePath?: string | undefined
}

/** Reads a folder of pages, or without one the Eleventy project in the working folder. */
export async function openSite(folder?: string, { config, source, basePath }: OpenOptions = {}): Promise<OpenSite> {
  // Every configuration file imports this module, so what only this needs is loaded here.
  const [{ readSite }, { checkSite }] = await Promise.all([import('./cli/site.ts'), import('./io/check.ts')])
  const opened = await readSite(folder, { config, source, basePath })
  const { site, loaded } = opened
  return {
    query: (query, variables) => site.snapshot().query(query, variables),
    named: (name) => site.snapshot().named(name),
    check: () => checkSite(site, { folder: loaded.folder, hostMessages: opened.messages }),
  }
}
