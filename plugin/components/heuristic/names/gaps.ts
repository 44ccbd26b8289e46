import { endAt, type Gap, isCapitalAt } from './name.ts'

const sticky = (source: string): RegExp => new RegExp(source, 'uy')

/** The marks of a speaker or of a contribution, as in `Oda Quill*†`. */
const SIGNS = '*＊∗⋆†‡§¶‖#♯^+=@〇※⁰¹²³⁴-⁹°■-➿\\u{1f300}-\\u{1faff}\\ufe0f'
/** Signs, and the numbers of affiliations: `Quill1,2`, `Quill[1]`. */
const MARKS = `(?: ?[${SIGNS}]{1,6}|\\d(?:\\)?,\\d){0,4}\\)(?=[,、・.: \\n]|$)(?<!\\([^()]{0,200}\\))|\\[\\d(?:,\\d){0,4}\\]|\\d(?:,\\d){0,4}(?![\\d.A-Za-z]|-[a-z])| 00\\d\\d\\b)`
/** `Ken Imai, PhD`. */
const DEGREE = '(?:, (?:M\\.?D|MPH|[MB]Sc|MBBS|F[AR]C[A-Z]{1,2})|,? Ph\\.? ?D)(?=\\.?[,;:]|\\.|$)'
/** An affiliation in parentheses, but not a year, a status or co-authors. */
const REMARK =
  ' ?[(（](?![^()（）]{0,40}[\\d０-９]{4}|[ns]\\. ?d\\.|[iI]n (?:press|prep|review)|[fF]orthcoming|[tT]o appear|[sS]ubmitted|[aA]ccepted|[uU]nder review|with )(?:[^()（）\\n]|[(（][^()（）]{1,9}[)）]){1,60}[)）]'
/** `et al.`, `and 12 others`, `ほか`. */
const OTHERS =
  ',? ?\\[(?:and|et al|incl)[^\\]\\n]{0,60}\\]|[,，、・;]? ?(?:& |and (?=et))?(?:(?:et\\.? al(?:ii|\\b)|and (?:\\d+ )?(?:others|[cC]o-?authors|colleagues|more(?: authors?)?)|a kol\\b|u\\. ?a\\b|и др)\\.?|(?:ほか|他)(?:\\d+名)?|외(?: ?\\d+[인명])?|[等ら](?!\\p{L}))'
/** `eds.`, `編`, `教授`. */
const ROLE =
  ' ?(?:との?共(?:[著編訳]|同(?:[執研発][筆究表])?)|合[作著]|共?編著|共[著編訳]|監[修訳]|編集|主编|[編编著訳译氏君]|さん|先生|准?教授|博士)|,? (?:[eE]ds?\\.|eds\\b|editors?\\b|Hrsg\\.|Hg\\.|dir\\.)'
const TRAILERS = sticky(`(?:${MARKS}|${DEGREE}|${REMARK}|(?:${OTHERS})(?![\\p{sc=Han}])|${ROLE}){1,6}`)

const AND =
  '(?:(?:and(?: and)?|incl\\.|including|And|AND|und|et|y|e|och|og|en|u\\.|ve|dan|и|with)\\s|[&＆]|および|及び|(?<!(?:[,，、] ?|\\n)\\p{sc=Han}{2})と(?!の?共)|和\\s|(?<=\\p{sc=Han})[和与與])'
const OMISSION = /[[(]?(?:…|\.\.\.|\. \. \.)[\])]?|[[(]\+?\d+ (?:more |other )?(?:others|(?:co-?)?authors)[\])]/.source
const PUNCTUATION = `(?:\\.? ?[,，、;；][${SIGNS}]{0,3}(?= |$|and )|\\.? ?[,，、;；・･·•/／]){1,2}\\s?(?:(?:${OMISSION}),? ?)?`
const WITH_AND = sticky(`(?:${PUNCTUATION}|\\.?\\s)?${AND}\\s?| \\(with `)
const PLAIN = sticky(PUNCTUATION)
/** What may stand before a name: `○`, `(M1)`, `Prof. Dr.`, `教授`. */
const LEADERS = sticky(
  `(?:[${SIGNS}]{1,3} ?|\\([BMD][1-4C]?\\) ?|(?:(?:(?:Dipl|Dr)\\.-\\p{Lu}\\p{Ll}+|M\\.Sc|Prof|Pr|Dr|Mrs?|Ms|Assoc|Asst)(?:\\. ?| )|Professor |(?:名誉|特任|客員)?(?:准?教授|講師|助教|助手|研究員)[ :：]|on behalf of (?:the )?)){1,4}`,
)
const LEADING_AND = /(?:(?:and|und)\s|[&＆]|および|及び)\s?/y
const RUNS_ON = /(?! (?:[tT]o appear|[iI]n Proc)) ?(?:\p{L}|(?!\d{4})\d|['’-]\p{L})/uy

/** Most gaps are a comma, an "and" or a stop before a word, which need none of the slower patterns. */
const BARE_COMMA =
  /, (?!A[nN]|Eds?\b|H(?:rs)?g\.|M\.?D|MPH|Ph\.? ?D|[MB]Sc|MBBS|F[AR]C)(?=[A-Z])|[,、] ?(?![他等及和])(?=[一-鿿])/y
const BARE_AND = /,? (?:and|&) (?!Co-?authors)(?=[A-Z])/y
const BARE_STOP = /:|\. (?!A[nN])(?=[A-Z\d])/y

/** What follows a name that ends at an offset, up to where the next one could begin. */
export function gapAfter(text: string, nameEnd: number): Gap {
  const afterComma = endAt(BARE_COMMA, text, nameEnd)
  const bare = afterComma > nameEnd ? afterComma : endAt(BARE_AND, text, nameEnd)
  if (bare > nameEnd) return { end: nameEnd, next: bare, isLast: bare > afterComma, isBare: false, isClean: true }
  if (endAt(BARE_STOP, text, nameEnd) > nameEnd)
    return { end: nameEnd, next: undefined, isLast: false, isBare: false, isClean: true }
  const end = endAt(TRAILERS, text, nameEnd)
  const afterAnd = endAt(WITH_AND, text, end)
  const isLast = afterAnd > end
  const separated = isLast ? afterAnd : endAt(PLAIN, text, end)
  const isBare = separated === end && (end > nameEnd || text[end] === ' ' || text[end] === '\n')
  const next =
    separated > end ? separated : isBare ? end + Number(end < text.length && text.charCodeAt(end) <= 32) : undefined
  const isClean = end > nameEnd || separated > end || text[end - 1] === '.' || endAt(RUNS_ON, text, end) === end
  return { end, next, isLast, isBare, isClean }
}

const SENTENCE = / (?:\p{Lu}\p{Ll}*(?:-\p{L}+)?) (?!(?:and|und|et|v[ao]n|de[lnr]?|d[aiou]s?|la|le|with)\b)\p{Ll}{2}/uy

/** Whether a capitalised word and a small one follow, as where a title comes after a name without any mark. */
export const sentenceFollows = (text: string, at: number): boolean => endAt(SENTENCE, text, at) > at

/** Past the marks and titles that may stand before a name. */
export const skipLeaders = (text: string, at: number): number =>
  isCapitalAt(text, at) && !'PDMA'.includes(text.charAt(at)) ? at : endAt(LEADERS, text, at)

export const skipAnd = (text: string, at: number): number => endAt(LEADING_AND, text, at)
