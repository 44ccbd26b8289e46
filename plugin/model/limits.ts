/** Bounds set well above what real sites bring. Past one, the page or entry is refused and the rest go on. */
export const limits = {
  pageCharacters: 20_000_000,
  markupDepth: 512,
  expressionDepth: 64,
  patternInstructions: 10_000,
  tableSlots: 1_000_000,
  /** Matching is bounded in steps, not seconds, so that every machine gives the same result. */
  matchingSteps: { perElement: 20_000_000, perCharacter: 100 },
} as const

/** Thrown past a limit; whoever knows the place turns it into a message. */
export class LimitError extends Error {}
