import type { Element, Nodes, Parents, Properties, RootContent } from 'hast'

/** A set of tag names, from a list with spaces. */
export const tags = (names: string): ReadonlySet<string> => new Set(names.split(' '))

const BLOCKS = tags(
  'address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure ' +
    'footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main marquee menu nav ol optgroup option p pre ' +
    'search section summary table tbody td tfoot th thead tr ul xmp',
)
const UNREAD = tags('script style template rt rp head title noscript noembed noframes iframe')
/** The inline styles that hide an element. */
export const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))\b/i
/** The classes and ids that Markdown converters give to a footnote's mark, and to the link back from the note. */
const FOOTNOTE_MARK =
  /(?:^|[ ,])(?:footnote-?(?:ref|reference|back|backref)\b|reversefootnote|(?:user-content-)?fnref|cite_ref)/
const ANCHOR_SIGN = /^\s*[#¶§🔗⚓∞]\ufe0f?\s*$/u
const ANCHOR_CLASS = /anchor|header-?link|heading-?link|hash-?link|permalink/i
const SCREEN_READER_CLASS = /sr-only|visually-?hidden|screen-reader/

/** Shared by the quick parser's elements that have no attributes. Telling it apart is quicker than a look inside. */
export const NO_PROPERTIES: Properties = {}

/** The element begins a new line. */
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
export const isUnread = (element: Element): boolean =>
  UNREAD.has(element.tagName) || isIgnored(element) || isGeneratedMark(element)

/** A footnote's mark (`Oda Quill[1]`) or a heading's anchor (`Staff #`), which a generator adds to the author's text. */
export function isGeneratedMark(element: Element): boolean {
  const { tagName, properties } = element
  if ((tagName !== 'a' && tagName !== 'sup') || properties === NO_PROPERTIES) return false
  if (tagName === 'a' && !(typeof properties.href === 'string' && hasFragment(properties.href))) return false
  const { className = [], id = '', role, dataFootnoteRef, dataFootnoteBackref } = properties
  if ((dataFootnoteRef ?? dataFootnoteBackref) !== undefined) return true
  if (FOOTNOTE_MARK.test(`${className} ${id}`) || /doc-(?:noteref|backlink)/.test(String(role))) return true
  if (tagName === 'sup') return false
  const text = sightedText(element)
  return ANCHOR_SIGN.test(text) || (text.trim() === '' && ANCHOR_CLASS.test(String(className)))
}

const hasFragment = (href: string): boolean => href.includes('#') && /#./.test(href)

/** The text of a node, without what is there only for screen readers. */
function sightedText(node: RootContent): string {
  if (node.type !== 'element') return node.type === 'text' ? node.value : ''
  const isSighted = node.tagName !== 'svg' && !SCREEN_READER_CLASS.test(String(node.properties.className))
  return isSighted ? node.children.map(sightedText).join('') : ''
}

/** The element's own `hidden` or `style` hides it. A browser's search opens `hidden="until-found"`, so that does not. */
export function isHidden({ properties }: Element): boolean {
  if (properties === NO_PROPERTIES) return false
  const { hidden = false, style } = properties
  return (
    (hidden !== false && hidden !== null && hidden !== 'until-found') ||
    (typeof style === 'string' && HIDING_STYLE.test(style))
  )
}

/** The element gives no text: it is unread or hidden. */
export const isUnseen = (element: Element): boolean => isUnread(element) || isHidden(element)

/** The tag and the first class, which the entries of one list mostly share: `div.card`. */
export const signatureOf = ({ tagName, properties: { className } }: Element): string =>
  Array.isArray(className) && className.length > 0 ? `${tagName}.${className[0]}` : tagName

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

/** An element that is in no page, such as the empty cell that pads a short row. */
export const newElement = (tagName: string, children: Element['children'] = []): Element => ({
  type: 'element',
  tagName,
  properties: {},
  children,
})

/** A parent with other children, or the parent itself if they are the same. The page's own tree is never changed. */
export function withChildren<Parent extends Parents>(parent: Parent, children: readonly RootContent[]): Parent {
  const isSame =
    children.length === parent.children.length && children.every((child, at) => child === parent.children[at])
  return isSame ? parent : { ...parent, children }
}
