import { knownNames } from '../people/known.ts'
import { peopleAt } from '../people/list.ts'

const LONGEST = 60
const CONVINCING = 1
const NO_NAMES: readonly string[] = []
/** A degree, a post or the name in another script. */
const AFTER_NAME =
  /^(?:$| ?[,，(（/／|｜–—-]| \p{sc=Latin}+,? \p{sc=Latin}+$| ?(?:特任|客員|名誉)?(?:准?教授|講師|助教))/u

/** A line that names one person is the title of an entry, though it stands where a label could. */
export function namesPerson(text: string): boolean {
  if (text === '' || text.length > LONGEST || text.includes('\n')) return false
  const readings = peopleAt(text, 0, { known: knownNames(NO_NAMES), limitFrom: () => text.length, most: 1 })
  return readings.some(({ name }) => name.belief >= CONVINCING && AFTER_NAME.test(text.slice(name.end)))
}
