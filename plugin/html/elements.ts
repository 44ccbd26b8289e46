import type { Element, Nodes, Properties } from 'hast'

export const tags = (names: string): ReadonlySet<string> => new Set(names.split(' '))

const BLOCKS = tags(
  'address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure ' +
    'footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main marquee menu nav ol optgroup option p pre ' +
    'search section summary table tbody td tfoot th thead tr ul xmp',
)
const UNREAD = tags('script style template rt rp head title noscript noembed noframes iframe')
const DISPLAY_NONE = /(?:^|;)\s*display\s*:\s*none\b/i

/** Shared by the quick parser's elements that have no attributes. Telling it apart is quicker than a look inside. */
export const NO_PROPERTIES: Properties = {}

export const isBlock = ({ tagName }: Element): boolean => BLOCKS.has(tagName)

export const isCell = ({ tagName }: Element): boolean => tagName === 'td' || tagName === 'th'

export const childElements = ({ children }: Element): Element[] =>
  children.filter((child): child is Element => child.type === 'element')

/** The cells that are written in a row. */
export const cellsOf = (row: Element): Element[] => childElements(row).filter(isCell)

export const isLink = ({ tagName, properties }: Element): boolean => tagName === 'a' && properties.href !== undefined

/** The author has told Parselet to pass over the element, or it holds a listing that Parselet wrote. */
export const isIgnored = ({ properties }: Element): boolean =>
  properties !== NO_PROPERTIES &&
  (properties['parselet-ignore'] ??
    properties.dataParseletIgnore ??
    properties['parselet-list'] ??
    properties.dataParseletList) !== undefined

/** The element is not there at all for an expression. */
export const isUnread = (element: Element): boolean => UNREAD.has(element.tagName) || isIgnored(element)

export function isHidden({ properties }: Element): boolean {
  if (properties === NO_PROPERTIES) return false
  const { hidden, style } = properties
  return (hidden !== undefined && hidden !== false) || (typeof style === 'string' && DISPLAY_NONE.test(style))
}

/** 1 to 6 for a heading, 0 for anything else. */
export function rankOf({ tagName }: Element): number {
  const rank = tagName.length === 2 && tagName[0] === 'h' ? tagName.charCodeAt(1) - 48 : 0
  return rank >= 1 && rank <= 6 ? rank : 0
}

/** The quick parser's stand-in for `position`, which would cost three more objects for each node. */
export interface Located {
  from: number | undefined
  to: number | undefined
}

/** Offsets in the parsed text; undefined for a node that the parser implied or a plugin made. */
export const startOf = (node: Nodes & Partial<Located>): number | undefined => node.from ?? node.position?.start.offset
export const endOf = (node: Nodes & Partial<Located>): number | undefined => node.to ?? node.position?.end.offset

export const newElement = (tagName: string, children: Element['children'] = []): Element => ({
  type: 'element',
  tagName,
  properties: {},
  children,
})
