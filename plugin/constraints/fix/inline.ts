import type { Element, ElementContent } from 'hast'
import { serialising } from '../../html/serialising.ts'
import type { Nodes } from './content.ts'

/** `mixed` is HTML that reads the same in Markdown, for what Markdown's own marks cannot say. */
export type Syntax = 'html' | 'markdown' | 'mixed'

const MARKS: Readonly<Record<string, string>> = { em: '*', i: '*', strong: '**', b: '**' }
// The last would start a tag of Liquid or Nunjucks.
const SPECIAL: Readonly<Record<Syntax, RegExp>> = {
  html: /[&<>\u00a0]|\{(?=[{%#]|$)/g,
  markdown: /[\\*`[\]|<\u00a0]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|~(?=~)|&(?=#?\w+;)|!$|\{(?=[{%#]|$)/gu,
  mixed: /[\\*`[\]|<>_~&\u00a0]|\{(?=[{%#]|$)/g,
}
const NAMED: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\u00a0': '&nbsp;' }
/** What would start a heading, a quotation or another list at the start of an item. */
const BLOCK_START = /^(?:\d+(?=[.)](?: |$))|(?=[-+#>]))/

export const referenceTo = (character: string): string => NAMED[character] ?? `&#${character.codePointAt(0)};`

/** Markup on one line. Its text stays text, in the page and in a template. */
export function written(nodes: Nodes, syntax: Syntax): string {
  const line = joined(nodes, syntax).replace(/^ +| +$/g, '')
  const lead = syntax === 'html' ? undefined : BLOCK_START.exec(line)?.[0]
  if (lead === undefined) return line
  return lead + escaped(line.charAt(lead.length), syntax) + line.slice(lead.length + 1)
}

const joined = (nodes: Nodes, syntax: Syntax): string => nodes.map((node) => writtenNode(node, syntax)).join('')

function writtenNode(node: ElementContent, syntax: Syntax): string {
  if (node.type === 'text')
    return node.value.replace(/[ \t\n\r\f]+/g, ' ').replace(SPECIAL[syntax], (it) => escaped(it, syntax))
  if (node.type !== 'element') return ''
  const inner = joined(node.children, syntax)
  const marked = syntax === 'markdown' ? withMarks(node, inner) : undefined
  if (marked !== undefined) return marked
  const tags = serialising().toHtml({ ...node, children: [] }, { characterReferences: { useNamedReferences: true } })
  const end = tags.endsWith(`</${node.tagName}>`) ? `</${node.tagName}>` : ''
  return tags.slice(0, tags.length - end.length).replace(/[{|\r\n]/g, referenceTo) + inner + end
}

const escaped = (character: string, syntax: Syntax): string =>
  syntax === 'markdown' && !'{\u00a0'.includes(character) ? `\\${character}` : referenceTo(character)

function withMarks({ tagName, properties }: Element, inner: string): string | undefined {
  const { href, ...others } = properties
  if (Object.keys(others).length > 0 || inner.trim() !== inner || inner === '') return undefined
  if (tagName === 'a')
    return /^(?!.*&#?\w+;)[^\s()<>\\|{]+$/.test(String(href ?? '')) ? `[${inner}](${href})` : undefined
  return Object.hasOwn(MARKS, tagName) ? MARKS[tagName] + inner + MARKS[tagName] : undefined
}
