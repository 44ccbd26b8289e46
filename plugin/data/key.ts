// When two texts are equal as keys.
import { resolveUrl } from '../html/url.ts'
import { kept } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { quote } from '../model/wording.ts'

/** Other spellings, by main spelling. */
export type Aliases = Readonly<Record<string, string | readonly string[]>>

/** For each part of a key, the values that it selected. */
type KeyParts = readonly (readonly string[])[]

const PLAIN_WORDS = /^[A-Za-z\d]+(?: [A-Za-z\d]+)*$/
const URL_LIKE = /^(?:[a-z][a-z\d+.-]{0,30}:\/\/|\/\S*$)/i
const QUOTES = /``|''|['`´“”„‟″‘’‚‛′ʼ«»‹›「」『』〝〞〟]/g
const DASHES = /(?<=[^-])-{2,3}(?=[^-])|[‐‑‒–—―−]/g
const UNSEEN = /\p{Default_Ignorable_Code_Point}/gu
// A full-width comma includes its space, so `a，b` must equal `a, b`. No space counts beside such characters.
const NEEDS_NO_SPACE = '[\\p{sc=Han}\\p{sc=Hangul}\\u3001-\\u30ff"()\\[\\],.:;!?]'
const NEEDLESS_SPACE = new RegExp(`(?<=${NEEDS_NO_SPACE}) (?!(?<=\\d[,.] )\\d)| (?=${NEEDS_NO_SPACE})`, 'gu')
const CLOSING_MARKS = /(?<=[^.,。、])[.,。、]+(?="?$)/g

/**
 * One spelling for all the texts that are equal as keys: `Tide  Logs.` gives `tide logs`. It is empty for a blank text.
 */
export function normalKey(text: string): string {
  if (PLAIN_WORDS.test(text)) return text.toLowerCase()
  const trimmed = text.trim()
  if (URL_LIKE.test(trimmed)) return urlKey(trimmed)
  const narrow = trimmed.replace(UNSEEN, '').replace(/[´″]/g, '"').normalize('NFKC').trim()
  if (URL_LIKE.test(narrow)) return urlKey(narrow)
  return caseFolded(narrow)
    .replace(QUOTES, '"')
    .replace(DASHES, '-')
    .replaceAll('〜', '~')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(NEEDLESS_SPACE, '')
    .replace(CLOSING_MARKS, '')
}

const caseFolded = (text: string): string =>
  text.toLowerCase().replaceAll('ß', 'ss').replaceAll('ς', 'σ').replaceAll('i\u0307', 'i')

/** `%7e` and `~` are one character of a URL, and so are `%e5` and `%E5`. */
function urlKey(url: string): string {
  return resolveUrl(url.normalize(), '/').replace(/%([\da-f]{2})/gi, (escaped, hex) => {
    const character = String.fromCharCode(Number.parseInt(hex, 16))
    return /[\w.~-]/.test(character) ? character : escaped.toUpperCase()
  })
}

/** Short texts, such as names and years, come again and again. Titles seldom do. */
const LONGEST_REMEMBERED = 24

/** Key equality under a site's aliases: two texts are equal when `of` gives the same string. */
export class Keys {
  readonly #normal = new Map<string, string>()
  readonly #mains = new Map<string, { readonly spelling: string; readonly key: string }>()

  /** Throws a `UsageError` if one spelling stands for two. */
  constructor(aliases: Aliases = {}) {
    for (const [spelling, others] of Object.entries(aliases)) {
      const main = { spelling, key: normalKey(spelling) }
      for (const alias of [spelling, others].flat()) {
        const key = normalKey(alias)
        const taken = this.#mains.get(key)
        if (taken && taken.key !== main.key) {
          throw new UsageError(
            `aliases: ${quote(alias)} stands for both ${quote(taken.spelling)} and ${quote(spelling)}`,
          )
        }
        if (key && main.key) this.#mains.set(key, taken ?? main)
      }
    }
  }

  /** Empty for a blank text, which equals nothing. */
  of(text: string): string {
    const key = text.length > LONGEST_REMEMBERED ? normalKey(text) : kept(this.#normal, text, () => normalKey(text))
    return (this.#mains.size > 0 && this.#mains.get(key)?.key) || key
  }

  /** One string for a key of several parts, or nothing if every part is missing. */
  ofParts(parts: KeyParts): string | undefined {
    if (parts.length === 1) return this.#ofList(parts[0] as readonly string[]) || undefined
    const keys = parts.map((values) => this.#ofList(values))
    return keys.some(Boolean) ? keys.join('\n') : undefined
  }

  /** The main spelling if the text has one, else the text. */
  spelling(text: string): string {
    return (this.#mains.size > 0 && this.#mains.get(normalKey(text))?.spelling) || text
  }

  // Tabs and line breaks can separate keys, since no normal key has one.
  #ofList(values: readonly string[]): string {
    if (values.length === 1) return this.of(values[0] as string)
    const keys = values.map((value) => this.of(value))
    return keys.filter(Boolean).join('\t')
  }
}
