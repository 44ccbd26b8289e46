import type { Element } from 'hast'
import type { Mark } from '../../../html/reading.ts'
import { isDate, isTitleLabel } from './cues.ts'

/** What an element says that it holds. `cite` is the author's word for it; the others are what a tag or a class hints. */
export type Role = 'cite' | 'title' | 'authors' | 'aside'

const TITLE_CLASS = /(?<!(?:book|journal|sub|conf|venue|container)[-_]?)title|^(?:headline|name)$/i
const VENUE_CLASS = /journal|venue|booktitle|periodical/i
const ASIDE_CLASS =
  /journal|venue|booktitle|periodical|conference|badge|label|abbr|date|year|categor|status|(?:^|[-_,])(?:tag|type|kind|chip|pill)(?:$|,)/i
/** A heading, or a class such as `title`, may hold the authors and the date as well. */
const WHOLE_CITATION = /^[^,.]+[,.][^,.]+[,.].*[,.(] ?(?:19|20)\d\d\)?\.?$/
const QUOTED_CITATION = /^[^"“]{4,}[,.:] ?["“].{8,400}["”].*\b(?:19|20)\d\d\b/
const CITATION = /^[^.:]{0,300}[.:].{8,400}\..{0,300}\b(?:19|20)\d\d\b/s
const WORDS = /\p{L}{2}|\d{4}/u
const VOLUME_AND_PAGES = /\d\)?[,:] ?(?:pp\. ?)?\d+[-–]+\d/
const YEAR_AND_VOLUME = /, (?:19|20)\d\d, \d|\d\)?: ?\d+(?:[-–]\d+)?, (?:19|20)\d\d\b/
const TITLE_LIKE = /["“「]|(?: [^\s,.]+){4}|[ぁ-鿿]{8}/
const NEAR = 400

export function roleOf({ tagName, properties: { className, itemProp } }: Element): Role | undefined {
  if (tagName === 'cite') return 'cite'
  if (tagName === 'code' || tagName === 'abbr') return 'aside'
  if (/^h[1-6]$/.test(tagName)) return 'title'
  if (!className && !itemProp) return undefined
  const names = String(className ?? itemProp)
  if (/author/i.test(names)) return 'authors'
  return TITLE_CLASS.test(names) ? 'title' : ASIDE_CLASS.test(names) ? 'aside' : undefined
}

/** After a heading, a `<cite>` may be in an element whose class calls it the journal. */
export const citesVenue = (
  { element, parent }: Mark,
  earlier: readonly { readonly role: Role | undefined }[],
): boolean =>
  element.tagName === 'cite' &&
  VENUE_CLASS.test(`${element.properties.className} ${parent?.element.properties.className}`) &&
  earlier.some(({ role }) => role === 'title')

/** Some put `<cite>` around the whole citation, and some around the journal or the book that a paper is in. */
export function isMisnamed(role: Role, text: string, start: number, end: number): boolean {
  const [before, inside, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)]
  if (role !== 'cite') return role === 'title' && isNoTitle(inside)
  // An entry may have thousands of these, so only the first is compared with all the text around it.
  const isWhole = CITATION.test(inside) && !WORDS.test(before) && !WORDS.test(before + after.split('\n', 1)[0])
  const followsIn = /[.,"”] [iI]n:? $/.test(before.slice(-'. In: '.length))
  const hasVolume = /^,? (?:[vV](?:ol\.|olume|\.? ?\d)|\d{1,3} ?[(:,] ?\d)/.test(after) || VOLUME_AND_PAGES.test(inside)
  return isWhole || followsIn || (hasVolume && TITLE_LIKE.test(before.slice(-NEAR)))
}

const isNoTitle = (text: string): boolean =>
  WHOLE_CITATION.test(text) ||
  YEAR_AND_VOLUME.test(text) ||
  QUOTED_CITATION.test(text) ||
  isTitleLabel(text.split(':', 1)[0] ?? '') ||
  isDate(text)
