// The stretch of time that a heading names: a year, a term or a month.

import type { Scope } from '../../../html/scope.ts'
import { kept } from '../../../model/lazy.ts'
import { YEAR } from '../../../model/year.ts'
import type { PageContext } from '../../component.ts'
import { monthNamed } from './calendar.ts'
import { datesIn, isoDate } from './date.ts'
import { folded } from './window.ts'

/** The first and the last month, as `2023-04`, or as `--04` for a month without a year. */
export interface Period {
  readonly from: string
  readonly to: string
}

const LONGEST_HEADING = 160
/** "Until 2012" and "2020–" have no other end. */
const OPEN_ENDED =
  /\b(?:until|till|before|since|after|pre|bis|ab|seit|vor|depuis|avant|est\.?|founded)[ -](?:[a-zà-ÿ]+ )?\d{4}|\d{4},? (?:and|or|&) (?!\d)|以[前降]|まで|\d{4}年?度? ?[-~] ?\)?$/i
/** `2019–2021`, `2024/25`, `2009/10`. In `2019-05` the second number is a month. */
const TWO_YEARS = new RegExp(`(?<![\\d./-])(${YEAR})年?度? ?(?:[-~/&]+|to|and) ?(${YEAR}|\\d\\d)(?![-./]?\\d)`)
/** `2019/20` and "Season 2019–2020" are one year from summer to summer. "2019–2020" alone may be two whole years. */
const ACADEMIC_YEAR = /\d\/\d|\d-\d\d(?!\d)|s[ae][ai]son|academ|semin|séminaire|année|program/i
const TERM_WITH_SHORT_YEAR =
  /\b(?:WS|SS|WiSe|SoSe|Spring|Fall|Autumn|Winter|Summer|semester) ?'?([0-3]\d)(?:\/(\d\d))?(?![\d.:])/i
const MONTH_ALONE = /^[^\dA-Za-zÀ-ž]{0,3}(?:(1[0-2]|0?[1-9]) ?[月월]|([A-Za-zÀ-ž]{3,10}))[^\dA-Za-zÀ-ž]{0,3}$/

/** Each term with its first and last month, counted from January of its year. The first that fits is taken. */
const TERMS: readonly (readonly [RegExp, number, number])[] = [
  [/winter ?semester|\bWS|\bWiSe/i, 10, 15],
  [/後期|秋学期|冬学期|下期/, 9, 15],
  [/前期|春学期|夏学期|上期|sommer ?semester|\bSS\b|\bSoSe/i, 4, 9],
  [/年度|\bFY/, 4, 15],
  [/\b(?:fall|autumn|michaelmas|herbst|automne|otoño|autunno|najaar)|秋/i, 8, 12],
  [/\b(?:spring|frühjahr|frühling|printemps|primavera|voorjaar)|春/i, 1, 6],
  [/\b(?:summer|sommer|verano|zomer)|été|夏/i, 5, 9],
  [/\b(?:winter|hilary|lent|hiver|invierno)/i, 1, 3],
]

const monthsOf = (year: number, first: number, last: number): Period => ({
  from: isoDate({ year, month: first, day: undefined }),
  to: isoDate({ year: year + Math.floor((last - 1) / 12), month: ((last - 1) % 12) + 1, day: undefined }),
})

/** The period that a heading names: "2023", "2022年度", "Fall 2023", "Winter 2024/25", "March 2023" or "4月". */
export function periodOf(heading: string, lang = ''): Period | undefined {
  if (heading.length > LONGEST_HEADING) return undefined
  const text = folded(heading).replace(TERM_WITH_SHORT_YEAR, (term, year: string) => term.replace(year, `20${year}`))
  const [, number, name = ''] = MONTH_ALONE.exec(text) ?? []
  const month = number ? Number(number) : monthNamed(name, false)
  const alone = month && isoDate({ year: undefined, month, day: undefined })
  if (alone) return { from: alone, to: alone }
  if (!/\d|年/.test(text) || OPEN_ENDED.test(text)) return undefined
  const term = TERMS.find(([names]) => names.test(text))
  const years = twoYearsIn(text)
  if (years) {
    const [first, last] = years
    if (!term && last === first + 1 && ACADEMIC_YEAR.test(text)) return monthsOf(first, 8, 19)
    if (!term || last > first + 1) return monthsOf(first, 1, 12 * (last - first + 1))
    // "Winter 2024/25" begins in 2024, but "Spring 2024/25" lies in 2025.
    if (term[1] === 1 && term[2] === 3) return monthsOf(first, 10, 15)
    return monthsOf(term[1] < 8 && term[2] < 13 ? last : first, term[1], term[2])
  }
  const values = Array.from(datesIn(text, 0, text.length, lang), ({ value = '' }) => value)
  const dated = values.find((value) => /^\d{4}-/.test(value))?.slice(0, 7)
  if (dated) return { from: dated, to: dated }
  const year = Number(values.find((value) => /^\d{4}$/.test(value)))
  // An old year in a long heading is its subject, as in "Lessons of the 1918 flu".
  if (!year || (year < 1990 && text.length > 20)) return undefined
  return monthsOf(year, term?.[1] ?? 1, term?.[2] ?? 12)
}

function twoYearsIn(text: string): [number, number] | undefined {
  const [, first = '', second = ''] = TWO_YEARS.exec(text) ?? []
  const [from, to] = [Number(first), Number(first.slice(0, 4 - second.length) + second)]
  // `2005-10` is October, but `2009-10` is an academic year.
  const isMonth = Number(second) <= 12 && to !== from + 1
  return first && to > from && !isMonth ? [from, to] : undefined
}

/** A month as one number, so that months can be subtracted. */
export const monthNumber = (year: number, month: number): number => year * 12 + month - 1

/** The first and the last month of a period that has a year, as numbers. */
export function monthsIn({ from, to }: Period): [number, number] {
  const numberOf = (month: string): number => monthNumber(Number(month.slice(0, 4)), Number(month.slice(5)))
  return [numberOf(from), numberOf(to)]
}

export const hasYear = (period: Period | undefined): period is Period => period !== undefined && period.from[0] !== '-'

/** Finds the period that each place of a page lies in. Places under one heading get the same object. */
export class HeadingPeriods {
  private readonly page: PageContext
  private readonly ofText = new Map<string, { period: Period | undefined }>()
  private readonly underHeading = new Map<Scope | undefined, { period: Period | undefined }>()

  constructor(page: PageContext) {
    this.page = page
  }

  /** The period of the nearest heading with a year, else that of the page's title. `mark` is an element's index. */
  above(scope: Scope, mark: number): Period | undefined {
    const cursor = { at: 0, nextMark: mark + 1 }
    return kept(this.underHeading, this.page.headingAbove(scope, cursor), () => {
      const headings = [6, 5, 4, 3, 2, 1].flatMap((rank) => this.page.headingAbove(scope, cursor, rank)?.text ?? [])
      // A heading such as "Until 2012" gives no year, but it hides the years of those above it.
      const dated = [...headings, this.page.title].find(
        (text) => hasYear(this.of(text)) || OPEN_ENDED.test(folded(text)),
      )
      return { period: dated === undefined ? undefined : this.of(dated) }
    }).period
  }

  /** The period that a heading or a label names. */
  of(text: string): Period | undefined {
    return kept(this.ofText, text, () => ({ period: periodOf(text, this.page.lang) })).period
  }
}
