import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { hasLetterOrDigit } from '../../../model/characters.ts'
import { markerLength, remainder } from './edges.ts'

/** What may stand between two links of one rank: ` (old) | ` or `, and `. */
const BESIDE = /^(?: ?[(（][^()（）]*[)）])?[^\p{L}\p{N}(（[:：–—-]*(?:and|or|und|et|と|や|および)? ?$/u
/** The line so far is a bullet or a label, as `Maps: ` is. */
const OPENS_LINE = /\n(?:[^\p{L}\n(（[]*|[^\n.。]{1,32}[:：] ?)$/u
const CONJUNCTION = /^\P{L}*(?:and|or|und|et|と|や|および)\P{L}*$/u

/**
 * Leaves out the links in an entry's description, as `Source` is in `Atlas - Old charts. (Source)`. In running text,
 * which does not open with a link, no link describes another.
 */
export function withoutDescribing(entry: Scope, links: readonly Mark[]): Mark[] {
  const [first] = links
  if (!first || !OPENS_LINE.test(`\n${entry.text.slice(0, entry.startOf(first))}`)) return [...links]
  let last = first
  return links.filter((link, at) => {
    const between = entry.text.slice(entry.endOf(links[at - 1] ?? link), entry.startOf(link))
    const isOwn = at === 0 || OPENS_LINE.test(between) || (last === links[at - 1] && BESIDE.test(between))
    if (isOwn) last = link
    return isOwn
  })
}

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
    return [before, remainder(entry, end, Math.max(end, to))].filter(isTelling)
  })
}

const isTelling = ({ text }: Scope): boolean => hasLetterOrDigit(text)
