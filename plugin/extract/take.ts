import { skipSpace } from '../html/scope.ts'
import { hasLetterOrDigit } from '../model/characters.ts'
import type { Frame } from './frame.ts'
import type { Failure, Note } from './notes.ts'
import type { Match } from './pattern/match.ts'
import type { Matcher } from './pattern/matcher.ts'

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
  for (let event = frame.matched && match.events; event; event = event.previous) frame.matched?.push(event)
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

/** A tie goes to the stop at the start of a round, unless the round matches an element. */
function stopComesFirst(match: Match, frame: Frame): boolean {
  const stop = stopAhead(frame)
  if (!stop) return false
  if (match.order !== undefined && stop.order !== undefined) return stop.order <= match.order
  if (match.order !== undefined || !frame.round || !frame.isAt(frame.round)) return stop.start < match.start
  return stop.start <= skipSpace(frame.scope.text, match.start)
}

export const stopAhead = (frame: Frame): Match | undefined => frame.stop?.search(frame, undefined, frame.at)
