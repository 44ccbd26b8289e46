// Holds a page's data against the page as it is finally written. A transform may have put a password on the page, or
// disguised an address, and what a reader cannot see there must not be published anywhere else.
import { decodeHTML } from 'entities/decode'
import { groupBy } from '../model/collections.ts'
import { kept, once } from '../model/lazy.ts'
import type { DataNode, Page } from '../model/page.ts'

/** A page with only the data that may be published, and the nodes that were taken from it. */
export interface HeldPage {
  readonly page: Page
  readonly withheld: readonly DataNode[]
}

const UNSEEN =
  /<!--[\s\S]*?(?:-->|$)|<(script|style|template)\b[\s\S]*?(?:<\/\1>|$)|<\/?[a-z!](?:"[^"]*"|'[^']*'|[^"'<>])*>/gi
const ATTRIBUTE_VALUE = /\s[\w-]+\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))/g
/** `&#64;` for `@` or `&#111;` for `o` reads the same, but is written only to hide an address from programs. */
const NUMERIC_REFERENCE = /&#(x[\da-f]+|\d+);?/gi
/** Typographic transforms make `©` of `(c)`, `™` of `(tm)` and `×` of `x`. */
const SIGNS = /\((?:c|r|p|tm)\)|[©®™＠]/gi

/** The letters, digits and `@` of a text, which neither a minifier nor a typographic transform changes. */
export const lettersOf = (text: string): string =>
  text
    .replace(SIGNS, '')
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('×', 'x')
    .replace(/[^\p{L}\p{N}@]/gu, '')

/** The same for a piece of HTML, with its character references decoded unless they disguise it. */
export const lettersOfHtml = (html: string): string =>
  lettersOf(decodeHTML(html.replace(NUMERIC_REFERENCE, (found, code) => (isDisguise(Number(`0${code}`)) ? '' : found))))

const isDisguise = (code: number): boolean => code < 128 && /[a-z\d@]/i.test(String.fromCharCode(code))

/** The letters that a reader of a page sees. */
export const visibleLetters = (html: string): string => lettersOfHtml(html.replace(UNSEEN, ''))

/** Takes from a page's data what `written`, the page after every transform, no longer shows. */
export function heldAgainst(page: Page, written: string): HeldPage {
  if (page.data.length === 0 || written === page.rendering.html) return { page, withheld: [] }
  const comparison = new Comparison(page.rendering.html, written)
  const data = comparison.shown(page.data, false)
  return { page: comparison.withheld.length > 0 ? { ...page, data } : page, withheld: comparison.withheld }
}

class Comparison {
  readonly withheld: DataNode[] = []
  /** Each counts a text: in what a reader sees before and after, in the attributes that were lost, and anywhere after. */
  readonly #before: Counter
  readonly #after: Counter
  readonly #inLostAttributes: Counter
  readonly #anywhereAfter: Counter

  constructor(before: string, after: string) {
    this.#before = counterIn(() => visibleLetters(before))
    this.#after = counterIn(() => visibleLetters(after))
    this.#anywhereAfter = counterIn(() => lettersOfHtml(after))
    this.#inLostAttributes = counterIn(() => {
      const present = new Set(attributeValuesOf(after))
      return attributeValuesOf(before)
        .filter((value) => !present.has(value))
        .map(lettersOfHtml)
        .join(' ')
    })
  }

  /** The nodes without what is gone. `isIntact` says that the page still has the whole text which these nodes were read from. */
  shown(nodes: readonly DataNode[], isIntact: boolean): DataNode[] {
    return nodes.flatMap((node) => {
      if (node.children.length > 0 || node.attributes.length > 0)
        return this.#shownRecord(node, isIntact || this.#isShown(node.text))
      if (!this.#isGone(node, isIntact)) return node
      this.withheld.push(node)
      return []
    })
  }

  /** A record goes whole once nothing of its own text is left, even if the heading above it is. */
  #shownRecord(node: DataNode, isIntact: boolean): DataNode | DataNode[] {
    const count = this.withheld.length
    const [attributes, children] = [this.shown(node.attributes, isIntact), this.shown(node.children, isIntact)]
    const losesValue = node.value !== '' && this.#isGone({ ...node, text: node.value }, isIntact)
    if (losesValue) this.withheld.push(node)
    if (this.withheld.length === count) return node
    const { start, end } = node.origin
    const isOwn = ({ text, origin }: DataNode): boolean =>
      lettersOf(text) !== '' && origin.start >= start && origin.end <= end
    const value = losesValue ? '' : node.value
    return value !== '' || [...attributes, ...children].some(isOwn) ? { ...node, value, attributes, children } : []
  }

  #isShown(text: string): boolean {
    const letters = lettersOf(text)
    return letters === '' || this.#after(letters) > 0
  }

  #isGone({ text, value, shape }: DataNode, isIntact: boolean): boolean {
    // A name may stand in other records too, so where its own record has changed, its occurrences are counted.
    const isTextGone = !isIntact && !(shape.repeats && this.#isShown(text)) && this.#isRarer(text)
    if (isTextGone || value === text) return isTextGone
    // Transforms move the site's own files, such as images. Their addresses are no secret.
    const letters = value.startsWith('/') ? '' : lettersOf(value)
    return letters !== '' && this.#inLostAttributes(letters) > 0 && this.#anywhereAfter(letters) === 0
  }

  /** Reading leaves out footnote marks, so a text that is not in the page as one stretch is compared word by word. */
  #isRarer(text: string): boolean {
    const parts = this.#before(lettersOf(text)) > 0 ? [text] : text.split(/\s+/)
    return parts.map(lettersOf).some((letters) => this.#after(letters) < this.#before(letters))
  }
}

const attributeValuesOf = (html: string): string[] =>
  Array.from(html.matchAll(ATTRIBUTE_VALUE), ([, double, single, bare = '']) => double ?? single ?? bare)

/** Tells how often a part occurs in one text. The empty part never does. */
type Counter = (part: string) => number

const PIECE_LENGTH = 5
const SCANS_BEFORE_INDEX = 100

/** A few parts are found by scanning. For more, an index of the text's pieces keeps the work linear. */
function counterIn(textOf: () => string): Counter {
  const text = once(textOf)
  const piecesOf = (whole: string): string[] =>
    Array.from({ length: whole.length - PIECE_LENGTH + 1 }, (_, at) => whole.slice(at, at + PIECE_LENGTH))
  const index = once(() => groupBy(piecesOf(text()).keys(), (at) => text().slice(at, at + PIECE_LENGTH)))
  const lookUp = (part: string): number => {
    const places = piecesOf(part).map((piece) => index().get(piece) ?? [])
    const rarest = places.reduce((best, each) => (each.length < best.length ? each : best))
    const shift = places.indexOf(rarest)
    return rarest.filter((at) => at >= shift && text().startsWith(part, at - shift)).length
  }
  const scan = (part: string): number => {
    let count = 0
    for (let at = text().indexOf(part); at >= 0; at = text().indexOf(part, at + 1)) count++
    return count
  }
  const counts = new Map([['', 0]])
  const isIndexed = (part: string): boolean => counts.size > SCANS_BEFORE_INDEX && part.length >= PIECE_LENGTH
  return (part) => kept(counts, part, () => (isIndexed(part) ? lookUp(part) : scan(part)))
}

/** Shorter texts, such as `12`, stand in many pages by chance. */
const SHORTEST_SECRET = 4

/**
 * Makes a function that finds a withheld node whose text a file shows. What is public data elsewhere is no
 * secret, and neither is what the file's `own` templates say.
 */
export function secretFinder(
  pages: readonly HeldPage[],
): (text: string, own?: readonly string[]) => DataNode | undefined {
  const valuesOf = (node: DataNode): string[] => [
    node.value,
    ...[...node.attributes, ...node.children].flatMap(valuesOf),
  ]
  const inPublicData = counterIn(() =>
    pages
      .flatMap(({ page }) => page.data.flatMap(valuesOf))
      .map(lettersOf)
      .join(' '),
  )
  const secrets = pages
    .flatMap(({ withheld }) => withheld)
    .flatMap((node) => [...new Set([node.value, node.text].map(lettersOf))].map((letters) => ({ node, letters })))
    .filter(({ letters }) => letters.length >= SHORTEST_SECRET && inPublicData(letters) === 0)
  return (text, own = []) => {
    const inText = counterIn(() => `${visibleLetters(text)} ${lettersOfHtml(text)}`)
    const inOwn = counterIn(() => own.map(lettersOfHtml).join(' '))
    return secrets.find(({ letters }) => inText(letters) > 0 && inOwn(letters) === 0)?.node
  }
}
