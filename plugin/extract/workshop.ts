import type { PageContext } from '../components/component.ts'
import { limits, Quota } from '../model/limits.ts'
import { Matcher, type Workshop } from './pattern/matcher.ts'
import type { Program } from './pattern/program.ts'

const STEPS =
  'steps of matching in one element. Simplify nested repetitions and lookaheads, or annotate smaller elements.'

/** The matchers for one annotated element, and the number of steps that they may take. */
export class MatcherPool extends Quota implements Workshop {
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
