import { kept } from '../../../model/lazy.ts'
import type { Range } from '../../../model/origin.ts'
import { commonness, isAbbreviation } from './dictionary.ts'
import { sentenceFollows } from './gaps.ts'
import type { KnownNames } from './known.ts'
import { endAt, isCapitalAt, type Name, type NameForm, textAt, wordSet } from './name.ts'

/** `I` initials with a dot, `C` capitals without one, `W` a word, `p` a particle, `S` a suffix. */
type Kind = 'I' | 'C' | 'W' | 'p' | 'S'

type Shape = readonly [kinds: RegExp, form: NameForm, belief: number]

/** Names in one run of tokens, by their kinds. The first shape that fits counts. */
const SHAPES: readonly Shape[] = [
  [/^I[IC]*p*WS?$/, 'initials', 3],
  [/^I[IC]*p*W[IC]*p*WS?$/, 'initials', 2],
  [/^I+pI+WS?$/, 'initials', 2],
  [/^I[IC]*WWp+WS?$/, 'initials', 2],
  [/^I[IC]*(?:p*W){3}S?$/, 'initials', 0.5],
  [/^C[IC]*p*WS?$/, 'initials', 2],
  [/^C[IC]*p*Wp*WS?$/, 'initials', 0.5],
  [/^I+C$/, 'initials', 0.5],
  [/^W{1,2}I+p*WS?$/, 'full', 2.5],
  [/^W{1,2}[IC]+(?:p*W){1,2}S?$/, 'full', 1.5],
  [/^Wp*WS?$/, 'full', 1.5],
  [/^Wp*Wp*WS?$/, 'full', 1],
  [/^W(?:p*W){3}S?$/, 'full', 0.25],
  [/^W(?:[pIC]*W){2,5}S?$/, 'full', -1],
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

/** What a run of tokens of these kinds can be. Few runs ever occur, so each is worked out once. */
class Run {
  static readonly EMPTY = new Run('')
  readonly asName: Shape | undefined
  readonly asGiven: (typeof GIVEN)[number] | undefined
  readonly isFamily: boolean
  readonly isOneWordFamily: boolean
  private readonly kinds: string
  private readonly longer = new Map<Kind, Run>()

  private constructor(kinds: string) {
    this.kinds = kinds
    this.asName = SHAPES.find(([pattern]) => pattern.test(kinds))
    this.asGiven = GIVEN.find(([pattern]) => pattern.test(kinds))
    this.isFamily = FAMILY.test(kinds)
    this.isOneWordFamily = ONE_WORD_FAMILY.test(kinds)
  }

  plus(kind: Kind): Run {
    return kept(this.longer, kind, () => new Run(this.kinds + kind))
  }
}

/** A word of a name in a script that has capitals. */
interface Token extends Range {
  readonly kind: Kind
  /** Its own kind and those of the tokens before it. */
  readonly run: Run
  /** Above 0 for a word of the site's own names, below 0 for a common word. */
  readonly evidence: number
}

/** The tokens after the last comma of a list. They are read as given names first, and then as the next name. */
export interface LookAhead {
  start: number
  limit: number
  tokens: readonly Token[]
}

const MOST_TOKENS = 8
const PARTICLES = wordSet(
  'van von vom der den de del della delle dei degli di da das do dos du la le las los ter ten te zu af av al el bin ' +
    "binti ben ibn abu y i e 't op",
)

const SUFFIX = /(?:[JS]n?r\b\.?|(?:III?|IV|2nd|3rd)\b)/y
const CAPITAL_PARTICLE = /(?:D[aei]l?|V[ao]n|L[ae]|[AE]l)(?= [A-Z][a-z])/y
const DEGREE = /(?:Ph\.? ?D|[MB]\.? ?(?:Sc|Tech|Phil))\b/y
const INITIALS =
  /(?:\p{Lu}{1,3}|Ch|Th|Ph|Yu|Ya|Ye|Sh|Zh|Kh|Md|St|Wm|Chr|Mª)(?:(?:[.．] ?)?[-‐–] ?\p{Lu}(?=\.)|(?:[.．] ?)?[-‐–]\p{Lu}\p{Ll}?|\.?[-‐]\p{Ll}){0,2}(?:[.．]|(?<=\b\p{Lu}) \.(?= ))(?:ª|[-‐]\p{Lu}(?![\p{L}.]))?/uy
const CAPITALS = /\p{Lu}{1,3}(?:\.?[-‐]\p{Lu}{1,2}){0,2}(?!(?!et al)[\p{Ll}\p{Lu}\p{M}\d]|['’‐-]\p{L})/uy
const WORD = /(?:\p{Ll}{1,4}['’‐-]?)?\p{Lu}[\p{Ll}\p{Lu}\p{M}]{0,30}(?:['’`´‐-][\p{Ll}\p{Lu}\p{M}]{1,30}){0,3}/uy
const MONTH = /^(?:Jan|Feb|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?)$/
/** `NeurIPS`, `DIAGen` and `PLoS`, but not `McLEOD`. */
const ACRONYM = /^(?!Ma?c|D[aei][A-Z]|L[ae][A-Z])(?:[A-Z][a-z]+[A-Z]{2}|[A-Z]{3,}[a-z]|[A-Z]{2}[a-z][A-Z]$)/
/** Only a title's first word is an article with a capital. */
const ARTICLE = /^(?:D(?:as|ie|er|os|el|ella)|L[aeo]s)$/
const JOURNAL = /J\. (\p{Lu}\p{Ll}+)\./uy
const NICKNAME = /[(“"]\p{Lu}\p{Ll}{1,12}[)”"] (?=\p{Lu}\p{Ll})/uy
const SMALL_WORD = /'?[a-z]{1,5}(?= )|(?:d[aeo]s?|v[ao]n|der)(?=[.,;])/y

type Kinds = readonly (readonly [RegExp, Kind])[]
const FIRST_KINDS: Kinds = [
  [INITIALS, 'I'],
  [CAPITALS, 'C'],
]
const LATER_KINDS: Kinds = [[SUFFIX, 'S'], [CAPITAL_PARTICLE, 'p'], ...FIRST_KINDS]

/** The tokens that follow one another from an offset, as far as they could be one name. */
function tokensAt(text: string, from: number, limit: number, known: KnownNames): Token[] {
  const tokens: Token[] = []
  let run = Run.EMPTY
  for (let at = from; at < limit && tokens.length < MOST_TOKENS; ) {
    const whole = tokenAt(text, at, known, run)
    // Only a style sheet may part one element from the next.
    const token =
      whole && whole.end > limit + 1 && isCapitalAt(text, limit) ? tokenAt(text.slice(0, limit), at, known, run) : whole
    if (!token || token.end > limit + (token.kind === 'I' ? 1 : 0)) break
    if (token.kind === 'I' && tokens.length > 0 && isJournalAt(text, at)) break
    tokens.push(token)
    run = token.run
    if (text[token.end] === ' ') at = tokens.length === 1 ? skipNickname(text, token.end + 1) : token.end + 1
    else if (token.kind === 'I') at = token.end
    else break
  }
  return tokens
}

const skipNickname = (text: string, at: number): number => (isCapitalAt(text, at) ? at : endAt(NICKNAME, text, at))

/** The `J.` of `Dias, F. J. Org. Chem.` is no initial. */
const isJournalAt = (text: string, at: number): boolean =>
  text[at] === 'J' && (text.startsWith('J. of ', at) || isAbbreviation(textAt(JOURNAL, text, at).slice(3, -1)))

/** Most tokens are plain ASCII words, initials or no part of a name, and need none of the slower patterns. */
const PLAIN = /[A-Z](?:[a-z]{3,30}(?=[ ,.:;]|$)|\.(?=[ ,:;](?![-‐–]|Sc|Tech|Phil)))/y
const NO_TOKEN = /[a-z]{6}|(?:and|of|in|the|for|on) |[ -&(-14-@]/y

function tokenAt(text: string, start: number, known: KnownNames, before: Run): Token | undefined {
  const until = (end: number, kind: Kind): Token => {
    const word = kind === 'W' ? text.slice(start, end) : ''
    const isNeutral = word === '' || (before !== Run.EMPTY && word.length <= 'Della'.length && ARTICLE.test(word))
    const evidence = word !== '' && known.has(word) ? 1 : isNeutral ? 0 : -wordiness(word, text, end)
    return { start, end, kind, run: before.plus(kind), evidence }
  }
  let end = endAt(isCapitalAt(text, start) ? PLAIN : NO_TOKEN, text, start)
  if (end > start) return isCapitalAt(text, start) ? until(end, end - start > 2 ? 'W' : 'I') : undefined
  if (endAt(DEGREE, text, start) > start) return undefined
  for (const [pattern, kind] of before === Run.EMPTY ? FIRST_KINDS : LATER_KINDS) {
    end = endAt(pattern, text, start)
    if (end > start) return until(end, kind)
  }
  end = endAt(WORD, text, start)
  if (end > start + 1) return /^(?:And|AND)$/.test(text.slice(start, end)) ? undefined : until(end, 'W')
  end = endAt(SMALL_WORD, text, start)
  return PARTICLES.has(text.slice(start, end)) ? until(end, 'p') : undefined
}

/** `Ann` and `Nat` are names, unless they stand as in `J. Nat. Prod.` */
function wordiness(word: string, text: string, end: number): number {
  if (word.length < 7 && MONTH.test(word) && /^(?: \d|\/)/.test(text.slice(end, end + 2))) return 2
  if (ACRONYM.test(word)) return 1
  if (!isAbbreviation(word)) return commonness(word)
  return text[end] === '.' ? 2 : Number(!/^(?:Ann|Nat|Bull|Eng)$/.test(word))
}

/** `Prentice (A. M.)`, as French lists have it. */
const INITIALS_IN_BRACKETS = / \((?:\p{Lu}\p{Ll}?\.[ -]?){1,3}\)/uy
/** The `E.` of `E. coli` is no initial. */
const SPECIES = /[A-Z]\. (?!and|und|with|eds)[a-z]{4}/y
const COMMA = / ?[,，] ?/y
const COMMA_AND_SUFFIX = /[,，] ?(?:[JS]n?r\b\.?|(?:III?|IV)\b(?![.-] ?\p{Lu}\.))/uy
const [COMMON_WORD, COMMON_SURNAME, KNOWN_WORD] = [-2.5, -1, 2.5]

/** Every way to read a name in Latin, Greek or Cyrillic letters at an offset. */
export function westernNames(text: string, start: number, limit: number, known: KnownNames, ahead: LookAhead): Name[] {
  const tokens = ahead.start === start && ahead.limit === limit ? ahead.tokens : tokensAt(text, start, limit, known)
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
  ahead.start = givenStart
  ahead.limit = limit
  ahead.tokens = tokensAt(text, givenStart, limit, known)
  const parts = tokens.concat(ahead.tokens)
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
