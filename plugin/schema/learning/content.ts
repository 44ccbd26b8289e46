import { isBlock } from '../../html/elements.ts'
import { groupBy } from '../../model/group.ts'
import { memoised } from '../../model/lazy.ts'
import { combine, type Pattern, wrap } from '../grammar.ts'
import { type Anchor, anchorsOf } from './anchors.ts'
import { type Gap, gapsOf } from './gaps.ts'
import type { Child, Instance, Label } from './labels.ts'
import type { Siblings } from './siblings.ts'
import { LANDMARKS } from './tags.ts'
import { anyOf, bears, elementWithout } from './wildcards.ts'

export interface Type {
  readonly pattern: Pattern
  /** It requires something of its content. */
  readonly isStructured: boolean
}

/** What a content model needs from the learner. */
export interface ContentContext {
  typeOf(label: Label, instances: readonly Instance[], repeats: boolean): Type
  /** The elements with a label's class, on all pages. */
  everywhere(label: Label): readonly Instance[] | undefined
  /** Makes a rule of what the open gaps accept. */
  nameExtras(pattern: Pattern): Pattern
  /** What they accept when there is nothing to keep out. */
  readonly wildcard: Pattern
}

/** The anchors of some siblings in order, with the gaps between them. Undefined if nothing is required. */
export function contentOf(siblings: Siblings, context: ContentContext): Pattern[] | undefined {
  const anchors = anchorsOf(siblings)
  const gaps = gapsOf(siblings, anchors)
  const pooled = [
    ...anchors.flatMap(({ role, members }) => (role === 'first' ? members : [])),
    ...gaps.flatMap(({ occupants }) => occupants),
  ]
  const records = groupBy(pooled, ({ label }) => label)
  // Running text holds the same things wherever it is, so all their instances are evidence.
  const isProse = siblings.isIrregular && siblings.isWellSampled
  const recordType = memoised((label: Label) =>
    context.typeOf(label, (isProse && context.everywhere(label)) || (records.get(label) ?? []), true),
  )
  const free = gaps.flatMap(({ occupants, cycle }) => (cycle ? [] : occupants))
  const isOpen = gaps.some(({ cycle }) => !cycle)
  const extras =
    isOpen && !siblings.inRecord ? extrasOf(anchors, free, [...records.keys()], recordType, context) : context.wildcard
  const gapPattern = ({ cycle }: Gap): Pattern[] => {
    if (!cycle) return [extras]
    const types = cycle.map((label) => recordType(label).pattern)
    return types.length > 0 ? [wrap('zeroOrMore', combine('group', types))] : []
  }
  const parts = gaps.flatMap((gap, index) => {
    const anchor = anchors[index]
    if (!anchor) return gapPattern(gap)
    const { label, members, role } = anchor
    return [...gapPattern(gap), (role === 'first' ? recordType(label) : context.typeOf(label, members, false)).pattern]
  })
  if (parts.length === 1 && parts[0] === context.wildcard) return undefined
  return siblings.hasText && gaps.some(({ cycle }) => cycle)
    ? [wrap('mixed', combine('group', withPluses(parts)))]
    : withPluses(parts)
}

/** An open gap takes anything but a broken record, or a second copy of a part that occurs once. */
function extrasOf(
  anchors: readonly Anchor[],
  occupants: readonly Child[],
  recordLabels: readonly Label[],
  recordType: (label: Label) => Type,
  context: ContentContext,
): Pattern {
  const records = recordLabels.filter(
    (label) => (label.key || label.tag === 'tr' || label.tag === 'li') && recordType(label).isStructured,
  )
  const closed = [...new Set([...anchors.filter(isSingular).map(({ label }) => label), ...records])]
  if (closed.length === 0) return context.wildcard
  const shutOut = occupants.filter(({ element }) => closed.some((label) => bears(element, label)))
  const listed = new Set([...records, ...shutOut.map(({ label }) => label)])
  return context.nameExtras(anyOf([...[...listed].map((label) => recordType(label).pattern), elementWithout(closed)]))
}

const isSingular = ({ role, label, members }: Anchor): boolean =>
  role === 'fixed' && (label.key ? isBlock((members[0] as Child).element.source) : LANDMARKS.has(label.tag))

/** `a, b, (a, b)*` reads better as `(a, b)+`. */
function withPluses(parts: readonly Pattern[]): Pattern[] {
  const joined: Pattern[] = []
  for (const part of parts) {
    const repeated = part.kind === 'zeroOrMore' ? part.content : undefined
    const cycle = repeated?.kind === 'group' ? repeated.parts : [repeated]
    const follows = repeated && JSON.stringify(joined.slice(-cycle.length)) === JSON.stringify(cycle)
    if (follows) joined.splice(-cycle.length, cycle.length, wrap('oneOrMore', repeated))
    else joined.push(part)
  }
  return joined
}
