import { HEADINGS, ITEMS, isProseLabel, LISTS } from '../tags.ts'
import { indexIn } from './anchors.ts'
import type { Anchor } from './candidates.ts'
import { captionOf, isUniform, wholeText } from './captions.ts'
import type { Child, Label } from './labels.ts'
import type { Siblings } from './siblings.ts'

/** What may stand before an anchor, or after the last. */
export interface Gap {
  readonly occupants: readonly Child[]
  /** The labels that may repeat there, in this order; none if the gap is closed. Undefined if it is open. */
  readonly cycle: readonly Label[] | undefined
}

/** One gap more than there are anchors. */
export function gapsOf(siblings: Siblings, anchors: readonly Anchor[]): Gap[] {
  const tag = siblings.parents[0]?.element.tag ?? ''
  const isList = LISTS.has(tag) || (tag === 'dl' && !siblings.inRecord)
  const isLoose = siblings.isProse || (!isList && (siblings.isIrregular || siblings.inRecord))
  const stretchesOf = [...anchors, undefined].map((next, index) => {
    const previous = anchors[index - 1]
    return siblings.rows.map((row, at) =>
      row.slice(previous ? indexIn(previous, at) + 1 : 0, next ? indexIn(next, at) : row.length),
    )
  })
  const repeated = new Set(stretchesOf.flat(2).map(({ label }) => label))
  return stretchesOf.map((stretches, index) => {
    const [previous, next] = [anchors[index - 1], anchors[index]]
    const occupants = stretches.flat()
    if (isLoose || [previous, next].some(isAuthorsText)) return { occupants, cycle: undefined }
    if (occupants.length > 0) return { occupants, cycle: cycleOf(stretches, anchors) }
    if (!next && mayGrow(previous, siblings)) return { occupants, cycle: undefined }
    // A list that never had a second item may get one, unless its items are known to go on elsewhere.
    if (previous?.role === 'first' && !repeated.has(previous.label)) return { occupants, cycle: [previous.label] }
    return { occupants, cycle: anchors.length > 0 ? [] : undefined }
  })
}

/** A few pages cannot show that their authors never write between the parts that they fill in. */
export function isWrittenIn(siblings: Siblings): boolean {
  const holdsText = siblings.rows.flat().some(({ label }) => isProseLabel(label) || HEADINGS.has(label.tag))
  return holdsText && isFilledInOnFewPages(siblings)
}

const isFilledInOnFewPages = ({ isWellSampled, parents }: Siblings): boolean =>
  !isWellSampled && !isUniform(parents.map(({ element }) => wholeText(element)))

/** Nor can they show that a table of facts has no room for one more. */
const mayGrow = (last: Anchor | undefined, siblings: Siblings): boolean =>
  last?.role === 'fixed' && ['tr', 'dd'].includes(last.label.tag) && isFilledInOnFewPages(siblings)

/** Beside a paragraph that each page words differently, its author may write more. */
function isAuthorsText(anchor: Anchor | undefined): boolean {
  const selector = anchor?.label.selector
  return (selector === 'p' || selector === 'section') && !isUniform(anchor?.members.map(captionOf) ?? [])
}

/** The labels of a list of records, such as `li` or `dt dd`, if that is all that a gap ever holds. */
function cycleOf(stretches: Siblings['rows'], anchors: readonly Anchor[]): Label[] | undefined {
  const cycle = [...new Set(stretches.find(({ length }) => length > 0)?.map(({ label }) => label))]
  const fits = (stretch: readonly Child[]): boolean =>
    stretch.length % cycle.length === 0 && stretch.every(({ label }, index) => label === cycle[index % cycle.length])
  const isListed = (label: Label): boolean =>
    ITEMS.has(label.tag) || anchors.some((anchor) => anchor.label === label && anchor.role === 'first')
  const repeats = cycle.every(isListed) || stretches.some(({ length }) => length > cycle.length)
  return repeats && !cycle.some(isProseLabel) && stretches.every(fits) ? cycle : undefined
}
