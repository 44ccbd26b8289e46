import type { Range } from '../../model/origin.ts'
import { endAt } from '../people/name.ts'
import type { Phrase } from './phrases.ts'
import type { Analysis, Reading } from './readings.ts'

const INTRODUCTION =
  /(?:(?:(?:[pP]aper |[pP]oster |[tT]alk )?[pP]resented|[aA]ccepted(?: for publication)?|[sS]ubmitted|[tT]o appear|[pP]ublished|[aA]ppeared)(?: (?:at|in|to|by))?|[iI]n)(?: the)?(?::? |$)/y
const NO_VENUE = /^(?:Retrieved|Available|Accessed|Disponi|[eE]dited by|[tT]ranslated by|by |with |[jJ]oint )|[編著]$/
const EDITORS = /^(?:[eE]ds?|[eE]ditors?|Hrsg|Hgg?|dir|編)$/
const NUMBERS = /(?: \d{1,3}(?:[-–,]\d+)?| \d{4}年){1,4}$|第?\d+[巻号卷].{0,20}$/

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
    editors > 0 && /^[ (,.]+$/.test(after[editors]?.before ?? '') && /^\.?[),:]/.test(after[editors]?.after ?? '')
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
    if (next.start === authorsStart || !goesOn(tail, next)) break
    end = next.end + Number(tail.stop === 'bracket')
    tail = next
  }
  const name = text.slice(start, end)
  const numbers = name.search(NUMBERS)
  if (numbers > 0) return { start, end: start + numbers }
  const isShortened =
    text[end] === '.' && (/\. \p{Lu}\p{Ll}{1,7}$/u.test(name) || /^\.(?:,| \d{1,3}\b)/.test(text.slice(end, end + 6)))
  return { start, end: end + Number(isShortened) }
}

function goesOn(tail: Phrase, next: Phrase): boolean {
  if (tail.after === ' ' && /^\d{4}$/.test(next.text)) return true
  if (/(?:^| )(?:Proc|Conf|Symp|Int|Trans|\p{Lu})$/u.test(tail.text) && tail.after === '. ')
    return next.cue !== 'detail' && next.cue !== 'number'
  if (!isNaming(next) || NO_VENUE.test(next.text) || NUMBERS.test(tail.text)) return false
  if (tail.stop === 'bracket') return /^ ?\($/.test(tail.after) && next.after.startsWith(')')
  return /^(?:\)?|: ?| |\) )$/.test(tail.after) && !/^第? ?\d+ ?[巻号]/.test(next.text)
}
