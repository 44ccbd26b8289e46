import type { Scope } from '../../../html/scope.ts'
import { knownNames } from '../names/known.ts'
import { peopleAt } from '../names/list.ts'

const LONGEST = 60
const CONVINCING = 1
const SAMPLE = 20
const POST = /^(?:\p{sc=Han}{0,4}(?:教授|講師|助教|研究員|秘書)|[BMD]\d)[ :：]+/u
const NO_NAMES: readonly string[] = []
/** A degree, a post or the name in another script. */
const AFTER_NAME =
  /^(?:$| ?[,，(（/／|｜–—-]| \p{sc=Latin}+,? \p{sc=Latin}+$| ?(?:特任|客員|名誉)?(?:准?教授|講師|助教))/u

/** A line that names one person is the title of an entry, though it stands where a label could. */
export function namesPerson(text: string): boolean {
  if (text === '' || text.length > LONGEST || /\n|\d{4}/.test(text)) return false
  const from = POST.exec(text)?.[0].length ?? 0
  const readings = peopleAt(text, from, { known: knownNames(NO_NAMES), limitFrom: () => text.length, most: 2 })
  const names = readings.filter(({ name }) => name.belief >= CONVINCING)
  return names.every(({ count }) => count === 1) && names.some(({ name }) => AFTER_NAME.test(text.slice(name.end)))
}

export const opensWithPerson = ({ text }: Scope): boolean => namesPerson(text.split('\n', 1)[0] as string)

/** Most of several lines are a person each. */
export function listsPeople({ text }: Scope): boolean {
  const lines = text.split(/\n+/, SAMPLE)
  const isMost = (count: number): boolean => count > 2 && count >= 0.55 * lines.length
  return isMost(lines.filter((line) => line.length <= LONGEST).length) && isMost(lines.filter(namesPerson).length)
}
