import type { TextMatch } from '../../component.ts'
import { matchAt } from './window.ts'

// A sentence goes on without a space after an address in Japanese, mostly in hiragana, so a path may not begin with that.
const URL_PART =
  '(?:(?![,;](?:https?://|www\\.))[!#-;=?-Z\\\\^_a-z~¡-ªÀ-ӿ]|(?<=[/=#_])[ァ-ー一-鿿가-힣][ぁ-ー一-鿿가-힣]*)'
const URL_AT = new RegExp(
  `(?<![a-z\\d/=.@])(?:(?:https?|ftp)://(?=[^\\s.,])|www\\.(?=[\\w-]+\\.\\w))${URL_PART}+`,
  'iy',
)
const DOI_AT =
  /(?<![a-z\d.])(?<label>doi ?[:：]? ?)?(?<host>(?:https?:\/\/)?(?:(?:dx|www)\.)?doi\.(?:acm\.|ieeecomputersociety\.)?org\/)?(?<doi>10\.\d{4,9}(?:\.\d+)*(?:\/|%2f)[!#-+\--Z^_a-z~]+)/iy
const EMAIL_AT =
  /(?<![\w.%+'À-ɏ-])[\wÀ-ɏ][\w.%+'À-ɏ-]{0,63}[@＠](?:[a-z\dÀ-ɏ][a-z\dÀ-ɏ-]{0,62}\.){1,8}[a-z]{2,24}(?![a-z\d])/iy
const OPENERS: Readonly<Record<string, string>> = { ')': '(', '>': '<' }

/** A web address at an offset, without the punctuation of the sentence around it. */
export function urlAt(text: string, at: number): TextMatch | undefined {
  const written = matchAt(URL_AT, text, at)?.[0]
  return written ? { end: at + trimmed(written).length } : undefined
}

/** A DOI at an offset. It takes `doi:` or `https://doi.org/` along, and its value is the bare DOI. */
export function doiAt(text: string, at: number): TextMatch | undefined {
  const match = matchAt(DOI_AT, text, at)
  if (!match) return undefined
  const { host, doi: written = '' } = match.groups ?? {}
  const doi = trimmed(written)
  if (doi.endsWith('/') && doi.indexOf('/') === doi.length - 1) return undefined
  const contentStart = at + match[0].length - written.length
  const value = host ? decoded(doi.replace(/[?#].*/, '')) : doi
  return { end: contentStart + doi.length, contentStart, contentEnd: contentStart + doi.length, value }
}

export function emailAt(text: string, at: number): TextMatch | undefined {
  const written = matchAt(EMAIL_AT, text, at)?.[0]
  return written ? { end: at + written.length } : undefined
}

/** Whether digits that follow this text are part of a URL or a DOI. */
export const endsInAddress = (text: string): boolean => /(?::\/\/|\b10\.\d{4,9}\/)[!-+\--~]*$/.test(text)

/** Up to a bracket that it did not open, and less closing punctuation. */
function trimmed(address: string): string {
  const open: string[] = []
  let end = 0
  for (let index = 0; index < address.length; index++) {
    const character = address[index] as string
    if (character === '(' || character === '<') open.push(character)
    else if (character in OPENERS && open.pop() !== OPENERS[character]) break
    if (open.length === 0 && !".,;:!?'*".includes(character)) end = index + 1
  }
  return address.slice(0, end)
}

const decoded = (path: string): string =>
  path.replace(/%([2-7][\da-f])/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
