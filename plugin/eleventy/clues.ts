import { Annotator, mayHaveAnnotations } from '../extract/annotator.ts'
import { kept } from '../model/lazy.ts'
import type { Config } from '../site/config.ts'
import type { Data } from './api.ts'
import type { Entry } from './entries.ts'
import type { TemplateFile } from './template-files.ts'

type Test = (text: string) => boolean

const FILTER = /\|\s*parselet\b|\bparselet\s*\(|getFilter\(\s*["'`]parselet/
const CONTENT_OF_ITEMS = /\.(?:templateContent|content)\b/
// Stricter than for a page, since a configuration also says `parselet:` and `parselet = require(…)`.
const ANNOTATION_IN_CODE = /parselet\s*=\s*\\?["']|<!--\s*parselet/i
const ELEVENTYS_OWN_DATA = new Set(['collections', 'eleventy', 'page', 'pagination', 'pkg'])

/** Tells, before a page is rendered, what it may do. A wrong yes only costs time; `Answers` catches a wrong no. */
export class Clues {
  private readonly annotator: Annotator
  private readonly queryNames: readonly string[]
  private readonly shortcodesAnnotate: boolean
  private readonly shortcodesQuery: boolean
  private readonly annotates = inTemplates(mayHaveAnnotations)
  private readonly queries = inTemplates((text) => this.mentionsQuery(text))

  /** Whether the page may show the content of collection items, and so their annotations. */
  readonly listsContent: (entry: Entry) => boolean = inTemplates(
    (text) => CONTENT_OF_ITEMS.test(text) && /collections|pagination/.test(text),
  )

  /** `code` is Eleventy's configuration and what it imports, where any page's shortcodes and filters are. */
  constructor({ attach, queries = {} }: Config, code: readonly TemplateFile[]) {
    this.annotator = new Annotator({ attach })
    this.queryNames = Object.keys(queries)
    this.shortcodesAnnotate = code.some(({ text }) => ANNOTATION_IN_CODE.test(text))
    this.shortcodesQuery = code.some(({ text }) => FILTER.test(text))
  }

  mayHaveData(entry: Entry): boolean {
    const { data, url } = entry
    if (this.shortcodesAnnotate || data.parselet === true || this.annotator.attachesTo(url) || this.annotates(entry))
      return true
    const own = Object.keys(data).filter(
      (key) => !ELEVENTYS_OWN_DATA.has(key) && !data.pagination?.data?.startsWith(key),
    )
    return holds([...own.map((key) => data[key]), data.pagination?.items], mayHaveAnnotations)
  }

  mayQuery(entry: Entry): boolean {
    const { data, body, parts } = entry
    if (this.shortcodesQuery || data.parselet === true || this.queries(entry)) return true
    if ([body, ...parts].some(({ file }) => file.endsWith('.xq'))) return true
    return this.mentionsQuery(data.pagination?.data ?? '') || this.computesFromQuery(data)
  }

  computesFromQuery({ eleventyComputed }: Data): boolean {
    return holds([eleventyComputed], (text) => this.mentionsQuery(text))
  }

  private mentionsQuery(text: string): boolean {
    if (text.includes('parselet') && FILTER.test(text)) return true
    if (this.queryNames.length === 0 || !text.includes('collections')) return false
    return /collections\s*\[/.test(text) || this.queryNames.some((name) => text.includes(name))
  }
}

function inTemplates(test: Test): (entry: Entry) => boolean {
  const results = new WeakMap<TemplateFile, boolean>()
  const passes = (file: TemplateFile): boolean => kept(results, file, () => test(file.text))
  return ({ body, parts }) => passes(body) || parts.some(passes)
}

/** Whether any string or function in some data passes the test. */
function holds(data: readonly unknown[], test: Test): boolean {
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
