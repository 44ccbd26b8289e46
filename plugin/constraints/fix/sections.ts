import type { Keys } from '../../data/key.ts'
import { groupBy } from '../../model/group.ts'
import type { Page } from '../../model/page.ts'
import { quote } from '../../model/wording.ts'
import { labelsOf } from '../../query/labels.ts'
import { spelledOut } from '../../query/options.ts'
import type { View } from '../../query/view.ts'
import { entryOf, listAround, type Records } from '../records.ts'
import { type Block, type Entry, entryAt, type Fields, type Layout, valuesOf } from './layout.ts'
import { Obstacle } from './obstacle.ts'
import type { Newcomer } from './plan.ts'
import { coversYear, fiscalYearOf, isBareYear, isFiscal, soleYearOf, yearOf, yearsIn } from './years.ts'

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

/** Where a record goes: into `section`, or with `newYear` into a new one that is modelled on it. */
interface Choice {
  readonly section: Section
  readonly newYear?: NewYear
}

export interface NewYear {
  readonly year: number
  /** The model's heading, and the year in it. */
  readonly modelHeading: string
  readonly modelYear: number
  /** Whether the new section goes above the model. */
  readonly isAbove: boolean
}

interface Candidate {
  readonly section: Section
  /** The headings or the label that tell it from the others. */
  readonly names: readonly string[]
  /** The fields in which all its entries have one value, as `label key`. */
  readonly shared: readonly string[]
}

type Fits = (name: string) => boolean

const MOST_SHOWN = 4

/** Chooses the section that a record belongs in, or throws an `Obstacle`. */
export function sectionChooser(sections: readonly Section[], keys: Keys): (newcomer: Newcomer) => Choice {
  const candidates = candidatesOf(sections, keys)
  const hasFiscalYears = candidates.some(({ names }) => names.some(isFiscal))
  return ({ fields, above }) => {
    if (sections.length === 0) throw new Obstacle('no list is there')
    const year =
      (hasFiscalYears ? fiscalYearOf(fields, above) : undefined) ?? yearOf(fields) ?? yearsIn(above.join(' ')).at(-1)
    const values = [...fields.keys()].flatMap((label) => valuesOf(fields, label))
    const clues = new Set([...above, ...values].map((text) => keys.of(text)))
    const fits: Fits = (name) => coversYear(name, year) ?? clues.has(keys.of(name))
    const open = candidates.filter(({ names }) => !names.some((name) => coversYear(name, year) === false))
    const [chosen, another] = candidates.length === 1 ? open : matching(open, fits, tagsOf(fields, keys))
    if (chosen && !another) return { section: chosen.section }
    const fresh = year && !chosen ? newSection(candidates, year, fits) : undefined
    if (fresh) return fresh
    if (open.length === 0) throw new Obstacle(`the list has no heading for ${year}`)
    const names = open.slice(0, MOST_SHOWN).map(({ names, section }) => quote(names.at(-1) ?? section.label))
    const shown = [...names, ...(open.length > MOST_SHOWN ? ['…'] : [])].join(', ')
    throw new Obstacle(`it is unclear under which heading it goes (${shown})`)
  }
}

/** Those with the most names that all fit; failing that, the one whose entries alone share a value with it. */
function matching(open: readonly Candidate[], fits: Fits, tags: readonly string[]): Candidate[] {
  const named = withMostNames(open.filter(({ names }) => names.length > 0 && names.every(fits)))
  if (named.length > 0) return named
  return open.filter(({ section, shared }) => section.entries.length > 1 && shared.some((tag) => tags.includes(tag)))
}

function withMostNames(candidates: readonly Candidate[]): Candidate[] {
  const most = Math.max(...candidates.map(({ names }) => names.length))
  return candidates.filter(({ names }) => names.length === most)
}

/** Beside the nearest year of those sections that would fit but for their year. */
function newSection(candidates: readonly Candidate[], year: number, fits: Fits): Choice | undefined {
  const fitting = candidates.filter(({ names }) => soleYearOf(names.at(-1) ?? '') && names.slice(0, -1).every(fits))
  const models = withMostNames(fitting).map(({ section, names }) => {
    const heading = names.at(-1) as string
    return { section, heading, year: soleYearOf(heading) as number }
  })
  const [nearest] = models.toSorted((a, b) => Math.abs(a.year - year) - Math.abs(b.year - year))
  // A lone "Papers of 2006" is the title of its page, and 2007 may have another page.
  if (!nearest || (models.length === 1 && !isBareYear(nearest.heading))) return undefined
  const isAscending = (models[0]?.year ?? 0) < (models.at(-1)?.year ?? 0)
  const isAbove = isAscending ? year < nearest.year : year > nearest.year
  return {
    section: nearest.section,
    newYear: { year, modelHeading: nearest.heading, modelYear: nearest.year, isAbove },
  }
}

function candidatesOf(sections: readonly Section[], keys: Keys): Candidate[] {
  const sharing = (section: Section): number =>
    sections.filter(({ headings }) => headings.join('\n') === section.headings.join('\n')).length
  const all = sections.map((section) => [...section.headings, ...(sharing(section) > 1 ? [section.label] : [])])
  const common = new Set(all[0]?.filter((name) => all.every((names) => names.includes(name))))
  const namesOf = (section: Section, at: number): string[] => {
    const own = all[at]?.filter((name) => name && !common.has(name)) ?? []
    const closest = [section.label, ...section.headings.slice(-1)]
    const yearHeading = closest.find((name) => isYearHeading(name, section))
    return yearHeading && yearsIn(own.join(' ')).length === 0 ? [...own, yearHeading] : own
  }
  const uniform = sections.map((section) => uniformTags(section, keys))
  const isTelling = (tag: string, own: number): boolean =>
    uniform.every((tags, at) => at === own || (!tags.includes(tag) && tags.some((it) => labelOf(it) === labelOf(tag))))
  return sections.map((section, at) => ({
    section,
    names: namesOf(section, at),
    shared: (uniform[at] ?? []).filter((tag) => isTelling(tag, at)),
  }))
}

/** A list under "2006" is no place for 2007, unless its own entries disregard that heading. */
const isYearHeading = (name: string, { entries }: Section): boolean =>
  yearsIn(name).length > 0 && entries.every(({ fields }) => coversYear(name, yearOf(fields)) ?? isBareYear(name))

const tagsOf = (fields: Fields, keys: Keys): string[] =>
  [...fields.keys()].map((label) => `${label} ${keys.ofParts([valuesOf(fields, label)])}`)

const labelOf = (tag: string): string => tag.slice(0, tag.indexOf(' '))

const uniformTags = ({ entries }: Section, keys: Keys): string[] =>
  entries
    .map(({ fields }) => tagsOf(fields, keys))
    .reduce((kept, tags, at) => (at === 0 ? tags : kept.filter((tag) => tags.includes(tag))), [])
