import type { Range } from '../../model/origin.ts'
import type { Marked, Span } from './markup.ts'
import { type Phrase, type Stop, wordsIn } from './phrases.ts'
import { BEGINS_WITH, CROSSES, ENDS_AT, FOLLOWED_BY, HOLDS, SET_OFF, TITLE } from './weights.ts'

/** A run of phrases taken as the title. */
export interface Title {
  readonly first: number
  readonly last: number
  /** `quotes`, the name of its element, or empty. */
  readonly setting: string
  readonly stop: Stop
  readonly score: number
}

const CLOSES = /["”“»«」』》〉｣]|''|’’/
const OPENING = /[「『《〈｢„«]|“(?![ ,.])|``|(?:^|[ (,:])"$/
const SMALL_START = /^(?!in\b|(?:with|by) \p{Lu}|joint\b|pp?\b|vol|no\b|ed\b|eds\b|doi|http|arXiv|[a-z]+[A-Z])\p{Ll}/u
const BREAKS_OFF = /\b(?:of|in|on|for|the|an?|and|to|from|with|by)$|[のにとをがはで]$/
const LONGEST_TITLE = 14
/** A title that holds this much that it should not is not made any longer. */
const HOPELESS = -7

/** Every title that could begin with a phrase. */
export function titlesFrom(first: number, phrases: readonly Phrase[], marked: Marked): Title[] {
  const head = phrases[first] as Phrase
  let closer = closerOf(head.before)
  const spans = spansFrom(head, marked)
  const titles: Title[] = []
  let [held, words, brackets] = [0, 0, 0]
  let isNested = /["“「『《]["“”「『《]$/.test(head.before)
  for (let last = first; last < Math.min(phrases.length, first + LONGEST_TITLE); last++) {
    const tail = phrases[last] as Phrase
    words += wordsIn(tail)
    const span = spans.find(({ end }) => endsWith(tail, end))
    const isQuoted = closer !== undefined && endsQuotation(tail, closer, isNested)
    const share = isQuoted || span?.role ? TITLE.withinQuotes : span ? TITLE.withinElement : 1
    const isSetOff = isQuoted || span !== undefined
    const score =
      (isQuoted ? SET_OFF.quotes + (quotationGoesOn(tail, phrases[last + 1]) ? TITLE.quotedWithinSentence : 0) : 0) +
      (span ? scoreOfSpan(span, isQuoted) : 0) +
      (tail.stop === 'line' && (first === 0 || head.before.includes('\n')) ? SET_OFF.line : 0) +
      (!isSetOff && SMALL_START.test(head.text) ? TITLE.beginsInLowerCase : 0) +
      held * share +
      BEGINS_WITH[head.cue] * (last === first ? Math.max(share, 0.5) : share / 2) +
      (words < 1.5 ? TITLE.oneWord : words < 2.5 ? TITLE.twoWords : 0) +
      (brackets > 0 && !/[)\]】]/.test(tail.after) ? TITLE.unclosedBracket : 0) +
      scoreOfEnd(last, isSetOff, phrases, marked)
    titles.push({ first, last, setting: isQuoted ? 'quotes' : (span?.tag ?? ''), stop: tail.stop, score })

    const next = phrases[last + 1]
    if (!next) break
    if (isQuoted) closer = undefined
    isNested = OPENING.test(tail.after) || (isNested && !CLOSES.test(tail.after))
    if (tail.stop !== 'edge')
      brackets = /[([【][^)\]】]*$/.test(tail.after) ? 1 : /[)\]】]/.test(tail.after) ? 0 : brackets
    held += CROSSES[tail.stop] + HOLDS[next.cue] + (isOwnField(next, marked) ? TITLE.holdsSetOffPhrase : 0)
    if (held < HOPELESS && !closer && !spans.some(({ end }) => end > next.start)) break
  }
  return titles
}

/** Each opening quote with what closes it. People mix up curly and straight ones, but never brackets. */
const QUOTES: readonly (readonly [opens: RegExp, closes: RegExp])[] = [
  [/[「｢][^」｣]*$/, /[」｣]/],
  [/『[^』]*$/, /』/],
  [/[《〈][^》〉]*$/, /[》〉]/],
  [/[«»] ?$/, /[»«]/],
  [/(?:["“”„]|``|''|‘‘) ?[([‘']?$/, /["”“]|''|’’/],
  [/[‘'`] ?$/, /[’']/],
]

const closerOf = (gap: string): RegExp | undefined => QUOTES.find(([opens]) => opens.test(gap))?.[1]

/** Inside a quotation, an inner one's closing quote, an opening quote and a plural's apostrophe end nothing. */
function endsQuotation({ after, text }: Phrase, closer: RegExp, isNested: boolean): boolean {
  if (!closer.test(after)) return false
  if (/^[’'] $/.test(after)) return !text.endsWith('s')
  if (/^[ :(]+["“]$|^“$/.test(after)) return false
  return !isNested || !/^[?!]?["”」』》]:? ?$/.test(after)
}

const quotationGoesOn = ({ after }: Phrase, next: Phrase | undefined): boolean =>
  next?.cue === 'words' &&
  (/^\S[:?] $/.test(after) || (/^\S ?$/.test(after) && (SMALL_START.test(next.text) || /^[ぁ-ん]/.test(next.text))))

/** The elements that begin with a phrase, those that have a role first. */
function spansFrom({ start, before }: Phrase, { spans }: Marked): Span[] {
  const here = spans.filter((span) => span.start <= start && span.start >= start - before.length && span.end > start)
  return here.length > 1 ? here.sort((a, b) => scoreOfSpan(b, false) - scoreOfSpan(a, false)) : here
}

const endsWith = (phrase: Phrase, end: number): boolean => end >= phrase.end && end <= phrase.end + phrase.after.length

function scoreOfSpan({ role, tag }: Span, isQuoted: boolean): number {
  if (role) return role === 'cite' ? SET_OFF.cite : role === 'title' ? SET_OFF.titleClass : SET_OFF.asideClass
  if (isQuoted) return 0
  return tag === 'span' || tag === 'font' ? SET_OFF.unnamedElement : SET_OFF.element
}

/** Whether an element or a pair of book quotes begins with the phrase, and is no mere word within a sentence. */
function isOwnField(phrase: Phrase, marked: Marked): boolean {
  if (/[『《]/.test(phrase.before)) return true
  if (marked.spans.length === 0) return false
  return spansFrom(phrase, marked).length > 0 && (phrase.before.trim() !== '' || phrase.stop !== 'edge')
}

function scoreOfEnd(last: number, isSetOff: boolean, phrases: readonly Phrase[], marked: Marked): number {
  const [tail, next] = [phrases[last] as Phrase, phrases[last + 1]]
  const mark = isSetOff ? Math.max(ENDS_AT.question, ENDS_AT[tail.stop]) : ENDS_AT[tail.stop]
  const score =
    mark +
    scoreOfSequel(last, phrases, marked) +
    (tail.stop === 'edge' && BREAKS_OFF.test(tail.text) ? TITLE.breaksOff : 0)
  // A remark such as `[J]` or `(2nd ed.)` stands between a title and the mark that ends it.
  const hasRemark =
    tail.stop === 'bracket' &&
    next &&
    (isSetOff || tail.after.includes('[') || (next.cue !== 'words' && next.cue !== 'hint')) &&
    /[)\]】]/.test(next.after)
  return hasRemark ? Math.max(score, ENDS_AT[next.stop] + scoreOfSequel(last + 1, phrases, marked)) : score
}

function scoreOfSequel(last: number, phrases: readonly Phrase[], marked: Marked): number {
  const [next, afterNext] = [phrases[last + 1], phrases[last + 2]]
  if (!next) return 0
  const isPlain = next.cue === 'words' || next.cue === 'hint'
  if (isPlain && (SMALL_START.test(next.text) || isInSeries(last, phrases))) return TITLE.sentenceGoesOn
  const isNumbered =
    isPlain && (afterNext?.cue === 'detail' || afterNext?.cue === 'number' || afterNext?.cue === 'date')
  const evidence =
    FOLLOWED_BY[next.cue] +
    (isOwnField(next, marked) ? TITLE.nextIsSetOff : 0) +
    (isNumbered ? TITLE.nextIsNumbered : 0)
  return evidence === 0 && wordsIn(next) > 3 ? TITLE.leavesWords : Math.min(evidence, FOLLOWED_BY.venue)
}

/** `Canon, Ritual, and Ideology` does not end after `Canon`. */
function isInSeries(last: number, phrases: readonly Phrase[]): boolean {
  for (let at = last; at < last + 4 && phrases[at]?.after === ', '; at++) {
    const next = phrases[at + 1]
    if (!next) return false
    if (/^(?:and|or) /.test(next.text)) return true
    if (wordsIn(next) > 2 || /\b\p{Lu}$/u.test(next.text)) return false
  }
  return false
}

const PAIRS = ['()', '[]', '【】', '“”', '‘’', '「」', '『』', '《》', '〈〉', '｢｣', '«»', '""']

/** The title's text: its phrases, with a closing question mark and the other half of each bracket or quote in them. */
export function rangeOf({ first, last, setting }: Title, phrases: readonly Phrase[], text: string): Range {
  const [head, tail] = [phrases[first] as Phrase, phrases[last] as Phrase]
  let [start, end] = [head.start, tail.end]
  const inside = text.slice(start, end)
  const count = (character: string): number => inside.split(character).length - 1
  for (const [open = '', close = ''] of first === last ? [] : PAIRS) {
    // Within single quotes, a lone closing one is an apostrophe.
    if (open === '‘' && setting === 'quotes' && !inside.includes(open)) continue
    const surplus = open === close ? count(open) % 2 : count(open) - count(close)
    const closesFirst =
      inside.includes(close) && (!inside.includes(open) || inside.indexOf(close) < inside.indexOf(open))
    const opensBefore = head.before.lastIndexOf(open)
    if ((closesFirst || (open === close && surplus > 0 && !tail.after.includes(close))) && opensBefore >= 0) {
      start = Math.min(start, head.start - head.before.length + opensBefore)
    }
    if (surplus + Number(closesFirst) > 0) end = Math.max(end, tail.end + tail.after.indexOf(close) + 1)
  }
  while (/[?!]/.test(text.charAt(end + Number(text[end] === ' ' && setting !== 'quotes')))) end++
  return { start, end }
}
