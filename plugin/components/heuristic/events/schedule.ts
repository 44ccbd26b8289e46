// Divides the lines of a schedule into days, and a day with several talks into its events.

import { groupLines, itemBegunBy, type LineGroup } from '../records/entries.ts'
import type { Tagged, TaggedLine } from '../records/tagger.ts'

/** The lines of one event. */
export interface EventLines {
  /** Its date, which may stand above it. */
  readonly day: Tagged
  readonly lines: readonly TaggedLine[]
  /** The phrases that it shares with the other events of its day, such as the room. */
  readonly shared: readonly Tagged[]
}

/** Breaks, and days on which nothing takes place. */
const NO_EVENT =
  /^(?:(?:(?:coffee|tea|lunch|short|spring|fall|winter|easter) ?)?break|coffee|tea|lunch|no (?:talk|seminar|class|meeting|lecture|colloquium)s?|(?:kaffee|mittags)?pause(?: café| déjeuner)?|déjeuner|pausa(?: caffè| café| pranzo)?|almuerzo|pranzo|pauze|休憩|昼食|昼休み|休講)$/i

const isDay = ({ field, phrase }: Tagged): boolean => field === 'date' && phrase.kind === 'date'

export const isTime = ({ field, phrase }: Tagged): boolean => field === 'date' && phrase.kind === 'time'

const isField =
  (wanted: string) =>
  ({ field }: Tagged): boolean =>
    field === wanted

const isContent = ({ field }: Tagged): boolean => field === 'title' || field === 'speaker'

const linesWith = (lines: readonly TaggedLine[], test: (phrase: Tagged) => boolean): number[] =>
  [...lines.keys()].filter((at) => lines[at]?.phrases.some(test))

/** The events among some lines, and the breaks that are passed over. */
export function eventLinesIn(lines: readonly TaggedLine[]): {
  events: EventLines[]
  passedOver: (readonly TaggedLine[])[]
} {
  const groups = groupLines(lines, dayLines(lines), (group) => goesOn(lines, group))
  const days = groups.map(({ from, anchor, to }) => ({
    day: lines[anchor]?.phrases.find(isDay) as Tagged,
    lines: lines.slice(from, to),
    shared: [],
  }))
  const all = (days.length > 0 ? days : onlyDay(lines)).flatMap(eventsOfDay)
  const isPause = ({ lines: own }: EventLines): boolean => {
    const phrases = own.flatMap((line) => line.phrases)
    const first =
      phrases.find(isContent) ?? phrases.find(({ phrase }) => phrase.kind === 'text' && NO_EVENT.test(phrase.text))
    return (
      first !== undefined &&
      NO_EVENT.test(first.phrase.text.replace(/^[^A-Za-zぁ-鿿]+/, '')) &&
      !phrases.some(isField('speaker'))
    )
  }
  return { events: all.filter((event) => !isPause(event)), passedOver: all.filter(isPause).map((event) => event.lines) }
}

/** The lines with an event's date. A date that is said again before anything else is said counts once. */
function dayLines(lines: readonly TaggedLine[]): number[] {
  const anchors = linesWith(lines, isDay)
  const valueAt = (at: number): string | undefined => lines[at]?.phrases.find(isDay)?.phrase.date?.value
  return anchors.filter((at, index) => {
    const before = anchors[index - 1]
    if (before === undefined) return true
    const isInSameEntry = lines.slice(before + 1, at + 1).every(({ gap }) => gap < (lines[before] as TaggedLine).gap)
    const isRange = at === before + 1 && /^[-–~〜～]/.test(lines[at]?.text ?? '')
    return (
      !isRange &&
      !(
        isInSameEntry &&
        valueAt(at) === valueAt(before) &&
        lines[at]?.phrases.find(isDay)?.slot !== lines[before]?.phrases.find(isDay)?.slot
      )
    )
  })
}

/** A day goes on into the next row or item if it is only a date so far, if its cell spans that row, or if that has a time. */
function goesOn(lines: readonly TaggedLine[], { from, anchor, to }: LineGroup): boolean {
  const [first, next] = [lines[anchor] as TaggedLine, lines[to] as TaggedLine]
  const row = first.blocks.findLast(({ element }) => element.tagName === 'tr')
  if (Number(first.cell?.element.properties.rowSpan) > 1 && next.blocks.some(({ parent }) => parent === row?.parent))
    return true
  if (next.phrases.some(isTime) || next.phrases.some(({ isLabel }) => isLabel && !next.rank && from === anchor))
    return true
  const isHeading = !lines[anchor + 1] || (lines[anchor + 1] as TaggedLine).gap >= next.gap
  return from === anchor && isHeading && !first.phrases.some(isContent) && !next.rank
}

/** A programme of one day may give its date only in its introduction. */
function onlyDay(lines: readonly TaggedLine[]): EventLines[] {
  const [firstTime, another] = linesWith(lines, isTime)
  const day = lines
    .slice(0, firstTime)
    .flatMap(({ phrases }) => phrases)
    .findLast(({ phrase }) => phrase.date?.parts.day && !phrase.date.isFaint)
  return day && another ? [{ day, lines: lines.slice(day.phrase.line.index + 1), shared: [] }] : []
}

/** A day has several events if it has several times, or several talks that each have a title. */
function eventsOfDay(whole: EventLines): EventLines[] {
  const { day, lines } = whole
  const [times, titles, speakers] = [isTime, isField('title'), isField('speaker')].map((test) =>
    linesWith(lines, test),
  ) as [number[], number[], number[]]
  const beginsItem = (at: number): boolean => itemBegunBy(lines[at] as TaggedLine, lines[at - 1]) !== undefined
  const isListUnderDate =
    titles.length > 1 &&
    titles.slice(1).every(beginsItem) &&
    (titles[0] as number) > day.phrase.line.index - (lines[0] as TaggedLine).index &&
    !day.phrase.line.cell &&
    beginsItem(titles[1] as number)
  const takeTurns =
    speakers.length > 1 &&
    titles.length > 1 &&
    (speakers[1] as number) >= (titles[0] as number) &&
    (titles[1] as number) >= (speakers[0] as number)
  const hasProgramme = times.length > 1 && new Set([...titles, ...speakers]).size > 1
  const anchors = hasProgramme ? times : takeTurns ? speakers : isListUnderDate ? titles : []
  if (anchors.length < 2) return [whole]
  const groups = groupLines(lines, anchors)
  const shared = lines.slice(0, Math.max(groups[0]?.from ?? 0, 1)).flatMap(({ phrases }) => phrases)
  const events = groups.map(({ from, to }) => ({ day, lines: lines.slice(from, to), shared }))
  // The hours of the whole day, on the date's own line, are no event.
  return events.filter(
    (event) =>
      !event.lines.some(({ phrases }) => phrases.includes(day)) ||
      event.lines.some(({ phrases }) => phrases.some(isContent)),
  )
}
