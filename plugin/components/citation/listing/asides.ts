import { isLink } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { hasLetterOrDigit } from '../../../model/characters.ts'
import { columnsOf, isYearLabel } from '../../entries/labels.ts'
import { isDated } from '../../entries/likeness.ts'
import { anyOf, either } from '../../people/name.ts'
import { isLabel } from '../cues.ts'

const KIND = anyOf(`
  publications papers articles preprints talks presentations posters books chapters theses patents reports proceedings
  journals conferences workshops manuscripts
`)
const KIND_IN_CJK = anyOf('論文誌? 発表 講演 著書 書籍 国際会議 国内会議 国内学会 研究会 特許 解説 総説 業績 その他')
// No letter. `\P{L}` is very slow to compile where case is ignored.
const SIGN = '[^A-Za-zÀ-ӿぁ-ヺ一-鿿가-힣]'
const SECTION = new RegExp(
  `^${SIGN}{0,3}${either(`(?:[a-z&/-]+ ){0,3}${KIND}`, `[査読付きあり有無なし学術原著国内際口頭招待会ポスター雑誌・]{0,8}${KIND_IN_CJK}`)}(?: ?[(（][^)）]{1,16}[)）])?(?:(?!\\d)${SIGN}){0,2}$`,
  'i',
)

/** `2019`, `Journal articles`, `査読付き論文`. */
export const isSectionLabel = (text: string): boolean => isYearLabel(text) || (text.length < 60 && SECTION.test(text))

/** A row such as `Title`, `Authors`, `Year` whose cells are not marked as headers. */
export const isHeaderRow = (text: string): boolean =>
  text.length < 120 &&
  text.split('\n').filter(isLabel).length > 1 &&
  !isDated(text) &&
  text.split('\n').every((cell) => cell.length < 32)

const CAPTION =
  /\b(?:pdf|code|slides?|video|poster|paper|bib(?:tex)?|doi|arxiv|link|web(?:site)?|project|data|abstract|supp\w*|replication|version|access|view|top|back)\b|リンク|戻る|先頭|資料|スライド/i
const LONGEST_CAPTION = 32

/** Nothing but links such as `PDF` and `Back to top`. */
export function isCaptions(part: Scope): boolean {
  if (part.text.length > 4 * LONGEST_CAPTION) return false
  const links = part.marks.filter(({ element }) => isLink(element))
  let at = 0
  for (const link of links) {
    if (hasLetterOrDigit(part.text.slice(at, part.startOf(link)))) return false
    at = part.endOf(link)
    if (at - part.startOf(link) > LONGEST_CAPTION) return false
  }
  return links.length > 0 && !hasLetterOrDigit(part.text.slice(at)) && CAPTION.test(part.text)
}

const ANNOUNCED =
  /^(?:(?:Abstract|Summary|Full text|BibTeX|概要|要旨)(?:\n| ?[:：.])|@\w+ ?\{|(?:Last )?(?:updated?|modified)\b|最終更新|Copyright|©|\(?[*†‡#] ?:? ?(?:denotes|indicates|equal|correspond|co-first))/i
const ABOUT_THE_PAGE = /\b(?:[mM]y|[oO]ur)\b.{0,30}\b(?:papers|publications|Scholar)\b|(?:です|ます|ください)[。．.]/
const PROSE_WORD =
  /\b(?:[wW]e|[oO]ur|I(?= [a-z])|[tT]h(?:is|ese|at)|[iI]t|is|are|was|were|which|has|have)\b|(?:[すいあ]る|[しっれ]た)[。．]/g
const QUOTED_TITLE = /^(?:.{0,80}[,.:，：] ?)?["“「『]/
const SHORTEST_ABSTRACT = 160
const FEWEST_PROSE_WORDS = 3
/** A citation has its date near one end. */
const DATE_FROM_START = 120
const DATE_FROM_END = 60

/** An abstract, a BibTeX record, an introduction or a footer. */
export function isProse(part: Scope): boolean {
  const line = part.text.split('\n', 1)[0] ?? ''
  if (ANNOUNCED.test(part.text)) return true
  if (isDated(line.slice(0, DATE_FROM_START)) || isDated(line.slice(-DATE_FROM_END)) || QUOTED_TITLE.test(line))
    return false
  // A title that is set apart may have its abstract run in.
  if (part.marks.some((mark) => part.startOf(mark) === 0 && part.endOf(mark) > 0 && part.endOf(mark) < line.length))
    return false
  if (ABOUT_THE_PAGE.test(line) && !isDated(part.text)) return true
  return columnsOf(line) >= SHORTEST_ABSTRACT && (line.match(PROSE_WORD)?.length ?? 0) >= FEWEST_PROSE_WORDS
}
