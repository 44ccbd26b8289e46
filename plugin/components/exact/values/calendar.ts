import { distance } from 'fastest-levenshtein'

/** One line a month: its names, then after `|` short forms that are also common words, and so need a year beside them. */
const MONTH_NAMES = `
january jan januar jänner janvier janv enero gennaio janeiro januari stycznia styczeń января январь ene | gen jän
february feb februar febr février fevrier févr fév febrero febbraio fevereiro februari lutego luty февраля февраль | fev
march mar märz maerz mär mrz mars marzo março maart mrt marts marca marzec марта март |
april apr avril avr abril aprile kwietnia kwiecień апреля апрель abr |
may mai mayo maggio maio mei maj maja мая май | mag
june jun juni juin junio giugno junho czerwca czerwiec июня июнь giu |
july jul juli juillet juil julio luglio julho lipca lipiec июля июль lug |
august aug août aout agosto augustus augusti sierpnia sierpień августа август | ago
september sep sept septembre septiembre setiembre settembre setembro września wrzesień сентября сентябрь | set
october oct oktober okt octobre octubre ottobre outubro października październik октября октябрь ott | out
november nov novembre noviembre novembro listopada listopad ноября ноябрь |
december dec dezember dez décembre decembre déc diciembre dicembre dezembro desember grudnia grudzień декабря декабрь dic | des`

const monthsIn = (part: number): [string, number][] =>
  MONTH_NAMES.split('\n').flatMap((line, month) =>
    (line.split('|')[part]?.match(/\S+/g) ?? []).map((name): [string, number] => [name, month]),
  )

const SURE_MONTHS: ReadonlyMap<string, number> = new Map(monthsIn(0))
const MONTHS: ReadonlyMap<string, number> = new Map([...SURE_MONTHS, ...monthsIn(1)])

/** One line a day, from Sunday. */
const WEEKDAY_NAMES = `sunday sun sonntag so dimanche dim domingo dom domenica zondag zo söndag søndag niedziela 日 天 일
monday mon montag mo lundi lun lunes lunedì maandag ma segunda-feira seg måndag mandag poniedziałek 月 一 월
tuesday tue tues dienstag di mardi mar martes martedì dinsdag terça-feira ter tisdag tirsdag wtorek 火 二 화
wednesday wed weds mittwoch mi mercredi mer miércoles mié mercoledì woensdag wo quarta-feira qua onsdag środa 水 三 수
thursday thu thur thurs donnerstag do jeudi jeu jueves jue giovedì gio donderdag quinta-feira qui torsdag czwartek 木 四 목
friday fri freitag fr vendredi ven viernes vie venerdì vrijdag vr sexta-feira sex fredag piątek 金 五 금
saturday sat samstag sonnabend sa samedi sam sábado sáb sabato sab zaterdag za lördag lørdag sobota 土 六 토`

const WEEKDAYS: ReadonlyMap<string, number> = new Map(
  WEEKDAY_NAMES.split('\n').flatMap((line, day) => line.split(' ').map((name): [string, number] => [name, day])),
)

/** A letter of a month's or weekday's name, for an expression that ignores case. */
export const LETTER = '[a-zà-öø-žа-я]'

/** 1 to 12, for a month's name in one of the common European languages. */
export function monthNamed(word: string, hasYear = true): number | undefined {
  if (!hasYear && (word === 'may' || word === 'march')) return undefined
  return (hasYear ? MONTHS : SURE_MONTHS).get(word.toLowerCase())
}

const LONG_MONTH_NAMES = 'january february august september october november december'.split(' ')

/** The month that a word is one slip away from: `Febraury`, `Septmber`. `Augusta` is a word of its own. */
export function monthMistyped(word: string): number | undefined {
  const typed = word.toLowerCase()
  if (typed.length < 5 || typed.startsWith('august')) return undefined
  const sorted = (letters: string): string => [...letters].sort().join('')
  const isSlipOf = (name: string): boolean =>
    distance(name, typed) === 1 || (distance(name, typed) === 2 && sorted(name) === sorted(typed))
  const meant = LONG_MONTH_NAMES.find(isSlipOf) ?? ['march', 'april'].find((name) => sorted(name) === sorted(typed))
  return meant === undefined || meant[0] !== typed[0] ? undefined : MONTHS.get(meant)
}

/** 0 for Sunday to 6 for Saturday, for a day's name or its short form. */
export const weekdayNamed = (word: string): number | undefined => WEEKDAYS.get(word.toLowerCase())

export const isWeekday = (word: string): boolean => word.length > 1 && weekdayNamed(word) !== undefined

export const weekdayOf = (year: number, month: number, day: number): number =>
  new Date(Date.UTC(year, month - 1, day)).getUTCDay()

/** Without a year, February may have 29 days. */
export const daysIn = (month: number, year = 2000): number => new Date(Date.UTC(year, month, 0)).getUTCDate()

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
