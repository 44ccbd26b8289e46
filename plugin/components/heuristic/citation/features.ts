// The features of one entry on its own. Each has a name, and values that are ids of texts or small numbers.

import { firstIndex } from '../../../model/collections.ts'
import { combine, type FeatureSink, idOf } from '../learnt/tagger.ts'
import type { KnownNames } from '../names/known.ts'
import { stepsOf } from '../names/list.ts'
import type { NameList } from './people.ts'
import type { Region } from './regions.ts'
import type { Token, Tokenised } from './tokens.ts'

/** An entry as the tagger sees it. */
export interface Described extends Tokenised {
  readonly regions: readonly Region[]
  readonly lists: readonly NameList[]
}

/** A run of tokens between punctuation marks, or a line. */
interface Stretch {
  readonly first: number
  readonly after: number
  /** The id of its length and its use of capitals or scripts. */
  readonly makeUp: number
  /** The id of its word that hints at what it is, such as `meeting`; else of whether it has a year or a number. */
  readonly cue: number
  readonly namesVenue: boolean
  readonly hasWords: boolean
}

const LONG = 30
const sizeOf = (count: number): number =>
  count < 5 ? count : count < 9 ? 5 + Number(count > 5) : count < 14 ? 9 : count < LONG ? 14 : LONG

/** Gives the tagger all the features of an entry. */
export function describe(entry: Described, known: KnownNames, sink: FeatureSink): void {
  const phrases = stretchesOf(entry.tokens, endsPhrase)
  for (let at = 0; at <= entry.tokens.length; at++) describeToken(entry, at, sink)
  describePhrases(entry, phrases, sink)
  if (entry.text.includes('\n')) describeLines(stretchesOf(entry.tokens, endsLine), sink)
  describeRegions(entry, phrases, sink)
  describeNames(entry, known, sink)
}

/** A gap with the words around it, and the word after the gap. */
function describeToken({ tokens, gaps, gapIds }: Tokenised, at: number, sink: FeatureSink): void {
  const before = at > 0 ? (tokens[at - 1] as Token).word.ids : undefined
  const word = at < tokens.length ? (tokens[at] as Token).word : undefined
  const gap = gapIds[at] as number
  const marks = gaps[at] as string
  sink.edge(at, 'gap and kind', gap, word?.ids.kind ?? 0)
  sink.edge(at, 'kind and gap', before?.kind ?? 0, gap)
  sink.edge(at, 'shapes', before?.shape ?? 0, gap, word?.ids.shape ?? 0)
  if (before) sink.edge(at, 'last word', before.key)
  if (marks !== ' ') {
    sink.edge(at, 'gap', gap)
    for (let mark = 0; mark < marks.length; mark++) sink.edge(at, 'mark', marks.charCodeAt(mark))
    if (before) sink.edge(at, 'word and mark', before.key, marks === '' ? 0 : marks.charCodeAt(0))
    if (before) sink.edge(at, 'last letters', before.length)
    if (before && at > 1) {
      const earlier = combine((tokens[at - 2] as Token).word.ids.shape, gapIds[at - 1] as number)
      sink.edge(at, 'behind', earlier, before.shape, gap)
    }
  }
  if (!word) return
  const { ids } = word
  const next = at + 1 < tokens.length ? (tokens[at + 1] as Token).word.ids : undefined
  const nextGap = gapIds[at + 1] as number
  sink.edge(at, 'first word', ids.key)
  if (word.shape !== 'xx' || marks !== ' ') {
    sink.edge(at, 'ahead', ids.shape, nextGap, next?.shape ?? 0)
    sink.edge(at, 'kinds ahead', ids.kind, next?.kind ?? 0)
  }
  sink.inside(at, 'word', ids.key)
  sink.inside(at, 'kind', ids.kind)
  sink.inside(at, 'length', ids.length)
  if (word.suffix !== '') {
    sink.inside(at, 'prefix', ids.prefix)
    sink.inside(at, 'suffix', ids.suffix)
  }
  if (!word.isNumber) return
  // A number is known only by what stands around it: `12(3): 45-67`.
  const marksAround = combine(gap, nextGap)
  sink.inside(at, 'number', marksAround, ids.shape, next?.shape ?? 0)
  sink.inside(at, 'number after', marksAround, ids.shape, before?.kind ?? 0)
  sink.inside(at, 'number before', ids.shape, next?.kind ?? 0)
  sink.inside(at, 'number and gaps', marksAround, gapIds.at(at + 2) ?? 0, tokens.at(at + 2)?.word.ids.shape ?? 0)
}

const WITHIN_PHRASE = /^(?:|_|[-–'/#.]_|[-&#*'・]|\.-_)$/

/** A hyphen, an ampersand and the dot of an initial or of `Phys.` end no phrase. */
function endsPhrase({ gap }: Token, before: Token): boolean {
  if (gap === '.') return before.word.shape !== 'X' && before.word.cue !== 'short'
  return gap !== ' ' && !WITHIN_PHRASE.test(gap)
}

const endsLine = ({ gap }: Token): boolean => gap.includes('\n')

function stretchesOf(tokens: readonly Token[], ends: (token: Token, before: Token) => boolean): Stretch[] {
  const stretches: Stretch[] = []
  let first = 0
  for (let at = 1; at <= tokens.length; at++) {
    if (at < tokens.length && !ends(tokens[at] as Token, tokens[at - 1] as Token)) continue
    stretches.push(stretchOf(tokens, first, at))
    first = at
  }
  return stretches
}

function stretchOf(tokens: readonly Token[], first: number, after: number): Stretch {
  const count = { lower: 0, capitals: 0, small: 0, eastern: 0, hiragana: 0 }
  let cue = ''
  let number = ''
  for (let at = first; at < after; at++) {
    const { shape, kind, isNumber, cue: own } = (tokens[at] as Token).word
    if (own !== '' && cue !== 'meeting' && cue !== 'journal') cue = own
    if (kind === 'small') count.small++
    else if (isNumber) number = number === 'year' || shape === 'year' ? 'year' : 'number'
    else if (shape === 'xx') count.lower += Number(kind !== 'and')
    else if (shape[0] === 'X') count.capitals++
    else if (shape === 'hiragana') count.hiragana++
    else if (shape.length > 2) count.eastern++
  }
  const { lower, capitals, small, eastern, hiragana } = count
  const cased = lower > capitals ? 'lower' : lower > 0 ? 'mixed' : capitals === 0 ? '' : small > 0 ? 'Title' : 'Caps'
  const style = hiragana > 0 ? 'kana' : eastern > 0 ? 'han' : cased
  const namesVenue = cue === 'journal' || cue === 'meeting' || cue === 'short'
  return {
    first,
    after,
    makeUp: combine(idOf(style), sizeOf(after - first)),
    cue: idOf(cue || number),
    namesVenue,
    hasWords: style !== '',
  }
}

/** Each phrase's make-up and place, and those of the phrases on either side of each punctuation mark. */
function describePhrases({ gapIds }: Tokenised, phrases: readonly Stretch[], sink: FeatureSink): void {
  // A venue comes once, so it matters whether words that name one are still to come.
  const lastVenue = phrases.findLastIndex(({ namesVenue }) => namesVenue)
  const lastWords = phrases.findLastIndex(({ hasWords }) => hasWords)
  for (let index = 0; index < phrases.length; index++) {
    const { first, after, makeUp, cue } = phrases[index] as Stretch
    const next = index + 1 < phrases.length ? phrases[index + 1] : undefined
    const opening = gapIds[first] as number
    const closing = gapIds[after] as number
    const future = combine(Number(index < lastVenue), Math.max(-1, Math.min(lastWords - index, 3)))
    sink.edge(first, 'phrase', opening, makeUp)
    sink.edge(first, 'phrase cue', opening, cue)
    sink.edge(first, 'phrase marks', opening, closing)
    sink.edge(first, 'phrase pair', index > 0 ? (phrases[index - 1] as Stretch).makeUp : 0, makeUp)
    sink.edge(first, 'phrase cues', cue, closing, next?.cue ?? 0)
    sink.edge(first, 'phrase future', opening, future)
    sink.edge(after, 'phrase before', makeUp, closing)
    sink.edge(after, 'phrase marks before', opening, closing)
    sink.edge(after, 'phrase cue before', cue, closing)
    sink.inside(first, 'phrase head', makeUp, cue)
    sink.inside(first, 'phrase place', Math.min(index, 4), future)
    sink.inside(first, 'phrase next', makeUp, next?.makeUp ?? 0, next?.cue ?? 0)
    for (let at = first; at < after; at++) sink.inside(at, 'in phrase', makeUp, cue)
  }
}

function describeLines(lines: readonly Stretch[], sink: FeatureSink): void {
  for (const [index, { first, after, makeUp, cue }] of lines.entries()) {
    sink.edge(first, 'line', Math.min(index, 4), Math.min(lines.length, 4))
    sink.edge(first, 'line make-up', makeUp)
    sink.edge(first, 'line cue', cue)
    sink.edge(after, 'line before', makeUp)
    for (let at = first; at < after; at++) sink.inside(at, 'in line', Math.min(index, 3), makeUp)
  }
}

const SETS_TITLES = /^(?:quotes|bookQuotes|link|bold|italic|heading|title|term)$/
const PUNCTUATION = /[^ _“”"‘'『』()[\]]/
/** Only so many regions around a token count, and so many words of a phrase beside a region. */
const [DEEPEST, WORDS_BESIDE] = [4, 6]

/** Elements, quotes and brackets, by their kind and size, and by whether each is the first of its kind. */
function describeRegions({ tokens, gaps, regions }: Described, phrases: readonly Stretch[], sink: FeatureSink): void {
  const seen: string[] = []
  const depths = tokens.map(() => 0)
  const punctuationAt = (at: number): number => PUNCTUATION.exec(gaps[at] as string)?.[0].charCodeAt(0) ?? 0
  for (const region of regions) {
    const { first, after } = region
    const kind = idOf(region.kind)
    const size = after - first < 3 ? 0 : after - first < 6 ? 1 : after - first < LONG ? 2 : 3
    const isFirst = !seen.includes(region.kind)
    const name = combine(kind, 2 * size + Number(isFirst))
    // `<i>E. coli</i>` and `「潮見」` within a sentence have no punctuation on either side.
    const closing = punctuationAt(after)
    const setting = combine(Math.sign(punctuationAt(first)), Math.sign(closing))
    sink.edge(first, 'opens', name)
    sink.edge(first, 'opens in', kind, setting)
    sink.edge(after, 'closes', name)
    sink.edge(after, 'closes in', kind, setting)
    sink.edge(after, 'closes with', name, closing)
    sink.edge(after, 'closes what', kind, (tokens[first] as Token).word.ids.kind, closing)
    sink.inside(first, 'region head', name)
    for (let at = first; at < after; at++) {
      if ((depths[at] as number)++ >= DEEPEST) continue
      sink.inside(at, 'in region', name)
      if (at > first && gaps[at] !== ' ') sink.edge(at, 'within', kind)
    }
    if (size === 0 || !isFirst) continue
    seen.push(region.kind)
    // A title that starts with such a region ends with it too, so the phrases on either side are seldom title.
    for (const phrase of SETS_TITLES.test(region.kind) ? phrases : []) {
      const end =
        phrase.hasWords && (phrase.first < first || phrase.first >= after)
          ? Math.min(phrase.after, phrase.first + WORDS_BESIDE)
          : 0
      for (let at = phrase.first; at < end; at++) sink.inside(at, 'beside region', name, Number(at < first))
    }
  }
}

const beliefOf = (belief: number): number => Math.max(-2, Math.min(Math.round(belief), 4))

/** The lists of people that the grammar of names has found, and how much it believes in each name. */
function describeNames({ tokens, lists }: Described, known: KnownNames, sink: FeatureSink): void {
  for (const { first, best, readings } of lists) {
    const list = combine(Math.min(best.count, 3), beliefOf(best.belief / best.count))
    sink.edge(first, 'names start', list)
    let at = first
    for (const step of stepsOf(best)) {
      if (at === tokens.length) break
      const name = combine(idOf(step.name.form), beliefOf(step.belief - (step.before?.belief ?? 0)))
      sink.inside(at, 'name', name, Math.min(step.count, 3), Number(step === best))
      if (known.has((tokens[at] as Token).word.key)) sink.inside(at, 'known', 0)
      const head = at
      for (; at < tokens.length && (tokens[at] as Token).start < step.gap.end; at++) {
        sink.inside(at, 'in names', list)
        if (at > head) sink.edge(at, 'within name', name)
      }
      if (step === best) sink.edge(at, 'names end', list)
      else sink.edge(at, 'name end', name)
    }
    // A title that follows without a mark makes the whole list look less likely: `K. Imai, A. Ruiz The tides`.
    for (const { gap, name, belief } of readings) {
      if (gap.end <= best.gap.end) continue
      const after = firstIndex(first, tokens.length, (index) => (tokens[index] as Token).start >= gap.end)
      sink.edge(after, 'names may end', idOf(name.form), beliefOf(name.belief), beliefOf(belief - best.belief))
    }
  }
}
