// How each language writes numbers and dates. It is listed here and not asked of Intl, whose data differs from one
// machine to the next.

const COMMA_LANGUAGES =
  /^(?:af|az|be|bg|bs|ca|cs|da|de|el|es|et|eu|fi|fr|gl|hr|hu|hy|id|is|it|ka|kk|lt|lv|mk|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sq|sr|sv|tr|uk|vi)(?![a-z])/
const POINT_REGIONS = /^(?:(?:de|it)[-_](?:ch|li)|es[-_](?:419|do|gt|hn|mx|ni|pa|pe|pr|sv|us))\b/
const MONTH_FIRST = /^(?:en[-_](?:us|ph)|fil)\b/
const DAY_FIRST = /^(?:en[-_](?:au|gb|hk|ie|in|my|ng|nz|pk|sg|uk)|ar|cy|ga|he|hi|ms|th)\b/
const YEAR_FIRST = /^(?:ja|zh|ko|hu|lt|eu)(?![a-z])/
const MIXED_ORDER = /^(?:es[-_](?:pa|pr|us)|fr[-_]ca)\b/

/** Which of the numbers in `03/04/05` comes first. */
export type DateOrder = 'day first' | 'month first' | 'year first'

export const writesDecimalComma = (lang: string): boolean => COMMA_LANGUAGES.test(lang) && !POINT_REGIONS.test(lang)

export const writesYearFirst = (lang: string): boolean => YEAR_FIRST.test(lang)

/** Which of `03/04` is the day, if the language settles it. Japanese settles `3/4`, but it has no rule for `3/4/2006`. */
export function dateOrder(lang: string, endsWithYear: boolean): DateOrder | undefined {
  if (writesYearFirst(lang)) return endsWithYear ? undefined : 'month first'
  if (MONTH_FIRST.test(lang)) return 'month first'
  return DAY_FIRST.test(lang) || (COMMA_LANGUAGES.test(lang) && !MIXED_ORDER.test(lang)) ? 'day first' : undefined
}

/** Completes a sentence about a form that the language does not explain. */
export const underLang = (lang: string): string => (lang ? `under \`lang="${lang}"\`` : 'without a `lang`')
