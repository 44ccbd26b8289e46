import type { Element } from 'hast'
import { isBlock, isCell, isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { firstIndex } from '../../../model/collections.ts'
import type { Range } from '../../../model/origin.ts'
import { YEAR } from '../../../model/year.ts'
import { matchesOf } from '../../exact/values/window.ts'
import type { Tokenised } from './tokens.ts'

/** Tokens that an element, a pair of quotes or a pair of brackets sets apart, from `first` up to but not `after`. */
export interface Region {
  readonly kind: string
  readonly first: number
  readonly after: number
}

const TAGS: Readonly<Record<string, string>> = {
  ...{ b: 'bold', strong: 'bold', i: 'italic', em: 'italic', u: 'underline', ins: 'underline', q: 'quotes' },
  ...{ cite: 'cite', small: 'small', code: 'badge', abbr: 'badge', button: 'badge', time: 'date', span: 'span' },
  ...{ font: 'span', dt: 'term', summary: 'term', papertitle: 'title', blockquote: 'abstract' },
}
/** What a class such as `pub-title` says of an element. The first that fits counts. */
const CLASSES: readonly (readonly [string, RegExp])[] = [
  ['authors', /author/i],
  ['venue', /journal|venue|book-?title|periodical|conf|container/i],
  ['title', /(?<!sub)title|^(?:headline|name)$/i],
  ['abstract', /abstract|summary|desc/i],
  ['date', /date|year/i],
  ['badge', /badge|label|abbr|categor|status|btn|button|award|links|(?:^|[-_,])(?:tag|type|kind|chip|pill)s?(?:$|,)/i],
]
const STYLES = /(bold|weight: ?[6-9])|italic/i

/** Each opener has its closer at the same place. The first four are brackets, and the others quotes. */
const OPENERS = '([【〔“„«「｢〈『《‘`'
const CLOSERS = ")]】〕”“»」｣〉』》’'"
const BRACKET_KINDS = ['parentheses', 'brackets', 'brackets', 'brackets']
const BOOK_QUOTES = '『《'
const QUOTE_OR_BRACKET = /[()[\]【】〔〕“”„«»「」｢｣〈〉『』《》‘’`'"]/g
const DEEPEST = 4

/** The regions of an entry. One that takes in the whole entry sets nothing apart, unless it is `<cite>`, quotes or a link. */
export function regionsOf(scope: Scope, entry: Tokenised): Region[] {
  const { tokens } = entry
  const regions: Region[] = []
  const add = (kind: string, { start, end }: Range): void => {
    const first = firstIndex(0, tokens.length, (at) => (tokens[at] as Range).end > start)
    const after = firstIndex(first, tokens.length, (at) => (tokens[at] as Range).start >= end)
    const last = regions.at(-1)
    const isRepeated = last?.kind === kind && last.first === first && last.after === after
    const isAll = after - first === tokens.length && kind !== 'cite' && kind !== 'quotes' && kind !== 'link'
    if (after > first && !isRepeated && !isAll) regions.push({ kind, first, after })
  }
  for (const mark of scope.marks) {
    if (mark.start === mark.end) continue
    const range = { start: scope.startOf(mark), end: scope.endOf(mark) }
    const [byTag, byClass] = [kindByTag(mark.element), kindByClass(mark.element)]
    if (byClass) add(byClass, range)
    if (byTag === 'cite' && isMisused(mark, range, entry.text, regions)) add('italic', range)
    else if (byTag && !(byClass && (byTag === 'span' || byTag === 'block'))) add(byTag, range)
  }
  for (const pair of pairsOf(entry.text)) add(pair.kind, pair)
  return regions
}

function kindByTag(element: Element): string | undefined {
  const { tagName } = element
  if (isLink(element)) return 'link'
  if (Object.hasOwn(TAGS, tagName)) return TAGS[tagName]
  if (/^h[1-6]$/.test(tagName)) return 'heading'
  return isCell(element) || isBlock(element) ? 'block' : undefined
}

function kindByClass({ properties: { className, itemProp, style } }: Element): string | undefined {
  if (!className && !itemProp && !style) return undefined
  const names = String(itemProp ?? className ?? '')
  const named = CLASSES.find(([, pattern]) => pattern.test(names))?.[0]
  const styled = named ? null : STYLES.exec(`${names} ${style}`)
  return named ?? (styled ? (styled[1] ? 'bold' : 'italic') : undefined)
}

const WHOLE_CITATION = new RegExp(`^[^.:]{0,300}[.:].{8,400}\\..{0,300}\\b${YEAR}\\b`, 's')
const WORDS = /\p{L}{2}|\d{4}/u
const VOLUME = /^,? (?:[vV](?:ol\.|olume|\.? ?\d)|\d{1,3} ?[(:,] ?\d)/
const VOLUME_AND_PAGES = /\d\)?[,:] ?(?:pp\. ?)?\d+[-–]+\d/
const LIKE_A_TITLE = /["“「]|(?: [^\s,.]+){4}|[ぁ-鿿]{8}/
const NEAR = 400

/** `<cite>` marks the title, but some pages put it around the whole citation, or around the journal or the book. */
function isMisused(
  { element, parent }: Mark,
  { start, end }: Range,
  text: string,
  earlier: readonly Region[],
): boolean {
  const [before, inside, after] = [
    text.slice(Math.max(0, start - NEAR), start),
    text.slice(start, end),
    text.slice(end, end + NEAR),
  ]
  const isNamedVenue = kindByClass(element) === 'venue' || (parent && kindByClass(parent.element) === 'venue')
  return (
    (WHOLE_CITATION.test(inside) && !WORDS.test(before + after.split('\n', 1)[0])) ||
    /[.,"”] [iI]n:? $/.test(before) ||
    ((VOLUME.test(after) || VOLUME_AND_PAGES.test(inside)) && LIKE_A_TITLE.test(before)) ||
    (isNamedVenue === true && earlier.some(({ kind }) => kind === 'heading' || kind === 'title'))
  )
}

/** The pairs of quotes and of brackets in a text, with their marks. */
export function pairsOf(text: string): (Range & { readonly kind: string })[] {
  const pairs: (Range & { kind: string })[] = []
  const open: number[] = []
  for (const { 0: mark, index: at } of matchesOf(QUOTE_OR_BRACKET, text)) {
    const depth = open.findLastIndex((start) => closes(text, start, at))
    if (depth >= 0) {
      const start = open.splice(depth)[0] as number
      const opener = text.charAt(start)
      const kind = BRACKET_KINDS[OPENERS.indexOf(opener)] ?? (BOOK_QUOTES.includes(opener) ? 'bookQuotes' : 'quotes')
      pairs.push({ kind, start, end: at + 1 })
    } else if (OPENERS.includes(mark) ? text[at - 1] !== '`' : `"'”`.includes(mark) && mayOpen(text, at)) {
      if (open.push(at) > DEEPEST) open.shift()
    }
  }
  return pairs.sort((a, b) => a.start - b.start)
}

const isAlphanumeric = (character: string | undefined): boolean => /[A-Za-zÀ-ž\d]/.test(character ?? '')

/** A straight quote opens where no word ends at it. The mark in `ICML '19` is an apostrophe. */
const mayOpen = (text: string, at: number): boolean =>
  !isAlphanumeric(text[at - 1]) && !(text[at] === "'" && /^\d\d\b|^\s/.test(text.slice(at + 1, at + 4)))

/** People mix the kinds of double quotes, so any of them closes another where a word does not begin at it. */
function closes(text: string, start: number, at: number): boolean {
  const [opener, mark] = [text.charAt(start), text.charAt(at)]
  const beginsWord = /[\s"“(]/.test(text.charAt(at - 1)) && /[^\s,.;:]/.test(text.charAt(at + 1))
  if (opener === '"' && text.startsWith("''", at)) return true
  if ('"“”„'.includes(opener)) return '"“”'.includes(mark) && (!beginsWord || (mark === '”' && opener === '“'))
  // The marks in `don't` and `the keepers' ledgers` are apostrophes.
  if ("'‘`".includes(opener))
    return (
      (opener === '`' ? `'’"` : "'’").includes(mark) &&
      !isAlphanumeric(text[at + 1]) &&
      !(text[at - 1] === 's' && /^ [a-z]/.test(text.slice(at + 1, at + 3)))
    )
  return CLOSERS[OPENERS.indexOf(opener)] === mark
}
