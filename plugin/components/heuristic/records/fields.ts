// Gives each phrase of a page its field, and joins the phrases of one field into its value.

import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/group.ts'
import type { PageContext } from '../../component.ts'
import type { Classifier } from '../learnt/classifier.ts'
import { type Described, describe } from './features.ts'
import type { Line } from './lines.ts'
import { withoutHonorifics } from './phrases.ts'

/** A phrase with the field that it is likeliest to be. */
export interface Tagged extends Described {
  readonly field: string
  /** The probability of each field, in the order of the classifier's labels. */
  readonly probabilities: readonly number[]
  /** The probability of `field`. */
  readonly certainty: number
}

/** A line with its phrases. */
export interface TaggedLine extends Line {
  readonly phrases: readonly Tagged[]
}

/** How much the other phrases of its slot count for a phrase's field, against 1 for the phrase itself. */
const SLOT_WEIGHT = 0.6

/** The lines of a scope, with a field for each phrase. */
export function taggedLines(scope: Scope, page: PageContext, classifier: Classifier): TaggedLine[] {
  const { lines, described } = describe(scope, page)
  const byLine = groupBy(tag(described, classifier), ({ phrase }) => phrase.line)
  return lines.map((line) => ({ ...line, phrases: byLine.get(line) ?? [] }))
}

/** Classifies each phrase, and then lets the phrases of one slot vote on each other. */
export function tag(described: readonly Described[], classifier: Classifier): Tagged[] {
  const own = described.map(({ features }) => classifier.probabilities(features))
  const votes = new Map<string, number[]>()
  for (const [at, { slot }] of described.entries()) {
    // Each field begins with half a vote, so that a small slot says little.
    const sums = votes.get(slot) ?? classifier.labels.map(() => 0.5)
    votes.set(
      slot,
      sums.map((sum, label) => sum + (own[at]?.[label] as number)),
    )
  }
  return described.map((each, at) => {
    const sums = votes.get(each.slot) as number[]
    const odds = (own[at] as number[]).map(
      (chance, label) => chance * ((sums[label] as number) - chance) ** SLOT_WEIGHT,
    )
    const total = odds.reduce((sum, odd) => sum + odd)
    const probabilities = odds.map((odd) => odd / total)
    const certainty = Math.max(...probabilities)
    return { ...each, field: classifier.labels[probabilities.indexOf(certainty)] as string, probabilities, certainty }
  })
}

/** Neighbouring phrases of one line that make one value. */
export type Run = readonly [Tagged, ...Tagged[]]

/** The runs of a field among some phrases. One short phrase between two of the field belongs to it too. */
export function runsOf(phrases: readonly Tagged[], field: string): Run[] {
  const runs: [Tagged, ...Tagged[]][] = []
  let last = -1
  for (const [at, tagged] of phrases.entries()) {
    if (tagged.field !== field) continue
    const isBridged =
      at === last + 2 && phrases[at - 1]?.field === 'other' && !phrases[at - 1]?.features.includes('is a label')
    const run = runs.at(-1)
    if (run && run[0].phrase.line === tagged.phrase.line && (at === last + 1 || isBridged)) run.push(tagged)
    else runs.push([tagged])
    last = at
  }
  return runs
}

const OPENERS = '(（[「『“«'
const CLOSERS = ')）]」』”»'

/** The text of a run, with any bracket or quotation mark that it lacks at either end. */
export function textOf(run: Run, scope: Scope): Scope {
  const { text } = scope
  let [start, end] = [run[0].phrase.start, (run.at(-1) as Tagged).phrase.end]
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

/** The likeliest value of a field among some phrases. Of two that are about as likely, it is the first. */
export function bestValue(phrases: readonly Tagged[], field: string, scope: Scope): Scope | undefined {
  const certaintyOf = (run: Run): number => Math.max(...run.map(({ certainty }) => certainty))
  let best: Run | undefined
  for (const run of runsOf(phrases, field)) if (!best || certaintyOf(run) > certaintyOf(best) + 0.15) best = run
  return best && textOf(best, scope)
}

/** The people named among some phrases. "Quill, Oda" and `<b>Oda</b> Quill` are two phrases, but one person. */
export function namesAmong(phrases: readonly Tagged[], field: string): Run[] {
  const names: [Tagged, ...Tagged[]][] = []
  for (const [at, tagged] of phrases.entries()) {
    if (tagged.field !== field) continue
    const last = names.at(-1)
    const isNext = last?.at(-1) === phrases[at - 1] && last?.[0].phrase.line === tagged.phrase.line
    if (last && isNext && completesName(last, tagged, phrases[at + 1]?.field === field)) last.push(tagged)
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
