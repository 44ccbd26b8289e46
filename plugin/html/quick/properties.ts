import type { Properties } from 'hast'
import { find, html, type Info, normalize, svg } from 'property-information'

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
