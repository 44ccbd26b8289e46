// Records that have a date, as an iCalendar file.
import { fieldValue, fingerprint, uniqueIds, valuesBelow } from '../formats/paper.ts'
import { lazyPackage } from '../model/lazy.ts'
import type { DataNode } from '../model/page.ts'
import type { View } from '../query/view.ts'

const icalGenerator = lazyPackage<typeof import('ical-generator')>('ical-generator')

const DAY = 24 * 60 * 60 * 1000

/** `2025-03-05` is a day. `2025-03`, `--03-05` and `2025-02-30` are not. */
const isDay = (text: string): boolean => /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text)

/** When a record starts and ends, on the clock of its place: `2025-03-05` for a whole day, or `2025-03-05T14:00`. */
interface LocalTimes {
  readonly start: string
  readonly end: string | undefined
}

/** There are none for a record without a year, a month and a day. */
export function localTimes(node: DataNode): LocalTimes | undefined {
  const [date, end] = [fieldValue(node, 'date'), fieldValue(node, 'end')]
  if (!isDay(date)) return undefined
  const lastDay = isDay(end) && end > date ? end : undefined
  const [, from, to] = /^((?:[01]\d|2[0-3]):[0-5]\d)(?:-(\d\d:[0-5]\d))?$/.exec(fieldValue(node, 'time')) ?? []
  // Several days with only a time to start at are shown as whole days, since a calendar needs a time to end at too.
  if (!from || (lastDay && !to)) return { start: date, end: lastDay }
  // `22:00-01:00` ends on the next day.
  const endDay = lastDay ?? (to && to <= from ? new Date(Date.parse(date) + DAY).toISOString().slice(0, 10) : date)
  return { start: `${date}T${from}`, end: to && `${endDay}T${to}` }
}

const speakersOf = (node: DataNode): string => valuesBelow(node, ['speaker']).join(', ')

/** A record's title, or what can stand for one. */
export const eventTitle = (node: DataNode): string =>
  fieldValue(node, 'title', 'text', 'name') || speakersOf(node) || node.text

export interface CalendarOptions {
  readonly title: string
  /** Without one, a time is the same on every reader's clock. */
  readonly timeZone: string | undefined
  absolute(url: string): string
}

/** The calendar of the records that have a full date. */
export function calendarOf(records: readonly View[], { title, timeZone, absolute }: CalendarOptions): string {
  const dated = records.flatMap((record) => {
    const times = localTimes(record.node)
    return times ? { record, node: record.node, ...times } : []
  })
  // The speaker is known before the title is, so a talk keeps its UID when "TBA" gets a title, a time or a room.
  const ids = uniqueIds(
    dated,
    ({ node, start }) => `${start.slice(0, 10)}-${fingerprint(speakersOf(node) || eventTitle(node)).slice(0, 16)}`,
    ({ node, start }) => `${start} ${eventTitle(node)} ${fieldValue(node, 'place')}`,
  )
  const toInstant = instantsIn(timeZone ?? 'UTC')
  const calendar = icalGenerator().default({ name: title, prodId: '//Parselet//Parselet//EN' })
  for (const [at, { record, node, start, end }] of dated.entries()) {
    const allDay = !start.includes('T')
    const url = absolute(fieldValue(node, 'url') || record.page.url)
    calendar.createEvent({
      id: `${ids[at]}@parselet`,
      // The time of the build would change the file on every build.
      stamp: new Date(start.slice(0, 10)),
      allDay,
      floating: !allDay && timeZone === undefined,
      start: allDay ? new Date(start) : toInstant(start),
      // A whole day ends at the start of the next.
      end: allDay ? new Date(Date.parse(end ?? start) + DAY) : end ? toInstant(end) : null,
      summary: eventTitle(node),
      description: [speakersOf(node), fieldValue(node, 'affiliation')].filter(Boolean).join('\n') || null,
      location: fieldValue(node, 'place') || null,
      url: URL.canParse(url) ? url : null,
    })
  }
  return `${calendar.toString()}\r\n`
}

/** Makes the function that gives the instant at which a zone's clocks show a time such as `2025-03-05T14:00`. */
function instantsIn(timeZone: string): (local: string) => Date {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' })
  const offsetAt = (instant: number): number => {
    const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(instant)) ?? []
    return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000
  }
  return (local) => {
    const asUtc = Date.parse(`${local}Z`)
    // The second look finds the right offset on a day when the clocks change.
    return new Date(asUtc - offsetAt(asUtc - offsetAt(asUtc)))
  }
}
