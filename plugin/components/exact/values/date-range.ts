import { type WrittenDate, writtenDateAt } from './date-forms.ts'
import { matchAt } from './window.ts'

const LINK = /\.? ?(?:-+|~|から) ?|\.? (?:to|until|through|bis|au|al|and|&) |[/・,、]/y
const DAY_ALONE = /\d\d?(?= \d)/y

/** A date with the rest of its range, if it begins one. `1–3 March 2006` gets its month and year from the end. */
export function withRange(text: string, start: WrittenDate): WrittenDate {
  const link = matchAt(LINK, text, start.end)?.[0]
  if (!link) return start
  const from = start.end + link.length
  // In `2025/9/3-5 2025年…` the range ends at the day.
  const day = start.year !== undefined && start.style !== 'named' ? matchAt(DAY_ALONE, text, from)?.[0] : undefined
  const last = writtenDateAt(day ? text.slice(0, from + day.length) : text, from)
  if (!last || !closesRange(start, link, last)) return start
  const month = start.month ?? (start.day === undefined ? undefined : last.month)
  const turnsYear = !start.isUnordered && (month ?? 0) > (last.month ?? 12)
  const year = start.year ?? (last.year && last.year - Number(turnsYear))
  const { isUnordered, hasShortYear } = start.month === undefined && start.day !== undefined ? last : start
  return { ...start, end: last.end, year, month, isUnordered, hasShortYear }
}

/** A dash also leads from a date to its text, so what follows must look like the other end of this very date. */
function closesRange(start: WrittenDate, link: string, last: WrittenDate): boolean {
  const isTight = !link.includes(' ')
  const isList = /^[/・,、]$|and|&/.test(link)
  if ((start.day === undefined) !== (last.day === undefined)) return false
  if (last.month === undefined && last.day !== undefined) {
    const isMarked = last.style === 'eastern' || last.year !== undefined || (isTight && !isList)
    return start.month !== undefined && isMarked && last.day > (start.day as number)
  }
  if (start.style === 'bare' && start.day !== undefined) {
    const isDotted = link.startsWith('.')
    return start.year === undefined && (last.style === 'named' ? link !== ',' : isDotted && last.isUnordered)
  }
  if (start.month === undefined) return last.month === undefined && !isList
  if (start.style !== last.style) return false
  if (start.style === 'named' && start.day === undefined) {
    return start.year === undefined ? last.year !== undefined : !isList && (last.year !== undefined || isTight)
  }
  return !isList || (link === '・' && start.day === undefined && last.year === undefined)
}
