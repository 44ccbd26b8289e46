import { commonness } from './common-words.ts'
import { gapAfter } from './gaps.ts'
import { matchesAt, type People, textAt } from './name.ts'

const SURNAME = "(?:(?:v[ao]n|de[nr]?) ){0,2}\\p{Lu}['’]?\\p{L}*\\p{Ll}(?:-\\p{Lu}\\p{Ll}+)?"
const MARK = '[*†]{0,2}'
/** Without "and", only an odd number shows that they are not pairs of a surname and a given name. */
const SURNAMES = new RegExp(
  `(?=[^ ]{2,24}(?:,| and| &) )${SURNAME}${MARK}(?:(?:, ${SURNAME}${MARK}){0,12},? (?:and|&) ${SURNAME}${MARK}(?![\\p{L}-]| \\p{L}|, \\p{Lu}(?:\\p{L}* and |\\p{L}*[.,:]| ?\\p{Lu}|\\p{L}* (?:\\(|\\p{Lu}\\.)))|(?:(?:, ${SURNAME}${MARK}){2}){1,6}(?=:|\\n|[.,]? \\(\\d{4}\\)| [·|]))`,
  'uy',
)
const EACH = new RegExp(SURNAME, 'gu')
/** The end of `Quill, Oda and Sarro, Pim`. */
const GIVEN_NAME = /, \p{Lu}\p{Ll}+(?![\p{L} ]\p{Ll})/uy
const BELIEF = 1.5

/** People who are given by their surnames alone, as in `Imai, Ruiz and Berg`. */
export function surnamesAt(text: string, at: number): People | undefined {
  const written = textAt(SURNAMES, text, at)
  if (written === '') return undefined
  let people: People | undefined
  let common = 0
  for (const { 0: word, index } of written.matchAll(EACH)) {
    const [start, end, count] = [at + index, at + index + word.length, (people?.count ?? 0) + 1]
    const name = { start, end, form: 'lone', belief: BELIEF } as const
    people = { name, gap: gapAfter(text, end), before: people, count, belief: count * BELIEF }
    common += commonness(word)
  }
  if (!people || common >= people.count / 5) return undefined
  const areInverted = people.count % 2 === 1 && matchesAt(GIVEN_NAME, text, people.gap.end)
  return areInverted ? undefined : people
}
