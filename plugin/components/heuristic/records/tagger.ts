// Gives each phrase of a page its field, in two steps. The first classifier guesses from the phrase's own features. The
// second decides, from the guesses about the phrase, its neighbours and its slot.

import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/collections.ts'
import { kept } from '../../../model/lazy.ts'
import type { PageContext } from '../../component.ts'
import type { Classifier } from '../learnt/classifier.ts'
import { type Described, describe } from './features.ts'
import type { Line } from './lines.ts'

/** The two classifiers of one kind of record. They have the same labels. */
interface Tagger {
  readonly guess: Classifier
  readonly decide: Classifier
}

/** A phrase with the field that it is likeliest to be, or `other`. */
export interface Tagged extends Described {
  field: string
  /** The probability of any field. */
  chanceOf(field: string): number
}

/** A line with its phrases. */
export interface TaggedLine extends Line {
  readonly phrases: readonly Tagged[]
}

/** Fields that are less likely than this are not mentioned to the second classifier. */
const LEAST_CHANCE = 0.03

/** The lines of a scope, with a field for each phrase. */
export function taggedLines(scope: Scope, page: PageContext, { guess, decide }: Tagger): TaggedLine[] {
  const { lines, described } = describe(scope, page)
  const tagged = lines.map((line) => Object.assign(line, { phrases: [] as Tagged[] }))
  const features = featuresOfGuesses(described, guess)
  for (const [at, each] of described.entries()) {
    const chances = decide.probabilities(features[at] as string[])
    const field = decide.labels[chances.indexOf(Math.max(...chances))] as string
    const chanceOf = (label: string): number => chances[decide.labels.indexOf(label)] ?? 0
    tagged[each.phrase.line.index]?.phrases.push(Object.assign(each, { field, chanceOf }))
  }
  for (const line of tagged) obeyLabels(line, decide.labels)
  return tagged
}

/** The labels whose text is the field as a whole. After "Speaker:" there may also be an affiliation. */
const WHOLE_FIELDS = ['title', 'place', 'role', 'affiliation']

/** What the author calls a title is one, however it is worded. `fields` are those of the kind of record. */
function obeyLabels({ phrases, place, cell, blocks }: TaggedLine, fields: readonly string[]): void {
  const isCaption = blocks.at(-1)?.element.tagName === 'caption'
  for (const [at, tagged] of phrases.entries()) {
    // A table's caption is no record, and "Talk:" announces a title without being one.
    const announcesTitle = tagged.isLabel && tagged.field === 'title' && at < phrases.length - 1
    if (announcesTitle || (isCaption && tagged.field !== 'date')) tagged.field = 'other'
    // A column's header speaks only for the first line of a cell.
    if (!tagged.label || (cell && place > 0) || !/^(?:text|year)$/.test(tagged.phrase.kind)) continue
    const field = labelledField(tagged, tagged.label, phrases[at - 1], phrases.length === 1)
    if (field && fields.includes(field)) tagged.field = field
  }
}

/** The field that a label gives to a phrase after it, if it gives one. */
function labelledField(
  { field, type, link, phrase }: Tagged,
  label: string,
  before: Tagged | undefined,
  isAlone: boolean,
): string | undefined {
  const isFirst = before?.label !== label
  if (label === 'event') {
    // A column "Event" may also name the meeting at which a talk is given.
    const mayBeTitle = field === 'other' || field === 'affiliation' || (field === 'place' && isAlone)
    return !before && phrase.line.cell && type !== 'number' && mayBeTitle ? 'title' : undefined
  }
  if (!WHOLE_FIELDS.includes(label))
    return isFirst && (type === 'name' || (type === 'word' && isAlone)) ? label : undefined
  // The field ends at a link such as "slides", and at a person: "Moss on walls (Oda Quill)".
  const isLink = before !== undefined && type === 'caption' && link !== undefined
  const isPerson = (field === 'speaker' || field === 'name') && !isAlone && phrase.opener !== 'at'
  return !isLink && !isPerson && (isFirst || before?.field === label) ? label : undefined
}

/** The first guess about a phrase. */
interface Guess {
  readonly of: Described
  readonly chances: readonly number[]
  readonly field: string
}

/** What the second classifier is told of each phrase. */
export function featuresOfGuesses(described: readonly Described[], classifier: Classifier): string[][] {
  const { labels } = classifier
  const guesses = described.map((of): Guess => {
    const chances = classifier.probabilities(of.features)
    return { of, chances, field: labels[chances.indexOf(Math.max(...chances))] as string }
  })
  const slots = new Map<string, Votes>()
  const emphases = new Map<Mark, Votes>()
  const fieldsOfLines: Set<string>[] = []
  for (const guess of guesses) {
    const { slot, emphasis, phrase } = guess.of
    kept(slots, slot, () => new Votes(labels)).add(guess)
    if (emphasis) kept(emphases, emphasis, () => new Votes(labels)).add(guess)
    fieldsOfLines[phrase.line.index] ??= new Set()
    if (guess.field !== 'other') fieldsOfLines[phrase.line.index]?.add(guess.field)
  }
  const earlier = new Set<string>()
  return guesses.map((guess, at) => {
    const { of, field, chances } = guess
    const { line, opener, kind } = of.phrase
    const [before, after] = [guesses[at - 1], guesses[at + 1]].map((other) =>
      other?.of.phrase.line === line ? other : undefined,
    )
    if (!before) earlier.clear()
    const features = [`kind=${kind}`, `${field} ${of.type}`]
    chances.forEach((chance, label) => {
      if (chance > LEAST_CHANCE) features.push(`own ${labels[label]} ${Math.round(chance ** 2 * 4 + chance * 4)}`)
    })
    slots.get(of.slot)?.describe(guess, 'slot', features)
    if (of.emphasis) emphases.get(of.emphasis)?.describe(guess, 'emphasis', features)
    if (before)
      features.push(
        `after ${before.field} ${opener}`,
        `${of.type} after ${before.field} ${opener}`,
        `${field} after ${before.field} same=${before.of.emphasis === of.emphasis}`,
      )
    if (after)
      features.push(
        `before ${after.field} ${after.of.phrase.opener}`,
        `${field} before ${after.field} same=${after.of.emphasis === of.emphasis}`,
      )
    if (before && after) features.push(`between ${before.field} and ${after.field}`)
    for (const other of earlier) features.push(`${field} behind ${other}`)
    for (const other of fieldsOfLines[line.index - 1] ?? []) features.push(`${field} under ${other}`)
    for (const other of fieldsOfLines[line.index + 1] ?? []) features.push(`${field} over ${other}`)
    earlier.add(field)
    return features
  })
}

/** The guesses about a group of phrases, summed. */
class Votes {
  private readonly labels: readonly string[]
  private readonly sums: number[]
  private count = 0

  constructor(labels: readonly string[]) {
    this.labels = labels
    this.sums = labels.map(() => 0)
  }

  add({ chances }: Guess): void {
    for (let label = 0; label < chances.length; label++) (this.sums[label] as number) += chances[label] as number
    this.count++
  }

  /** Adds features that say what the others of the group are. */
  describe({ chances, field }: Guess, group: string, features: string[]): void {
    const size = this.count > 5 ? 'large' : 'small'
    if (this.count === 1) features.push(`${field} alone in ${group}`)
    for (let label = 0; label < chances.length && this.count > 1; label++) {
      const share = Math.round((4 * ((this.sums[label] as number) - (chances[label] as number))) / (this.count - 1))
      if (share > 0) features.push(`${size} ${group} ${this.labels[label]} ${share}`)
    }
  }
}

/** The list item or the row that a line lies in. */
export const itemOf = ({ blocks }: Line): Mark | undefined =>
  blocks.findLast(({ element }) => element.tagName === 'li' || element.tagName === 'tr')

/** A time of day has the field `date` too, but does not stand in for a date. */
const hasField = (tagged: Tagged, field: string): boolean => tagged.field === field && tagged.phrase.kind !== 'time'

/**
 * Where most phrases of a slot or of a line have a field, so do the others that `fits` accepts. One odd entry is then
 * not lost among many plain ones.
 */
export function completeSlots(lines: readonly TaggedLine[], field: string, fits: (phrase: Tagged) => boolean): void {
  const slots = groupBy(
    lines.flatMap(({ phrases }) => phrases),
    ({ slot }) => slot,
  )
  for (const alike of [...slots.values(), ...lines.map(({ phrases }) => phrases)]) {
    const found = alike.filter((tagged) => hasField(tagged, field)).length
    if (found >= 3 && found * 4 >= alike.length * 3) for (const tagged of alike.filter(fits)) tagged.field = field
  }
}

/** The author has said what the page lists. If no phrase has the field, the most that `fits` in one slot get it. */
export function takeLargestSlot(lines: readonly TaggedLine[], field: string, fits: (phrase: Tagged) => boolean): void {
  const phrases = lines.flatMap((line) => line.phrases)
  if (phrases.some((tagged) => hasField(tagged, field))) return
  const [largest = []] = [...groupBy(phrases.filter(fits), ({ slot }) => slot).values()].sort(
    (a, b) => b.length - a.length,
  )
  if (largest.length > 1) for (const tagged of largest) tagged.field = field
}

/** In the annotated list itself, and where most items have a field, each other item gives it its likeliest phrase. */
export function completeItems(
  lines: readonly TaggedLine[],
  field: string,
  fits: (phrase: Tagged) => boolean,
  scope: Scope,
): void {
  for (const [list, own] of groupBy(lines.filter(itemOf), (line) => itemOf(line)?.parent)) {
    const items = [...groupBy(own, itemOf).values()].map((item) => item.flatMap(({ phrases }) => phrases))
    const lacking = items.filter((phrases) => !phrases.some((tagged) => hasField(tagged, field)))
    if (!isAnnotated(list, scope) && lacking.length * 2 > items.length) continue
    for (const phrases of lacking) {
      const [best] = phrases.filter(fits).sort((a, b) => b.chanceOf(field) - a.chanceOf(field))
      if (best) best.field = field
    }
  }
}

/** Whether a list is the annotated element itself, so that every item of it is meant to be a record. */
export const isAnnotated = (list: Mark | undefined, scope: Scope): boolean =>
  !list || list.index < scope.firstMark || (list.element.tagName === 'tbody' && isAnnotated(list.parent, scope))
