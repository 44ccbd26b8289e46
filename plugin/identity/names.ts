// People's names: which part is the family name, and which forms of a name can be one person.
import { surnameLength } from '../components/heuristic/names/dictionary.ts'
import { byCodeUnit } from '../data/order.ts'
import { groupByEach } from '../model/collections.ts'
import { hasEasternLetter, squashed } from './text.ts'

/** A word or an initial of a name. */
interface NamePart {
  readonly letters: string
  /** It stands for any word that begins so, as `T.` and `Th.` do. */
  readonly isShort: boolean
  /** A hyphen ties it to the part before. */
  readonly isTied: boolean
  /** It may be several initials, as the `SG` of `Cho SG` is. */
  readonly mayBeInitials: boolean
}

/** One way to read a name. `Wei Li` has two, since either word may be the family name. */
export interface NameReading {
  /** Without spaces: `vanderberg`. For an Eastern name, the whole name. */
  readonly family: string
  /** The same without its particles: `berg`. */
  readonly bareFamily: string
  readonly given: readonly NamePart[]
  /** The name itself suggests this reading, by its order, a comma or capitals. */
  readonly isLikely: boolean
}

export const LONGEST_NAME = 60
const MOST_PARTS = 8
const TITLES =
  /^(?:(?:prof(?:essor)?|dr|mrs?|ms|assoc|asst)(?:\. ?| ))+|,? Ph\.? ?D\.?$|(?:[准助]?教授|助教|先生|さん|氏)$|[*†‡○◯]/gi
const SUFFIX = /,? (Jr|Sr|II|III|IV)\.?(?=,|$)/
const NAME_CHARACTERS = /^[\p{L}\p{M}\p{Pd} .,'’・·=]+$/u
const PART = /(\p{Pd} ?)?([\p{L}\p{M}'’]+)(\.)?/gu
const PARTICLES = new Set('van von der den de del della di da do dos du la le el al ter ten bin ben'.split(' '))
const JAPANESE_WORD = /^(?:(?:[kgsztdnhbpmr]y?|sh|ch|ts|[jfwy])?[aiueo]|n)+$/
const JAPANESE_FAMILY =
  /(?:yama|[kg]awa|moto|mura|[sz]awa|[sz]aki|[hj]ima|[hwb]ara|uchi|[hb]a(?:ya)?shi|matsu|oka|[dt]a|naka|nabe|[td]o|no|mori|suzuki|mizu|[ai]i|ue)$/
const CHINESE_OR_KOREAN_FAMILY = new Set(
  'wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he lin gao luo lu yu xie kim lee park choi cho'.split(
    ' ',
  ),
)

const withoutTitles = (text: string): string => text.normalize('NFKC').replace(TITLES, '').trim()

function partsOf(text: string): NamePart[] {
  return Array.from(text.matchAll(PART), ([, hyphen, word = '', dot]) => {
    const letters = squashed(word)
    return {
      letters,
      isShort:
        letters.length === 1 || (dot !== undefined && letters.length <= 3 && !CHINESE_OR_KOREAN_FAMILY.has(letters)),
      isTied: hyphen !== undefined,
      mayBeInitials: /^\p{Lu}{2,3}$/u.test(word) && !CHINESE_OR_KOREAN_FAMILY.has(letters),
    }
  })
}

const lettersOf = (parts: readonly NamePart[]): string => parts.map(({ letters }) => letters).join('')

function readingOf(family: readonly NamePart[], given: readonly NamePart[], isLikely: boolean): NameReading {
  // In `Berg, J. van der` the particles follow the given name.
  const end = given.findLastIndex(({ letters }, at) => at === 0 || !PARTICLES.has(letters)) + 1
  const whole = [...given.slice(end), ...family]
  const start = whole.findIndex(({ letters }, at) => at === whole.length - 1 || !PARTICLES.has(letters))
  return { family: lettersOf(whole), bareFamily: lettersOf(whole.slice(start)), given: given.slice(0, end), isLikely }
}

/** Every way to read a text as a name. There is none for a text that cannot be one. */
export function readingsOf(text: string): NameReading[] {
  if (text.length > LONGEST_NAME) return []
  const name = withoutTitles(text).replace(SUFFIX, '').replace(/,$/, '')
  if (!NAME_CHARACTERS.test(name)) return []
  if (hasEasternLetter(name)) {
    const words = name.split(/[ ,・·=]+/)
    const orders = words.length === 2 ? [words, words.toReversed()] : [words]
    return orders.map((order, at) => readingOf(partsOf(order.join('')), [], at === 0))
  }
  const [parts = [], afterComma, another] = name.split(',').map(partsOf)
  if (another || parts.length === 0 || parts.length > MOST_PARTS) return []
  if (afterComma || parts.length === 1) return [readingOf(parts, afterComma ?? [], true)]
  const order = orderOf(name, parts)
  const readings: NameReading[] = []
  for (let at = 1; at < parts.length; at++) {
    const [head, tail] = [parts.slice(0, at), parts.slice(at)]
    if (tail[0]?.isTied) continue
    if (tail.some(isWord) && isWord(tail[0])) readings.push(readingOf(tail, head, order !== 'family-first'))
    if (head.every(isWord)) readings.push(readingOf(head, tail, order !== 'given-first'))
  }
  return readings
}

const isWord = (part: NamePart | undefined): boolean => part !== undefined && part.letters.length > 1

const FAMILY_IN_CAPITALS = /^((?:\p{Lu}[\p{Lu}'’-]+ )+)(\p{Lu}\p{Ll}.*)$/u
const INITIALS_LAST = /^(.*\p{L}{2}\.?) ((?:\p{Lu}(?![\p{L}'’])[-. ]*)+|(?<=\p{Ll} )\p{Lu}{2,3}\.?)$/u

/** `YAMADA Taro` and `Yamada T` put the family name first. `Yamada Taro` and `Wang Xiaoming` may do so. */
function orderOf(name: string, parts: readonly NamePart[]): 'family-first' | 'given-first' | 'either' {
  const [first, second] = parts as [NamePart, NamePart]
  const last = parts.at(-1) as NamePart
  if (first.isShort || (first.mayBeInitials && !last.isShort && !last.mayBeInitials)) return 'given-first'
  if (FAMILY_IN_CAPITALS.test(name) || !isWord(last)) return 'family-first'
  if (last.mayBeInitials) return /[aeiou]/.test(last.letters) ? 'either' : 'family-first'
  const isJapanese = parts.length === 2 && parts.every(({ letters }) => JAPANESE_WORD.test(letters))
  const isChinese = CHINESE_OR_KOREAN_FAMILY.has(first.letters) && !CHINESE_OR_KOREAN_FAMILY.has(last.letters)
  const mayLead = isChinese || (isJapanese && JAPANESE_FAMILY.test(first.letters))
  return mayLead && !second.isShort ? 'either' : 'given-first'
}

/** Whether two readings can be one person's: `J. van der Berg` and `Jan Berg`, but not `Jos Berg` and `Jan Berg`. */
function readingsFit(form: NameReading, full: NameReading): boolean {
  const isFamily = form.family === full.family || form.family === full.bareFamily || form.bareFamily === full.family
  if (!isFamily || form.given.length === 0 || full.given.length === 0)
    return isFamily && form.given.length === full.given.length
  if (lettersOf(form.given) === lettersOf(full.given)) return true
  return givenForms(form).some((a) => givenForms(full).some((b) => givenNamesFit(a, b, full.family)))
}

/** The given names as written, and with `SG` taken as `S. G.` */
function givenForms({ given }: NameReading): (readonly NamePart[])[] {
  if (!given.some(({ mayBeInitials }) => mayBeInitials)) return [given]
  const initials = (part: NamePart): NamePart[] =>
    Array.from(part.letters, (letters) => ({ ...part, letters, isShort: true }))
  return [given, given.flatMap((part) => (part.mayBeInitials ? initials(part) : part))]
}

function givenNamesFit(a: readonly NamePart[], b: readonly NamePart[], family: string): boolean {
  if (a.length > b.length) return givenNamesFit(b, a, family)
  const begins = (short: NamePart, long: NamePart): boolean => short.isShort && long.letters.startsWith(short.letters)
  const fits = (x: NamePart, y: NamePart): boolean => x.letters === y.letters || begins(x, y) || begins(y, x)
  if (!a.every((part, at) => fits(part, b[at] as NamePart))) return false
  const [last, extra] = [a.at(-1) as NamePart, b[a.length]]
  if (!extra || last.isShort) return true
  // `S.-G.` can be short for `Sunggwi`, but `Sung-Gwi` is not `Sung`.
  const areInitials = extra.isShort && b[a.length - 1]?.isShort
  if (areInitials && last.letters.includes(extra.letters, 2)) return true
  // A middle name is often left out. Japanese people have none, and the `K. M.` of `K. M. Lee` is one name.
  const isJapanese = JAPANESE_WORD.test(last.letters) && JAPANESE_WORD.test(family) && JAPANESE_FAMILY.test(family)
  return !extra.isTied && !isJapanese && !(areInitials && CHINESE_OR_KOREAN_FAMILY.has(family))
}

/** Whether some reading of one name fits a likely reading of the other. */
export const someReadingsFit = (a: readonly NameReading[], b: readonly NameReading[]): boolean =>
  a.some((x) => b.some((y) => (x.isLikely || y.isLikely) && isOrderFree(x, y) && readingsFit(x, y)))

/** `Yamada Taro` is `Taro Yamada`, but `L. Wei` is not `Wei Li`: beside an initial, only the likely reading counts. */
const isOrderFree = (x: NameReading, y: NameReading): boolean =>
  (x.isLikely && y.isLikely) || ![x, y].some(({ given }) => given[0]?.isShort)

/** Whether two texts can be forms of one person's name. */
export const couldBeOnePerson = (a: string, b: string): boolean => someReadingsFit(readingsOf(a), readingsOf(b))

/**
 * The sets of names that are probably one person, each with its fullest form first. A form that fits two people is in
 * none.
 */
export function probablyOnePerson(names: Iterable<string>): string[][] {
  const fullestFirst = [...new Set(names)].sort((a, b) => squashed(b).length - squashed(a).length || byCodeUnit(a, b))
  const people = new Map<string, { readings: NameReading[]; names: string[] }[]>()
  const found: string[][] = []
  for (const name of fullestFirst) {
    const readings = readingsOf(name)
    const byBlock = groupByEach(readings, (reading) => [blockOf(reading)])
    const nearby = new Set([...byBlock.keys()].flatMap((block) => people.get(block) ?? []))
    const [only, another] = [...nearby].filter((person) => someReadingsFit(readings, person.readings))
    if (only && !another) only.names.push(name)
    if (only) continue
    const person = { readings, names: [name] }
    found.push(person.names)
    for (const block of byBlock.keys()) people.set(block, [...(people.get(block) ?? []), person])
  }
  return found.filter((forms) => forms.length > 1)
}

/** A string that all the readings that can fit each other share. */
export const blockOf = ({ bareFamily, given }: NameReading): string =>
  `${bareFamily.slice(-4)} ${given[0]?.letters[0] ?? ''}`

/** A name in the parts that BibTeX and citation styles need. `given` is empty for a name of one word. */
export interface SplitName {
  readonly family: string
  readonly given: string
  /** Such as `Jr`. */
  readonly suffix?: string
}

/** `Jan van der Berg`, `van der Berg, Jan` and `VAN DER BERG Jan` all have the given name `Jan`; `山田太郎` has `太郎`. */
export function splitName(text: string): SplitName {
  const whole = withoutTitles(text) || text
  const suffix = SUFFIX.exec(whole)?.[1]
  const [family, given = ''] = familyAndGiven(whole.replace(SUFFIX, '')).map((part) => part.trim())
  return { family: family || text, given, ...(suffix && { suffix }) }
}

function familyAndGiven(name: string): string[] {
  if (name.includes(',')) return [name.slice(0, name.indexOf(',')), name.slice(name.indexOf(',') + 1)]
  if (hasEasternLetter(name)) {
    // A foreign name in katakana keeps its own order: `オダ・クイル`.
    const foreign = /^(.+)[・·=](.+)$/.exec(name)
    if (foreign) return [foreign[2] as string, foreign[1] as string]
    const length = name.includes(' ') ? name.indexOf(' ') : surnameLength(name) || name.length
    return [name.slice(0, length), name.slice(length)]
  }
  const parts = partsOf(name)
  const isFamilyFirst = parts.length > 1 && (orderOf(name, parts) === 'family-first' || parts.at(-1)?.mayBeInitials)
  const familyFirst = isFamilyFirst && (FAMILY_IN_CAPITALS.exec(name) ?? INITIALS_LAST.exec(name))
  if (familyFirst) return familyFirst.slice(1)
  const words = name.replace(/\.(?=\p{L}{2})/gu, '. ').split(/ +/)
  const particle = words.findIndex((word, at) => at > 0 && PARTICLES.has(word.toLowerCase()))
  const start = particle < 0 ? words.length - 1 : particle
  return [words.slice(start).join(' '), words.slice(0, start).join(' ')]
}
