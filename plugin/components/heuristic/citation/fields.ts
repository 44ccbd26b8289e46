// From the tagger's spans to the exact text of the title, the venue and the people.

import type { Range } from '../../../model/origin.ts'
import { commonness, isAbbreviation } from '../names/dictionary.ts'
import type { KnownNames } from '../names/known.ts'
import { endAt, type Name } from '../names/name.ts'
import { namesIn } from './people.ts'
import { pairsOf } from './regions.ts'
import type { Label, PreparedEntry, Span, Tagging } from './tagging.ts'
import type { Token } from './tokens.ts'

/** Where an entry has the fields that are text. */
export interface TextFields {
  readonly title: Range | undefined
  readonly authors: readonly Name[]
  readonly editors: readonly Name[]
  readonly venue: Range | undefined
  readonly publisher: Range | undefined
}

export const spansWith = ({ spans }: Pick<Tagging, 'spans'>, label: Label): Span[] =>
  spans.filter((span) => span.label === label)

/** Turns the tagger's spans, which are only tokens, into the exact text of each field. */
export function textFieldsOf(given: Tagging, known: KnownNames): TextFields {
  const { entry } = given
  const tagging = { spans: given.spans.flatMap((span) => withEditorsApart(span, entry)) }
  const rangeFor = (label: Label): Range | undefined => {
    const [span] = spansWith(tagging, label)
    return span && rangeOf(span, entry)
  }
  const namesFor = (label: Label): Name[] => namesIn(spansWith(tagging, label), entry, known)
  const publisher = rangeFor('publisher')
  const [authors, editors] = [namesFor('authors'), namesFor('editors')]
  // In `Quill, O. (Ed.)`, the people who stand where the authors do are the editors.
  const areEditors = editors.length === 0 && EDITOR_MARK.test(entry.text.slice(authors.at(-1)?.end).slice(0, 16))
  return {
    title: rangeFor('title'),
    authors,
    editors: areEditors ? authors : editors,
    venue: rangeFor('venue') ?? publisher,
    publisher,
  }
}

/** In `Ana Ruiz. In Tom Berg, editor`, the two lists of names stand so close that the tagger may take them for one. */
function withEditorsApart(span: Span, { text, tokens }: PreparedEntry): Span[] {
  if (span.label !== 'authors' || !EDITOR_MARK.test(text.slice(span.end, span.end + 16))) return [span]
  const isIn = ({ word, gap }: Token): boolean => word.key === 'in' && gap.includes('.')
  const at = span.first + tokens.slice(span.first, span.after - 1).findIndex(isIn)
  if (at <= span.first) return [span]
  return [
    { ...span, after: at, end: (tokens[at - 1] as Token).end },
    { ...span, label: 'editors', first: at + 1, start: (tokens[at + 1] as Token).start },
  ]
}

const EDITOR_MARK = /^[., ]*\(?(?:[eE]ds?[.)]|[eE]ditors?\b|H(?:rs)?gg?\.|編)/
/** What belongs to the last word though it is no token: `C++`, `Why?`, `$n$`. */
const CLOSING_SIGNS = /[+#%$°′}…]*(?: ?[?!]+)?/y
/** The same before the first word: `$p$-adic`, `(–)-Menthol`. */
const OPENING_SIGNS = /(?:[$#\\{¿¡]+|\([^\w\s]{1,3}\)-)$/
/** A Japanese subtitle stands between dashes: `波の予測―湾の場合―`. */
const CLOSING_DASH = / ?([-―—–−─ー~〜])\1?/y

/** A span with the signs that belong to it, and with the other half of each bracket or quote in it. */
export function rangeOf(span: Span, { text, tokens }: PreparedEntry): Range {
  const [floor, ceiling] = [tokens[span.first - 1]?.end ?? 0, tokens[span.after]?.start ?? text.length]
  let start = span.start - (OPENING_SIGNS.exec(text.slice(floor, span.start))?.[0].length ?? 0)
  let end = endAt(CLOSING_SIGNS, text, span.end)
  for (const pair of /[^\w\s.,:&-]/.test(text.slice(start, end)) ? pairsOf(text) : []) {
    if (pair.start >= span.start && pair.start < end && pair.end > end && pair.end <= ceiling)
      end = endAt(CLOSING_SIGNS, text, pair.end)
    if (pair.start >= floor && pair.start < start && pair.end > start && pair.end <= span.end) start = pair.start
  }
  // `<b>` and `＜座談会＞` are no brackets for the tagger, but they must stay whole.
  if (text[start - 1] === '<' && /^[^<]*>/.test(text.slice(start, end))) start--
  if (text[end] === '>' && /<[^>]*$/.test(text.slice(start, end))) end++
  const dash = text.slice(end, endAt(CLOSING_DASH, text, end))
  const inside = text.slice(start, end)
  if (
    dash !== '' &&
    inside.includes(dash.trim()) &&
    (/[ぁ-鿿]/.test(inside) || !/^ |^-$/.test(dash) || / [-–—]\w/.test(inside))
  )
    end += dash.length
  else if (text[end] === '.' && end === span.end && endsInAbbreviation(span, text, tokens)) end++
  return { start, end }
}

/** The last dot of `Phys. Lett.` and of `in the U.S.` is part of the field, unlike that of `J. Number Theory.` */
function endsInAbbreviation({ label, start, end, after }: Span, text: string, tokens: readonly Token[]): boolean {
  const last = tokens[after - 1] as Token
  if (last.word.shape === 'X' && last.gap === '._') return true
  if (label === 'title' || !/^Xx?$/.test(last.word.shape)) return false
  const word = text.slice(last.start, last.end)
  const following = text.slice(end + 1, end + 7)
  if (following.startsWith(',')) return true
  const isBeforeVolume = /^ \d{1,3}\b/.test(following)
  const looksShortened =
    isAbbreviation(word) || (start < last.start && /^.{2,6}[^aeiouy]$/.test(word) && commonness(word) === 0)
  if (!text.slice(start, end).includes('.')) return isBeforeVolume && looksShortened
  return word.length === 1
    ? isBeforeVolume || word === 'J'
    : isAbbreviation(word) || commonness(word) === 0 || (isBeforeVolume && last.gap === '.')
}
