import { groupBy } from '../../model/group.ts'
import { kept, memoised } from '../../model/lazy.ts'
import type { DataNode } from '../../model/node.ts'
import type { Page } from '../../model/page.ts'
import { listOf } from '../../query/options.ts'
import type { View } from '../../query/view.ts'
import type { Constraint } from '../options.ts'
import { entryOf, type Records } from '../records.ts'
import { type Opening, type Wording, wordingsOf } from './content.ts'
import type { Gap } from './gaps.ts'
import { type Entry, type Fields, fieldsOf, Layout } from './layout.ts'
import { newSectionSlot } from './new-section.ts'
import { Obstacle } from './obstacle.ts'
import { type Item, type Numbering, numberings, Order } from './position.ts'
import { type NewYear, type Section, sectionChooser, sectionsAround, sectionsOf } from './sections.ts'
import { type Contents, type Slot, slotAt, type Target } from './slot.ts'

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

const itemOf = ({ entry, record, isAlike, fields }: Newcomer): Item => ({
  view: isAlike ? entry.view : record,
  fields,
})

const fullest = (records: readonly View[]): View =>
  records.reduce((best, record) => (fieldsOf(record.node).size > fieldsOf(best.node).size ? record : best))

/** A record that a list lacks. */
export interface Newcomer {
  readonly record: View
  /** Where it is written. */
  readonly entry: Entry
  /** Whether that entry is of the list's own kind. A seminar is not a member, though its speaker is. */
  readonly isAlike: boolean
  /** What is known of it, under the list's labels. */
  readonly fields: Fields
  /** The headings and the label above it. */
  readonly above: readonly string[]
}

type Home = Pick<Newcomer, 'entry' | 'above'>

/** Describes records of `source` in the terms of `target`. It reads each of their lists once. */
function newcomers(source: Records, target: Records, layoutOf: (page: Page) => Layout): (record: View) => Newcomer {
  const homes = new Map<DataNode, Home>()
  const homeOf = (record: View): Home => {
    const { node } = entryOf(record)
    for (const { entries, headings, label } of homes.has(node) ? [] : sectionsAround(record, layoutOf(record.page))) {
      for (const entry of entries) homes.set(entry.view.node, { entry, above: [...headings, label] })
    }
    return homes.get(node) as Home
  }
  const [model] = target.views
  const keyLabels = model ? keyNodes(model, target).map((nodes) => nodes[0]?.label) : []
  return (record) => {
    const { entry, above } = homeOf(record)
    const isAlike = !model || entry.view.nodeName === entryOf(model).nodeName || (isWhole(record) && isWhole(model))
    const fields = new Map(isAlike ? entry.fields : fieldsOf(record.node))
    for (const [part, nodes] of keyNodes(record, source).entries()) {
      const label = keyLabels[part]
      if (label !== undefined) fields.set(label, nodes)
    }
    return { record, entry, isAlike, fields, above }
  }
}

const isWhole = (record: View): boolean => entryOf(record).node === record.node

function keyNodes(record: View, records: Records): DataNode[][] {
  const parts = listOf(records.keyFor(record) ?? '.')
  return parts.map((part) => records.snapshot.nodes(part, record).flatMap(({ node }) => (node.value ? node : [])))
}

export interface Insertion {
  readonly offset: number
  readonly text: string
}

/** The first wording of each addition, at its place. */
export function insertionsOf(additions: readonly Addition[]): Insertion[] {
  const bySlot = [...groupBy(additions, ({ slot }) => slot)]
  bySlot.sort(([a], [b]) => a.offset - b.offset || (a.rank ?? 0) - (b.rank ?? 0))
  const inOrder = bySlot.flatMap(([, here]) =>
    here.sort((a, b) => a.order.compare(itemOf(a.newcomer), itemOf(b.newcomer))),
  )
  const labels = new Map(
    [...groupBy(inOrder, ({ numbering }) => numbering)].flatMap(
      ([numbering, all]) => numbering?.labels(all.length).map((label, at) => [all[at], label] as const) ?? [],
    ),
  )
  const numbered = (addition: Addition): Contents => {
    const [first = '', ...rest] = addition.wordings[0]?.contents ?? []
    const label = labels.get(addition) ?? ''
    // Markdown would take "12. " for the start of another list.
    return [
      (addition.slot.syntaxes.includes('markdown') ? label.replace(/(?<=^\d+)(?=[.)] )/, '\\') : label) + first,
      ...rest,
    ]
  }
  return bySlot.map(([slot, here]) => ({ offset: slot.offset, text: slot.write(here.map(numbered)) }))
}
