import type { Element } from 'hast'
import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { hasLetterOrDigit, isWide } from '../../../model/characters.ts'
import { findDate } from '../../exact/values/date.ts'
import { knownNames } from '../names/known.ts'
import { peopleAt } from '../names/list.ts'
import { anyOf, either } from '../names/name.ts'
import { isHeading } from './blocks.ts'

/** Lengths in columns, where a CJK character takes two. */
const SHORT_LABEL = 32
const LONGEST_LABEL = 90
const LONGEST_PROFILE = 300
const LONGEST_YEAR_LABEL = 20
/** `2019`, `2019年度` or `【令和元年】`. */
const YEAR_LABEL = /^\P{L}{0,3}(?:[12１２]\p{Nd}{3}|(?:昭和|平成|令和)(?:元|\p{Nd}+))(?:年度?)?[^\p{L}\p{N}]{0,3}$/u
const SENTENCE_END = /[。！]$|\p{Ll} \p{Ll}+[.!]$/u
/** `■ Papers`, `【論文】` or `<Books>`. */
const BRACKETED = /^(?:[■□◆◇▼▽].+|【[^】]+】|[<＜《〈][^>＞》〉]+[>＞》〉])$/

/** The width of a text, where a CJK character counts as two. */
export function columnsOf(text: string): number {
  let columns = text.length
  for (let at = 0; at < text.length; at++) if (isWide(text.charCodeAt(at))) columns++
  return columns
}

/** Whether a scope is a link, or has one in it. */
export const hasLink = (scope: Scope): boolean =>
  (scope.element !== undefined && isLink(scope.element)) || scope.marks.some(({ element }) => isLink(element))

/** `#maps` is a place in the page, but `#/maps` and `#!maps` are pages of a web application. */
export const leadsWithinPage = ({ element }: Mark): boolean => /^#(?![/!])/.test(`${element.properties.href}`)

/** Whether a text is a year and nothing else. */
export const isYearLabel = (text: string): boolean => text.length <= LONGEST_YEAR_LABEL && YEAR_LABEL.test(text)

/** Whether a line has a full date and words too, as "2020-04-01 New members" has. */
export function isTitleOfPost(text: string): boolean {
  if (!/\p{Nd}/u.test(text)) return false
  const date = findDate(text, 0, text.length)
  const isDay = date !== undefined && (date.problem !== undefined || date.value?.length === 10)
  return isDay && hasLetterOrDigit(text.slice(0, date.start) + text.slice(date.end))
}

/** Whether a person's name stands over a few details, and not over that person's works or students. */
export function isProfile(lead: Scope, list: Scope): boolean {
  if (list.text.length > LONGEST_PROFILE) return false
  const lines = list.text.split(/\n+/)
  const isDetail = (line: string): boolean => columnsOf(line) <= 2 * SHORT_LABEL && !/\d{4}[.,)]/.test(line)
  return lines.every(isDetail) && opensWithPerson(lead) && !lines.some(namesPerson)
}

/** Whether the text before a list only names it, rather than being an entry whose details the list gives. */
export function labelsList(lead: Scope, list: Scope): boolean {
  const { text } = lead
  if (text.length > LONGEST_LABEL || isTitleOfPost(text) || isProfile(lead, list)) return false
  const columns = columnsOf(text)
  if (!hasLink(lead) && (text.includes('\n') || SENTENCE_END.test(text))) return false
  if (!hasLink(lead) && (columns <= SHORT_LABEL || /[:：]$/.test(text))) return true
  const items = list.marks.filter(({ element }) => /^(?:li|dt|tr)$/.test(element.tagName)).length || 1
  const itemColumns = columnsOf(list.text) / items
  if (hasLink(lead))
    return !lead.marks.some(leadsWithinPage) && items > 1 && columns <= SHORT_LABEL && itemColumns > 4 * columns
  return columns <= LONGEST_LABEL && itemColumns > 1.5 * columns
}

/** A line that does a heading's job without being one: a year alone, or a few words in bold or in brackets. */
export function looksLikeHeading(line: Scope): boolean {
  const { text } = line
  if (text === '' || text.length > SHORT_LABEL || text.includes('\n') || hasLink(line)) return false
  if (isYearLabel(text) || BRACKETED.test(text)) return true
  return (isBoldLine(line) || isNamedHeading(line.element)) && !isTitleOfPost(text)
}

/** Whether a short line is bold, or a heading element, from start to end. */
export function isBoldLine(line: Scope): boolean {
  const { text } = line
  if (text.length > LONGEST_LABEL || text.includes('\n')) return false
  const fillsLine = (mark: Mark): boolean => line.endOf(mark) - line.startOf(mark) >= text.length - 1
  return line.marks.some((mark) => standsOut(mark.element) && fillsLine(mark))
}

const isNamedHeading = (element: Element | undefined): boolean =>
  /head(?:er|ing)|subhead|midashi/i.test(String(element?.properties.className ?? ''))

const standsOut = (element: Element): boolean => /^(?:b|strong|big)$/.test(element.tagName) || isHeading(element)

/** A label without the colon at its end. */
export const withoutColon = (label: Scope): Scope =>
  /[:：]$/.test(label.text) ? label.slice(0, label.text.length - 1) : label

const LONGEST_NAME_LINE = 60
/** A year, a line break, or a long word in lower case among the first two, as in "Deep learning". */
const NO_NAME = /\n|\d{4}|^(?:[A-Za-z-]+ )?[a-z]{6}/
const CONVINCING = 1
const SAMPLE = 20
/** A post or a school year before a name: `教授 `, `M2: `. */
const POST = /^(?:\p{sc=Han}{0,4}(?:教授|講師|助教|研究員|秘書)|[BMD]\d)[ :：]+/u
const NO_NAMES: readonly string[] = []
/** A degree, a post or the name in another script. */
const AFTER_NAME =
  /^(?:$| ?[,，(（/／|｜–—-]| \p{sc=Latin}+,? \p{sc=Latin}+$| ?(?:特任|客員|名誉)?(?:准?教授|講師|助教))/u

/** Whether a line names one person, as "Ana Ruiz, PhD" does. Such a line is an entry's title, and no label. */
export function namesPerson(text: string): boolean {
  if (text === '' || text.length > LONGEST_NAME_LINE || NO_NAME.test(text)) return false
  const from = POST.exec(text)?.[0].length ?? 0
  const readings = peopleAt(text, from, { known: knownNames(NO_NAMES), limitFrom: () => text.length, most: 2 })
  const names = readings.filter(({ name }) => name.belief >= CONVINCING)
  return names.every(({ count }) => count === 1) && names.some(({ name }) => AFTER_NAME.test(text.slice(name.end)))
}

/** Whether the first line of a scope names one person. */
export const opensWithPerson = ({ text }: Scope): boolean => namesPerson(text.split('\n', 1)[0] as string)

/** Whether most lines of a scope, and at least three, each name one person. */
export function listsPeople({ text }: Scope): boolean {
  const lines = text.split(/\n+/, SAMPLE)
  const needed = Math.max(3, 0.55 * lines.length)
  // Reading a name is costly, so it is done only if enough lines could be one.
  const possible = lines.filter((line) => line.length <= LONGEST_NAME_LINE && !NO_NAME.test(line))
  return possible.length >= needed && possible.filter(namesPerson).length >= needed
}

const KIND = anyOf(`
  publications papers articles pre-?prints talks presentations posters books chapters theses patents reports proceedings
  journals conferences workshops manuscripts others
`)
const KIND_IN_CJK = anyOf('論文誌? 発表 講演 著書 書籍 国際会議 国内会議 国内学会 研究会 特許 解説 総説 業績 その他')
// No letter. `\P{L}` is very slow to compile where case is ignored.
const SIGN = '[^A-Za-zÀ-ӿぁ-ヺ一-鿿가-힣]'
/** The Japanese half of `論文 / Papers` or `Papers / 論文`. */
const OTHER_LANGUAGE = /^[ぁ-ー一-鿿・]{2,12} ?\/ ?(?=[A-Z])|(?<=[a-z]) ?\/ ?[ぁ-ー一-鿿・]{2,12}$/
const SECTION = new RegExp(
  `^${SIGN}{0,3}${either(`(?:\\d{4} )?(?:[a-z&/-]+ ){0,3}${KIND}`, `[査読付きあり有無なし学術原著国内際口頭招待会ポスター雑誌・]{0,8}${KIND_IN_CJK}`)}(?: ?[(（][^)）]{1,16}[)）])?(?:(?!\\d)${SIGN}){0,2}$`,
  'i',
)

/** `2019`, `Journal articles`, `査読付き論文`. */
export const isSectionLabel = (text: string): boolean =>
  isYearLabel(text) || (text.length < 60 && SECTION.test(text.replace(OTHER_LANGUAGE, '')))
