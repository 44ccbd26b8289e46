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

/** The parts of a date by their letters in a picture. A part that the text does not give is `NaN`. */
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

const PICTURE = /^([^#\d.,]*)([#,]*[\d,]*)(?:\.(\d*#*))?([^#\d.,]*)$/

const rounding = memoised((digits: string) => {
  const [minimumFractionDigits, maximumFractionDigits] = digits.split('-').map(Number)
  const options = {
    minimumFractionDigits,
    maximumFractionDigits,
    roundingMode: 'halfEven',
    useGrouping: false,
  } as const
  return new Intl.NumberFormat('en', options)
})

/** XPath's `format-number`, with the default signs and without exponents. */
export function formatNumber(value: number, pictures: string): string {
  const [positive = '', negative, ...more] = pictures.split(';')
  const isNegative = value < 0 || Object.is(value, -0)
  const [, prefix = '', whole = '', fraction = '', suffix = ''] =
    PICTURE.exec((isNegative && negative) || positive) ?? []
  if (!/[#\d]/.test(whole + fraction) || /,,|,$/.test(whole) || more.length > 0 || fraction.length > 20) {
    throw new UsageError(`Expected a picture such as “#,##0.00”, not ${quote(pictures)} (FODF1310)`)
  }
  if (Number.isNaN(value)) return 'NaN'
  const scale = (prefix + suffix).includes('%') ? 100 : (prefix + suffix).includes('‰') ? 1000 : 1
  // Fifteen digits undo the error of the product, which would tip a half.
  const size = scale === 1 ? Math.abs(value) : Number((Math.abs(value) * scale).toPrecision(15))
  const digits = Number.isFinite(size) ? digitsOf(size, whole, fraction) : 'Infinity'
  return `${isNegative && !negative ? '-' : ''}${prefix}${digits}${suffix}`
}

const mandatory = (picture: string): number => picture.replace(/\D/g, '').length

function digitsOf(size: number, wholePicture: string, fractionPicture: string): string {
  const [leastWhole, leastFraction] = [mandatory(wholePicture), mandatory(fractionPicture)]
  const [whole = '', fraction] = rounding(`${leastFraction}-${fractionPicture.length}`).format(size).split('.')
  const padded = grouped(whole.replace(/^0/, '').padStart(leastWhole, '0'), wholePicture)
  return fraction ? `${padded}.${fraction}` : padded || (fractionPicture ? '.0' : '0')
}

/** Separators at even steps go on to the left; others stand only where the picture has them. */
function grouped(digits: string, picture: string): string {
  const [lead = '', ...groups] = picture.split(',')
  const step = groups.at(-1)?.length ?? 0
  const isRegular = groups.every(({ length }) => length === step) && lead.length <= step
  const places = groups.map((_, at) => groups.slice(at).join('').length)
  const isSeparated = (left: number): boolean => (isRegular ? left % step === 0 : places.includes(left))
  return [...digits].map((digit, at) => (at > 0 && isSeparated(digits.length - at) ? `,${digit}` : digit)).join('')
}
