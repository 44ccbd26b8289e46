// Reads the text of templates, to tell before a page is rendered which files it uses and what it may do.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { globSync } from 'tinyglobby'
import { Annotator, mayHaveAnnotations } from '../extract/annotator.ts'
import { shownPath } from '../io/files.ts'
import { kept, memoised, once } from '../model/lazy.ts'
import { mayHaveListings } from '../publish/options.ts'
import type { Config } from '../site/config.ts'
import type { Data, Directories } from './api.ts'

export interface TemplateFile {
  readonly file: string
  readonly text: string
}

/** What is known of a page before it is rendered. */
export interface PageTemplates {
  readonly url: string
  readonly data: Data
  /** Its template, without front matter. */
  readonly body: TemplateFile
  /** The layouts and includes that it may use. */
  readonly parts: readonly TemplateFile[]
}

/** `{% include "a.njk" %}` and its like, with the name in double quotes, single quotes or none. */
const INCLUDE = /\{%-?\s*(?:include|render|extends|import|from|layout|renderFile)\s+(?:"([^"]*)"|'([^']*)'|([^\s,%]+))/g
const IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"']+)["']/g
const SCRIPT = /\.[cm]?[jt]sx?$/
const KNOWN_SYNTAX = /\.(?:html?|md|njk|liquid|xq|css|svg|json|txt)$/
const LEFT_OUT_EXTENSIONS = ['', '.liquid', '.njk', '.html', '.js']
const NOT_TEXT = '**/*.{png,jpg,jpeg,gif,webp,avif,ico,pdf,woff,woff2,ttf,mp4,zip}'

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile()

/** A template's whole file, as Eleventy reads it. A virtual template has no file, so `text` stands in. */
export const readTemplate = (path: string, text = ''): TemplateFile => ({
  file: shownPath(path),
  text: isFile(path) ? readFileSync(path, 'utf8').replace(/^\ufeff/, '') : text,
})

/** Finds, from their text alone, the files that templates may pull in. It reads each once, so it serves one build. */
export class TemplateFiles {
  readonly read: (path: string) => TemplateFile = memoised(readTemplate)
  readonly #usedByFile = memoised((file: TemplateFile) => this.#usedBy(file))
  readonly #everyInclude = once(() =>
    globSync('**', { cwd: this.#directories.includes, absolute: true, ignore: ['**/node_modules', NOT_TEXT] }).sort(),
  )
  readonly #directories: Directories

  constructor(directories: Directories) {
    this.#directories = directories
  }

  /** The layouts, and all that they and `template` may include or import, however indirectly. */
  partsOf(template: TemplateFile, layouts: readonly string[] = []): TemplateFile[] {
    const parts = new Set([...this.#usedBy(template), ...layouts.map((path) => this.read(resolve(path)))])
    for (const part of parts) for (const used of this.#usedByFile(part)) parts.add(used)
    return [...parts]
  }

  #usedBy(template: TemplateFile): TemplateFile[] {
    return this.#pathsIn(template).map(this.read)
  }

  /** A name that is computed, or in a syntax that we don't know, may be any include. */
  #pathsIn({ file, text }: TemplateFile): string[] {
    if (SCRIPT.test(file)) return [...text.matchAll(IMPORT)].flatMap(([, name = '']) => find(name, [dirname(file)]))
    if (!KNOWN_SYNTAX.test(file)) return this.#everyInclude()
    if (!text.includes('{%')) return []
    const { includes, input } = this.#directories
    return [...text.matchAll(INCLUDE)].flatMap(([, doubleQuoted, singleQuoted, bare = '']) => {
      const found = find(doubleQuoted ?? singleQuoted ?? bare, [includes, dirname(file), input, '.'])
      return found.length > 0 ? found : this.#everyInclude()
    })
  }
}

function find(name: string, folders: readonly string[]): string[] {
  for (const folder of folders) {
    const path = LEFT_OUT_EXTENSIONS.map((extension) => resolve(folder, name + extension)).find(isFile)
    if (path) return [path]
  }
  return []
}

type TextTest = (text: string) => boolean

/** `| parselet`, `this.parselet(` or `getFilter('parselet')`. */
const FILTER = /\|\s*parselet\b|\bparselet\s*\(|getFilter\(\s*["'`]parselet/
const CONTENT_OF_ITEMS = /\.(?:templateContent|content)\b/
/** This is stricter than the test for a page, since a configuration also says `parselet:` and `parselet = require(…)`. */
const ANNOTATION_IN_CODE = /parselet\s*=\s*\\?["']|<!--\s*parselet/i
const ELEVENTYS_OWN_DATA = new Set(['collections', 'eleventy', 'page', 'pagination', 'pkg'])

/** Tells, before a page is rendered, what it may do. A wrong yes only costs time; `Answers` catches a wrong no. */
export class TemplateScanner {
  readonly #annotator: Annotator
  readonly #shortcodeCall: RegExp | undefined
  readonly #queryNames: readonly string[]
  readonly #shortcodesAnnotate: boolean
  readonly #shortcodesQuery: boolean
  readonly #annotates = inTemplates(mayHaveAnnotations)
  readonly #queries = inTemplates((text) => this.#mentionsQuery(text))

  /** Whether the page may show the content of collection items, and so their annotations. */
  readonly showsContent: (page: PageTemplates) => boolean = inTemplates(
    (text) => CONTENT_OF_ITEMS.test(text) && /collections|pagination/.test(text),
  )

  /** Whether the page's layouts or includes may call a shortcode. */
  readonly usesShortcodesInParts = (page: PageTemplates): boolean => page.parts.some(this.#callsShortcode)
  readonly #callsShortcode = inFile((text) => this.#shortcodeCall?.test(text) ?? false)

  /** `code` is Eleventy's configuration and what it imports, where any page's shortcodes and filters are. */
  constructor({ attach, queries = {} }: Config, code: readonly TemplateFile[], shortcodes: readonly string[]) {
    // The bundle plugin's shortcodes keep their state by page, so the order of the pages does not matter to them.
    const names = shortcodes.filter((name) => !name.startsWith('getBundle')).map((name) => name.replace(/\W/g, '\\$&'))
    this.#shortcodeCall =
      names.length > 0 ? new RegExp(`(?:\\{%-?\\s*|\\bthis\\.)(?:${names.join('|')})(?![\\w-])`) : undefined
    this.#annotator = new Annotator({ attach })
    this.#queryNames = Object.keys(queries)
    this.#shortcodesAnnotate = code.some(({ text }) => ANNOTATION_IN_CODE.test(text))
    this.#shortcodesQuery = code.some(({ text }) => FILTER.test(text) || mayHaveListings(text))
  }

  /** Whether the page may call a shortcode. */
  usesShortcodes(page: PageTemplates): boolean {
    return this.#callsShortcode(page.body) || this.usesShortcodesInParts(page)
  }

  /** Whether the page may have an annotation: in a template, in its data, or from a shortcode. */
  mayHaveData(page: PageTemplates): boolean {
    const { data, url } = page
    if (this.#shortcodesAnnotate || data.parselet === true || this.#annotator.attachesTo(url) || this.#annotates(page))
      return true
    const own = Object.keys(data).filter(
      (key) => !ELEVENTYS_OWN_DATA.has(key) && !data.pagination?.data?.startsWith(key),
    )
    return holds([...own.map((key) => data[key]), data.pagination?.items], mayHaveAnnotations)
  }

  /** Whether the page may run a query, or show a listing. */
  mayQuery(page: PageTemplates): boolean {
    const { data, body, parts } = page
    if (this.#shortcodesQuery || data.parselet === true || this.#queries(page)) return true
    if ([body, ...parts].some(({ file }) => file.endsWith('.xq'))) return true
    return this.#mentionsQuery(data.pagination?.data ?? '') || this.computesFromQuery(data)
  }

  /** Whether a template's `eleventyComputed` may use a query. */
  computesFromQuery({ eleventyComputed }: Data): boolean {
    return holds([eleventyComputed], (text) => this.#mentionsQuery(text))
  }

  #mentionsQuery(text: string): boolean {
    if (text.includes('parselet') && (FILTER.test(text) || mayHaveListings(text))) return true
    if (this.#queryNames.length === 0 || !text.includes('collections')) return false
    return /collections\s*\[/.test(text) || this.#queryNames.some((name) => text.includes(name))
  }
}

/** Makes a test that reads each file once. */
function inFile(test: TextTest): (file: TemplateFile) => boolean {
  const results = new WeakMap<TemplateFile, boolean>()
  return (file) => kept(results, file, () => test(file.text))
}

function inTemplates(test: TextTest): (page: PageTemplates) => boolean {
  const passes = inFile(test)
  return ({ body, parts }) => passes(body) || parts.some(passes)
}

/** Whether any string or function in some data passes the test. */
function holds(data: readonly unknown[], test: TextTest): boolean {
  const values = new Set(data)
  for (const value of values) {
    if (typeof value === 'string' || typeof value === 'function') {
      if (test(String(value))) return true
    } else if (isPlainData(value)) {
      for (const inner of Object.values(value)) values.add(inner)
    }
  }
  return false
}

/** Not a collection item, whose `content` throws until it is rendered. */
const isPlainData = (value: unknown): value is object =>
  Array.isArray(value) || (value?.constructor === Object && !('templateContent' in (value as object)))
