import { isBlock } from '../../html/elements.ts'
import { groupBy } from '../../model/collections.ts'
import { memoised } from '../../model/lazy.ts'
import { combine, type Pattern, TEXT, wrap } from '../grammar.ts'
import { HEADINGS, ITEMS, isProseKind, LANDMARKS, LISTS } from '../skeleton.ts'
import { type Anchor, anchorsOf, indexIn } from './anchors.ts'
import type { Child, ChildKind, Instance } from './child-kinds.ts'
import type { RuleSet } from './rule-set.ts'
import { captionOf, isUniform, type Siblings, wholeText } from './siblings.ts'
import { anyOf, elementWithout, isOfKind, orMarkedUp, PLAIN_PROSE } from './wildcards.ts'

export interface ElementType {
  readonly pattern: Pattern
  /** Whether the pattern requires anything of the element's content. */
  readonly isStructured: boolean
}

/** What a content model needs from the learner. */
interface ContentContext {
  typeOf(
    childKind: ChildKind,
    instances: readonly Instance[],
    kind: 'part' | 'record' | 'component',
    hasRequiredCaption?: boolean,
  ): ElementType
  /** Whether the words that the parents begin with are required. */
  readonly hasRequiredCaption: boolean
  readonly ruleSet: RuleSet
  /** What to name a rule after. */
  readonly within: string
  /** What marks a page as being of another template. */
  readonly foreign: readonly ChildKind[]
  /** What open gaps accept when there is nothing to keep out. */
  readonly wildcard: Pattern
}

/** The anchors of some siblings in order, with the gaps between them. Undefined if nothing is required. */
export function contentOf(siblings: Siblings, context: ContentContext): Pattern[] | undefined {
  const anchors = anchorsOf(siblings)
  const gaps = gapsOf(siblings, anchors)
  const records = recordsOf(siblings, anchors, gaps, context)
  const takesProse = allowsProse(siblings)
  const isOpen = takesProse || gaps.some(({ cycle }) => !cycle)
  const extras = isOpen && !siblings.inRecord ? extrasOf(anchors, gaps, records, context) : context.wildcard
  const gapPattern = ({ cycle }: Gap, index: number): Pattern[] => {
    if (!cycle) return [extras]
    const types = cycle.map((childKind) => records.typeOf(childKind).pattern)
    const list = types.length > 0 ? wrap('zeroOrMore', combine('group', types)) : undefined
    if (takesProse) return amidProse(list, anchors[index - 1])
    // RELAX NG forbids `mixed` around an open gap, which has text of its own.
    if (siblings.hasText && isOpen) return [list ? wrap('mixed', list) : TEXT]
    return list ? [list] : []
  }
  const isInPhrase = siblings.inRecord && !siblings.parents.some(({ element }) => isBlock(element.source))
  const anchorPattern = ({ childKind, members, role, hasRequiredCaption }: Anchor): Pattern => {
    const holdsCaption =
      context.hasRequiredCaption &&
      members.every(({ element }, at) => siblings.parents[at]?.element.content[0] === element)
    const isCaptioned = holdsCaption || (hasRequiredCaption && childKind.tag !== 'dd')
    const { pattern } =
      role === 'first' ? records.typeOf(childKind) : context.typeOf(childKind, members, 'part', isCaptioned)
    const isAmongWords = siblings.isProse && !members.some(({ element }) => isBlock(element.source))
    return (isAmongWords && !siblings.isWellSampled) || isInPhrase
      ? orMarkedUp(childKind, pattern, context.ruleSet)
      : pattern
  }
  const parts = withPluses(
    gaps.flatMap((gap, index) => [...gapPattern(gap, index), ...anchors.slice(index, index + 1).map(anchorPattern)]),
  )
  if (parts.length === 1 && parts[0] === context.wildcard) return undefined
  return siblings.hasText && !isOpen ? [wrap('mixed', combine('group', parts))] : parts
}

/** Prose may stand before and after a list, but not between its first item and the rest. */
function amidProse(list: Pattern | undefined, previous: Anchor | undefined): Pattern[] {
  if (!list) return [PLAIN_PROSE]
  return previous?.role === 'first' ? [list, PLAIN_PROSE] : [PLAIN_PROSE, list, PLAIN_PROSE]
}

/** The children without a place of their own. Those of one kind share a type. */
interface Records {
  readonly childKinds: readonly ChildKind[]
  typeOf(childKind: ChildKind): ElementType
}

function recordsOf(
  siblings: Siblings,
  anchors: readonly Anchor[],
  gaps: readonly Gap[],
  context: ContentContext,
): Records {
  const firsts = anchors.flatMap(({ role, members }) => (role === 'first' ? members : []))
  const byKind = groupBy([...firsts, ...gaps.flatMap(({ occupants }) => occupants)], ({ childKind }) => childKind)
  const isRunningText = (siblings.isIrregular || siblings.isProse) && !siblings.inRecord
  const kind = isRunningText ? 'component' : 'record'
  return {
    childKinds: [...byKind.keys()],
    typeOf: memoised((childKind: ChildKind) => context.typeOf(childKind, byKind.get(childKind) ?? [], kind)),
  }
}

/** An open gap takes anything but a broken record, or a second copy of a part that occurs once. */
function extrasOf(
  anchors: readonly Anchor[],
  gaps: readonly Gap[],
  records: Records,
  context: ContentContext,
): Pattern {
  const guarded = records.childKinds.filter(
    (childKind) =>
      (childKind.key || childKind.tag === 'tr' || childKind.tag === 'li') && records.typeOf(childKind).isStructured,
  )
  const closed = [
    ...new Set([...anchors.filter(isSingular).map(({ childKind }) => childKind), ...guarded, ...context.foreign]),
  ]
  if (closed.length === 0) return context.wildcard
  const free = gaps.flatMap(({ occupants, cycle }) => (cycle ? [] : occupants))
  const shutOut = free.filter(({ element }) => closed.some((childKind) => isOfKind(element, childKind)))
  const listed = [...new Set([...guarded, ...shutOut.map(({ childKind }) => childKind)])]
  const options = [
    ...listed.map((childKind) => records.typeOf(childKind).pattern),
    elementWithout(closed, context.ruleSet),
  ]
  return context.ruleSet.add({ name: `extra-in-${context.within}` }, anyOf(options))
}

const isSingular = ({ role, childKind, members }: Anchor): boolean =>
  role === 'fixed' && (childKind.key ? isBlock((members[0] as Child).element.source) : LANDMARKS.has(childKind.tag))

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

/** What may stand before an anchor, or after the last. */
interface Gap {
  readonly occupants: readonly Child[]
  /** The kinds that may repeat there, in this order; none if the gap is closed. Undefined if it is open. */
  readonly cycle: readonly ChildKind[] | undefined
}

/** One gap more than there are anchors. */
function gapsOf(siblings: Siblings, anchors: readonly Anchor[]): Gap[] {
  const tag = siblings.parents[0]?.element.tag ?? ''
  const isList = LISTS.has(tag) || (tag === 'dl' && !siblings.inRecord)
  const isLoose = siblings.isProse || (!isList && (siblings.isIrregular || siblings.inRecord))
  const stretchesOf = [...anchors, undefined].map((next, index) => {
    const previous = anchors[index - 1]
    return siblings.rows.map((row, at) =>
      row.slice(previous ? indexIn(previous, at) + 1 : 0, next ? indexIn(next, at) : row.length),
    )
  })
  const repeated = new Set(stretchesOf.flat(2).map(({ childKind }) => childKind))
  return stretchesOf.map((stretches, index) => {
    const [previous, next] = [anchors[index - 1], anchors[index]]
    const occupants = stretches.flat()
    if (isLoose || [previous, next].some(isAuthorsText)) return { occupants, cycle: undefined }
    if (occupants.length > 0) return { occupants, cycle: cycleOf(stretches, anchors) }
    // A new row can go at the end or before a named row, but not between a term and its value.
    const isBetweenRows = !next || (next.hasRequiredCaption && next.childKind.tag !== 'dd')
    if (isBetweenRows && mayGrow(previous ?? next, siblings)) return { occupants, cycle: undefined }
    // A list that never had a second item may get one, unless its items are known to go on elsewhere.
    if (previous?.role === 'first' && !repeated.has(previous.childKind))
      return { occupants, cycle: [previous.childKind] }
    return { occupants, cycle: anchors.length > 0 ? [] : undefined }
  })
}

/** Whether prose may stand between the anchors. A few pages cannot show that their authors never write there. */
function allowsProse(siblings: Siblings): boolean {
  const holdsText = siblings.rows.flat().some(({ childKind }) => isProseKind(childKind) || HEADINGS.has(childKind.tag))
  return holdsText && isFilledInOnFewPages(siblings)
}

const isFilledInOnFewPages = ({ isWellSampled, parents }: Siblings): boolean =>
  !isWellSampled && !isUniform(parents.map(({ element }) => wholeText(element)))

/** Whether a table of facts may gain a row beside this anchor. A few pages cannot show that it never does. */
const mayGrow = (beside: Anchor | undefined, siblings: Siblings): boolean =>
  (beside?.hasRequiredCaption || (beside?.role === 'fixed' && ['tr', 'dd'].includes(beside.childKind.tag))) &&
  isFilledInOnFewPages(siblings)

/** Beside a paragraph that each page words differently, its author may write more. */
function isAuthorsText(anchor: Anchor | undefined): boolean {
  const selector = anchor?.childKind.selector
  return (selector === 'p' || selector === 'section') && !isUniform(anchor?.members.map(captionOf) ?? [])
}

/** The kinds of a list of records, such as `li` or `dt dd`, if that is all that a gap ever holds. */
function cycleOf(stretches: Siblings['rows'], anchors: readonly Anchor[]): ChildKind[] | undefined {
  const cycle = [...new Set(stretches.find(({ length }) => length > 0)?.map(({ childKind }) => childKind))]
  const fits = (stretch: readonly Child[]): boolean =>
    stretch.length % cycle.length === 0 &&
    stretch.every(({ childKind }, index) => childKind === cycle[index % cycle.length])
  const isListed = (childKind: ChildKind): boolean =>
    ITEMS.has(childKind.tag) || anchors.some((anchor) => anchor.childKind === childKind && anchor.role === 'first')
  const repeats = cycle.every(isListed) || stretches.some(({ length }) => length > cycle.length)
  return repeats && !cycle.some(isProseKind) && stretches.every(fits) ? cycle : undefined
}
