import { skipSpace } from '../../html/scope.ts'
import { either, matchesAt } from '../people/name.ts'
import { LONGEST_BADGE, type Marked } from './markup.ts'

const TAG =
  /\[[^\]\n]{1,24}\]|【[^】\n]{1,24}】|\(α[-–]?β[^)]{0,12}\)|(?:Invited(?: [tT]alk| [lL]ecture)?|Keynote|Talk|招待講演|基調講演) ?:|(?:Ph\.?D\.?|Master['’]?s|Bachelor['’]?s) [tT]hesis ?[:–-](?= )/
const DATE =
  /(?:\d{1,4}(?:[./-]\d\d?){1,2}(?:[–~-]\d\d?)?|\d{4}年[\d月日]*|(?:令和|平成)[\d元]+年[\d月日]*)[.,:]?(?=\s)/
const MONTH = /(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?, )?\d{4}[.,:]?/
const NUMBER = /\(?[A-Z]?\d{1,4}\)\.?|[A-Z]\d{1,3}\.(?= )|\d{1,4}[.:](?!\d)|#?\d{1,3}(?=\s[^a-z\d])|\d{4}(?=\n)/u
/** A rule stands for "the same authors". */
const SIGN = /[-–—_]{2,}[.,]?|[-*•・·■□◆◇▶►▪①-⑳]|\p{Emoji_Presentation}/u
const LEAD_IN = new RegExp(`${either(TAG, DATE, MONTH, NUMBER, SIGN)}\\s?`, 'uy')
const MOST_PARTS = 4

/** Where an entry begins, past its badge, number, bullet, tag or date. */
export function skipLeadIn({ text, spans }: Marked): number {
  const badge = spans.find(({ role, start, end }) => role === 'aside' && start === 0 && end < LONGEST_BADGE)
  let at = skipSpace(text, badge && badge.end < text.length ? badge.end : 0)
  for (let part = 0; part < MOST_PARTS && matchesAt(LEAD_IN, text, at); part++) at = LEAD_IN.lastIndex
  return at
}
