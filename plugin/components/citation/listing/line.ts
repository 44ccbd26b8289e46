import type { Element } from 'hast'
import { rankOf } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import type { Block } from '../../entries/blocks.ts'
import { columnsOf } from '../../entries/labels.ts'
import { isDated, lookOf } from '../../entries/likeness.ts'
import type { KnownNames } from '../../people/known.ts'
import { likeliest, peopleAt } from '../../people/list.ts'
import { listOptions } from '../authors.ts'
import { isLabel } from '../cues.ts'
import { skipAnnouncement } from '../later-authors.ts'
import { skipLeadIn } from '../lead-in.ts'
import { markedOf } from '../markup.ts'
import { isNumeric, type Phrase, phrasesOf } from '../phrases.ts'
import { isCaptions, isProse, isSectionLabel } from './asides.ts'

/**
 * What a line of a list holds. A `byline` has the authors, and perhaps the venue, but no title; a `citation` goes on
 * from the authors to the title; a `source` begins with a venue or a date; a `label` begins with the name of a field.
 */
export type Role = 'title' | 'byline' | 'citation' | 'source' | 'label' | 'section' | 'aside' | 'other'

/** The belief that it takes for a line to begin with people. */
const CONVINCING = 1
const SHORTEST_TITLE = 12
const LONGEST_TITLE = 250
const LONGEST_PLAIN_VENUE = 3

/** A line of a list, whose role is worked out only if it is asked for. */
export class Line {
  readonly block: Block
  readonly content: Scope
  private readonly scope: Scope
  private readonly known: KnownNames
  private knownRole: Role | undefined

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
  private get elements(): Element[] {
    const { scope, block } = this
    const elements: Element[] = []
    let mark = scope.reading.marks[scope.firstMarkFrom(block.start + 1) - 1]
    for (; mark && mark.index >= scope.firstMark; mark = mark.parent) {
      if (scope.endOf(mark) > block.start) elements.push(mark.element)
    }
    return elements
  }

  /** It gives the authors, with or without a label. */
  get isSigned(): boolean {
    return (
      this.role === 'byline' || (this.role === 'label' && skipAnnouncement(this.content.text.replace('：', ':'), 0) > 0)
    )
  }

  /** Next to a byline that has no other, even a few words, or words that a venue has, are a title. */
  get mayBeTitle(): boolean {
    const { role, content } = this
    if (role === 'title' || role === 'other')
      return (
        columnsOf(content.text) <= LONGEST_TITLE &&
        /\p{L}{2}/u.test(content.text) &&
        !/[(,] ?\d{4}\)?\.?$/.test(content.text)
      )
    return role === 'source' && !isDated(content.text) && !/\d[,:(]/.test(content.text)
  }

  get look(): string {
    return this.elements.map((element) => lookOf({ element })).join(' ')
  }

  /** That of the heading that it is in, or 0. */
  get rank(): number {
    return Math.max(0, ...this.elements.map(rankOf))
  }
}

export const labelOf = ({ text }: Scope): string => /^[^:：]{0,16}?(?= ?[:：])/.exec(text)?.[0] ?? text.slice(0, 16)

function roleOf(line: Scope, known: KnownNames): Role {
  if (isSectionLabel(line.text)) return 'section'
  if (isLabel(labelOf(line))) return 'label'
  if (isCaptions(line)) return 'aside'
  const marked = markedOf(line)
  const { text } = marked
  const start = skipLeadIn(marked)
  const people = likeliest(peopleAt(text, skipAnnouncement(text, start), listOptions(marked, known)))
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

/** Whether phrases say where a work appeared, and have no room for its title. */
function isSource(phrases: readonly Phrase[]): boolean {
  const first = phrases.findIndex((phrase) => !isNumeric(phrase))
  const [head, next] = [phrases[first], phrases[first + 1]]
  if (!head || head.cue === 'journal' || head.cue === 'venue') return true
  if (head.opening.closer || !(isNumeric(next) || /\d$/.test(head.text))) return false
  return head.cue === 'hint' || head.words <= LONGEST_PLAIN_VENUE
}
