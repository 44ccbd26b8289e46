import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { hasLetterOrDigit } from '../../../model/characters.ts'
import { markerLength, remainder } from './edges.ts'

/** Words that lead on to the next link, as in "by" or "hosted at", rather than ending a remark. */
const LEADS_ON = /\p{L} ?[(（]?$/u
const CONJUNCTION = /^\P{L}*(?:and|or|und|et|と|や|および)\P{L}*$/u

/** For each link of an entry, the parts of the entry that are about it: what follows it, and what opens its line. */
export function notesOf(entry: Scope, links: readonly Mark[]): Scope[][] {
  const { text } = entry
  let from = markerLength(text)
  return links.map((link, index) => {
    const [start, end] = [entry.startOf(link), entry.endOf(link)]
    const next = links[index + 1]
    const nextStart = next ? entry.startOf(next) : text.length
    const between = text.slice(end, nextStart)
    const lineBreak = next ? between.lastIndexOf('\n') : -1
    const to = lineBreak < 0 ? nextStart : end + lineBreak
    const before = remainder(entry, Math.min(from, start), start)
    from = to
    if (next && CONJUNCTION.test(between)) return [before].filter(isTelling)
    const runsOn = index === 0 && next && lineBreak < 0 && LEADS_ON.test(between)
    return [before, remainder(entry, end, runsOn ? text.length : Math.max(end, to))].filter(isTelling)
  })
}

const isTelling = ({ text }: Scope): boolean => hasLetterOrDigit(text)
