import { type Skeleton, tokensOf } from '../skeleton.ts'
import { type Child, type Instance, labelChildren, pageCount } from './labels.ts'
import { HEADINGS } from './tags.ts'

/** The children of every instance of one type, and what they are like as a whole. */
export interface Siblings {
  readonly parents: readonly Instance[]
  /** One for each parent. */
  readonly rows: readonly (readonly Child[])[]
  readonly pages: number
  /** The parents repeat or are optional, or lie inside something that does. */
  readonly inRecord: boolean
  readonly hasText: boolean
  /** They have text, and it differs from page to page. */
  readonly isProse: boolean
  /** Many pages have a sequence of children that no other page has. */
  readonly isIrregular: boolean
  /** There are so many pages that a constant count is no coincidence. */
  readonly isWellSampled: boolean
}

const IRREGULAR = 0.15
const WELL_SAMPLED = 10

export function siblingsOf(parents: readonly Instance[], enoughPages: number, inRecord: boolean): Siblings {
  const rows = labelChildren(parents, enoughPages)
  const pages = pageCount(parents)
  const texts = new Set(parents.map(({ element }) => ownText(element)))
  return {
    parents,
    rows,
    pages,
    inRecord,
    hasText: texts.size > 1 || !texts.has(''),
    isProse: texts.size > 1 || (!texts.has('') && (inRecord || pages === 1)),
    isIrregular: pages > 1 && pagesWithOwnSequence(parents, rows) > IRREGULAR * pages,
    isWellSampled: pages >= WELL_SAMPLED,
  }
}

const ownText = ({ content }: Skeleton): string =>
  content.flatMap((node) => (typeof node === 'string' ? `${node.trim()}\n` : [])).join('')

/** The labels in order; a run of one label counts once. */
const sequenceOf = (row: readonly Child[]): string =>
  row.flatMap(({ label }, index) => (label === row[index - 1]?.label ? [] : label.selector)).join(' ')

function pagesWithOwnSequence(parents: readonly Instance[], rows: Siblings['rows']): number {
  const owners = new Map<string, number | undefined>()
  for (const [index, { page }] of parents.entries()) {
    const sequence = sequenceOf(rows[index] ?? [])
    owners.set(sequence, !owners.has(sequence) || owners.get(sequence) === page ? page : undefined)
  }
  return new Set([...owners.values()].filter((page) => page !== undefined)).size
}

/** The words that an element begins with. Where all pages agree on them, it belongs to the template. */
export function leadingText({ content }: Skeleton): string {
  for (const node of content) {
    const text = typeof node === 'string' ? tokensOf(node).join(' ') : leadingText(node)
    if (text) return text
  }
  return ''
}

/** What a reader knows a child by: the heading or term just before it, else its own first words. */
export function captionOf({ element, previous }: Child): string {
  const isTitled = previous && (HEADINGS.has(previous.tag) || previous.tag === 'dt') && previous.tag !== element.tag
  return leadingText(
    isTitled && previous.tag !== 'h1' && element.tag !== 'p' && !HEADINGS.has(element.tag) ? previous : element,
  )
}
