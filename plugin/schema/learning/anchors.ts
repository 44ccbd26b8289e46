import { isBlock } from '../../html/elements.ts'
import { groupBy } from '../../model/group.ts'
import { descendantsOf, type Skeleton } from '../skeleton.ts'
import { type Child, keyedLabels, type Label } from './labels.ts'
import { captionOf, leadingText, type Siblings } from './siblings.ts'
import { CELLS, ITEMS, PROSE, VOID } from './tags.ts'

/** A child that every parent has. */
export interface Anchor {
  readonly label: Label
  /** One for each parent. */
  readonly members: readonly Child[]
  /** `fixed`: one of a constant number. `captioned`: known by its caption. `first`: the first of a list. */
  readonly role: 'fixed' | 'captioned' | 'first'
}

/** The children of one label, for each parent. */
type Occurrences = readonly (readonly Child[])[]

/** More like children than this are a list, whatever they look like. */
const MOST_FIXED = 40
/** Bounds the search for a chain, which is quadratic. */
const MOST_ANCHORS = 200
/** So many records must agree before an inline element without a class counts as their field. */
const ENOUGH_RECORDS = 6

/** The longest chain of ever-present children whose order never varies. */
export function anchorsOf(siblings: Siblings): Anchor[] {
  const byLabel = siblings.rows.map((row) => groupBy(row, ({ label }) => label))
  const candidates = [...(byLabel[0]?.keys() ?? [])]
    .filter((label) => byLabel.every((row) => row.has(label)))
    .flatMap((label) =>
      candidatesOf(
        label,
        byLabel.map((row) => row.get(label) ?? []),
        siblings,
      ),
    )
    .sort((one, other) => indexIn(one, 0) - indexIn(other, 0))
  return longestChain(candidates.slice(0, MOST_ANCHORS))
}

export const indexIn = ({ members }: Anchor, row: number): number => (members[row] as Child).index

function candidatesOf(label: Label, occurrences: Occurrences, siblings: Siblings): Anchor[] {
  const [first = []] = occurrences
  const isConstant = occurrences.every(({ length }) => length === first.length)
  const columns = (isConstant ? first : first.slice(0, 1)).map((_, nth) => occurrences.map((row) => row[nth] as Child))
  const [firsts = []] = columns
  if (!label.key && !isBlock((firsts[0] as Child).element.source) && isIncidental(isConstant, siblings)) return []
  if (isConstant && areFixed(label, columns, siblings))
    return columns.map((members) => ({ label, members, role: 'fixed' }))
  if (label.tag === 'tr' && firsts.every(isHeaderRow) && !occurrences.flat().every(isHeaderRow)) {
    return [{ label, members: firsts, role: 'captioned' }]
  }
  // On a few pages, that no list was empty is likely chance.
  if ((label.tag === 'li' || label.tag === 'tr') && !siblings.isWellSampled) return []
  const captioned = captionedAnchors(label, occurrences, siblings)
  if (
    captioned.length > 0 ||
    ((siblings.inRecord || (siblings.isIrregular && siblings.isWellSampled)) &&
      !isConstant &&
      !label.key &&
      PROSE.has(label.tag))
  )
    return captioned
  return [{ label, members: firsts, role: 'first' }]
}

/** Whether plain inline elements are there by the whim of the text. */
function isIncidental(isConstant: boolean, siblings: Siblings): boolean {
  const { parents, hasText, isIrregular, inRecord, isWellSampled, pages } = siblings
  if (isIrregular && (hasText || !isConstant) && !(isConstant && inRecord)) return true
  if (inRecord) return parents.length < ENOUGH_RECORDS
  return hasText && !isWellSampled && !(pages > 1 && isUniform(parents.map(({ element }) => leadingText(element))))
}

/** Whether a constant number of children are so many parts of the template, and not a list that may change. */
function areFixed({ tag, key }: Label, columns: Occurrences, { pages, isWellSampled, inRecord }: Siblings): boolean {
  if (columns.length > MOST_FIXED) return false
  if (CELLS.has(tag)) return true
  const agreeing = pages > 1 ? columns.filter((column) => isUniform(column.map(captionOf))).length : 0
  const mostAgree = agreeing * 2 >= columns.length
  if (tag === 'li') return mostAgree && columns.flat().some(({ element }) => holdsLink(element))
  if (ITEMS.has(tag)) return mostAgree || (columns.length === 1 && ((isWellSampled && !inRecord) || tag === 'article'))
  if (columns.length === 1) return tag !== 'p' || key !== undefined || isWellSampled || mostAgree
  if (agreeing === columns.length && !VOID.has(tag)) return true
  if (isWellSampled && (columns.length === 2 || mostAgree)) return true
  return !(PROSE.has(tag) && !key) && !areAlike(columns)
}

/** The first parent's children all have the same tags inside, or one class in common there. */
function areAlike(columns: Occurrences): boolean {
  const contents = columns.map((column) => column[0]?.element.children ?? [])
  const keys = contents.map((children) => new Set(children.flatMap(keyedLabels).map(({ selector }) => selector)))
  const shareKey = [...(keys[0] ?? [])].some((key) => keys.every((others) => others.has(key)))
  return shareKey || isUniform(contents.map((children) => children[0]?.tag ?? ''))
}

/** Among a varying number of headings, lists or sections, those that each page has under the same caption. */
function captionedAnchors(label: Label, occurrences: Occurrences, { pages, inRecord }: Siblings): Anchor[] {
  if (pages < 2 || inRecord || !PROSE.has(label.tag) || (label.key && label.tag !== 'section')) return []
  const byCaption = occurrences.map((row) => groupBy(row, captionOf))
  return [...(byCaption[0]?.keys() ?? [])]
    .filter((caption) => caption !== '' && byCaption.every((row) => row.get(caption)?.length === 1))
    .map((caption) => ({ label, members: byCaption.flatMap((row) => row.get(caption) ?? []), role: 'captioned' }))
}

function longestChain(candidates: readonly Anchor[]): Anchor[] {
  const chains: Anchor[][] = []
  for (const anchor of candidates) {
    const precedes = (chain: Anchor[]): boolean =>
      anchor.members.every(({ index }, row) => indexIn(chain.at(-1) as Anchor, row) < index)
    chains.push([...(chains.find(precedes) ?? []), anchor])
    chains.sort((one, other) => other.length - one.length)
  }
  return chains[0] ?? []
}

const isUniform = (texts: readonly string[]): boolean => texts.every((text) => text === texts[0])

const isHeaderRow = ({ element }: Child): boolean => element.children.every(({ tag }) => tag === 'th')

const holdsLink = (element: Skeleton): boolean => [...descendantsOf(element)].some(({ tag }) => tag === 'a')
