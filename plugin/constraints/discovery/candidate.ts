import type { Constraint } from '../options.ts'
import type { Field } from './fields.ts'

/** A constraint that the data seems to keep, or nearly. */
export interface Candidate {
  /** The words of its name. */
  readonly words: readonly string[]
  readonly constraint: Constraint
  readonly evidence: string
  /** How many cases it was tried on. */
  readonly cases: number
  /** How much a rule of its kind is worth. */
  readonly weight: number
  /** The field that it shows to refer to another kind of record. */
  readonly referrer?: Field | undefined
}

/** How many of some cases may go against a rule that nearly holds: a quarter of a few, a tenth of many. */
export const tolerance = (cases: number): number => Math.floor(Math.min(cases / 4, Math.max(3, cases / 10)))

/** Such as "All 7" or "6 of 7". */
export const share = (cases: number, against: number): string =>
  against === 0 ? `All ${cases}` : `${cases - against} of ${cases}`
