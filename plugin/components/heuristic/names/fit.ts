import { sentenceFollows } from './gaps.ts'
import { type Gap, matchesAt, type Name, type People } from './name.ts'

/** What counts for and against a name, by how it stands in its list. */
export const FIT = {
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
export function fitOfEnd(name: Name, gap: Gap, text: string, isLast: boolean): number {
  if (gap.isClean || (gap.isBare && spaceMaySeparate(name, text))) return 0
  const isPlainlyName =
    (name.form === 'initials' && name.belief > 2.5) || (isLast && name.form === 'full' && name.belief >= 1.5)
  return isPlainlyName && sentenceFollows(text, name.end) ? FIT.runsIntoSentence : FIT.runsOn
}

/** How well a name follows a list. */
export function fitAfter(before: People, name: Name, text: string): number {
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
export function isOneALine({ name, gap, count }: People, text: string): boolean {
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
