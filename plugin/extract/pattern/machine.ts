import type { Entry, PageContext, Position } from '../../components/component.ts'
import { oneLine, type Scope, trimmed } from '../../html/scope.ts'
import { limits, Refusal } from '../../model/limits.ts'
import type { Role } from './program.ts'

/** What was found on the way to a match, latest first. Backtracking drops the latest by going back to an older one. */
export class Capture {
  readonly previous: Capture | undefined
  /** The content: a range of the scope's text, unless `content` is set. */
  readonly start: number
  readonly end: number
  readonly role: Role
  /** The value, if that is not the content as written. */
  value: string | undefined = undefined
  content: Scope | undefined = undefined
  entry: Entry | undefined = undefined
  problem: string | undefined = undefined

  constructor(previous: Capture | undefined, start: number, end: number, role: Role) {
    this.previous = previous
    this.start = start
    this.end = end
    this.role = role
  }
}

/** A stretch of the scope that was searched, or some other scope. */
export type Extent = Pick<Capture, 'start' | 'end' | 'content'>

/** A matcher has one, and fills it anew for each search: most patterns run once for every record of a site. */
export class Match {
  start = 0
  end = 0
  nextMark = 0
  /** The `order` of the first piece that it matched. */
  order: number | undefined = undefined
  /** The capture that gives its value, if exactly one does. */
  only: Capture | undefined = undefined
  subject: Capture | undefined = undefined
  /** Why a component's text cannot be read safely. */
  problem: Capture | undefined = undefined
  captures: Capture | undefined = undefined

  fill(start: number, end: number, nextMark: number, captures: Capture | undefined): this {
    this.start = start
    this.end = end
    this.nextMark = nextMark
    this.captures = captures
    this.order = undefined
    this.only = undefined
    this.subject = undefined
    this.problem = undefined
    let values = 0
    for (let capture = captures; capture !== undefined; capture = capture.previous) {
      if (capture.role.isValue) this.only = values++ === 0 ? capture : undefined
      if (capture.role.isSubject) this.subject = capture
      if (capture.problem !== undefined) this.problem = capture
      if (capture.entry !== undefined) this.order = capture.entry.piece.order
    }
    return this
  }

  /** The captures that give its values, in order. */
  get values(): Capture[] {
    const values: Capture[] = []
    for (let capture = this.captures; capture; capture = capture.previous)
      if (capture.role.isValue) values.push(capture)
    return values.reverse()
  }
}

/** The value that an capture gives, in the scope that was searched. */
export const valueIn = ({ text }: Scope, { value, content, start, end }: Capture): string =>
  value ?? content?.value ?? oneLine(trimmed(text, start, end))

/** Finds the leftmost match of one pattern. */
export interface Searcher {
  search(from: Position, stop: Searcher | undefined, at: number): Match | undefined
}

/** What the machines of one annotated element share. */
export interface MatchContext {
  readonly page: PageContext
  /** Counts work done, and throws a `Refusal` past the limit. */
  spend(steps: number): void
}

/** A way to go on if the present one fails. With `retry`, the instruction itself has more to offer from there. */
interface Choice {
  readonly step: number
  readonly at: number
  readonly nextMark: number
  readonly openedAt: number
  readonly captures: Capture | undefined
  readonly retry: number
  readonly depth: number
  readonly older: Choice | undefined
}

/** Offsets from which the rest of the program is known to fail. */
interface DeadEnds {
  readonly from: number
  readonly to: number
  readonly nextMark: number
}

export const FIRST_TRY = -1

/** The state of one search, with the way back to each choice made and the memory of what has failed. */
export class Machine {
  from!: Position
  stop: Searcher | undefined = undefined
  text = ''
  /** The next instruction. */
  step = 0
  /** Where the match begins. */
  start = 0
  at = 0
  nextMark = 0
  /** Where the value began that the next `close` ends. */
  openedAt = 0
  captures: Capture | undefined = undefined
  /** What the present instruction offered last time, if it is being asked again. */
  retry = FIRST_TRY
  readonly context: MatchContext
  private readonly steps: number
  private choice: Choice | undefined = undefined
  private forksTried: Set<number | string> | undefined = undefined
  private deadEnds: DeadEnds[] | undefined = undefined

  constructor(context: MatchContext, steps: number) {
    this.context = context
    this.steps = steps
  }

  /** Nothing can fail after the present instruction, so it need offer no other way. */
  get isAtLastStep(): boolean {
    return this.step === this.steps
  }

  beginSearch(from: Position, stop: Searcher | undefined): void {
    this.from = from
    this.stop = stop
    this.text = from.scope.text
    this.forksTried = undefined
    this.deadEnds = undefined
  }

  beginAttempt(at: number, nextMark: number, captures: Capture | undefined): void {
    this.step = 0
    this.start = at
    this.at = at
    this.nextMark = nextMark
    this.captures = captures
    this.retry = FIRST_TRY
    this.choice = undefined
  }

  offer(step: number, retry = FIRST_TRY): void {
    const { at, nextMark, openedAt, captures, choice: older } = this
    const depth = older ? older.depth + 1 : 1
    if (depth > limits.openChoices)
      throw new Refusal(`Expected a group to repeat at most ${depth - 1} times in a match`)
    this.choice = { step, at, nextMark, openedAt, captures, retry, depth, older }
  }

  /** False if no choice is left. */
  backtrack(): boolean {
    const { choice } = this
    if (!choice) return false
    this.step = choice.step
    this.at = choice.at
    this.nextMark = choice.nextMark
    this.openedAt = choice.openedAt
    this.captures = choice.captures
    this.retry = choice.retry
    this.choice = choice.older
    return true
  }

  moveTo(at: number): true {
    this.at = at
    return true
  }

  record(start: number, end: number, role: Role): Capture {
    this.captures = new Capture(this.captures, start, end, role)
    return this.captures
  }

  /** Where the stop next begins, else the end of the scope. */
  endFrom(at: number): number {
    return this.stop?.search(this.from, undefined, at)?.start ?? this.text.length
  }

  /** True the first time that the present instruction is reached at the present place. */
  isFirstVisit(): boolean {
    const place = this.step * (this.text.length + 1) + this.at
    const key = this.nextMark === this.from.nextMark ? place : `${place} ${this.nextMark}`
    if (!this.forksTried || this.forksTried.size > limits.openChoices) this.forksTried = new Set()
    return this.forksTried.size < this.forksTried.add(key).size
  }

  deadEndsHere(): DeadEnds | undefined {
    const known = this.deadEnds?.[this.step]
    return known && known.nextMark === this.nextMark ? known : undefined
  }

  /** Notes that nothing after the present instruction matches from these offsets. */
  giveUp(from: number, to: number): false {
    const known = this.deadEndsHere()
    const joins = known && known.from <= to + 2 && from <= known.to
    this.deadEnds ??= []
    this.deadEnds[this.step] = { from, to: joins ? Math.max(to, known.to) : to, nextMark: this.nextMark }
    return false
  }

  /** Passing over a character is much cheaper than a step. */
  passOver(characters: number): void {
    if (characters >= 8) this.context.spend(characters >> 3)
  }
}
