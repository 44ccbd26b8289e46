import type { Element, Root } from 'hast'
import { lazyPackage } from '../model/lazy.ts'
import { FOREIGN_NAMESPACES } from './grammar.ts'
import { isXmlName, toXmlName } from './names.ts'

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

const propertyInformation = lazyPackage<typeof import('property-information')>('property-information')

export const tokensOf = (text: string): string[] => text.split(SEPARATORS).filter(Boolean)

/** The skeleton of an element, or of a document's root element. */
export function skeletonOf(tree: Root | Element): Skeleton {
  const root = tree.type === 'root' ? (tree.children.find((node) => node.type === 'element') as Element) : tree
  return skeletonIn('', root)
}

export function* descendantsOf(skeleton: Skeleton): Generator<Skeleton> {
  const pending = skeleton.children.toReversed()
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next
    for (let index = next.children.length - 1; index >= 0; index--) pending.push(next.children[index] as Skeleton)
  }
}

export const hasText = ({ content, children }: Skeleton): boolean => content.length > children.length

function skeletonIn(outerPrefix: string, source: Element): Skeleton {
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
    const child = skeletonIn(innerPrefix, node)
    content.push(child)
    children.push(child)
  }
  if (NOT_BLANK.test(text)) content.push(text)
  const attributes = attributesOf(source, prefix === 'svg:')
  return { tag, attributes, classes: attributes.get('class')?.split(' ') ?? [], content, children, source }
}

function attributesOf({ properties }: Element, isSvg: boolean): ReadonlyMap<string, string> {
  const { find, html, svg } = propertyInformation()
  let attributes: Map<string, string> | undefined
  for (const property in properties) {
    const given = properties[property]
    const { attribute: name, commaSeparated } = find(isSvg ? svg : html, property)
    if (given == null || given === false || name === 'xmlns' || !isXmlName(name)) continue
    const text = Array.isArray(given) ? given.join(commaSeparated ? ', ' : ' ') : given === true ? '' : String(given)
    const normal = normalValue(name, text)
    if (normal === '' && MARKING_ATTRIBUTES.includes(name)) continue
    attributes ??= new Map()
    attributes.set(name, normal)
  }
  return attributes ?? NO_ATTRIBUTES
}

function normalValue(name: string, text: string): string {
  if (name === 'class') return [...new Set(tokensOf(text))].sort().join(' ')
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
