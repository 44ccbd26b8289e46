import { Scope } from '../../../html/scope.ts'
import { firstIndex } from '../../../model/search.ts'
import type { PageContext } from '../../component.ts'
import { type Block, inPageOrder, lengthOf, textBlock, wholeOf } from '../entries/blocks.ts'
import { isYearLabel, withoutColon } from '../entries/labels.ts'
import { isDated } from '../entries/likeness.ts'
import { linesOf } from '../entries/paragraphs.ts'
import { isSectionLabel } from '../entries/sections.ts'
import { knownNames } from '../names/known.ts'
import { Line } from './line.ts'
import { type Opening, openingsOf } from './openings.ts'
import { keyOf } from './parting.ts'
import { firstLinesOf } from './preamble.ts'

/** For each line, the entry that it is in. */
type Owners = readonly (Block | undefined)[]

const MOST_LINES = 12
const LONGEST_NUMBER = 8
/** The share of a list's text that its entries hold, where what is left can only be its headings. */
const NEARLY_ALL = 0.85

/** Makes one entry of a title, its authors and its venue where they stand in blocks of their own. */
export function gathered(scope: Scope, entries: readonly Block[], page: PageContext): readonly Block[] {
  const known = knownNames(page.names)
  const isWholeItem = (entry: Block): boolean =>
    entry.element?.tagName === 'li' &&
    !entry.content().text.includes('\n') &&
    new Line(scope, entry, known).role === 'citation'
  const undated = new Set(
    entries.filter((entry) => !isDated(scope.text.slice(entry.start, entry.end)) && !isWholeItem(entry)),
  )
  const mayLackPiece = undated.size > 0 || entries.some(({ section }) => section?.text && !isSectionLabel(section.text))
  if (!mayLackPiece && lengthOf(entries) >= NEARLY_ALL * scope.text.length) return entries

  const blocks = linesOf(scope, textBlock(scope, wholeOf(scope)), '\n')
  const owners = blocks.map((block) => overlapping(entries, block))
  // A dated entry between two dated others can join nothing, so it need not be read.
  const lacksPiece = (index: number): boolean => index in owners && (!owners[index] || undated.has(owners[index]))
  const open = new Set(owners.filter((_, index) => [index - 1, index, index + 1].some(lacksPiece)))
  const lines = blocks.map((block, at) => new Line(scope, block, known, open.has(owners[at]) ? undefined : 'citation'))
  const found = openingsOf(lines, (a, b) => owners[a] !== undefined && owners[a] === owners[b])
  const openings = habitual(
    found.filter((opening) => joinsPieces(opening, lines, owners)),
    lines,
    owners,
  )
  if (openings.length === 0) return entries

  const joined: Block[] = []
  let section = page.headingAbove(scope, scope.start) ?? Scope.of([])
  let at = 0
  const firsts = firstLinesOf(openings, lines)
  for (const [index, opening] of openings.entries()) {
    const first = Math.max(at, firsts[index] as number)
    for (const line of lines.slice(at, first)) if (isHeading(line)) section = withoutColon(line.content)
    at = endOf(opening, lines, owners, Math.max(opening.partner + 1, firsts[index + 1] ?? lines.length))
    const [{ start, order }, { end, after }] = [(lines[first] as Line).block, (lines[at - 1] as Line).block]
    joined.push({ ...textBlock(scope, { start, end, order, after }), section })
  }
  const kept = entries.filter((entry) => !overlapping(joined, entry) && /\p{L}/u.test(entry.content().text))
  return [...kept, ...joined].sort(inPageOrder)
}

/** Never are two entries joined that each have a date or a number, nor is one begun in its middle. */
function joinsPieces({ first, partner }: Opening, lines: readonly Line[], owners: Owners): boolean {
  const [own, other] = [owners[first], owners[partner]]
  // `#entry` takes a list after a paragraph as its details, though it may hold the next title.
  if (!own || (own.kind === 'definition' && own.element?.tagName !== 'dd')) return true
  const isWhole =
    other !== undefined && [isDated, keyOf].some((has) => has(own.content().text) && has(other.content().text))
  return !isWhole && (lines[first] as Line).block.start - own.start <= LONGEST_NUMBER
}

/** A list is written in pieces throughout, so that one such place is chance, unless it leaves names with no work. */
const habitual = (openings: readonly Opening[], lines: readonly Line[], owners: Owners): Opening[] =>
  openings.filter(({ first, partner }, index) => {
    if ([first, partner].some((at) => areNamesAlone(lines[at] as Line, owners[at]))) return true
    const isNear = (other: Opening | undefined): boolean =>
      other !== undefined && Math.abs(other.first - first) <= MOST_LINES
    return (!owners[first] && openings.length > 1) || isNear(openings[index - 1]) || isNear(openings[index + 1])
  })

const areNamesAlone = ({ isOnlyNames, block }: Line, owner: Block | undefined): boolean =>
  isOnlyNames && (!owner || (owner.start === block.start && owner.end === block.end))

const isHeading = (line: Line): boolean => line.rank > 0 || line.role === 'section'

function overlapping(blocks: readonly Block[], { start, end }: Block): Block | undefined {
  const block = blocks[firstIndex(0, blocks.length, (index) => (blocks[index] as Block).end > start)]
  return block && block.start < end ? block : undefined
}

/** A publication runs on up to the next one, or to a heading. */
function endOf({ first, partner }: Opening, lines: readonly Line[], owners: Owners, next: number): number {
  const opener = lines[first] as Line
  const { rank } = opener
  const isSetApart =
    opener.role === 'title' && opener.look !== lines[partner]?.look && /^(?:a|b|strong)\b/.test(opener.look)
  let isDatedYet = false
  for (let at = first; at < next; at++) {
    const line = lines[at] as Line
    const isOwnYear = !isDatedYet && line.rank === 0 && isYearLabel(line.content.text)
    const isAbove =
      line.role === 'section'
        ? !isOwnYear
        : line.rank > 0 && (rank === 0 || line.rank < rank + Number(line.role !== 'source'))
    const isNewEntry = isDatedYet && owners[at] !== owners[at - 1]
    const isAnother = line.role !== 'label' && beginsAnother(line, isNewEntry, opener.role !== 'label')
    const isNextTitle = isSetApart && line.role === 'title' && line.look === opener.look
    if (at > partner && (isAbove || isAnother || isNextTitle || at - first >= MOST_LINES)) return at
    isDatedYet ||= line.role !== 'title' && isDated(line.content.text)
  }
  return next
}

/** Entries that are whole may follow one that is not. */
const beginsAnother = ({ role }: Line, isNewEntry: boolean, isUnlabelled: boolean): boolean =>
  (isNewEntry && role !== 'aside') || (isUnlabelled && (role === 'citation' || role === 'byline'))
