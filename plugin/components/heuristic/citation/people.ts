// The people in an entry. The grammar of names proposes lists before tagging, and splits the tagger's spans after it.

import { skipLeaders } from '../names/gaps.ts'
import type { KnownNames } from '../names/known.ts'
import { endOfName, likeliest, peopleAt, stepsOf } from '../names/list.ts'
import { endAt, matchesAt, type Name, type People } from '../names/name.ts'
import type { Described } from './features.ts'
import type { Region } from './regions.ts'
import type { Span } from './tagging.ts'
import type { Token, Tokenised } from './tokens.ts'

/** The ways to read a list of people that starts at a token. */
export interface NameList {
  readonly first: number
  readonly best: People
  /** The likeliest list for each place where one can end. */
  readonly readings: readonly People[]
}

const MAY_BEGIN_NAME = /^(?:X|han|kata|xX)/
/** With this much belief, a list is surely the authors. */
const CONVINCING = 3

/** The lists of people that start after punctuation, a number, `with`, or the edge of a region. */
export function nameListsOf({ text, tokens }: Tokenised, regions: readonly Region[], known: KnownNames): NameList[] {
  const edges = new Set<number>()
  for (const { first, after } of regions) edges.add(first).add(after)
  const options = { known, lenient: true, limitFrom: () => text.length }
  const lists: NameList[] = []
  // Once the authors are found, other people are only looked for just after them, or after a word such as `In`.
  let lastToTry = tokens.length
  for (let at = 0; at < tokens.length; at++) {
    const { word, start, gap } = tokens[at] as Token
    const before = at > 0 ? (tokens[at - 1] as Token).word : undefined
    const isAnnounced = before?.kind === 'with' || before?.kind === 'editor' || before?.key === 'in'
    const isAtEdge = (gap !== ' ' && !gap.endsWith('_')) || edges.has(at) || before?.isNumber
    const mayBegin =
      !before ||
      ((isAnnounced ? before.key !== 'in' || at > lastToTry : isAtEdge && at <= lastToTry) &&
        MAY_BEGIN_NAME.test(word.shape))
    // A word that is as common in titles as `Learning` starts no list.
    if (!mayBegin || word.cue !== '' || (word.kind === 'Xx1' && !known.has(word.key))) continue
    const readings = peopleAt(text, start, options)
    const best = likeliest(readings)
    if (!best || best.belief < -1) continue
    lists.push({ first: at, best, readings })
    while (at + 1 < tokens.length && (tokens[at + 1] as Token).start < best.gap.end) at++
    if (best.belief >= CONVINCING) lastToTry = at + 2
  }
  return lists
}

/** Words such as `edited by` are no names, but the initial `Y.` and the name `Ed` only look like such words. */
const LIKE_INTRODUCTION = /[A-Z]\b|Ed [A-Z]/y
const INTRODUCTION = /^(?:editor|with|and)$/
/** `与李华、张伟合作`. */
const CHINESE_WITH = /[与與](?=.{2,40}合[作著])/y
const LONGEST_NAME = 5
const UP_TO_SEPARATOR = /(?:(?! and | & )[^,、;・\n])+/y

/** The people in the spans that the tagger has given one label. */
export function namesIn(spans: readonly Span[], entry: Described, known: KnownNames): Name[] {
  return spans.flatMap((span, index) => {
    if (index > 0 && !goesOnFrom(spans[index - 1] as Span, span, entry)) return []
    const edges = [span.first, ...nameEdgesIn(span, entry), span.after]
    return edges.slice(1).flatMap((after, at) => namesBetween(edges[at] as number, after, entry, known))
  })
}

const WITH = /^(?:[wW]ith|mit|avec)\b|との?共|合[作著]/

/** Later names count if they are co-authors after `with`, or if only a word or two interrupts the list. */
const goesOnFrom = (earlier: Span, { first, after }: Span, { text, tokens }: Described): boolean =>
  WITH.test(text.slice((tokens[first - 1] as Token).start, (tokens[after] ?? (tokens.at(-1) as Token)).end)) ||
  (first - earlier.after < 3 && after - first > 2)

/** Where an element shows that one name ends and another starts, though no comma does: `<a>K. Imai</a> A. Ruiz`. */
function nameEdgesIn(span: Span, { regions, tokens }: Described): number[] {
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

/** These tokens are known to be names, so a reading that takes in all of them wins. */
function namesBetween(
  first: number,
  after: number,
  { text: whole, tokens, lists: found }: Described,
  known: KnownNames,
): Name[] {
  const { end } = tokens[after - 1] as Token
  const text = whole.slice(0, endAt(/\.?[)\]]?/y, whole, end))
  const options = { known, lenient: true, limitFrom: () => text.length }
  const names: Name[] = []
  for (let [at, done] = [first, 0]; at < after; at++) {
    const { word } = tokens[at] as Token
    const start = endAt(CHINESE_WITH, text, (tokens[at] as Token).start)
    if (start < done || (INTRODUCTION.test(word.kind) && !matchesAt(LIKE_INTRODUCTION, text, start))) continue
    // Most often, the list that was found before tagging is just these tokens.
    const earlier = found.find((list) => tokens[list.first]?.start === start)?.best
    const fits = earlier && earlier.gap.end >= end && earlier.name.end <= text.length && earlier.belief > earlier.count
    const lists = fits ? [earlier] : peopleAt(text, start, options)
    const people = likeliest(lists.filter(({ gap }) => gap.end >= end)) ?? likeliestPart(lists)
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

/** The likeliest list that ends at a separator, if it is more likely names than not. */
const likeliestPart = (lists: readonly People[]): People | undefined =>
  likeliest(lists.filter(({ belief, gap }) => belief > 0 && gap.isClean))

const withoutLastMarks = (name: Name, text: string): Name => ({
  ...name,
  end: name.start + text.slice(name.start, name.end).replace(/(?<=..)(?:[\s*†]+|(?<=\p{Ll}{2})\.)$/u, '').length,
})
