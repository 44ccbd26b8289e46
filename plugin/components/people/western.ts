import { sentenceFollows } from './gaps.ts'
import type { KnownNames } from './known.ts'
import { endAt, type Name, type NameForm } from './name.ts'
import { type Token, tokensAt } from './tokens.ts'

type Shape = readonly [kinds: RegExp, form: NameForm, belief: number]

/** Names in one run of tokens, by their kinds. The first shape that fits counts. */
const SHAPES: readonly Shape[] = [
  [/^I[IC]*p*WS?$/, 'initials', 3],
  [/^I[IC]*p*W[IC]*p*WS?$/, 'initials', 2],
  [/^I[IC]*(?:p*W){3}S?$/, 'initials', 0.5],
  [/^C[IC]*p*WS?$/, 'initials', 2],
  [/^C[IC]*p*Wp*WS?$/, 'initials', 0.5],
  [/^I+C$/, 'initials', 0.5],
  [/^W{1,2}I+p*WS?$/, 'full', 2.5],
  [/^W{1,2}[IC]+(?:p*W){1,2}S?$/, 'full', 1.5],
  [/^Wp*WS?$/, 'full', 1.5],
  [/^Wp*Wp*WS?$/, 'full', 1],
  [/^W(?:p*W){3}S?$/, 'full', -0.5],
  [/^W(?:[pIC]*W){2,5}S?$/, 'full', -2],
  [/^p*W[IC]+p*S?$/, 'compact', 2.5],
  [/^(?:p*W){2,3}[IC]+S?$/, 'compact', 1.5],
  [/^C[IC]+$/, 'compact', 0],
  [/^p+Wp*W$/, 'full', 0.5],
  [/^p*WS?$/, 'lone', -1],
]

const FAMILY = /^(?:(?:p*W){1,3}|C)S?$/
const ONE_WORD_FAMILY = /^p*[WC]S?$/
/** What may follow the comma, with the belief after a family name of one word and after a longer one. */
const GIVEN: readonly (readonly [kinds: RegExp, afterOne: number, afterSeveral: number])[] = [
  [/^C?I[IC]*p*S?$/, 3.5, 3],
  [/^C+p*S?$/, 2.5, 1],
  [/^W{1,2}[IC]+p*S?$/, 3, 1.5],
  [/^Wp*S?$/, 2, 0.25],
  [/^Wp*Wp*S?$/, 1.5, -1],
  [/^I+Wp*S?$/, 1.5, -1],
  [/^W(?:[pI]*W){1,3}p*S?$/, 0, -2],
]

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
  const add = (parts: readonly Token[], form: NameForm, belief: number): void => {
    const end = endAt(COMMA_AND_SUFFIX, text, (parts.at(-1) as Token).end)
    names.push({ start, end, form, belief: belief + evidenceOf(parts, text, belief) })
  }
  for (const run of beginnings(tokens, text)) {
    const kinds = kindsOf(run)
    const shape = SHAPES.find(([pattern]) => pattern.test(kinds))
    if (shape) add(run, shape[1], shape[2])
  }

  const family = kindsOf(tokens)
  if (!FAMILY.test(family)) return names
  const familyEnd = (tokens.at(-1) as Token).end
  const bracketEnd = endAt(INITIALS_IN_BRACKETS, text, familyEnd)
  if (bracketEnd > familyEnd) return [{ start, end: bracketEnd, form: 'compact', belief: 3 }]
  const givenStart = endAt(COMMA, text, familyEnd)
  if (givenStart === familyEnd) return names
  for (const run of beginnings(tokensAt(text, givenStart, limit, known), text)) {
    const kinds = kindsOf(run)
    const given = GIVEN.find(([pattern]) => pattern.test(kinds))
    if (given) add([...tokens, ...run], 'inverted', given[ONE_WORD_FAMILY.test(family) ? 1 : 2])
  }
  return names
}

function kindsOf(tokens: readonly Token[]): string {
  let kinds = ''
  for (const token of tokens) kinds += token.kind
  return kinds
}

/** The whole run, and each part after which a title could begin: a dot may end both an initial and the names. */
function beginnings(tokens: readonly Token[], text: string): (readonly Token[])[] {
  const runs = tokens.length > 0 ? [tokens] : []
  for (let length = tokens.length - 1; length > 0; length--) {
    const [last, next] = [tokens[length - 1] as Token, tokens[length] as Token]
    const endsInitials =
      (last.kind === 'I' || last.kind === 'C') && (next.kind !== 'I' || endAt(SPECIES, text, next.start) > next.start)
    if (
      endsInitials ||
      last.kind === 'S' ||
      (last.kind === 'W' && (next.evidence < 0 || sentenceFollows(text, last.end) || next.kind !== 'W'))
    ) {
      runs.push(tokens.slice(0, length))
    }
  }
  return runs
}

function evidenceOf(parts: readonly Token[], text: string, belief: number): number {
  let [common, known] = [0, 0]
  for (const { evidence } of parts) {
    if (evidence < 0) common -= evidence
    else known += evidence
  }
  // Many a surname is in the dictionary, but few names are made of two such words.
  if (common < 0.5) common /= 2
  const first = parts[0] as Token
  const startsWithArticle = first.kind === 'C' && text.startsWith('A ', first.start) && parts.length > 2
  // Initials vouch for a surname that is also a word, as in `J. Field`.
  const weight = belief >= 3 && common <= 1 ? COMMON_SURNAME : COMMON_WORD
  return (common + Number(startsWithArticle)) * weight + (known > 0 ? KNOWN_WORD : 0)
}
