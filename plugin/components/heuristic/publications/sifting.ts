import type { Scope } from '../../../html/scope.ts'
import { isKind } from '../citation/lead-in.ts'
import { type Block, joined } from '../entries/blocks.ts'
import { isYearLabel, looksLikeHeading, withoutColon } from '../entries/labels.ts'
import { isDated } from '../entries/likeness.ts'
import { isSectionLabel } from '../entries/sections.ts'
import { isAbstract, isCaptions, isProse } from './asides.ts'
import { adjoins, isUnlisted } from './joining.ts'
import { SHORTEST_CITATION } from './line.ts'

/**
 * Between publications, links belong to the one before, and abstracts and labels are none. It takes more to show that
 * of an item than of a paragraph.
 */
export function withoutAsides(scope: Scope, entries: readonly Block[]): readonly Block[] {
  const textOf = ({ start, end }: Block): string => scope.text.slice(start, end)
  const isShort = ({ start, end }: Block): boolean => end - start < SHORTEST_CITATION
  const prose = new Set(
    entries.filter((entry) =>
      isUnlisted(entry) ? isProse(entry.content()) : isAbstract(textOf(entry)) && !isDated(textOf(entry)),
    ),
  )
  const hasLabels = entries.some((entry) => isUnlisted(entry) || isYearLabel(textOf(entry)))
  if (!hasLabels && prose.size === 0 && !entries.some(isShort)) return entries
  const works = entries.filter((entry) => !prose.has(entry) && isDated(textOf(entry)))
  if (works.length === 0 || works.length * 2 < prose.size) return entries

  const isLabel = (line: Scope): boolean =>
    (isSectionLabel(line.text) || isKind(line.text)) && (hasLabels || isDated(line.text) || looksLikeHeading(line))
  const kept: Block[] = []
  let section: Scope | undefined
  for (const [index, entry] of entries.entries()) {
    const [last, content] = [kept.at(-1), entry.content()]
    const goesOn = last !== undefined && adjoins(last, entry)
    if (!adjoins(entries[index - 1], entry)) section = undefined
    if (prose.has(entry)) continue
    const areLinks = isUnlisted(entry) ? isCaptions(content) : goesOn && isShort(entry) && isCaptions(content, 0)
    if (isLabel(content)) section = withoutColon(content)
    else if (!areLinks) kept.push(section ? { ...entry, section } : entry)
    else if (goesOn) kept[kept.length - 1] = joined(scope, [last, entry])
  }
  return kept
}
