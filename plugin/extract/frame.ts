import type { Entry, Position } from '../components/component.ts'
import type { Cursor, Scope } from '../html/scope.ts'
import type { Range } from '../model/origin.ts'
import type { Matcher } from './pattern/matcher.ts'

/** The evaluation of one scope. */
export class Frame implements Position {
  readonly scope: Scope
  readonly entry: Entry | undefined
  at = 0
  nextMark: number
  stop: Matcher | undefined = undefined
  /** Where the present round began, inside a repetition. */
  round: Cursor | undefined = undefined
  /** A text pattern has been at work here, so all the text must be accounted for. */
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
