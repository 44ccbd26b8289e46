import type { Piece, Position, Surroundings } from '../../components/component.ts'
import { attributeOf } from '../../html/attribute.ts'
import { type Scope, skipSpace } from '../../html/scope.ts'
import { cutsWord, isWide, isWordBoundary, startsWithTwins } from '../../model/characters.ts'
import { limits, Refusal } from '../../model/limits.ts'
import { firstIndex } from '../../model/search.ts'
import { widthOf } from './character-set.ts'
import { Event, type Match, matchOf } from './match.ts'
import type { Instruction, InstructionOf, Program, Role } from './program.ts'

/** What the matchers of one annotated element share. */
export interface Workshop {
  readonly page: Surroundings
  matcherFor(program: Program): Matcher
  /** Counts work done, and throws a `Refusal` past the limit. */
  spend(steps: number): void
}

/** A position, with the stop of the repetition that it is in. */
export interface Standpoint extends Position {
  readonly stop: Matcher | undefined
}

/** A way to go on if the present one fails. With `retry`, the instruction itself has more to offer from there. */
interface Choice {
  readonly step: number
  readonly at: number
  readonly nextMark: number
  readonly events: Event | undefined
  readonly retry: number | undefined
}

/** Offsets from which the rest of the program is known to fail. */
interface DeadEnds {
  readonly from: number
  readonly to: number
  readonly nextMark: number
}

/**
 * Runs one program by backtracking. It never tries a fork twice at one offset, and remembers where a run of characters
 * led nowhere, so a search takes time in proportion to the text, whatever the pattern.
 */
export class Matcher {
  readonly program: Program
  /** The furthest step that the last search failed at, and its offset. */
  failedStep = 0
  failedAt = 0
  private readonly workshop: Workshop
  private from!: Standpoint
  private text = ''
  private step = 0
  private at = 0
  private nextMark = 0
  private start = 0
  private events: Event | undefined = undefined
  private readonly choices: Choice[] = []
  private forksTried: Set<number | string> | undefined = undefined
  private deadEnds: DeadEnds[] | undefined = undefined
  private readonly lists: { scope: Scope; pieces: readonly Piece[] }[] = []
  private last: (Standpoint & { match: Match | undefined }) | undefined = undefined

  constructor(program: Program, workshop: Workshop) {
    this.program = program
    this.workshop = workshop
  }

  /** The leftmost match at or after an offset. Asking again from further on costs nothing until that is passed. */
  search(from: Standpoint, at: number): Match | undefined {
    if (this.last && this.stillHolds(this.last, from, at)) return this.last.match
    const { scope, entry, stop, nextMark } = from
    const match = this.find(from, at, undefined)
    this.last = { scope, entry, stop, at, nextMark, match }
    return match
  }

  private stillHolds(last: Standpoint & { match: Match | undefined }, from: Standpoint, at: number): boolean {
    const { match } = last
    if (last.scope !== from.scope || last.stop !== from.stop || this.program.looksAround) return false
    if (at < last.at || from.nextMark < last.nextMark) return false
    if (!match) return !(this.program.anchored && from.stop)
    return (
      at <= match.start &&
      (match.order === undefined ? at < match.end || at === match.start : from.nextMark <= match.order)
    )
  }

  private find(from: Standpoint, at: number, events: Event | undefined): Match | undefined {
    const { anchored, first } = this.program
    const { text } = from.scope
    this.reset(from, at)
    for (let start = at; start <= text.length; start += widthOf(text.codePointAt(start) ?? 0)) {
      if (first && !anchored && start < text.length && !first.has(text.codePointAt(start) as number)) {
        if (!from.stop || start < this.endFrom(start)) continue
      }
      if (this.attempt(start, from.nextMark, events))
        return matchOf(text, this.start, this.at, this.nextMark, this.events)
      if (anchored) break
    }
    return undefined
  }

  private reset(from: Standpoint, at: number): void {
    this.from = from
    this.text = from.scope.text
    this.failedStep = 0
    this.failedAt = at
    this.forksTried = undefined
    this.deadEnds = undefined
  }

  private attempt(start: number, nextMark: number, events: Event | undefined): boolean {
    const { instructions } = this.program
    this.resume({ step: 0, at: start, nextMark, events, retry: undefined })
    this.start = start
    for (let retry: number | undefined; ; ) {
      const instruction = instructions[this.step] as Instruction
      if (instruction.op === 'done') break
      this.workshop.spend(1)
      const { step, at } = this
      this.step++
      if (this.execute(instruction, retry)) {
        retry = undefined
        continue
      }
      if (step > this.failedStep) [this.failedStep, this.failedAt] = [step, at]
      const choice = this.choices.pop()
      if (!choice) return false
      this.resume(choice)
      retry = choice.retry
    }
    if (this.choices.length > 0) this.choices.length = 0
    return true
  }

  private resume({ step, at, nextMark, events }: Choice): void {
    this.step = step
    this.at = at
    this.nextMark = nextMark
    this.events = events
  }

  private offer(step: number, at: number, retry?: number): void {
    const count = this.choices.push({ step, at, nextMark: this.nextMark, events: this.events, retry })
    if (count > limits.openChoices)
      throw new Refusal(`Expected a group to repeat at most ${count - 1} times in a match`)
  }

  private execute(instruction: Instruction, retry: number | undefined): boolean {
    const { text, at } = this
    switch (instruction.op) {
      case 'literal':
        return startsWithTwins(text, instruction.text, at) && this.moveTo(at + instruction.text.length)
      case 'character': {
        const code = text.codePointAt(at)
        return code !== undefined && instruction.set.has(code) && this.moveTo(at + widthOf(code))
      }
      case 'run':
        return instruction.lazy ? this.runLazily(instruction, retry) : this.runGreedily(instruction, retry)
      case 'rest':
        return this.moveTo(this.endFrom(at))
      case 'pad':
        if (!(text.charCodeAt(at) <= 32)) return true
        this.offer(this.step, at)
        return this.moveTo(Math.min(skipSpace(text, at), this.endFrom(at)))
      case 'space':
        return spaceHolds(text, at) && this.moveTo(skipSpace(text, at))
      case 'wordEdge':
        return !cutsWord(text, at)
      case 'anchor':
        if (instruction.anchor === 'start') return at === 0
        if (instruction.anchor === 'end') return skipSpace(text, at) >= this.endFrom(at)
        return isWordBoundary(text, at) === (instruction.anchor === 'boundary')
      case 'open':
      case 'close':
        this.record(at, at).kind = instruction.op === 'open' ? 'opens' : 'closes'
        return true
      case 'fork':
        return this.fork(instruction)
      case 'jump':
        this.step = instruction.to
        return true
      case 'look':
        return this.look(instruction)
      case 'anywhere':
        return this.findAnywhere(instruction)
      case 'attr':
        return this.readAttribute(instruction.text)
      case 'const':
        this.record(at, at, AS_VALUE).value = instruction.text
        return true
      case 'text':
        return this.matchText(instruction)
      case 'piece':
        return this.takePiece(instruction, retry)
      case 'lookup':
        return this.lookUp(instruction)
      case 'done':
        return true
    }
  }

  private moveTo(at: number): true {
    this.at = at
    return true
  }

  private record(start: number, end: number, role?: Role): Event {
    const event = new Event(this.events, start, end)
    event.isValue = role?.isValue ?? false
    event.isSubject = role?.isSubject ?? false
    this.events = event
    return event
  }

  private endFrom(at: number): number {
    const { scope, entry, nextMark, stop } = this.from
    return stop?.search({ scope, entry, nextMark, at, stop: undefined }, at)?.start ?? this.text.length
  }

  private fork({ first, second }: InstructionOf<'fork'>): boolean {
    const place = this.step * (this.text.length + 1) + this.at
    const key = this.nextMark === this.from.nextMark ? place : `${place} ${this.nextMark}`
    if (!this.forksTried || this.forksTried.size > limits.openChoices) this.forksTried = new Set()
    if (this.forksTried.has(key)) return false
    this.forksTried.add(key)
    this.offer(second, this.at)
    this.step = first
    return true
  }

  private deadEndsHere(): DeadEnds | undefined {
    const known = this.deadEnds?.[this.step]
    return known && known.nextMark === this.nextMark ? known : undefined
  }

  private giveUp(from: number, to: number): false {
    const known = this.deadEndsHere()
    const joins = known && known.from <= to + 2 && from <= known.to
    this.deadEnds ??= []
    this.deadEnds[this.step] = { from, to: joins ? Math.max(to, known.to) : to, nextMark: this.nextMark }
    return false
  }

  /** The choice keeps where the run began; `retry` is the end that was tried last. */
  private runLazily({ set, next }: InstructionOf<'run'>, retry: number | undefined): boolean {
    const { text, at } = this
    const known = this.deadEndsHere()
    if (known && known.from <= at && at <= known.to) return false
    const limit = set ? text.length : this.endFrom(at)
    const dead = known && known.from > at ? known.from : Infinity
    let end = retry ?? at
    for (let tried = retry !== undefined; ; tried = false) {
      const code = text.codePointAt(end) ?? 0
      if (!tried && (end >= limit || !next || next.has(code))) break
      if (end >= limit || (set && !set.has(code))) return this.spent(end - (retry ?? at)) && this.giveUp(at, end)
      end += widthOf(code)
      if (end >= dead) return this.giveUp(at, end)
    }
    this.offer(this.step - 1, at, end)
    return this.spent(end - (retry ?? at)) && this.moveTo(end)
  }

  private runGreedily({ set }: InstructionOf<'run'>, retry: number | undefined): boolean {
    const { text, at } = this
    const known = this.deadEndsHere()
    if (retry === undefined && known && known.from <= at && at <= known.to) return false
    let end = at
    if (retry === undefined) {
      const limit = known && known.from > at ? known.from - 1 : text.length
      while (end < limit && set?.has(text.codePointAt(end) as number)) end += widthOf(text.codePointAt(end) as number)
      this.spent(end - at)
    } else {
      // Each end that failed is noted at once, since what follows may come back to this run.
      this.giveUp(retry, retry)
      if (retry === at) return false
      end = retry - (retry - 2 >= at ? widthOf(text.codePointAt(retry - 2) as number) : 1)
    }
    this.offer(this.step - 1, at, end)
    return this.moveTo(end)
  }

  /** Passing over a character is much cheaper than a step. */
  private spent(characters: number): true {
    this.workshop.spend(characters >> 3)
    return true
  }

  private look({ program, negated }: InstructionOf<'look'>): boolean {
    const inner = this.workshop.matcherFor(program)
    inner.reset(this.from, this.at)
    const found = inner.attempt(this.at, this.nextMark, this.events)
    if (found && !negated) this.events = inner.events
    return found !== negated
  }

  private findAnywhere({ program, isSubject }: InstructionOf<'anywhere'>): boolean {
    const { scope, entry } = this.from
    const from = { scope, entry, stop: undefined, at: 0, nextMark: scope.firstMark }
    const match = this.workshop.matcherFor(program).find(from, 0, this.events)
    if (!match) return false
    this.events = match.events
    this.record(match.start, match.end).isSubject = isSubject
    return true
  }

  private readAttribute(name: string): boolean {
    let source = this.events
    while (source && !source.content) source = source.previous
    const content = source?.content ?? this.from.scope
    const element = source?.entry?.piece.element ?? content.element
    const value = element && attributeOf(element, name, this.workshop.page)
    if (value === undefined) return false
    Object.assign(this.record(this.at, this.at, AS_VALUE), { value, content })
    return true
  }

  private matchText(instruction: InstructionOf<'text'>): boolean {
    const { component, repeated, undelimited } = instruction
    if (!(this.text.charCodeAt(this.at) > 32)) return false
    const context = { page: this.workshop.page, repeated, undelimited, endFrom: (at: number) => this.endFrom(at) }
    const found = component.match(this.from.scope, this.at, context)
    if (!found) return false
    const event = this.record(found.contentStart ?? this.at, found.contentEnd ?? found.end, instruction)
    event.value = found.value
    event.problem = found.problem
    return this.spent(found.end - this.at) && this.moveTo(found.end)
  }

  /** `retry` is the index of the piece that was tried last. */
  private takePiece(instruction: InstructionOf<'piece'>, retry: number | undefined): boolean {
    const { at, nextMark } = this
    const siblings = this.piecesFor(instruction)
    const isAhead = (index: number): boolean => {
      const { order, start } = siblings[index] as Piece
      return order >= nextMark && start >= at
    }
    const index = retry === undefined ? firstIndex(0, siblings.length, isAhead) : retry + 1
    const piece = siblings[index]
    if (!piece || (!instruction.seeks && piece.start > skipSpace(this.text, at))) return false
    this.offer(this.step - 1, at, index)
    const event = this.record(piece.start, piece.end, instruction)
    event.content = piece.content()
    event.entry = { piece, siblings, outer: this.from.entry }
    if (instruction.seeks) this.start = piece.start
    this.nextMark = piece.after
    return this.moveTo(piece.end)
  }

  private piecesFor({ component, use }: InstructionOf<'piece'>): readonly Piece[] {
    const { scope } = this.from
    const known = this.lists[this.step]
    if (known?.scope === scope) return known.pieces
    const pieces = component.pieces(scope, this.workshop.page, use)
    this.lists[this.step] = { scope, pieces }
    return pieces
  }

  private lookUp(instruction: InstructionOf<'lookup'>): boolean {
    const { at, nextMark, from } = this
    const position = { scope: from.scope, entry: from.entry, at, nextMark }
    const found = instruction.component.lookUp(position, this.workshop.page, instruction.use)
    if (found === undefined) return false
    const event = this.record(at, at, instruction)
    if (typeof found === 'string') event.problem = found
    else event.content = found
    return true
  }
}

const AS_VALUE: Role = { isValue: true, isSubject: false }

function spaceHolds(text: string, at: number): boolean {
  if (at === 0 || at === text.length) return true
  const [before, after] = [text.charCodeAt(at - 1), text.charCodeAt(at)]
  return before <= 32 || after <= 32 || isWide(before) || isWide(after)
}
