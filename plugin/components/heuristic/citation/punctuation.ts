import { closerOf } from './quotes.ts'

/** The strongest mark in the gap after a phrase. `edge` is an element's, or that of a list of names. */
export type Stop =
  | 'end'
  | 'line'
  | 'period'
  | 'question'
  | 'abbreviation'
  | 'semicolon'
  | 'comma'
  | 'pause'
  | 'colon'
  | 'bracket'
  | 'dash'
  | 'quote'
  | 'closing'
  | 'space'
  | 'edge'

const STOPS: readonly (readonly [RegExp, Stop])[] = [
  [/\n/, 'line'],
  [/[.。｡](?!,)|\||\/\//, 'period'],
  [/;/, 'semicolon'],
  [/,/, 'comma'],
  [/[?!]/, 'question'],
  [/[、､]/, 'pause'],
  [/:/, 'colon'],
  [/[([【]/, 'bracket'],
  [/[-–—/·•]/, 'dash'],
  [/[「『《〈｢“„«‘`]| ["']$/, 'quote'],
  [/\S/, 'closing'],
]

/** What the marks and spaces between two phrases say, whatever the phrases are. */
export interface Punctuation {
  readonly stop: Stop
  /** What would close the quotation that it opens. */
  readonly closer: RegExp | undefined
  /** A line, a quotation or what follows `):` begins here. */
  readonly opensField: boolean
  readonly opensBookQuote: boolean
  readonly opensBracket: boolean
  readonly closesBracket: boolean
}

/** The same few gaps make up nearly all, so the short ones are worked out once. */
const LONGEST_KEPT = 4
const known = new Map<string, Punctuation>()

export function punctuationOf(gap: string): Punctuation {
  let punctuation = known.get(gap)
  if (punctuation) return punctuation
  punctuation = {
    stop: STOPS.find(([marks]) => marks.test(gap))?.[1] ?? 'edge',
    closer: closerOf(gap),
    opensField: /[\n"“„«「『《｢‘`]|\):/.test(gap),
    opensBookQuote: /[『《]/.test(gap),
    opensBracket: /[([【][^)\]】]*$/.test(gap),
    closesBracket: /[)\]】]/.test(gap),
  }
  if (gap.length <= LONGEST_KEPT) known.set(gap, punctuation)
  return punctuation
}
