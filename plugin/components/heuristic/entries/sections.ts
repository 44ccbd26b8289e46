import { anyOf, either } from '../names/name.ts'
import { isYearLabel } from './labels.ts'

const KIND = anyOf(`
  publications papers articles pre-?prints talks presentations posters books chapters theses patents reports proceedings
  journals conferences workshops manuscripts others
`)
const KIND_IN_CJK = anyOf('論文誌? 発表 講演 著書 書籍 国際会議 国内会議 国内学会 研究会 特許 解説 総説 業績 その他')
// No letter. `\P{L}` is very slow to compile where case is ignored.
const SIGN = '[^A-Za-zÀ-ӿぁ-ヺ一-鿿가-힣]'
/** The Japanese half of `論文 / Papers` or `Papers / 論文`. */
const OTHER_LANGUAGE = /^[ぁ-ー一-鿿・]{2,12} ?\/ ?(?=[A-Z])|(?<=[a-z]) ?\/ ?[ぁ-ー一-鿿・]{2,12}$/
const SECTION = new RegExp(
  `^${SIGN}{0,3}${either(`(?:\\d{4} )?(?:[a-z&/-]+ ){0,3}${KIND}`, `[査読付きあり有無なし学術原著国内際口頭招待会ポスター雑誌・]{0,8}${KIND_IN_CJK}`)}(?: ?[(（][^)）]{1,16}[)）])?(?:(?!\\d)${SIGN}){0,2}$`,
  'i',
)

/** `2019`, `Journal articles`, `査読付き論文`. */
export const isSectionLabel = (text: string): boolean =>
  isYearLabel(text) || (text.length < 60 && SECTION.test(text.replace(OTHER_LANGUAGE, '')))
