// An entry's own markup, made to look like its neighbours in a listing: its words, emphasis and links, and no layout.
import type { Element, ElementContent, Properties } from 'hast'
import { htmlOf } from '../formats/index.ts'
import { textOf } from '../formats/members.ts'
import { childElements, isBlock, isCell, tags } from '../html/elements.ts'
import { portableNodes } from '../html/markup.ts'
import type { Origin } from '../model/origin.ts'

/** The elements that mean something inside a line. Any other, such as `<font>` or `<u>`, gives only its content. */
const INLINE = tags('i em b strong cite q sub sup code s del ins mark abbr small ruby rt rp')
/** Buttons work only with their page's scripts, and a listing has its own BibTeX. */
const LEFT_OUT = tags('button input select textarea dialog iframe video audio svg canvas noscript')
/** The start of a BibTeX entry. */
export const BIBTEX = /^\s*@\w+\s*\{/
/** The caption of what opens more of an entry on its own page. */
export const TOGGLE = /^\P{L}*(?:abs(?:tract)?|bib(?:tex)?|cite|summary|more|details|概要|詳細)\P{L}*$/iu

/** The start of `{{`, `{%` or `{#`, which Jekyll or another generator would run. */
export const TEMPLATE_BRACE = /\{(?=[{%#])/g

/** Ends each line of an entry's markup. */
export const LINE_BREAK: Element = { type: 'element', tagName: 'br', properties: {}, children: [] }

export const isBreak = (node: ElementContent | undefined): boolean => node?.type === 'element' && node.tagName === 'br'

/** Text for an element's content or an attribute. */
export const escapeHtml = (text: string): string => text.replace(SPECIAL, (special) => ENTITIES[special] ?? special)

const SPECIAL = new RegExp(`[&<>"]|${TEMPLATE_BRACE.source}`, 'g')
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '{': '&#123;',
}

/** The lines that a node was read from, with their links as its page writes them. */
export function ownMarkup({ rendering, start, end }: Origin): ElementContent[] {
  const html = rendering.html
    .slice(start, end)
    .trim()
    .replace(/<\/t[dh]>/gi, '$& ')
  // A parser drops the tags of a row or a cell that stands in no table.
  const content = /^<t[rdh][\s>]/i.test(html) ? `<table>${html}</table>` : html
  const whole = /^<(?:li|p|div|d[dt])[\s>]/i.test(content) ? content : `<div>${content}</div>`
  const nodes: ElementContent[] = []
  addInline(
    portableNodes(whole, (link) => link),
    nodes,
  )
  while (isBlank(nodes[0])) nodes.shift()
  while (isBlank(nodes.at(-1))) nodes.pop()
  return nodes
}

const isBlank = (node: ElementContent | undefined): boolean =>
  isBreak(node) || (node?.type === 'text' && node.value.trim() === '')

function addInline(nodes: readonly ElementContent[], line: ElementContent[]): void {
  for (const node of nodes) {
    if (node.type === 'text') addText(node.value, line)
    else if (node.type === 'element' && !isLeftOut(node)) addElement(node, line)
  }
}

function isLeftOut(element: Element): boolean {
  const { tagName, properties } = element
  if (tagName === 'pre') return BIBTEX.test(textOf([element]))
  const opensMore = tagName === 'summary' || (tagName === 'a' && String(properties.href ?? '#').startsWith('#'))
  return LEFT_OUT.has(tagName) || (opensMore && TOGGLE.test(textOf([element])))
}

function addText(value: string, line: ElementContent[]): void {
  const last = line.at(-1)
  const text = value.replace(/\s+/g, ' ')
  if (last?.type !== 'text') {
    if (!isBreak(last) || text !== ' ') line.push({ type: 'text', value: text })
    return
  }
  // Brackets and bars are left over where a link between them was dropped: `[<a href="#">abstract</a> | `.
  const [before, after] = [last.value.trimEnd(), text.trimStart()]
  const joint = before.slice(-1) + after.slice(0, 1)
  if (joint === '[]' || joint === '()') last.value = before.slice(0, -1).trimEnd() + after.slice(1)
  else if (/^[[(|]\|$/.test(joint)) last.value = before + after.slice(1)
  else if (/^\|[\])]$/.test(joint)) last.value = before.slice(0, -1) + after
  else last.value += last.value.endsWith(' ') ? after : text
}

function addElement(element: Element, line: ElementContent[]): void {
  const { tagName, properties, children } = element
  if (tagName === 'math') line.push(element)
  else if (tagName === 'img') addImage(properties, line)
  // A reader sees only the summary until it is opened.
  else if (tagName === 'details' && !properties.open) addInline(childElements(element).slice(0, 1), line)
  else if (tagName === 'br' || (isBlock(element) && !isCell(element))) {
    addBreak(line)
    addInline(children, line)
    addBreak(line)
  } else if (INLINE.has(tagName) || (tagName === 'a' && properties.href)) {
    const content: ElementContent[] = []
    addInline(children, content)
    const endsLine = isBreak(content.at(-1))
    if (endsLine) content.pop()
    if (content.every(isBlank)) addText(textOf(content), line)
    else line.push({ ...element, properties: tagName === 'a' ? { href: properties.href } : {}, children: content })
    if (endsLine) addBreak(line)
  } else addInline(children, line)
}

function addImage({ src, alt = '' }: Properties, line: ElementContent[]): void {
  if (src) line.push({ type: 'element', tagName: 'img', properties: { src, alt }, children: [] })
}

function addBreak(line: ElementContent[]): void {
  if (line.length > 0 && isBlank(line.at(-1)) && !isBreak(line.at(-1))) line.pop()
  if (line.length > 0 && !isBreak(line.at(-1))) line.push(LINE_BREAK)
}

/** The HTML of an entry's markup. `rebase` is given each address, and answers how the listing's page must write it. */
export function entryHtml(nodes: readonly ElementContent[], rebase: (link: string) => string): string {
  let html = ''
  for (const node of nodes) {
    if (node.type === 'text') html += escapeHtml(node.value)
    else if (node.type === 'element') html += elementHtml(node, rebase)
  }
  return html
}

function elementHtml(element: Element, rebase: (link: string) => string): string {
  const { tagName, properties, children } = element
  const { href, src, alt, className } = properties
  if (tagName === 'br') return '<br>'
  if (tagName === 'img')
    return `<img src="${escapeHtml(rebase(String(src)))}" alt="${escapeHtml(String(alt))}" loading="lazy">`
  if (tagName === 'a') return `<a href="${escapeHtml(rebase(String(href)))}">${entryHtml(children, rebase)}</a>`
  // A formula, or the small capitals of a style, has attributes of its own.
  if (!INLINE.has(tagName)) return htmlOf([element]).replace(TEMPLATE_BRACE, '&#123;')
  return `<${tagName}${className ? ` class="${className}"` : ''}>${entryHtml(children, rebase)}</${tagName}>`
}
