import { type ListOptions, likeliest, peopleAt, stepsOf } from '../names/list.ts'
import { anyOf, either, endAt, matchesAt, type People } from '../names/name.ts'
import type { Authors } from './authors.ts'
import { cueOf, isCity, isCountry, isDate } from './cues.ts'
import type { Marked } from './markup.ts'
import { isNumeric, type Phrase } from './phrases.ts'
import { AUTHORS } from './weights.ts'

const PHRASES_SEARCHED = 16
const TOGETHER = anyOf(`
  [jJ]oint(?:ly)?(?:_work)? (?:[cC]o-?)?(?:authored|written|edited)(?=_with) [cC]o-?authored [iI]n_collaboration
  [tT]ogether [zZ]us(?:ammen|\\.) [gG]emeinsam (?:\\S+_)?commune? en_collaboration
`)
const ANNOUNCEMENT = new RegExp(
  either(
    `(?:${TOGETHER} )?(?:[wW]ith|w/|(?:j\\. ?)?w\\.|[bB]y|[mM]it|avec|con):? `,
    /(?:(?:[cC]o-?)?[aA]uthors?|共著者?|Aut(?:or|eur)\(?(?:e?s|en|i)?\)?|著者名?|発表者|講演者|発明者)(?: ?:\s?|\n)/,
    /[cC]o-?(?:authors?|editors?) /,
    /[与與](?=.{2,40}合[作著])/,
  ),
  'y',
)

/** Past "with", "by" or a label that introduces people. */
export const skipAnnouncement = (text: string, at: number): number => endAt(ANNOUNCEMENT, text, at)

const JOINTLY = /との?共/
const OF_THE_VENUE = /(?:\b[iI]n:?|\b(?:[eE]d(?:s|ited)?|[tT]rans(?:lated)?|[hH]rsg|[hH]g|[dD]ir)\.?) ?$/
const EDITORS = /\b(?:[eE]ds?|[eE]ditors?|Hrsg|Hgg?|dir)\b|[編编]|監修/

const DATE = /[.,]? ?\(?\d{4}/y
const SHORTENED_JOURNAL = /J\. \p{Lu}\p{Ll}+\.(?: \p{Lu}\p{Ll}{1,4}\.){0,3}(?:,| \(?\d)/uy
const VOLUME = /[.,]? ?(?:\d{1,3}(?:[,:(]| \()|[vV]ol\b|第?\d+巻)/y
const SURNAME_FOLLOWS = /(?<=(?:with|by) \S+ \S\.) \p{Lu}\p{Ll}/uy
const VENUE_PEOPLE = /\b(?:ed|trans)\.? $/i

/** Lists of people that begin further on: after a title, a date or a venue. */
export function laterAuthors({ text, spans }: Marked, phrases: readonly Phrase[], options: ListOptions): Authors[] {
  const found: Authors[] = []
  let covered = 0
  // After a title, `Ana M.` before a word is the beginning of a name.
  const isWhole = ({ name, before }: People): boolean =>
    before !== undefined || name.form !== 'compact' || !matchesAt(SURNAME_FOLLOWS, text, name.end)
  for (const phrase of phrases.slice(0, PHRASES_SEARCHED)) {
    if (phrase.start < covered) continue
    const before = text.slice(Math.max(0, phrase.start - 12), phrase.start)
    if (phrase.text.startsWith('by ') && VENUE_PEOPLE.test(before)) break
    const start = skipAnnouncement(text, phrase.start)
    const mayBeName =
      (phrase !== phrases[0] || JOINTLY.test(phrase.text)) &&
      (phrase.cue === 'words' || phrase.cue === 'hint' || /^\p{Lu}\b(?!\. )/u.test(phrase.text))
    if (start === phrase.start && !mayBeName) continue
    const isMarkedOut = start > phrase.start && phrase.before !== ' '
    const people = likeliest(withoutVenues(peopleAt(text, start, options), text).filter(isWhole))
    if (!people || (!isMarkedOut && (stepsOf(people)[0] as People).belief <= -1)) continue

    const { end } = people.gap
    const role = text.slice(people.name.end, end)
    const isAnnounced = isMarkedOut || JOINTLY.test(role)
    const isOwnLine = phrase.before.includes('\n') && endsLine(end, text, phrases)
    if (phrase.cue === 'hint' && people.count === 1 && people.name.form === 'eastern' && !isOwnLine && !isAnnounced)
      continue
    // A lone surname that closes a bracket is a place: `（2019年9月，富山）`.
    if (!isAnnounced && people.count === 1 && people.belief <= 1 && text[end] === ')') continue
    const areEditors = OF_THE_VENUE.test(before) || (!isAnnounced && EDITORS.test(role) && !matchesAt(DATE, text, end))
    const score =
      Math.min(people.belief, AUTHORS.mostBelief) +
      (isAnnounced ? AUTHORS.announced : 0) +
      (isOwnLine ? AUTHORS.ownLine : 0) +
      (spans.some((span) => span.role === 'authors' && span.start === phrase.start) ? AUTHORS.inNamedElement : 0) +
      (areEditors ? AUTHORS.editorsOfVenue : 0) +
      (start === phrase.start && isInPlaceOfVenue(people, phrases) ? AUTHORS.inPlaceOfVenue : 0)
    if (score <= 0.5 && people.belief <= 2) continue
    found.push({ people, start: phrase.start, end, score, isAnnounced })
    // A bare "with" may be a word of the title, and the real list may begin further on.
    if (phrase.before !== ' ') covered = end
  }
  return found
}

/** Whether nothing but captions such as `PDF` follow an offset on its line. */
function endsLine(at: number, text: string, phrases: readonly Phrase[]): boolean {
  if (/^[.,;: ]*(?:\n|$)/.test(text.slice(at, at + 4))) return true
  const next = phrases.find(({ start }) => start >= at)
  return (
    next?.cue === 'detail' && next.start - at <= 2 && /^ [[(]?[A-Za-z]+\b(?!\.? ?\d)/.test(text.slice(at, next.end + 3))
  )
}

const WITH = /^(?!by|By).{0,28}?\b(?:[wW]ith|mit|avec)(?: |$)|との?共/

/** Whether a list names only those who worked with the author. */
export const areCoauthors = ({ start, end, isAnnounced }: Authors, text: string): boolean =>
  isAnnounced && WITH.test(text.slice(start, end))

/** The co-authors that an entry adds after its title, as in `(with A. Ruiz)`, to the author that it begins with. */
export function coauthorsIn(rest: readonly Phrase[], marked: Marked, options: ListOptions): Authors | undefined {
  const from = rest.findIndex((phrase) => phrase.before.trim() !== '' && WITH.test(phrase.text))
  if (from < 0) return undefined
  const lists = laterAuthors(marked, rest.slice(Math.max(0, from - 1)), options)
  return lists.find((list) => areCoauthors(list, marked.text) && list.people.belief >= 1)
}

const CITY_AND_STATE = /^[^,]+, [A-Z]{2}\.?$/
const AFTER_INSTITUTION = /(?<=(?:University|Institute|College)(?: of [^,.\n]{1,24})?, )/y
const LOANWORDS = /^[ァ-ー・]+$/

/** Whether a list is a place, or runs on into the venue or its place. */
function holdsVenue(people: People, text: string): boolean {
  const { name, before, gap } = people
  const written = text.slice(name.start, name.end)
  const [family = '', given = ''] = name.form === 'inverted' ? written.split(', ') : []
  if (isCountry(given) || isCity(given) || (name.belief < 3 && (isCity(family) || isDate(given)))) return true
  if (!before)
    return gap.next === undefined && (CITY_AND_STATE.test(written) || matchesAt(AFTER_INSTITUTION, text, name.start))
  const isVenue =
    name.belief < 2.5 &&
    (cueOf(written) === 'venue' ||
      written.split(', ').some(isCity) ||
      (name.belief < 0 && LOANWORDS.test(written) && gap.next !== undefined))
  return isVenue && name.form !== 'compact'
}

/** The lists, of those that begin at one place, that hold no venue. */
function withoutVenues(lists: readonly People[], text: string): People[] {
  const spoilt = new Set<People | undefined>()
  for (const list of lists) if (spoilt.has(list.before) || holdsVenue(list, text)) spoilt.add(list)
  return lists.filter((list) => !spoilt.has(list) && !endsInVenue(list, text))
}

/** Whether the last name of a list is more likely the venue that follows it. */
function endsInVenue({ name, gap, before }: People, text: string): boolean {
  if (matchesAt(SHORTENED_JOURNAL, text, name.start)) return true
  if (!before || before.gap.isLast) return false
  if (name.form === 'inverted' && before.name.form !== 'inverted' && text[name.end - 1] !== '.') return true
  if (matchesAt(VOLUME, text, gap.end)) return name.form !== 'initials' || text.startsWith('J.', name.start)
  return matchesAt(DATE, text, gap.end) && name.belief < before.name.belief - 0.5 && name.belief < 2
}

function isInPlaceOfVenue({ name, belief }: People, phrases: readonly Phrase[]): boolean {
  const rest = phrases.filter(({ start }) => start >= name.end).slice(0, 2)
  const isNumbered = rest.some(({ cue }) => cue === 'number') || /^(?:[vV]ol|[nN]o|pp)\b/.test(rest[0]?.text ?? '')
  return name.form !== 'eastern' && name.form !== 'initials' && belief < 3 && isNumbered && isNumeric(rest[0])
}
