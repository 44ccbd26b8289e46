import type { Element } from 'hast'
import type { PageContext, Piece } from '../../components/component.ts'
import { isList } from '../../components/heuristic/entries/blocks.ts'
import { entriesOf } from '../../components/heuristic/entries/finder.ts'
import { hasLink, opensWithPerson } from '../../components/heuristic/entries/labels.ts'
import { Scope } from '../../html/scope.ts'
import { memoised } from '../../model/lazy.ts'
import { type Cards, cardProposals, cardsAmong, takesAll } from './cards.ts'
import { induce } from './induce.ts'
import { shareOf } from './kinds.ts'
import { crossProposals, narrowed, recordProposals, type Sheet, sheetOf } from './tables.ts'
import type { Trial, Trials } from './trial.ts'

/** An element that may be a list, with what `#entry` makes of it. */
export interface Candidate {
  readonly element: Element
  readonly entries: readonly Piece[]
  readonly cards: Cards | undefined
  /** The user pointed at it, so even paragraphs that share nothing get an expression. */
  readonly isWanted: boolean
}

/** Takes each entry whole. */
export const PLAIN = 'items:/{item:_val(#entry)}'

const QUESTIONS = 'questions:/{item:#entry/[question:_val(#v)\\n, answer:_val(#v)]}'

/** The candidate that each element of a page is. */
export function candidatesIn(trials: Trials): (element: Element) => Candidate {
  return memoised((element: Element) => {
    const scope = Scope.of(element)
    const entries = entriesOf(scope, trials.contextOf(element, scope))
    return { element, entries, cards: cardsAmong(entries), isWanted: false }
  })
}

/** The best expression for one element, already tried. */
export function propose(candidate: Candidate, trials: Trials): Trial | undefined {
  const { element, cards } = candidate
  const page = trials.contextOf(element)
  const entries = candidate.entries.map((entry) => entry.content())
  const rows = candidate.entries.flatMap((entry) => (entry.element && page.rowOf(entry.element)) ?? [])
  if (rows.length > 0 && rows.length >= 0.8 * entries.length) {
    const sheet = sheetOf([...new Set(rows.map(({ table }) => table))], page.lang)
    const hasLabels = candidate.entries.some(({ section }) => section?.text)
    return sheet && forTables(element, narrowed(sheet, new Set(rows), hasLabels && element.tagName === 'table'), trials)
  }
  const byClass = cards && trials.firstOf(element, cardProposals(cards, element))
  if (byClass && takesAll(byClass, entries)) return byClass
  return trials.firstOf(element, inducedProposals(candidate, entries, page))
}

function forTables(element: Element, sheet: Sheet, trials: Trials): Trial | undefined {
  const { width } = sheet.table
  return (
    trials.firstOf(element, element.tagName === 'table' ? crossProposals(sheet) : []) ??
    trials.firstOf(element, width > 1 || sheet.headers ? recordProposals(sheet) : []) ??
    trials.firstOf(element, [PLAIN])
  )
}

function inducedProposals(
  { element, entries: pieces, isWanted }: Candidate,
  entries: readonly Scope[],
  page: PageContext,
): string[] {
  if (shareOf(entries, ({ text }) => /^.*[?？]\n/.test(text)) >= 0.6) return [QUESTIONS]
  const areTerms =
    pieces.every((piece) => piece.element?.tagName === 'dt') &&
    entries.some(({ marks }) => marks.some((mark) => mark.element.tagName === 'dd'))
  const members = areTerms
    ? ['term:_val(#css(dt))', '{text:_val(#css(dd))}']
    : induce(
        entries.map(({ text }) => text),
        page.lang,
      )
  const hasCards = entries.every(({ text }) => text.split('\n').length > 2)
  const isMarked = isList(element) || isWanted || areTerms || shareOf(entries, opensWithPerson) >= 0.5
  // Paragraphs of prose share a comma or two as well.
  if (!isMarked && (members.length < 2 || entries.length < (hasCards ? 2 : 3) || shareOf(entries, isProse) > 0.3))
    return []
  if (shareOf(entries, hasLink) >= 0.2) members.unshift('url?:_anywhere(#a _attr(href))')
  const sections = entries.map((entry, at) => (pieces[at]?.section ?? page.headingAbove(entry, entry.start))?.text)
  if (new Set(sections).size > 1) members.push('section?:_val(#heading)')
  return members.length > 1 || !/#v\)$/.test(members[0] ?? '#v)')
    ? [`items:/{item:#entry/[${members.join(', ')}]}`, PLAIN]
    : [PLAIN]
}

const isProse = ({ text }: Scope): boolean => text.length > 200 || /[\p{Ll}\p{sc=Hiragana}][.。!?]$/u.test(text)
