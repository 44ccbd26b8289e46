import type { Entry } from '../../components/component.ts'
import { oneLine, type Scope, trimmed } from '../../html/scope.ts'
import type { Role } from './program.ts'

/** What was found on the way to a match, latest first. Backtracking drops the latest by going back to an older one. */
export class Event {
  readonly previous: Event | undefined
  /** The content: a range of the scope's text, unless `content` is set. */
  readonly start: number
  readonly end: number
  readonly role: Role
  /** The value, if that is not the content as written. */
  value: string | undefined = undefined
  content: Scope | undefined = undefined
  entry: Entry | undefined = undefined
  problem: string | undefined = undefined

  constructor(previous: Event | undefined, start: number, end: number, role: Role) {
    this.previous = previous
    this.start = start
    this.end = end
    this.role = role
  }
}

/** A stretch of the scope that was searched, or some other scope. */
export type Extent = Pick<Event, 'start' | 'end' | 'content'>

/** A matcher has one, and fills it anew for each search: most patterns run once for every record of a site. */
export class Match {
  start = 0
  end = 0
  nextMark = 0
  /** The `order` of the first piece that it matched. */
  order: number | undefined = undefined
  /** The event that gives its value, if exactly one does. */
  only: Event | undefined = undefined
  subject: Event | undefined = undefined
  /** Why a component's text cannot be read safely. */
  problem: Event | undefined = undefined
  events: Event | undefined = undefined

  fill(start: number, end: number, nextMark: number, events: Event | undefined): this {
    this.start = start
    this.end = end
    this.nextMark = nextMark
    this.events = events
    this.order = undefined
    this.only = undefined
    this.subject = undefined
    this.problem = undefined
    let values = 0
    for (let event = events; event !== undefined; event = event.previous) {
      if (event.role.isValue) this.only = values++ === 0 ? event : undefined
      if (event.role.isSubject) this.subject = event
      if (event.problem !== undefined) this.problem = event
      if (event.entry !== undefined) this.order = event.entry.piece.order
    }
    return this
  }

  /** The events that give its values, in order. */
  get values(): Event[] {
    const values: Event[] = []
    for (let event = this.events; event; event = event.previous) if (event.role.isValue) values.push(event)
    return values.reverse()
  }
}

/** The value that an event gives, in the scope that was searched. */
export const valueIn = ({ text }: Scope, { value, content, start, end }: Event): string =>
  value ?? content?.value ?? oneLine(trimmed(text, start, end))
