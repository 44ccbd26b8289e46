// Finds the mistakes in an expression that its grammar allows.
import type { Shape } from '../model/page.ts'
import { ExpressionError } from './scanner.ts'
import {
  allMembers,
  alwaysMatches,
  contributionOf,
  givesValue,
  type Member,
  type NodeSyntax,
  type Span,
  standsStill,
  type Term,
  TRANSPARENT,
  termsIn,
} from './syntax.ts'

/** Throws an `ExpressionError` for an expression that parses but cannot mean what its author wants. */
export function checkExpression(root: NodeSyntax): void {
  refuseOutermostWithoutNode(root)
  for (const member of allMembers(root)) {
    if (member.type === 'repetition' && member.stop) refuseValueInStop(member.stop)
    if (member.type !== 'node') continue
    refuseBadAttributes(member)
    if (member.pattern) refuseEmptyV(member.pattern, 'nothing')
    if (member.children && (member.pattern || member === root)) refuseMembersWithoutText(member.children, false)
  }
}

function refuse(reason: string, span: Span): never {
  throw new ExpressionError(reason, span)
}

function refuseOutermostWithoutNode(root: NodeSyntax): void {
  const { fields, hasValue } = contributionOf(root)
  if (hasValue) refuse('Expected a label on the outermost node, since its value has no parent to go to', root.span)
  if (fields.some((field) => field.isAttribute)) refuse('Expected an element outermost, not an attribute', root.span)
}

function refuseValueInStop(stop: Term): void {
  if (givesValue(stop)) refuse('Expected a stop without a value, since it makes no node', stop.span)
}

function refuseBadAttributes(node: NodeSyntax): void {
  const { fields } = contributionOf(node.children)
  if (node.isAttribute && fields.length > 0)
    refuse(`Expected no children in the attribute \`@${node.label}\``, node.span)
  const clashes = (field: Shape): boolean => fields.some((other) => other !== field && other.label === field.label)
  const bad = fields.find((field) => field.isAttribute && (field.repeats || clashes(field)))
  if (!bad || node.label === TRANSPARENT) return
  const uses = allMembers(node).filter(
    (inner): inner is NodeSyntax => inner.type === 'node' && inner.label === bad.label,
  )
  const reason = bad.repeats
    ? `Expected the attribute \`@${bad.label}\` at most once in \`${node.label}\``
    : `Expected \`${bad.label}\` as an attribute or as a child of \`${node.label}\`, not as both`
  refuse(reason, (uses.at(-1) ?? node).span)
}

/** What comes after a term in its pattern. */
type Rest = 'nothing' | 'optional' | 'required'

function refuseEmptyV(term: Term, rest: Rest): void {
  if (term.type === 'v' && rest === 'optional') {
    const reason = 'Expected something after `#v` that ends it: all that follows is optional, so it would stay empty'
    refuse(`${reason}. End it with \`#sep\` or \`$\`, as in \`#v(\\,|$)\`.`, term.span)
  }
  const isSeparate = term.type === 'anywhere' || term.type === 'before' || term.type === 'lookahead'
  let following = isSeparate ? 'nothing' : rest
  for (const inner of termsIn(term).toReversed()) {
    refuseEmptyV(inner, following)
    if (term.type !== 'sequence' || standsStill(inner) || following === 'required') continue
    following = alwaysMatches(inner) ? 'optional' : 'required'
  }
}

/** Returns whether the scope's text is certainly used up after the member. */
function refuseMembersWithoutText(member: Member, usedUp: boolean): boolean {
  const refuseMember = (name: string, span: Span): never =>
    refuse(`Expected text to be left for \`${name}\`, but the member before it takes all. See \`_anywhere(…)\`.`, span)
  switch (member.type) {
    case 'node': {
      const { pattern, children, label, span } = member
      if (!pattern)
        return children ? refuseMembersWithoutText(children, usedUp) && (usedUp || !member.optional) : usedUp
      if (usedUp && (needsText(pattern) || (takesAll(pattern) && givesValue(pattern)))) refuseMember(label, span)
      return usedUp || (takesAll(pattern) && (!member.optional || alwaysMatches(pattern)))
    }
    case 'group':
      return usedUp ? refuseMember(`#${member.name}`, member.span) : true
    case 'sequence':
      return member.members.reduce((state: boolean, inner) => refuseMembersWithoutText(inner, state), usedUp)
    case 'alternatives':
      return member.members.map((inner) => refuseMembersWithoutText(inner, usedUp)).every(Boolean)
    case 'repetition':
      refuseMembersWithoutText(member.round, usedUp)
      return usedUp
  }
}

function takesAll(term: Term): boolean {
  if (term.type === 'choice') return term.terms.every(takesAll)
  if (term.type !== 'sequence' && term.type !== 'val' && term.type !== 'skip' && term.type !== 'named') {
    return term.type === 'v'
  }
  const last = termsIn(term).findLast((inner) => !standsStill(inner))
  return !!last && takesAll(last)
}

function needsText(term: Term): boolean {
  if (term.type === 'literal' || term.type === 'set') return true
  // An image or an empty cell can come after all the text.
  if (term.type === 'component') return term.kind !== 'lookup' && term.name !== 'css' && term.name !== 'cell'
  if (term.type === 'choice') return term.terms.every(needsText)
  if (alwaysMatches(term) || (term.type === 'lookahead' && term.negated)) return false
  return termsIn(term).some(needsText)
}
