import type { Scope } from '../../../html/scope.ts'
import type { StructuralComponent } from '../../component.ts'
import { type Block, joined } from '../../entries/blocks.ts'
import { entriesOf } from '../../entries/finder.ts'
import { isYearLabel, withoutColon } from '../../entries/labels.ts'
import { isDated } from '../../entries/likeness.ts'
import { linesOf } from '../../entries/paragraphs.ts'
import { isSectionLabel } from '../../entries/sections.ts'
import { type KnownNames, knownNames } from '../../people/known.ts'
import { isKind, skipLeadIn } from '../lead-in.ts'
import { markedOf } from '../markup.ts'
import { isAnnouncedAside, isCaptions, isHeaderRow, isProse } from './asides.ts'
import { gathered } from './gathering.ts'
import { Line, SHORTEST_CITATION } from './line.ts'
import { keyOf, parted } from './parting.ts'
import { withOverlooked } from './rescue.ts'

const LONGEST_SOURCE = 160

/** `#entry` goes by markup alone. This corrects it where the text shows an entry to be more or less than one work. */
export const publication: StructuralComponent = {
  kind: 'structural',
  description: 'a publication',
  pieces(scope, page, { fields }) {
    const known = knownNames(page.names)
    const entries = entriesOf(scope, page, fields)
      .filter(({ kind, start, end }) => kind !== 'row' || !isHeaderRow(scope.text.slice(start, end)))
      .flatMap((entry) => parted(scope, entry, known))
    const works = withOverlooked(scope, gathered(scope, entries, page), known)
    return withoutAsides(scope, withSources(scope, withLeadIns(scope, works), known))
  },
}

/** Items, rows and terms are entries by their author's word. */
const isLoose = ({ element }: Block): boolean => !/^(?:li|tr|dt)$/.test(element?.tagName ?? '')

/** A paragraph of no more than a number or a date begins the work after it, if that is how the list begins. */
function withLeadIns(scope: Scope, entries: readonly Block[]): readonly Block[] {
  const isLeadIn = (entry: Block | undefined): entry is Block => {
    if (!entry || !isLoose(entry) || entry.end - entry.start > SHORTEST_CITATION) return false
    const content = entry.content()
    return !isYearLabel(content.text) && skipLeadIn(markedOf(content)) === content.text.length
  }
  if (!isLeadIn(entries[0])) return entries
  const joins = (before: Block | undefined, entry: Block | undefined): boolean =>
    entry !== undefined && isLeadIn(before) && isLoose(entry) && !isLeadIn(entry) && adjoins(before, entry)
  return entries.flatMap((entry, at) => {
    if (joins(entry, entries[at + 1])) return []
    return joins(entries[at - 1], entry) ? joined(scope, entries.slice(at - 1, at + 1)) : entry
  })
}

/** A paragraph that only says where a work appeared is part of the undated one before it. Several are a list of talks. */
function withSources(scope: Scope, entries: readonly Block[], known: KnownNames): readonly Block[] {
  const isSource = (entry: Block | undefined): boolean => {
    if (!entry || !isLoose(entry) || entry.end - entry.start > LONGEST_SOURCE) return false
    const { role, content } = new Line(scope, entry, known)
    return role === 'source' && !/["“「\n]/.test(content.text)
  }
  const kept: Block[] = []
  for (const [index, entry] of entries.entries()) {
    const last = kept.at(-1)
    const isWanted =
      last && isLoose(last) && adjoins(last, entry) && !isDated(last.content().text) && !keyOf(entry.content().text)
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

/** Between paragraphs that are publications, links belong to the one before, and abstracts and labels are none. */
function withoutAsides(scope: Scope, entries: readonly Block[]): readonly Block[] {
  const textOf = ({ start, end }: Block): string => scope.text.slice(start, end)
  const mayBeAside = (entry: Block): boolean =>
    isLoose(entry) || entry.end - entry.start < SHORTEST_CITATION || isAnnouncedAside(textOf(entry))
  const asides = new Set(entries.filter(mayBeAside))
  if (asides.size === 0) return entries
  const prose = new Set(
    [...asides].filter((entry) => (isLoose(entry) ? isProse(entry.content()) : isAnnouncedAside(textOf(entry)))),
  )
  const works = entries.filter((entry) => !prose.has(entry) && isDated(textOf(entry)))
  if (works.length === 0 || works.length * 2 < prose.size) return entries

  const kept: Block[] = []
  let section: Scope | undefined
  for (const [index, entry] of entries.entries()) {
    const [last, content] = [kept.at(-1), entry.content()]
    if (!adjoins(entries[index - 1], entry)) section = undefined
    if (prose.has(entry)) continue
    if (isSectionLabel(content.text) || isKind(content.text)) section = withoutColon(content)
    else if (!asides.has(entry) || !isCaptions(content) || (!isLoose(entry) && !last))
      kept.push(section ? { ...entry, section } : entry)
    else if (last && adjoins(last, entry)) kept[kept.length - 1] = joined(scope, [last, entry])
  }
  return kept
}

/** No heading or other text stands between them. */
const adjoins = (before: Block | undefined, entry: Block): boolean =>
  before !== undefined && entry.start - before.end <= '\n\n'.length
