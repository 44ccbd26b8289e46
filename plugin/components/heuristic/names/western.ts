import { sentenceFollows } from './gaps.ts'
import type { KnownNames } from './known.ts'
import { endAt, type Name, type NameForm } from './name.ts'
import { type Token, tokensAt } from './tokens.ts'

/** `Prentice (A. M.)`, as French lists have it. */
const INITIALS_IN_BRACKETS = / \((?:\p{Lu}\p{Ll}?\.[ -]?){1,3}\)/uy
/** The `E.` of `E. coli` is no initial. */
const SPECIES = /[A-Z]\. (?!and|und|with|eds)[a-z]{4}/y
const COMMA = / ?[,，] ?/y
const COMMA_AND_SUFFIX = /[,，] ?(?:[JS]n?r\b\.?|(?:III?|IV)\b(?![.-] ?\p{Lu}\.))/uy
const [COMMON_WORD, COMMON_SURNAME, KNOWN_WORD] = [-2.5, -1, 2.5]

/** Every way to read a name in Latin, Greek or Cyrillic letters at an offset. */
export function westernNames(text: string, start: number, limit: number, known: KnownNames): Name[] {
  const tokens = tokensAt(text, start, limit, known)
  const names: Name[] = []
  const family = tokens.at(-1)
  if (!family) return names
  const startsWithArticle = tokens[0]?.kind === 'C' && text.startsWith('A ', start)
  const add = (parts: readonly Token[], length: number, form: NameForm, belief: number): void => {
    const { end } = parts[length - 1] as Token
    const evidence = evidenceOf(parts, length, belief, startsWithArticle)
    names.push({ start, end: skipSuffix(text, end), form, belief: belief + evidence })
  }
  for (let length = tokens.length; length > 0; length--) {
    const shape = (tokens[length - 1] as Token).run.asName
    if (shape && mayEndAfter(tokens, length, text)) add(tokens, length, shape[1], shape[2])
  }

  if (!family.run.isFamily) return names
  const bracketEnd = text[family.end + 1] === '(' ? endAt(INITIALS_IN_BRACKETS, text, family.end) : family.end
  if (bracketEnd > family.end) return [{ start, end: bracketEnd, form: 'compact', belief: 3 }]
  const familyEnd = skipSuffix(text, family.end)
  const givenStart = endAt(COMMA, text, familyEnd)
  if (givenStart === familyEnd) return names
  const parts = tokens.concat(tokensAt(text, givenStart, limit, known))
  for (let length = parts.length; length > tokens.length; length--) {
    const given = (parts[length - 1] as Token).run.asGiven
    if (given && mayEndAfter(parts, length, text))
      add(parts, length, 'inverted', given[family.run.isOneWordFamily ? 1 : 2])
  }
  return names
}

const skipSuffix = (text: string, at: number): number =>
  text[at] === ',' || text[at] === '，' ? endAt(COMMA_AND_SUFFIX, text, at) : at

/** After the whole run, and wherever a title could begin: a dot may end both an initial and the names. */
function mayEndAfter(tokens: readonly Token[], length: number, text: string): boolean {
  if (length === tokens.length) return true
  const last = tokens[length - 1] as Token
  const next = tokens[length] as Token
  if (last.kind === 'I' || last.kind === 'C') return next.kind !== 'I' || endAt(SPECIES, text, next.start) > next.start
  if (last.kind !== 'W') return last.kind === 'S'
  return next.evidence < 0 || next.kind !== 'W' || sentenceFollows(text, last.end)
}

function evidenceOf(tokens: readonly Token[], length: number, belief: number, startsWithArticle: boolean): number {
  let common = 0
  let isKnown = false
  for (let index = 0; index < length; index++) {
    const { evidence } = tokens[index] as Token
    if (evidence > 0) isKnown = true
    else common -= evidence
  }
  // Many a surname is in the dictionary, but few names are made of two such words.
  if (common < 0.5) common /= 2
  // Initials vouch for a surname that is also a word, as in `J. Field`.
  const weight = belief >= 3 && common <= 1 ? COMMON_SURNAME : COMMON_WORD
  return (common + Number(startsWithArticle && length > 2)) * weight + (isKnown ? KNOWN_WORD : 0)
}
