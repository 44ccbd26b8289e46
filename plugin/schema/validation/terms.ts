import { Refusal } from '../../model/limits.ts'
import { type Grammar, type Pattern, partsOf, TEXT } from '../grammar.ts'

/** The patterns that match one thing: an element, an attribute or a text. */
type LeafPattern = Exclude<Pattern, { kind: 'ref' } | { parts: unknown }>

/** A simplified pattern. Equal terms are one object, so that each is also a state of an automaton. */
export interface Term {
  readonly id: number
  readonly kind: 'empty' | 'notAllowed' | 'leaf' | 'choice' | 'group' | 'interleave' | 'oneOrMore'
  /** Two for a group or an interleave. */
  readonly parts: readonly Term[]
  readonly leaf: LeafPattern | undefined
  /** Whether it matches empty content. */
  readonly nullable: boolean
  readonly hasAttributes: boolean
  /** How far a derivative has to recurse. */
  readonly depth: number
}

const DEPTH_LIMIT = 1000
const PARTS_LIMIT = 5_000_000

export const tooIntricate = (): Refusal => new Refusal('The schema is too intricate to check against')

export class Terms {
  private readonly known = new Map<string | LeafPattern, Term>()
  private partCount = 0
  readonly empty = this.intern('empty', [], true)
  readonly notAllowed = this.intern('notAllowed', [], false)

  leaf(pattern: LeafPattern): Term {
    return this.intern('leaf', [], pattern.kind === 'text', pattern)
  }

  choice(options: readonly Term[]): Term {
    const distinct = new Set(options.flatMap((option) => (option.kind === 'choice' ? option.parts : option)))
    distinct.delete(this.notAllowed)
    const parts = [...distinct].sort((one, other) => one.id - other.id)
    return parts.length > 1 ? this.intern('choice', parts, parts.some(isNullable)) : (parts[0] ?? this.notAllowed)
  }

  pair(kind: 'group' | 'interleave', first: Term, second: Term): Term {
    if (first === this.notAllowed || second === this.notAllowed) return this.notAllowed
    if (first === this.empty || second === this.empty) return first === this.empty ? second : first
    return this.intern(kind, [first, second], first.nullable && second.nullable)
  }

  oneOrMore(term: Term): Term {
    return term === this.empty || term === this.notAllowed ? term : this.intern('oneOrMore', [term], term.nullable)
  }

  optional(term: Term): Term {
    return this.choice([term, this.empty])
  }

  private intern(kind: Term['kind'], parts: readonly Term[], nullable: boolean, leaf?: LeafPattern): Term {
    const key = leaf ?? `${kind} ${parts.map(({ id }) => id)}`
    const known = this.known.get(key)
    if (known) return known
    const hasAttributes = leaf?.kind === 'attribute' || parts.some((part) => part.hasAttributes)
    const term = { id: this.known.size, kind, parts, leaf, nullable, hasAttributes, depth: depthOf(kind, parts) }
    this.partCount += parts.length
    if (term.depth > DEPTH_LIMIT || this.partCount > PARTS_LIMIT) throw tooIntricate()
    this.known.set(key, term)
    return term
  }
}

const isNullable = ({ nullable }: Term): boolean => nullable

/** A derivative stops at the first required part of a sequence, so a long sequence is not deep. */
function depthOf(kind: Term['kind'], parts: readonly Term[]): number {
  const [first, second] = parts
  const stops = kind === 'group' && first && second && !first.nullable && !second.hasAttributes
  return stops
    ? Math.max(first.depth + 1, second.depth)
    : parts.reduce((most, { depth }) => Math.max(most, depth + 1), 0)
}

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

const MOST_LISTED = 50

/** The fewest leaves that would complete a term, in order; only the first of them if they are many. */
export function requiredLeaves(term: Term, known = new Map<Term, Term[]>()): Term[] {
  if (term.leaf && !term.nullable) return [term]
  const leaves = known.get(term) ?? []
  if (term.nullable || known.has(term)) return leaves
  if (term.kind === 'choice') {
    const options = term.parts.map((part) => requiredLeaves(part, known))
    leaves.push(...options.reduce((fewest, option) => (option.length < fewest.length ? option : fewest)))
  } else {
    for (let rest = term.parts; rest[0] && leaves.length < MOST_LISTED; ) {
      leaves.push(...requiredLeaves(rest[0], known).slice(0, MOST_LISTED))
      rest = rest[1]?.kind === 'group' ? rest[1].parts : rest.slice(1)
    }
  }
  known.set(term, leaves)
  return leaves
}

/** The values that an attribute must hold, such as its class tokens. */
export function requiredValues(grammar: CompiledGrammar, term: Term): string[] {
  return requiredLeaves(grammar.contentOf(term)).flatMap((inner) => {
    if (inner.leaf?.kind === 'value') return inner.leaf.value
    return inner.leaf?.kind === 'list' ? requiredValues(grammar, inner) : []
  })
}
