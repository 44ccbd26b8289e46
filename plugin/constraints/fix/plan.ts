import { kept, memoised } from '../../model/lazy.ts'
import type { Page } from '../../model/page.ts'
import type { View } from '../../query/view.ts'
import type { Constraint } from '../options.ts'
import type { Records } from '../records.ts'
import { type NewYear, sectionChooser } from './choice.ts'
import { fieldsOf } from './entry.ts'
import type { Gap } from './gaps.ts'
import { Layout } from './layout.ts'
import { newSectionSlot } from './new-section.ts'
import { type Newcomer, newcomers } from './newcomer.ts'
import { type Numbering, numberings } from './numbering.ts'
import { Obstacle } from './obstacle.ts'
import { type Item, Order } from './position.ts'
import { type Section, sectionsOf } from './sections.ts'
import { type Slot, slotAt } from './slot.ts'
import type { Target } from './source.ts'
import { type Opening, type Wording, wordingsOf } from './wording.ts'

/** How a gap is to be closed. */
export interface Addition {
  readonly gap: Gap
  readonly newcomer: Newcomer
  readonly slot: Slot
  readonly order: Order
  readonly numbering: Numbering | undefined
  /** Best first. The proof decides. */
  readonly wordings: readonly Wording[]
}

const RENUMBERING = 'the list is numbered by hand, and in its place the record would change the numbers of others'

/** Plans additions to the lists of one page. The function that it gives throws an `Obstacle` for what is unclear. */
export function planner(
  [source, records]: readonly [Records, Records],
  { page, text }: Omit<Target, 'layout'>,
  constraints: readonly Constraint[],
): (gap: Gap) => Addition {
  const { snapshot } = records
  const layoutOf = memoised((of: Page) => new Layout(of.rendering.html))
  const target = { page, text, layout: layoutOf(page) }
  const newcomerOf = newcomers(source, records, layoutOf)
  const sections = sectionsOf(records, page, target.layout)
  const [choose, numberingOf] = [sectionChooser(sections, snapshot.keys), numberings(sections)]
  const orderOf = memoised((section: Section) => new Order(section.entries, snapshot, constraints))
  const slotsIn = memoised((section: Section) => memoised((index: number) => slotAt(section, index, target)))
  const newSections = new Map<Section, Map<number, Opening>>()

  const among = (section: Section, item: Item): Opening => {
    const [order, numbering] = [orderOf(section), numberingOf(section, false)]
    const index = numbering ? growingEnd(section, numbering) : order.placeOf(item)
    if (numbering && !order.allows(item, index)) throw new Obstacle(RENUMBERING)
    return { slot: slotsIn(section)(index), index, numbering }
  }
  const beside = (section: Section, newYear: NewYear): Opening => {
    const numbering = numberingOf(section, true)
    if (numbering?.highest && (growingEnd(section, numbering) === 0) !== newYear.isAbove)
      throw new Obstacle(RENUMBERING)
    return { slot: newSectionSlot(section, newYear, target), index: 0, numbering }
  }
  return (gap) => {
    const newcomer = newcomerOf(fullest(gap.records))
    const { section, newYear } = choose(newcomer)
    const opening = newYear
      ? kept(
          kept(newSections, section, () => new Map()),
          newYear.year,
          () => beside(section, newYear),
        )
      : among(section, itemOf(newcomer))
    const wordings = wordingsOf(newcomer, section, opening, target)
    return { gap, newcomer, slot: opening.slot, numbering: opening.numbering, order: orderOf(section), wordings }
  }
}

/** The index at which a section's numbers can go on. */
function growingEnd({ entries }: Section, { isDescending, highest }: Numbering): number {
  if (entries.at(isDescending ? 0 : -1) !== highest) throw new Obstacle(RENUMBERING)
  return isDescending ? 0 : entries.length
}

export const itemOf = ({ entry, record, isAlike, fields }: Newcomer): Item => ({
  view: isAlike ? entry.view : record,
  fields,
})

const fullest = (records: readonly View[]): View =>
  records.reduce((best, record) => (fieldsOf(record.node).size > fieldsOf(best.node).size ? record : best))
