import { verbatimRendering } from '../../../html/rendering.ts'
import { groupBy } from '../../../model/collections.ts'
import { once } from '../../../model/lazy.ts'
import { UsageError } from '../../../model/message.ts'
import { type DataNode, type Shape, shapeOf } from '../../../model/page.ts'
import { LooseViews, NO_PAGE } from '../../roots.ts'
import { templateValue } from '../../template-value.ts'
import { ATTRIBUTE, ELEMENT, TEXT, type View } from '../../view.ts'
import { XmlNode } from '../nodes.ts'
import { htmlOf, xmlOf } from './markup.ts'

interface ResultItem {
  /** An element as XML, a map or an array as JSON, and anything else as its text. */
  readonly text: string
  /** Like `text`, but an element without its tags. */
  readonly words: string
  /** The site's node that the item is, or else the nodes that it was made from. */
  readonly views: readonly View[]
}

/** An item as it leaves the engine. */
export interface RawItem {
  readonly value: unknown
  /** For a number, how XQuery writes it. */
  readonly written: string | null
  readonly sources: readonly XmlNode[]
}

interface Site {
  readonly loose: LooseViews
  repeats(label: string): boolean
}

export class XQueryResult {
  readonly #entries: readonly RawItem[]
  readonly #site: Site

  constructor(entries: readonly RawItem[], site: Site = { loose: new LooseViews(), repeats: () => false }) {
    this.#site = site
    this.#entries = entries
  }

  /** The items as other XQueries get them. */
  get raw(): unknown[] {
    return this.#entries.map(({ value }) => value)
  }

  get items(): ResultItem[] {
    return this.#entries.map((entry) => {
      const { value, sources } = entry
      const text = this.#textOf(entry)
      const nodes = new Set(value instanceof XmlNode && value.view ? [value] : sources)
      return {
        text,
        words: value instanceof XmlNode ? value.words : text,
        views: [...nodes].flatMap(({ view }) => view ?? []),
      }
    })
  }

  /** One item a line, or with another separator. */
  text(separator = '\n'): string {
    return this.#entries.map((entry) => this.#textOf(entry)).join(separator)
  }

  html(): string {
    return htmlOf(this.#parts())
  }

  xml(): string {
    return this.#parts()
      .map((part) => xmlOf(typeof part === 'string' ? new XmlNode(TEXT, '', part) : part))
      .join('')
  }

  /** The items as templates and JSON get them. */
  values(): unknown[] {
    return this.raw.map((value) => this.#plain(value))
  }

  /** The items as XPath gets them. */
  records(): View[] {
    return this.#entries.map((entry) => {
      if (entry.value instanceof XmlNode) return this.#viewOf(entry.value)
      if (typeof entry.value !== 'object') return this.#site.loose.text(this.#textOf(entry))
      throw new UsageError('Expected nodes or values for XPath, not the maps or arrays that this XQuery gives')
    })
  }

  /** The items for serialising. As the standard demands, a space stands between two values. */
  #parts(): (XmlNode | string)[] {
    return this.#entries.map((entry, at, all) => {
      if (entry.value instanceof XmlNode) return entry.value
      return (at === 0 || all[at - 1]?.value instanceof XmlNode ? '' : ' ') + this.#textOf(entry)
    })
  }

  #textOf({ value, written }: RawItem): string {
    if (value instanceof XmlNode)
      return value.nodeType === TEXT || value.nodeType === ATTRIBUTE ? value.value : xmlOf(value)
    return written ?? (typeof value === 'object' ? JSON.stringify(this.#plain(value)) : String(value))
  }

  #plain(value: unknown): unknown {
    if (value instanceof XmlNode) return templateValue(this.#viewOf(value))
    if (Array.isArray(value)) return value.map((member) => this.#plain(member))
    if (typeof value !== 'object' || value === null) return value
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.#plain(member)]))
  }

  #viewOf(node: XmlNode): View {
    if (node.view) return node.view
    const { loose } = this.#site
    return node.nodeType === ELEMENT ? loose.element(builtData(node, this.#shapes()), NO_PAGE) : loose.text(node.value)
  }

  readonly #shapes = once(() => builtShapes(builtElements(this.raw), (label) => this.#site.repeats(label)))
}

function builtElements(value: unknown): XmlNode[] {
  if (value instanceof XmlNode) return value.nodeType === ELEMENT && !value.view ? [value] : []
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(builtElements) : []
}

const METHODS: Readonly<Record<string, (result: XQueryResult) => string>> = {
  xml: (result) => result.xml(),
  html: (result) => result.html(),
  text: (result) => result.items.map(({ words }) => words).join(' '),
  json: (result) => JSON.stringify(result.raw.length > 1 ? result.values() : (result.values()[0] ?? null)),
}

/** XPath's `serialize`. */
export function serialized(
  entries: readonly RawItem[],
  { method = 'xml', ...others }: Record<string, unknown>,
): string {
  const [other] = Object.keys(others)
  if (other !== undefined) throw new UsageError(`The option \`${other}\` of \`serialize()\` is not supported`)
  const write = Object.hasOwn(METHODS, String(method)) && METHODS[String(method)]
  if (!write) throw new UsageError(`Expected the method xml, html, text or json, not \`${method}\``)
  return write(new XQueryResult(entries))
}

const elementsIn = ({ childNodes }: XmlNode): XmlNode[] => childNodes.filter(({ nodeType }) => nodeType === ELEMENT)
const byName = (nodes: readonly XmlNode[]) => groupBy(nodes, ({ nodeName }) => nodeName)

const ownText = ({ childNodes }: XmlNode): string =>
  childNodes.map(({ nodeType, value }) => (nodeType === TEXT ? value : '')).join('')

/** Built elements have no expression to give them a shape. So all those of one name get one shape that fits them. */
function builtShapes(elements: readonly XmlNode[], repeatsOnSite: (label: string) => boolean): Shape[] {
  return [...byName(elements)].map(([label, alike]) => {
    const attributes = [...byName(alike.flatMap((element) => element.attributes)).keys()]
    const reserved = [label, ...attributes].find((name) => name.startsWith('_'))
    if (reserved) throw new UsageError(`Expected a label that does not start with \`_\`, not \`${reserved}\``)
    const fields = [
      ...attributes.map((name) => ({ ...shapeOf(name), isAttribute: true })),
      ...builtShapes(alike.flatMap(elementsIn), repeatsOnSite),
    ]
    const repeats = repeatsOnSite(label) || new Set(alike.map(({ parentNode }) => parentNode)).size < alike.length
    return { ...shapeOf(label, { repeats, fields }), hasValue: fields.length === 0 || alike.some(ownText) }
  })
}

function builtData(node: XmlNode, shapes: readonly Shape[]): DataNode {
  const isElement = node.nodeType === ELEMENT
  const shape = shapes.find(({ label, isAttribute }) => label === node.nodeName && isAttribute !== isElement) as Shape
  const rendering = once(() => verbatimRendering('', '', htmlOf([node])))
  return {
    label: node.nodeName,
    value: isElement ? ownText(node) : node.value,
    attributes: node.attributes.map((attribute) => builtData(attribute, shape.fields)),
    children: elementsIn(node).map((child) => builtData(child, shape.fields)),
    shape,
    get text() {
      return node.words
    },
    get origin() {
      return { rendering: rendering(), start: 0, end: rendering().html.length }
    },
  }
}
