import type { Scope } from '../../../html/scope.ts'
import type { Family, TextComponent, TextContext, TextMatch } from '../../component.ts'
import { skipAnd } from './gaps.ts'
import { knownNames } from './known.ts'
import { endOfName, likeliest, peopleAt, stepsOf } from './list.ts'
import { endAt, type People } from './name.ts'

/** How much a name must look like one where no delimiter vouches for it. */
const CONVINCING = 1
/** The names after the first show how to read it: `Quill, Oda` is one person, `Oda Quill, Pim Sarro` two. */
const LOOK_AHEAD = 3

const MAY_BEGIN = /[^\d\s,.:;()"-]/y
const INSIDE_A_WORD =
  /(?<=[\p{Ll}\p{Lu}\p{M}\d]|\p{Ll}['’-]|\p{Lu}['’])[\p{Ll}\p{Lu}]|(?<=\p{sc=Han})\p{sc=Han}|(?<=[ァ-ヺー])[ァ-ヺー]|(?<=[\p{sc=Han}ぁ-ゖ])[ぁ-ゖ]|(?<=[가-힣])[가-힣]/uy
const LONE = '\\p{Lu}\\p{Ll}+'
/** `Alice, Bob, Carol` and `Bob, Carol and Dave` are people who go by one name each. */
const LONE_NAMES = new RegExp(
  `${LONE}, ${LONE}(?:, ${LONE}(?![\\p{L}.]| \\p{Lu})|,? (?:and|&) ${LONE}(?![\\p{L}]|,? \\p{Lu}))|(?<=(?:^|[,:] |\\n)${LONE}, )${LONE}, ${LONE}(?![\\p{L}]| \\p{Lu})`,
  'uy',
)

function listsAt({ text }: Scope, at: number, context: TextContext, most?: number): People[] {
  if (endAt(MAY_BEGIN, text, at) === at) return []
  // A stop that is punctuation may be part of a name, as the dot is in `N. Sato`.
  const limitFrom = (from: number): number => {
    const stop = context.endFrom(from)
    return /[.．,，・'’-]/.test(text.charAt(stop)) ? text.length : stop
  }
  const start = context.repeated ? skipAnd(text, at) : at
  if (start === at && endAt(INSIDE_A_WORD, text, at) > at) return []
  return peopleAt(text, start, { known: knownNames(context.page.names), limitFrom, ...(most && { most }) })
}

function matchName(scope: Scope, at: number, context: TextContext): TextMatch | undefined {
  const lists = listsAt(scope, at, context, LOOK_AHEAD)
  const [lone] = lists
  const isLone = lone?.name.form === 'lone' && endAt(LONE_NAMES, scope.text, lone.name.start) > lone.name.start
  const best = isLone ? lone : likeliest(lists)
  const first = best && stepsOf(best)[0]
  if (!first || (context.undelimited && first.name.belief < CONVINCING)) return undefined

  const { start } = first.name
  const nameEnd = endOfName(first, scope.text)
  const consumed = context.repeated && first.gap.end > first.name.end ? first.gap.end : nameEnd
  const end = isAlsoTheStop(scope.text, consumed - 1, context) ? consumed - 1 : consumed
  if (end < nameEnd) return { end, contentStart: start, value: scope.text.slice(start, nameEnd) }
  return { end, contentStart: start, contentEnd: nameEnd }
}

const LIST_GOES_ON = /\.(?: ?[.,，、;&(（*†]| and )/y

/** In `Sato, N. Tide logs`, one dot ends both the initial and the list. */
const isAlsoTheStop = (text: string, at: number, context: TextContext): boolean =>
  text[at] === '.' && context.endFrom(at) === at && endAt(LIST_GOES_ON, text, at) === at

function matchNames(scope: Scope, at: number, context: TextContext): TextMatch | undefined {
  const best = likeliest(listsAt(scope, at, context))
  if (!best || Math.max(best.belief, (stepsOf(best)[0] as People).name.belief) < CONVINCING) return undefined
  return { end: best.gap.end > best.name.end ? best.gap.end : endOfName(best, scope.text) }
}

/** The likeliest list of people that begins at an offset. A `belief` of 1 or more is convincing. */
export function leadingNames(
  text: string,
  at: number,
  siteNames: readonly string[],
): { count: number; end: number; belief: number } | undefined {
  const best = likeliest(peopleAt(text, at, { known: knownNames(siteNames), limitFrom: () => text.length }))
  return best && { count: best.count, end: best.gap.end, belief: best.belief }
}

const name: TextComponent = { kind: 'text', description: 'a name', match: matchName }
const names: TextComponent = { kind: 'text', description: 'a list of names', match: matchNames }

export const people: Family = { name, names }
