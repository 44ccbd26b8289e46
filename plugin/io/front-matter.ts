import { location } from 'vfile-location'
import { placesIn } from '../html/rendering.ts'
import { lazyPackage } from '../model/lazy.ts'
import { Message } from '../model/message.ts'
import { isRecord } from '../model/options.ts'

const grayMatter = lazyPackage<typeof import('gray-matter')>('gray-matter')
const toml = lazyPackage<typeof import('smol-toml')>('smol-toml')

export interface Split {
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
