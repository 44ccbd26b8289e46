// An entry's own markup, made to look like its neighbours in a listing: its words, emphasis and links, and no layout.
import type { Element, ElementContent, Properties } from 'hast'
import { textOf } from '../formats/members.ts'
import { isBlock, isCell, isHidden, tags } from '../html/elements.ts'
import { portableNodes } from '../html/markup.ts'
import type { Origin } from '../model/origin.ts'

/** The elements that mean something inside a line. Any other, such as `<font>` or `<u>`, gives only its content. */
const INLINE = tags('i em b strong cite q sub sup code s del ins mark abbr small ruby rt rp')
/** Buttons work only with their page's scripts, and a listing has its own BibTeX. */
const LEFT_OUT = tags('button input select textarea details dialog iframe video audio svg canvas noscript')
/** The number that an entry has in its own list: `[12]`, `[J3]`, `12.` or `(12)`. */
const LIST_NUMBER = /^(?:\[\p{Lu}{0,3}-?\d{1,4}\]\s*|[(（]?\d{1,3}[.)）．]\s+|[•・●■◆○]\s*)/u
const EMPTY_BRACKETS = /\s*(?:\[[\s,|/]*\]|\([\s,|/]*\))/g

const LINE_BREAK: Element = { type: 'element', tagName: 'br', properties: {}, children: [] }

/** Text for an element's content or an attribute. `{{` and `{%` are escaped too, or Jekyll would run them. */
export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]|\{(?=[{%#])/g, (special) => ENTITIES[special] ?? special)

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '{': '&#123;',
}

/** The lines that a node was read from. `rebase` gives each link as the listing's page must write it. */
export function ownMarkup({ rendering, start, end }: Origin, rebase: (link: string) => string): ElementContent[] {
  const html = rendering.html
    .slice(start, end)
    .trim()
    .replace(/<\/t[dh]>/gi, '$& ')
  // A parser drops the tags of a row or a cell that stands in no table.
  const whole = /^<t[rdh][\s>]/i.test(html) ? `<div><table>${html}</table></div>` : `<div>${html}</div>`
  const nodes: ElementContent[] = []
  addInline(portableNodes(whole, rebase), nodes)
  while (isBlank(nodes[0])) nodes.shift()
  while (isBlank(nodes.at(-1))) nodes.pop()
  const [first] = nodes
  if (first?.type === 'text') first.value = first.value.trimStart().replace(LIST_NUMBER, '')
  return nodes
}

const isBlank = (node: ElementContent | undefined): boolean =>
  node === LINE_BREAK || (node?.type === 'text' && node.value.trim() === '')

function addInline(nodes: readonly ElementContent[], line: ElementContent[]): void {
  for (const node of nodes) {
    if (node.type === 'text') addText(node.value, line)
    else if (node.type === 'element' && !isLeftOut(node)) addElement(node, line)
  }
}

const isLeftOut = (element: Element): boolean =>
  LEFT_OUT.has(element.tagName) ||
  isHidden(element) ||
  (element.tagName === 'pre' && /^\s*@\w+\s*\{/.test(textOf([element])))

function addText(value: string, line: ElementContent[]): void {
  const last = line.at(-1)
  const text = value.replace(/\s+/g, ' ')
  // Brackets are left empty where a link between them was dropped: `[<a href="#">abstract</a>]`.
  if (last?.type === 'text') last.value = (last.value + text).replace(/ {2}/, ' ').replace(EMPTY_BRACKETS, '')
  else if (last !== LINE_BREAK || text !== ' ') line.push({ type: 'text', value: text })
}

function addElement(element: Element, line: ElementContent[]): void {
  const { tagName, properties, children } = element
  if (tagName === 'math') line.push(element)
  else if (tagName === 'img') addImage(properties, line)
  else if (tagName === 'br' || (isBlock(element) && !isCell(element))) {
    addBreak(line)
    addInline(children, line)
    addBreak(line)
  } else if (INLINE.has(tagName) || (tagName === 'a' && properties.href)) {
    const content: ElementContent[] = []
    addInline(children, content)
    const endsLine = content.at(-1) === LINE_BREAK
    if (endsLine) content.pop()
    if (content.every(isBlank)) addText(textOf(content), line)
    else line.push({ ...element, properties: tagName === 'a' ? { href: properties.href } : {}, children: content })
    if (endsLine) addBreak(line)
  } else if (!isToggle(element)) addInline(children, line)
}

/** A link that leads nowhere opened something by script, as `<a class="btn">Abstract</a>` does. */
const isToggle = (element: Element): boolean =>
  element.tagName === 'a' && /^\W*(?:abs(?:tract)?|bib(?:tex)?|cite|概要)\W*$/iu.test(textOf([element]))

function addImage({ src, alt = '' }: Properties, line: ElementContent[]): void {
  if (src) line.push({ type: 'element', tagName: 'img', properties: { src, alt, loading: 'lazy' }, children: [] })
}

function addBreak(line: ElementContent[]): void {
  if (line.length > 0 && isBlank(line.at(-1)) && line.at(-1) !== LINE_BREAK) line.pop()
  if (line.length > 0 && line.at(-1) !== LINE_BREAK) line.push(LINE_BREAK)
}

/** The address of each link in some markup. */
export const linksIn = (nodes: readonly ElementContent[]): string[] =>
  nodes.flatMap((node) => {
    if (node.type !== 'element') return []
    return node.tagName === 'a' ? String(node.properties.href) : linksIn(node.children)
  })
