import type { Span, Term } from './syntax.ts'
import { givesValue } from './traits.ts'

/**
 * `_val` around a term. It moves inward as far as the meaning allows, so that a component keeps its own value in
 * `_val(#date|#year)` or `_val(_anywhere(#number))`.
 */
export function asValue(term: Term, span: Span): Term {
  if (givesValue(term)) return { type: 'skip', term, span }
  if (term.type === 'anywhere' || term.type === 'before' || term.type === 'skip') {
    return { ...term, term: asValue(term.term, span), span }
  }
  if (!isComponentAlone(term)) return { type: 'val', term, span }
  if (term.type === 'choice') return { ...term, terms: term.terms.map((option) => asValue(option, span)), span }
  return 'term' in term ? { ...term, term: asValue(term.term, span), span } : { type: 'val', term, span }
}

function isComponentAlone(term: Term): boolean {
  if (term.type === 'choice') return term.terms.some(isComponentAlone)
  if (term.type === 'named' || (term.type === 'repeat' && term.max === 1)) return isComponentAlone(term.term)
  return term.type === 'component'
}
