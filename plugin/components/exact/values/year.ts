import type { TextMatch } from '../../component.ts'
import { endsInAddress } from './addresses.ts'
import { EASTERN_STARTS, EASTERN_YEAR, ERA_NAME, SMALL_NUMBER, westernYear } from './calendar.ts'
import { ahead, behind, isDigitAt, isInCode, matchAt, startsDigits } from './window.ts'

const WITH_UNIT = new RegExp(`^${EASTERN_YEAR}`)
const WITHOUT_UNIT = new RegExp(
  `^(?<era>${ERA_NAME}|[MTSHR](?=\\d\\d?([./])\\d\\d?\\2\\d)) ?(?<eraYear>元|${SMALL_NUMBER})(?!\\d)`,
)
const FOUR_DIGITS = /^(?:1\d|2[01])\d\d(?!\d|\.\d{3}|,\d{3}(?!\d))/
const AFTER_LABEL = /(?:(?<![a-z])(?:pp?|[Pp]ages?|Pp|[Vv]ol|[Nn][or]|IS[BS]N)[.:]? ?|(?<!\d)0\.)$/
const AFTER_VOLUME = /(?:(?<![\d.])\d{1,3}\)?[,:]|(?<![A-Z]\. ?|\w)(?:S|PP?)\.) ?$/
const RANGE_BEFORE = /(\d+) ?(?:-+|~) ?$/
const RANGE_AFTER = /^\d{4}(?: ?(?:-+|~) ?(\d+))?( ?(?:頁|ページ|页))?/
/** Most years stand between marks that leave no doubt, and need none of the above. */
const PLAIN = /(?<=, | \()(?:19|20)\d\d(?=$|[)\n]|[.,](?: |$))/y

/** A Western or era year at an offset, as four digits. It takes a 年 after it along. */
export function yearAt(text: string, at: number): TextMatch | undefined {
  const isDigit = startsDigits(text, at)
  if (isDigit ? !isDigitAt(text, at + 3) : !EASTERN_STARTS.includes(text[at] ?? ' ') || isInCode(text, at)) {
    return undefined
  }
  if (matchAt(PLAIN, text, at)) return { end: at + 4, value: text.slice(at, at + 4) }
  const rest = ahead(text, at, 32)
  const eastern = WITH_UNIT.exec(rest) ?? WITHOUT_UNIT.exec(rest)
  if (eastern) {
    const { era, eraYear, year = '' } = eastern.groups ?? {}
    const written = eastern[0].trimEnd()
    const shorterEnds = endsBeforeUnits(written).map((end) => at + end)
    return { end: at + written.length, shorterEnds, value: String(westernYear(eraYear ?? year, era)) }
  }
  if (!FOUR_DIGITS.test(rest) || isOtherNumber(behind(text, at, 80), rest)) return undefined
  return { end: at + 4, value: rest.slice(0, 4) }
}

/** Where each part after the year's number begins, last first: `2006(平成18)年度`. */
const endsBeforeUnits = (written: string): number[] =>
  [...written.matchAll(/ ?(?:\([^)]*\)|[年년度])/g)].map(({ index }) => index).reverse()

/** Four digits that number a page or a volume, or lie in an address. */
function isOtherNumber(before: string, rest: string): boolean {
  if (endsInAddress(before) || (before.endsWith('10.') && rest[4] === '/')) return true
  const near = before.slice(-24)
  const from = RANGE_BEFORE.exec(near)
  const [, to, pageUnit] = RANGE_AFTER.exec(rest) ?? []
  const lead = near.slice(0, from?.index)
  if (pageUnit || AFTER_LABEL.test(lead)) return true
  const other = from?.[1] ?? to
  if (other === undefined || other.length <= 2) return false
  return !FOUR_DIGITS.test(other) || AFTER_VOLUME.test(lead)
}
