import { easternNames } from './eastern.ts'
import { gapAfter, sentenceFollows, skipLeaders } from './gaps.ts'
import type { KnownNames } from './known.ts'
import { endAt, type Gap, matchesAt, type Name, type People } from './name.ts'
import { oddNameAt, surnamesAt } from './odd.ts'
import { type LookAhead, westernNames } from './western.ts'

interface ListOptions {
  readonly known: KnownNames
  /** No name that begins at an offset goes past this. */
  limitFrom(at: number): number
  /** Stop after so many names. */
  readonly most?: number
  /** Let a body, or something misspelt, stand among the names. */
  readonly lenient?: boolean
}

/** A list that has fallen this far behind the best one is not read any further. */
const HOPELESS = 4.5

const EASTERN =
  /[\u2e80-\u2fdf\u3005-\u30ff\u3400-\u9fff\uac00-\ud7a3\ud840-\ud87f\uf900-\ufaff\uff66-\uff9f]|(?:[A-ZＡ-Ｚ][.．・] ?){1,3}[ァ-ヺ]/y
const SPEAKER = /[○◯〇◎]/
const MISTYPED_COMMA =
  /\. ?(?=(?:\p{Lu}\. ?){1,3}\p{Lu}\p{Ll}+[, ]|\p{sc=Han}{1,3} ?\p{sc=Han}{1,3}[,、]|\p{Lu}\p{Ll}+ \p{Lu}\p{L}{0,20}(?:,| and) \p{Lu})/uy

/** Every way to read a list of people from an offset: for each place where one can end, the likeliest. */
export function peopleAt(text: string, start: number, options: ListOptions): People[] {
  const surnames = options.lenient ? surnamesAt(text, start) : undefined
  if (surnames) return stepsOf(surnames)
  const ahead: LookAhead = { start: -1, limit: 0, tokens: [] }
  const lists = extended(undefined, text, start, options, ahead).sort(byEnd)
  let best = Number.NEGATIVE_INFINITY
  for (let index = 0; index < lists.length; index++) {
    const list = lists[index] as People
    best = Math.max(best, list.belief)
    const next =
      list.count === options.most || list.belief < Math.max(best, 0) - HOPELESS
        ? undefined
        : nextAfter(list, text, options)
    if (next === undefined) continue
    for (const longer of extended(list, text, next, options, ahead)) insert(lists, longer, index + 1)
  }
  return lists
}

/** Where the name after a list could begin. */
function nextAfter(list: People, text: string, { lenient }: ListOptions): number | undefined {
  const { gap, count } = list
  if (!lenient) return gap.next
  // In a citation, a line that ends without a separator ends the names.
  if (gap.isBare && text[gap.end] === '\n') return isOneALine(list, text) ? gap.next : undefined
  if (gap.next !== undefined) return gap.next
  const afterPeriod = count > 1 || list.belief >= 1.5 ? endAt(MISTYPED_COMMA, text, gap.end) : gap.end
  return afterPeriod > gap.end ? afterPeriod : undefined
}

/** The list with the highest belief; of equals, the longest. */
export function likeliest(lists: readonly People[]): People | undefined {
  let best: People | undefined
  for (const list of lists) if (!best || list.belief >= best.belief) best = list
  return best
}

/** A list as it stood after each of its names, first to last. */
export function stepsOf(people: People): People[] {
  const steps: People[] = []
  for (let step: People | undefined = people; step; step = step.before) steps.push(step)
  return steps.reverse()
}

const byEnd = (a: People, b: People): number => a.name.end - b.name.end

function insert(lists: People[], list: People, from: number): void {
  let index = from
  while (index < lists.length && byEnd(lists[index] as People, list) < 0) index++
  const rival = lists[index]
  if (!rival || byEnd(rival, list) > 0) lists.splice(index, 0, list)
  else if (list.belief > rival.belief) lists[index] = list
}

function extended(
  before: People | undefined,
  text: string,
  at: number,
  options: ListOptions,
  ahead: LookAhead,
): People[] {
  const start = skipLeaders(text, at)
  const limit = options.limitFrom(start)
  const vouched = start > at && SPEAKER.test(text.charAt(at)) ? FIT.speaker : 0
  const lists: People[] = []
  const add = (name: Name): void => {
    const gap = gapAfter(text, name.end)
    const fit =
      (name.end + 1 >= limit ? 0 : fitOfEnd(name, gap, text, before?.gap.isLast === true)) +
      (before ? fitAfter(before, name, text) : 0)
    const belief = (before?.belief ?? 0) + name.belief + vouched + fit
    lists.push({ name, gap, before, count: (before?.count ?? 0) + 1, belief })
  }
  const read = matchesAt(EASTERN, text, start) ? easternNames : westernNames
  for (const name of read(text, start, limit, options.known, ahead)) add(name)

  const knownEnd = start + options.known.lengthAt(text, start)
  if (knownEnd > start && lists.every(({ name }) => name.end < knownEnd))
    add({ start, end: knownEnd, form: 'full', belief: 3 })
  const floor = before?.belief ?? 0
  const isAfterSeparator = !before || (before.gap.next !== undefined && !before.gap.isBare)
  if (options.lenient && isAfterSeparator && !lists.some(({ belief }) => belief > floor)) {
    const odd = oddNameAt(text, start, before === undefined)
    if (odd && odd.end <= limit) add(odd)
  }
  return lists
}

const GOES_ON = /[.．] ?[\p{L}\d"“「『]|[.．]\n|[.．]$/uy

/** Where a name ends if the dot of its last initial is taken as a full stop: `Sarro P, Tasko M. Title`. */
export function endOfName({ name, before }: People, text: string): number {
  const dot = name.end - 1
  const isStop =
    name.form === 'compact' &&
    endAt(GOES_ON, text, dot) > dot &&
    !text.slice(name.start, dot).includes('.') &&
    !/^ (?:and|&) /.test(text.slice(name.end, name.end + 5)) &&
    text[(before?.name.end ?? 0) - 1] !== '.'
  return isStop ? dot : name.end
}

/** What counts for and against a name, by how it stands in its list. */
const FIT = {
  /** It has the speaker's mark before it. */
  speaker: 1.5,
  afterAnd: 1,
  markedOff: 1,
  /** A single kanji in `今井，小野，林`. */
  amongSurnames: 1.5,
  pastTheLast: -4,
  /** Words follow it without any mark; they are a sentence's. */
  runsOn: -3.5,
  runsIntoSentence: -1,
  otherForm: -1.25,
  otherFormOnNewLine: -3,
  otherSeparator: -1,
  noSeparator: -3,
  /** A period stands where a comma was meant, which it takes two good names to show. */
  afterPeriod: -3.5,
}

/** The next name in `Quill O Sarro PK Tasko M`. */
const COMPACT = / \p{Lu}\p{Ll}+ \p{Lu}{1,3}(?:[.,]| \p{Lu}\p{Ll}+ \p{Lu}{1,3}\b)/uy

/** After a dot it takes two, since `Quill O. Vitamin D. A review` has one author. */
const TWO_COMPACT =
  /(?: \p{Lu}\p{Ll}+ \p{Lu}{1,3}(?:,|\.(?= \p{Lu}\p{Ll}+ \p{Lu}{1,3}[.,])))|(?<=\p{Lu}\. \p{L}+ \p{Lu}{1,3}\.) \p{Lu}\p{Ll}+ \p{Lu}{1,3}\./uy
/** The next name in `Quill, O. Sarro, P. Tasko, M.` */
const INVERTED =
  /(?: \p{Lu}[\p{L}’'-]+,(?: ?\p{Lu}\.){1,3}){1,12}(?![ -]?\p{Lu}\.| \p{Lu}[\p{L}’'-]+(?:[,.:;*]| (?:and|&|et) | ?\(|\n|$))/uy
const LONE_KANJI = /\p{sc=Han}[,:、・(]/uy

/** How well a name ends. `isLast` is true after "and". */
function fitOfEnd(name: Name, gap: Gap, text: string, isLast: boolean): number {
  if (gap.isClean || (gap.isBare && spaceMaySeparate(name, text))) return 0
  const isPlainlyName =
    (name.form === 'initials' && name.belief > 2.5) || (isLast && name.form === 'full' && name.belief >= 1.5)
  return isPlainlyName && sentenceFollows(text, name.end) ? FIT.runsIntoSentence : FIT.runsOn
}

/** How well a name follows a list. */
function fitAfter(before: People, name: Name, text: string): number {
  const { gap, before: earlier } = before
  let belief = gap.isLast ? FIT.afterAnd : earlier?.gap.isLast ? FIT.pastTheLast : 0
  if (gap.next === undefined) belief += FIT.afterPeriod
  else if (gap.isBare) belief += isSpacedList(before, name, text) ? 0 : FIT.noSeparator
  else if (earlier && !gap.isLast && separatorOf(earlier, text) !== separatorOf(before, text))
    belief += FIT.otherSeparator
  if (
    name.end - name.start === 1 &&
    before.name.end - before.name.start <= 2 &&
    !before.gap.isBare &&
    matchesAt(LONE_KANJI, text, name.start)
  )
    belief += FIT.amongSurnames
  // Where spaces part the names, `霧原 陽平 沼戸 弘幸` keeps to pairs.
  const isSpaced = ({ start, end }: Name): boolean => text.slice(start, end).includes(' ')
  if (gap.isBare && name.form === 'eastern' && isSpaced(name) !== isSpaced(before.name)) belief += FIT.otherForm
  if (name.form === 'eastern') belief += fitOfMarks(text.charAt(gap.end), name, text.charAt(name.end))
  if (mayFollow(before, name)) return belief

  // A list that began with given names first does not turn them round later.
  const isTurned =
    before.name.form === 'full' &&
    (before.count > 1 ? name.form === 'inverted' : name.form === 'compact' && text[name.end - 1] === '.')
  const isOnNewLine = text[name.start - 1] === '\n' && !/^(?:full|initials|eastern)$/.test(name.form)
  return belief + FIT.otherForm * (isTurned ? 3 : 1) + (isOnNewLine ? FIT.otherFormOnNewLine : 0)
}

/** A middle dot parts names and not fields, and few Japanese titles have a colon after their first word. */
const fitOfMarks = (before: string, { start, end }: Name, after: string): number =>
  before === '・' || (after === ':' && end - start !== 2) ? FIT.markedOff : after === '・' ? FIT.otherSeparator : 0

/** Between Japanese names a space is a separator like any other. */
function spaceMaySeparate({ form, start, end }: Name, text: string): boolean {
  if (form === 'eastern') return !/[가-힣]/.test(text.charAt(end - 1))
  if (text[end - 1] !== '.') return form === 'compact' && matchesAt(COMPACT, text, end)
  return form === 'inverted'
    ? !/ .*,/.test(text.slice(start, end)) && matchesAt(INVERTED, text, end)
    : form === 'compact' && matchesAt(TWO_COMPACT, text, end)
}

const NAME_ON_LINE = /\n(?:\p{sc=Han}{1,3} \p{sc=Han}{1,3}|(?:\p{Lu}\. ?){1,3}\p{Lu}[\p{L}-]+)(?:\n|$)/uy
const FULL_NAME_ON_LINE = /\n\p{Lu}\p{Ll}+ (?:\p{Lu}\. )?\p{Lu}\p{Ll}+(?:\n|$)/uy

/** Whether a name has a line to itself, as has what is plainly another. It takes three full names to show that. */
function isOneALine({ name, gap, count }: People, text: string): boolean {
  if (name.start > 0 && text[name.start - 1] !== '\n') return false
  if (matchesAt(NAME_ON_LINE, text, gap.end)) return true
  if (!matchesAt(FULL_NAME_ON_LINE, text, gap.end)) return false
  return count > 1 || matchesAt(FULL_NAME_ON_LINE, text, FULL_NAME_ON_LINE.lastIndex - 1)
}

function isSpacedList(list: People, next: Name, text: string): boolean {
  const { name, gap, before } = list
  if (text[gap.end] === '\n' && isOneALine(list, text)) return true
  // A mark may stand in for the comma.
  if (next.form === name.form && /^[*†] $/.test(text.slice(name.end, next.start)) && text[next.end] === '*') return true
  if (next.form === 'compact' || next.form === 'inverted') return spaceMaySeparate(name, text)
  const length = name.end - name.start + next.end - next.start
  const isHabit = gap.end > name.end || (before?.gap.isBare ?? true)
  return name.form === 'eastern' && next.form === 'eastern' && next.belief > 1 && length > 5 && isHabit
}

const separatorOf = ({ gap }: People, text: string): boolean =>
  text[gap.end] !== ',' && /[;；・]/.test(text.charAt(gap.end))

/** A list keeps to one form, except that only its first name may be inverted, and that scripts may mix. */
function mayFollow({ name: previous, count, gap, before }: People, { form }: Name): boolean {
  if (form === 'eastern' && (before?.name.form === form || before?.before?.name.form === form)) return true
  if (form === previous.form || form === 'other' || previous.form === 'other') return true
  if (form === 'lone') return false
  if (previous.form === 'lone') return count > 1
  return (
    previous.form === 'eastern' || (previous.form === 'inverted' && count === 1 && (gap.isLast || form === 'initials'))
  )
}
