import { HEADINGS, leadingText, type Skeleton, tokensOf } from '../skeleton.ts'
import { type Child, type ChildKind, childrenWithKinds, type Instance, pageCount, WELL_SAMPLED } from './child-kinds.ts'

/** What the learner knows about the place where some parents stand. */
export interface Placement {
  /** On how many pages something must occur before it is trusted. */
  readonly enoughPages: number
  /** The parents repeat or are optional, or lie inside something that does. */
  readonly inRecord: boolean
  /** Whether a child with this kind may be required at all. `count` is how often it occurs here. */
  mayRequire(childKind: ChildKind, count: number): boolean
}

/** The children of every instance of one type, and what they are like as a whole. */
export interface Siblings extends Placement {
  readonly parents: readonly Instance[]
  /** One for each parent. */
  readonly rows: readonly (readonly Child[])[]
  readonly pages: number
  readonly hasText: boolean
  /** Whether the parents have text of their own, which is not the same in all of them. */
  readonly isProse: boolean
  /** Whether many pages have a sequence of children that no other page has. */
  readonly isIrregular: boolean
  /** Whether there are so many pages that a constant count is no coincidence. */
  readonly isWellSampled: boolean
}

const IRREGULAR = 0.15

export function siblingsOf(parents: readonly Instance[], placement: Placement): Siblings {
  const { enoughPages, inRecord } = placement
  const rows = childrenWithKinds(parents, enoughPages)
  const pages = pageCount(parents)
  const texts = new Set(parents.map(({ element }) => ownText(element)))
  return {
    ...placement,
    parents,
    rows,
    pages,
    hasText: texts.size > 1 || !texts.has(''),
    isProse: texts.size > 1 || (!texts.has('') && (inRecord || pages === 1)),
    isIrregular: pages > 1 && pagesWithOwnSequence(parents, rows) > IRREGULAR * pages,
    isWellSampled: pages >= WELL_SAMPLED,
  }
}

const ownText = ({ content }: Skeleton): string =>
  content.flatMap((node) => (typeof node === 'string' ? `${node.trim()}\n` : [])).join('')

/** The kinds in order; a run of one kind counts once. */
const sequenceOf = (row: readonly Child[]): string =>
  row.flatMap(({ childKind }, index) => (childKind === row[index - 1]?.childKind ? [] : childKind.selector)).join(' ')

function pagesWithOwnSequence(parents: readonly Instance[], rows: Siblings['rows']): number {
  const owners = new Map<string, number | undefined>()
  for (const [index, { page }] of parents.entries()) {
    const sequence = sequenceOf(rows[index] ?? [])
    owners.set(sequence, !owners.has(sequence) || owners.get(sequence) === page ? page : undefined)
  }
  return new Set([...owners.values()].filter((page) => page !== undefined)).size
}

export const isUniform = (texts: readonly string[]): boolean => texts.every((text) => text === texts[0])

export const wholeText = ({ content }: Skeleton): string =>
  content.map((node) => (typeof node === 'string' ? tokensOf(node).join(' ') : wholeText(node))).join('')

/** A child's caption is the heading or term just before it, or else its own first words. */
export function captionOf({ element, previous }: Child): string {
  const isTitled = previous && (HEADINGS.has(previous.tag) || previous.tag === 'dt') && previous.tag !== element.tag
  return leadingText(
    isTitled && previous.tag !== 'h1' && element.tag !== 'p' && !HEADINGS.has(element.tag) ? previous : element,
  )
}
