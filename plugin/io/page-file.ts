// Reads one HTML or Markdown file as a page, with its front matter.
import { location } from 'vfile-location'
import { describePage } from '../data/front-matter.ts'
import { isMarkdown, renderMarkdown } from '../html/markdown.ts'
import { placesIn, verbatimRendering } from '../html/rendering.ts'
import { builtRendering } from '../html/source-map.ts'
import { urlOfPath } from '../html/url.ts'
import { lazyPackage, once } from '../model/lazy.ts'
import { Message } from '../model/message.ts'
import { isRecord } from '../model/options.ts'
import type { Rendering } from '../model/origin.ts'
import type { PageInput } from '../site/reader.ts'

export interface PageFile {
  /** The path as the user would type it. */
  readonly file: string
  /** The page's URL, unless its front matter has a plain `permalink`. */
  readonly url: string
  readonly text: string
}

export interface FilePage extends PageInput {
  /** Its front matter says `parselet: false`. */
  readonly isLeftOut: boolean
  /** All of its front matter. */
  readonly matter: Readonly<Record<string, unknown>>
}

/** The page in an HTML or Markdown file. Throws a `Message` if its front matter cannot be read. */
export function pageOfFile(source: PageFile, pageAttributes?: readonly string[]): FilePage {
  const { data, body } = splitFrontMatter(source.text, source.file)
  const { permalink } = data
  const isPlain = typeof permalink === 'string' && !permalink.includes('{')
  const url = isPlain ? urlOfPath(permalink.replace(/\/$/, '/index.html')) : source.url
  const rendering = renderingOf(source, url, body)
  const { attributes, tags, title, lang } = describePage(data, pageAttributes)
  return { rendering, attributes, tags, title, lang, matter: data, isLeftOut: data.parselet === false }
}

function renderingOf({ file, text }: PageFile, url: string, body: string): Rendering {
  if (isMarkdown(file))
    return builtRendering({ url, file, html: renderMarkdown(body), sources: () => [{ file, text }] })
  const above = text.length - body.length
  if (above === 0) return verbatimRendering(url, file, text)
  const places = once(() => placesIn(file, text))
  return {
    url,
    file,
    html: body,
    locate: ({ start, end }) => places()({ start: start + above, end: end + above }, true),
  }
}

const grayMatter = lazyPackage<typeof import('gray-matter')>('gray-matter')
const toml = lazyPackage<typeof import('smol-toml')>('smol-toml')

interface Split {
  readonly data: Readonly<Record<string, unknown>>
  /** The end of the text, from just below the front matter. */
  readonly body: string
}

/** What js-yaml adds to its errors. */
interface YamlError extends Error {
  readonly reason?: string
  readonly mark?: { readonly position: number }
}

const FENCE = '---'
/** Hugo's front matter, between two lines of `+++`. */
const TOML_MATTER = /^\+{3}[ \t]*((?:[\r\n].*?)??[\r\n])\+{3}[ \t]*(?:\r\n?|\n|$)/s

function refuseCode(): never {
  throw new Error('only Eleventy runs JavaScript there')
}

/** Throws a `Message` if the front matter cannot be read. */
export function splitFrontMatter(text: string, file: string): Split {
  const tomlMatter = TOML_MATTER.exec(text)
  if (tomlMatter) return { data: parseToml(tomlMatter[1] as string, file), body: text.slice(tomlMatter[0].length) }
  if (!text.startsWith(FENCE) || text.startsWith(`${FENCE}-`)) return { data: {}, body: text }
  const refusal = (why: string, start = 0): Message =>
    new Message({
      rule: 'front-matter',
      reason: `Expected YAML or JSON front matter: ${why}`,
      at: placesIn(file, text)({ start, end: start }, false),
    })
  // The library knows no line that ends in a bare CR.
  const lines = text.replace(/\r(?!\n)/g, '\n')
  // It would take the whole page for front matter, and lose its data.
  if (!lines.includes(`\n${FENCE}`)) throw refusal(`no second \`${FENCE}\` closes it`)
  try {
    const { data, content } = grayMatter()(lines, { engines: { javascript: refuseCode } })
    if (!isRecord(data ?? {})) throw new Error('it should be keys with values, as in `title: Members`')
    return { data: data ?? {}, body: text.slice(text.length - content.length) }
  } catch (error) {
    const { reason, message, mark } = error as YamlError
    throw refusal(reason ?? message, mark && FENCE.length + mark.position)
  }
}

function parseToml(text: string, file: string): Split['data'] {
  try {
    return toml().parse(text)
  } catch (error) {
    if (!(error instanceof toml().TomlError)) throw error
    const start = location(text).toOffset(error) ?? 0
    const reason = `Expected TOML front matter: ${error.message.replace(/^Invalid TOML document: |\n.*/gs, '')}`
    throw new Message({ rule: 'front-matter', reason, at: placesIn(file, text)({ start, end: start }, false) })
  }
}
