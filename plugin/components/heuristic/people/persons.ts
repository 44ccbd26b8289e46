// Decides which of a page's names are its people, and which names belong to one person.

import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy, groupByEach } from '../../../model/collections.ts'
import type { Finding } from '../../component.ts'
import { nameOf, namesAmong, type Run } from '../records/fields.ts'
import type { Line } from '../records/lines.ts'
import { itemOf, type TaggedLine } from '../records/tagger.ts'

/** One person's names, in page order. */
export type Person = [Run, ...Run[]]

const GIVEN_NAME = /first|given|prénom|vorname|^nombre$|^nome$|voornaam|^名$/i
const FAMILY_NAME = /last|family|surname|^nom$|^name$|nachname|apellido|cognome|achternaam|^姓$/i

const lineOf = ([{ phrase }]: Run): Line => phrase.line

/** The people of some lines, in order. */
export function personsIn(lines: readonly TaggedLine[]): Person[] {
  const persons: Person[] = []
  const phrases = lines.flatMap((line) => line.phrases)
  for (const run of withoutCaptions(withoutMentions(namesAmong(phrases, 'name')))) {
    const last = persons.at(-1)
    if (last && (areHalves(last[0], run) || isOtherName(last, run, lines))) last.push(run)
    else persons.push([run])
  }
  return persons
}

/** In a card that has one name as its heading, any other name in that script is only mentioned: a supervisor, say. */
function withoutMentions(names: readonly Run[]): Run[] {
  const headed = names.filter((name) => lineOf(name).rank > 0)
  const inBlock = groupByEach(headed, (name) => lineOf(name).blocks)
  const cards = [...inBlock].filter(([, own]) => own.length === 1).map(([block]) => block)
  // A box is a card only beside others of its kind. A professor's box may well hold the list of the group.
  const families = groupBy(
    cards,
    ({ element }) => `${element.tagName}.${(element.properties.className as string[] | undefined)?.[0]}`,
  )
  const owners = new Map<Mark, Run | undefined>(
    [...families.values()].flatMap((alike) =>
      alike.length > 2 ? alike.map((card) => [card, inBlock.get(card)?.[0]] as const) : [],
    ),
  )
  return names.filter((name) => {
    const owner = lineOf(name)
      .blocks.map((block) => owners.get(block))
      .findLast(Boolean)
    return !owner || owner === name || scriptOf(owner) !== scriptOf(name) || lineOf(name).index < lineOf(owner).index
  })
}

/** A paragraph that only names again those who have entries of their own is the caption of a photograph, or the like. */
function withoutCaptions(names: readonly Run[]): Run[] {
  const byLine = [...groupBy(names, lineOf)]
  const listed = new Set(byLine.flatMap(([, own]) => (own.length === 1 ? own[0][0].phrase.text : [])))
  return byLine.flatMap(([line, own]) => {
    const again = own.filter(([{ phrase }]) => listed.has(phrase.text)).length
    return own.length > 2 && !itemOf(line) && again * 3 >= own.length * 2 ? [] : own
  })
}

const scriptOf = ([{ phrase }]: Run): string =>
  /[一-鿿가-힣]/.test(phrase.text) ? 'han' : /[ぁ-ヿｦ-ﾟ]/.test(phrase.text) ? 'kana' : 'latin'

/** A table may have one column for the given name and one for the family name. */
function areHalves(first: Run, second: Run): boolean {
  const [left, right] = [lineOf(first), lineOf(second)]
  if (!left.cell || !right.cell || right.index !== left.index + 1 || right.cell.column !== left.cell.column + 1)
    return false
  const headers = [left.cell.header, right.cell.header]
  return headers.some((header, at) => GIVEN_NAME.test(header) && FAMILY_NAME.test(headers[1 - at] as string))
}

/** "天瀬 蓮 (Ren Amagase)" is one person. In a list, a name in another script is another person. */
function isOtherName(person: Person, name: Run, lines: readonly TaggedLine[]): boolean {
  if (person.some((other) => scriptOf(other) === scriptOf(name))) return false
  const last = person.at(-1) as Run
  const [from, to] = [lineOf(last).index, lineOf(name).index]
  // On one line, the other name follows at once, and no comma parts the two.
  if (from === to)
    return !/[,、;|]|and/.test(name[0].phrase.opener) && name[0].phrase.start - (last.at(-1)?.phrase.end ?? 0) <= 3
  if (to - from > 2 || last[0].slot === name[0].slot) return false
  // The two must stand closer to each other than to what is around them.
  const gap = Math.max(...lines.slice(from + 1, to + 1).map((line) => line.gap))
  const around = [...lines.slice(Math.max(0, from - 2), from + 1), ...lines.slice(to + 1, to + 4)]
  return around.some((line) => line.gap > gap)
}

/** A person's `name` and each `otherName`. */
export function namesOf([first, ...others]: Person, scope: Scope): Finding[] {
  const [second] = others
  const from = nameOf(first, scope)
  const isSplit = second !== undefined && areHalves(first, second)
  const otherNames = others.slice(Number(isSplit)).map((name) => ({ label: 'otherName', from: nameOf(name, scope) }))
  if (!isSplit) return [{ label: 'name', from }, ...otherNames]
  const halves = [from.value, nameOf(second, scope).value]
  const isInverted = GIVEN_NAME.test(lineOf(second).cell?.header ?? '') && scriptOf(first) === 'latin'
  return [{ label: 'name', from, value: (isInverted ? halves.reverse() : halves).join(' ') }, ...otherNames]
}
