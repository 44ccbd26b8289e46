import { commonness, isAbbreviation } from './dictionary.ts'
import { gapAfter } from './gaps.ts'
import { matchesAt, type Name, type People, textAt } from './name.ts'

const CHUNK = /\p{L}(?:(?! and | & )[^,，、;；:：.．。()（）"“「『\n\d]){1,60}/uy
const BODY =
  /(?:Collaboration|Consortium|Group|Team|Committee|Investigators|Network|Project|Initiative|委員会|研究所|センター|グループ|チーム|課題組|课题组)$/
/** Two or three words or initials, however they are spelt and dotted, before a separator. */
const MISTYPED =
  /(?=[^\s,;:]{1,24}(?: [^\s,;:]{1,24}){0,3}(?:[,;:]| and | & ))(?:[\p{Lu}\p{Ll}'’-]{1,20}(?:\.| |(?<=(?<!\p{L})\p{L}\.) |(?<=(?<!\p{L})\p{L})\. )){1,3}?[\p{Lu}\p{Ll}'’-]{1,20}\.?(?=[,;] ?(?:\p{Lu}|and |& )| (?:and|&) \p{Lu}|: )/uy
const TEAM = /(?:[A-Z][^ ,.]* ){1,6}(?:Collaboration|Consortium|Team|(?:Study|Working) Group|Investigators)(?! \p{L})/uy
/** `Oda Quill, Pim. K. Sarro, …` and `Quill, O., Sarro. P.` */
const DOT_FOR_COMMA =
  /(?<=, )[A-Z][a-z]+\. [A-Z]\. [A-Z][a-z]+(?=, [A-Z])|(?<=\p{Lu}\.?,? (?:& |and )?)\p{Lu}\p{Ll}+\. (?!J\. \p{Lu})\p{Lu}\.(?: ?\p{Lu}\.)?(?=[, ])/uy
/** Most of what follows a list is a title, which needs none of the slower patterns. */
const PLAINLY_WORDS = /[^\p{Lu}\p{Ll}]|[A-Za-z-]+ [a-z-]+ [a-z-]+ /uy
const BELIEF = { misdotted: 1, team: 0.5, body: -0.5, mistyped: -0.5, words: -3 }

const isWord = (word: string): boolean => word.length > 1 && (commonness(word) > 0 || isAbbreviation(word))
const mayBeName = (written: string): boolean => written !== '' && !written.split(/[. -]+/).some(isWord)

/** What stands among names and has the shape of none: a body, `Park.H`, `Taro yamada`, or mere words. */
export function oddNameAt(text: string, start: number, isFirst: boolean): Name | undefined {
  const named = ({ length }: string, belief: number): Name => ({ start, end: start + length, form: 'other', belief })
  const chunk = (): Name | undefined => {
    const written = isFirst ? '' : textAt(CHUNK, text, start).trimEnd()
    if (written === '' || / (?:on|to|of|in|for|at)$/.test(written)) return undefined
    return named(written, BODY.test(written) ? BELIEF.body : BELIEF.words)
  }
  if (matchesAt(PLAINLY_WORDS, text, start)) return chunk()
  const team = textAt(TEAM, text, start)
  if (team !== '') return named(team, BELIEF.team)
  const misdotted = isFirst ? '' : textAt(DOT_FOR_COMMA, text, start)
  if (mayBeName(misdotted)) return named(misdotted, BELIEF.misdotted)
  const mistyped = textAt(MISTYPED, text, start)
  const hasCapital = mistyped !== mistyped.toLowerCase()
  return mayBeName(mistyped) && (hasCapital || (!isFirst && /^\S{3,} \S{3,}$/.test(mistyped)))
    ? named(mistyped, BELIEF.mistyped)
    : chunk()
}

const SURNAME = "(?:(?:v[ao]n|de[nr]?) ){0,2}\\p{Lu}['’]?\\p{L}*\\p{Ll}(?:-\\p{Lu}\\p{Ll}+)?"
const MARK = '[*†]{0,2}'
/** Without "and", only an odd number shows that they are not pairs of a surname and a given name. */
const SURNAMES = new RegExp(
  `(?=[^ ]{2,24}(?:,| and| &) )${SURNAME}${MARK}(?:(?:, ${SURNAME}${MARK}){0,12},? (?:and|&) ${SURNAME}${MARK}(?![\\p{L}-]| \\p{L}|, \\p{Lu}(?:\\p{L}* and |\\p{L}*[.,:]| ?\\p{Lu}|\\p{L}* (?:\\(|\\p{Lu}\\.)))|(?:(?:, ${SURNAME}${MARK}){2}){1,6}(?=:|\\n|[.,]? \\(\\d{4}\\)| [·|]))`,
  'uy',
)
const EACH = new RegExp(SURNAME, 'gu')
/** The end of `Quill, Oda and Sarro, Pim`. */
const GIVEN_NAME = /, \p{Lu}\p{Ll}+(?![\p{L} ]\p{Ll})/uy
const SURNAME_BELIEF = 1.5

/** People who are given by their surnames alone, as in `Imai, Ruiz and Berg`. */
export function surnamesAt(text: string, at: number): People | undefined {
  const written = textAt(SURNAMES, text, at)
  if (written === '') return undefined
  let people: People | undefined
  let common = 0
  for (const { 0: word, index } of written.matchAll(EACH)) {
    const [start, end, count] = [at + index, at + index + word.length, (people?.count ?? 0) + 1]
    const name = { start, end, form: 'lone', belief: SURNAME_BELIEF } as const
    people = { name, gap: gapAfter(text, end), before: people, count, belief: count * SURNAME_BELIEF }
    common += commonness(word)
  }
  // A text that is known to be names, and is nothing more, may have surnames that are words too.
  if (!people || (common >= people.count / 5 && at + written.length + 1 < text.length)) return undefined
  const areInverted = people.count % 2 === 1 && matchesAt(GIVEN_NAME, text, people.gap.end)
  return areInverted ? undefined : people
}
