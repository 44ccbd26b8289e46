import type { Element, Parents, RootContent } from 'hast'
import { lazyPackage, once } from '../model/lazy.ts'
import { endOf, type Located, startOf, withChildren } from './elements.ts'

const markdownIt = lazyPackage<typeof import('markdown-it').default>('markdown-it')

/** markdown-it as Eleventy sets it up. */
export const markdown = once(() => markdownIt()({ html: true }).disable('code'))

/** A line of HTML that ends a block, straight above a line that begins an item, a heading or bold text. */
const HTML_ABOVE_MARKDOWN =
  /(<hr ?\/?>|<\/(?:blockquote|center|details|div|figure|h[1-6]|p|script|table)>)[ \t]*(?:\r\n?|\n)(?=[-*+] |\d+\. |#+ |\*\*)/gi
/** kramdown's attributes, as in `![](a.jpg){: height="200"}`. */
const KRAMDOWN_ATTRIBUTES = /\{: ?(?:[.#]?[\w-]+(?![\w-])(?:=(?:"[^"\r\n]*"|'[^'\r\n]*'))? ?){1,10}\}/g

/**
 * The HTML of a Markdown file whose converter is not known. Two habits of Jekyll's authors are read as they are meant:
 * Markdown straight below HTML, which markdown-it would take for more HTML, and attributes in braces.
 */
export const renderMarkdown = (text: string): string =>
  markdown().render(text.replace(HTML_ABOVE_MARKDOWN, '$1\n\n').replace(KRAMDOWN_ATTRIBUTES, ''))

export const isMarkdown = (file: string): boolean => /\.(?:md|markdown|mdx)$/i.test(file)

/** Whether a tree has a list or a table that its source does not write with tags. rehype-raw leaves no other sign. */
export const hasMarkdownList = ({ children }: Parents, source: string): boolean =>
  children.some(
    (node) =>
      node.type === 'element' && /^(?:[uo]l|table)$/.test(node.tagName) && (source[startOf(node) ?? -1] ?? '<') !== '<',
  )

/** A comment, in HTML or MDX, a blank line made with tags, or a link's definition (`[//]: # (a note)`). */
const UNSEEN = /<!--.*?-->|<br ?\/?>|<p>(?:\s|&nbsp;|<br ?\/?>)*<\/p>|\{\/\*.*?\*\/\}|^ *\[[^\]\n]+\]:[^\n]*/gms
/** An empty comment is Markdown's usual way to end a list, and an annotation begins a new one. */
const SEPARATOR = /<!--\s*-->|\{\/\*\s*\*\/\}|parselet/i

/** Whether two blocks stand next to each other, with nothing between them that shows or that separates them. */
export function areAdjacent(first: Element, second: RootContent, source: string): boolean {
  const [start, end] = [endOf(first), startOf(second)]
  if (start === undefined || end === undefined) return false
  const gap = source.slice(start, end)
  return !SEPARATOR.test(gap) && gap.replace(UNSEEN, '').trim() === ''
}

/**
 * Joins the lists that Markdown cut apart. It begins a new list after an item that is commented out, and where `*`
 * follows `-`, but the author and the visitor see one list. `source` is the text that the tree was parsed from.
 */
export function joinLists<Parent extends Parents>(parent: Parent, source: string): Parent {
  const children: RootContent[] = []
  /** The last element, and its index in `children`. */
  let last: Element | undefined
  let lastAt = 0
  /** The copy of `last` that takes the items of the lists after it. */
  let joined: (Element & Located) | undefined
  for (const child of parent.children) {
    if (child.type !== 'element' || isSpacer(child)) {
      children.push(child)
      continue
    }
    const element = joinLists(child, source)
    if (last && continues(last, element) && areAdjacent(last, element, source)) {
      const list: Element & Located = joined ?? { ...last, children: [...last.children], from: startOf(last), to: 0 }
      for (const item of element.children) list.children.push(item)
      list.to = endOf(element)
      children[lastAt] = last = joined = list
    } else {
      lastAt = children.push(element) - 1
      last = element
      joined = undefined
    }
  }
  return withChildren(parent, children)
}

const isSpacer = ({ tagName, children }: Element): boolean =>
  tagName === 'br' ||
  (tagName === 'p' && children.every((node) => (node.type === 'element' ? isSpacer(node) : node.value.trim() === '')))

/** A list of the same kind, which has no attributes that the author gave it. */
const continues = (list: Element, { tagName, properties }: Element): boolean =>
  (tagName === 'ul' || tagName === 'ol') &&
  tagName === list.tagName &&
  Object.keys(properties).every((name) => name === 'start' || `${properties[name]}` === `${list.properties[name]}`)
