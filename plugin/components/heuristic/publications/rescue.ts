import type { Scope } from '../../../html/scope.ts'
import { analyse } from '../citation/readings.ts'
import { isTitle } from '../citation/title.ts'
import { type Block, inPageOrder, textBlock } from '../entries/blocks.ts'
import { furnitureIn } from '../entries/furniture.ts'
import { columnsOf } from '../entries/labels.ts'
import { isDated } from '../entries/likeness.ts'
import { linesOf } from '../entries/paragraphs.ts'
import type { KnownNames } from '../names/known.ts'
import { isProse } from './asides.ts'
import { SHORTEST_CITATION } from './line.ts'

/** The score of a reading, and the belief in its authors, that show a line to be a citation. */
const [CLEAR, CONVINCING] = [5, 1.5]

/** Adds the citations that markup took for something else: a banner row, a heading, a label or a remark. */
export function withOverlooked(scope: Scope, entries: readonly Block[], known: KnownNames): readonly Block[] {
  const found: Block[] = []
  let [start, order] = [0, scope.firstMark]
  for (const next of [...entries, { start: scope.text.length, order: scope.lastMark, end: 0, after: 0 }]) {
    if (next.start - start >= SHORTEST_CITATION / 2 && isDated(scope.text.slice(start, next.start))) {
      const gap = textBlock(scope, { start, end: next.start, order, after: Math.max(order, next.order) })
      for (const line of citationsAmong(linesOf(scope, gap, '\n'), known)) found.push(line)
    }
    if (next.end > start) [start, order] = [next.end, next.after]
  }
  if (found.length === 0) return entries
  const furniture = furnitureIn(scope)
  const works = found.filter(
    (line) => !furniture.some((mark) => scope.startOf(mark) <= line.start && scope.endOf(mark) >= line.end),
  )
  const texts = new Set(works.map((work) => work.content().text))
  const kept = entries.map((entry) => (texts.has(entry.section?.text ?? '') ? { ...entry, section: undefined } : entry))
  return [...kept, ...works].sort(inPageOrder)
}

/** One dated line may head a section, and must show that it is a citation. Several in a row head nothing. */
function citationsAmong(lines: readonly Block[], known: KnownNames): Block[] {
  const mayCite = lines.map((line) => {
    const content = line.content()
    return columnsOf(content.text) >= SHORTEST_CITATION && isDated(content.text) && !isProse(content)
  })
  const isInRun = (at: number): boolean =>
    [-2, -1, 0].some((from) => [0, 1, 2].every((step) => mayCite[at + from + step]))
  return lines.filter((line, at) => mayCite[at] && (isInRun(at) || isCitation(line.content(), known)))
}

function isCitation(line: Scope, known: KnownNames): boolean {
  const { readings, phrases } = analyse(line, known)
  const [best] = readings
  if (!best?.authors || best.score < CLEAR || best.authors.people.belief < CONVINCING) return false
  return isTitle(best.title, phrases) && phrases[best.title.first]?.cue !== 'venue'
}
