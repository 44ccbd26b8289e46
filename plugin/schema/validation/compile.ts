import { type Grammar, type Pattern, partsOf, TEXT } from '../grammar.ts'
import { type LeafPattern, type Term, Terms, tooIntricate } from './terms.ts'

const CHAIN_LIMIT = 1000

/** A rule that leads back to itself with no element in between, which RELAX NG forbids. */
export class LoopError extends Error {
  readonly rule: string

  constructor(rule: string) {
    super(`\`${rule}\` refers to itself with no element in between.`)
    this.rule = rule
  }
}

/** A grammar as terms. */
export class CompiledGrammar {
  readonly terms = new Terms()
  readonly start: Term
  private readonly rules: Grammar['rules']
  private readonly ruleTerms = new Map<string, Term | 'open'>()
  private readonly contents = new Map<Term, Term>()
  private readonly elements = new Set<Term>()
  private depth = 0

  /** Throws a `LoopError` or a `Refusal`. */
  constructor({ start, rules }: Grammar) {
    this.rules = rules
    this.start = this.compile(start)
    // Elements wait their turn, since rules may recur through them. The set grows as it is walked.
    for (const element of this.elements) this.compileContent(element)
  }

  /** What is inside an element, attribute or list, or what a datatype excepts. */
  contentOf(leaf: Term): Term {
    return this.contents.get(leaf) ?? this.terms.notAllowed
  }

  private compile(pattern: Pattern): Term {
    if (++this.depth > CHAIN_LIMIT) throw tooIntricate()
    const term = this.termOf(pattern)
    this.depth--
    return term
  }

  private termOf(pattern: Pattern): Term {
    const { terms } = this
    const { kind } = pattern
    if (pattern.kind === 'ref') return this.ruleTerm(pattern.name)
    if (kind === 'empty' || kind === 'notAllowed') return terms[kind]
    if ('parts' in pattern) {
      const parts = pattern.parts.map((part) => this.compile(part))
      if (kind !== 'group' && kind !== 'interleave') return terms.choice(parts)
      return parts.reduceRight((rest, part) => terms.pair(kind, part, rest))
    }
    switch (pattern.kind) {
      case 'optional':
        return terms.optional(this.compile(pattern.content))
      case 'zeroOrMore':
        return terms.optional(terms.oneOrMore(this.compile(pattern.content)))
      case 'oneOrMore':
        return terms.oneOrMore(this.compile(pattern.content))
      case 'mixed':
        return terms.pair('interleave', this.compile(pattern.content), this.compile(TEXT))
      default:
        return this.leafTerm(pattern)
    }
  }

  private leafTerm(pattern: LeafPattern): Term {
    const leaf = this.terms.leaf(pattern.kind === 'text' ? (TEXT as LeafPattern) : pattern)
    if (pattern.kind === 'element') this.elements.add(leaf)
    else this.compileContent(leaf)
    return leaf
  }

  private compileContent(leaf: Term): void {
    for (const content of partsOf(leaf.leaf as Pattern)) this.contents.set(leaf, this.compile(content))
  }

  private ruleTerm(name: string): Term {
    const known = this.ruleTerms.get(name)
    if (known === 'open') throw new LoopError(name)
    if (known) return known
    this.ruleTerms.set(name, 'open')
    const term = this.compile(this.rules.get(name) as Pattern)
    this.ruleTerms.set(name, term)
    return term
  }
}
