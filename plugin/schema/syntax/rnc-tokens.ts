import { quote } from '../../model/wording.ts'
import { SchemaError, unsupported } from './definitions.ts'

export interface Token {
  readonly kind: 'keyword' | 'name' | 'literal' | 'symbol' | 'end'
  /** A literal's value; a name without its backslash. */
  readonly text: string
  readonly offset: number
}

export const KEYWORDS: ReadonlySet<string> = new Set(
  (
    'attribute default datatypes div element empty external grammar include inherit list mixed namespace ' +
    'notAllowed parent start string text token'
  ).split(' '),
)

export const COMBINATOR_SIGNS = { group: ',', choice: '|', interleave: '&' } as const
export const REPETITION_SIGNS = { optional: '?', zeroOrMore: '*', oneOrMore: '+' } as const

const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_.-]*`
const TOKEN = new RegExp(
  [
    String.raw`(?<blank>[ \t\r\n\ufeff]+|#[^\r\n]*)`,
    String.raw`(?<literal>"""[^]*?"""|'''[^]*?'''|"[^"\r\n]*"|'[^'\r\n]*')`,
    String.raw`(?<name>\\?${NAME}(?::(?:${NAME}|\*))?)`,
    '[|&]=|[=,|&?*+(){}~-]',
  ].join('|'),
  'uy',
)

/** The tokens of RELAX NG's compact syntax, with `end` last. */
function tokensOfRnc(text: string): Token[] {
  const tokens: Token[] = []
  const pattern = new RegExp(TOKEN)
  for (let offset = 0; offset < text.length; offset = pattern.lastIndex) {
    const match = pattern.exec(text)
    if (!match) throw strayCharacter(text, offset)
    const { blank, literal, name } = match.groups ?? {}
    if (literal) tokens.push({ kind: 'literal', text: valueOfLiteral(literal, offset), offset })
    else if (name) tokens.push({ kind: KEYWORDS.has(name) ? 'keyword' : 'name', text: name.replace('\\', ''), offset })
    else if (!blank) tokens.push({ kind: 'symbol', text: match[0], offset })
  }
  tokens.push({ kind: 'end', text: '', offset: text.trimEnd().length })
  return tokens
}

function valueOfLiteral(literal: string, offset: number): string {
  const quotes = /^(?:"""|''')/.test(literal) ? 3 : 1
  return literal.slice(quotes, -quotes).replace(/\\x+\{([\da-fA-F]+)\}/g, (written, digits) => {
    const code = Number.parseInt(digits, 16)
    if (code > 0x10ffff) throw new SchemaError(`\`${written}\` is not a character.`, offset)
    return String.fromCodePoint(code)
  })
}

function strayCharacter(text: string, offset: number): SchemaError {
  const [character = ''] = text.slice(offset, offset + 2)
  if (character === '[' || text.startsWith('>>', offset)) return unsupported('annotations (`[…]`, `>>`)', offset)
  if (character === '"' || character === "'") return new SchemaError('This string is never closed.', offset)
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')
  return new SchemaError(`Expected RELAX NG's compact syntax, not ${quote(character)} (U+${code}).`, offset)
}

/** The parser's place in the tokens. */
export class TokenStream {
  private readonly tokens: readonly Token[]
  private index = 0

  constructor(text: string) {
    this.tokens = tokensOfRnc(text)
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)] as Token
  }

  next(): Token {
    const token = this.peek()
    this.index++
    return token
  }

  /** Whether a keyword or symbol comes next. */
  sees(text: string, ahead = 0): boolean {
    const token = this.peek(ahead)
    return token.text === text && (token.kind === 'keyword' || token.kind === 'symbol')
  }

  take(text: string): boolean {
    const isThere = this.sees(text)
    if (isThere) this.index++
    return isThere
  }

  expect(text: string): void {
    if (!this.take(text)) throw this.expected(`\`${text}\``)
  }

  /** A name where a keyword may be one too. */
  word(what: string): Token {
    if (this.peek().kind !== 'name' && this.peek().kind !== 'keyword') throw this.expected(what)
    return this.next()
  }

  literal(): string {
    let text = ''
    do {
      if (this.peek().kind !== 'literal') throw this.expected('a string in quotes')
      text += this.next().text
    } while (this.take('~'))
    return text
  }

  expected(what: string): SchemaError {
    const { kind, text, offset } = this.peek()
    return new SchemaError(`Expected ${what}, not ${kind === 'end' ? 'the end of the file' : quote(text)}.`, offset)
  }
}
