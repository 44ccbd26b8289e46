import type { Phrase } from './phrases.ts'

const CLOSES = /["”“»«」』》〉｣]|''|’’/
const OPENING = /[「『《〈｢„«]|“(?![ ,.])|``|(?:^|[ (,:])"$/

/** Each opening quote with what closes it. People mix up curly and straight ones, but never brackets. */
const QUOTES: readonly (readonly [opens: RegExp, closes: RegExp])[] = [
  [/[「｢][^」｣]*$/, /[」｣]/],
  [/『[^』]*$/, /』/],
  [/[《〈][^》〉]*$/, /[》〉]/],
  [/« ?$/, /»/],
  [/» ?$/, /«/],
  [/(?:["“”„]|``|''|‘‘) ?[([‘']?$/, /["”“]|''|’’/],
  [/[‘'`] ?$/, /[’']/],
]

export const closerOf = (gap: string): RegExp | undefined =>
  /[^ ,.:)\n]/.test(gap) ? QUOTES.find(([opens]) => opens.test(gap))?.[1] : undefined

/** Inside a quotation, an inner one's closing quote, an opening quote and a plural's apostrophe end nothing. */
export function endsQuotation({ after, text }: Phrase, closer: RegExp, isNested: boolean): boolean {
  if (!closer.test(after)) return false
  if (/^[’'] $/.test(after)) return !text.endsWith('s')
  if (/^[ :(]+["“]$|^“$/.test(after)) return false
  return !isNested || !/^[?!]?(?:["”」』》]| ?»):? ?$/.test(after)
}

/** The quotation is only part of a sentence, as in `“Slow” tides` and `『海国』の成立`. */
export const quotationGoesOn = ({ after }: Phrase, next: Phrase | undefined): boolean =>
  next !== undefined &&
  ((/^\S ?$/.test(after) && /^(?:[のにとをがはでへや]|から|より|まで)/.test(next.text)) ||
    (next.cue === 'words' && (/^\S[:?] $/.test(after) || (/^\S ?$/.test(after) && next.beginsSmall))))

/** In `今井健，「うねり」概念の成立，…` a comma sets the field off, and none follows the quotation. */
export const onlyBeginsField = (head: Phrase, { after }: Phrase, next?: Phrase, afterNext?: Phrase): boolean =>
  next?.cue === 'words' &&
  /^(?:comma|closing|pause|period)$/.test(next.stop) &&
  ((/, ?[「『《]$/.test(head.before) && next.stop !== 'period') ||
    (afterNext?.cue === 'venue' && /[ぁ-ん]/.test(next.text))) &&
  /^[」』》]“?$/.test(after)

/** Whether a gap opens two quotations at once. */
export const opensTwice = (gap: string): boolean => /["“「『《]["“”「『《]$/.test(gap)

/** Whether an inner quotation is open after a gap. */
export const isNestedAfter = (gap: string, wasNested: boolean): boolean =>
  OPENING.test(gap) || (wasNested && !CLOSES.test(gap))
