import type { Element } from 'hast'
import type { Piece } from '../../components/component.ts'
import { isList } from '../../components/entries/blocks.ts'
import { hasLink } from '../../components/entries/labels.ts'
import type { Scope } from '../../html/scope.ts'
import { Table } from '../../html/table.ts'
import type { RecordList } from '../../schema/records.ts'
import { cardProposals } from './cards.ts'
import { induce } from './induce.ts'
import { shareOf } from './kinds.ts'
import { readyMade } from './ready-made.ts'
import { crossProposals, recordProposals, sheetOf } from './tables.ts'
import type { Trial, Trials } from './trial.ts'

/** An element that may be a list, with what `#entry` and the schema learner make of it. */
export interface Candidate {
  readonly element: Element
  readonly entries: readonly Piece[]
  readonly cards: RecordList | undefined
  /** The user pointed at it, so even paragraphs that share nothing get an expression. */
  readonly isWanted: boolean
}

/** Takes each entry whole. */
export const PLAIN = 'items:/{item:_val(#entry)}'

/** The best expression for one element, already tried. */
export function propose(candidate: Candidate, trials: Trials): Trial | undefined {
  const { element, cards } = candidate
  const entries = candidate.entries.map((entry) => entry.content())
  if (element.tagName === 'table') return forTable(element, entries, trials)
  const ready = readyMade(element, entries, trials)
  const areNamed =
    cards !== undefined && cards.fields.filter(({ name, selector }) => selector.endsWith(`.${name}`)).length > 1
  const yields =
    ready?.expression === '#publications' || (ready !== undefined && !(areNamed && cards.fields.length > 2))
  return (
    (yields ? ready : undefined) ??
    trials.firstOf(element, cards ? cardProposals(cards) : []) ??
    ready ??
    trials.firstOf(element, inducedProposals(candidate, entries, trials.surroundingsOf(element).lang))
  )
}

function forTable(element: Element, entries: readonly Scope[], trials: Trials): Trial | undefined {
  const { lang } = trials.surroundingsOf(element)
  const sheet = sheetOf(new Table(element), lang)
  const columnsSayMore = sheet.table.width > (sheet.headers ? 2 : 3)
  return (
    trials.firstOf(element, crossProposals(sheet)) ??
    (columnsSayMore || sheet.headers ? undefined : readyMade(element, entries, trials)) ??
    trials.firstOf(element, sheet.table.width > 1 || sheet.headers ? recordProposals(sheet) : []) ??
    trials.firstOf(element, [PLAIN])
  )
}

function inducedProposals(
  { element, entries: pieces, isWanted }: Candidate,
  entries: readonly Scope[],
  lang: string,
): string[] {
  const areTerms =
    pieces.every((piece) => piece.element?.tagName === 'dt') &&
    entries.some(({ marks }) => marks.some((mark) => mark.element.tagName === 'dd'))
  const members = areTerms
    ? ['term:_val(#css(dt))', '{text:_val(#css(dd))}']
    : induce(
        entries.map(({ text }) => text),
        lang,
      )
  const isMarked = isList(element) || isWanted
  // Paragraphs of prose share a comma or two as well.
  if (!isMarked && (members.length < 2 || entries.length < 3 || shareOf(entries, isProse) > 0.3)) return []
  if (shareOf(entries, hasLink) >= 0.5) members.unshift('url?:_anywhere(#a _attr(href))')
  if (pieces.some(({ section }) => section?.text)) members.push('section?:_val(#heading)')
  return members.length > 1 || !/#v\)$/.test(members[0] ?? '#v)')
    ? [`items:/{item:#entry/[${members.join(', ')}]}`, PLAIN]
    : [PLAIN]
}

const isProse = ({ text }: Scope): boolean => text.length > 200 || /[\p{Ll}\p{sc=Hiragana}][.。!?]$/u.test(text)
