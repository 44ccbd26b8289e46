import { sentenceFollows } from './gaps.ts'
import { endAt, type Gap, type Name, type People } from './name.ts'

/** What counts for and against a name, by how it stands in its list. */
export const FIT = {
  /** It has the speaker's mark before it. */
  speaker: 1.5,
  afterAnd: 1,
  pastTheLast: -4,
  /** Words follow it without any mark; they are a sentence's. */
  runsOn: -3.5,
  runsIntoSentence: -1,
  otherForm: -1.25,
  otherFormOnNewLine: -3,
  otherSeparator: -1,
  noSeparator: -3,
  /** A period stands where a comma was meant, which it takes two good names to show. */
  afterPeriod: -4.5,
}

/** The next name in `Quill O Sarro PK Tasko M`. */
const COMPACT = / \p{Lu}\p{Ll}+ \p{Lu}{1,3}(?:[.,]| \p{Lu}\p{Ll}+ \p{Lu}{1,3}\b)/uy

/** How well a name ends. */
export function fitOfEnd(name: Name, gap: Gap, text: string): number {
  if (gap.isClean || (gap.isBare && spaceMaySeparate(name, text))) return 0
  const isPlainlyName = name.form === 'initials' && name.belief > 2.5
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
  if (mayFollow(before, name)) return belief

  // A list that began with given names first does not turn them round later.
  const isTurned = name.form === 'inverted' && before.count > 1 && before.name.form === 'full'
  const isOnNewLine = text[name.start - 1] === '\n' && !/^(?:full|initials|eastern)$/.test(name.form)
  return belief + FIT.otherForm * (isTurned ? 3 : 1) + (isOnNewLine ? FIT.otherFormOnNewLine : 0)
}

/** Between Japanese names a space is a separator like any other. */
const spaceMaySeparate = ({ form, end }: Name, text: string): boolean =>
  form === 'eastern' ? !/[가-힣]/.test(text.charAt(end - 1)) : form === 'compact' && endAt(COMPACT, text, end) > end

function isSpacedList({ name, gap, before }: People, next: Name, text: string): boolean {
  if (next.form === 'compact') return spaceMaySeparate(name, text)
  const length = name.end - name.start + next.end - next.start
  const isHabit = gap.end > name.end || (before?.gap.isBare ?? true)
  return name.form === 'eastern' && next.form === 'eastern' && next.belief > 1 && length > 5 && isHabit
}

const separatorOf = ({ gap }: People, text: string): boolean =>
  text[gap.end] !== ',' && /[;；・]/.test(text.charAt(gap.end))

/** A list keeps to one form, except that only its first name may be inverted, and that scripts may mix. */
function mayFollow({ name: previous, count, gap }: People, { form }: Name): boolean {
  if (form === previous.form || form === 'other' || previous.form === 'other') return true
  if (form === 'lone') return false
  if (previous.form === 'lone') return count > 1
  return (
    previous.form === 'eastern' || (previous.form === 'inverted' && count === 1 && (gap.isLast || form === 'initials'))
  )
}
