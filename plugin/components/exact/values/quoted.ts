import { skipSpace, skipSpaceBack } from '../../../html/scope.ts'
import type { TextMatch } from '../../component.ts'
import { matchAt } from './window.ts'

interface Quotes {
  /** Finds the next mark of this kind. */
  readonly marks: RegExp
  /** Whether a mark, at that offset, opens an inner quotation or closes one. Neither, for an apostrophe. */
  role(text: string, at: number, mark: string): 'opens' | 'closes' | 'may close' | undefined
}

const DEEPEST = 8
const WORD_LETTER = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u
const isInWord = (text: string, at: number): boolean => WORD_LETTER.test(text[at] ?? '')
const followsGap = (text: string, at: number): boolean => /[\s([（]/.test(text[at - 1] ?? ' ')
const precedesGap = (text: string, at: number): boolean => /[\s,.;:)\]，．、。）]/.test(text[at] ?? ' ')

const brackets = (open: string, close: string): Quotes => ({
  marks: new RegExp(`[${open}${close}]`, 'g'),
  role: (_, __, mark) => (open.includes(mark) ? 'opens' : 'closes'),
})

// People mix straight and curly quotes and type them the wrong way round, so position counts for more than shape.
const DOUBLE: Quotes = {
  marks: /["“”„＂〝〞〟″]|``|''|’’|‘‘/g,
  role(text, at, mark) {
    if (precedesGap(text, at + mark.length) || mark === '”') return 'closes'
    return followsGap(text, at) || mark === '“' ? 'opens' : 'closes'
  },
}

const SINGLE: Quotes = {
  marks: /['‘’`＇]/g,
  role(text, at) {
    if (isInWord(text, at + 1)) return followsGap(text, at) && !/\d/.test(text[at + 1] ?? '') ? 'opens' : undefined
    return text[at - 1] === 's' && matchAt(/ \p{L}/uy, text, at + 1) ? 'may close' : 'closes'
  },
}

const OPENING = /``|‘‘|''|[“„〝"＂”‘‚'`「｢『«»‹《〈]/y
const QUOTES: ReadonlyMap<string, Quotes> = new Map(
  Object.entries({
    "`` ‘‘ '' “ „ 〝 \" ＂ ”": DOUBLE,
    "‘ ‚ ' `": SINGLE,
    '「 ｢': brackets('「｢', '」｣'),
    '『': brackets('『', '』'),
    '«': brackets('«', '»'),
    '»': brackets('»', '«'),
    '‹': brackets('‹', '›'),
    '《': brackets('《', '》'),
    '〈': brackets('〈', '〉'),
  }).flatMap(([openers, quotes]) => openers.split(' ').map((opener) => [opener, quotes] as const)),
)
/** These close a quotation as often as they open one. */
const TWO_FACED = /^(?:''|["＂”'»])$/

/** Text in quotes at an offset. Its content is the inside, less a closing comma or period. */
export function quotedAt(text: string, at: number): TextMatch | undefined {
  const opener = matchAt(OPENING, text, at)?.[0]
  if (!opener || !opens(text, at, opener)) return undefined
  const close = closingMark(text, at + opener.length, QUOTES.get(opener) as Quotes)
  if (!close) return undefined
  const contentStart = skipSpace(text, at + opener.length)
  const inside = skipSpaceBack(text, close.index, contentStart)
  const hasStop = inside > contentStart && /(?<!\.)[,.，．、。]$/.test(text.slice(inside - 2, inside))
  const contentEnd = hasStop || text[inside - 1] === ',' ? skipSpaceBack(text, inside - 1, contentStart) : inside
  return { end: close.index + close[0].length, contentStart, contentEnd }
}

function opens(text: string, at: number, opener: string): boolean {
  if (!TWO_FACED.test(opener)) return true
  if (isInWord(text, at - 1) || matchAt(/'\d\d(?![\w'])/y, text, at)) return false
  return !precedesGap(text, at + opener.length) || (opener !== '»' && followsGap(text, at))
}

/** The mark that balances the opening one. Failing that, the first that could have been meant to. */
function closingMark(text: string, from: number, quotes: Quotes): RegExpExecArray | undefined {
  let depth = 1
  let doubtful: RegExpExecArray | undefined
  for (let mark = matchAt(quotes.marks, text, from); mark && depth <= DEEPEST; mark = quotes.marks.exec(text)) {
    const role = quotes.role(text, mark.index, mark[0])
    if (role === 'opens' && doubtful && quotes === SINGLE) break
    if (role === 'may close' || (role === 'opens' && quotes === DOUBLE)) doubtful ??= mark
    if (role === 'opens') depth++
    else if (role === 'closes' && --depth === 0) return mark
  }
  return depth <= 2 ? doubtful : undefined
}
