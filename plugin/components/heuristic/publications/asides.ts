import { isLink } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { hasLetterOrDigit } from '../../../model/characters.ts'
import { isLabel } from '../citation/cues.ts'
import { columnsOf } from '../entries/labels.ts'
import { isDated } from '../entries/likeness.ts'

/** A row such as `Title`, `Authors`, `Year` whose cells are not marked as headers. */
export const isHeaderRow = (text: string): boolean =>
  text.length < 120 &&
  text.split('\n').filter(isLabel).length > 1 &&
  !isDated(text) &&
  text.split('\n').every((cell) => cell.length < 32)

const CAPTION =
  /\b(?:pdf|code|slides?|video|poster|paper|bib(?:tex)?|doi|arxiv|link|web(?:site)?|project|data|abstract|supp\w*|replication|version|access|view|top|back)\b|リンク|戻る|先頭|資料|スライド/i
const FILE_SIZE = /[\d.,]+ ?[KM]i?B/i
const LONGEST_CAPTION = 32

const FILLER =
  /\b(?:the|to|of|and|here|full|text|page|download|read|more|published|accepted|manuscript|online|final|open|materials?|files?)\b/i
const EXPECTED = new RegExp(`${CAPTION.source}|${FILLER.source}|[^A-Za-zぁ-鿿]`, 'gi')
/** `Distributed video coding` is a title, for all that one of its words could be a caption. */
const MOST_OTHER_COLUMNS = 12

/** Nothing but links such as `PDF` and `Back to top`. */
export function isCaptions(part: Scope, mostOtherColumns = MOST_OTHER_COLUMNS): boolean {
  if (part.text.length > 4 * LONGEST_CAPTION) return false
  const links = part.marks.filter(({ element }) => isLink(element))
  let at = 0
  for (const link of links) {
    if (hasLetterOrDigit(part.text.slice(at, part.startOf(link)))) return false
    at = part.endOf(link)
    const words = part.text.slice(part.startOf(link), at)
    if (words.length > LONGEST_CAPTION || columnsOf(words.replace(EXPECTED, '')) > mostOtherColumns) return false
  }
  return links.length > 0 && !hasLetterOrDigit(part.text.slice(at).replace(FILE_SIZE, '')) && CAPTION.test(part.text)
}

const ABSTRACT = /^(?:Abstract|Summary|Full text|BibTeX|概要|要旨)(?:\n| ?[:：.])/i
/** An abstract is also a kind of work, and then its date is near. */
const ENDS_AS_CITATION = /^.{0,240}[,.(] ?(?:[^ ,.]+ ){0,4}\(?(?:19|20)\d\d\b.{0,24}$/
const ANNOUNCED =
  /^(?:@\w+ ?\{|Last (?:updated?|modified)\b|(?:updated?|modified)(?: ?:| (?:on )?(?:[a-z]+\.? )?\d)|最終更新|Copyright (?:©|\(c\)|\d|notice)|©|\(?[*†‡#] ?:? ?(?:denotes|indicates|equal|correspond|co-first))/i
const ABSTRACT_CLASS = /^(?:\w+[-_])?abstract$/i
const OPENS_ABSTRACT =
  /^(?:(?:(?:Here,? w|W)e|(?:In t|T)his (?:paper|work|study|article),?) [a-z]+ (?:[a-z]+ ).{30,}\.$|本(?:研究|稿|論文|発表)で?は)/
const ABOUT_THE_PAGE = /\b(?:[mM]y|[oO]ur)\b.{0,30}\b(?:papers|publications|Scholar)\b|(?:です|ます|ください)[。．.]/
const PROSE_WORD =
  /\b(?:[wW]e|[oO]ur|I(?= [a-z])|[tT]h(?:is|ese|at)|[iI]t|is|are|was|were|which|has|have)\b|(?:[すいあ]る|[しっれ]た)[。．]/g
const QUOTED_TITLE = /^(?:.{0,80}[,.:，：] ?)?["“「『]/
const SHORTEST_ABSTRACT = 160
const FEWEST_PROSE_WORDS = 3
/** A citation has its date near one end. */
const DATE_FROM_START = 120
const DATE_FROM_END = 60

export const isAbstract = (text: string): boolean => ABSTRACT.test(text) && !ENDS_AS_CITATION.test(text)

/** An abstract, a BibTeX record, an introduction or a footer. */
export function isProse(part: Scope): boolean {
  const line = part.text.split('\n', 1)[0] ?? ''
  if (isAbstract(part.text) || ANNOUNCED.test(part.text) || OPENS_ABSTRACT.test(line)) return true
  if (isDated(line.slice(0, DATE_FROM_START)) || isDated(line.slice(-DATE_FROM_END)) || QUOTED_TITLE.test(line))
    return false
  if (ABSTRACT_CLASS.test(String(part.element?.properties.className))) return true
  // A title that is set apart may have its abstract run in.
  if (part.marks.some((mark) => part.startOf(mark) === 0 && part.endOf(mark) > 0 && part.endOf(mark) < line.length))
    return false
  if (ABOUT_THE_PAGE.test(line) && !isDated(part.text)) return true
  return columnsOf(line) >= SHORTEST_ABSTRACT && (line.match(PROSE_WORD)?.length ?? 0) >= FEWEST_PROSE_WORDS
}
