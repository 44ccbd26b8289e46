/** The source of a pattern for a year from 1500 to 2099, in ASCII digits. Every pattern that needs a year is built from it. */
export const YEAR = '(?:1[5-9]|20)\\d\\d'

/** Whether a number is in the range of `YEAR`. */
export const isYear = (number: number): boolean => Number.isInteger(number) && number >= 1500 && number < 2100

/** Each year that is no part of a longer number. The pattern is global, so use it with `match` or `matchAll`. */
export const EVERY_YEAR = new RegExp(`(?<!\\d)${YEAR}(?!\\d)`, 'g')
