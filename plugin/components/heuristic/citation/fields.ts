import type { Range } from '../../../model/origin.ts'
import { commonness, isAbbreviation } from '../names/common-words.ts'
import { skipLeaders } from '../names/gaps.ts'
import type { KnownNames } from '../names/known.ts'
import { endOfName, likeliest, peopleAt, stepsOf } from '../names/list.ts'
import { endAt, type Name, type People } from '../names/name.ts'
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
export function textFieldsOf(tagging: Tagging, known: KnownNames): TextFields {
  const { entry } = tagging
  const rangeFor = (label: Label): Range | undefined => {
    const [span] = spansWith(tagging, label)
    return span && rangeOf(span, entry)
  }
  const namesFor = (label: Label): Name[] =>
    spansWith(tagging, label)
      .filter((span, at, all) => at === 0 || goesOnFrom(all[at - 1] as Span, span, entry))
      .flatMap((span) => namesIn(span, entry, known))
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

const WITH = /^(?:[wW]ith|mit|avec)\b|との?共|合[作著]/

/** Later names count if they are co-authors after `with`, or if only a word or two interrupts the list. */
const goesOnFrom = (earlier: Span, { first, after }: Span, { text, tokens }: PreparedEntry): boolean =>
  WITH.test(text.slice((tokens[first - 1] as Token).start, (tokens[after] ?? (tokens.at(-1) as Token)).end)) ||
  (first - earlier.after < 3 && after - first > 2)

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

const INTRODUCTION = /^(?:editor|with|and)$/
/** `与李华、张伟合作`. */
const CHINESE_WITH = /[与與](?=.{2,40}合[作著])/y
const LONGEST_NAME = 5
const UP_TO_SEPARATOR = /(?:(?! and | & )[^,、;・\n])+/y

/** The people in a span. The tagger has settled that it is names, so the reading that reaches furthest wins. */
function namesIn(span: Span, entry: PreparedEntry, known: KnownNames): Name[] {
  const edges = [span.first, ...nameEdgesIn(span, entry), span.after]
  return edges.slice(1).flatMap((after, at) => namesBetween(edges[at] as number, after, entry, known))
}

/** Where an element shows that one name ends and another starts, though no comma does: `<a>K. Imai</a> A. Ruiz`. */
function nameEdgesIn(span: Span, { regions, tokens }: PreparedEntry): number[] {
  const edges = new Set<number>()
  const isName = (from: number): boolean =>
    [from, from + 1].every((at) => tokens[at]?.word.shape[0] === 'X') && !/[,;]/.test(tokens[from + 1]?.gap ?? '')
  for (const { kind, first, after } of regions) {
    if (!/^(?:link|bold|underline)$/.test(kind) || first < span.first || after > span.after) continue
    // The page's owner may stand as initials alone: `A. Ruiz, <b>KI</b>, T. Berg`.
    const isInitials =
      after - first === 1 && tokens[first]?.word.shape === 'XX' && tokens[first]?.gap === ',' && isName(first - 2)
    if (isInitials) edges.add(first).add(after)
    if (after - first < 2 || after - first > LONGEST_NAME) continue
    if (tokens[first]?.gap === ' ' && isName(first - 2)) edges.add(first)
    if (tokens[after]?.gap === ' ' && isName(after)) edges.add(after)
  }
  return [...edges].filter((at) => at > span.first && at < span.after).sort((a, b) => a - b)
}

function namesBetween(first: number, after: number, { text: whole, tokens }: PreparedEntry, known: KnownNames): Name[] {
  const { end } = tokens[after - 1] as Token
  const text = whole.slice(0, endAt(/\.?[)\]]?/y, whole, end))
  const options = { known, lenient: true, limitFrom: () => text.length }
  const names: Name[] = []
  for (let [at, done] = [first, 0]; at < after; at++) {
    const { word } = tokens[at] as Token
    const start = endAt(CHINESE_WITH, text, (tokens[at] as Token).start)
    if (
      start < done ||
      (INTRODUCTION.test(word.kind) && word.shape !== 'X' && !/^Ed \p{Lu}/u.test(text.slice(start, start + 4)))
    )
      continue
    const lists = peopleAt(text, start, options)
    const people = likeliest(lists.filter(({ gap }) => gap.end >= end)) ?? furthestLikely(lists)
    if (people) {
      for (const step of stepsOf(people))
        names.push({ ...step.name, end: Math.min(endOfName(step, whole), text.length) })
      done = people.gap.end
    } else {
      const from = skipLeaders(text, start)
      done = Math.min(end, endAt(UP_TO_SEPARATOR, text, from))
      if (done > from && !/^(?:et|al|others|他|ほか)\b/.test(text.slice(from, done)))
        names.push({ start: from, end: done, form: 'other', belief: -1 })
    }
  }
  return names.map((name) => (name.form === 'other' ? withoutLastMarks(name, text) : name))
}

/** The longest list that ends at a separator and that is more likely names than not. */
const furthestLikely = (lists: readonly People[]): People | undefined =>
  likeliest(lists.filter(({ belief, gap }) => belief > 0 && gap.isClean))

const withoutLastMarks = (name: Name, text: string): Name => ({
  ...name,
  end: name.start + text.slice(name.start, name.end).replace(/(?<=..)(?:[\s*†]+|(?<=\p{Ll}{2})\.)$/u, '').length,
})
