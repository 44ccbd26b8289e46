import type { Scope } from '../../../html/scope.ts'
import { type Block, joined, lengthOf } from '../../entries/blocks.ts'
import { columnsOf, hasLink, withoutColon } from '../../entries/labels.ts'
import { isDated } from '../../entries/likeness.ts'
import { linesOf } from '../../entries/paragraphs.ts'
import type { KnownNames } from '../../people/known.ts'
import { isSectionLabel } from './asides.ts'
import { Line } from './line.ts'

const SHORTEST_CITATION = 40
const MOST_OF_IT = 0.7

/** The publications in an entry that holds several, as a cell or a `dd` for a whole year does. */
export function parted(scope: Scope, entry: Block, known: KnownNames): Block[] {
  // An item may give one work twice: in two languages, or with its erratum.
  const fewest = entry.element?.tagName === 'li' ? 3 : 2
  const text = scope.text.slice(entry.start, entry.end)
  if (!text.includes('\n') || text.split('\n').filter(isDated).length < fewest) return [entry]
  for (const gap of ['\n\n', '\n']) {
    const parts = linesOf(scope, entry, gap)
    const whole = parts.filter((part) => isPublication(scope, part, known))
    if (whole.length >= fewest && lengthOf(whole) >= MOST_OF_IT * text.length)
      return around(scope, new Set(whole), parts, entry.section).flatMap((part) => parted(scope, part, known))
  }
  return [entry]
}

function isPublication(scope: Scope, part: Block, known: KnownNames): boolean {
  const { text } = part.content()
  if (columnsOf(text) < SHORTEST_CITATION || !isDated(text)) return false
  const roles = linesOf(scope, part, '\n').map((line) => new Line(scope, line, known).role)
  return roles.includes('citation') || (roles.includes('byline') && roles.includes('title'))
}

/** What is no publication heads those after it, or is part of the one before it. */
function around(scope: Scope, whole: Set<Block>, parts: readonly Block[], outer: Scope | undefined): Block[] {
  const entries: Block[] = []
  let section = outer
  for (const part of parts) {
    const [last, content] = [entries.at(-1), part.content()]
    const isShort = columnsOf(content.text) < SHORTEST_CITATION
    if (whole.has(part) || (!isShort && isDated(content.text))) entries.push({ ...part, section })
    else if (isSectionLabel(content.text) || (!last && isShort && !hasLink(content))) section = withoutColon(content)
    else if (last) entries[entries.length - 1] = joined(scope, [last, part])
  }
  return entries
}
