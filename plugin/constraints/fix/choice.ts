import type { Keys } from '../../data/key.ts'
import { quote } from '../../model/wording.ts'
import { type Fields, valuesOf } from './entry.ts'
import type { Newcomer } from './newcomer.ts'
import { Obstacle } from './obstacle.ts'
import type { Section } from './sections.ts'
import { coversYear, fiscalYearOf, isBareYear, isFiscal, soleYearOf, yearOf, yearsIn } from './years.ts'

/** Where a record goes: into `section`, or with `newYear` into a new one that is modelled on it. */
export interface Choice {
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
