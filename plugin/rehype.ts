import { existsSync, readFileSync, rmSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import type { Root } from 'hast'
import type { VFile } from 'vfile'
import { replaceFile } from './data/file.ts'
import { describePage } from './data/front-matter.ts'
import { pageJson } from './data/plain.ts'
import { PAGE_XML_START, pageXml, xmlPathFor } from './data/xml.ts'
import { Extractor, type ExtractorOptions, type PageInput } from './extract/extractor.ts'
import { extractOptionKinds } from './extract/options.ts'
import { verbatimRendering } from './html/rendering.ts'
import { urlOfPath } from './html/url.ts'
import { once } from './model/lazy.ts'
import { UsageError } from './model/message.ts'
import { checkOptions, expected, kinds, valibot } from './model/options.ts'
import type { Page } from './model/page.ts'

export interface Options extends ExtractorOptions {
  /** Saves the XML beside the file: `a/index.html` gets `a/index.parselet.xml`. */
  readonly write?: boolean | undefined
  /** The page's URL, which its links are resolved against. By default, the file's path below the working folder. */
  readonly url?: string | ((file: VFile) => string) | undefined
}

export interface Result {
  /** The page's nodes, with their origins. */
  readonly page: Page
  /** The same as plain values. */
  readonly data: object
  /** The same as an XML document; undefined for a page without data. */
  readonly xml: string | undefined
}

declare module 'vfile' {
  interface DataMap {
    parselet: Result
    /** Set by a host that knows more about the page than its file tells. */
    parseletInput: PageInput
  }
}

const optionsSchema = once(() => {
  const v = valibot()
  const url = v.union([v.string(), v.function()], expected('a string or a function'))
  return kinds.options({ ...extractOptionKinds(), write: kinds.flag(), url })
})

/** Extracts a page's data into `file.data.parselet`, and reports problems as the file's messages. */
export default function rehypeParselet(options: Options = {}): (tree: Root, file: VFile) => undefined {
  const { only: _only, observe: _observe, ...documented } = options
  checkOptions(documented, optionsSchema)
  const extractor = new Extractor(options)
  return (tree, file) => {
    const matter: Record<string, unknown> = { ...(file.data.matter as object | undefined) }
    if (matter.parselet === false) return
    const input = file.data.parseletInput ?? inputOf(file, matter, options)
    // Only HTML parsers tell the mode of a document.
    const markdown = tree.data && 'quirksMode' in tree.data ? undefined : input.rendering.html
    const { page, messages } = extractor.extract(tree, input, markdown)
    for (const message of messages) file.messages.push(message)
    const result = new LazyResult(page)
    file.data.parselet = result
    if (options.write) write(file, result.xml)
  }
}

/** Hosts need neither `data` nor `xml`, so each is made when it is first read. */
class LazyResult implements Result {
  // Own properties, so that the result can be spread or printed; shared getters, so that each is cheap to make.
  static readonly #properties: PropertyDescriptorMap = {
    page: {
      get(this: LazyResult): Page {
        return this.#page
      },
    },
    data: {
      enumerable: true,
      get(this: LazyResult): object {
        this.#data ??= pageJson(this.#page)
        return this.#data
      },
    },
    xml: {
      enumerable: true,
      get(this: LazyResult): string | undefined {
        if (this.#page.data.length > 0) this.#xml ??= pageXml(this.#page)
        return this.#xml
      },
    },
  }

  declare readonly page: Page
  declare readonly data: object
  declare readonly xml: string | undefined
  readonly #page: Page
  #data: object | undefined
  #xml: string | undefined

  constructor(page: Page) {
    this.#page = page
    Object.defineProperties(this, LazyResult.#properties)
  }
}

function inputOf(file: VFile, matter: Record<string, unknown>, { url, pageAttributes }: Options): PageInput {
  const path = file.path ? relative(file.cwd, resolve(file.cwd, file.path)) : ''
  const address = typeof url === 'function' ? url(file) : (url ?? urlOfPath(path))
  return {
    rendering: verbatimRendering(address, file.path ?? '', String(file)),
    ...describePage(matter, pageAttributes),
  }
}

function write(file: VFile, xml: string | undefined): void {
  if (!file.path) throw new UsageError('Expected a file with a path, since `write` saves the XML beside it')
  const path = resolve(file.cwd, xmlPathFor(file.path))
  if (xml !== undefined) replaceFile(path, xml, { isGenerated: true })
  else if (existsSync(path) && readFileSync(path, 'utf8').startsWith(PAGE_XML_START)) rmSync(path)
}
