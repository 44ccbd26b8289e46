import type { Shape } from '../model/node.ts'
import { givesValue, type Member, TRANSPARENT } from './syntax.ts'

/** What a member can add to its parent. */
export type Contribution = Pick<Shape, 'fields' | 'hasValue' | 'kind'>

const NOTHING: Contribution = { fields: [], hasValue: false }

/** What a member can add to its parent: `{a:_val(#li)}` adds a repeated leaf `a`, and `_:_val(#v)` a value. */
export function contributionOf(member: Member | undefined): Contribution {
  if (!member) return NOTHING
  switch (member.type) {
    case 'group':
      return { fields: member.fields, hasValue: false, kind: member.recordKind }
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
        fields: mergeShapes(fields, member.type === 'sequence'),
        hasValue: parts.some((part) => part.hasValue),
        kind: parts.find((part) => part.kind)?.kind,
      }
    }
  }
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
