// What HTML says about each tag and each attribute.

import type { Properties } from 'hast'
import { find, html, type Info, normalize, svg } from 'property-information'

/** What HTML's tree construction needs to know of a tag, as bits. */
export const [
  VOID,
  RAW_TEXT,
  IN_HEAD,
  FORMATTING,
  SPECIAL,
  CLOSES_P,
  SCOPE_EDGE,
  HEADING,
  TABLE_PART,
  HOLDS_ROWS,
  RARE,
] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024] as const

/** Not a tag's trait but an open element's: it and all in it go into the tree. */
export const KEPT = 2048

const CONTAINERS =
  'address article aside blockquote center dd details dir div dl dt fieldset figcaption figure footer form header ' +
  'hgroup hr li main menu nav ol p pre section summary ul'
const HEADINGS = 'h1 h2 h3 h4 h5 h6'
const TABLE_PARTS = 'caption col colgroup tbody td tfoot th thead tr'
const RAW = 'iframe noframes script style textarea title'

const TRAITS: readonly (readonly [number, string])[] = [
  [VOID, 'area base br col embed hr img input link meta param source track wbr'],
  [RAW_TEXT, RAW],
  [IN_HEAD, 'base link meta noframes script style title'],
  [FORMATTING, 'a b big code em font i nobr s small strike strong tt u'],
  [SPECIAL, `${CONTAINERS} ${HEADINGS} ${TABLE_PARTS} ${RAW} body button head html noscript select table`],
  [CLOSES_P, `${CONTAINERS} ${HEADINGS}`],
  [SCOPE_EDGE, 'caption html table td th'],
  [HEADING, HEADINGS],
  [TABLE_PART, TABLE_PARTS],
  [HOLDS_ROWS, 'colgroup table tbody tfoot thead tr'],
  // Each has rules of its own, which are left to the standard parser.
  [
    RARE,
    'applet basefont bgsound dialog frame frameset image keygen listing marquee math noembed object plaintext rtc ' +
      'search template xmp',
  ],
]

export interface Tag {
  readonly name: string
  readonly traits: number
}

/** SVG's shapes and groups: the tags that have no other spelling, and that never break out of it. */
export const PLAIN_SVG: ReadonlySet<string> = new Set(
  'circle defs desc ellipse g line mask path polygon polyline rect stop svg symbol text title tspan use'.split(' '),
)

const KNOWN = new Map<string, Tag>()
for (const [trait, names] of [...TRAITS, [0, 'span sub sup'] as const]) {
  for (const name of names.split(' ')) KNOWN.set(name, { name, traits: trait | (KNOWN.get(name)?.traits ?? 0) })
}

export function tagNamed(written: string): Tag {
  const known = KNOWN.get(written)
  if (known) return known
  const name = written.toLowerCase()
  return KNOWN.get(name) ?? { name, traits: /^[A-Za-z][A-Za-z\d:-]*$/.test(written) ? 0 : RARE }
}

const LONGEST_CODED = 5

/** A number for a short name of letters, in either case, and a heading's digit; -1 for any other. */
function codeOf(text: string, start: number, end: number): number {
  let code = end - start > LONGEST_CODED ? -1 : 0
  for (let at = start; at < end && code >= 0; at++) {
    const unit = text.charCodeAt(at)
    const letter = unit | 32
    code = letter >= 97 && letter <= 122 ? code * 64 + letter - 96 : unit >= 49 && unit <= 54 ? code * 64 + unit : -1
  }
  return code
}

const BY_CODE = new Map([...KNOWN].map(([name, tag]) => [codeOf(name, 0, name.length), tag]))
BY_CODE.delete(-1)

/** The tag whose name is a range of the page. Most are found without cutting the name out. */
export const tagAt = (html: string, start: number, end: number): Tag =>
  BY_CODE.get(codeOf(html, start, end)) ?? tagNamed(html.slice(start, end))

type Value = Properties[string]

const ONE_WORD = /^\S+$/

/** Most of a site's attributes have these names, which are then looked up only once. */
const COMMON = new Map(
  'alt class href id lang parselet rel src style'.split(' ').map((name) => [name, find(html, name)]),
)

/** Turns one page's attributes into hast properties, as rehype-parse does. */
export class PropertyMaker {
  private readonly known = { html: new Map<string, Info | null>(), svg: new Map<string, Info | null>() }

  /** False if the attribute is one that only the standard parser gets right: a repeated or oddly named one. */
  add(properties: Properties, name: string, value: string, inSvg: boolean): boolean {
    const known = inSvg ? this.known.svg : this.known.html
    let info = (!inSvg && COMMON.get(name)) || known.get(name)
    if (info === undefined) {
      const isPlain = /^[!-~]+$/.test(name) && !(name.toLowerCase() in Object.prototype)
      info = isPlain ? find(inSvg ? svg : html, name.toLowerCase()) : null
      known.set(name, info)
    }
    if (!info || properties[info.property] !== undefined) return false
    properties[info.property] = converted(info, value)
    return true
  }
}

function converted(info: Info, value: string): Value {
  if (!info.spaceSeparated && !info.commaSeparated && !info.commaOrSpaceSeparated) return primitive(info, value)
  if (info.property === 'className' && ONE_WORD.test(value)) return [value]
  const trimmed = value.trim()
  if (trimmed === '') return []
  const items = info.spaceSeparated ? trimmed.split(/[ \t\n\r\f]+/) : listItems(info, trimmed)
  return info.number || info.boolean ? items.map((item) => primitive(info, item) as string | number) : items
}

function listItems({ commaSeparated }: Info, list: string): string[] {
  const items = list
    .replace(/,$/, '')
    .split(',')
    .map((item) => item.trim())
  return commaSeparated
    ? items
    : items
        .join(' ')
        .trim()
        .split(/[ \t\n\r\f]+/)
        .filter(Boolean)
}

function primitive({ number, boolean, overloadedBoolean, property }: Info, value: string): Value {
  if (number && value && !Number.isNaN(Number(value))) return Number(value)
  return (boolean || overloadedBoolean) && (value === '' || normalize(value) === normalize(property)) ? true : value
}
