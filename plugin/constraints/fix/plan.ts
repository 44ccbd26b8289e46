import { Scope } from '../../html/scope.ts'
import { groupBy } from '../../model/group.ts'
import { memoised } from '../../model/lazy.ts'
import type { Page } from '../../model/page.ts'
import type { View } from '../../query/view.ts'
import { type Constraint, namesOf } from '../options.ts'
import type { Records } from '../records.ts'
import { rowContents } from './cells.ts'
import { sectionChooser } from './choice.ts'
import { itemContents, type Nodes, NUMBERING } from './content.ts'
import { fieldsOf, writtenFields } from './entry.ts'
import type { Gap } from './gaps.ts'
import { written } from './inline.ts'
import { Layout } from './layout.ts'
import { type Newcomer, newcomers } from './newcomer.ts'
import { Obstacle } from './obstacle.ts'
import { type Item, Order } from './position.ts'
import { type Section, sectionsOf } from './sections.ts'
import { type Slot, slotAt } from './slot.ts'
import type { Target } from './source.ts'

/** One way to write an entry. */
interface Wording {
  /** Its content, or that of each cell. */
  readonly contents: readonly string[]
  /** What a reader should then see. */
  readonly text: string
}

/** How a gap is to be closed. */
export interface Addition {
  readonly gap: Gap
  readonly newcomer: Newcomer
  readonly slot: Slot
  readonly order: Order
  /** Best first. The proof decides. */
  readonly wordings: readonly Wording[]
}

export interface Insertion {
  readonly offset: number
  readonly text: string
}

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
  const sectionFor = sectionChooser(sectionsOf(records, page, target.layout), snapshot.keys)
  const orderOf = memoised((section: Section) => new Order(section.entries, snapshot, constraints))
  const slotsIn = memoised((section: Section) => memoised((index: number) => slotAt(section, index, target)))
  return (gap) => {
    const newcomer = newcomerOf(fullest(gap.records))
    const section = sectionFor(newcomer)
    if (section.entries.length > 0 && section.entries.every(({ view }) => NUMBERING.test(view.node.text))) {
      throw new Obstacle('the list is numbered by hand')
    }
    const order = orderOf(section)
    const index = order.placeOf(itemOf(newcomer))
    const slot = slotsIn(section)(index)
    const wordings = wordingsOf(contentsOf(newcomer, section, index, slot, target), slot)
    return { gap, newcomer, slot, order, wordings }
  }
}

/** The first wording of each addition, at its place. */
export const insertionsOf = (additions: readonly Addition[]): Insertion[] =>
  [...groupBy(additions, ({ slot }) => slot)].flatMap(([slot, here]) =>
    here
      .sort((a, b) => a.order.compare(itemOf(a.newcomer), itemOf(b.newcomer)))
      .map(({ wordings }, count) => ({ offset: slot.offset, text: slot.write(wordings[0]?.contents ?? [], count) })),
  )

const itemOf = ({ entry, record, isAlike, fields }: Newcomer): Item => ({ view: isAlike ? entry.view : record, fields })

const fullest = (records: readonly View[]): View =>
  records.reduce((best, record) => (fieldsOf(record.node).size > fieldsOf(best.node).size ? record : best))

function contentsOf(newcomer: Newcomer, { entries }: Section, index: number, { model }: Slot, target: Target) {
  const neighbour = entries[Math.max(0, index - 1)]
  const fields = neighbour ? writtenFields(neighbour) : new Map()
  const contents =
    model?.element.tagName === 'tr'
      ? rowContents(newcomer, model, fields, target.layout, target.page)
      : itemContents(newcomer, neighbour, target.page).map((content) => [content])
  if (contents.length > 0) return contents
  const lacking = [...fields.keys()].filter((label) => !newcomer.fields.has(label))
  throw new Obstacle(
    lacking.length > 0
      ? `the list's entries have ${namesOf(lacking)}, which this record does not give`
      : "it cannot be written in the form of the list's entries",
  )
}

function wordingsOf(candidates: readonly (readonly Nodes[])[], { syntaxes }: Slot): Wording[] {
  const all = candidates.flatMap((cells) => {
    const text = cells.map((cell) => Scope.of(cell).value).join(' ')
    return syntaxes.map((syntax) => ({ text, contents: cells.map((cell) => written(cell, syntax)) }))
  })
  return Array.from(groupBy(all, ({ contents }) => contents.join('\n')).values(), ([first]) => first)
}
