// Finds the anchors: the children that every instance of an element has, and that a schema should therefore require.

import { isBlock, tags } from '../../html/elements.ts'
import { groupBy } from '../../model/collections.ts'
import {
  CELLS,
  descendantsOf,
  HEADINGS,
  ITEMS,
  isProseKind,
  leadingText,
  PROSE,
  type Skeleton,
  VOID,
} from '../skeleton.ts'
import { type Child, type ChildKind, keyedKinds } from './child-kinds.ts'
import type { Siblings } from './siblings.ts'
import { captionOf, isUniform, wholeText } from './siblings.ts'

/** Bounds the search for a chain, which is quadratic. */
const MOST_ANCHORS = 200

/** The longest chain of ever-present children whose order never varies. */
export function anchorsOf(siblings: Siblings): Anchor[] {
  const byKind = siblings.rows.map((row) => groupBy(row, ({ childKind }) => childKind))
  const candidates = [...(byKind[0]?.keys() ?? [])].flatMap((childKind) => {
    const occurrences = byKind.map((row) => row.get(childKind) ?? [])
    return occurrences.every(({ length }) => length > 0) ? candidatesOf(childKind, occurrences, siblings) : []
  })
  candidates.sort((one, other) => indexIn(one, 0) - indexIn(other, 0))
  return longestChain(candidates.slice(0, MOST_ANCHORS))
}

export const indexIn = ({ members }: Anchor, row: number): number => (members[row] as Child).index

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

/** A child that every parent has. */
export interface Anchor {
  readonly childKind: ChildKind
  /** One for each parent. */
  readonly members: readonly Child[]
  /** `fixed`: one of a constant number. `captioned`: known by its caption. `first`: the first of a list. */
  readonly role: 'fixed' | 'captioned' | 'first'
  /** Whether the words that it begins with are required too, as “When?” is in a table of facts. */
  readonly hasRequiredCaption?: boolean
}

/** The children of one kind, for each parent. */
type Occurrences = readonly (readonly Child[])[]

/** More similar children than this are always a list, not fixed parts. */
const MOST_FIXED = 40
const ENOUGH_PAGES_FOR_NAME = 3
const FIELD_HOLDERS = tags('tr dt dd li p div')
/**
 * How many records must have a child without a class before it is required: an inline element alone, one among text,
 * and a paragraph or list.
 */
const ENOUGH_RECORDS = { alone: 6, amongText: 20, forProse: 50 }

/** Of the children with a kind that every parent has, gives those that could be required of a new parent too. */
function candidatesOf(childKind: ChildKind, occurrences: Occurrences, siblings: Siblings): Anchor[] {
  const [first = []] = occurrences
  const isConstant = occurrences.every(({ length }) => length === first.length)
  const columns = (isConstant ? first : first.slice(0, 1)).map((_, nth) => occurrences.map((row) => row[nth] as Child))
  const [firsts = []] = columns
  if (!siblings.mayRequire(childKind, occurrences.flat().length)) return []
  if (!siblings.isWellSampled && areOwnPictures(firsts)) return []
  if (!isBlock((firsts[0] as Child).element.source) && isIncidental(childKind, firsts, isConstant, siblings)) return []
  if (isConstant && areFixed(childKind, columns, siblings)) {
    return columns.map((members) => ({
      childKind,
      members,
      role: 'fixed',
      hasRequiredCaption: isNamedField(members, siblings),
    }))
  }
  if (childKind.tag === 'tr' && firsts.every(isHeaderRow) && !occurrences.flat().every(isHeaderRow)) {
    return [{ childKind, members: firsts, role: 'captioned' }]
  }
  const fields = captionedColumns(occurrences, captionOf).filter((members) => isNamedField(members, siblings))
  if (fields.length > 0)
    return fields.map((members) => ({ childKind, members, role: 'captioned', hasRequiredCaption: true }))
  // With few pages, it is probably chance that no list was empty.
  if ((childKind.tag === 'li' || childKind.tag === 'tr') && !siblings.isWellSampled) return []
  const captioned = captionedAnchors(childKind, occurrences, siblings)
  if (captioned.length > 0 || mayBeAbsent(childKind, occurrences, isConstant, siblings)) return captioned
  return [{ childKind, members: firsts, role: 'first' }]
}

/** Whether it is by chance that every parent has at least one. */
function mayBeAbsent(childKind: ChildKind, occurrences: Occurrences, isConstant: boolean, siblings: Siblings): boolean {
  const { isIrregular, inRecord, isWellSampled } = siblings
  if (inRecord && isWellSampled && occurrences.length >= ENOUGH_RECORDS.forProse) return false
  if (isProseKind(childKind)) return isIrregular || (inRecord ? !isConstant : !isWellSampled)
  return (isIrregular || !isWellSampled) && !inRecord && !isConstant && occurrences.some(({ length }) => length === 1)
}

/** A picture that differs from page to page is content, which the next author may not have. */
function areOwnPictures(children: readonly Child[]): boolean {
  const sources = children.map(({ element }) => pictureIn(element)?.attributes.get('src') ?? '')
  return !sources.includes('') && !isUniform(sources)
}

/** The image that an element is, or that is all it holds. */
function pictureIn(element: Skeleton): Skeleton | undefined {
  if (element.tag === 'img') return element
  const [only] = element.children
  return only && element.content.length === 1 && !CELLS.has(element.tag) ? pictureIn(only) : undefined
}

/** Whether inline elements are there only because the text happened to need them, like an `em` in each paragraph. */
function isIncidental(
  { tag, key }: ChildKind,
  firsts: readonly Child[],
  isConstant: boolean,
  siblings: Siblings,
): boolean {
  const { parents, hasText, isProse, isIrregular, inRecord, isWellSampled, pages } = siblings
  // Whether words are linked is up to their author, whatever class the link has.
  if (key && tag === 'a' && (isProse || (isIrregular && inRecord))) return true
  // A class marks a field, unless it is strewn over a text or marks a word of a phrase.
  const isInLine = parents.some(({ element }) => !isBlock(element.source))
  if (key) return isProse && (!isConstant || isInLine)
  if (isIrregular && (hasText || !isConstant) && !(isConstant && inRecord)) return true
  // Empty ones are the targets of links.
  if (isIrregular && firsts.every(({ element }) => element.content.length === 0 && !VOID.has(element.tag))) return true
  if (inRecord) return parents.length < (hasText ? ENOUGH_RECORDS.amongText : ENOUGH_RECORDS.alone)
  const isOwnLink = tag === 'a' && !isUniform(firsts.map(({ element }) => wholeText(element)))
  if (isOwnLink && !isWellSampled) return true
  return isProse && !isWellSampled && !(pages > 1 && isUniform(parents.map(({ element }) => leadingText(element))))
}

/** Whether a constant number of similar children are fixed parts of the template, or a list that may change. */
function areFixed(childKind: ChildKind, columns: Occurrences, siblings: Siblings): boolean {
  const { tag, key } = childKind
  const { pages, isWellSampled, isIrregular, inRecord } = siblings
  if (columns.length > MOST_FIXED) return false
  if (CELLS.has(tag)) return true
  // The template's own parts begin with the same words on every page.
  const agreeing = pages > 1 ? columns.filter((column) => isUniform(column.map(captionOf))).length : 0
  const mostAgree = agreeing * 2 >= columns.length
  const isSurelySingle = columns.length === 1 && isWellSampled && !inRecord
  // A list of the same links is a menu.
  if (tag === 'li') return (isSurelySingle && key !== undefined) || (mostAgree && columns.flat().some(holdsLink))
  if (ITEMS.has(tag)) return mostAgree || isSurelySingle || (columns.length === 1 && tag === 'article')
  if (columns.length === 1)
    return !isProseKind(childKind) || isWellSampled || mostAgree || (tag !== 'p' && !isIrregular)
  if (agreeing === columns.length && !VOID.has(tag)) return true
  if (isWellSampled && (columns.length === 2 || mostAgree)) return true
  return !isProseKind(childKind) && !areAlike(columns)
}

/** The first parent's children all have the same tags inside, or one class in common there. */
function areAlike(columns: Occurrences): boolean {
  const contents = columns.map((column) => column[0]?.element.children ?? [])
  const keys = contents.map((children) => new Set(children.flatMap(keyedKinds).map(({ selector }) => selector)))
  const shareKey = [...(keys[0] ?? [])].some((key) => keys.every((others) => others.has(key)))
  return shareKey || isUniform(contents.map((children) => children[0]?.tag ?? ''))
}

/** Among a varying number of similar children, finds those that every page has under the same caption. */
function captionedAnchors(childKind: ChildKind, occurrences: Occurrences, siblings: Siblings): Anchor[] {
  const { pages, inRecord, isWellSampled } = siblings
  // On a few pages, two records may well begin alike.
  const isPartOfText = childKind.key ? childKind.tag === 'section' : PROSE.has(childKind.tag)
  if (pages < 2 || inRecord || !(isPartOfText || (isWellSampled && !ITEMS.has(childKind.tag)))) return []
  // Records may share a title, such as "Examples", that the next page lacks, so they must agree word for word.
  const wordsOf = isPartOfText || !childKind.key ? captionOf : ({ element }: Child) => wholeText(element)
  const hasRequiredCaption = isWellSampled && HEADINGS.has(childKind.tag)
  return captionedColumns(occurrences, wordsOf).map((members) => ({
    childKind,
    members,
    role: 'captioned',
    hasRequiredCaption,
  }))
}

/** For each caption that every parent has exactly once, the children that have it. */
function captionedColumns(occurrences: Occurrences, wordsOf: (child: Child) => string): Child[][] {
  const byCaption = occurrences.map((row) => groupBy(row, wordsOf))
  return [...(byCaption[0]?.keys() ?? [])]
    .filter((caption) => caption !== '' && byCaption.every((row) => row.get(caption)?.length === 1))
    .map((caption) => byCaption.flatMap((row) => row.get(caption) ?? []))
}

/** Whether every page has this row, term or line under one name: `<th>Room`, `<dt>Room` or `<b>When?</b>`. */
function isNamedField(members: readonly Child[], { pages, inRecord }: Siblings): boolean {
  if (pages < ENOUGH_PAGES_FOR_NAME || inRecord || !isUniform(members.map(captionOf))) return false
  return members.every((member) => {
    const { tag, children } = member.element
    const name = captionOf(member)
    if (!/^\D{1,40}$/.test(name) || !FIELD_HOLDERS.has(tag)) return false
    return tag === 'dt' || tag === 'dd' || /[:?：？]$/.test(name) || (children[0]?.tag === 'th' && !isHeaderRow(member))
  })
}

const isHeaderRow = ({ element }: Child): boolean => element.children.every(({ tag }) => tag === 'th')

const holdsLink = ({ element }: Child): boolean => [...descendantsOf(element)].some(({ tag }) => tag === 'a')
