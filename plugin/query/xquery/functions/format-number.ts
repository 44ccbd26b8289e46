import { memoised } from '../../../model/lazy.ts'
import { UsageError } from '../../../model/message.ts'
import { quote } from '../../../model/wording.ts'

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
