import type { Element, ElementContent, Properties, RootContent } from 'hast'
import { lazyPackage } from '../model/lazy.ts'
import type { Origin } from '../model/origin.ts'
import { isBlock, isGeneratedMark, isHidden, isIgnored } from './elements.ts'
import { unhidden } from './hidden.ts'
import { parseNodes } from './parse.ts'
import { URL_PROPERTIES } from './reading.ts'
import { isScriptUrl, resolveUrl } from './url.ts'

/** hast-util-to-html, which is loaded on first use. */
export const serialising = lazyPackage<typeof import('hast-util-to-html')>('hast-util-to-html')

/** Elements that run code, or change the page that they are put in. */
const ACTIVE = new Set('script style template base link meta title object embed applet animate set'.split(' '))
const DROPPED_PROPERTY = /^(?:id$|on|parselet|dataParselet|srcDoc$)/i

type Rebase = (link: string) => string

/** The markup that a node was read from, fit to stand in another page. An entry's own `<li>` or `<p>` is left off. */
export function markupOf({ rendering, start, end }: Origin, base: string): string {
  const nodes = portableNodes(rendering.html.slice(start, end).trim(), (link) => resolveUrl(link, base))
  const [only] = nodes
  const children = nodes.length === 1 && only?.type === 'element' && isWrapper(only) ? only.children : nodes
  const options = { characterReferences: { useNamedReferences: true } }
  return markdownSafe(serialising().toHtml({ type: 'root', children }, options).trim())
}

/** Markup without what runs, is hidden, is ignored or belongs to its own page, and with its links rebased. */
export function portableNodes(html: string, rebase: Rebase): ElementContent[] {
  const nodes = parseNodes(html)
  const [only] = nodes
  // An entry that is itself hidden is in the data only because the author opted in.
  return cleaned(nodes.length === 1 && only?.type === 'element' && isHidden(only) ? [unhidden(only)] : nodes, rebase)
}

const isWrapper = (element: Element): boolean => isBlock(element) && !/^(?:[uod]l|table|pre)$/.test(element.tagName)

const isLeftOut = (element: Element): boolean =>
  isIgnored(element) || isHidden(element) || isGeneratedMark(element) || element.tagName === 'noscript'

function cleaned(nodes: readonly RootContent[], rebase: Rebase): ElementContent[] {
  return nodes.flatMap((node): ElementContent[] => {
    if (node.type === 'text') return [node]
    if (node.type !== 'element' || ACTIVE.has(node.tagName) || isLeftOut(node)) return []
    return [{ ...node, properties: portable(node, rebase), children: cleaned(node.children, rebase) }]
  })
}

function portable({ tagName, properties }: Element, rebase: Rebase): Properties {
  const kept: Properties = {}
  for (const [name, value] of Object.entries(properties)) {
    if (DROPPED_PROPERTY.test(name) || (name === 'name' && tagName === 'a')) continue
    if (URL_PROPERTIES.has(name)) {
      const url = rebase(String(value))
      if (!isScriptUrl(url)) kept[name] = url
    } else if (name === 'srcSet') {
      kept[name] = String(value).replace(/(?<=^|,)(\s*)([^\s,]\S*[^\s,])/g, (_, gap, url) => gap + rebase(url))
    } else kept[name] = value
  }
  return kept
}

/** A tag, or a stretch of text between tags. */
const TAG_OR_TEXT = /<(?:"[^"]*"|[^">])*>|[^<]+/g
/** `*a*`, `_a_` (but not `a_b`), code, an escape, `~~a~~`, the end of `[a](b)`, a footnote, and a table's `|`. */
const MARKDOWN_IN_TEXT = /[*`\\|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|~(?=~)|(?<=~)~|\](?=[([:])|(?<=\[)\^|\n/gu
const MARKDOWN_IN_TAG = /[|\n]/g
/** The mark that would make a line a heading, a quotation or an item: `# `, `> `, `- `, `12. `. */
const BLOCK_MARK = /^>|^#(?=#*\s)|^[+-](?=\s|-+$)|(?<=^\d{1,9})[.)](?=\s)/

const referenceTo = (character: string): string => `&#${character.charCodeAt(0)};`

/** The same HTML on one line, spelt so that it comes through Markdown unchanged: `__init__` does not turn bold. */
export function markdownSafe(html: string): string {
  const lines = /<(?:pre|textarea)\b/.test(html)
    ? html
    : html.replace(/[ \t\n]+/g, (gap) => (gap.includes('\n') ? ' ' : gap))
  return lines
    .replace(TAG_OR_TEXT, (part) => part.replace(part[0] === '<' ? MARKDOWN_IN_TAG : MARKDOWN_IN_TEXT, referenceTo))
    .replace(BLOCK_MARK, referenceTo)
}
