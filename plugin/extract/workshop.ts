import type { Surroundings } from '../components/component.ts'
import { limits, Refusal } from '../model/limits.ts'
import { Matcher, type Workshop } from './pattern/matcher.ts'
import type { Program } from './pattern/program.ts'

/** The matchers for one annotated element, and the number of steps that they may take. */
export class MatcherPool implements Workshop {
  readonly page: Surroundings
  private readonly matchers: Matcher[] = []
  private readonly allowed: number
  private steps = 0

  constructor(page: Surroundings, size: number) {
    this.page = page
    this.allowed = limits.matchingSteps.perElement + limits.matchingSteps.perCharacter * size
  }

  matcherFor(program: Program): Matcher {
    const matcher = this.matchers[program.id] ?? new Matcher(program, this)
    this.matchers[program.id] = matcher
    return matcher
  }

  spend(steps: number): void {
    this.steps += steps
    if (this.steps <= this.allowed) return
    const advice = 'Simplify nested repetitions and lookaheads, or annotate smaller elements.'
    throw new Refusal(`Expected matching to take at most ${this.allowed} steps on this element. ${advice}`)
  }
}
