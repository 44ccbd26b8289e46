import type { Scope } from '../../../html/scope.ts'
import { asciiTwin, isWide } from '../../../model/characters.ts'
import type { Range } from '../../../model/origin.ts'
import { idOf } from '../learnt/tagger.ts'
import type { Vocabulary, Word } from './words.ts'

/** A word, a number or an address. Punctuation is no token: it is the `gap` of the token after it. */
export interface Token extends Range {
  readonly word: Word
  readonly gap: string
}

/** An entry cut into tokens. Offsets are those of its scope. */
export interface Tokenised {
  /** The entry's text, with full-width characters as ASCII, and footnote marks as `*`. */
  readonly text: string
  readonly tokens: readonly Token[]
  /** The gap before each token, and then the one after the last token. */
  readonly gaps: readonly string[]
  readonly gapIds: readonly number[]
}

/** Text copied from a PDF has radical signs in place of kanji. */
const FULL_WIDTH_OR_RADICAL = /[！-～⼀-⿕]/g
const FOOTNOTE = /^[\d*†‡§¶#&,a-zA-H() ]{1,7}$/

const CASED = 'A-Za-zªºÀ-ÖØ-öø-ʯ\\u0300-\\u1fff'
const HAN = '々〆ヶ\\u3400-\\u9fff\\uf900-\\ufaff\\ud840-\\ud87f\\udb40\\ufe00-\\ufe0f'
const SCRIPTS = ['', 'address', 'number', 'cased', 'han', 'hiragana', 'katakana', 'hangul']
/** One group for each of `SCRIPTS`. In `論叢第3巻1号`, the counters 第, 巻 and 号 are tokens of their own. */
const TOKEN = new RegExp(
  [
    `((?:https?://|www\\.|10\\.\\d{4,9}/)[!#-~]*[\\w/])`,
    '(\\d+)',
    `([${CASED}ﬀ-ﬆ]+(?:['’][${CASED}]+)*)`,
    `((?<=\\d)[年月日巻卷号期頁页回]|第(?= ?\\d)|(?:(?!第 ?\\d|(?<=.)(?:平成|令和|昭和)\\d)[${HAN}][\\udc00-\\udfff]?)+|[平令昭].)`,
    '([ぁ-ゖ]+)',
    '([ァ-ヺｦ-ﾟ][ァ-ヺーｦ-ﾟ]*)',
    '([가-힣]+)',
  ].join('|'),
  'g',
)

/** The marks that a gap is described by. Each stands for those after it, and any other sign is `#`. */
const MARKS = [
  ',、､',
  '.。｡',
  '-‐‑−~〜',
  '–—―─',
  '*†‡§¶∗⋆○◯〇◎^',
  '“„«「｢〈',
  '”»」｣〉',
  '‘`',
  '『《',
  '』》',
  '[【〔',
  ']】〕',
  '|•·',
  '・･',
  '?!',
  "'’",
  ...':;()"/&\n',
]
const MARK_OF = new Map(MARKS.flatMap((marks) => [...marks].map((mark) => [mark, marks.charAt(0)] as const)))
const LONGEST_GAP = 4

/** Cuts an entry into tokens. */
export function tokenise(scope: Scope, vocabulary: Vocabulary): Tokenised {
  const text = plainTextOf(scope)
  const cuts = cutsOf(scope, text)
  cuts.push(text.length)
  const tokens: Token[] = []
  const gaps: string[] = []
  let last = 0
  let cut = 0
  TOKEN.lastIndex = 0
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const start = match.index
    let script = 1
    while (match[script] === undefined) script++
    while ((cuts[cut] as number) <= start) cut++
    const end = Math.min(TOKEN.lastIndex, cuts[cut] as number)
    const word = vocabulary.wordOf(text.slice(start, end), SCRIPTS[script] as string)
    const gap = gapOf(text, last, start)
    tokens.push({ start, end, word, gap })
    gaps.push(gap)
    TOKEN.lastIndex = last = end
  }
  gaps.push(`${gapOf(text, last, text.length)}$`)
  // `map` gives another kind of array once it is optimised, and all code that reads it would be compiled again.
  const gapIds: number[] = []
  for (const gap of gaps) gapIds.push(idOf(gap))
  return { text, tokens, gaps, gapIds }
}

/** Every change keeps the length of the text, so that its offsets still hold. */
function plainTextOf(scope: Scope): string {
  const text = scope.text.replace(FULL_WIDTH_OR_RADICAL, (sign) =>
    sign < '！' ? sign.normalize('NFKC') : String.fromCharCode(asciiTwin(sign.charCodeAt(0))),
  )
  let plain = ''
  for (const mark of scope.marks) {
    if (mark.element.tagName !== 'sup') continue
    const [start, end] = [scope.startOf(mark), scope.endOf(mark)]
    const isFootnote = start >= plain.length && FOOTNOTE.test(text.slice(start, end))
    if (isFootnote) plain += text.slice(plain.length, start) + '*'.repeat(end - start)
  }
  plain += text.slice(plain.length)
  // Jekyll's Markdown has attributes such as `{:target="_blank"}`, which a visitor never sees.
  if (plain.includes('{:')) plain = plain.replace(/\{:[^{}]{1,80}\}/g, (attributes) => ' '.repeat(attributes.length))
  return plain.length > PROSE_LENGTH ? plain.replace(LONG_LINE, withoutProse) : plain
}

const PROSE_LENGTH = 300
const LONG_LINE = new RegExp(`(?<=\\n).{${PROSE_LENGTH},}`, 'g')
const PROSE_KEPT = 60
const SHORTEST_CITATION = 60

/**
 * A long line of mostly small words, after what could be a whole citation, is an abstract. Its start is enough to show
 * that to the tagger, so the rest is blanked out to save time.
 */
function withoutProse(line: string, start: number): string {
  if (start < SHORTEST_CITATION) return line
  const words = line.split(' ')
  const isProse = words.filter((word) => word >= 'a' && word < '{').length > Math.max(words.length * 0.7, 35)
  const end = line.indexOf(' ', PROSE_KEPT)
  return isProse && end > 0 ? line.slice(0, end).padEnd(line.length) : line
}

/** Where an element parts two words that have no space between them: `<b>CVPR</b>Counting gulls`. */
function cutsOf(scope: Scope, text: string): number[] {
  const cuts: number[] = []
  for (const mark of scope.marks) {
    for (const at of [scope.startOf(mark), scope.endOf(mark)]) {
      if (at === 0 || at >= text.length) continue
      const code = text.charCodeAt(at)
      if (((code >= 65 && code <= 90) || isWide(code)) && text.charCodeAt(at - 1) > 64) cuts.push(at)
    }
  }
  return cuts.sort((a, b) => a - b)
}

/** `.” (` is described as `.”(`. A gap of marks without a space, as in `Node.js`, ends in `_`. */
function gapOf(text: string, start: number, end: number): string {
  if (end - start === 1 && text[start] === ' ') return ' '
  let gap = ''
  let isTight = start > 0 && end < text.length && !isWide(text.charCodeAt(start - 1)) && !isWide(text.charCodeAt(end))
  for (let at = start; at < end; at++) {
    if (text.charCodeAt(at) <= 32) isTight = false
    const mark = text[at] === ' ' ? '' : (MARK_OF.get(text.charAt(at)) ?? '#')
    if (!gap.endsWith(mark) && (gap.length < LONGEST_GAP || mark === '\n')) gap += mark
  }
  return (start === 0 ? '^' : '') + gap + (isTight ? '_' : '')
}
