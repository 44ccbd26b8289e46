import { xmlText } from '../data/xml.ts'
import { groupBy } from '../model/group.ts'
import { Message } from '../model/message.ts'
import type { DataNode } from '../model/node.ts'
import { type Origin, placeOf, type Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { quote } from '../model/wording.ts'
import type { TemplateFile } from './template-files.ts'

/** Text that a browser would take for markup, if a template printed it as it is. */
interface Hazard {
  readonly text: string
  /** Where in `text` the markup begins. */
  readonly lead: number
  readonly value: string
  readonly origin: Origin
}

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
