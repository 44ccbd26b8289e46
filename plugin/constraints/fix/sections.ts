import { groupBy } from '../../model/group.ts'
import type { Page } from '../../model/page.ts'
import { labelsOf } from '../../query/labels.ts'
import { spelledOut } from '../../query/options.ts'
import type { View } from '../../query/view.ts'
import { entryOf, listAround, type Records } from '../records.ts'
import { type Entry, entryAt } from './entry.ts'
import type { Block, Layout } from './layout.ts'
import { Obstacle } from './obstacle.ts'
import { isBareYear } from './years.ts'

/** Entries that follow each other with no heading or label between them. */
export interface Section {
  readonly entries: Entry[]
  readonly headings: readonly string[]
  /** The last words above its first entry. */
  readonly label: string
  /** For a section without entries, its list or table. */
  readonly holder?: Block
}

/** The one page that a selection's records are on, or would be. */
export function targetPage(target: Records): Page {
  const { snapshot, selection, views, description } = target
  const labels = [...snapshot.xpath(spelledOut(selection).select).labels]
  const able = snapshot.pagesOf(selection).filter((page) => {
    const known = labelsOf([page])
    return labels.length > 0 && labels.every((label) => known.has(label))
  })
  const [page, ...others] = new Set([...views.map((view) => view.page), ...able])
  if (!page) throw new Obstacle(`no page has a list of ${description}`)
  if (others.length === 0) return page
  throw new Obstacle(`${others.length + 1} pages have such a list, and it is unclear which one should get it`)
}

/** The sections of the lists that hold a selection's records, and of the empty lists of their kind. */
export function sectionsOf(target: Records, page: Page, layout: Layout): Section[] {
  const lists = [...groupBy(target.views, (record) => listAround(record).node).values()]
  const filled = lists.flatMap(([record]) => sectionsAround(record, layout))
  // A stray `<ul></ul>` under the heading of another list is no section.
  const isApart = ({ headings, label, holder }: Section): boolean =>
    !filled.some((other) => other.headings.join() === headings.join() && !isBareYear(label)) ||
    page.data.some(({ origin }) => origin.start === holder?.start)
  return [...filled, ...emptySections(target, page, layout).filter(isApart)]
}

function siblingsOf(entry: View): View[] {
  const siblings: View[] = []
  for (let view = entry.parentNode?.firstChild; view; view = view.nextSibling) {
    if (view.node.shape === entry.node.shape) siblings.push(view)
  }
  return siblings
}

/** The sections of the list that a record is in. */
export function sectionsAround(record: View, layout: Layout): Section[] {
  const sections: Section[] = []
  let passed = 0
  for (const view of siblingsOf(entryOf(record))) {
    const entry = entryAt(view, layout)
    const { start, end } = entry.unit
    const label = layout.lastLineIn({ start: passed, end: start })
    if (label || sections.length === 0) sections.push({ entries: [], headings: layout.headingsAt(start), label })
    sections.at(-1)?.entries.push(entry)
    passed = end
  }
  return sections
}

function emptySections({ snapshot, selection, views: [model] }: Records, page: Page, layout: Layout): Section[] {
  const labels = model ? [entryOf(model).nodeName] : [...snapshot.xpath(spelledOut(selection).select).labels]
  return page.data.flatMap(({ children, shape, origin }) => {
    const isOfKind = shape.fields.some(({ label, repeats }) => repeats && labels.includes(label))
    if (!isOfKind) return []
    const range = layout.trimmed(origin)
    const inner = layout.emptyListsIn(range)
    const holders = inner.length > 0 || children.length > 0 ? inner : layout.blocksAround(range).slice(0, 1)
    return holders.map((holder) => {
      const label = layout.lastLineIn({ start: 0, end: holder.start })
      return { entries: [], headings: layout.headingsAt(holder.start), label, holder }
    })
  })
}
