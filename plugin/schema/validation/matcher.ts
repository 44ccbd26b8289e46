import { memoised } from '../../model/lazy.ts'
import { type Skeleton, tokensOf } from '../skeleton.ts'
import { type Automaton, SOME_TEXT } from './automaton.ts'
import type { CompiledGrammar } from './compile.ts'
import type { Term } from './terms.ts'

/** Decides which parts of one page match which terms. It tries no element twice on the same term. */
export class Matcher {
  readonly grammar: CompiledGrammar
  readonly automaton: Automaton
  /** For each leaf, on the elements or attribute values that it has been tried on. */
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
