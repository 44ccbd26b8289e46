// `#events`: each date that the classifier takes for an event's is a record. A day with several talks gives one each.

import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { shapeOf } from '../../../model/page.ts'
import type { Finding, GroupComponent, GroupContext, PageContext } from '../../component.ts'
import { type DateMatch, lastDayOf } from '../../exact/values/date.ts'
import { settleDates } from '../../exact/values/date-list.ts'
import { HeadingPeriods, hasYear } from '../../exact/values/period.ts'
import { warnOfLeftOut } from '../entries/edges.ts'
import { lazyClassifier } from '../learnt/classifier.ts'
import { acceptDate } from '../news/index.ts'
import { itemsLeftOut, markupOf, pageLinkedBy, sectionLines, sectionOf } from '../records/entries.ts'
import { bestValue, leaf, nameOf, namesAmong, nextBestValue, textOf } from '../records/fields.ts'
import { imagesAndLinksOf } from '../records/lines.ts'
import {
  completeItems,
  completeSlots,
  type Tagged,
  type TaggedLine,
  taggedLines,
  takeLargestSlot,
} from '../records/tagger.ts'
import { type EventLines, eventLinesIn, isTime } from './schedule.ts'

const guess = lazyClassifier(import.meta.url, './events-guess.json')
const decide = lazyClassifier(import.meta.url, './events-decide.json')

type Messages = Pick<GroupContext, 'warn' | 'fail'>

/** `#event-items`: each event of a schedule. */
export const eventItems: GroupComponent = {
  kind: 'group',
  fields: [
    shapeOf('event', {
      kind: 'event',
      repeats: true,
      fields: ['date', 'end', 'time', 'title', 'speaker', 'affiliation', 'place', 'url', 'section'].map((label) =>
        shapeOf(label, { repeats: label === 'speaker' }),
      ),
    }),
  ],
  read(scope, context) {
    const { records, leftOut } = readEvents(scope, context.page, context)
    warnOfLeftOut(leftOut, 'date', context)
    return records
  },
}

/** The events of a scope. It gives no messages, so it can be used to try a page. */
export const eventsOf = (scope: Scope, page: PageContext): Finding[] =>
  readEvents(scope, page, { warn() {}, fail() {} }).records

/** The records of a scope, and the entries among them that have no date. */
function readEvents(scope: Scope, page: PageContext, messages: Messages): { records: Finding[]; leftOut: Scope[] } {
  const lines = taggedLines(scope, page, { guess: guess(), decide: decide() })
  completeSlots(lines, 'title', ({ field, phrase, isLabel }) => field === 'other' && phrase.kind === 'text' && !isLabel)
  completeSlots(lines, 'speaker', ({ type, phrase }) => type === 'name' && phrase.opener !== '(')
  completeSlots(lines, 'date', isDate)
  takeLargestSlot(lines, 'date', isDate)
  completeItems(lines, 'date', isDate, scope)
  const { events, passedOver } = eventLinesIn(lines)
  const read = new Set([
    ...events.flatMap((event) => [...event.lines, lines[event.day.phrase.line.index]]),
    ...passedOver.flat(),
  ])
  // A heading that has none of an event's fields may be that of a section with one event in it.
  const fromFirstField = new Set(events.flatMap(({ lines: own }) => own.slice(own.findIndex(hasField))))
  const sections = sectionLines(lines, (line) => fromFirstField.has(line) || (read.has(line) && hasField(line)))
  const headings = sectionLines(lines, ({ rank }) => rank === 0)
  const dates = datesOf(events, sections, scope, page)
  const imagesAndLinks = imagesAndLinksOf(lines, scope)
  const records = withoutFrame(events, dates).flatMap((event): Finding[] => {
    const whole = markupOf(event.lines, scope)
    const date = dates.get(event.day) as DateMatch
    if (!acceptDate(date, whole, messages)) return []
    const written = textOf([event.day], scope)
    const link = linkOf(
      event,
      event.lines.flatMap(({ index }) => imagesAndLinks[index] ?? []),
      page,
    )
    const children = [
      { label: 'date', from: written, value: date.value },
      { label: 'end', from: written, value: lastDayOf(date) ?? closingOf(event.lines, 'date')?.date?.value ?? '' },
      ...fieldsOf(event, headings[event.day.phrase.line.index], scope),
      ...(link ? [{ label: 'url', from: scope.inside(link), value: pageLinkedBy(link, page) }] : []),
      ...leaf('section', sectionOf(sections[event.day.phrase.line.index], scope, page)),
    ]
    return [{ label: 'event', from: whole, children }]
  })
  for (const pause of passedOver) page.leaveOut(markupOf(pause, scope), 'it is a break, or a day without an event')
  return { records, leftOut: itemsLeftOut(lines, (line) => read.has(line), scope) }
}

const isDate = ({ phrase }: Tagged): boolean => phrase.kind === 'date' && phrase.opener !== '('

const mayBeTitle = ({ type, chanceOf }: Tagged): boolean => chanceOf('title') > (type === 'long' ? 0.04 : 0.1)

const hasField = ({ phrases }: TaggedLine): boolean => phrases.some(({ field }) => field !== 'other')

/** The date of each day, read with the others and with its heading. */
function datesOf(
  events: readonly EventLines[],
  sections: readonly (TaggedLine | undefined)[],
  scope: Scope,
  page: PageContext,
): Map<Tagged, DateMatch> {
  const periods = new HeadingPeriods(page)
  const days = [...new Set(events.map(({ day }) => day))]
  const listed = days.map(({ phrase }) => {
    const labelled = periods.of(sections[phrase.line.index]?.text ?? '')
    const period = hasYear(labelled) ? labelled : periods.above(scope, scope.firstMarkFrom(phrase.start + 1) - 1)
    return { match: phrase.date as DateMatch, period }
  })
  return new Map(settleDates(listed, page.lang).map((date, at) => [days[at] as Tagged, date]))
}

/** A workshop's page opens with the dates of the whole workshop. Its events are the talks on those days. */
function withoutFrame(events: readonly EventLines[], dates: ReadonlyMap<Tagged, DateMatch>): readonly EventLines[] {
  const [frame, ...rest] = events
  const date = frame && dates.get(frame.day)
  const [first, last] = [date?.value ?? '', (date && lastDayOf(date)) ?? '']
  const isInside = ({ day }: EventLines): boolean => {
    const value = dates.get(day)?.value ?? ''
    return day !== frame?.day && day.slot !== frame?.day.slot && first <= value && value <= last
  }
  return rest.length > 2 && rest.every(isInside) ? rest : events
}

/** `heading` is the nearest above. It gives its title to bare dates under it, such as the two nights of a concert. */
function fieldsOf({ lines, shared }: EventLines, heading: TaggedLine | undefined, scope: Scope): Finding[] {
  const phrases = lines.flatMap((line) => line.phrases)
  const time = [...phrases, ...shared].find(isTime)
  const until = time?.phrase.time?.includes('-') ? undefined : closingOf(lines, 'time')?.time
  const speakers = namesAmong(phrases, 'speaker')
  const titled = speakers.length === 0 && heading ? heading.phrases : []
  const title =
    bestValue(phrases, 'title', scope) ??
    nextBestValue(phrases, 'title', mayBeTitle, scope) ??
    bestValue(titled, 'title', scope)
  return [
    ...(time
      ? [{ label: 'time', from: textOf([time], scope), value: [time.phrase.time, until].filter(Boolean).join('-') }]
      : []),
    ...leaf('title', title),
    ...speakers.flatMap((name) => leaf('speaker', nameOf(name, scope))),
    ...leaf('affiliation', bestValue(phrases, 'affiliation', scope)),
    ...leaf('place', bestValue(phrases, 'place', scope) ?? bestValue(shared, 'place', scope)),
  ]
}

const CLOSING_HEADER = /^(?:to|until|ends?|end (?:date|time)|bis|ende|fin|au|終了\S*)$/i

/** The date or the time in a column such as "To" or "End". */
const closingOf = (lines: readonly TaggedLine[], kind: 'date' | 'time'): Tagged['phrase'] | undefined =>
  lines.find(({ cell, phrases }) => CLOSING_HEADER.test(cell?.header ?? '') && phrases[0]?.phrase.kind === kind)
    ?.phrases[0]?.phrase

const DETAILS = /detail|more|info|abstract|mehr|plus|más|詳細/i

/** The link on the title, else on the date, else one that is called "details" or the like, else an icon's or image's. */
function linkOf({ lines }: EventLines, marks: readonly Mark[], page: PageContext): Mark | undefined {
  const phrases = lines.flatMap((line) => line.phrases)
  const linksOn = (test: (phrase: Tagged) => boolean): (Mark | undefined)[] =>
    phrases.filter(test).map(({ link }) => link)
  return [
    ...linksOn(({ field }) => field === 'title'),
    ...linksOn(({ field }) => field === 'date'),
    ...linksOn(({ phrase }) => phrase.text.length < 24 && DETAILS.test(phrase.text)),
    ...marks.filter(({ start, end }) => start === end),
  ].find((link) => pageLinkedBy(link, page))
}
