import type { TextMatch } from '../../component.ts'
import { ahead, behind, matchAt, startsDigits } from './window.ts'

/** A time of day or a range of two. Its value is `14:00` or `14:00-15:30`. */
export interface TimeMatch extends TextMatch {
  readonly value: string
  /** It may be another kind of number, as `14.30` and `2h` may. */
  readonly isFaint: boolean
}

/** One end of a range, as written. */
interface Clock {
  readonly end: number
  readonly hour: number
  readonly minute: number
  readonly half: 'am' | 'pm' | undefined
  /** How surely it is a time: `2` alone is not, `14.30` may be, and `14:30` or `2 pm` is. */
  readonly form: 'bare' | 'faint' | 'sure'
}

const CLOCK = new RegExp(
  '(?:(?<before>午前|午後|[上下]午|오[전후]) ?)?(?<hour>\\d\\d?)' +
    '(?::(?<colon>[0-5]\\d)(?::[0-5]\\d)?|\\.(?<dot>[0-5]\\d)(?!\\.\\d)|(?<h> ?h(?![a-z]))(?: ?(?<afterH>[0-5]\\d))?' +
    '|(?<kanji> ?[時点시](?![間限]))(?: ?(?<afterKanji>[0-5]?\\d)[分분]?|(?<halfHour>半))?)?(?!\\d)' +
    "(?: ?(?:(?<after>[ap])(?:\\. ?m\\.?|m)|(?<unit>uhr|uur|o'clock|hrs?|h))(?![a-zà-ÿ]))?",
  'iy',
)
const NOON = /(?:12(?::00)? ?)?(?:noon(?![a-z])|正午)/iy
const RANGE_LINK = / ?(?:-+|~|から|より) ?| (?:to|until|till|bis|à|a|alle|tot) /iy
const FIRST_LETTERS = '午上下오正nN'

/** A time or a range of times at an offset: `14:00`, `2 pm`, `14h30`, `14時30分`, `2–3:30 pm`. */
export function timeAt(text: string, at: number): TimeMatch | undefined {
  if (!startsDigits(text, at) && !FIRST_LETTERS.includes(text[at] ?? ' ')) return undefined
  const rest = ahead(text, at, 48)
  const first = clockAt(rest, 0)
  if (!first || /\d[:./]$|[a-su-z]$/i.test(behind(text, at, 2))) return undefined
  const link = matchAt(RANGE_LINK, rest, first.end)?.[0]
  const last = link ? clockAt(rest, first.end + link.length) : undefined
  // A number alone is a time only beside one that is: the `2` of `2–3 pm`, but not the `3` of `14:00 - 3 talks`.
  if (last && (last.form !== 'bare' || (first.half && !link?.includes(' ')))) {
    if (first.form === 'bare' && last.form === 'faint' && !/h$/.test(rest.slice(0, last.end))) return undefined
    const [from, to] = minutesOfRange(first, last)
    const shorterEnds = first.form === 'bare' ? [] : [at + first.end]
    const isFaint = first.form === 'bare' && last.form === 'faint'
    return { end: at + last.end, shorterEnds, value: `${written(from)}-${written(to)}`, isFaint }
  }
  if (first.form === 'bare') return undefined
  return { end: at + first.end, value: written(minutesOf(first, first.half)), isFaint: first.form === 'faint' }
}

function clockAt(text: string, at: number): Clock | undefined {
  const noon = matchAt(NOON, text, at)?.[0]
  if (noon) return { end: at + noon.length, hour: 12, minute: 0, half: 'pm', form: 'sure' }
  const match = matchAt(CLOCK, text, at)
  if (!match) return undefined
  const { before, hour, colon, dot, h, afterH, kanji, afterKanji, halfHour, after, unit } = match.groups ?? {}
  const minute = halfHour ? 30 : Number(colon ?? dot ?? afterH ?? afterKanji ?? 0)
  if (Number(hour) * 60 + minute > 24 * 60) return undefined
  const said = after ?? before
  const half = said === undefined ? undefined : /^p|[後下후]/i.test(said) ? 'pm' : 'am'
  const isSure = colon ?? afterH ?? kanji ?? after ?? unit ?? (h && Number(hour) > 7 ? h : undefined)
  const form = isSure ? 'sure' : (dot ?? h) ? 'faint' : 'bare'
  return { end: at + match[0].length, hour: Number(hour), minute, half, form }
}

/** An hour past 12 needs no half of the day, so `15:00 pm` is 15:00. */
const minutesOf = ({ hour, minute }: Clock, half: Clock['half']): number =>
  (half && hour <= 12 ? (hour % 12) + (half === 'pm' ? 12 : 0) : hour) * 60 + minute

/** One `pm` serves both ends, and a range runs forwards: `11–1 pm` is 11:00 to 13:00, and so is `11:00–1:00`. */
function minutesOfRange(first: Clock, last: Clock): [number, number] {
  const halfDay = 12 * 60
  let from = minutesOf(first, first.half ?? last.half)
  let to = minutesOf(last, last.half ?? first.half)
  if (from > to && !first.half && last.half === 'pm' && first.hour <= 12) from -= halfDay
  else if (from > to && to + halfDay > from && last.hour <= 12 && !(first.half === 'pm' && last.half)) to += halfDay
  return [from, to]
}

const written = (minutes: number): string =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':')
