// The syntax tree of an expression, and what can be known from it without a page.
import type { Range } from '../model/origin.ts'
import type { RecordKind, Shape } from '../model/page.ts'

/** The text of an expression: an author's own, or the definition of a name. */
export interface Source {
  readonly text: string
  readonly name?: string
}

export interface Span extends Range {
  readonly source: Source
}

/** What a `#name` stands for. */
export type Meaning =
  | { readonly kind: 'pattern' | 'expression'; readonly text: string }
  | { readonly kind: 'group'; readonly fields: readonly Shape[]; readonly recordKind?: RecordKind }
  | { readonly kind: ComponentKind; readonly argument?: 'required' | 'optional' | undefined }

type ComponentKind = 'text' | 'structural' | 'lookup'
export type Vocabulary = Pick<ReadonlyMap<string, Meaning>, 'get' | 'keys'>

export type Anchor = 'start' | 'end' | 'boundary' | 'noBoundary'

/** A part of a pattern. */
export type Term = { readonly span: Span } & (
  | { readonly type: 'literal'; readonly text: string }
  /** One character. `members` is the inside of a class for the `v` flag. */
  | { readonly type: 'set'; readonly members: string; readonly negated: boolean }
  | { readonly type: 'space' }
  | { readonly type: 'anchor'; readonly anchor: Anchor }
  | { readonly type: 'sequence'; readonly terms: readonly Term[] }
  | { readonly type: 'choice'; readonly terms: readonly Term[] }
  | { readonly type: 'repeat'; readonly term: Term; readonly min: number; readonly max: number; readonly lazy: boolean }
  | { readonly type: 'lookahead'; readonly term: Term; readonly negated: boolean }
  | { readonly type: 'val' | 'before' | 'skip' | 'anywhere'; readonly term: Term }
  | { readonly type: 'attr' | 'const'; readonly text: string }
  | { readonly type: 'v' }
  /** A name that is defined by a pattern. */
  | { readonly type: 'named'; readonly name: string; readonly term: Term }
  | { readonly type: 'component'; readonly name: string; readonly kind: ComponentKind; readonly argument?: string }
)

export type TermOf<Type extends Term['type']> = Term & { readonly type: Type }

export interface NodeSyntax {
  readonly type: 'node'
  /** Without the `@`. */
  readonly label: string
  readonly isAttribute: boolean
  readonly optional: boolean
  readonly pattern: Term | undefined
  readonly children: Member | undefined
  /** The label and its colon. */
  readonly span: Span
}

/** Anything that can stand in a sequence. */
export type Member =
  | NodeSyntax
  | { readonly type: 'sequence' | 'alternatives'; readonly members: readonly Member[] }
  | { readonly type: 'repetition'; readonly round: NodeSyntax; readonly stop: Term | undefined }
  | {
      readonly type: 'group'
      readonly name: string
      readonly fields: readonly Shape[]
      readonly recordKind: RecordKind | undefined
      readonly span: Span
    }

/** The label that makes no node. */
export const TRANSPARENT = '_'
export const UNLABELLED = '_undef'

export function termsIn(term: Term): readonly Term[] {
  if ('terms' in term) return term.terms
  return 'term' in term ? [term.term] : []
}

function membersIn(member: Member): readonly Member[] {
  if (member.type === 'node') return member.children ? [member.children] : []
  if (member.type === 'repetition') return [member.round]
  return member.type === 'group' ? [] : member.members
}

/** A term and every term inside it. */
const allTerms = (term: Term): Term[] => [term, ...termsIn(term).flatMap(allTerms)]

/** A member and every member inside it. */
export const allMembers = (member: Member): Member[] => [member, ...membersIn(member).flatMap(allMembers)]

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

/** What a member can add to its parent. */
type Contribution = Pick<Shape, 'fields' | 'hasValue' | 'kind'>

const NOTHING: Contribution = { fields: [], hasValue: false }

/** What a member can add to its parent: `{a:_val(#li)}` adds a repeated leaf `a`, and `_:_val(#v)` a value. */
export function contributionOf(member: Member | undefined): Contribution {
  if (!member) return NOTHING
  switch (member.type) {
    case 'group': {
      const { fields, recordKind: kind } = member
      return { fields: kind ? fields.map((field) => ({ ...field, isFromGroup: true })) : fields, hasValue: false, kind }
    }
    case 'repetition': {
      const { fields, hasValue } = contributionOf(member.round)
      return { fields: fields.map((field) => ({ ...field, repeats: true })), hasValue }
    }
    case 'node': {
      const { label, isAttribute, pattern, children } = member
      const inner = contributionOf(children)
      const own = { ...inner, hasValue: inner.hasValue || (!!pattern && givesValue(pattern)) }
      if (label === TRANSPARENT) return own
      return { fields: [{ label, isAttribute, repeats: false, ...own }], hasValue: false }
    }
    default: {
      const parts = member.members.map(contributionOf)
      const fields = parts.flatMap((part) => part.fields)
      return {
        fields: mergeFields(fields, member.type === 'sequence'),
        hasValue: parts.some((part) => part.hasValue),
        kind: parts.find((part) => part.kind)?.kind,
      }
    }
  }
}

/** The same as `mergeShapes`, but `[#citation, type:…]` has one `type`, and `[#citation, @type:…]` only the attribute. */
function mergeFields(fields: readonly Shape[], together: boolean): Shape[] {
  const attributes = new Set(fields.flatMap(({ label, isAttribute }) => (isAttribute ? label : [])))
  const kept = fields.filter(({ label, isFromGroup }) => !(isFromGroup && attributes.has(label)))
  return mergeShapes(kept, together).map((shape) => {
    const same = kept.filter(({ label, isAttribute }) => label === shape.label && isAttribute === shape.isAttribute)
    const own = same.filter(({ isFromGroup }) => !isFromGroup)
    if (own.length === 0 || own.length === same.length) return shape
    const isList = same.some(({ repeats }) => repeats) || (together && same.length > 2)
    return { ...shape, repeats: isList, isFromGroup: false }
  })
}

/** One shape for each label. A label that is given twice repeats if both can occur `together`. */
export function mergeShapes(shapes: readonly Shape[], together: boolean): Shape[] {
  const merged = new Map<string, Shape>()
  for (const shape of shapes) {
    const name = shape.isAttribute ? `@${shape.label}` : shape.label
    const earlier = merged.get(name)
    merged.set(
      name,
      earlier
        ? {
            ...shape,
            repeats: together || earlier.repeats || shape.repeats,
            hasValue: earlier.hasValue || shape.hasValue,
            kind: earlier.kind ?? shape.kind,
            fields: mergeShapes([...earlier.fields, ...shape.fields], false),
          }
        : shape,
    )
  }
  return [...merged.values()]
}
