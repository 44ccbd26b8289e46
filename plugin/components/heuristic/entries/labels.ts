import type { Element } from 'hast'
import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { hasLetterOrDigit, isWide } from '../../../model/characters.ts'
import { findDate } from '../../exact/values/date.ts'
import { isHeading } from './blocks.ts'
import { namesPerson, opensWithPerson } from './persons.ts'

/** Lengths in columns, where a CJK character takes two. */
const SHORT_LABEL = 32
const LONGEST_LABEL = 90
const LONGEST_PROFILE = 300
const LONGEST_YEAR_LABEL = 20
const YEAR_LABEL = /^\P{L}{0,3}(?:[12１２]\p{Nd}{3}|(?:昭和|平成|令和)(?:元|\p{Nd}+))(?:年度?)?[^\p{L}\p{N}]{0,3}$/u
const SENTENCE_END = /[。！]$|\p{Ll} \p{Ll}+[.!]$/u
const BRACKETED = /^(?:[■□◆◇▼▽].+|【[^】]+】|[<＜《〈][^>＞》〉]+[>＞》〉])$/

export function columnsOf(text: string): number {
  let columns = text.length
  for (let at = 0; at < text.length; at++) if (isWide(text.charCodeAt(at))) columns++
  return columns
}

export const hasLink = (scope: Scope): boolean =>
  (scope.element !== undefined && isLink(scope.element)) || scope.marks.some(({ element }) => isLink(element))

/** `#maps` is a place in the page, but `#/maps` and `#!maps` are pages of a web application. */
export const leadsWithinPage = ({ element }: Mark): boolean => /^#(?![/!])/.test(`${element.properties.href}`)

export const isYearLabel = (text: string): boolean => text.length <= LONGEST_YEAR_LABEL && YEAR_LABEL.test(text)

/** A day, and words besides. */
export function isTitleOfPost(text: string): boolean {
  if (!/\p{Nd}/u.test(text)) return false
  const date = findDate(text, 0, text.length)
  const isDay = date !== undefined && (date.problem !== undefined || date.value?.length === 10)
  return isDay && hasLetterOrDigit(text.slice(0, date.start) + text.slice(date.end))
}

/** A person's name over a few details, rather than over that person's works or students. */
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

export function isBoldLine(line: Scope): boolean {
  const { text } = line
  if (text.length > LONGEST_LABEL || text.includes('\n')) return false
  const fillsLine = (mark: Mark): boolean => line.endOf(mark) - line.startOf(mark) >= text.length - 1
  return line.marks.some((mark) => standsOut(mark.element) && fillsLine(mark))
}

const isNamedHeading = (element: Element | undefined): boolean =>
  /head(?:er|ing)|subhead|midashi/i.test(String(element?.properties.className ?? ''))

const standsOut = (element: Element): boolean => /^(?:b|strong|big)$/.test(element.tagName) || isHeading(element)

export const withoutColon = (label: Scope): Scope =>
  /[:：]$/.test(label.text) ? label.slice(0, label.text.length - 1) : label
