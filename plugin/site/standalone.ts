// The little of Eleventy's templates that a folder's `.xq` files can use: `{{ a.b }}` placeholders, and pagination.
import { urlOfPath } from '../html/url.ts'
import { lazyPackage } from '../model/lazy.ts'
import { Refusal } from '../model/limits.ts'
import { isRecord } from '../model/options.ts'
import { didYouMean, quote } from '../model/wording.ts'
import type { Snapshot } from '../query/snapshot.ts'

const slugify = lazyPackage<typeof import('@sindresorhus/slugify')>('@sindresorhus/slugify')

export type Data = Readonly<Record<string, unknown>>

/** Makes a value fit for where it is printed. `isSafe` is true after `| safe`. */
export type Escape = (text: string, name: string, isSafe: boolean) => string

const TAG = /\{\{-?(.*?)-?\}\}|\{%.*?%\}/gs
const PATH = /^[\p{L}_][\p{L}\p{N}_-]*(?:\.[\p{L}\p{N}_-]+)*$/u
const FILTERS = ['slugify', 'escape', 'safe']

export const needsEleventy = (what: string): Refusal =>
  new Refusal(`\`parselet build\` does not run ${what}; an Eleventy site can`, 'template')

/** Prints data into the little of Liquid and Nunjucks that a permalink or a plain layout needs: `{{ a.b | slugify }}`. */
export const fill = (template: string, data: Data, escaped: Escape): string =>
  template.replace(TAG, (tag, inside: string | undefined) => {
    const [path = '', ...filters] = (inside ?? '').split('|').map((part) => part.trim())
    if (!PATH.test(path) || !filters.every((filter) => FILTERS.includes(filter))) throw needsEleventy(quote(tag))
    const value = valueAt(data, path) ?? ''
    if (typeof value === 'object')
      throw new Refusal(`Expected \`${path}\` to be text, not a list or record`, 'template')
    const text = filters.includes('slugify') ? slugOf(String(value)) : String(value)
    return escaped(text, path, filters.includes('safe'))
  })

/** As Eleventy's `slugify`. That leaves nothing of `山田 太郎`, which then keeps its own letters: `山田-太郎`. */
const slugOf = (text: string): string =>
  slugify().default(text, { decamelize: false }) || (text.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).join('-')

/** A field that is absent is undefined, but a name that the data lacks altogether is a typo. */
function valueAt(data: Data, path: string): unknown {
  const [name = '', ...fields] = path.split('.')
  if (!Object.hasOwn(data, name)) {
    throw new Refusal(`Expected \`${name}\` in the front matter.${didYouMean(name, Object.keys(data))}`, 'template')
  }
  return fields.reduce(
    (value, field) => (Object.hasOwn(value ?? {}, field) ? (value as Data)[field] : undefined),
    data[name],
  )
}

/** One of the pages that a template makes. */
interface Sheet {
  /** Below the output folder. */
  readonly path: string
  readonly data: Data
}

const PAGINATION_OPTIONS = ['data', 'size', 'alias', 'reverse']
const COLLECTIONS = 'collections.'

/** The pages of the template at `path`, each with the variables that Eleventy would give it. */
export function sheetsOf(path: string, data: Data, snapshot: Snapshot): Sheet[] {
  if (data.permalink === false) return []
  if (data.pagination === undefined) return [sheetAt(outputPath(path, data, 0), data)]
  const { alias, size, chunks } = paginate(data, snapshot)
  const pages = chunks.map((items, pageNumber) => {
    const own = { ...data, ...(alias && { [alias]: size === 1 ? items[0] : items }) }
    const pagination = { items, pageNumber, size }
    return { own, pagination, output: outputPath(path, { ...own, pagination }, pageNumber) }
  })
  const hrefs = pages.map(({ output }) => urlOfPath(output))
  return pages.map(({ own, pagination, output }, index) => {
    const href = { previous: hrefs[index - 1], next: hrefs[index + 1], first: hrefs[0], last: hrefs.at(-1) }
    return sheetAt(output, { ...own, pagination: { ...pagination, hrefs, href } })
  })
}

const sheetAt = (path: string, data: Data): Sheet => ({ path, data: { ...data, page: { url: urlOfPath(path) } } })

function paginate(data: Data, snapshot: Snapshot): { alias?: string; size: number; chunks: unknown[][] } {
  const options = isRecord(data.pagination) ? data.pagination : {}
  const unknown = Object.keys(options).find((key) => !PAGINATION_OPTIONS.includes(key))
  if (unknown) throw needsEleventy(`\`pagination.${unknown}\``)
  const { data: name, size, alias, reverse } = options
  if (typeof size !== 'number' || !Number.isInteger(size) || size < 1) {
    throw new Refusal('Expected `pagination.size` to be a whole number above 0', 'template')
  }
  const all = typeof name === 'string' ? itemsNamed(name, data, snapshot) : undefined
  if (!Array.isArray(all)) {
    throw new Refusal('Expected `pagination.data` to be `collections.QUERY` or a list in the front matter', 'template')
  }
  const items = reverse ? all.toReversed() : all
  const chunks = Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  )
  return { alias: alias === undefined ? undefined : String(alias), size, chunks }
}

const itemsNamed = (name: string, data: Data, snapshot: Snapshot): unknown =>
  name.startsWith(COLLECTIONS) ? snapshot.named(name.slice(COLLECTIONS.length)) : valueAt(data, name)

function outputPath(template: string, data: Data, pageNumber: number): string {
  const stem = template.replace(/\.xq$/i, '')
  if (data.permalink === undefined) return pageNumber === 0 ? `${stem}.html` : `${stem}-${pageNumber + 1}.html`
  const path = typeof data.permalink === 'string' ? fill(data.permalink, data, pathStep).trim() : ''
  if (path === '' || path.split(/[\\/]/).includes('..')) {
    throw new Refusal('Expected `permalink` to be `false` or a path inside the site', 'template')
  }
  return path.replace(/\/$/, '/index.html').replace(/^\/+/, '')
}

/** A page's text must not choose the folder that is written to. */
const pathStep: Escape = (text, name) => {
  if (text !== '' && !/^\.|[\\/\p{Cc}]/u.test(text)) return text
  const advice = 'Use a group’s `slug`, or `| slugify`'
  throw new Refusal(
    `Expected \`${name}\` in the permalink to give a file name, not ${quote(text)}. ${advice}.`,
    'template',
  )
}
