import type { Scope } from '../../html/scope.ts'
import { quote } from '../../model/wording.ts'
import { stepsOf } from '../people/list.ts'
import type { Analysis, Reading } from './readings.ts'
import { rangeOf } from './title.ts'
import { DOUBT } from './weights.ts'

const ADVICE = 'Put the title in `<cite>` to settle it.'

/** Why the best reading of an entry may be wrong, as a warning; undefined if there is no cause to think so. */
export function doubtOf({ text, phrases, readings }: Analysis, scope: Scope): string | undefined {
  const [best, rival] = readings
  if (!best) return `Cannot split ${quote(scope.text)} into authors and title, so all of it is the title. ${ADVICE}`
  const titleOf = ({ title }: Reading): string => {
    const { start, end } = rangeOf(title, phrases, text)
    return quote(scope.text.slice(start, end))
  }
  if (rival && best.score - rival.score < DOUBT.lead && titleOf(rival) !== titleOf(best)) {
    return `Read the title of ${quote(scope.text)} as ${titleOf(best)}, but it could be ${titleOf(rival)}. ${ADVICE}`
  }
  if (rival && best.score - rival.score < DOUBT.lead && rival.authors?.people.count !== best.authors?.people.count) {
    const authors = best.authors
      ? `as ${quote(scope.text.slice(best.authors.start, best.authors.end))}`
      : 'as not given'
    return `Read the authors of ${titleOf(best)} ${authors}, on little evidence. Add their names to \`names\` to settle it.`
  }
  if (best.score < DOUBT.score)
    return `Read the title of ${quote(scope.text)} as ${titleOf(best)}, on little evidence. ${ADVICE}`
  const odd = best.authors && stepsOf(best.authors.people).find(({ name }) => name.belief < -2)?.name
  if (!odd) return undefined
  const name = quote(scope.text.slice(odd.start, odd.end))
  return `Read ${name} as an author of ${titleOf(best)}, but it does not look like a name. If it is one, add it to \`names\`.`
}
