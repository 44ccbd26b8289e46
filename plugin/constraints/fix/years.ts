import { westernYear } from '../../components/exact/values/calendar.ts'
import { type Fields, valuesOf } from './layout.ts'

const YEARS = /(?<!\d)(?:19|20)\d\d(?!\d)/g
const ERA_YEARS = /(昭和|平成|令和)( ?)(元|\p{Nd}{1,2})/gu
const YEAR_OR_DATE = /^(?:19|20)\d\d(?=$|-\d\d(?:-|$))/
const BARE_YEAR = /^\P{L}*(?:(?:year )?\d{4} ?(?:年度?)?[^\p{L}\p{N}]*){1,2}$/iu
const UP_TO = /earlier|before|until|older|以前|まで/i
const ONWARDS = /since|later|present|onward|以降|\d\s*[-–~〜～]\s*$/i

/** With ASCII digits, and Western years for those of eras. */
const westernised = (text: string): string =>
  text.normalize('NFKC').replace(ERA_YEARS, (_, era, __, year) => String(westernYear(year, era)))

export const yearsIn = (text: string): number[] => westernised(text).match(YEARS)?.map(Number) ?? []

const dateOf = (fields: Fields, labels: readonly string[]): string | undefined =>
  [...labels, ...fields.keys()].flatMap((label) => valuesOf(fields, label)).find((value) => YEAR_OR_DATE.test(value))

export function yearOf(fields: Fields): number | undefined {
  const date = dateOf(fields, ['year', 'date'])
  return date === undefined ? undefined : Number.parseInt(date, 10)
}

/** A Japanese fiscal year, which starts in April. */
export const isFiscal = (heading: string): boolean => heading.includes('年度') && yearsIn(heading).length === 1

/** By the headings `above` a record, else by its month; nothing if neither tells. */
export function fiscalYearOf(fields: Fields, above: readonly string[]): number | undefined {
  const [year, month] = dateOf(fields, ['date'])?.split('-').map(Number) ?? []
  return yearsIn(above.findLast(isFiscal) ?? '')[0] ?? (year && month ? year - Number(month < 4) : undefined)
}

/** Undefined unless both the heading and the record have a year. */
export function coversYear(heading: string, year: number | undefined): boolean | undefined {
  const years = yearsIn(heading)
  if (years.length === 0 || !year) return undefined
  return (year >= Math.min(...years) || UP_TO.test(heading)) && (year <= Math.max(...years) || ONWARDS.test(heading))
}

/** "2006" or "2006年度", but not "Papers of 2006". */
export const isBareYear = (heading: string): boolean => BARE_YEAR.test(westernised(heading))

/** The year of a heading that would do for another year: it has no range and no other number. */
export function soleYearOf(heading: string): number | undefined {
  const [year] = yearsIn(heading)
  const hasMore = /\d/.test(westernised(heading).replaceAll(String(year), ''))
  return hasMore || UP_TO.test(heading) || ONWARDS.test(heading) ? undefined : year
}

const fullWidth = (number: number): string =>
  String(number).replace(/\d/g, (digit) => String.fromCharCode('０'.charCodeAt(0) + Number(digit)))

/** Puts `to` for `from`, in the same calendar and digits. */
export function withYear(text: string, from: number, to: number): string {
  const era = ['令和', '平成'].find((name) => westernYear('1', name) <= to) ?? '昭和'
  const inEra = to - westernYear('0', era)
  return text
    .replaceAll(String(from), String(to))
    .replaceAll(fullWidth(from), fullWidth(to))
    .replace(ERA_YEARS, (old, _, space, digits) => {
      const number = inEra === 1 ? '元' : /[０-９]/.test(digits) ? fullWidth(inEra) : inEra
      return yearsIn(old)[0] === from ? era + space + number : old
    })
}
