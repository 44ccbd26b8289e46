import { memoised } from '../../model/lazy.ts'
import { includes } from '../grammar.ts'
import { type Skeleton, tokensOf } from '../skeleton.ts'
import { type CompiledGrammar, type Term, type Terms, tooIntricate } from './terms.ts'

/** What comes next: `<` and a tag, `@` and an attribute's name, or one of the two below. */
type Input = string
export const ANY_ELEMENT: Input = '<'
const SOME_TEXT: Input = '#'

const MOST_BITS = 30

interface Transitions {
  /** The leaves that could take the input. */
  readonly candidates: readonly Term[]
  /** The next state, by which of the candidates took the input. */
  readonly targets: Map<number | string, Term>
}

/** Brzozowski derivatives of terms, each worked out once and then looked up. */
export class Automaton {
  private readonly terms: Terms
  private readonly transitions = new Map<Term, Map<Input, Transitions>>()
  private readonly closed = new Map<Term, Term>()
  private stepsLeft = 0

  constructor(terms: Terms) {
    this.terms = terms
  }

  /** Sets how much work may follow before a `Refusal`. */
  allow(steps: number): void {
    this.stepsLeft = steps
  }

  candidates(state: Term, input: Input): readonly Term[] {
    return this.transitionsOf(state, input).candidates
  }

  /** What is left of `state` after an input, which `takes` tries on each leaf that could take it. */
  step(state: Term, input: Input, takes: (leaf: Term) => boolean): Term {
    const { candidates, targets } = this.transitionsOf(state, input)
    this.spend(candidates.length)
    const key =
      candidates.length > MOST_BITS ? candidates.map((leaf) => Number(takes(leaf))).join('') : bitsOf(candidates, takes)
    let target = targets.get(key)
    if (!target) {
      target = this.derive(state, new Set(candidates.filter(takes)), input[0] === '@')
      targets.set(key, target)
    }
    return target
  }

  /** What is left once the start tag has ended. */
  endAttributes(state: Term): Term {
    if (!this.closed.has(state)) this.closed.set(state, this.replaceAttributes(state, this.terms.notAllowed))
    return this.closed.get(state) as Term
  }

  replaceAttributes(term: Term, replacement: Term): Term {
    this.spend(1)
    if (!term.hasAttributes) return term
    const parts = term.parts.map((part) => this.replaceAttributes(part, replacement))
    const [first, second] = parts as [Term, Term]
    if (term.kind === 'group' || term.kind === 'interleave') return this.terms.pair(term.kind, first, second)
    if (term.kind === 'oneOrMore') return this.terms.oneOrMore(first)
    return term.kind === 'choice' ? this.terms.choice(parts) : replacement
  }

  private transitionsOf(state: Term, input: Input): Transitions {
    const byInput = this.transitions.get(state) ?? new Map<Input, Transitions>()
    const known = byInput.get(input)
    if (known) return known
    const candidates = firstLeaves(state, input[0] === '@').filter((leaf) => couldTake(leaf, input))
    const made = { candidates, targets: new Map() }
    this.transitions.set(state, byInput.set(input, made))
    return made
  }

  private derive(term: Term, taking: ReadonlySet<Term>, isAttribute: boolean): Term {
    const { terms } = this
    this.spend(1)
    if (taking.has(term)) return term.leaf?.kind === 'text' ? term : terms.empty
    if (term.parts.length === 0 || (isAttribute && !term.hasAttributes)) return terms.notAllowed
    const derive = (part: Term): Term => this.derive(part, taking, isAttribute)
    const [first, second] = term.parts as [Term, Term]
    if (term.kind === 'oneOrMore') return terms.pair('group', derive(first), terms.optional(term))
    if (term.kind !== 'group' && term.kind !== 'interleave') return terms.choice(term.parts.map(derive))
    const viaFirst = terms.pair(term.kind, derive(first), second)
    if (isAttribute || term.kind === 'interleave') {
      return terms.choice([viaFirst, terms.pair(term.kind, first, derive(second))])
    }
    return first.nullable ? terms.choice([viaFirst, derive(second)]) : viaFirst
  }

  private spend(steps: number): void {
    this.stepsLeft -= steps
    if (this.stepsLeft < 0) throw tooIntricate()
  }
}

function bitsOf(leaves: readonly Term[], takes: (leaf: Term) => boolean): number {
  let bits = 0
  for (const leaf of leaves) bits = 2 * bits + Number(takes(leaf))
  return bits
}

/** Attributes come in any order, so each of them can be first. */
function firstLeaves(state: Term, ofAttributes: boolean): Term[] {
  const reached = new Set([state])
  for (const { kind, parts, hasAttributes } of reached) {
    if (ofAttributes && !hasAttributes) continue
    const stops = kind === 'group' && !ofAttributes && !parts[0]?.nullable
    for (const part of stops ? parts.slice(0, 1) : parts) reached.add(part)
  }
  return [...reached].filter(({ leaf }) => leaf)
}

function couldTake({ leaf }: Term, input: Input): boolean {
  if (!leaf || !('names' in leaf)) return input === SOME_TEXT
  if (input[0] !== (leaf.kind === 'element' ? '<' : '@')) return false
  return input === ANY_ELEMENT || includes(leaf.names, input.slice(1))
}

/** Decides which parts of one page match which terms. It tries no element twice on the same term. */
export class Matcher {
  readonly grammar: CompiledGrammar
  readonly automaton: Automaton
  /** For each leaf, the results for the elements and attribute values that it has been tried on. */
  private readonly verdictsOf = memoised((_leaf: Term) => new Map<Skeleton | string, boolean>())

  constructor(grammar: CompiledGrammar, automaton: Automaton) {
    this.grammar = grammar
    this.automaton = automaton
  }

  afterNode(state: Term, node: Skeleton | string): Term {
    if (typeof node === 'string') return this.automaton.step(state, SOME_TEXT, (leaf) => this.takesText(leaf, node))
    return this.automaton.step(state, `<${node.tag}`, (leaf) => this.takesElement(leaf, node))
  }

  afterAttribute(state: Term, name: string, text: string): Term {
    // Many pages repeat `lang` as `xml:lang`, which a schema need not mention.
    if (name.startsWith('xml:') && this.automaton.candidates(state, `@${name}`).length === 0) return state
    return this.automaton.step(state, `@${name}`, (leaf) => this.takesValue(leaf, text))
  }

  /** Whether `text` is all that a term needs. No content at all counts as the empty text. */
  isWhole(state: Term, text: string): boolean {
    return this.afterNode(state, text).nullable || (state.nullable && tokensOf(text).length === 0)
  }

  takesElement(leaf: Term, element: Skeleton): boolean {
    const verdicts = this.verdictsOf(leaf)
    const verdict = verdicts.get(element) ?? this.matches(this.grammar.contentOf(leaf), element)
    verdicts.set(element, verdict)
    return verdict
  }

  private takesValue(leaf: Term, text: string): boolean {
    const content = this.grammar.contentOf(leaf)
    if (content.leaf?.kind === 'text') return true
    const verdicts = this.verdictsOf(leaf)
    if (!verdicts.has(text)) verdicts.set(text, this.isWhole(content, text))
    return verdicts.get(text) === true
  }

  private matches(content: Term, element: Skeleton): boolean {
    let state = content
    for (const [name, text] of element.attributes) state = this.afterAttribute(state, name, text)
    state = this.automaton.endAttributes(state)
    if (element.content.length === 0) return state.nullable || this.isWhole(state, '')
    for (const node of element.content) {
      if (state.kind === 'notAllowed') break
      state = this.afterNode(state, node)
    }
    return state.nullable
  }

  private takesText(term: Term, text: string): boolean {
    const { leaf } = term
    if (leaf?.kind === 'text') return true
    if (leaf?.kind === 'value') {
      if (leaf.value === text) return true
      return leaf.type === 'token' && tokensOf(leaf.value).join(' ') === tokensOf(text).join(' ')
    }
    const content = this.grammar.contentOf(term)
    if (leaf?.kind === 'data') return !this.afterNode(content, text).nullable
    return (
      leaf?.kind !== 'list' || tokensOf(text).reduce((state, token) => this.afterNode(state, token), content).nullable
    )
  }
}
