import type { CompiledGrammar } from './compile.ts'
import type { Term } from './terms.ts'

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
