// Decides where each missing record goes and how it may be written, and turns those decisions into insertions.
import { isHidden } from '../../html/elements.ts'
import { groupBy } from '../../model/collections.ts'
import { kept, memoised } from '../../model/lazy.ts'
import type { DataNode, Page } from '../../model/page.ts'
import { listOf } from '../../query/options.ts'
import type { View } from '../../query/view.ts'
import { partnerIn } from '../join.ts'
import type { Constraint } from '../options.ts'
import { entryOf, listAround, type Records } from '../records.ts'
import type { MissingRecord } from './content.ts'
import { type Copy, type Gap, Obstacle, withheldCheck } from './gaps.ts'
import { type Entry, fieldsOf, Layout, writtenFields } from './layout.ts'
import { newSectionSlot } from './new-section.ts'
import { type Item, type Numbering, numberings, Order } from './position.ts'
import { type NewSection, type Section, sectionChooser, sectionsAround, sectionsOf } from './sections.ts'
import { type Contents, type Slot, slotAt, typedItemOf } from './slot.ts'
import { type Placement, type Wording, wordingsOf } from './wording.ts'

/** How a gap is to be closed. */
export interface Addition {
  readonly gap: Gap
  readonly missing: MissingRecord
  /** The page that gets it. */
  readonly page: Page
  readonly slot: Slot
  readonly order: Order
  readonly numbering: Numbering | undefined
  /** Best first. The proof decides. */
  readonly wordings: readonly Wording[]
}

/** Text to put into a source file. */
export interface Insertion {
  readonly offset: number
  readonly text: string
}

/** A record's entry on its own page. */
interface Original {
  readonly entry: Entry
  readonly section: Section
  /** Whether its page has no other section of such records. */
  readonly isSoleSection: boolean
}

const MOSTLY = 0.8
const MISREAD = 'this entry may have been misread. See `parselet explain`, or copy it by hand'
const RENUMBERING = 'the list is numbered by hand, and in its place the record would change the numbers of others'

/** Plans additions to a site as it is at one moment. It parses each page once, however many lists get records from it. */
export class Planner {
  readonly #constraints: readonly Constraint[]
  readonly #textOf: (file: string) => string
  readonly #layoutOf = memoised((page: Page) => new Layout(page.rendering.html))
  readonly #originals = new Map<DataNode, Original>()
  /** The first entry, or the empty list, of each section that has a plan. */
  readonly #planned = new Set<unknown>()

  /** `textOf` gives the text of a source file, or throws an `Obstacle`. */
  constructor(constraints: readonly Constraint[], textOf: (file: string) => string) {
    this.#constraints = constraints
    this.#textOf = textOf
  }

  /**
   * A function that plans an addition to `records`, which are on `page`, or throws an `Obstacle`. There is none if
   * another selection has plans for the same list, since each would be made without knowing of the other.
   */
  planFor(records: Records, page: Page): ((gap: Gap) => Addition) | undefined {
    const { snapshot } = records
    const target = { page, text: this.#textOf(page.rendering.file), layout: this.#layoutOf(page) }
    const sections = sectionsOf(records, page, target.layout)
    const marks = sections.map(({ entries, holder }) => entries[0]?.view.node ?? holder)
    if (marks.some((mark) => this.#planned.has(mark))) return undefined
    for (const mark of marks) this.#planned.add(mark)

    const [choose, numberingOf] = [sectionChooser(sections, snapshot.keys), numberings(sections)]
    const orderOf = memoised((section: Section) => new Order(section.entries, snapshot, this.#constraints))
    const slotsIn = memoised((section: Section) => memoised((index: number) => slotAt(section, index, target)))
    const newSections = memoised((_: Section) => new Map<number, Placement>())
    const refuseWithheld = withheldCheck(page, target.layout, target.text)

    const twinOf = twinFinder(sections, records)

    const among = (section: Section, item: Item, twinIndex?: number): Placement => {
      const [order, numbering] = [orderOf(section), numberingOf(section, false)]
      const free = twinIndex !== undefined && order.allows(item, twinIndex) ? twinIndex : order.placeOf(item)
      const index = numbering ? growingEnd(section, numbering) : free
      if (numbering && !order.allows(item, index)) throw new Obstacle(RENUMBERING)
      return { section, slot: slotsIn(section)(index), index, numbering }
    }
    const beside = (fresh: NewSection): Placement =>
      kept(newSections(fresh.neighbour.section), fresh.distance, () => {
        const numbering = numberingOf(fresh.neighbour.section, true)
        if (numbering?.highest && (growingEnd(fresh.neighbour.section, numbering) === 0) !== fresh.distance < 0) {
          throw new Obstacle(RENUMBERING)
        }
        return { section: fresh.model.section, slot: newSectionSlot(fresh, target), index: 0, numbering }
      })
    return (gap) => {
      refuseWithheld(gap.spelling)
      const copy = bestCopy(gap)
      const missing = this.#describe(copy, records)
      const twin = twinOf(this.#originalOf(copy.record), copy)
      const choice = choose(missing.fields, missing.headings, twin?.section)
      const twinIndex = choice === twin?.section ? twin.index : undefined
      const placement = 'entries' in choice ? among(choice, itemOf(missing), twinIndex) : beside(choice)
      const { section, slot, numbering } = placement
      const wordings = wordingsOf(missing, placement, target)
      return { gap, missing, page, slot, numbering, order: orderOf(section), wordings }
    }
  }

  /** A record in the terms of the list that lacks it. */
  #describe({ record, source }: Copy, target: Records): MissingRecord {
    const { entry, section } = this.#originalOf(record)
    const headings = [...section.headings, section.label]
    const { block } = entry.range
    if (block && isHidden(block.element)) throw new Obstacle('this entry is hidden on its own page')
    if (entry.layout.cutsList(entry.range) || wrapsItsItem(entry)) throw new Obstacle(MISREAD)
    const [model] = target.views
    const isAlike = !model || entry.view.nodeName === entryOf(model).nodeName || (isEntry(record) && isEntry(model))
    const fields = new Map(isAlike ? entry.fields : fieldsOf(record.node))
    // The two sides may have their key under different labels, such as `speaker` and `name`.
    const keyLabels = model ? keyNodes(model, target).map((nodes) => nodes[0]?.label) : []
    for (const [part, nodes] of keyNodes(record, source).entries()) {
      const label = keyLabels[part]
      if (label !== undefined) fields.set(label, nodes)
    }
    return { record, entry, isAlike, fields, headings, typed: typedItemOf(entry, this.#textOf) }
  }

  #originalOf(record: View): Original {
    const { node } = entryOf(record)
    const sections = this.#originals.has(node) ? [] : sectionsAround(record, this.#layoutOf(record.page))
    const lists =
      sections.length === 1 ? record.page.data.filter(({ label }) => label === listAround(record).nodeName) : []
    const isSoleSection = sections.length === 1 && lists.length < 2
    for (const section of sections) {
      for (const entry of section.entries) this.#originals.set(entry.view.node, { entry, section, isSoleSection })
    }
    return this.#originals.get(node) as Original
  }
}

/**
 * Finds the section of the target that has nearly the same entries as a record's own section, as on a translated page.
 * The record then goes there, after the same entry as on its own page, whatever the headings say.
 */
function twinFinder(sections: readonly Section[], target: Records) {
  const places = new Map(
    sections.flatMap((section) => section.entries.map(({ view }, index) => [view.node, { section, index }] as const)),
  )
  const twins = new Map<Section, Map<Entry, { section: Section; index: number }>>()
  const twinPlaces = (own: Section, source: Records) => {
    const found = own.entries.map(({ view }) => {
      const partner = partnerIn(target, source, view)
      return partner && places.get(partner.node)
    })
    const [best = []] = [...groupBy(found.filter(Boolean), (place) => place?.section).values()].sort(
      (a, b) => b.length - a.length,
    )
    let last = best[0]
    const isTwin =
      best.length > 1 &&
      best.length >= MOSTLY * Math.max(last?.section.entries.length ?? 0, found.filter(Boolean).length)
    return new Map(
      own.entries.flatMap((entry, at) => {
        const place = found[at]
        if (place && place.section === last?.section) last = { ...place, index: place.index + 1 }
        return isTwin && last ? [[entry, last] as const] : []
      }),
    )
  }
  return ({ entry, section, isSoleSection }: Original, { record, source }: Copy) => {
    // One student's whole list may happen to be the professor's "Journal papers".
    if (!isEntry(record) || (isSoleSection && sections.length > 1)) return undefined
    return kept(twins, section, () => twinPlaces(section, source)).get(entry)
  }
}

/** The copy with the most fields, among those that were read without doubt. Throws an `Obstacle` if there is none. */
function bestCopy({ copies }: Gap): Copy {
  const isMisread = ({ isDoubtful, shape, children }: DataNode): boolean =>
    isDoubtful === true || (shape.kind === 'paper' && !children.some(({ label }) => label === 'title'))
  const [first, ...others] = copies.filter(({ record }) => !isMisread(entryOf(record).node))
  if (!first) throw new Obstacle(MISREAD)
  const sizeOf = ({ record }: Copy): number => fieldsOf(record.node).size
  return others.reduce((best, copy) => (sizeOf(copy) > sizeOf(best) ? copy : best), first)
}

/** Whether an entry is more than its record: a box with a heading, say, around a list of that one item. */
function wrapsItsItem(entry: Entry): boolean {
  const { layout, range } = entry
  const itemAround = ({ origin: { start } }: DataNode) =>
    layout.blocksAround({ start, end: start + 1 }).find(({ element }) => element.tagName === 'li')
  const own = [...writtenFields(entry)].flatMap(([label, nodes]) => (label === 'section' ? [] : nodes))
  const items = new Set(own.map(itemAround))
  const [item] = items
  return item !== undefined && items.size === 1 && layout.textRunsIn({ start: range.start, end: item.start }).length > 0
}

/** The index at which a section's numbers can go on. */
function growingEnd({ entries }: Section, { isDescending, highest }: Numbering): number {
  if (entries.at(isDescending ? 0 : -1) !== highest) throw new Obstacle(RENUMBERING)
  return isDescending ? 0 : entries.length
}

const itemOf = ({ entry, record, isAlike, fields }: MissingRecord): Item => ({
  view: isAlike ? entry.view : record,
  fields,
})

/** Whether a record is a whole entry, and not a field of one. */
const isEntry = (record: View): boolean => entryOf(record).node === record.node

/** The nodes of each part of a record's key. */
function keyNodes(record: View, records: Records): DataNode[][] {
  const parts = listOf(records.keyFor(record) ?? '.')
  return parts.map((part) => records.snapshot.nodes(part, record).flatMap(({ node }) => (node.value ? node : [])))
}

/** The insertions into one file, with the first wording of each addition: as the proof reads it, or as it is saved. */
export function insertionsOf(additions: readonly Addition[], purpose: 'proof' | 'saving'): Insertion[] {
  const bySlot = [...groupBy(additions, ({ slot }) => slot)]
  bySlot.sort(([a], [b]) => a.offset - b.offset || (a.rank ?? 0) - (b.rank ?? 0))
  const inOrder = bySlot.flatMap(([, here]) =>
    here.sort((a, b) => a.order.compare(itemOf(a.missing), itemOf(b.missing))),
  )
  const numbers = new Map(
    [...groupBy(inOrder, ({ numbering }) => numbering)].flatMap(
      ([numbering, all]) => numbering?.labels(all.length).map((label, at) => [all[at], label] as const) ?? [],
    ),
  )
  const contentsOf = (addition: Addition): Contents => {
    const [wording] = addition.wordings
    const [first = '', ...rest] = (purpose === 'proof' && wording?.standIn) || wording?.contents || []
    const number = numbers.get(addition) ?? ''
    // Markdown would take "12. " for the start of another list.
    const isMarkdown = addition.slot.syntaxes.includes('markdown')
    return [(isMarkdown ? number.replace(/(?<=^\d+)(?=[.)] )/, '\\') : number) + first, ...rest]
  }
  return bySlot.map(([slot, here]) => ({ offset: slot.offset, text: slot.write(here.map(contentsOf)) }))
}
