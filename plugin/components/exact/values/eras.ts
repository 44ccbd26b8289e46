/** The year before each era's first. */
const ERAS: Readonly<Record<string, number>> = Object.fromEntries(
  Object.entries({
    '明治 ㍾ M': 1867,
    '大正 ㍽ T': 1911,
    '昭和 ㍼ S': 1925,
    '平成 ㍻ H': 1988,
    '令和 ㋿ R': 2018,
    '民国 民國': 1911,
  }).flatMap(([names, base]) => names.split(' ').map((name) => [name, base])),
)

const KANJI_DIGITS = '〇一二三四五六七八九'

/** Pieces of regular expressions, for folded text. */
export const ERA_NAME = Object.keys(ERAS)
  .filter((name) => name > 'Z')
  .join('|')
export const SMALL_NUMBER = `\\d{1,2}|[${KANJI_DIGITS}十]{1,3}`
const FULL_YEAR = `[12]\\d{3}|[一二][${KANJI_DIGITS}]{3}`

/** The characters, other than digits, with which an Eastern year or date can begin. */
export const EASTERN_STARTS = `${KANJI_DIGITS}十西ＭＴＳＨＲ${Object.keys(ERAS)
  .map((name) => name[0])
  .join('')}`

/** `18`, `十八`, `二〇〇六`, or `元` for an era's first year. */
export function numeral(written: string): number {
  if (written === '元') return 1
  const [tens = '', ones] = written.replace(/[^\d十]/g, (digit) => String(KANJI_DIGITS.indexOf(digit))).split('十')
  return ones === undefined ? Number(tens) : Number(tens || 1) * 10 + Number(ones)
}

export const westernYear = (year: string, era?: string): number => numeral(year) + (ERAS[era ?? ''] ?? 0)

const IN_ERA = `(?:${ERA_NAME}|[MTSHR]\\.?) ?(?:元|${SMALL_NUMBER})`
const GLOSS = `(?: ?\\((?:${IN_ERA}|\\d{4})年?度?\\) ?)?`

/** A year with its 年, and with the other calendar's in parentheses: `平成18年`, `2006(平成18)年`, `2006년`. */
export const EASTERN_YEAR =
  `(?:(?<era>${ERA_NAME}|[MTSHR])\\.? ?(?<eraYear>元|${SMALL_NUMBER})|(?:西暦)?(?<year>${FULL_YEAR}))` +
  `${GLOSS} ?[年년]度?${GLOSS}`
