import { rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import type { Range } from '../../../model/origin.ts'
import { listOptions } from '../citation/authors.ts'
import { isLabel } from '../citation/cues.ts'
import { isSource } from '../citation/ending.ts'
import { skipAnnouncement } from '../citation/later-authors.ts'
import { skipLeadIn } from '../citation/lead-in.ts'
import { markedOf } from '../citation/markup.ts'
import { phrasesOf } from '../citation/phrases.ts'
import type { Block } from '../entries/blocks.ts'
import { columnsOf } from '../entries/labels.ts'
import { isDated, lookOf } from '../entries/likeness.ts'
import { isSectionLabel } from '../entries/sections.ts'
import type { KnownNames } from '../names/known.ts'
import { likeliest, peopleAt } from '../names/list.ts'
import { isCaptions, isProse } from './asides.ts'

/**
 * What a line of a list holds. A `byline` has the authors, and perhaps the venue, but no title; a `citation` goes on
 * from the authors to the title; a `source` begins with a venue or a date; a `label` begins with the name of a field.
 */
export type Role = 'title' | 'byline' | 'citation' | 'source' | 'label' | 'section' | 'aside' | 'other'

/** The belief that it takes for a line to begin with people. */
const CONVINCING = 1
export const SHORTEST_CITATION = 32
const GOES_ON_TO_COAUTHORS = /[^ .,]{2}[.,?] (?:[jJ]oint (?:work )?with|With) [^a-z]/
const SHORTEST_TITLE = 12
const LONGEST_TITLE = 250

/** A line of a list, whose role is worked out only if it is asked for. */
export class Line {
  readonly block: Block
  readonly content: Scope
  private readonly scope: Scope
  private readonly known: KnownNames
  private knownRole: Role | undefined
  private knownLook: string | undefined = undefined
  private knownRank: number | undefined = undefined

  constructor(scope: Scope, block: Block, known: KnownNames, role?: Role) {
    this.knownRole = role
    this.scope = scope
    this.block = block
    this.content = block.content()
    this.known = known
  }

  get role(): Role {
    this.knownRole ??= roleOf(this.content, this.known)
    return this.knownRole
  }

  /** The elements around its first character, innermost first. */
  private get marks(): Mark[] {
    const { scope, block } = this
    const marks: Mark[] = []
    let mark = scope.reading.marks[scope.firstMarkFrom(block.start + 1) - 1]
    for (; mark && mark.index >= scope.firstMark; mark = mark.parent) {
      if (scope.endOf(mark) > block.start) marks.push(mark)
    }
    return marks
  }

  /** The smallest element that holds it and a later line. */
  boxWith({ block }: Line): Range | undefined {
    const { scope } = this
    const box = this.marks.find((mark) => scope.endOf(mark) >= block.end)
    return box && { start: scope.startOf(box), end: scope.endOf(box) }
  }

  /** It gives the authors, with or without a label. */
  get isSigned(): boolean {
    return (
      this.role === 'byline' || (this.role === 'label' && skipAnnouncement(this.content.text.replace('：', ':'), 0) > 0)
    )
  }

  get isOnlyNames(): boolean {
    return this.role === 'byline' && !isDated(this.content.text)
  }

  /** Next to a byline that has no other, even a few words, or words that a venue has, are a title. */
  get mayBeTitle(): boolean {
    const { role } = this
    const { text } = this.content
    if (role === 'source') return (this.rank > 0 || !isDated(text)) && !/\d[,:(]/.test(text)
    if (role !== 'title' && role !== 'other') return false
    const isWords = columnsOf(text) <= LONGEST_TITLE && /\p{L}{2}/u.test(text)
    return isWords && (this.rank > 0 || !/[(,] ?\d{4}\)?\.?$/.test(text))
  }

  get look(): string {
    this.knownLook ??= this.marks.map(lookOf).join(' ')
    return this.knownLook
  }

  /** That of the heading that it is in, or 0. */
  get rank(): number {
    this.knownRank ??= Math.max(0, ...this.marks.map(({ element }) => rankOf(element)))
    return this.knownRank
  }
}

export const labelOf = ({ text }: Scope): string => /^[^:：]{0,16}?(?= ?[:：])/.exec(text)?.[0] ?? text.slice(0, 16)

function roleOf(line: Scope, known: KnownNames): Role {
  if (isSectionLabel(line.text)) return 'section'
  if (isLabel(labelOf(line))) return 'label'
  if (isCaptions(line)) return 'aside'
  const marked = markedOf(line)
  const { text } = marked
  if (GOES_ON_TO_COAUTHORS.test(text) && !/\d[,:(] ?\d/.test(text)) return 'citation'
  const start = skipLeadIn(marked)
  const people = likeliest(
    peopleAt(text, skipAnnouncement(text, start + Number(text[start] === '(')), listOptions(marked, known)),
  )
  if (people && people.belief >= CONVINCING && (people.gap.isClean || people.count > 1)) {
    const rest = phrasesOf(text, people.gap.end, [])
    if (isSource(rest)) return 'byline'
    if (people.count > 1 || people.name.belief > CONVINCING) return 'citation'
  }
  if (isProse(line)) return 'aside'
  if (isSource(phrasesOf(text, start, []))) return 'source'
  const columns = columnsOf(text)
  return columns >= SHORTEST_TITLE && columns <= LONGEST_TITLE && !endsInDate(text) ? 'title' : 'other'
}

/** A year early in a line may be a word of its title. */
const endsInDate = (text: string): boolean => isDated(text) && /[,.(，（、]/.test(text)
