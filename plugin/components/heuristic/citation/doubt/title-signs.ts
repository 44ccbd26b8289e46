import { isAbbreviation } from '../../names/common-words.ts'
import { matchesAt } from '../../names/name.ts'
import type { Reading } from '../candidates.ts'
import { isCaption } from '../cues.ts'
import { SENTENCE } from '../ending.ts'
import { isWithin } from '../markup.ts'
import { isNumeric, isPlain, namesVenue, type Phrase } from '../phrases.ts'
import { between, leadOver, type Sign, type Suspect } from './suspect.ts'

const REST_OF_NAMES =
  /(?:\p{Lu}\. ?){1,3}(?:\p{Lu}\p{Ll}|\p{Lu}\.)|(?:&|and|the) \p{Lu}|\p{L}+(?: \p{Lu}\p{Ll}+)?,? (?:and )?\p{Lu}(?:\.|\p{Lu}?,)/uy
const NO_TITLE_WORDS = /^(?:with|by|[jJ]oint|[eE]d|[tT]rans|[iI]n\b)/
const [SHORT_TITLE, LONG_PHRASE, NEAR] = [3, 5, 4]

/** The best reading that has another title. */
export const rivalOf = ({ entry, best: { title } }: Suspect): Reading | undefined =>
  entry.readings.find((other) => other.title.first !== title.first || other.title.last !== title.last)

const leadOf = (suspect: Suspect): number => leadOver(rivalOf(suspect), suspect)

const crosses = ({ own, tail }: Suspect, stops: RegExp): boolean =>
  own.some((phrase) => phrase !== tail && stops.test(phrase.stop))

/** Words that have no volume after them, and nothing else to show that they name a venue. */
const isUnexplained = (rest: readonly Phrase[], index: number): boolean =>
  rest[index]?.cue === 'words' &&
  rest[index + 1]?.cue !== 'number' &&
  rest[index + 1]?.cue !== 'detail' &&
  !NO_TITLE_WORDS.test(rest[index].text)

/** The phrase straight after the title, if it is such words. */
const sequelOf = ({ rest, tail }: Suspect): Phrase | undefined =>
  tail.stop !== 'line' && rest[0]?.start === tail.end + tail.after.length && isUnexplained(rest, 0)
    ? rest[0]
    : undefined

const beginsAsNames = ({ entry, head, title }: Suspect): boolean =>
  title.setting === '' && matchesAt(REST_OF_NAMES, entry.text, head.start)

const beginsOddly = ({ head, title }: Suspect): boolean =>
  title.setting === '' && (head.beginsSmall || !/^\p{L}/u.test(head.text))

const holdsDetails = ({ own, head }: Suspect): boolean => own.some((phrase) => phrase !== head && !isPlain(phrase))

/** A talk may be headed by its meeting. */
const headsWithVenue = ({ entry, own, head, rest }: Suspect): boolean =>
  namesVenue(head) &&
  isWithin('title', head, entry) &&
  !own.some(({ text }) => SENTENCE.test(text)) &&
  rest.some(({ cue, text }) => cue === 'words' && SENTENCE.test(text))

/** `Tides of the inner bay Coastal Res`: a mark may be missing before the journal. */
const endsAsJournal = ({ isOpen, tail }: Suspect): boolean =>
  isOpen && isAbbreviation(tail.text.slice(tail.text.lastIndexOf(' ') + 1))

/** An acronym in brackets is part of the title. */
const endsInRemark = ({ head, tail }: Suspect): boolean =>
  head !== tail && /[([【]/.test(tail.before) && /^ ?[)\]】]/.test(tail.after) && !/^[A-Z][A-Z-]+s?$/.test(tail.text)

const leavesNoVenue = ({ isOpen, rest, entry, head }: Suspect): boolean =>
  isOpen && rest.every(isNumeric) && !entry.phrases.some((phrase) => phrase.start < head.start && namesVenue(phrase))

/** Nothing but a volume or a date follows, so that its last words are likely the venue. */
const takesVenue = ({ isOpen, rest, head, tail }: Suspect): boolean =>
  isOpen && rest.every(isNumeric) && rest.some(({ cue }) => cue === 'number' || (cue === 'date' && head !== tail))

function remarkAfter({ isOpen, tail, rest: [next, afterNext] }: Suspect): Phrase | undefined {
  const isBracketed = next?.closing.closesBracket && /^[?!]? ?\($/.test(tail.after)
  return isOpen && isBracketed && next.cue !== 'date' && !isCaption(next.text) && afterNext ? next : undefined
}

/** A year or a number between the title and the venue. */
const numberAfter = ({ isOpen, rest }: Suspect): Phrase | undefined =>
  isOpen && (rest[0]?.cue === 'number' || rest[0]?.cue === 'date') && /\d/.test(rest[0].text) && !rest.every(isNumeric)
    ? rest[0]
    : undefined

const wordsBeforeVenue = (suspect: Suspect): Phrase | undefined =>
  suspect.rest[1] && !isNumeric(suspect.rest[1]) ? sequelOf(suspect) : undefined

const wordsAfterBrackets = (suspect: Suspect): Phrase | undefined =>
  /^[」』》]“?$/.test(suspect.tail.after) ? sequelOf(suspect) : undefined

function sentenceAfter(suspect: Suspect): Phrase | undefined {
  const next = suspect.rest[1] && sequelOf(suspect)
  return next && (next.beginsSmall || SENTENCE.test(next.text) || suspect.tail.stop === 'colon') ? next : undefined
}

function longerWords({ rest, own }: Suspect): Phrase | undefined {
  const words = own.reduce((sum, phrase) => sum + phrase.words, 0)
  if (words > SHORT_TITLE) return undefined
  const fewest = Math.max(LONG_PHRASE, 2 * words)
  return rest.find((phrase, index) => index < NEAR && phrase.words >= fewest && isUnexplained(rest, index))
}

/** What speaks against a title. */
export const TITLE_SIGNS: Readonly<Record<string, Sign>> = {
  closeRival: [1, 'rival', (suspect) => between(leadOf(suspect), 1.5, 0.5)],
  distantRival: [1.4, 'rival', (suspect) => between(leadOf(suspect), 5, 1.5)],
  passesWords: [1.7, 'title', ({ best, isQuoted }) => between(best.passed, -1, isQuoted ? -7 : -4)],
  beginsAsNames: [2.1, 'title', beginsAsNames],
  beginsOddly: [1.2, 'title', beginsOddly],
  headsWithVenue: [4.8, 'title', headsWithVenue],
  endsAsJournal: [2.4, 'title', endsAsJournal],
  holdsDetails: [1.7, 'title', holdsDetails],
  crossesComma: [0.6, 'title', (suspect) => suspect.isOpen && crosses(suspect, /comma|pause|semicolon/)],
  crossesPeriod: [0.5, 'title', (suspect) => !suspect.isQuoted && crosses(suspect, /period|line/)],
  endsInRemark: [2, 'title', endsInRemark],
  leavesNoVenue: [0.7, 'title', leavesNoVenue],
  takesVenue: [1.5, 'title', takesVenue],
  remarkAfter: [1.8, 'wordsLeftOut', remarkAfter],
  numberAfter: [1.5, 'wordsLeftOut', numberAfter],
  wordsBeforeVenue: [0.7, 'wordsLeftOut', wordsBeforeVenue],
  wordsAfterBrackets: [1.6, 'wordsLeftOut', wordsAfterBrackets],
  sentenceAfter: [0.6, 'wordsLeftOut', sentenceAfter],
  longerWords: [1.6, 'wordsLeftOut', longerWords],
  otherOrder: [1, 'title', ({ entry }) => entry.company.otherOrder],
  otherSetting: [1.2, 'title', ({ entry, isQuoted }) => entry.company.otherSetting * (isQuoted ? 0.5 : 1)],
  otherMarks: [1.1, 'title', ({ entry, isOpen }) => isOpen && entry.company.otherMarks],
  unsureNeighbours: [1.5, 'title', ({ entry }) => between(entry.company.unsure, 0, 0.5)],
}
