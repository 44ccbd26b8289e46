import type { Scope } from '../../html/scope.ts'
import type { Range } from '../../model/origin.ts'
import { quote } from '../../model/wording.ts'
import { stepsOf } from '../people/list.ts'
import { endAt } from '../people/name.ts'
import type { Reading } from './candidates.ts'
import { namesLeftOut, wordsLeftOut } from './left-out.ts'
import { isNumeric, type Phrase } from './phrases.ts'
import type { Analysis } from './readings.ts'
import { rangeOf } from './title-range.ts'
import { DOUBT } from './weights.ts'

/** It begins as the rest of a list of names would. */
const INITIALS_AND_NAME =
  /(?:\p{Lu}\. ?){1,3}(?:\p{Lu}\p{Ll}|\p{Lu}\.)|(?:&|and|the) \p{Lu}|\p{L}+ \p{Lu}\p{Ll}+, \p{Lu}\./uy
const ADVICE = 'Put the title in `<cite>` to settle it.'

export const cannotSplit = (scope: Scope): string =>
  `Cannot find a title in ${quote(scope.text)}, so all of it is the title. ${ADVICE}`

/** Why the best reading of an entry may be wrong, as a warning; undefined if there is no cause to think so. */
export function doubtOf(best: Reading, analysis: Analysis, scope: Scope): string | undefined {
  const { text, phrases, readings } = analysis
  const quoted = ({ start, end }: Range): string => quote(scope.text.slice(start, end))
  const titleOf = ({ title }: Reading): string => quoted(rangeOf(title, phrases, text))
  const { authors, title } = best
  const head = phrases[title.first] as Phrase
  const rival = readings.find((other) => other !== best && best.score - other.score < DOUBT.lead)

  if (rival && titleOf(rival) !== titleOf(best))
    return `Read the title of ${quote(scope.text)} as ${titleOf(best)}, but it could be ${titleOf(rival)}. ${ADVICE}`
  const isLikeVenue = title.setting === '' && head.cue === 'venue' && title.score < DOUBT.venueTitle
  const isLikeName = title.setting === '' && endAt(INITIALS_AND_NAME, text, head.start) > head.start
  // Where no mark ends the names, none may end the title either.
  const holdsVenue =
    title.setting === '' &&
    authors !== undefined &&
    head.before === ' ' &&
    phrases.slice(title.last + 1).every(isNumeric)
  const isNamed = title.setting === 'cite' || phrases[title.first - 1]?.cue === 'label'
  if (
    !isNamed &&
    (best.score < DOUBT.score || (authors && best.passed < DOUBT.passed) || isLikeVenue || isLikeName || holdsVenue)
  )
    return `Read the title of ${quote(scope.text)} as ${titleOf(best)}, on little evidence. ${ADVICE}`
  const left = isNamed ? undefined : wordsLeftOut(best, phrases)
  if (left)
    return `Read the title of ${quote(scope.text)} as ${titleOf(best)}, which leaves out ${quoted(left)}. ${ADVICE}`
  const person = namesLeftOut(best, analysis)
  if (person)
    return `Read the authors of ${titleOf(best)} without ${quoted(person)}. If that is a name, add it to \`names\`.`
  if (rival && rival.authors?.people.count !== authors?.people.count) {
    const reading = authors ? quoted(authors) : 'not given'
    return `Read the authors of ${titleOf(best)} as ${reading}, on little evidence. Add their names to \`names\` to settle it.`
  }
  const odd = authors && stepsOf(authors.people).find(({ name }) => name.belief < DOUBT.name)?.name
  if (!odd) return undefined
  return `Read ${quoted(odd)} as an author of ${titleOf(best)}, but it does not look like a name. If it is one, add it to \`names\`.`
}
