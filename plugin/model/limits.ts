import type { Range } from './origin.ts'

/** Bounds set well above what real sites bring. Past one, the page or entry is refused and the rest go on. */
export const limits = {
  pageCharacters: 20_000_000,
  pageTags: 2_000_000,
  markupDepth: 1_000,
  expressionCharacters: 20_000,
  expressionDepth: 64,
  patternInstructions: 10_000,
  openChoices: 1_000_000,
  tableSlots: 1_000_000,
  /** Spans and nested annotations let a small page yield a great deal. */
  dataNodes: 2_000_000,
  dataCharacters: 100_000_000,
  /** Matching is bounded in steps, not seconds, so that every machine gives the same result. */
  matchingSteps: { perElement: 5_000_000, perCharacter: 50 },
} as const

/** Thrown when an element or a page cannot be read at all; whoever knows the place turns it into a message. */
export class Refusal extends Error {
  readonly rule: string
  /** Where in the page, if the thrower knows better than the catcher. */
  readonly range: Range | undefined

  constructor(reason: string, rule = 'limit', range?: Range) {
    super(reason)
    this.rule = rule
    this.range = range
  }
}

/** How much of something is left to spend. */
export class Quota {
  private left: number
  private readonly most: number
  private readonly what: string

  /** `what` completes "Expected at most 1000 …". */
  constructor(most: number, what: string) {
    this.left = most
    this.most = most
    this.what = what
  }

  spend(amount: number): void {
    this.left -= amount
    if (this.left < 0) throw new Refusal(`Expected at most ${this.most} ${this.what}`)
  }
}

export const tooDeep = (at = 0): Refusal =>
  new Refusal(`Expected elements nested at most ${limits.markupDepth} deep`, 'limit', { start: at, end: at })
