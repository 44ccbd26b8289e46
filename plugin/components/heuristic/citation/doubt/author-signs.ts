import { overlaps, type Range } from '../../../../model/origin.ts'
import { isDated } from '../../entries/blocks.ts'
import { either, matchesAt } from '../../names/name.ts'
import { isNumeric } from '../phrases.ts'
import { between, leadOver, type Sign, type Suspect } from './suspect.ts'

const LIKE_A_NAME = /\p{Lu}\p{Ll}+ \p{Lu}|\p{Lu}\.|[一-鿿]{2}/u
const MORE_NAMES = new RegExp(
  either(
    /,? (?:and|&) \p{Lu}|[・･]| [ey] \p{Lu}/u,
    /[,;] ?(?!J\.)\p{Lu}\. ?\p{Lu}/u,
    /\. \p{Lu}\p{Ll}+,? \p{Lu}(?:\.|\p{Lu}?\b)/u,
  ),
  'uy',
)
const TWO_NAMES = /^(?:(?:\p{Lu}\.[ -]?)+\p{Lu}\p{Ll}+ ?){2}$|^(?:\p{Lu}\p{Ll}+ \p{Lu}{1,2}\b ?){2}$/u
const FOUR_WORDS = /^(?:\p{Lu}[\p{L}-]+ ){3}\p{Lu}[\p{L}-]+$/u
const TWO_WORDS_AND_MORE = /^[A-Z][^ ,]+ [A-Z][^ ,.]+, [A-Z][^ .]+ [A-Z]/
const WORD_AFTER_COMMA = /^[^,]{2,}, [A-Z][^ .]{2}/
const KANJI_NAME = '[一-鿿]{2,3} ?[一-鿿]{1,2}'
const ONLY_KANJI_NAME = new RegExp(`^${KANJI_NAME}$`)
const NAMES = either(
  /\p{Lu}\p{Ll}+,? \p{Lu}{1,2}[.,]|(?:\p{Lu}\. ?){1,3}\p{Lu}\p{Ll}+(?:,| and)/u,
  /\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+, \p{Lu}\p{Ll}+ \p{Lu}/u,
  `${KANJI_NAME}[,、・] ?(?:& )?${KANJI_NAME}[,、・:.]`,
)
/** A second work begins with names, on a line of its own or after the first one's pages, and has a date or quotes. */
const ANOTHER_WORK = new RegExp(
  `(?:\\n|\\d\\. )(?:${NAMES}(?=[^\\n]{20})[^\\n]{0,300}?(?:\\b(?:19|20)\\d\\d\\b|["“「]|\\p{Ll}{3}\\. \\p{Lu})|[^\\n\\d]{2,40}[,:] ?["“「][^\\n]{4,300}?(?:19|20)\\d\\d)`,
  'gu',
)
const [NEAR, CONVINCING, PLAIN] = [24, 2, 3]

/** What looks like more names, on a line that the authors begin and that has no venue. */
function restOfByline({ entry: { text, phrases }, authors, head }: Suspect): Range | undefined {
  if (!authors || (authors.start > 0 && text[authors.start - 1] !== '\n')) return undefined
  const end = text.indexOf('\n', authors.end)
  if (end < 0 || (head.start > authors.start && head.start < end)) return undefined
  const rest = phrases.filter((phrase) => phrase.end > authors.end && phrase.start < end)
  const areWords = rest.every(({ cue }) => cue === 'words') && !/\d/.test(text.slice(authors.end, end))
  const start = Math.max(authors.end, rest[0]?.start ?? end)
  return areWords && LIKE_A_NAME.test(text.slice(start, end)) ? { start, end } : undefined
}

/** People outside the authors and the title: plain ones, or so near the authors that one misread name may part them. */
function otherPeople({ entry, authors, head, tail }: Suspect): Range | undefined {
  return entry.lists.find((list) => {
    if (overlaps(list, { start: head.start, end: tail.end }) || overlaps(list, authors)) return false
    const { start, people, score } = list
    const isNear =
      authors &&
      start >= authors.end &&
      start - authors.end < NEAR &&
      (start < head.start || head.start < authors.start)
    return Math.min(people.belief, score) >= (isNear || !authors ? CONVINCING : PLAIN)
  })
}

/** An element whose class says that it holds authors, and which holds none of those that were read. */
const namedElsewhere = ({ entry, authors }: Suspect): Range | undefined =>
  entry.spans.find(
    (span) =>
      span.role === 'authors' && !overlaps(span, authors) && LIKE_A_NAME.test(entry.text.slice(span.start, span.end)),
  )

function holdsAnother({ entry: { text }, tail, authors }: Suspect): boolean {
  ANOTHER_WORK.lastIndex = Math.max(tail.end, authors?.end ?? 0)
  return ANOTHER_WORK.test(text)
}

/** Over the best reading that has more or fewer authors. */
function leadOf(suspect: Suspect): number {
  const { entry, authors } = suspect
  const rival = entry.readings.find((other) => other.authors?.people.count !== authors?.people.count)
  return leadOver(rival, suspect)
}

const weakLastName = ({ authors }: Suspect): number =>
  authors ? between(authors.people.belief - (authors.people.before?.belief ?? 0), 1.5, 0) : 0

const oddName = ({ names }: Suspect): Range | undefined => names.find(({ belief }) => belief < -2)

const hasSeveralParts = (name: string): boolean => name.indexOf(' ') !== name.lastIndexOf(' ') || name.includes('.')

/** `K. Imai A. Ruiz`, or four words among names of two: a comma may be missing. */
function twoInOne({ names, entry: { text } }: Suspect): Range | undefined {
  const isShaped = (shape: RegExp, { start, end }: Range): boolean => shape.test(text.slice(start, end))
  return names.find(
    (name) =>
      name.belief <= CONVINCING &&
      hasSeveralParts(text.slice(name.start, name.end)) &&
      (isShaped(TWO_NAMES, name) ||
        (isShaped(FOUR_WORDS, name) &&
          names.length > 1 &&
          names.every((other) => other === name || isShaped(/^\S+ \S+$/, other)))),
  )
}

/** `Tom Berg, Suharto, Eva Lund` or `Tom Berg, Lund E.`: the only name with a comma in it is likely two. */
function turnedName({ names, entry: { text } }: Suspect): Range | undefined {
  const [name, another] = names.filter(({ form }) => form === 'inverted')
  if (!name || another) return undefined
  const written = text.slice(name.start, name.end)
  return (name === names[0] ? TWO_WORDS_AND_MORE : WORD_AFTER_COMMA).test(written) ? name : undefined
}

const namesGoOn = ({ authors, entry }: Suspect): boolean =>
  authors !== undefined && matchesAt(MORE_NAMES, entry.text, authors.end)

const afterWords = ({ authors, entry, head }: Suspect): boolean =>
  authors !== undefined && authors.start > entry.start && authors.start < head.start

/** The line of the authors begins before them, with what could be one more. */
function nameBefore({ authors, entry: { phrases }, tail }: Suspect): Range | undefined {
  const phrase = authors && phrases.find(({ end, after }) => end + after.length === authors.start)
  const isOnLine = phrase && phrase.start > tail.end && phrase.before.includes('\n') && phrase.stop === 'comma'
  return isOnLine && phrase.cue === 'words' && LIKE_A_NAME.test(phrase.text) ? phrase : undefined
}

/** A few kanji between the authors, or a title without any, and the venue may be a name that no dictionary has. */
function kanjiBeforeVenue({ authors, rest, tail }: Suspect): Range | undefined {
  if (authors ? authors.start < tail.end : tail.stop !== 'line') return undefined
  const at = rest.findIndex(({ start }) => start >= (authors?.end ?? 0))
  const [phrase, next] = [rest[at], rest[at + 1]]
  const isInLine = phrase?.cue === 'words' && !(authors && phrase.before.includes('\n')) && next && !isNumeric(next)
  return isInLine && ONLY_KANJI_NAME.test(phrase.text) ? phrase : undefined
}

const weakAfterTitle = ({ authors, head }: Suspect): number =>
  authors && !authors.isAnnounced && authors.start > head.start ? between(authors.score, 5, 1) : 0

/** What speaks against the authors, or against the entry's being one whole work. */
export const AUTHOR_SIGNS: Readonly<Record<string, Sign>> = {
  otherAuthors: [1.3, 'authors', (suspect) => between(leadOf(suspect), 4, 0.5)],
  unsigned: [0.5, 'authors', ({ authors }) => !authors],
  unsignedAmongSigned: [1.6, 'authors', ({ authors, entry }) => !authors && entry.company.signed],
  fragment: [0.6, 'authors', ({ authors, entry }) => !authors && !isDated(entry.text)],
  weakLastName: [1.3, 'authors', weakLastName],
  weakAfterTitle: [1.2, 'authors', weakAfterTitle],
  oddName: [2.7, 'oddName', oddName],
  twoInOne: [2.4, 'oddName', twoInOne],
  turnedName: [2.4, 'oddName', turnedName],
  runsOn: [1.8, 'authors', ({ authors }) => authors && !authors.people.gap.isClean],
  namesGoOn: [3.3, 'authors', namesGoOn],
  afterWords: [0.9, 'authors', afterWords],
  restOfByline: [2.4, 'nameLeftOut', restOfByline],
  nameBefore: [2.4, 'nameLeftOut', nameBefore],
  kanjiBeforeVenue: [2.4, 'nameLeftOut', kanjiBeforeVenue],
  namedElsewhere: [2.4, 'nameLeftOut', namedElsewhere],
  otherPeople: [2.1, 'nameLeftOut', otherPeople],
  adjoinsPiece: [2.8, 'authors', ({ entry }) => entry.company.adjoinsPiece],
  merged: [4, 'merged', holdsAnother],
}
