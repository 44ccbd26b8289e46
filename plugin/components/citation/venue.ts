import type { Range } from '../../model/origin.ts'
import { endAt } from '../people/name.ts'
import type { Phrase } from './phrases.ts'
import type { Analysis, Reading } from './readings.ts'

const INTRODUCTION =
  /(?:(?:(?:[pP]aper |[pP]oster |[tT]alk )?[pP]resented|[aA]ccepted(?: for publication)?|[sS]ubmitted|[tT]o appear|[pP]ublished|[aA]ppeared)(?: (?:at|in|to|by))?|[iI]n)(?: the)?(?: |$)/y
const NO_VENUE = /^(?:Retrieved|Available|Accessed|Disponi|[eE]dited by|[tT]ranslated by|by |with |[jJ]oint )/
const EDITORS = /^(?:[eE]ds?|[eE]ditors?|Hrsg|Hgg?|dir|編)$/
const VOLUME = /\s(?:\d{1,3}|\d+[-–]\d+)$/
const SHORT_WORD = /(?:^| )\p{Lu}\p{Ll}{0,7}$/u

const isNaming = ({ cue }: Phrase): boolean => cue === 'venue' || cue === 'hint' || cue === 'words'

/** Where the work appeared: the first words after the title that are not people, else those before it. */
export function venueOf({ title, authors }: Reading, { text, phrases }: Analysis): Range | undefined {
  const mayBegin = (phrase: Phrase): boolean =>
    isNaming(phrase) &&
    !(authors && phrase.start < authors.end && phrase.end > authors.start) &&
    endAt(INTRODUCTION, text, phrase.start) < phrase.end &&
    !NO_VENUE.test(phrase.text) &&
    !/\[$/.test(phrase.before)
  const after = phrases.slice(title.last + 1)
  const editors = /^[iI]n\b/.test(after[0]?.text ?? '') ? after.findIndex((phrase) => EDITORS.test(phrase.text)) : -1
  const followsEditors =
    editors > 0 && /^[ (,]+$/.test(after[editors]?.before ?? '') && /^\.?[),:]/.test(after[editors]?.after ?? '')
  for (const region of [after.slice(followsEditors ? editors + 1 : 0), phrases.slice(0, title.first)]) {
    const first = region.findIndex(mayBegin)
    if (first >= 0) return extentOf(region.slice(first), text, authors?.start)
  }
  return undefined
}

function extentOf(phrases: readonly Phrase[], text: string, authorsStart: number | undefined): Range {
  const head = phrases[0] as Phrase
  const start = endAt(INTRODUCTION, text, head.start)
  let [tail, end] = [head, head.end]
  for (const next of phrases.slice(1)) {
    if (!isNaming(next) || next.start === authorsStart || NO_VENUE.test(next.text) || !goesOn(tail, next)) break
    const closing = tail.stop === 'bracket' ? next.after.indexOf(')') + 1 : 0
    tail = next
    end = next.end + closing
    if (closing > 0 && next.after.length > 2) break
  }
  const isShortened =
    text[end] === '.' && SHORT_WORD.test(tail.text) && (tail !== head || text[end + 1] === ',') && tail.before === '. '
  const volume = end === tail.end ? (VOLUME.exec(tail.text)?.[0].length ?? 0) : 0
  return { start, end: end - volume + Number(isShortened) }
}

function goesOn(tail: Phrase, next: Phrase): boolean {
  if (VOLUME.test(tail.text) || /[」』》”"]/.test(tail.after)) return false
  if (tail.stop === 'bracket')
    return tail.after.endsWith('(') && !tail.after.includes('.') && next.after.startsWith(')')
  if (tail.after === '. ') return isAbbreviated(tail.text) && !next.after.includes(':')
  return tail.stop === 'edge' || tail.stop === 'colon' || tail.after === ')' || tail.after === ') '
}

/** `Phys`, `ACM Trans` and `Proc` go on after their dot; `Nature` and `Machine Learning` do not. */
const isAbbreviated = (words: string): boolean =>
  /(?:^| )(?:\p{Lu}\p{Ll}{0,3}|Trans|Comput|Commun|Electron|Numer|Softw|Astro\p{Ll}+|Geophys|Biophys|Biochem|Environ|Statist|Intell|Artif|Mater|Theor|Inform)$/u.test(
    words,
  ) && !/\b(?:Cell|Web|Data|Life|One|Law|Art|Arts|News)$/.test(words)
