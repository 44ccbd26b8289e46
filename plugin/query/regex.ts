import { kept } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { quote } from '../model/wording.ts'

/** The escapes that mean more in XPath than in JavaScript, as the inside of a class. */
const CLASS_ESCAPES: Readonly<Record<string, string>> = {
  d: '\\p{Nd}',
  D: '\\P{Nd}',
  w: '\\p{L}\\p{M}\\p{N}\\p{S}',
  W: '\\p{P}\\p{Z}\\p{C}',
  i: '\\p{L}_:',
  c: '\\p{L}\\p{M}\\p{N}_:.\\x2d',
}
const CLASS = /\[(?:\\.|[^\]\\[]|(?<!-)\[)*/
const TOKEN = new RegExp(`\\\\.|(${CLASS.source})(?:(${CLASS.source}\\]))?\\]|\\s`, 'gsu')

/** A regular expression as XPath writes it, with its flags `s`, `m`, `i`, `x` and `q`, for `replace` and the like. */
export function xpathRegex(pattern: string, flags: string): RegExp {
  if (/[^smixq]/.test(flags)) throw new UsageError(`Expected flags among s, m, i, x and q, not ${quote(flags)}`)
  const source = flags.includes('q') ? pattern.replace(/[^\p{L}\p{N}]/gu, literal) : translated(pattern, flags)
  try {
    return new RegExp(source, `gu${[...'smi'].filter((flag) => flags.includes(flag)).join('')}`)
  } catch (error) {
    throw new UsageError(`Expected a regular expression, not ${quote(pattern)}:${String(error).split(':').at(-1)}`)
  }
}

const literal = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`

function translated(pattern: string, flags: string): string {
  return pattern.replace(TOKEN, (token, opened?: string, subtracted?: string) => {
    if (opened && subtracted) return `(?:(?!${inClass(subtracted)})${inClass(opened.slice(0, -1))}])`
    if (opened) return inClass(token)
    if (!token.startsWith('\\')) return flags.includes('x') ? '' : token
    return token.slice(1) in CLASS_ESCAPES ? `[${inClass(token)}]` : inClass(token)
  })
}

const inClass = (text: string): string =>
  text.replace(/\\(.)/gsu, (whole, next) => CLASS_ESCAPES[next] ?? (/[a-z\d]/i.test(next) ? whole : literal(next)))

/** `xpathRegex`, compiling each pattern once. */
export function regexCache(): typeof xpathRegex {
  const known = new Map<string, RegExp>()
  return (pattern, flags) => kept(known, `${flags}/${pattern}`, () => xpathRegex(pattern, flags))
}
