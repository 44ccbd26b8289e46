// The sections of a page's lists, and the choice of the one that a missing record belongs in.
import type { Keys } from '../../data/key.ts'
import { groupBy } from '../../model/collections.ts'
import type { Page } from '../../model/page.ts'
import { quote } from '../../model/wording.ts'
import { labelsOf } from '../../query/labels.ts'
import { spelledOut } from '../../query/options.ts'
import type { View } from '../../query/view.ts'
import { entryOf, listAround, type Records } from '../records.ts'
import { Obstacle } from './gaps.ts'
import { type Block, type Entry, type Fields, type Layout, valuesOf } from './layout.ts'
import {
  covers,
  isBareYear,
  monthFormatOf,
  namesDay,
  type Rewording,
  rewordingOf,
  startOf,
  type When,
  whenOf,
  yearsIn,
} from './periods.ts'

/** Entries that follow each other with no heading or label between them. */
export interface Section {
  readonly entries: Entry[]
  readonly headings: readonly string[]
  /** The last line of text above its first entry. */
  readonly label: string
  /** For a section without entries, its list or table. */
  readonly holder?: Block
}

/** A section with the heading or label that names its year, term or month. */
export interface DatedSection {
  readonly section: Section
  readonly heading: string
}

/** A section that the page lacks. */
export interface NewSection {
  /** Its markup is copied from this one, and reworded. */
  readonly model: DatedSection
  readonly reword: Rewording
  /** It goes beside this one. */
  readonly neighbour: DatedSection
  /** How many months from the neighbour it is: less than 0 if it goes above it. */
  readonly distance: number
}

interface Candidate {
  readonly section: Section
  /** The headings or the label that tell it from the others. */
  readonly names: readonly string[]
  /** The values that all its entries have and no other section's have, each as `label key`. */
  readonly ownValues: readonly string[]
  /** The months of those of its entries that have one. */
  readonly months: readonly number[]
}

const MOST_SHOWN = 4

/** The one page that a selection's records are on, or would be. */
export function targetPage({ snapshot, selection, views, description }: Records): Page {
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

/** The sections of the list that a record is in. */
export function sectionsAround(record: View, layout: Layout): Section[] {
  const { parentNode, node } = entryOf(record)
  const sections: Section[] = []
  let passed = 0
  for (let view = parentNode?.firstChild; view; view = view.nextSibling) {
    if (view.node.shape !== node.shape) continue
    const entry = layout.entryOf(view)
    const { start, end } = entry.range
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
    if (!shape.fields.some(({ label, repeats }) => repeats && labels.includes(label))) return []
    const range = layout.trimmed(origin)
    const inner = layout.emptyListsIn(range)
    const holders = inner.length > 0 || children.length > 0 ? inner : layout.blocksAround(range).slice(0, 1)
    return holders.map((holder) => {
      const label = layout.lastLineIn({ start: 0, end: holder.start })
      return { entries: [], headings: layout.headingsAt(holder.start), label, holder }
    })
  })
}

/**
 * Makes a function that chooses a record's section from its `fields` and from the `headings` above it on its own page.
 * A `twin` of its own section wins, unless its heading names another time. That function throws an `Obstacle` if the choice is unclear.
 */
export function sectionChooser(sections: readonly Section[], keys: Keys) {
  const candidates = candidatesOf(sections, keys)
  return (fields: Fields, headings: readonly string[], twin?: Section): Section | NewSection => {
    if (sections.length === 0) throw new Obstacle('no list is there')
    const when = whenOf(fields, headings)
    const values = [...fields.keys()].flatMap((label) => valuesOf(fields, label))
    const ownWords = new Set([...headings, ...values].map((text) => keys.of(text)))
    const fits = (name: string): boolean => covers(name, when) ?? ownWords.has(keys.of(name))
    const open = candidates.filter(({ names }) => !names.some((name) => covers(name, when) === false))
    if (twin && open.some(({ section }) => section === twin)) return twin
    const fitting = candidates.length === 1 ? open : matching(open, fits, labelledValues(fields, keys))
    const [chosen, another] = byDates(candidates, fitting, when)
    if (chosen && !another) return chosen.section
    const fresh = chosen ? undefined : newSection(candidates, when, fits)
    if (fresh) return fresh
    if (open.length === 0) throw new Obstacle(`the list has no heading for ${nameOf(when)}`)
    const names = open.slice(0, MOST_SHOWN).map(({ names, section }) => quote(names.at(-1) ?? section.label))
    const shown = [...names, ...(open.length > MOST_SHOWN ? ['…'] : [])].join(', ')
    throw new Obstacle(`it is unclear under which heading it goes (${shown})`)
  }
}

const nameOf = ({ year, month }: When): string =>
  [year, month && String(month).padStart(2, '0')].filter(Boolean).join('-')

/** The sections whose names all fit, or else the one whose entries alone have one of the record's `values`. */
function matching(open: readonly Candidate[], fits: (name: string) => boolean, values: readonly string[]): Candidate[] {
  const named = withMostNames(open.filter(({ names }) => names.length > 0 && names.every(fits)))
  if (named.length > 0) return named
  return open.filter(
    ({ section, ownValues }) => section.entries.length > 1 && ownValues.some((it) => values.includes(it)),
  )
}

function withMostNames(candidates: readonly Candidate[]): Candidate[] {
  const most = Math.max(...candidates.map(({ names }) => names.length))
  return candidates.filter(({ names }) => names.length === most)
}

/**
 * Terms begin in different months at different places, so their entries' dates count more than their names. A talk in
 * January goes under "Fall 2023" if that has talks in December and February. Of two terms that fit, the nearer wins.
 */
function byDates(all: readonly Candidate[], fitting: readonly Candidate[], when: When): readonly Candidate[] {
  const month = when.month && when.span?.[0]
  const isTerm = ({ names }: Candidate): boolean =>
    names.length > 0 &&
    names.every((name) => covers(name, when) !== undefined && !namesDay(name)) &&
    !names.every(isCalendarYear)
  if (!month) return fitting
  const distanceOf = ({ months }: Candidate): number =>
    Math.max(0, (months[0] ?? Infinity) - month, month - (months.at(-1) ?? 0))
  const around = all.filter((candidate) => isTerm(candidate) && distanceOf(candidate) === 0)
  if (around.length === 1 && !fitting.some((candidate) => distanceOf(candidate) === 0)) return around
  if (!fitting.every(isTerm)) return fitting
  const least = Math.min(...fitting.map(distanceOf))
  return fitting.filter((candidate) => distanceOf(candidate) === least)
}

const isCalendarYear = (name: string): boolean => /^\D*\d{4}\D*$/.test(name) && isBareYear(name)

/** A new section goes beside the nearest in time of those that would fit but for their date. */
function newSection(all: readonly Candidate[], when: When, fits: (name: string) => boolean) {
  const dated = withMostNames(
    all.filter(({ names }) => covers(names.at(-1) ?? '', when) === false && names.slice(0, -1).every(fits)),
  )
  const format = monthFormatOf(dated.flatMap(({ names }) => names.slice(-1)))
  const siblings = dated.flatMap(({ section, names, months }) => {
    const heading = names.at(-1) as string
    const start = startOf(heading) ?? months[0]
    return start === undefined ? [] : { section, heading, start, reword: rewordingOf(heading, when, format) }
  })
  const nearestFirst = (month: number) =>
    siblings.toSorted((a, b) => Math.abs(a.start - month) - Math.abs(b.start - month))
  const model = when.span && nearestFirst(when.span[0]).find(({ reword }) => reword)
  // A lone "Papers of 2006" is the title of its page, and 2007 may have another page.
  if (!model?.reword || (siblings.length === 1 && !isBareYear(model.heading))) return undefined
  const start = startOf(model.reword(model.heading)) ?? when.span?.[0] ?? 0
  const [neighbour = model] = nearestFirst(start).filter(({ heading }) => yearsIn(heading).length < 2)
  const isAscending = (siblings[0]?.start ?? 0) < (siblings.at(-1)?.start ?? 0)
  const distance = (start - neighbour.start) * (isAscending ? 1 : -1)
  // "2006" is copied from its neighbour, but "Fall 2024" from "Fall 2023", though "Spring 2024" lies between.
  const isNeighbourAlike = neighbour.reword?.(neighbour.heading) === model.reword(model.heading)
  const { reword = model.reword, ...copied } = isNeighbourAlike ? neighbour : model
  return { model: copied, reword, neighbour, distance } satisfies NewSection
}

function candidatesOf(sections: readonly Section[], keys: Keys): Candidate[] {
  const byHeadings = groupBy(sections, ({ headings }) => headings.join('\n'))
  const all = sections.map(({ headings, label }) =>
    byHeadings.get(headings.join('\n'))?.length === 1 ? headings : [...headings, label],
  )
  const common = new Set(all[0]?.filter((name) => all.every((names) => names.includes(name))))
  const uniform = sections.map((section) => uniformValues(section, keys))
  const labelOf = (value: string): string => value.slice(0, value.indexOf(' '))
  const isOwn = (value: string, own: number): boolean =>
    uniform.every(
      (values, at) => at === own || (!values.includes(value) && values.some((it) => labelOf(it) === labelOf(value))),
    )
  return sections.map((section, at) => {
    const own = all[at]?.filter((name) => name && !common.has(name)) ?? []
    const dates = section.entries.map(({ fields }) => whenOf(fields))
    // A list under "2006" is no place for 2007, unless its own entries disregard that heading.
    const isKept = (name: string): boolean =>
      yearsIn(name).length > 0 && dates.every((when) => covers(name, when) ?? isBareYear(name))
    const nearest = [section.label, ...section.headings.toReversed()].slice(0, 2 + own.length)
    const year = yearsIn(own.join(' ')).length > 0 ? undefined : nearest.find(isKept)
    // The names stay in the order of the page, as in "2024", "March".
    const isAbove = year !== undefined && section.headings.slice(0, -1).includes(year)
    return {
      section,
      names: year === undefined ? own : isAbove ? [year, ...own] : [...own, year],
      ownValues: (uniform[at] ?? []).filter((value) => isOwn(value, at)),
      months: dates.flatMap(({ month, span }) => (month && span ? span[0] : [])).sort((a, b) => a - b),
    }
  })
}

const labelledValues = (fields: Fields, keys: Keys): string[] =>
  [...fields.keys()].map((label) => `${label} ${keys.ofParts([valuesOf(fields, label)])}`)

/** The values that all the entries of a section have. */
const uniformValues = ({ entries }: Section, keys: Keys): string[] =>
  entries
    .map(({ fields }) => labelledValues(fields, keys))
    .reduce((shared, values, at) => (at === 0 ? values : shared.filter((value) => values.includes(value))), [])
