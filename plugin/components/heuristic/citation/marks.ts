import { either, matchesAt } from '../names/name.ts'

const WIDE = '[\\u2e80-\\u9fff]'
const YEAR = '(?:1[5-9]|20)\\d\\d[a-z]?'

/** Punctuation that could end a field. */
const MARK = either(
  /[\n;?!"“”„«»‘「」『』《》〈〉｢｣【】、。､｡|`]/,
  /\[(?!\d\+\d)|\](?<!\d\+\d\])/,
  // Not the brackets of `Cu(II)`, `[2+2]` and TeX, the comma of `1,200`, the colon of a URL or the dot of `Node.js`.
  /(?<![A-Za-z\\])\((?!\d\+\d)|(?<!\\)\((?![\w+]{1,3}\))|\)(?<![A-Za-z]\(\w{1,3}\)|\d\+\d\)|\\\))/,
  /,(?!\d{3}\b(?<=\b\d\d?,\d{3}))/,
  /:(?!\/\/)/,
  `\\.(?![A-Za-z\\d]| d\\.)|(?<=${WIDE}|[\\])])\\.|(?<=[a-z]{2})\\.(?=[A-Z](?:[a-z ]|[A-Z]+ ))|(?<=[A-Z]{4}|\\d)\\.(?=[A-Z][a-z]{2})`,
  // Not an apostrophe.
  /(?<![A-Za-zÀ-ž])['’](?!\d\d\b)|['’](?![A-Za-zÀ-ž\d])/,
  // Slashes and dashes that stand apart.
  `(?<=${WIDE})/(?=${WIDE}|\\d)|(?<= )(?:--?|//|[–—/·•])(?= )|(?<=[?!])—+|(?<=\\])//`,
)

/** What often begins a field after no more than a space. */
const FIELD_START = either(
  /with [A-Z]|(?<![eE]dited |[tT]ranslated )by [A-Z]/,
  /(?<=[a-z]{3} )(?:[A-Z]\. ?)+[A-Z][a-z]+(?:,| and) [A-Z]\./,
  /In (?:Proc|[A-Z]\.)|in Proc|Proc[.e](?!ss|du)|Title:/,
  /(?<=[a-z]{4} )(?<!(?:from|with|[a-z]an|ish|ese|onal|onic|ican) )(?:(?:International )?Journal (?:of|on) |(?:IEEE|ACM) Trans)/,
  /https?:|[Vv]ol\b|[Nn]o\. ?\d|pp\b|doi\b|DOI|arXiv|第 ?\d/,
  `${YEAR}[.,]? ?(?:$|\\n)`,
  `(?<=(?:${WIDE}|${WIDE}[-―—−─~]{1,2}) )(?:${WIDE}|\\d{4}|[A-Z]{2,8} ?${YEAR}(?:[,.]|$| \\())`,
)

// The first lookahead only lets the search pass quickly over letters.
const GAP = new RegExp(`(?![A-Za-z\\d\\u3041-\\u9fff])(?: ?${MARK}(?: |${MARK})*| (?=${FIELD_START}))`, 'g')

/** Brackets in the middle of a sentence, as in `the Ries (24 km) and other craters`. */
const INTERRUPTION =
  /\.? ?\((?!with |[^()]*\d{4}[^年])[^()\n]{1,48}\)(?= (?!(?:with|by|in|at|and) [A-Z]|joint|to appear|(?:pp?|vol|no|eds?|doi|https?)\b|arXiv)[a-z]{2}|-[a-z]|[のにをがはでへや]|と(?!の?共))/y

/** The next run of marks and spaces at which a field could end. */
export function gapFrom(text: string, at: number): RegExpExecArray | null {
  GAP.lastIndex = at
  let gap = GAP.exec(text)
  while (gap && gap[0].length <= 3 && gap[0].endsWith('(') && matchesAt(INTERRUPTION, text, gap.index)) {
    GAP.lastIndex = INTERRUPTION.lastIndex
    gap = GAP.exec(text)
  }
  return gap
}
