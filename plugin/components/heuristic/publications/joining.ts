import type { Scope } from '../../../html/scope.ts'
import { skipLeadIn } from '../citation/lead-in.ts'
import { markedOf } from '../citation/markup.ts'
import { type Block, joined } from '../entries/blocks.ts'
import { isYearLabel } from '../entries/labels.ts'
import { isDated } from '../entries/likeness.ts'
import { linesOf } from '../entries/paragraphs.ts'
import type { KnownNames } from '../names/known.ts'
import { Line, SHORTEST_CITATION } from './line.ts'
import { keyOf } from './parting.ts'

const LONGEST_SOURCE = 160

/** No heading or other text stands between them. */
export const adjoins = (before: Block | undefined, entry: Block): boolean =>
  before !== undefined && entry.start - before.end <= '\n\n'.length

/** Items, rows and terms are entries by their author's word. */
export const isUnlisted = ({ element }: Block): boolean => !/^(?:li|tr|dt)$/.test(element?.tagName ?? '')

/** A paragraph of no more than a number or a date begins the work after it, if that is how the list begins. */
export function withLeadIns(scope: Scope, entries: readonly Block[]): readonly Block[] {
  const isLeadIn = (entry: Block | undefined): entry is Block => {
    if (!entry || !isUnlisted(entry) || entry.end - entry.start > SHORTEST_CITATION) return false
    const content = entry.content()
    return !isYearLabel(content.text) && skipLeadIn(markedOf(content)) === content.text.length
  }
  if (!isLeadIn(entries[0])) return entries
  const joins = (before: Block | undefined, entry: Block | undefined): boolean =>
    entry !== undefined && isLeadIn(before) && isUnlisted(entry) && !isLeadIn(entry) && adjoins(before, entry)
  return entries.flatMap((entry, at) => {
    if (joins(entry, entries[at + 1])) return []
    return joins(entries[at - 1], entry) ? joined(scope, entries.slice(at - 1, at + 1)) : entry
  })
}

/** A paragraph that only says where a work appeared is part of the undated one before it. Several are a list of talks. */
export function withSources(scope: Scope, entries: readonly Block[], known: KnownNames): readonly Block[] {
  const isSource = (entry: Block | undefined): boolean => {
    if (!entry || !isUnlisted(entry) || entry.end - entry.start > LONGEST_SOURCE) return false
    const { role, content } = new Line(scope, entry, known)
    return role === 'source' && !/["“「\n]/.test(content.text)
  }
  const kept: Block[] = []
  for (const [index, entry] of entries.entries()) {
    const last = kept.at(-1)
    const isWanted =
      last && isUnlisted(last) && adjoins(last, entry) && !isDated(last.content().text) && !keyOf(entry.content().text)
    if (
      isWanted &&
      isSource(entry) &&
      !isSource(entries[index + 1]) &&
      /^(?:title|citation)$/.test(new Line(scope, linesOf(scope, last, '\n')[0] ?? last, known).role)
    )
      kept[kept.length - 1] = joined(scope, [last, entry])
    else kept.push(entry)
  }
  return kept
}
