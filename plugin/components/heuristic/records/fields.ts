// Joins the phrases of one field into its value.

import type { Scope } from '../../../html/scope.ts'
import type { Finding } from '../../component.ts'
import { withoutHonorifics } from './phrases.ts'
import type { Tagged } from './tagger.ts'

/** Neighbouring phrases of one line that make one value. */
export type Run = readonly [Tagged, ...Tagged[]]

/** The runs of a field among some phrases. One short phrase between two of the field belongs to it too. */
function runsOf(phrases: readonly Tagged[], field: string): Run[] {
  const runs: [Tagged, ...Tagged[]][] = []
  let last = -1
  for (const [at, tagged] of phrases.entries()) {
    // A number before a title counts the lessons or the hours: `7-8 ガイダンス`.
    const isCount =
      field === 'title' &&
      tagged.type === 'number' &&
      phrases[at - 1]?.field !== field &&
      !tagged.emphasis &&
      !tagged.label
    if (tagged.field !== field || isCount) continue
    const isBridged = at === last + 2 && phrases[at - 1]?.field === 'other' && !phrases[at - 1]?.isLabel
    const run = runs.at(-1)
    const end = run?.at(-1)
    // What stands in one link or emphasis is one value, but a title stops at another link: `Moss at <a>MossCon</a>`.
    const isInOne = tagged.emphasis !== undefined && tagged.emphasis === end?.emphasis
    const isVenue =
      /^(?:at|bei|beim)$/.test(tagged.phrase.opener) && (tagged.link ?? phrases[at + 1]?.link) !== end?.link
    const isApart = field === 'title' && (isVenue || (end?.link !== undefined && tagged.link !== end.link))
    if (run && end?.phrase.line === tagged.phrase.line && (at === last + 1 || isBridged || isInOne) && !isApart)
      run.push(tagged)
    else runs.push([tagged])
    last = at
  }
  return runs
}

/**
 * A value does not end at a change of script or at "and": it takes the plain phrases that are joined to it so. The
 * phrases `MinCaml` and `コンパイラ概説` are one title.
 */
function widened(run: Run, phrases: readonly Tagged[]): Run {
  const joins = (plain: Tagged | undefined, own: Tagged, opener = ''): boolean => {
    if (plain?.field !== 'other' || plain.phrase.line !== own.phrase.line || plain.isLabel) return false
    if (plain.phrase.kind !== 'text' && plain.phrase.kind !== 'year') return false
    if (plain.emphasis !== own.emphasis) return !plain.emphasis && isTouching(plain, own)
    if (/^(?:|and|und|et|&|・)$/.test(opener)) return true
    // Within one heading or link, a title also goes on after a colon or a preposition.
    const isSetApart = own.emphasis !== undefined || own.phrase.line.rank > 0
    return (
      run[0].field === 'title' && (isTight(plain, own, opener) || (isSetApart && /^(?:[:,]|:?from|with)$/.test(opener)))
    )
  }
  let [from, to] = [phrases.indexOf(run[0]), phrases.indexOf(run.at(-1) as Tagged)]
  // What stands before a colon, or is a number, only counts the entries: "Week 2:".
  const isCounted = (): boolean => phrases[from - 1]?.type === 'number' || phrases[from]?.phrase.opener === ':'
  while (!isCounted() && joins(phrases[from - 1], phrases[from] as Tagged, phrases[from]?.phrase.opener)) from--
  while (joins(phrases[to + 1], phrases[to] as Tagged, phrases[to + 1]?.phrase.opener)) to++
  return [phrases[from] as Tagged, phrases[to] as Tagged]
}

const isTouching = ({ phrase: one }: Tagged, { phrase: other }: Tagged): boolean =>
  one.start === other.end || one.end === other.start

/** A bracket with no space beside it is part of a word, as in `LR(0)`. */
const isTight = ({ phrase: one }: Tagged, { phrase: other }: Tagged, opener: string): boolean =>
  /^[()]$/.test(opener) && Math.max(one.start, other.start) - Math.min(one.end, other.end) === 1

/** The node of a field, if it has a value. */
export const leaf = (label: string, from: Scope | undefined): Finding[] => (from?.text ? [{ label, from }] : [])

const HAS_BRACKET = /[(（[「『“«)）\]」』”»"]|[,，]$/
const OPENERS = '(（[「『“«'
const CLOSERS = ')）]」』”»'

/** The text of a run, with any bracket or quotation mark that it lacks at either end. */
export function textOf(run: Run, scope: Scope): Scope {
  const { text } = scope
  let [start, end] = [run[0].phrase.start, (run.at(-1) as Tagged).phrase.end]
  if (!HAS_BRACKET.test(text.slice(start, end))) return scope.slice(start, end)
  const count = (mark: string): number => text.slice(start, end).split(mark).length - 1
  for (const [kind, opener] of [...OPENERS, '"'].entries()) {
    const closer = CLOSERS[kind] ?? opener
    const unclosed = opener === closer ? count(opener) % 2 : count(opener) - count(closer)
    if (unclosed > 0 && text[end] === closer) end++
    else if (unclosed !== 0 && text[start - 1] === opener) start--
  }
  // In `"Moss on walls,"` the comma belongs to the sentence.
  return scope.slice(start, /[,，]/.test(text.charAt(end - 1)) ? end - 1 : end)
}

/** The likeliest value of a field among some phrases. One with a label wins, and else the first of two that are about as likely. */
export function bestValue(phrases: readonly Tagged[], field: string, scope: Scope): Scope | undefined {
  const certaintyOf = (run: Run): number =>
    run[0].label === field ? 2 : run.reduce((most, tagged) => Math.max(most, tagged.chanceOf(field)), 0)
  let best: Run | undefined
  for (const run of runsOf(phrases, field)) if (!best || certaintyOf(run) > certaintyOf(best) + 0.15) best = run
  // No place is better than a wrong one. A label leaves no doubt.
  const isDoubtful = best && /^(?:place|affiliation)$/.test(field) && certaintyOf(best) < 0.5
  return best && !isDoubtful ? textOf(widened(best, phrases), scope) : undefined
}

/** Where no phrase is likeliest to be a field, the plain phrase that comes nearest, if `isLikely` accepts it. */
export function nextBestValue(
  phrases: readonly Tagged[],
  field: string,
  isLikely: (phrase: Tagged) => boolean,
  scope: Scope,
): Scope | undefined {
  const plain = phrases.filter(
    (tagged) =>
      tagged.field === 'other' &&
      tagged.phrase.kind === 'text' &&
      tagged.type !== 'number' &&
      !tagged.isLabel &&
      tagged.label !== 'aside',
  )
  const [best] = plain.filter(isLikely).sort((a, b) => b.chanceOf(field) - a.chanceOf(field))
  return best && textOf(widened([best], phrases), scope)
}

/** The people named among some phrases. "Quill, Oda" and `<b>Oda</b> Quill` are two phrases, but one person. */
export function namesAmong(phrases: readonly Tagged[], field: string): Run[] {
  const names: [Tagged, ...Tagged[]][] = []
  for (const [at, tagged] of phrases.entries()) {
    if (tagged.field !== field) continue
    const last = names.at(-1)
    const isNext = last?.at(-1) === phrases[at - 1] && last?.[0].phrase.line === tagged.phrase.line
    const next = phrases[at + 1]
    const isFollowed = next?.field === field && next.phrase.line === tagged.phrase.line && next.phrase.opener !== '('
    if (last && isNext && completesName(last, tagged, isFollowed)) last.push(tagged)
    else names.push([tagged])
  }
  return names
}

function completesName([first, second]: Run, { phrase }: Tagged, isFollowed: boolean): boolean {
  const isWord = (text: string): boolean => !text.includes(' ') && (text.length < 3 || !/[ぁ-힣]/.test(text))
  const isSameScript = /[ぁ-힣]/.test(first.phrase.text) === /[ぁ-힣]/.test(phrase.text)
  if (!isSameScript) return false
  if (phrase.opener === '') return isWord(first.phrase.text) || isWord(phrase.text)
  // A name may have another in brackets or quotes inside it: `Oda (Odie) Quill`.
  if (/^[()"]$/.test(phrase.opener)) return isWord(phrase.text) && (second !== undefined || isFollowed)
  return (
    phrase.opener === ',' &&
    !second &&
    isWord(first.phrase.text) &&
    (!isFollowed || /\.$/.test(phrase.text)) &&
    first.phrase.opener !== ','
  )
}

/** The text of a name, without "Dr." or "氏". */
export function nameOf(run: Run, scope: Scope): Scope {
  const whole = textOf(run, scope)
  const { start, end } = withoutHonorifics(whole.text)
  return whole.slice(start, end)
}
