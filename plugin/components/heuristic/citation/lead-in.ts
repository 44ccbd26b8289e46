import { skipSpace } from '../../../html/scope.ts'
import { anyOf, either, endAt, matchesAt } from '../names/name.ts'
import type { Marked } from './markup.ts'

const TAG =
  /\[(?!\d\+)[^\]\n]{1,24}\](?!\.\n)|【[^】\n]{1,24}】|\(α[-–]?β[^)]{0,12}\)|(?:Invited(?: [tT]alk| [lL]ecture)?|Keynote|Talk|招待講演|基調講演) ?:|(?:Ph\.?D\.?|Master['’]?s|Bachelor['’]?s) [tT]hesis ?[:–-](?= )/
const KINDS = anyOf(`
  Book(?:_[cC]hapter)? Chapter Preprint Poster Article Paper Thesis Talk
  (?:Journal|Conference|Workshop)(?:_[aA]rticle|_[pP]aper|(?!:))
  (?:原著|学術|査読付き?)?論文 著書 解説 総説 (?:口頭|ポスター|学会)発表 (?:招待)?講演 国[際内]会議
  (?:Lead_|First_|Corresponding_|Co-?)[aA]uthor (?:主著|共著|筆頭著?)者?(?!:)
`)
/** The kind of work, before a colon or a quotation, or on a line with no more than its year. */
const KIND = `${KINDS}(?: ?:|(?:\\([^()]{1,12}\\))?(?= ?["“「『])|(?: ?[·•|/,]? ?\\d{4}年?)?(?=\\n))|\\d{4}年? ?[·•|/,]? ?${KINDS}(?=\\n)`
const DATE =
  /(?:[HRS]?\d{1,4}(?:[./-]\d\d?){1,2}(?:[–~-]\d\d?)?|\d{4}年[\d月日]*|(?:令和|平成)[\d元]+年[\d月日]*)[.,:]?(?=\s)/
const MONTH = /(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?, )?\d{4}[.,:]?/
const MONTH_ALONE = /(?:Jan|Febr)uary\n|(?:March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber)\n/
const NUMBER =
  /\(?[A-Z]?\d{1,4}\)\.?|[A-Z]\d{1,3}\.(?= )|\d{1,4}[.:](?!\d)|\d{1,4} ?[-–](?= )|#?\d{1,3}(?=\s[^a-z\d])|\d{4}(?=\n)/u
/** A rule stands for "the same authors". */
const SIGN = /[-–—_]{2,}[.,]?|[-*•・·■□◆◇▶►▪①-⑳]|\p{Extended_Pictographic}\ufe0f?/u
const LEAD_IN = new RegExp(`${either(TAG, KIND, DATE, MONTH, MONTH_ALONE, NUMBER, SIGN)}\\s?`, 'uy')
/** Where both are labelled, what stands above them only repeats them. */
const LABELLED_FIELDS = /\n(?:Authors?: ?[^\n]+\nTitle|Title: ?[^\n]+\nAuthors?):/
const MOST_PARTS = 5
const LONGEST_TAG = 32

/** Where an entry begins, past its badges, number, bullet, tag or date. */
export function skipLeadIn({ text, spans }: Marked): number {
  let at = skipSpace(text, text.includes('\nTitle:') ? Math.max(0, text.search(LABELLED_FIELDS)) : 0)
  for (let part = 0; part < MOST_PARTS; part++) {
    const badge = spans.find(({ role, start, end }) => role === 'aside' && start === at && end - at < LONGEST_TAG)
    if (badge && badge.end < text.length) at = skipSpace(text, badge.end)
    else if (matchesAt(LEAD_IN, text, at)) at = LEAD_IN.lastIndex
    else break
  }
  return at
}

const ONLY_KIND = new RegExp(`^(?:${KIND})\n$`, 'u')

export const isKind = (line: string): boolean => line.length < LONGEST_TAG && ONLY_KIND.test(`${line}\n`)

const KEY =
  /(?:\([^()\n]{1,40}\)|\[[^\]\n]{1,60}\]|[^\s\d]{0,4}\d\S{0,8}(?= )|[ivx]{1,5}[.)]|[^\p{L}\p{N}\s"“「『]{1,3})[.,:]?\s?(?:[-–—|] )?/uy

/** Past what could be a key or a status of any other kind, which it takes sure authors after it to show. */
export const skipKey = (text: string, at: number): number => endAt(KEY, text, at)
