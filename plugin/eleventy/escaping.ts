// Keeps the text of one page from becoming markup where a template prints it in another.
import { xmlText } from '../data/xml.ts'
import { groupBy } from '../model/collections.ts'
import { Message } from '../model/message.ts'
import { type Origin, placeOf, type Rendering } from '../model/origin.ts'
import type { DataNode, Page } from '../model/page.ts'
import { quote } from '../model/wording.ts'
import type { TemplateFile } from './template-scanner.ts'

/** Text that a browser would take for markup, if a template printed it as it is. */
interface Hazard {
  readonly text: string
  /** Where in `text` the markup begins. */
  readonly lead: number
  readonly value: string
  readonly origin: Origin
}

/** A page that may print data, with its templates. */
export interface QueryingPage {
  readonly rendering: Rendering
  readonly templates: readonly TemplateFile[]
}

const MARKUP = /<[a-z/!?]/i
// Markdown lets a tag through, and rewrites these characters after it.
const KEPT_BY_MARKDOWN = /<[a-z][^<>]*>[^&"'*_`[\\]*/i
const BARE_TAG = /^<\/?\w+>$/
const MARKUP_STARTS = /<[a-z/!?]|="/gi
const PREFIX = 2

/** Liquid and JavaScript templates print values unescaped. This finds the pages on which that made text into markup. */
export function unescapedValues(site: readonly Page[], querying: readonly QueryingPage[]): Message[] {
  if (querying.length === 0) return []
  const hazards = new Map(site.flatMap(hazardsOf).map((hazard) => [hazard.text, hazard]))
  if (hazards.size === 0) return []
  const byPrefix = groupBy(hazards.values(), ({ text, lead }) => text.slice(lead, lead + PREFIX + 1))
  return querying.flatMap((page) => firstUnescaped(page, byPrefix) ?? [])
}

function hazardsOf({ title, attributes, data }: Page): Hazard[] {
  const hazards: Hazard[] = []
  const add = (value: string, origin: Origin): void => {
    const lead = value.search(MARKUP)
    if (lead >= 0) hazards.push({ text: value, lead, value, origin })
    const tag = lead >= 0 && KEPT_BY_MARKDOWN.exec(value)?.[0]
    if (tag) hazards.push({ text: tag, lead: 0, value, origin })
    if (value.includes('"')) hazards.push({ text: `="${value}`, lead: 0, value, origin })
  }
  const visit = (node: DataNode): void => {
    if (MARKUP.test(node.text)) add(node.text, node.origin)
    add(node.value, node.origin)
    node.attributes.forEach(visit)
    node.children.forEach(visit)
  }
  data.forEach(visit)
  if (data[0]) for (const value of [title, ...Object.values(attributes)]) add(value, data[0].origin)
  return hazards
}

function firstUnescaped(page: QueryingPage, byPrefix: ReadonlyMap<string, readonly Hazard[]>): Message | undefined {
  const { html, url } = page.rendering
  for (const { index } of html.matchAll(MARKUP_STARTS)) {
    const hazard = byPrefix
      .get(html.slice(index, index + PREFIX + 1))
      ?.find((each) => html.startsWith(each.text, index - each.lead) && !isCoincidence(each, page))
    if (!hazard) continue
    return new Message({
      rule: 'unescaped-value',
      reason: `Expected \`| escape\` where ${url} prints the text ${quote(hazard.value)}, which became markup`,
      at: page.rendering.locate({ start: index, end: index + hazard.text.length - hazard.lead }),
      note: 'Values are text, and only `_html` is markup. In Nunjucks, leave out `| safe`; in JavaScript, escape it.',
      related: [{ label: 'the text is from here', place: placeOf(hazard.origin) }],
    })
  }
  return undefined
}

/** A value such as `<b>` is also markup that the page may have of its own. */
function isCoincidence({ text, origin }: Hazard, { rendering, templates }: QueryingPage): boolean {
  if (templates.some((template) => template.text.includes(text))) return true
  return BARE_TAG.test(text) && (rendering.html.includes(xmlText(text)) || origin.rendering.html.includes(text))
}

/** What Markdown may act on: `*`, a backtick, `_` at the edge of a word, `](`, `\*` and `~~`. */
const ACTIVE_IN_MARKDOWN = /[*`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\][([]|\\\p{P}|~~/u
const MARKDOWN_SIGNS = /[*`_[\]\\~]/g
/** `| escape` rewrites these, so a value is looked for piece by piece. */
const HTML_SIGNS = /[&<>"']/

/**
 * Makes a function that protects the site's values in a line of Markdown: `On __init__` becomes
 * `On &#95;&#95;init&#95;&#95;`, which reads the same. Text that the page's templates have is the author's own Markdown.
 */
export function markdownEscaper(site: readonly Page[]): (line: string, templates: readonly TemplateFile[]) => string {
  const pieces = new Set<string>()
  const add = (text: string): void => {
    if (!ACTIVE_IN_MARKDOWN.test(text)) return
    for (const piece of text.split(HTML_SIGNS))
      if (piece.length >= PREFIX && ACTIVE_IN_MARKDOWN.test(piece)) pieces.add(piece)
  }
  const visit = (node: DataNode): void => {
    add(node.value)
    if (node.shape.repeats) add(node.text)
    node.attributes.forEach(visit)
    node.children.forEach(visit)
  }
  for (const { title, data } of site.filter((page) => page.data.length > 0)) {
    add(title)
    data.forEach(visit)
  }
  const byPrefix = groupBy(
    [...pieces].sort((a, b) => b.length - a.length),
    (piece) => piece.slice(0, PREFIX),
  )
  return (line, templates) => {
    if (pieces.size === 0 || !ACTIVE_IN_MARKDOWN.test(line)) return line
    let escaped = ''
    for (let at = 0; at < line.length; ) {
      const piece = byPrefix.get(line.slice(at, at + PREFIX))?.find((each) => line.startsWith(each, at))
      const isValue = piece !== undefined && !templates.some(({ text }) => text.includes(piece))
      escaped += isValue ? piece.replace(MARKDOWN_SIGNS, (sign) => `&#${sign.charCodeAt(0)};`) : line[at]
      at += isValue ? piece.length : 1
    }
    return escaped
  }
}
