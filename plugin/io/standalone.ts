// Renders the `.xq` files of a plain folder, with the little of Eleventy's layouts and pagination that they need.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { placesIn } from '../html/rendering.ts'
import { memoised } from '../model/lazy.ts'
import { Refusal } from '../model/limits.ts'
import { Message, UsageError } from '../model/message.ts'
import { NOWHERE } from '../model/origin.ts'
import { xqueryWarnings } from '../query/mistakes.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { Site } from '../site/site.ts'
import { type Data, type Escape, fill, needsEleventy, sheetsOf } from '../site/standalone.ts'
import { shownPath } from './files.ts'
import { isDraft } from './folder.ts'
import type { Output } from './outputs.ts'
import { splitFrontMatter } from './page-file.ts'
import { readText } from './text.ts'
import { LAYOUTS, pagesIn } from './walk.ts'

interface Template {
  readonly file: string
  readonly data: Data
  /** What is below the front matter, and the line that it starts on. */
  readonly text: string
  readonly firstLine: number
}

/** Renders the `.xq` files of a folder that Eleventy does not build. One that fails gives a message, and no pages. */
export function renderQueries(folder: string, site: Site): { outputs: Output[]; messages: Message[] } {
  const layoutNamed = memoised((name: string) => readLayout(folder, name))
  const messages: Message[] = []
  const outputs = pagesIn(folder, ['**/*.xq'], site.config.ignore).flatMap((path) => {
    const file = shownPath(join(folder, path))
    try {
      const template = readTemplate(file)
      if (isDraft(template.data)) return []
      const pages = render(path, template, layoutNamed, site.snapshot())
      messages.push(...xqueryWarnings(site.snapshot(), template))
      return pages
    } catch (error) {
      messages.push(messageAbout(file, error))
      return []
    }
  })
  return { outputs, messages }
}

function render(
  path: string,
  template: Template,
  layoutNamed: (name: string) => Template,
  snapshot: Snapshot,
): Output[] {
  const layouts = layoutsOf(template, layoutNamed)
  const matter: Data = Object.assign({}, ...[template, ...layouts].map(({ data }) => data).reverse())
  if ('eleventyComputed' in matter) throw needsEleventy('`eleventyComputed`')
  return sheetsOf(path, matter, snapshot).map(({ path: output, data }) => {
    const run = (source: Template, variables: Data): string => {
      if (!/\.xq$/i.test(source.file)) return filledLayout(source, variables)
      const result = snapshot.xquery(source, variables)
      return /\.html?$/i.test(output) ? result.html() : result.text()
    }
    return [output, layouts.reduce((content, layout) => run(layout, { ...data, content }), run(template, data))]
  })
}

/** Innermost first. */
function layoutsOf(template: Template, layoutNamed: (name: string) => Template): Template[] {
  const layouts: Template[] = []
  for (let name = template.data.layout; name; name = layouts.at(-1)?.data.layout) {
    const layout = layoutNamed(String(name))
    if (layouts.includes(layout)) throw new Refusal(`The layout ${layout.file} wraps itself`, 'template')
    layouts.push(layout)
  }
  return layouts
}

function readLayout(folder: string, name: string): Template {
  if (/\.(?:md|[cm]?js)$/i.test(name)) throw needsEleventy(`the layout \`${name}\`, which is neither HTML nor XQuery`)
  const file = shownPath(join(folder, LAYOUTS, name))
  const found = [`${file}.html`, `${file}.xq`, file].find((path) => existsSync(path))
  if (!found) throw new Refusal(`Expected the layout in ${file}`, 'template')
  return readTemplate(found)
}

const inLayout: Escape = (text, name, isSafe) =>
  isSafe || name === 'content' ? text : text.replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`)

function filledLayout(layout: Template, data: Data): string {
  try {
    return fill(layout.text, data, inLayout)
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`In ${layout.file}: ${error.message}`, error.rule) : error
  }
}

/** A file with front matter. Throws a `Message` or a `UsageError` if it cannot be read. */
export function readTemplate(file: string): Template {
  const whole = readText(file)
  const { data, body } = splitFrontMatter(whole, file)
  return { file, data, text: body, firstLine: whole.slice(0, whole.length - body.length).split('\n').length }
}

function messageAbout(file: string, error: unknown): Message {
  if (error instanceof Message) return error
  if (!(error instanceof Refusal || error instanceof UsageError)) throw error
  const at = placesIn(file, '')(NOWHERE, false)
  return new Message({ rule: 'template', reason: error.message, at })
}
