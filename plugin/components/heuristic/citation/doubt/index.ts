import type { Scope } from '../../../../html/scope.ts'
import type { Range } from '../../../../model/origin.ts'
import { quote } from '../../../../model/wording.ts'
import type { KnownNames } from '../../names/known.ts'
import type { Reading } from '../candidates.ts'
import { isWithin } from '../markup.ts'
import type { Ranking } from '../style.ts'
import { rangeOf } from '../title-range.ts'
import { AUTHOR_SIGNS } from './author-signs.ts'
import { type Complaint, opennessOf, type Sign, type Suspect, suspectOf } from './suspect.ts'
import { rivalOf, TITLE_SIGNS } from './title-signs.ts'

interface Seen {
  readonly weight: number
  readonly complaint: Complaint
  readonly place: Range | undefined
}

const [AGAINST_TITLE, AGAINST_AUTHORS] = [Object.values(TITLE_SIGNS), Object.values(AUTHOR_SIGNS)]
/** A reading is doubtful when the weights of its signs add up to this. */
const DOUBTFUL = 2.4
const ADVICE = 'Put the title in `<cite>` to settle it.'
const AUTHORS_ADVICE = 'Add the authors to `names`, and put the title in `<cite>`, to settle it.'

export const cannotSplit = (scope: Scope): string =>
  `Cannot find a title in ${quote(scope.text)}, so all of it is the title. ${ADVICE}`

/** Why the best reading of an entry may be wrong, as a warning; undefined if there is too little cause to think so. */
export function doubtOf(best: Reading, entry: Ranking, scope: Scope, known: KnownNames): string | undefined {
  const suspect = suspectOf(best, entry)
  const seen = [...signsIn(suspect, AGAINST_TITLE, opennessOf(suspect)), ...signsIn(suspect, AGAINST_AUTHORS, 1)]
  const open = isSettled(suspect, known) ? seen.filter(({ complaint }) => complaint === 'merged') : seen
  if (open.reduce((sum, { weight }) => sum + weight, 0) < DOUBTFUL) return undefined
  return warningOf(open.sort((a, b) => b.weight - a.weight)[0] as Seen, suspect, scope)
}

/** The site has done all that the warnings ask, so that a reading which is right can be rid of them. */
const isSettled = ({ names, entry, head }: Suspect, known: KnownNames): boolean =>
  isWithin('cite', head, entry) && names.every(({ start, end }) => known.covers(entry.text.slice(start, end)))

function signsIn(suspect: Suspect, signs: readonly Sign[], share: number): Seen[] {
  const seen: Seen[] = []
  for (const sign of share > 0 ? signs : []) {
    const found = sign[2](suspect)
    if (!found) continue
    const weight = sign[0] * share * (typeof found === 'number' ? found : 1)
    seen.push({ weight, complaint: sign[1], place: typeof found === 'object' ? found : undefined })
  }
  return seen
}

function warningOf({ complaint, place }: Seen, suspect: Suspect, scope: Scope): string {
  const { entry, best, authors } = suspect
  const quoted = (range: Range | undefined): string => quote(scope.text.slice(range?.start, range?.end))
  const titleOf = ({ title }: Reading): string => quoted(rangeOf(title, entry.phrases, entry.text))
  const [whole, title] = [quote(scope.text), titleOf(best)]
  switch (complaint) {
    case 'rival':
      return `Read the title of ${whole} as ${title}, but it could be ${titleOf(rivalOf(suspect) ?? best)}. ${ADVICE}`
    case 'title':
      return `Read the title of ${whole} as ${title}, on little evidence. ${ADVICE}`
    case 'wordsLeftOut':
      return `Read the title of ${whole} as ${title}, which leaves out ${quoted(place)}. ${ADVICE}`
    case 'authors':
      return `Read the authors of ${title} as ${authors ? quoted(authors) : 'not given'}, on little evidence. ${AUTHORS_ADVICE}`
    case 'nameLeftOut':
      return `Read the authors of ${title} without ${quoted(place)}. ${AUTHORS_ADVICE}`
    case 'oddName':
      return `Read ${quoted(place)} as an author of ${title}, but it does not look like a name. ${AUTHORS_ADVICE}`
    case 'merged':
      return `Read ${whole} as one work, but it could be several. Give each an element of its own, such as \`<li>\`.`
  }
}
