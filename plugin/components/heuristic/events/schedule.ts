// Divides the lines of a schedule into days, and a day with several talks into its events.

import { beginsItem, groupLines, type LineGroup } from '../records/entries.ts'
import { itemOf, type Tagged, type TaggedLine } from '../records/tagger.ts'

/** The lines of one event. */
export interface EventLines {
  /** Its date, which may stand above it. */
  readonly day: Tagged
  readonly lines: readonly TaggedLine[]
  /** The phrases that it shares with the other events of its day or session, such as the room. */
  readonly shared: readonly Tagged[]
}

/** A day on which nothing takes place. */
const NO_EVENT =
  /^(?:no (?:talk|seminar|class|meeting|lecture|colloquium)|(?:(?:class|lecture|seminar|talk) )?cancell?ed$|(?:spring|fall|winter|easter|summer) break|休講|pas de séminaire|kein (?:seminar|vortrag))/i
/** A gap in a day's programme. On a day of its own, a lunch is an event. */
const BREAK =
  /^[^a-zぁ-鿿]*(?:(?:(?:coffee|tea|lunch|short) ?)?break|coffee|tea|lunch|(?:kaffee|mittags)?pause(?: \S+)?|déjeuner|pausa(?: \S+)?|almuerzo|pranzo|pauze|休憩|昼食|昼休み)$/i

/** A date heads a list only if little else stands on its line, such as a room. */
const LONGEST_REMARK = 20

const isDay = ({ field, phrase }: Tagged): boolean => field === 'date' && phrase.kind === 'date'

/** Whether a phrase is an event's time of day. */
export const isTime = ({ field, phrase }: Tagged): boolean => field === 'date' && phrase.kind === 'time'

const isTitle = ({ field }: Tagged): boolean => field === 'title'

const isSpeaker = ({ field }: Tagged): boolean => field === 'speaker'

const isContent = (phrase: Tagged): boolean => isTitle(phrase) || isSpeaker(phrase)

const phrasesOf = (lines: readonly TaggedLine[]): Tagged[] => lines.flatMap(({ phrases }) => phrases)

const linesWith = (lines: readonly TaggedLine[], test: (phrase: Tagged) => boolean): number[] =>
  [...lines.keys()].filter((at) => lines[at]?.phrases.some(test))

/** The events among some lines, and the lines of the breaks that are passed over. */
export function eventLinesIn(lines: readonly TaggedLine[]): {
  events: EventLines[]
  passedOver: (readonly TaggedLine[])[]
} {
  const all = daysIn(lines).flatMap(byTime).flatMap(byTalk).flatMap(byDate)
  return {
    events: all.filter((event) => !isNoEvent(event)),
    passedOver: all.filter(isNoEvent).map((event) => event.lines),
  }
}

function isNoEvent({ lines, shared }: EventLines): boolean {
  const phrases = phrasesOf(lines)
  const says = ({ phrase }: Tagged): boolean =>
    NO_EVENT.test(phrase.text) || (shared.length > 0 && BREAK.test(phrase.text))
  const title = phrases.find(isTitle)
  return !phrases.some(isSpeaker) && (title ? says(title) : phrases.some(says))
}

function daysIn(lines: readonly TaggedLine[]): EventLines[] {
  const groups = groupLines(lines, dayLines(lines), (group) => dayGoesOn(lines, group))
  if (groups.length === 0) return onlyDay(lines)
  return groups.map(({ from, anchor, to }, at) => {
    // Times that no date claims are the programme of the day above, although a heading may stand between them.
    const next = groups[at + 1]?.from ?? lines.length
    const isInList = groups.length > 2 && itemOf(lines[anchor] as TaggedLine) !== undefined
    const hasProgramme = !isInList && linesWith(lines.slice(to, next), isTime).length > 2
    return {
      day: lines[anchor]?.phrases.find(isDay) as Tagged,
      lines: lines.slice(from, hasProgramme ? next : to),
      shared: [],
    }
  })
}

/** The lines with an event's date. A date that one entry says twice, in two places, counts once. */
function dayLines(lines: readonly TaggedLine[]): number[] {
  const dated = linesWith(lines, isDay)
  const anchors = dated.filter((at, index) => !headsDates(lines, at, dated[index + 1]))
  const dayAt = (at: number): Tagged => lines[at]?.phrases.find(isDay) as Tagged
  return anchors.filter((at, index) => {
    const before = anchors[index - 1]
    if (before !== undefined && isLaterCell(lines[at] as TaggedLine, lines[before] as TaggedLine)) return false
    if (before === undefined || dayAt(at).slot === dayAt(before).slot) return true
    const isInSameEntry = lines.slice(before + 1, at + 1).every(({ gap }) => gap < (lines[before] as TaggedLine).gap)
    return !isInSameEntry || dayAt(at).phrase.date?.value !== dayAt(before).phrase.date?.value
  })
}

/** A row has one date. Another, in a column of its own, is its last day or a deadline. */
const isLaterCell = (line: TaggedLine, before: TaggedLine): boolean =>
  line.cell !== undefined && line.cell.header !== before.cell?.header && itemOf(line) === itemOf(before)

/** A heading or a cell such as "March 2024" or "2011/12", before dates with days, is their section and no event. */
function headsDates(lines: readonly TaggedLine[], at: number, next: number | undefined): boolean {
  const hasDay = (line: TaggedLine | undefined): boolean =>
    line?.phrases.find(isDay)?.phrase.date?.parts.day !== undefined
  const line = lines[at] as TaggedLine
  return (
    (line.rank > 0 || line.cell !== undefined) &&
    line.phrases.length === 1 &&
    !hasDay(line) &&
    next !== undefined &&
    hasDay(lines[next]) &&
    (line.rank > 0 || next === at + 1)
  )
}

/** A day goes on into the next row or item if its cell spans that row, if that has a time, or if it is only a date so far. */
function dayGoesOn(lines: readonly TaggedLine[], { from, anchor, to }: LineGroup): boolean {
  const [first, next] = [lines[anchor] as TaggedLine, lines[to] as TaggedLine]
  if (next.rank) return false
  if (Number(first.cell?.element.properties.rowSpan) > 1 && next.cell) return true
  if (next.phrases.some(isTime) || (from === anchor && next.phrases[0]?.isLabel)) return true
  return from === anchor && (lines[anchor + 1] as TaggedLine).gap >= next.gap && !first.phrases.some(isContent)
}

/** A programme of one day may give its date only in its introduction. */
function onlyDay(lines: readonly TaggedLine[]): EventLines[] {
  const [firstTime, another] = linesWith(lines, isTime)
  const day = phrasesOf(lines.slice(0, firstTime)).findLast(
    ({ phrase }) => phrase.date?.parts.day && !phrase.date.isFaint,
  )
  return day && another ? [{ day, lines: lines.slice(day.phrase.line.index + 1), shared: [] }] : []
}

/** The parts of a day or a session around some anchors. They share what its first lines say. */
function divided(
  { day, lines, shared }: EventLines,
  anchors: readonly number[],
  goesOn?: (group: LineGroup) => boolean,
): EventLines[] {
  const groups = groupLines(lines, anchors, goesOn)
  const opening = [day, ...phrasesOf(lines.slice(0, Math.max(groups[0]?.from ?? 0, 1))), ...shared]
  return groups.map(({ from, to }) => ({ day, lines: lines.slice(from, to), shared: opening }))
}

/** A day with several times and several titles is a programme. A time takes the talks under it that have none. */
function byTime(day: EventLines): EventLines[] {
  const { lines } = day
  const times = linesWith(lines, isTime)
  if (times.length < 2 || linesWith(lines, isContent).length < 2) return [day]
  const parts = divided(day, times, ({ to }) => !lines[to]?.rank && lines[to]?.phrases.some(isContent) === true)
  // The hours of the whole day, or the time at which the doors open, are no event.
  const events = parts.filter((part) => phrasesOf(part.lines).some(isContent) || isNoEvent(part))
  return events.length > 1 ? events : [day]
}

/** Speakers and titles that take turns are several talks. So are the items of a list under a date. */
function byTalk(event: EventLines): EventLines[] {
  const { lines, day } = event
  // What stands in the date's own row or item is one event, with several speakers.
  if (itemOf(day.phrase.line) && lines.every((line) => itemOf(line) === itemOf(day.phrase.line))) return [event]
  const [titles, speakers] = [linesWith(lines, isTitle), linesWith(lines, isSpeaker)]
  const [firstTitle = 0, lastTitle = 0] = [titles[0], titles.at(-1)]
  const takeTurns =
    speakers.length > 1 &&
    titles.length > 1 &&
    titles.some((at) => at >= (speakers[0] as number) && at <= (speakers.at(-1) as number)) &&
    lastTitle >= (speakers[1] as number) - 1
  const isDateAlone = day.phrase.line.text.length < day.phrase.text.length + LONGEST_REMARK && !day.phrase.line.cell
  const isUnderDate =
    isDateAlone && event.shared.length === 0 && (lines[firstTitle] as TaggedLine).index > day.phrase.line.index
  const isList =
    titles.length > 1 &&
    isUnderDate &&
    titles.slice(1).every((at) => beginsItem(lines, at)) &&
    lines[firstTitle]?.blocks.length === lines[lastTitle]?.blocks.length
  return takeTurns ? divided(event, speakers) : isList ? divided(event, titles) : [event]
}

/** Dates in a row are as many events: "Choir practice: May 5, May 12, May 19". */
function byDate(event: EventLines): EventLines[] {
  const phrases = event.lines.find((line) => line.phrases.includes(event.day))?.phrases ?? []
  const events = [event]
  for (const day of phrases.slice(phrases.indexOf(event.day) + 1)) {
    if (day.phrase.kind !== 'date' || !/^(?:[,;|/&+、・]|and|und|et)$/.test(day.phrase.opener)) break
    events.push({ ...event, day })
  }
  return events
}
