import type { Element, Root } from 'hast'
import { find, html, svg } from 'property-information'
import { messageFor } from '../extract/extractor.ts'
import { tags } from '../html/elements.ts'
import { parsePage } from '../html/parse.ts'
import { memoised } from '../model/lazy.ts'
import { tooDeep } from '../model/limits.ts'
import type { Message } from '../model/message.ts'
import { NOWHERE, type Rendering } from '../model/origin.ts'
import { FOREIGN_NAMESPACES, isXmlName, toXmlName } from './grammar.ts'

export const VOID = tags('area base br col embed hr img input link meta source track wbr')
export const HEADINGS = tags('h1 h2 h3 h4 h5 h6')

/** Elements whose number says nothing about a page's structure. */
export const ITEMS = tags('li tr dt dd option article')
export const CELLS = tags('td th')
/** Elements that hold only items or cells. */
export const LISTS = tags('ul ol thead tbody tfoot tr select')

/** What an author adds freely to running text. */
export const PROSE = tags('p h2 h3 h4 h5 h6 ul ol dl table pre blockquote figure section')
export const isProseKind = ({ tag, key }: { tag: string; key?: object }): boolean => !key && PROSE.has(tag)

/** Parts that need no class to stand out. */
export const LANDMARKS = tags('h1 header nav main aside footer')

/** An element as a schema sees it: well-formed XHTML, without comments or blank text. */
export interface Skeleton {
  readonly tag: string
  /** Class tokens are sorted, and `style` keeps only the paper's five properties, sorted. */
  readonly attributes: ReadonlyMap<string, string>
  readonly classes: readonly string[]
  readonly content: readonly (Skeleton | string)[]
  /** The elements of `content`. */
  readonly children: readonly Skeleton[]
  readonly source: Element
}

/** The attributes whose values tell one kind of element from another. */
export const MARKING_ATTRIBUTES: readonly string[] = ['class', 'id', 'style']

const STYLE_PROPERTIES = new Set(['color', 'background-color', 'font-size', 'font-weight', 'font-style'])
const HOLDS_HTML = /^(?:svg:(?:foreignObject|desc|title)|math:(?:mi|mo|mn|ms|mtext|annotation-xml))$/
const NOT_BLANK = /[^ \t\r\n\f]/
const SEPARATORS = /[\0- \ufffe\uffff\p{Cs}]+/u
const NO_ATTRIBUTES: ReadonlyMap<string, string> = new Map()

export const tokensOf = (text: string): string[] => text.split(SEPARATORS).filter(Boolean)

/** The skeleton of an element, or of a document's root element. */
export function skeletonOf(tree: Root | Element): Skeleton {
  const root = tree.type === 'root' ? (tree.children.find((node) => node.type === 'element') as Element) : tree
  return skeletonIn('', root, newCaches())
}

export function* descendantsOf(skeleton: Skeleton): Generator<Skeleton> {
  const pending = skeleton.children.toReversed()
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next
    for (let index = next.children.length - 1; index >= 0; index--) pending.push(next.children[index] as Skeleton)
  }
}

export const hasText = ({ content, children }: Skeleton): boolean => content.length > children.length

/** The words that an element begins with. */
export function leadingText({ content }: Skeleton): string {
  for (const node of content) {
    const text = typeof node === 'string' ? tokensOf(node).join(' ') : leadingText(node)
    if (text) return text
  }
  return ''
}

/** These results are cached, because a page has few different attribute names and class lists. */
const newCaches = () => ({
  html: memoised((property: string) => attributeFor(property, 'html')),
  svg: memoised((property: string) => attributeFor(property, 'svg')),
  classes: memoised((written: string) => {
    const tokens = [...new Set(tokensOf(written))].sort()
    return { tokens, text: tokens.join(' ') }
  }),
})

type Caches = ReturnType<typeof newCaches>

/** An attribute that XML cannot name, such as `@click`, is not kept. */
function attributeFor(property: string, space: 'html' | 'svg'): { name: string; separator: string; isKept: boolean } {
  const { attribute: name, commaSeparated } = find(space === 'svg' ? svg : html, property)
  return {
    name,
    separator: commaSeparated ? ', ' : ' ',
    isKept: name !== 'xmlns' && isXmlName(name.replace(/^xml:/, '')),
  }
}

function skeletonIn(outerPrefix: string, source: Element, caches: Caches): Skeleton {
  const prefix = outerPrefix || (Object.hasOwn(FOREIGN_NAMESPACES, source.tagName) ? `${source.tagName}:` : '')
  const tag = prefix + toXmlName(source.tagName)
  const innerPrefix = prefix && HOLDS_HTML.test(tag) ? '' : prefix
  const content: (Skeleton | string)[] = []
  const children: Skeleton[] = []
  let text = ''
  for (const node of source.children) {
    if (node.type === 'text') text += node.value
    if (node.type !== 'element') continue
    if (NOT_BLANK.test(text)) content.push(text)
    text = ''
    const child = skeletonIn(innerPrefix, node, caches)
    content.push(child)
    children.push(child)
  }
  if (NOT_BLANK.test(text)) content.push(text)
  const attributes = attributesOf(source, prefix === 'svg:', caches)
  return { tag, attributes, classes: caches.classes(attributes.get('class') ?? '').tokens, content, children, source }
}

function attributesOf({ properties }: Element, isSvg: boolean, caches: Caches): ReadonlyMap<string, string> {
  let attributes: Map<string, string> | undefined
  for (const property in properties) {
    const given = properties[property]
    const { name, separator, isKept } = (isSvg ? caches.svg : caches.html)(property)
    if (given == null || given === false || !isKept) continue
    const text = Array.isArray(given) ? given.join(separator) : given === true ? '' : String(given)
    const normal = name === 'class' ? caches.classes(text).text : normalValue(name, text)
    if (normal === '' && MARKING_ATTRIBUTES.includes(name)) continue
    attributes ??= new Map()
    attributes.set(name, normal)
  }
  return attributes ?? NO_ATTRIBUTES
}

function normalValue(name: string, text: string): string {
  if (name === 'id') return tokensOf(text).join(' ')
  return name === 'style' ? normalStyle(text) : text
}

function normalStyle(style: string): string {
  const declarations = new Map<string, string>()
  for (const declaration of style.split(';')) {
    const [name = '', ...rest] = declaration.split(':')
    const property = name.trim().toLowerCase()
    if (STYLE_PROPERTIES.has(property)) declarations.set(property, `${property}:${tokensOf(rest.join(':')).join(' ')}`)
  }
  return [...declarations.values()].sort().join(';')
}

/** Does some work on a page's skeleton. Past a limit, the result is the message that says so. */
export function withSkeleton<Result>(rendering: Rendering, work: (root: Skeleton) => Result): Result | Message {
  try {
    return work(skeletonOf(parsePage(rendering.html)))
  } catch (error) {
    return messageFor(error instanceof RangeError ? tooDeep() : error, rendering, NOWHERE)
  }
}
