// Functions on text that the engine lacks, or has without flags and with another syntax.
import { UsageError } from '../../../model/message.ts'
import { quote } from '../../../model/wording.ts'
import type { NativeFunctions, RunContext } from './context.ts'

function nonEmptyRegex({ regex }: RunContext, pattern: string, flags: string): RegExp {
  if (''.search(regex(pattern, flags)) < 0) return regex(pattern, flags)
  throw new UsageError(`Expected a pattern that cannot match empty text, not ${quote(pattern)} (FORX0003)`)
}

function replace(context: RunContext, text: string | null, pattern: string, replacement: string, flags = ''): string {
  const regex = nonEmptyRegex(context, pattern, flags)
  if (flags.includes('q')) return (text ?? '').replace(regex, () => replacement)
  if (!/^(?:[^\\$]|\\[\\$]|\$\d)*$/.test(replacement)) {
    throw new UsageError(`Expected \`\\$\` and \`\\\\\` for those signs in ${quote(replacement)} (FORX0004)`)
  }
  return (text ?? '').replace(regex, (...found) => {
    const groups: string[] = found.slice(
      0,
      found.findIndex((each) => typeof each === 'number'),
    )
    return replacement.replace(/\\(.)|\$(\d)(\d?)/g, (_, sign, first, second) => {
      if (sign) return sign
      return second && Number(first + second) < groups.length
        ? (groups[first * 10 + +second] ?? '')
        : (groups[first] ?? '') + second
    })
  })
}

const words = (text: string): string[] => text.match(/[^ \t\r\n]+/g) ?? []

function tokenize(context: RunContext, text: string | null, pattern?: string, flags = ''): string[] {
  if (pattern === undefined) return words(text ?? '')
  const regex = nonEmptyRegex(context, pattern, flags)
  if (!text) return []
  // `split` would add the groups.
  const tokens: string[] = []
  let start = 0
  for (const { index, 0: gap } of text.matchAll(regex)) {
    tokens.push(text.slice(start, index))
    start = index + gap.length
  }
  return [...tokens, text.slice(start)]
}

function normalizeUnicode(text: string, given: string): string {
  const form = given.trim().toUpperCase()
  if (!/^(?:NFK?[CD])?$/.test(form)) throw new UsageError(`Expected NFC, NFD, NFKC or NFKD, not ${quote(given)}`)
  return form ? text.normalize(form) : text
}

export const TEXT_FUNCTIONS: NativeFunctions = {
  matches: [
    'xs:string?, xs:string, [xs:string]: xs:boolean',
    ({ regex }, text, pattern, flags = '') => (text ?? '').search(regex(pattern, flags)) >= 0,
  ],
  replace: ['xs:string?, xs:string, xs:string, [xs:string]: xs:string', replace],
  tokenize: ['xs:string?, [xs:string], [xs:string]: xs:string*', tokenize],
  'contains-token': [
    'xs:string*, xs:string: xs:boolean',
    (_, texts: string[], token: string) => texts.flatMap(words).includes(token.trim()),
  ],
  'normalize-unicode': [
    'xs:string?, [xs:string]: xs:string',
    (_, text, form = 'NFC') => normalizeUnicode(text ?? '', form),
  ],
  'string-to-codepoints': [
    'xs:string?: xs:integer*',
    (_, text) => Array.from<string, unknown>(text ?? '', (it) => it.codePointAt(0)),
  ],
}
