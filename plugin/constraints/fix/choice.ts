import type { Keys } from '../../data/key.ts'
import { quote } from '../../model/wording.ts'
import { type Fields, valuesOf } from './entry.ts'
import type { Newcomer } from './newcomer.ts'
import { Obstacle } from './obstacle.ts'
import type { Section } from './sections.ts'

const YEARS = /(?<!\d)(?:19|20)\d\d(?!\d)/g
const YEAR_OR_DATE = /^(?:19|20)\d\d(?=$|-\d\d(?:-|$))/
const [UP_TO, ONWARDS] = [
  /earlier|before|until|older|以前|まで/i,
  /since|later|present|onward|以降|\d\s*[-–~〜～]\s*$/i,
]

interface Candidate {
  readonly section: Section
  /** The headings or the label that tell it from the others. */
  readonly names: readonly string[]
  /** The fields in which all its entries have one value, as `label key`. */
  readonly shared: readonly string[]
}

/** Chooses the section that a record belongs in, or throws an `Obstacle`. */
export function sectionChooser(sections: readonly Section[], keys: Keys): (newcomer: Newcomer) => Section {
  const candidates = candidatesOf(sections, keys)
  return (newcomer) => {
    const year = yearIn(newcomer.fields) ?? Number(newcomer.above.join(' ').match(YEARS)?.at(-1))
    const open = candidates.filter(({ names }) => !names.some((name) => coversYear(name, year) === false))
    if (open.length === 0 && sections.length > 0) throw new Obstacle(`the list has no heading for ${year}`)
    const [chosen, another] = candidates.length === 1 ? open : matching(open, newcomer, year, keys)
    if (chosen && !another) return chosen.section
    const names = open.map(({ names, section }) => quote(names.at(-1) ?? section.label))
    const shown = `${names.slice(0, 4).join(', ')}${names.length > 4 ? ', …' : ''}`
    throw new Obstacle(
      sections.length > 0 ? `it is unclear under which heading it goes (${shown})` : 'no list is there',
    )
  }
}

/** Those with the most names that all fit; failing that, the one whose entries alone share a value with it. */
function matching(open: readonly Candidate[], { fields, above }: Newcomer, year: number, keys: Keys): Candidate[] {
  const values = [...fields.keys()].flatMap((label) => valuesOf(fields, label))
  const clues = new Set([...above, ...values].map((text) => keys.of(text)))
  const fits = (name: string): boolean => coversYear(name, year) ?? clues.has(keys.of(name))
  const named = open.filter(({ names }) => names.length > 0 && names.every(fits))
  const most = Math.max(...named.map(({ names }) => names.length))
  if (named.length > 0) return named.filter(({ names }) => names.length === most)
  const own = new Set(tagsOf(fields, keys))
  return open.filter(({ section, shared }) => section.entries.length > 1 && shared.some((tag) => own.has(tag)))
}

function candidatesOf(sections: readonly Section[], keys: Keys): Candidate[] {
  const sharing = (section: Section): number =>
    sections.filter(({ headings }) => headings.join('\n') === section.headings.join('\n')).length
  const all = sections.map((section) => [...section.headings, ...(sharing(section) > 1 ? [section.label] : [])])
  const common = new Set(all[0]?.filter((name) => all.every((names) => names.includes(name))))
  const uniform = sections.map((section) => uniformTags(section, keys))
  const isTelling = (tag: string, own: number): boolean =>
    uniform.every((tags, at) => at === own || (!tags.includes(tag) && tags.some((it) => labelOf(it) === labelOf(tag))))
  return sections.map((section, at) => ({
    section,
    names: sections.length === 1 ? yearHeadings(section) : (all[at] ?? []).filter((name) => name && !common.has(name)),
    shared: (uniform[at] ?? []).filter((tag) => isTelling(tag, at)),
  }))
}

/** A lone list under "2006" is no place for 2007, unless its own entries disregard that heading. */
const yearHeadings = ({ headings, label, entries }: Section): string[] =>
  [...headings.slice(-1), label].filter((name) => entries.every(({ fields }) => coversYear(name, yearIn(fields))))

const tagsOf = (fields: Fields, keys: Keys): string[] =>
  [...fields.keys()].map((label) => `${label} ${keys.ofParts([valuesOf(fields, label)])}`)

const labelOf = (tag: string): string => tag.slice(0, tag.indexOf(' '))

const uniformTags = ({ entries }: Section, keys: Keys): string[] =>
  entries
    .map(({ fields }) => tagsOf(fields, keys))
    .reduce((kept, tags, at) => (at === 0 ? tags : kept.filter((tag) => tags.includes(tag))), [])

function yearIn(fields: Fields): number | undefined {
  const values = ['year', 'date', ...fields.keys()].flatMap((label) => valuesOf(fields, label))
  const year = values.map((value) => YEAR_OR_DATE.exec(value)?.[0]).find(Boolean)
  return year === undefined ? undefined : Number(year)
}

/** Undefined unless both the heading and the record have a year. */
function coversYear(heading: string, year: number | undefined): boolean | undefined {
  const years = heading.normalize('NFKC').match(YEARS)?.map(Number)
  if (!years || !year) return undefined
  return (year >= Math.min(...years) || UP_TO.test(heading)) && (year <= Math.max(...years) || ONWARDS.test(heading))
}
