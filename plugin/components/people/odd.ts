import { commonness, isAbbreviation } from './common-words.ts'
import { type Name, textAt } from './name.ts'

const CHUNK = /\p{L}(?:(?! and | & )[^,，、;；:：.．。()（）"“「『\n\d]){1,60}/uy
const BODY =
  /(?:Collaboration|Consortium|Group|Team|Committee|Investigators|Network|Project|Initiative|委員会|研究所|センター|グループ|チーム|課題組|课题组)$/
/** Two or three words or initials, however they are spelt and dotted, before a separator. */
const MISTYPED =
  /(?:[\p{Lu}\p{Ll}'’-]{1,20}(?:\.| |(?<=(?<!\p{L})\p{L}\.) |(?<=(?<!\p{L})\p{L})\. )){1,3}?[\p{Lu}\p{Ll}'’-]{1,20}\.?(?=[,;] ?(?:\p{Lu}|and |& )| (?:and|&) \p{Lu}|: )/uy
const TEAM = /^(?:\p{Lu}\S* ){1,6}(?:Collaboration|Consortium|Team|(?:Study|Working) Group|Investigators)$/u
const DOT_FOR_COMMA = /\p{Lu}\p{Ll}+\. (?!J\. \p{Lu})\p{Lu}\.(?: ?\p{Lu}\.)?(?=[, ])/uy
const BELIEF = { misdotted: 1, team: 0.5, body: -0.5, mistyped: -0.5, words: -3 }

const isWord = (word: string): boolean => word.length > 1 && (commonness(word) > 0 || isAbbreviation(word))

/** What stands among names and has the shape of none: a body, `Park.H`, `Taro yamada`, or mere words. */
export function oddNameAt(text: string, start: number, isFirst: boolean): Name | undefined {
  const named = (written: string, belief: number): Name => ({
    start,
    end: start + written.length,
    form: 'other',
    belief,
  })
  const misdotted = isFirst ? '' : textAt(DOT_FOR_COMMA, text, start)
  if (
    misdotted !== '' &&
    /\p{Lu}\.?,? (?:& |and )?$/u.test(text.slice(Math.max(0, start - 9), start)) &&
    !isWord(misdotted.split('.')[0] ?? '')
  )
    return named(misdotted, BELIEF.misdotted)
  const mistyped = textAt(MISTYPED, text, start)
  if (/\p{Lu}/u.test(mistyped) && !mistyped.split(/[. -]+/).some(isWord)) return named(mistyped, BELIEF.mistyped)
  const chunk = textAt(CHUNK, text, start).trimEnd()
  if (BODY.test(chunk) && (!isFirst || TEAM.test(chunk)))
    return named(chunk, TEAM.test(chunk) ? BELIEF.team : BELIEF.body)
  return chunk === '' || isFirst ? undefined : named(chunk, BELIEF.words)
}
