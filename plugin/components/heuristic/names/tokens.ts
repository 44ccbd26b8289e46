import type { Range } from '../../../model/origin.ts'
import { commonness, isAbbreviation } from './common-words.ts'
import type { KnownNames } from './known.ts'
import { endAt, isCapitalAt, textAt, wordSet } from './name.ts'
import { type Kind, Run } from './shapes.ts'

/** A word of a name in a script that has capitals. */
export interface Token extends Range {
  readonly kind: Kind
  /** Its own kind and those of the tokens before it. */
  readonly run: Run
  /** Above 0 for a word of the site's own names, below 0 for a common word. */
  readonly evidence: number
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
export function tokensAt(text: string, from: number, limit: number, known: KnownNames): Token[] {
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
