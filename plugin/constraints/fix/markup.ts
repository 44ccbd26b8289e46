// Writes a new entry in HTML or Markdown: its content, and around that the same tags or marker as its neighbour has.
import { posix } from 'node:path'
import type { Element, ElementContent } from 'hast'
import { cellsOf, childElements, isBlock, rankOf } from '../../html/elements.ts'
import { portableNodes, serialising } from '../../html/markup.ts'
import { rangeOfElement } from '../../html/range.ts'
import { resolveUrl } from '../../html/url.ts'
import { NOWHERE } from '../../model/origin.ts'
import type { Block, Entry, Layout } from './layout.ts'

export type Nodes = readonly ElementContent[]

/** Writes an entry from its content, or a row from that of its cells. `rank` counts from the model: 1 is next. */
export type Form = (contents: readonly string[], rank: number) => string

/** The bullet or number of a Markdown item. */
export const MARKER = /^(?:[-+*]|(\d+)([.)]))[ \t]*/
const OPENING = /^<([^\s/>]+)((?:"[^"]*"|'[^']*'|[^>"'])*)>([ \t\r\n]*)/
const ATTRIBUTE = /\s+([^\s=/]+)(?:\s*=\s*(?:"[^"]*"|'[^']*'|\S+))?/g
/** Only these attributes are copied from the model, since any other may be about that one entry. */
const STYLING = /^(?:class|style|v?align|bgcolor|width|nowrap|scope)$/i

/** `peers` are the list's other entries: the new one gets only the attributes that they share with the model. */
export function htmlForm(model: Block, peers: readonly Entry[], layout: Layout): Form {
  const isRow = model.element.tagName === 'tr'
  const elements = peers.flatMap(({ range }) => range.block?.element ?? [])
  const [open, close] = tagsOf(model.element, elements, layout)
  if (!isRow) return ([content]) => open + content + close
  const cells = cellsOf(model.element).map((cell, column, all) => {
    const [start, end] = tagsOf(
      cell,
      elements.flatMap((row) => cellsOf(row)[column] ?? []),
      layout,
    )
    const next = all[column + 1]
    const between = next ? layout.html.slice(rangeIn(cell, layout).end, rangeIn(next, layout).start) : ''
    return [start, end + (/\s*$/.exec(between)?.[0] ?? '')]
  })
  return (contents) => open + cells.map(([start, end], column) => `${start}${contents[column]}${end}`).join('') + close
}

const rangeIn = (element: Element, layout: Layout) => layout.trimmed(rangeOfElement(element) ?? NOWHERE)

/** An element's start and end tag, each with the white space on its inner side. The end tag is left out if the model leaves it out. */
function tagsOf(element: Element, peers: readonly Element[], layout: Layout): [string, string] {
  const sourceOf = (other: Element): string => {
    const { start, end } = rangeIn(other, layout)
    return layout.html.slice(start, end)
  }
  const source = sourceOf(element)
  const [, name = element.tagName, attributes = '', space = ''] = OPENING.exec(source) ?? []
  const kept = [...attributes.matchAll(ATTRIBUTE)].filter(
    ([text, key = '']) => STYLING.test(key) && peers.every((peer) => OPENING.exec(sourceOf(peer))?.[2]?.includes(text)),
  )
  const end = source.toLowerCase().endsWith(`</${element.tagName}>`) ? source.lastIndexOf('<') : source.length
  const close = source.slice(source.slice(0, end).trimEnd().length)
  return [`<${name}${kept.map(([text]) => text).join('')}>${space}`, close]
}

/** `source` is the model as typed. The numbers of items go up, unless the model's `neighbour` has the same one. */
export function markdownForm(
  { element: { tagName } }: Block,
  source: string,
  indentation: string,
  neighbour = '',
): Form {
  if (tagName === 'tr') return rowForm(source)
  const [marker = '', number, delimiter = ''] = tagName === 'li' ? (MARKER.exec(source) ?? []) : []
  const counts = MARKER.exec(neighbour)?.[1] !== number
  const space = marker.slice((number ?? '').length + delimiter.length)
  return ([content = ''], rank) => {
    const own = number === undefined ? marker : `${Number(number) + (counts ? rank : 0)}${delimiter}${space}`
    return own + indented(content, indentation + own.replace(/\S/g, ' '))
  }
}

/** Puts `indentation` before each line but the first. */
const indented = (text: string, indentation: string): string =>
  text.replace(/\n(.?)/g, (_, first: string) => `\n${first ? indentation + first : indentation.trimEnd()}`)

function rowForm(source: string): Form {
  const cells = source.replace(/^\||(?<!\\)\|$/g, '').split(/(?<!\\)\|/)
  const isAligned = cells.some((cell) => /\S {2,}$/.test(cell))
  return (contents) => {
    const padded = contents.map((content, column) => {
      const cell = cells[column] ?? ' '
      const text = `${cell.startsWith(' ') ? ' ' : ''}${content}${cell.endsWith(' ') ? ' ' : ''}`
      return isAligned ? text.padEnd(cell.length) : text
    })
    // Without its pipe, an empty cell at either end would not count.
    const [first, last] = [source.startsWith('|') || !contents[0], source.endsWith('|') || !contents.at(-1)]
    return `${first ? '|' : ''}${padded.join('|')}${last ? '|' : ''}`
  }
}

/** `mixed` is HTML that reads the same in Markdown, for what Markdown's own marks cannot say. */
export type Syntax = 'html' | 'markdown' | 'mixed'

const MARKS: Readonly<Record<string, string>> = { em: '*', i: '*', strong: '**', b: '**' }
/** The characters that must be escaped. `{{`, `{%` and `{#` would start a tag of Liquid or Nunjucks. */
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

/** The content of an entry that is no table row. In Markdown, its lists, paragraphs and headings get lines of their own. */
export function writtenItem(nodes: Nodes, syntax: Syntax): string {
  if (syntax === 'html') return written(nodes, syntax)
  let [text, inline] = ['', [] as ElementContent[]]
  const add = (block: string, gap = '\n\n'): void => {
    if (block !== '') text += (text && gap) + block
  }
  for (const node of nodes) {
    const block = node.type === 'element' ? writtenBlock(node, syntax) : undefined
    if (node.type !== 'element' || block === undefined) {
      inline.push(node)
      continue
    }
    add(written(inline, syntax))
    add(block, /^[uo]l$/.test(node.tagName) ? '\n' : undefined)
    inline = []
  }
  add(written(inline, syntax))
  return text
}

/** Undefined for an inline element. A block that Markdown has no marks for stays HTML. */
function writtenBlock(element: Element, syntax: Syntax): string | undefined {
  if (!isBlock(element)) return undefined
  const { tagName, properties, children } = element
  if (Object.keys(properties).length > 0) return written([element], 'html')
  if (tagName === 'ul' || tagName === 'ol') return writtenList(element, syntax)
  if (tagName === 'blockquote') return `> ${indented(writtenItem(children, syntax), '> ')}`
  if (rankOf(element) > 0) return `${'#'.repeat(rankOf(element))} ${written(children, syntax)}`
  return tagName === 'p' ? written(children, syntax) : written([element], 'html')
}

function writtenList(list: Element, syntax: Syntax): string {
  const lines = childElements(list).map(({ children }, at) => {
    const marker = list.tagName === 'ol' ? `${at + 1}. ` : '- '
    return marker + indented(writtenItem(children, syntax), ' '.repeat(marker.length))
  })
  return lines.join('\n')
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

/** Markup of the page at `from`, fit to stand in the page at `to`. What is hidden stays behind. */
export const movedNodes = (html: string, from: string, to: string): Nodes =>
  portableNodes(html, (link) => rebased(link, from, to))

const IS_ROOTED = /^\s*(?:[a-z][a-z\d+.-]*:|\/)/i

/** A link of one page as another page must spell it. A relative link stays relative, so the site can still be moved. */
function rebased(link: string, from: string, to: string): string {
  const url = resolveUrl(link, from)
  // `../a.pdf` in the top folder works only until the site is served under a path, so it is tried under one.
  const underPath = (base: string): string => resolveUrl(link, base.startsWith('/') ? `/path${base}` : base)
  if (underPath(to) === underPath(from)) return link
  if (IS_ROOTED.test(link) || !url.startsWith('/') || !to.startsWith('/')) return url
  const [, folder = '/', rest = ''] = /^([^?#]*\/)(.*)$/s.exec(url) ?? []
  const way = posix.relative(resolveUrl('.', to), folder)
  const relative = readable(way ? `${way}/${rest}` : /^[^?#:]+(?:$|[?#])/.test(rest) ? rest : `./${rest}`)
  return resolveUrl(relative, to) === url ? relative : url
}

/** Undoes the escapes that resolving gave to letters outside ASCII. */
const readable = (link: string): string =>
  link.replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
    const text = Buffer.from(escapes.replaceAll('%', ''), 'hex').toString()
    return /^[\p{L}\p{N}]+$/u.test(text) ? text : escapes
  })
