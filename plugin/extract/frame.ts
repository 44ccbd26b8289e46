// The state of evaluation in one scope, how a pattern moves it on, and what is noted on the way.

import type { Entry, Position } from '../components/component.ts'
import { type Cursor, type Scope, skipSpace } from '../html/scope.ts'
import { hasLetterOrDigit } from '../model/characters.ts'
import type { Severity } from '../model/message.ts'
import type { Range } from '../model/origin.ts'
import type { Extent, Match } from './pattern/machine.ts'
import type { Matcher } from './pattern/matcher.ts'
import type { Program } from './pattern/program.ts'

/** Why a node could not be made. */
export interface Failure {
  /** Where the pattern was tried from. */
  readonly position: Position
  /** Where matching stopped. */
  readonly at: number
  readonly label: string
  /** The pattern, and the step of it that found nothing. */
  readonly program: Program
  readonly step: number
  readonly isStop: boolean
  /** Text that a repetition may not pass over. */
  readonly passedOver: string | undefined
  /** Why text that did match cannot be read safely. No `?` excuses this. */
  readonly problem: string | undefined
}

/** What evaluation notes besides nodes. Like nodes, notes are taken back when something around them fails. */
export type Note =
  /** `before` is what had been noted of the entry when it failed. */
  | { readonly type: 'failure'; readonly entry: Scope; readonly failure: Failure; readonly before: readonly Note[] }
  | { readonly type: 'unaccounted'; readonly scope: Scope; readonly start: number; readonly end: number }
  | { readonly type: 'innerList'; readonly item: Scope }
  | {
      readonly type: 'doubt'
      readonly about: Scope
      readonly rule: string
      readonly reason: string
      readonly severity: Severity
    }
  /** Only for `explain`: the text that gave a value, and an entry that a round with `?` passed over. */
  | { readonly type: 'value'; readonly label: string; readonly scope: Scope; readonly extent: Extent }
  | { readonly type: 'skipped'; readonly entry: Scope; readonly failure: Failure }

/** The evaluation of one scope. */
export class Frame implements Position {
  readonly scope: Scope
  readonly entry: Entry | undefined
  at = 0
  nextMark: number
  stop: Matcher | undefined = undefined
  /** Where the present round began, inside a repetition. */
  round: Cursor | undefined = undefined
  /** A text pattern has run in this scope, so any letter or digit that no node takes draws a warning. */
  parsed = false
  /** What patterns have matched, kept only for a scope that has an inner list. */
  matched: Range[] | undefined = undefined

  constructor(scope: Scope, entry: Entry | undefined) {
    this.scope = scope
    this.entry = entry
    this.nextMark = scope.firstMark
  }

  isAt({ at, nextMark }: Cursor): boolean {
    return this.at === at && this.nextMark === nextMark
  }
}

/** Finds a pattern and moves the cursor past it, accounting for the text on the way. */
export function take(matcher: Matcher, label: string, frame: Frame, notes: Note[]): Match | Failure {
  const { program } = matcher
  frame.parsed ||= program.parsesText
  const match = matcher.search(frame, frame.stop, frame.at)
  if (!match) return failureOf(matcher, label, frame, { at: matcher.failedAt, step: matcher.failedStep })
  if (!program.standsStill && stopComesFirst(match, frame)) return failureOf(matcher, label, frame)
  const passedOver = program.parsesText ? textPassedOver(frame, match.start) : undefined
  if (passedOver && frame.round) return failureOf(matcher, label, frame, { passedOver })
  if (match.problem)
    return failureOf(matcher, label, frame, { at: match.problem.start, problem: match.problem.problem })
  if (passedOver) notes.push({ type: 'unaccounted', scope: frame.scope, start: frame.at, end: match.start })
  for (let capture = frame.matched && match.captures; capture; capture = capture.previous) frame.matched?.push(capture)
  frame.matched?.push({ start: match.start, end: match.end })
  frame.at = match.end
  frame.nextMark = match.nextMark
  return match
}

/** The text from the cursor to an offset, if it has letters or digits. */
export function textPassedOver({ scope, at }: Frame, to: number): string | undefined {
  const text = skipSpace(scope.text, at) < to ? scope.text.slice(at, to) : ''
  return text && hasLetterOrDigit(text) ? text : undefined
}

export function failureOf(matcher: Matcher, label: string, frame: Frame, details: Partial<Failure> = {}): Failure {
  const { scope, entry, at, nextMark } = frame
  const { step = 0, isStop = false, passedOver, problem } = details
  const position = { scope, entry, at, nextMark }
  return { position, at: details.at ?? at, label, program: matcher.program, step, isStop, passedOver, problem }
}

/** Whether the repetition's stop lies before a match. Where both begin a round at one place, the stop wins over text. */
function stopComesFirst(match: Match, frame: Frame): boolean {
  const stop = stopAhead(frame)
  if (!stop) return false
  if (match.order !== undefined && stop.order !== undefined) return stop.order <= match.order
  if (match.order !== undefined || !frame.round || !frame.isAt(frame.round)) return stop.start < match.start
  return stop.start <= skipSpace(frame.scope.text, match.start)
}

export const stopAhead = (frame: Frame): Match | undefined => frame.stop?.search(frame, undefined, frame.at)

/** The scope is an entry of a list, and has a list inside. */
export function hasInnerList({ element, reading, firstMark, lastMark }: Scope): boolean {
  if (element?.tagName !== 'li' && element?.tagName !== 'dd') return false
  for (let index = firstMark; index < lastMark; index++) {
    if (reading.marks[index]?.element.tagName === 'li') return true
  }
  return false
}

/** The first inner item that no pattern has touched. */
export function unreadInnerItem(scope: Scope, matched: readonly Range[]): Scope | undefined {
  const ranges = matched.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start)
  let next = 0
  const item = scope.marks.find((mark) => {
    if (mark.element.tagName !== 'li' || mark.start === mark.end) return false
    while ((ranges[next]?.end ?? Infinity) <= scope.startOf(mark)) next++
    return (ranges[next]?.start ?? Infinity) >= scope.endOf(mark)
  })
  return item && scope.inside(item)
}
