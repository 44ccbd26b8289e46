import type { Range } from '../../../model/origin.ts'
import type { Phrase } from './phrases.ts'
import type { Title } from './title.ts'

const PAIRS = ['()', '[]', '【】', '“”', '‘’', '「」', '『』', '《》', '〈〉', '｢｣', '«»', '""']

const ANY_PAIR = new RegExp(`[${PAIRS.join('').replace(']', '\\]')}]`)

const MEETING = /^[A-Z][A-Za-z]*[A-Z] ?['’]?(?:19|20)?\d\d$/

/** APA describes a work in brackets: `[Doctoral dissertation]`. */
const DESCRIPTION = /^\p{Lu}\p{Ll}{3,}(?: \p{L}{3,}){0,2}$/u

const isRemark = ({ cue, text, before, after }: Phrase, setting: string): boolean =>
  /[([【] ?$/.test(before) &&
  /^\.? ?[)\]】]/.test(after) &&
  (cue === 'detail' ||
    (setting === '' && before === ' [' && DESCRIPTION.test(text)) ||
    (cue === 'date' && !/\d/.test(text)) ||
    (setting !== 'quotes' &&
      (MEETING.test(text) || (setting !== '' && (cue === 'date' || (cue === 'venue' && /\d/.test(text)))))))

/** The quotes or the element around a title may take in `[pdf]`, `(to appear)` or `[招待講演]`. */
export function withoutRemarks(title: Title, phrases: readonly Phrase[]): Title {
  let { first, last } = title
  if (first === last || title.setting === 'cite') return title
  while (last > first && isRemark(phrases[last] as Phrase, title.setting)) last--
  while (last > first && isRemark(phrases[first] as Phrase, title.setting)) first++
  return { ...title, first, last }
}

/** The title's text: its phrases, with a closing question mark and the other half of each bracket or quote in them. */
export function rangeOf(title: Title, phrases: readonly Phrase[], text: string): Range {
  const { first, last, setting } = withoutRemarks(title, phrases)
  const [head, tail] = [phrases[first] as Phrase, phrases[last] as Phrase]
  let [start, end] = [head.start, tail.end]
  const inside = text.slice(start, end)
  const count = (character: string): number => inside.split(character).length - 1
  const holds = (pair: string): boolean => inside.includes(pair.charAt(0)) || inside.includes(pair.charAt(1))
  for (const [open = '', close = ''] of first === last || !ANY_PAIR.test(inside) ? [] : PAIRS.filter(holds)) {
    // Within single quotes, a lone closing one is an apostrophe.
    if (open === '‘' && setting === 'quotes' && !inside.includes(open)) continue
    const surplus = open === close ? count(open) % 2 : count(open) - count(close)
    const closesFirst =
      inside.includes(close) && (!inside.includes(open) || inside.indexOf(close) < inside.indexOf(open))
    const opensBefore = head.before.lastIndexOf(open)
    if ((closesFirst || (open === close && surplus > 0 && !tail.after.includes(close))) && opensBefore >= 0) {
      start = Math.min(start, head.start - head.before.length + opensBefore)
    }
    if (surplus + Number(closesFirst) > 0) end = Math.max(end, tail.end + tail.after.indexOf(close) + 1)
  }
  // `""Slow": a study"`: the quote to restore is the inner, opening one.
  if (setting === 'quotes' && head.before.endsWith('""') && count('"') % 2 === 1)
    [start, end] = [head.start - 1, tail.end]
  while (/[?!]/.test(text.charAt(end + Number(text[end] === ' ' && setting !== 'quotes')))) end++
  return { start, end }
}
