import { describePage } from '../data/front-matter.ts'
import { isMarkdown, renderMarkdown } from '../html/markdown.ts'
import { placesIn, verbatimRendering } from '../html/rendering.ts'
import { builtRendering } from '../html/source-map.ts'
import { urlOfPath } from '../html/url.ts'
import { once } from '../model/lazy.ts'
import type { Rendering } from '../model/origin.ts'
import type { PageInput } from '../site/reader.ts'
import { splitFrontMatter } from './front-matter.ts'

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
