import type { Range } from '../../model/origin.ts'
import { commonness, isAbbreviation } from './common-words.ts'
import type { KnownNames } from './known.ts'
import { endAt, textAt, wordSet } from './name.ts'

/** A word of a name in a script that has capitals. */
export interface Token extends Range {
  /** `I` initials with a dot, `C` capitals without one, `W` a word, `p` a particle, `S` a suffix. */
  readonly kind: 'I' | 'C' | 'W' | 'p' | 'S'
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
  /(?:\p{Lu}{1,3}|Ch|Th|Ph|Yu|Ya|Ye|Sh|Zh|Kh|Md|St|Wm|Chr|Mª)(?:(?:[.．] ?)?[-‐–] ?\p{Lu}(?=\.)|(?:[.．] ?)?[-‐–]\p{Lu}\p{Ll}?|\.?[-‐]\p{Ll}){0,2}(?:[.．]|(?<=\b\p{Lu}) \.(?= ))(?:[-‐]\p{Lu}(?![\p{L}.]))?/uy
const CAPITALS = /\p{Lu}{1,3}(?:\.?[-‐]\p{Lu}{1,2}){0,2}(?!(?!et al)[\p{Ll}\p{Lu}\p{M}\d]|['’‐-]\p{L})/uy
const WORD = /(?:\p{Ll}{1,4}['’‐-]?)?\p{Lu}[\p{Ll}\p{Lu}\p{M}]{0,30}(?:['’`´‐-][\p{Ll}\p{Lu}\p{M}]{1,30}){0,3}/uy
const MONTH = /^(?:Jan|Feb|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?)$/
const JOURNAL = /J\. (\p{Lu}\p{Ll}+)\./uy
const NICKNAME = /[(“"]\p{Lu}\p{Ll}{1,12}[)”"] (?=\p{Lu}\p{Ll})/uy
const SMALL_WORD = /'?[a-z]{1,5}(?= )|(?:d[aeo]s?|v[ao]n|der)(?=[.,])/y

/** The tokens that follow one another from an offset, as far as they could be one name. */
export function tokensAt(text: string, from: number, limit: number, known: KnownNames): Token[] {
  const tokens: Token[] = []
  for (let at = from; at < limit && tokens.length < MOST_TOKENS; ) {
    const token = tokenAt(text, at, known, tokens.length === 0)
    if (!token || token.end > limit + (token.kind === 'I' ? 1 : 0)) break
    if (token.kind === 'I' && tokens.length > 0 && isJournalAt(text, at)) break
    tokens.push(token)
    if (text[token.end] === ' ') at = tokens.length === 1 ? endAt(NICKNAME, text, token.end + 1) : token.end + 1
    else if (token.kind === 'I') at = token.end
    else break
  }
  return tokens
}

/** The `J.` of `Dias, F. J. Org. Chem.` is no initial. */
const isJournalAt = (text: string, at: number): boolean => isAbbreviation(textAt(JOURNAL, text, at).slice(3, -1))

function tokenAt(text: string, start: number, known: KnownNames, isFirst: boolean): Token | undefined {
  const plain = plainWordEnd(text, start)
  if (plain > start + 3) return wordToken(text, start, plain, known)
  if (endAt(DEGREE, text, start) > start) return undefined
  let end = isFirst ? start : endAt(SUFFIX, text, start)
  if (end > start) return { start, end, kind: 'S', evidence: 0 }
  end = isFirst ? start : endAt(CAPITAL_PARTICLE, text, start)
  if (end > start) return { start, end, kind: 'p', evidence: 0 }
  end = endAt(INITIALS, text, start)
  if (end > start) return { start, end, kind: 'I', evidence: 0 }
  end = endAt(CAPITALS, text, start)
  if (end > start) return { start, end, kind: 'C', evidence: 0 }
  end = endAt(WORD, text, start)
  if (end > start + 1)
    return /^(?:And|AND)$/.test(text.slice(start, end)) ? undefined : wordToken(text, start, end, known)
  end = endAt(SMALL_WORD, text, start)
  return PARTICLES.has(text.slice(start, end)) ? { start, end, kind: 'p', evidence: 0 } : undefined
}

const PLAIN_WORD = /[A-Z][a-z]{3,30}(?=[ ,.:;]|$)/y

/** Most tokens are plain ASCII words, which need none of the slower patterns. */
const plainWordEnd = (text: string, start: number): number => endAt(PLAIN_WORD, text, start)

function wordToken(text: string, start: number, end: number, known: KnownNames): Token {
  const word = text.slice(start, end)
  return { start, end, kind: 'W', evidence: known.has(word) ? 1 : -wordiness(word, text, end) }
}

/** `Ann` and `Nat` are names, unless they stand as in `J. Nat. Prod.` */
function wordiness(word: string, text: string, end: number): number {
  if (MONTH.test(word) && /^(?: \d|\/)/.test(text.slice(end, end + 2))) return 2
  if (!isAbbreviation(word)) return commonness(word)
  return text[end] === '.' ? 2 : Number(!/^(?:Ann|Nat|Bull|Eng)$/.test(word))
}
