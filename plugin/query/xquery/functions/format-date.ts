import { DEFAULT_LOCALE } from '../../../data/order.ts'
import { memoised } from '../../../model/lazy.ts'
import { UsageError } from '../../../model/message.ts'
import { quote } from '../../../model/wording.ts'

const MOMENT = /^(?:(\d{4})(?:-(\d\d)(?:-(\d\d))?)?)?(?:(?:^|T)(\d\d):(\d\d)(?::(\d\d)(?:\.\d+)?)?)?(Z|[+-]\d\d:\d\d)?$/
const MARKER = /^([YMDdFHhPmsZ])(N|n|Nn|#*\d+)?(o)?(?:,(\d+|\*)(?:-(\d+|\*))?)?$/
const DAY = 86_400_000

type Fields = Readonly<Record<string, number>>

/** XPath's `format-date` and its kin. It also takes what `#date` gives, such as `2006-03`. */
export function formatDate(text: string, picture: string, language: string): string {
  const [whole, ...parts] = MOMENT.exec(text.trim()) ?? []
  if (!whole) throw new UsageError(`Expected a date such as 2006-03-14, not ${quote(text)}`)
  const fields = fieldsOf(parts.map(Number))
  return picture.replace(/\[\[|\]\]|\[([^\]]*)\]|[[\]]/g, (found, marker?: string) => {
    if (found === '[[' || found === ']]') return found.slice(1)
    const [, field, ...style] = MARKER.exec(marker?.replace(/\s/g, '') ?? '') ?? []
    if (!field) throw new UsageError(`${quote(found)} in a date’s picture is not supported`)
    if (field === 'Z') return parts.at(-1)?.replace('Z', '+00:00') ?? ''
    const value = fields[field] as number
    if (Number.isNaN(value)) throw new UsageError(`The date ${quote(text)} has nothing for ${found} (FOFD1350)`)
    return component(field, value, style, language)
  })
}

/** `NaN` for what the text does not say. */
function fieldsOf([Y = 0, M = 0, D = 0, H = 0, m = 0, s = 0]: readonly number[]): Fields {
  const day = Date.UTC(Y, M - 1, D)
  const [d, F] = [(day - Date.UTC(Y, 0, 0)) / DAY, ((new Date(day).getUTCDay() + 6) % 7) + 1]
  return { Y, M, D, d, F, H, h: ((H + 11) % 12) + 1, P: Math.floor(H / 12), m, s: Number.isNaN(s) ? m * 0 : s }
}

const DEFAULT_STYLES: Readonly<Record<string, string>> = { F: 'n', P: 'n', m: '01', s: '01' }

function component(field: string, value: number, style: readonly (string | undefined)[], language: string): string {
  const [form = DEFAULT_STYLES[field] ?? '1', ordinal, ...widths] = style
  const [least, most] = widths.map((width) => Number(width) || undefined)
  if (/n/i.test(form) && /[MFP]/.test(field)) {
    const name = nameOf(field, value, language)
      .slice(0, most)
      .padEnd(least ?? 0)
    return form === 'N'
      ? name.toUpperCase()
      : form === 'n'
        ? name.toLowerCase()
        : name.replace(/^./u, (it) => it.toUpperCase())
  }
  const shown = most ?? (form.length > 1 ? form.length : undefined)
  const digits = String(field === 'Y' && shown ? value % 10 ** shown : value)
  const padded = digits.padStart(Math.max(least ?? 0, form.replace(/\D/g, '').length), '0')
  return ordinal ? padded + ordinalEnding(value, language) : padded
}

const names = memoised((key: string) => {
  const [field, language = ''] = key.split(' ')
  const asked = field === 'M' ? ({ month: 'long' } as const) : ({ weekday: 'long' } as const)
  return new Intl.DateTimeFormat([language, DEFAULT_LOCALE], { ...asked, calendar: 'gregory', timeZone: 'UTC' })
})

function nameOf(field: string, value: number, language: string): string {
  if (field === 'P') return value === 0 ? 'am' : 'pm'
  // 2001 began on a Monday.
  return names(`${field} ${language}`).format(field === 'M' ? Date.UTC(2001, value - 1) : Date.UTC(2001, 0, value))
}

function ordinalEnding(value: number, language: string): string {
  if (!/^en\b/.test(language)) throw new UsageError('An ordinal in a date’s picture is supported only in English')
  return (Math.floor(value / 10) % 10 !== 1 && ['th', 'st', 'nd', 'rd'][value % 10]) || 'th'
}

/** False for text that starts with a date such as `2006-02-30`. */
export function hasRealDay(text: string): boolean {
  const date = /^\s*(\d{4}-\d\d-(\d\d))/.exec(text)
  return !date || new Date(date[1] as string).getUTCDate() === Number(date[2])
}
