import type { PageContext, Piece, Position } from '../../components/component.ts'
import { type Scope, skipSpace } from '../../html/scope.ts'
import { cutsWord, isWide, isWordBoundary, startsWithTwins } from '../../model/characters.ts'
import { limits, Quota } from '../../model/limits.ts'
import { type Capture, FIRST_TRY, Machine, Match, type MatchContext, type Searcher } from './machine.ts'
import { type Instruction, type InstructionOf, type Program, VALUE, widthOf } from './program.ts'
import { lookUp, matchText, readAttribute, runGreedily, runLazily, takePiece } from './steps.ts'

/**
 * Runs one program by backtracking. It never tries a fork twice at one offset, and remembers where a run of characters
 * led nowhere, so a search takes time in proportion to the text.
 */
export class Matcher implements Searcher {
  readonly program: Program
  /** The furthest step that the last search failed at, and its offset. */
  failedStep = 0
  failedAt = 0
  private readonly pool: MatcherPool
  private readonly machine: Machine
  /** By step: the scope that it last looked for pieces in, and those pieces. */
  private readonly scopes: Scope[] = []
  private readonly pieces: (readonly Piece[])[] = []
  private readonly match = new Match()
  /** What the last search was asked, and its answer. */
  private lastScope: Scope | undefined = undefined
  private lastStop: Searcher | undefined = undefined
  private lastAt = 0
  private lastMark = 0
  private lastMatch: Match | undefined = undefined

  constructor(program: Program, pool: MatcherPool) {
    this.program = program
    this.pool = pool
    this.machine = new Machine(pool, program.instructions.length)
  }

  /**
   * The leftmost match at or after an offset, which holds until the next search. Asking again from further on costs
   * nothing until that is passed.
   */
  search(from: Position, stop: Searcher | undefined, at: number): Match | undefined {
    const { scope, nextMark } = from
    if (this.lastScope === scope && this.lastStop === stop && this.stillHolds(at, nextMark)) return this.lastMatch
    this.lastMatch = this.find(from, stop, at, undefined)
    this.lastScope = scope
    this.lastStop = stop
    this.lastAt = at
    this.lastMark = nextMark
    return this.lastMatch
  }

  private stillHolds(at: number, nextMark: number): boolean {
    const match = this.lastMatch
    if (this.program.looksAround || at < this.lastAt || nextMark < this.lastMark) return false
    if (!match) return !(this.program.anchored && this.lastStop)
    return at <= match.start && (match.order === undefined || nextMark <= match.order)
  }

  private find(
    from: Position,
    stop: Searcher | undefined,
    at: number,
    captures: Capture | undefined,
  ): Match | undefined {
    const { machine } = this
    const { anchored, first } = this.program
    const { text } = from.scope
    machine.beginSearch(from, stop)
    this.failedStep = 0
    this.failedAt = at
    if (anchored) return at <= text.length ? this.matchAt(at, captures) : undefined
    for (
      let start = at;
      start <= text.length;
      start += start < text.length ? widthOf(text.codePointAt(start) as number) : 1
    ) {
      if (first) start = first.scan(text, start, stop ? machine.endFrom(start) : text.length, true)
      const match = this.matchAt(start, captures)
      if (match) return match
    }
    return undefined
  }

  private matchAt(start: number, captures: Capture | undefined): Match | undefined {
    const { machine } = this
    if (!this.attempt(start, machine.from.nextMark, captures)) return undefined
    return this.match.fill(machine.start, machine.at, machine.nextMark, machine.captures)
  }

  private attempt(start: number, nextMark: number, captures: Capture | undefined): boolean {
    const { machine } = this
    const { instructions } = this.program
    machine.beginAttempt(start, nextMark, captures)
    while (machine.step < instructions.length) {
      const { step, at } = machine
      machine.step++
      this.pool.spend(1)
      if (this.execute(instructions[step] as Instruction)) {
        machine.retry = FIRST_TRY
        continue
      }
      if (step > this.failedStep) {
        this.failedStep = step
        this.failedAt = at
      }
      if (!machine.backtrack()) return false
    }
    return true
  }

  private execute(instruction: Instruction): boolean {
    const { machine } = this
    const { text, at } = machine
    switch (instruction.op) {
      case 'open':
        machine.openedAt = at
        return true
      case 'close':
        machine.record(machine.openedAt, at, VALUE)
        return true
      case 'pad':
        if (at >= text.length || text.charCodeAt(at) > 32) return true
        machine.offer(machine.step)
        return machine.moveTo(Math.min(skipSpace(text, at), machine.endFrom(at)))
      case 'literal':
        return startsWithTwins(text, instruction.text, at) && machine.moveTo(at + instruction.text.length)
      case 'character': {
        const code = at < text.length ? (text.codePointAt(at) as number) : -1
        return code >= 0 && instruction.set.has(code) && machine.moveTo(at + widthOf(code))
      }
      case 'run':
        return instruction.lazy ? runLazily(machine, instruction) : runGreedily(machine, instruction)
      case 'piece':
        return takePiece(machine, instruction, this.piecesFor(instruction))
      case 'rest':
        return machine.moveTo(machine.endFrom(at))
      case 'text':
        return matchText(machine, instruction)
      case 'attr':
        return readAttribute(machine, instruction)
      case 'lookup':
        return lookUp(machine, instruction)
      case 'space':
        return spaceHolds(text, at) && machine.moveTo(skipSpace(text, at))
      case 'fork':
        if (!machine.isFirstVisit()) return false
        machine.offer(instruction.second)
        machine.step = instruction.first
        return true
      case 'jump':
        machine.step = instruction.first
        return true
      case 'anchor':
        if (instruction.anchor === 'start') return at === 0
        if (instruction.anchor === 'end') return skipSpace(text, at) >= machine.endFrom(at)
        return isWordBoundary(text, at) === (instruction.anchor === 'boundary')
      case 'wordEdge':
        return !cutsWord(text, at)
      case 'look':
        return this.look(instruction)
      case 'anywhere':
        return this.findAnywhere(instruction)
      case 'const':
        machine.record(at, at, VALUE).value = instruction.text
        return true
    }
  }

  private look({ program, negated }: InstructionOf<'look'>): boolean {
    const { machine } = this
    const inner = this.pool.matcherFor(program)
    inner.machine.beginSearch(machine.from, machine.stop)
    const found = inner.attempt(machine.at, machine.nextMark, machine.captures)
    if (found && !negated) machine.captures = inner.machine.captures
    return found !== negated
  }

  private findAnywhere({ program, role }: InstructionOf<'anywhere'>): boolean {
    const { machine } = this
    const { scope, entry } = machine.from
    const from = { scope, entry, at: 0, nextMark: scope.firstMark }
    const match = this.pool.matcherFor(program).find(from, undefined, 0, machine.captures)
    machine.passOver(match?.start ?? scope.text.length)
    if (!match) return false
    machine.captures = match.captures
    machine.record(match.start, match.end, role)
    return true
  }

  private piecesFor({ component, use }: InstructionOf<'piece'>): readonly Piece[] {
    const { from, step } = this.machine
    if (this.scopes[step] !== from.scope) {
      this.scopes[step] = from.scope
      this.pieces[step] = component.pieces(from.scope, this.pool.page, use)
    }
    return this.pieces[step] as readonly Piece[]
  }
}

function spaceHolds(text: string, at: number): boolean {
  if (at === 0 || at === text.length) return true
  const before = text.charCodeAt(at - 1)
  const after = text.charCodeAt(at)
  return before <= 32 || after <= 32 || isWide(before) || isWide(after)
}

const STEPS =
  'steps of matching in one element. Simplify nested repetitions and lookaheads, or annotate smaller elements.'

/** The matchers for one annotated element, and the number of steps that they may take. */
export class MatcherPool extends Quota implements MatchContext {
  readonly page: PageContext
  private readonly matchers: Matcher[] = []

  constructor(page: PageContext, size: number) {
    super(limits.matchingSteps.perElement + limits.matchingSteps.perCharacter * size, STEPS)
    this.page = page
  }

  matcherFor(program: Program): Matcher {
    const matcher = this.matchers[program.id] ?? new Matcher(program, this)
    this.matchers[program.id] = matcher
    return matcher
  }
}
