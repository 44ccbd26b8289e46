import { VFileMessage } from 'vfile-message'
import type { Place } from './origin.ts'

export type Severity = 'error' | 'warning'

export interface RelatedPlace {
  /** What the place is to the problem, such as "first used here". */
  readonly label: string
  readonly place: Place
}

export interface MessageFields {
  /** Stable and kebab-case; a constraint's violations use its name. */
  readonly rule: string
  /** One line, of the form "Expected X, not Y" where that fits. */
  readonly reason: string
  readonly severity?: Severity
  /** A place, or only a file when the problem has no line. */
  readonly at?: Place | string | undefined
  /** Further lines, shown as they are: a caret under an expression, or what to do next. */
  readonly note?: string | undefined
  readonly related?: readonly RelatedPlace[]
  /**
   * Messages of one rule with the same `causeKey` are mended by one edit, such as three pages that list one missing
   * paper. A report shows the first, with the places of the others as related.
   */
  readonly causeKey?: string | undefined
}

/** The one kind of problem report. `fatal` is true for an error. */
export class Message extends VFileMessage {
  readonly at: Place | undefined
  readonly related: readonly RelatedPlace[]
  readonly causeKey: string | undefined

  constructor({ rule, reason, severity = 'error', at, note, related = [], causeKey }: MessageFields) {
    const place = typeof at === 'object' ? at : undefined
    super(reason, { ruleId: rule, source: 'parselet', place: place && { start: place.start, end: place.end } })
    this.fatal = severity === 'error'
    this.file = typeof at === 'string' ? at : (place?.file ?? '')
    // As `file.message` does.
    if (this.file) this.name = `${this.file}:${this.name}`
    this.note = note
    this.at = place
    this.related = related
    this.causeKey = causeKey
  }
}

/** A wrong call or configuration. Hosts print its text without a stack trace; the command exits with 2. */
export class UsageError extends Error {
  override readonly name = 'ParseletError'
}
