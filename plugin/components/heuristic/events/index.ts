// `#events`: each date that the classifier takes for an event's is a record. A day with several talks gives one each.

import type { Scope } from '../../../html/scope.ts'
import { shapeOf } from '../../../model/node.ts'
import type { Finding, GroupComponent, GroupContext, PageContext } from '../../component.ts'
import { type DateMatch, lastDayOf } from '../../exact/values/date.ts'
import { settleDates } from '../../exact/values/date-list.ts'
import { HeadingPeriods, hasYear } from '../../exact/values/period.ts'
import { warnOfLeftOut } from '../entries/left-out.ts'
import { lazyClassifier } from '../learnt/classifier.ts'
import { acceptDate } from '../news/index.ts'
import { itemsLeftOut, markupOf, pageLinkedBy, sectionLines, sectionOf } from '../records/entries.ts'
import { bestValue, nameOf, namesAmong, textOf } from '../records/fields.ts'
import { completeLists, type Tagged, type Tagger, taggedLines } from '../records/tagger.ts'
import { type EventLines, eventLinesIn, isTime } from './schedule.ts'

const guess = lazyClassifier(import.meta.url, './events-guess.json')
const decide = lazyClassifier(import.meta.url, './events-decide.json')
const trained = (): Tagger => ({ guess: guess(), decide: decide() })

/** Where no phrase is likeliest to be the title, one with this probability still is. */
const LEAST_TITLE_CHANCE = 0.1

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
export function readEvents(
  scope: Scope,
  page: PageContext,
  messages: Messages,
  tagger = trained(),
): { records: Finding[]; leftOut: Scope[] } {
  const lines = taggedLines(scope, page, tagger)
  completeLists(lines, 'date', ({ phrase }) => phrase.kind === 'date', scope)
  const { events, passedOver } = eventLinesIn(lines)
  const sections = sectionLines(lines, (field) => field !== 'other')
  const periods = new HeadingPeriods(page)
  const days = [...new Set(events.map(({ day }) => day))]
  const listed = days.map(({ phrase }) => {
    const labelled = periods.of(sections[phrase.line.index]?.text ?? '')
    const period = hasYear(labelled) ? labelled : periods.above(scope, scope.firstMarkFrom(phrase.start + 1) - 1)
    return { match: phrase.date as DateMatch, period }
  })
  const dates = new Map(settleDates(listed, page.lang).map((date, at) => [days[at], date]))
  const records = events.flatMap((event): Finding[] => {
    const whole = markupOf(event.lines, scope)
    const date = dates.get(event.day) as DateMatch
    if (!acceptDate(date, whole, messages)) return []
    const written = textOf([event.day], scope)
    const section = sectionOf(sections[event.day.phrase.line.index], scope, page)
    const children = [
      { label: 'date', from: written, value: date.value },
      { label: 'end', from: written, value: lastDayOf(date) ?? '' },
      ...fieldsOf(event, scope, page),
      ...(section ? [{ label: 'section', from: section }] : []),
    ]
    return [{ label: 'event', from: whole, children }]
  })
  for (const pause of passedOver) page.leaveOut(markupOf(pause, scope), 'it is a break, or a day without an event')
  const read = new Set([
    ...events.flatMap((event) => [...event.lines, lines[event.day.phrase.line.index]]),
    ...passedOver.flat(),
  ])
  return { records, leftOut: itemsLeftOut(lines, (line) => read.has(line), scope) }
}

function fieldsOf({ lines, shared }: EventLines, scope: Scope, page: PageContext): Finding[] {
  const phrases = lines.flatMap((line) => line.phrases)
  const time = [...phrases, ...shared].find(isTime)
  const speakers = namesAmong(phrases, 'speaker')
  const title =
    bestValue(phrases, 'title', scope) ?? (speakers.length === 0 ? nextBestTitle(phrases, scope) : undefined)
  const values = [
    ['title', title],
    ...speakers.map((run) => ['speaker', nameOf(run, scope)] as const),
    ['affiliation', bestValue(phrases, 'affiliation', scope)],
    ['place', bestValue(phrases, 'place', scope) ?? bestValue(shared, 'place', scope)],
  ] as const
  const link = linkOf(phrases, page)
  return [
    ...(time ? [{ label: 'time', from: textOf([time], scope), value: time.phrase.time as string }] : []),
    ...values.flatMap(([label, from]) => (from ? [{ label, from }] : [])),
    ...(link ? [{ label: 'url', from: scope.inside(link), value: pageLinkedBy(link, page) }] : []),
  ]
}

function nextBestTitle(phrases: readonly Tagged[], scope: Scope): Scope | undefined {
  const chanceOf = (tagged: Tagged): number => tagged.chanceOf('title')
  const [best] = phrases
    .filter(({ field, phrase }) => field === 'other' && phrase.kind === 'text')
    .sort((a, b) => chanceOf(b) - chanceOf(a))
  return best && chanceOf(best) >= LEAST_TITLE_CHANCE ? textOf([best], scope) : undefined
}

const DETAILS = /detail|more|info|abstract|mehr|plus|más|詳細/i

/** The link on the title, else on the date, else one that is called "details" or the like. */
function linkOf(phrases: readonly Tagged[], page: PageContext): Tagged['link'] {
  const linked = phrases.filter(({ link }) => pageLinkedBy(link, page))
  const on = (wanted: string): Tagged | undefined => linked.find(({ field }) => field === wanted)
  return (
    on('title') ??
    on('date') ??
    linked.find(({ phrase }) => phrase.text.length < 24 && DETAILS.test(phrase.text))
  )?.link
}
