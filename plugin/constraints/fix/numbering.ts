// Numbers that an author typed before the entries. Other pages may cite them, so they are continued and never changed.
import { cellsOf } from '../../html/elements.ts'
import { Scope } from '../../html/scope.ts'
import type { Entry } from './entry.ts'
import type { Section } from './sections.ts'

/** Such as `[12] `, `(J3) ` or `4. `. */
export const NUMBER = /^\s*(?:([[(（［][A-Z]{0,2}-?)(\d{1,3})([\])）］]\s*)|()(\d{1,3})([.)]\s+|．(?!\d)))/
const NUMBER_IN_CELL = /^([[(（［]?[A-Z]{0,2}-?)(\d{1,3})([\])）］.]?)$/

interface Label {
  readonly open: string
  readonly number: number
  readonly close: string
}

export interface Numbering {
  readonly isDescending: boolean
  /** The entry with the highest number, beside which new ones go. A new section that starts again at 1 has none. */
  readonly highest: Entry | undefined
  /** The labels of so many new entries, in the order of the page. */
  labels(count: number): string[]
}

function labelOf({ unit, layout, fields }: Entry): Label | undefined {
  const element = unit.block?.element
  const [cell] = element?.tagName === 'tr' ? cellsOf(element) : []
  const text = cell ? Scope.of(cell).value : layout.textIn(unit)
  const isField = cell && [...fields.values()].flat().some((node) => node.text === text)
  const match = isField ? undefined : (cell ? NUMBER_IN_CELL : NUMBER).exec(text)
  const [open = '', digits, close = ''] = match?.slice(1).filter((part) => part !== undefined) ?? []
  return digits === undefined ? undefined : { open, number: Number(digits), close }
}

/** Gives a section's numbering, or with `isNew` that of a section modelled on it. Sections may share one. */
export function numberings(sections: readonly Section[]): (section: Section, isNew: boolean) => Numbering | undefined {
  const labels = new Map(sections.flatMap(({ entries }) => entries.map((entry) => [entry, labelOf(entry)] as const)))
  const numberOf = (entry: Entry | undefined): number => (entry && labels.get(entry)?.number) ?? 0
  const markOf = ({ entries }: Section): string | undefined =>
    entries.every((entry) => labels.get(entry)) ? entries[0] && labels.get(entries[0])?.open : undefined
  const shared = new Map<Entry | undefined, Numbering>()
  return (section, isNew) => {
    const model = section.entries[0] && labels.get(section.entries[0])
    if (!model || markOf(section) === undefined) return undefined
    const runs = runsOf(
      sections.filter((other) => markOf(other) === model.open),
      numberOf,
    )
    const run = runs.find((entries) => entries.includes(section.entries[0] as Entry)) ?? []
    const sample = runs.find((entries) => entries.length > 1) ?? run
    const isDescending = numberOf(sample[0]) > numberOf(sample.at(-1))
    const startsAgain = isNew && runs.length > 1 && run.length === section.entries.length
    const highest = startsAgain ? undefined : run.reduce((a, b) => (numberOf(b) > numberOf(a) ? b : a))
    const numbering = (highest && shared.get(highest)) ?? {
      isDescending,
      highest,
      labels: (count: number) =>
        Array.from({ length: count }, (_, at) => {
          return model.open + (numberOf(highest) + (isDescending ? count - at : at + 1)) + model.close
        }),
    }
    shared.set(highest, numbering)
    return numbering
  }
}

/** The numbers go on through the sections until one of them comes again. */
function runsOf(sections: readonly Section[], numberOf: (entry: Entry) => number): Entry[][] {
  const runs: Entry[][] = []
  for (const { entries } of sections) {
    const run = runs.at(-1)
    const used = new Set(run?.map(numberOf))
    if (run && !entries.some((entry) => used.has(numberOf(entry)))) run.push(...entries)
    else runs.push([...entries])
  }
  return runs
}
