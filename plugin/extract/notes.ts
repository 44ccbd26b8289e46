import type { Position } from '../components/component.ts'
import type { Scope } from '../html/scope.ts'
import type { Severity } from '../model/message.ts'
import type { Extent } from './pattern/match.ts'
import type { Program } from './pattern/program.ts'

/** Why a node could not be made. */
export interface Failure {
  /** Where the pattern was tried from. */
  readonly position: Position
  /** Where matching stopped. */
  readonly at: number
  readonly label: string
  /** The pattern, and the step of it that found nothing. */
  readonly program: Program
  readonly step: number
  readonly isStop: boolean
  /** Text that a repetition may not pass over. */
  readonly passedOver: string | undefined
  /** Why text that did match cannot be read safely. No `?` excuses this. */
  readonly problem: string | undefined
}

/** What evaluation notes besides nodes. Like nodes, notes are taken back when something around them fails. */
export type Note =
  /** `before` is what had been noted of the entry when it failed. */
  | { readonly type: 'failure'; readonly entry: Scope; readonly failure: Failure; readonly before: readonly Note[] }
  | { readonly type: 'unaccounted'; readonly scope: Scope; readonly start: number; readonly end: number }
  | { readonly type: 'innerList'; readonly item: Scope }
  | {
      readonly type: 'doubt'
      readonly about: Scope
      readonly rule: string
      readonly reason: string
      readonly severity: Severity
    }
  /** Only for an observer. */
  | { readonly type: 'value'; readonly label: string; readonly scope: Scope; readonly extent: Extent }
  | { readonly type: 'entry'; readonly label: string; readonly scope: Scope }
