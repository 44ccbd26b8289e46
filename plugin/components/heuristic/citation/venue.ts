import { overlaps, type Range } from '../../../model/origin.ts'
import { isAbbreviation } from '../names/common-words.ts'
import { endAt } from '../names/name.ts'
import type { Authors } from './authors.ts'
import { isCity } from './cues.ts'
import { isInSeries } from './ending.ts'
import { isItalic, spansFrom } from './markup.ts'
import { isPlain, namesVenue, type Phrase } from './phrases.ts'
import type { Analysis } from './readings.ts'
import type { Title } from './title.ts'

const INTRODUCTION =
  /(?:(?:(?:[pP]aper |[pP]oster |[tT]alk )?[pP]resented|[aA]ccepted(?: for publication)?|[sS]ubmitted|[tT]o appear|[pP]ublished|[aA]ppeared)(?: (?:at|in|to|by))?|[iI]n|at)(?: the)?(?::? |$)/y
const NO_VENUE = /^(?:[eE]dited\b|[tT]ranslated by|by |with |[jJ]oint |\P{L}+$)|[編著]$/u
const EDITORS = /^(?:[eE]ds?|[eE]ditors?|[tT]rans|Hrsg|Hgg?|dir|編)$/
const NUMBERS =
  /(?: (?:n° ?)?\d{1,3}(?:[-–,.]\d+)?| (?!19|20)\d{4}| \d{4}年[\d月日]*| [IVXL]{3,6}){1,4}$| abs\/.+|第?\d+[巻号卷].{0,20}$| \d\d? [A-Z][a-z]+(?: \d{4})?$/
/** In `Blood 2013;122` the year dates the volume, while in `ICFP 2019: 1-9` it is part of the name. */
const VOLUME_AFTER_YEAR = / \d{4}(?= ?; ?\d|, \d+(?:[,:(]|\d{3})| \(\d)/

const isNaming = (phrase: Phrase): boolean => namesVenue(phrase) || isPlain(phrase)

/** Where the work appeared: the first words after the title that are not people, else those before it. */
export function venueOf(title: Title | undefined, authors: Authors | undefined, analysis: Analysis): Range | undefined {
  const { text, phrases } = analysis
  const mayBegin = (phrase: Phrase, index: number, region: readonly Phrase[]): boolean =>
    isNaming(phrase) &&
    !overlaps(phrase, authors) &&
    endAt(INTRODUCTION, text, phrase.start) < phrase.end &&
    !NO_VENUE.test(phrase.text) &&
    !phrase.before.endsWith('[') &&
    !(isCity(phrase.text) && region[index + 1] && phrase.stop === 'colon')
  const regions = title ? [afterEditors(phrases.slice(title.last + 1)), phrases.slice(0, title.first)] : [phrases]
  for (const region of regions) {
    const first = region.findIndex(mayBegin)
    if (first >= 0) return trimmed(extentOf(region.slice(first), analysis, authors?.start), text)
  }
  return undefined
}

/** What follows `In P. Sarro (Ed.),`, or all the phrases if they do not begin so. */
function afterEditors(phrases: readonly Phrase[]): readonly Phrase[] {
  const at = phrases.findIndex(({ text }) => text.length <= 'editors'.length && EDITORS.test(text))
  const [role, next] = [phrases[at], phrases[at + 1]]
  if (at < 1 || !role || !next || !/^\.?[),:]/.test(role.after)) return phrases
  return /^[iI]n\b/.test(phrases[0]?.text ?? '') || role.after.includes(')') ? phrases.slice(at + 1) : phrases
}

function extentOf(phrases: readonly Phrase[], analysis: Analysis, authorsStart: number | undefined): Range {
  const head = phrases[0] as Phrase
  const start = endAt(INTRODUCTION, analysis.text, head.start)
  const italic = spansFrom(head, analysis).find(({ tag }) => isItalic(tag))
  let [tail, end] = [head, head.end]
  for (const [index, next] of phrases.slice(1).entries()) {
    const isWithin = italic !== undefined && next.end <= italic.end
    if (next.start === authorsStart || (italic && !isWithin && tail.stop !== 'bracket')) break
    const isListed = tail.stop === 'comma' && (isInSeries(index, phrases) || (isWithin && next.cue === 'words'))
    if (!isListed && !goesOn(tail, next)) break
    end = next.end + Number(tail.stop === 'bracket')
    tail = next
  }
  return { start, end }
}

function goesOn(tail: Phrase, next: Phrase): boolean {
  if (tail.after === ' ' && /^\d{4}$/.test(next.text)) return tail.stop !== 'space'
  if (/(?:^| )(?:Proc|Conf|Symp|Int|Trans|St|\p{Lu})$| the \d+$/u.test(tail.text) && tail.after === '. ')
    return next.cue !== 'detail' && next.cue !== 'number' && next.cue !== 'date'
  if (!isNaming(next) || NO_VENUE.test(next.text) || NUMBERS.test(tail.text)) return false
  if (tail.stop === 'bracket') return /^ ?\($/.test(tail.after) && next.after.startsWith(')')
  return /^(?:\)?|: ?| |\) )$/.test(tail.after) && !/^第? ?\d+ ?[巻号]/.test(next.text)
}

/** Without a volume or a date, and with the dot of a last abbreviation. */
function trimmed({ start, end }: Range, text: string): Range {
  const year = text.slice(start, end + 8).search(VOLUME_AFTER_YEAR)
  const name = text.slice(start, year > 0 ? Math.min(end, start + year) : end)
  const numbers = name.search(NUMBERS)
  const length = numbers > 0 ? numbers : name.length
  const lastWord = /(?<=\. |^)\p{Lu}\p{Ll}{0,8}$/u.exec(name)
  const isShortened =
    text[start + length] === '.' &&
    (text[start + length + 1] === ',' ||
      (lastWord !== null && lastWord.index > 0) ||
      (isAbbreviation(name.slice(name.lastIndexOf(' ') + 1)) && !/^\. \d{4}\b/.test(text.slice(end, end + 7))))
  return { start, end: start + length + Number(isShortened) }
}
