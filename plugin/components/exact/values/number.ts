import { asciiTwin } from '../../../model/characters.ts'
import { quote } from '../../../model/wording.ts'
import type { TextMatch } from '../../component.ts'
import { underLang, writesDecimalComma } from './conventions.ts'
import { ahead, behind, folded, isDigitAt, matchAt, startsDigits } from './window.ts'

const DIGITS = /[\d０-９]+(?:[.,．，][\d０-９]+|['’][\d０-９]{3}(?![\d０-９]))*/y
const SPACED_DIGITS = /[1-9]\d{0,2}(?: \d{3})+(?:,\d+)?(?!\d)/y
const LISTED = /[\d０-９]+(?:[.．][\d０-９]+)?(?![.．]?[\d０-９])/y
const WITH_POINT = /^(?:\d+|[1-9]\d{0,2}(?:[,']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/
const WITH_COMMA = /^(?:\d+|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?$/
const PLAIN_DECIMAL = /^\d+\.\d+$/
const UNITS: Readonly<Record<string, number>> = { 百: 1e2, 千: 1e3, 万: 1e4, 萬: 1e4, 億: 1e8, 亿: 1e8, 兆: 1e12 }
/** The characters after the look-ahead make words of the units: `2025万博`, `3千葉`. */
const MYRIADS = /^(?:(?:[百千]?[万萬億亿兆]|[百千])(?![博葉代貨科歳里])(?:\d{1,4}(?:,\d{3})?(?!\d))?)+/
const NUMBER_WITH_UNITS = /([\d.]+)([百千])?([万萬億亿兆])?/g
const LONGEST_RUN = 64
const [PLUS, MINUS, POINT] = [43, 45, 46]

/** A number at an offset, as ASCII without grouping. `lang` says which mark is the decimal one. */
export function numberAt(text: string, at: number, lang = ''): TextMatch | undefined {
  const first = asciiTwin(text.charCodeAt(at))
  if (first !== PLUS && first !== MINUS) return unsignedAt(text, at, lang)
  // After a word or a number, a dash joins or makes a range.
  if (/[\d\p{sc=Latin}-]$/u.test(behind(text, at, 1)) || text[at] === '—') return undefined
  const match = unsignedAt(text, at + 1, lang)
  return match?.value && first === MINUS ? { end: match.end, value: `-${match.value}` } : match
}

function unsignedAt(text: string, at: number, lang: string): TextMatch | undefined {
  if (text.charCodeAt(at) === POINT) return fractionAt(text, at)
  if (!startsDigits(text, at)) return undefined
  const usesComma = writesDecimalComma(lang)
  if (isDigitAt(text, at - 2) && continuesNumber(text, at, usesComma)) return undefined
  const written = ((usesComma && matchAt(SPACED_DIGITS, text, at)) || matchAt(DIGITS, text, at))?.[0] ?? ''
  const end = at + written.length
  const isListed = isDigitAt(text, at - 2) && behind(text, at, 1) === ','
  const value = isListed ? undefined : plainValue(folded(written), usesComma)
  if (value) return withMyriads(text, { end, value })
  if (!isListed && isForeign(written)) return { end, problem: foreignNumber(written, lang) }
  const item = matchAt(LISTED, text, at)?.[0]
  return item ? { end: at + item.length, value: folded(item) } : undefined
}

/** `15万` is 150000, and `1億2千万` is 120000000. A pattern that spells out the unit gets the number before it. */
function withMyriads(
  text: string,
  { end, value }: { end: number; value: string },
): TextMatch & { shorterValue?: string } {
  const units = text.charCodeAt(end) > 0x4e00 ? MYRIADS.exec(ahead(text, end, 40))?.[0] : undefined
  if (!units) return { end, value }
  let [total, group] = [0, 0]
  for (const [, digits, small, large] of `${value}${units}`.replaceAll(',', '').matchAll(NUMBER_WITH_UNITS)) {
    group += Number(digits) * (UNITS[small ?? ''] ?? 1)
    if (large) [total, group] = [total + group * (UNITS[large] as number), 0]
  }
  // Rounding removes the error of binary fractions, as in 1.1 × 10000.
  const sum = Number((total + group).toPrecision(15))
  return { end: end + units.length, value: String(sum), shorterEnds: [end], shorterValue: value }
}

function fractionAt(text: string, at: number): TextMatch | undefined {
  const digits = /^$|[\s(=<>$+-]$/.test(behind(text, at, 1)) && matchAt(/\.\d+(?![.,]?\d)/y, text, at)?.[0]
  return digits ? { end: at + digits.length, value: `0${digits}` } : undefined
}

function plainValue(digits: string, usesComma: boolean): string | undefined {
  if (!usesComma) return WITH_POINT.test(digits) ? digits.replace(/[,']/g, '') : undefined
  if (WITH_COMMA.test(digits)) return digits.replace(/[.' ]/g, '').replace(',', '.')
  return PLAIN_DECIMAL.test(digits) ? digits : undefined
}

/** It is one number in some language. `1,2,3` is not, and neither is anything with a full-width comma: those are lists. */
const isForeign = (written: string): boolean =>
  !written.includes('，') && (WITH_POINT.test(folded(written)) || WITH_COMMA.test(folded(written)))

/** Whether digits that follow a digit and one mark belong to the number before them. */
function continuesNumber(text: string, at: number, usesComma: boolean): boolean {
  const mark = behind(text, at, 1)
  if (mark === ' ')
    return usesComma && /(?<![\d.,])\d{1,3} $/.test(behind(text, at)) && !!matchAt(/\d{3}(?!\d)/y, text, at)
  if (mark !== ',') return mark === '.' || (mark === "'" && !!matchAt(/\d{3}(?!\d)/y, text, at))
  const run = /\d[\d.,]*$/.exec(behind(text, at, LONGEST_RUN))?.[0] ?? ''
  const written = text.slice(at - run.length, at) + matchAt(DIGITS, text.slice(at, at + LONGEST_RUN), 0)?.[0]
  return plainValue(folded(written), usesComma) !== undefined || isForeign(written)
}

function foreignNumber(written: string, lang: string): string {
  const example = writesDecimalComma(lang) ? 'en' : 'de'
  const advice = `Set the language that writes it so, such as \`lang="${example}"\`, or put a space between two numbers`
  return `Cannot tell what the marks in the number ${quote(written)} mean ${underLang(lang)}. ${advice}`
}
