import { allMembers, allTerms, type Member, type Term, termsIn } from './syntax.ts'

/** The pattern gives its node a value. */
export const givesValue = (term: Term): boolean =>
  allTerms(term).some(({ type }) => type === 'val' || type === 'attr' || type === 'const')

/** It neither moves the cursor nor asks anything of the text there. */
export function standsStill(term: Term): boolean {
  if (term.type === 'attr' || term.type === 'const' || term.type === 'anywhere') return true
  if (term.type === 'component') return term.kind === 'lookup'
  return termsIn(term).length > 0 && termsIn(term).every(standsStill)
}

/** It parses text, and so must account for the text around it; other patterns only pick. */
export function parsesText(term: Term): boolean {
  if (term.type === 'literal' || term.type === 'set' || term.type === 'v') return true
  if (term.type === 'component') return term.kind === 'text'
  return term.type !== 'anywhere' && termsIn(term).some(parsesText)
}

/** It matches at every place, if need be by taking nothing. */
export function alwaysMatches(term: Term): boolean {
  if (term.type === 'v' || standsStill(term)) return true
  if (term.type === 'repeat' && term.min === 0) return true
  if (term.type === 'choice') return term.terms.some(alwaysMatches)
  if (term.type === 'lookahead' && term.negated) return false
  return term.type === 'sequence' || 'term' in term ? termsIn(term).every(alwaysMatches) : false
}

/** Some pattern of the member parses the text of the scope that the member runs in. */
export function parsesOwnScope(member: Member): boolean {
  switch (member.type) {
    case 'node':
      return member.pattern ? parsesText(member.pattern) : !!member.children && parsesOwnScope(member.children)
    case 'repetition':
      return parsesOwnScope(member.round)
    case 'group':
      return false
    default:
      return member.members.some(parsesOwnScope)
  }
}

/** The headers that `#field` asks for anywhere inside a member. */
export function fieldsAskedIn(member: Member | undefined): string[] {
  return (member ? allMembers(member) : [])
    .flatMap((inner) => (inner.type === 'node' && inner.pattern ? allTerms(inner.pattern) : []))
    .flatMap((term) => (term.type === 'component' && term.name === 'field' ? [term.argument ?? ''] : []))
}
