import { type Combinator, combine, type Datatype, type Names, only, type Pattern, wrap, XML } from '../grammar.ts'
import {
  Definitions,
  listedNames,
  NESTING_LIMIT,
  nestedTooDeep,
  SchemaError,
  START,
  skeletonName,
  unsupported,
} from './definitions.ts'
import { COMBINATOR_SIGNS, REPETITION_SIGNS, TokenStream } from './rnc-tokens.ts'

const UNSUPPORTED_KEYWORDS = ['datatypes', 'external', 'grammar', 'include', 'inherit', 'parent']

/** Reads RELAX NG's compact syntax. Throws a `SchemaError`. */
export const readRnc = (text: string): Definitions => new RncReader(text).read()

class RncReader {
  private readonly tokens: TokenStream
  private readonly definitions = new Definitions()
  private readonly namespaces = new Map([['xml', XML]])
  private defaultNamespace = ''
  private depth = 0

  constructor(text: string) {
    this.tokens = new TokenStream(text)
  }

  read(): Definitions {
    const { tokens } = this
    while (tokens.sees('default') || tokens.sees('namespace')) this.declaration()
    if (tokens.sees('element') && !tokens.sees('=', 1)) {
      this.definitions.define(START, this.pattern(), undefined, 0)
      if (tokens.peek().kind !== 'end') throw tokens.expected('the end of the file')
    }
    while (tokens.peek().kind !== 'end') this.definition()
    return this.definitions
  }

  private declaration(): void {
    const { tokens } = this
    const isDefault = tokens.take('default')
    tokens.expect('namespace')
    const prefix = isDefault && tokens.sees('=') ? undefined : tokens.word('a prefix').text
    tokens.expect('=')
    this.refuseUnsupported()
    const namespace = tokens.literal()
    if (prefix) this.namespaces.set(prefix, namespace)
    if (isDefault) this.defaultNamespace = namespace
  }

  private definition(): void {
    const { tokens } = this
    const { kind, text, offset } = tokens.peek()
    if (kind === 'keyword' && text !== 'start' && tokens.sees('=', 1)) throw keywordAsName(text, offset)
    if (tokens.sees('div')) throw unsupported('`div { … }` sections', offset)
    this.refuseUnsupported()
    if (kind !== 'name' && !tokens.sees('start')) throw tokens.expected('a rule, such as `name = …`')
    tokens.next()
    const combinator = tokens.take('|=') ? 'choice' : tokens.take('&=') ? 'interleave' : undefined
    if (!combinator) tokens.expect('=')
    this.definitions.define(kind === 'keyword' ? START : text, this.pattern(), combinator, offset)
  }

  private pattern(): Pattern {
    const parts = [this.particle()]
    const combinator = this.nextCombinator() ?? 'group'
    while (this.tokens.take(COMBINATOR_SIGNS[combinator])) parts.push(this.particle())
    if (this.nextCombinator()) {
      throw new SchemaError('Expected parentheses where `,`, `|` and `&` are mixed.', this.tokens.peek().offset)
    }
    return combine(combinator, parts)
  }

  private nextCombinator(): Combinator | undefined {
    return (['group', 'choice', 'interleave'] as const).find((kind) => this.tokens.sees(COMBINATOR_SIGNS[kind]))
  }

  private particle(): Pattern {
    const primary = this.primary()
    const kind = (['optional', 'zeroOrMore', 'oneOrMore'] as const).find((one) =>
      this.tokens.take(REPETITION_SIGNS[one]),
    )
    return kind ? wrap(kind, primary) : primary
  }

  private primary(): Pattern {
    const { tokens } = this
    const { kind, text, offset } = tokens.peek()
    this.refuseUnsupported()
    if (kind === 'literal') return { kind: 'value', type: 'token', value: tokens.literal() }
    if (tokens.sees('(')) return this.enclosed('(', ')')
    tokens.word('a pattern')
    if (text.includes(':')) throw unsupported(`the datatype \`${text}\``, offset)
    if (kind === 'name') return this.definitions.use(text, offset)
    if (text === 'element' || text === 'attribute') {
      return { kind: text, names: this.names(text), content: this.enclosed('{', '}') }
    }
    if (text === 'list' || text === 'mixed') return wrap(text, this.enclosed('{', '}'))
    if (text === 'empty' || text === 'text' || text === 'notAllowed') return { kind: text }
    if (text === 'token' || text === 'string') return this.data(text)
    throw keywordAsName(text, offset)
  }

  private data(type: Datatype): Pattern {
    const { tokens } = this
    if (tokens.peek().kind === 'literal') return { kind: 'value', type, value: tokens.literal() }
    if (tokens.sees('{')) throw unsupported('datatype parameters', tokens.peek().offset)
    return tokens.take('-') ? { kind: 'data', type, except: this.nested(() => this.primary()) } : { kind: 'data', type }
  }

  private enclosed(open: string, close: string): Pattern {
    this.tokens.expect(open)
    const pattern = this.nested(() => this.pattern())
    this.tokens.expect(close)
    return pattern
  }

  private names(of: 'element' | 'attribute'): Names {
    const { offset } = this.tokens.peek()
    const parts = [this.namesPart(of)]
    while (this.tokens.take('|')) parts.push(this.namesPart(of))
    return parts.length === 1 ? (parts[0] as Names) : { names: listedNames(parts, offset), except: false }
  }

  private namesPart(of: 'element' | 'attribute'): Names {
    const { tokens } = this
    const { offset } = tokens.peek()
    if (tokens.take('*')) {
      const excepted = tokens.take('-') ? [this.nested(() => this.namesPart(of))] : []
      return { names: listedNames(excepted, offset), except: true }
    }
    if (!tokens.take('(')) return only(this.name(of))
    const names = this.nested(() => this.names(of))
    tokens.expect(')')
    return names
  }

  private name(of: 'element' | 'attribute'): string {
    const { text, offset } = this.tokens.word(`the name of an ${of}`)
    const [prefix = '', local] = text.split(':')
    if (local === undefined) return skeletonName(of, of === 'element' ? this.defaultNamespace : '', text, offset)
    if (local === '*') throw unsupported(`the namespace wildcard \`${text}\``, offset)
    const namespace = this.namespaces.get(prefix)
    if (namespace === undefined) throw new SchemaError(`The prefix \`${prefix}\` is not declared.`, offset)
    return skeletonName(of, namespace, local, offset)
  }

  private nested<Result>(read: () => Result): Result {
    if (++this.depth > NESTING_LIMIT) throw nestedTooDeep(this.tokens.peek().offset)
    const result = read()
    this.depth--
    return result
  }

  private refuseUnsupported(): void {
    const keyword = UNSUPPORTED_KEYWORDS.find((word) => this.tokens.sees(word))
    if (keyword) throw unsupported(`\`${keyword}\``, this.tokens.peek().offset)
  }
}

const keywordAsName = (keyword: string, offset: number): SchemaError =>
  new SchemaError(`\`${keyword}\` is a keyword. As the name of a rule, write \`\\${keyword}\`.`, offset)
