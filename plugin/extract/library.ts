import type { Component, Family } from '../components/component.ts'
import { basicComponents, furtherComponents } from '../components/index.ts'
import { wordList } from '../components/word-list.ts'
import { checkExpression } from '../language/checks.ts'
import { parseExpression, parseNamed } from '../language/parse.ts'
import { parseDefinition } from '../language/parse-pattern.ts'
import { Scanner } from '../language/scanner.ts'
import type { Meaning, Vocabulary } from '../language/syntax.ts'
import { once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { compile, type Expression } from './compile.ts'

/** The names that the language defines in its own terms. The parser knows `#v` by name. */
const CORE_PATTERNS = { v: '#v', sep: '$|[,、;]', line: '.+(?!.)' }

interface SiteNames {
  readonly patterns?: Readonly<Record<string, string | readonly string[]>> | undefined
  readonly expressions?: Readonly<Record<string, string>> | undefined
}

/** Every name that a site's expressions may use, and those expressions, each compiled once. */
export class Library {
  private readonly meanings = new Map<string, Meaning>()
  /** The further components join when a name is not found without them. */
  private readonly allMeanings = once(() => {
    this.addFamily(furtherComponents())
    return this.meanings
  })
  private readonly vocabulary: Vocabulary = {
    get: (name) => this.meanings.get(name) ?? this.allMeanings().get(name),
    keys: () => this.allMeanings().keys(),
  }
  private readonly components = new Map<string, Component>()
  private readonly compiled = new Map<string, Expression>()

  constructor({ patterns = {}, expressions = {} }: SiteNames) {
    for (const [name, text] of Object.entries(CORE_PATTERNS)) this.meanings.set(name, { kind: 'pattern', text })
    this.addFamily(basicComponents)
    for (const [name, pattern] of Object.entries(patterns)) {
      this.reserve(`patterns.${name}`, name)
      if (typeof pattern === 'string') this.meanings.set(name, { kind: 'pattern', text: pattern })
      else this.addFamily({ [name]: wordList(name, pattern) })
    }
    for (const [name, text] of Object.entries(expressions)) {
      this.reserve(`expressions.${name}`, name)
      this.addFamily({ [name]: text })
    }
  }

  /** Throws an `ExpressionError`. */
  compile(text: string): Expression {
    const known = this.compiled.get(text)
    if (known) return known
    const syntax = parseExpression(text, this.vocabulary)
    checkExpression(syntax)
    const expression = compile(syntax, (name) => this.components.get(name) as Component)
    this.compiled.set(text, expression)
    return expression
  }

  /** Throws an `ExpressionError` if a name's definition is wrong. */
  check(name: string): void {
    const meaning = this.vocabulary.get(name)
    if (meaning?.kind === 'pattern') parseDefinition(new Scanner({ text: meaning.text, name }, this.vocabulary))
    if (meaning?.kind !== 'expression') return
    const isNode = parseNamed({ text: meaning.text, name }, this.vocabulary).type === 'node'
    this.compile(`outer:${isNode ? `/[#${name}]` : `/#${name}`}`)
  }

  private addFamily(family: Family): void {
    for (const [name, definition] of Object.entries(family)) {
      this.meanings.set(name, typeof definition === 'string' ? { kind: 'expression', text: definition } : definition)
      if (typeof definition !== 'string') this.components.set(name, definition)
    }
  }

  private reserve(key: string, name: string): void {
    if (this.vocabulary.get(name)) throw new UsageError(`${key}: Expected a name of its own, but \`#${name}\` is taken`)
    if (!/^\p{L}[\p{L}\p{N}\p{M}_-]*$/u.test(name)) {
      throw new UsageError(`${key}: Expected a name of letters, digits, \`-\` and \`_\`, without the \`#\``)
    }
  }
}
