import type { Entry } from '../../components/component.ts'
import { oneLine, type Scope, trimmed } from '../../html/scope.ts'
import { appended } from '../../model/list.ts'

/** What happened on the way to a match, latest first. Backtracking drops the latest by going back to an older one. */
export class Event {
  readonly previous: Event | undefined
  /** The content: a range of the scope's text, unless `content` is set. */
  readonly start: number
  readonly end: number
  /** `open` and `close` enclose a value that is no single component's. */
  kind: 'found' | 'open' | 'close' = 'found'
  isValue = false
  isSubject = false
  /** The value, if that is not the content as written. */
  value: string | undefined = undefined
  content: Scope | undefined = undefined
  entry: Entry | undefined = undefined
  problem: string | undefined = undefined

  constructor(previous: Event | undefined, start: number, end: number) {
    this.previous = previous
    this.start = start
    this.end = end
  }
}

/** A stretch of the scope that was searched, or some other scope. */
export type Extent = Pick<Event, 'start' | 'end' | 'content'>

export interface Value extends Extent {
  readonly text: string
}

export interface Match {
  readonly start: number
  readonly end: number
  readonly nextMark: number
  /** The `order` of the first piece that it matched. */
  readonly order: number | undefined
  readonly values: readonly Value[]
  readonly subject: Event | undefined
  /** Why a component's text cannot be read safely. */
  readonly problem: Event | undefined
  readonly events: Event | undefined
}

const NO_VALUES: Value[] = []

export function matchOf(text: string, start: number, end: number, nextMark: number, events: Event | undefined): Match {
  let values = NO_VALUES
  let order: number | undefined
  let subject: Event | undefined
  let problem: Event | undefined
  let closedAt = 0
  for (let event = events; event; event = event.previous) {
    if (event.kind === 'close') closedAt = event.end
    if (event.kind === 'open') values = appended(values, valueIn(text, event.start, closedAt, event))
    if (event.isValue) values = appended(values, valueIn(text, event.start, event.end, event))
    if (event.isSubject) subject = event
    if (event.problem) problem = event
    if (event.entry) order = event.entry.piece.order
  }
  return {
    start,
    end,
    nextMark,
    order,
    values: values.length > 1 ? values.reverse() : values,
    subject,
    problem,
    events,
  }
}

function valueIn(text: string, start: number, end: number, { value, content }: Event): Value {
  return { start, end, content, text: value ?? content?.value ?? oneLine(trimmed(text, start, end)) }
}
