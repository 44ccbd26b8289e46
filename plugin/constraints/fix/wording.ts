import { Scope } from '../../html/scope.ts'
import { groupBy } from '../../model/group.ts'
import { namesOf } from '../options.ts'
import { rowContents } from './cells.ts'
import { itemContents, type Nodes } from './content.ts'
import { type Entry, writtenFields } from './entry.ts'
import { written } from './inline.ts'
import type { Newcomer } from './newcomer.ts'
import type { Numbering } from './numbering.ts'
import { Obstacle } from './obstacle.ts'
import type { Section } from './sections.ts'
import type { Contents, Slot } from './slot.ts'
import type { Target } from './source.ts'

/** One way to write an entry. */
export interface Wording {
  readonly contents: Contents
  /** What a reader should then see. */
  readonly text: string
}

/** Where in its section an entry goes. */
export interface Opening {
  readonly slot: Slot
  /** Of the entry that it goes before. */
  readonly index: number
  readonly numbering: Numbering | undefined
}

const MOST_MODELS = 20

/** The ways to write a newcomer there, best first. Throws an `Obstacle` if there is none. */
export function wordingsOf(newcomer: Newcomer, section: Section, opening: Opening, target: Target): Wording[] {
  const all = contentsOf(newcomer, section, opening, target).flatMap((cells) => {
    const text = cells.map((cell) => Scope.of(cell).value).join(' ')
    return opening.slot.syntaxes.map((syntax) => ({ text, contents: cells.map((cell) => written(cell, syntax)) }))
  })
  return Array.from(groupBy(all, ({ contents }) => contents.join('\n')).values(), ([first]) => first)
}

function contentsOf(newcomer: Newcomer, { entries }: Section, opening: Opening, { layout, page }: Target): Nodes[][] {
  const { slot, index, numbering } = opening
  const neighbour = entries[Math.max(0, index - 1)]
  const lacking = (entry: Entry | undefined): string[] =>
    entry ? [...writtenFields(entry).keys()].filter((label) => !newcomer.fields.has(label)) : []
  let contents: Nodes[][]
  if (slot.model?.element.tagName === 'tr') {
    const rows = rowContents(newcomer, slot.model, neighbour ? writtenFields(neighbour) : new Map(), layout, page)
    contents = numbering ? rows.map((cells) => cells.with(0, [])) : rows
  } else {
    // The neighbour may have an optional field that the newcomer lacks.
    const model = [neighbour, ...entries.slice(0, MOST_MODELS)].find((entry) => lacking(entry).length === 0)
    contents = itemContents(newcomer, model ?? neighbour, page).map((content) => [content])
  }
  if (contents.length > 0) return contents
  throw new Obstacle(
    lacking(neighbour).length > 0
      ? `the list's entries have ${namesOf(lacking(neighbour))}, which this record does not give`
      : "it cannot be written in the form of the list's entries",
  )
}
