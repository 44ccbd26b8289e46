import { type Fields, valuesOf } from './entry.ts'

const YEARS = /(?<!\d)(?:19|20)\d\d(?!\d)/g
const YEAR_OR_DATE = /^(?:19|20)\d\d(?=$|-\d\d(?:-|$))/
const BARE_YEAR = /^\P{L}*(?:year )?\d{4}\s*(?:年度?)?\P{L}*$/iu
const UP_TO = /earlier|before|until|older|以前|まで/i
const ONWARDS = /since|later|present|onward|以降|\d\s*[-–~〜～]\s*$/i

export const yearsIn = (text: string): number[] => text.normalize('NFKC').match(YEARS)?.map(Number) ?? []

export function yearOf(fields: Fields): number | undefined {
  const values = ['year', 'date', ...fields.keys()].flatMap((label) => valuesOf(fields, label))
  const year = values.map((value) => YEAR_OR_DATE.exec(value)?.[0]).find(Boolean)
  return year === undefined ? undefined : Number(year)
}

/** Undefined unless both the heading and the record have a year. */
export function coversYear(heading: string, year: number | undefined): boolean | undefined {
  const years = yearsIn(heading)
  if (years.length === 0 || !year) return undefined
  return (year >= Math.min(...years) || UP_TO.test(heading)) && (year <= Math.max(...years) || ONWARDS.test(heading))
}

/** "2006" or "2006年度", but not "Papers of 2006". */
export const isBareYear = (heading: string): boolean => BARE_YEAR.test(heading.normalize('NFKC'))

/** The year of a heading that would do for any other year: it has no range, count or era. */
export function soleYearOf(heading: string): number | undefined {
  const isSole = heading.match(/\p{Nd}/gu)?.length === 4 && !UP_TO.test(heading) && !ONWARDS.test(heading)
  return isSole ? yearsIn(heading)[0] : undefined
}

const fullWidth = (year: number): string =>
  String(year).replace(/\d/g, (digit) => String.fromCharCode('０'.charCodeAt(0) + Number(digit)))

export const withYear = (text: string, from: number, to: number): string =>
  text.replaceAll(String(from), String(to)).replaceAll(fullWidth(from), fullWidth(to))
