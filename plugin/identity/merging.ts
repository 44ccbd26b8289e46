// Merging: which copy stands for the others, and which of its absent fields they may fill.
import { normalKey } from '../data/key.ts'
import { byCodeUnit, magnitude } from '../data/order.ts'
import type { DataNode, Shape } from '../model/page.ts'
import { authorsOf, fieldOf, kindOf } from './kinds.ts'
import { wordsOf } from './text.ts'

const [PUBLISHED, TO_APPEAR] = [0, 1]
export const UNPUBLISHED = 2

/** A technical report counts as a preprint. But those of Japanese societies are the papers of their meetings. */
const MEETING_REPORTS = /IEICE|IPSJ|\bSIG|研究会|研究報告|技報/

/** How far a paper is from print. It is 0 for a published one, and for any other record. */
export function stageOf(node: DataNode): number {
  if (kindOf(node) !== 'paper') return PUBLISHED
  const status = fieldOf(node, 'status')
  if (status === 'to appear') return TO_APPEAR
  if (status) return UNPUBLISHED
  const type = fieldOf(node, 'type')
  if (type === 'report')
    return has(node, 'volume', 'pages') || MEETING_REPORTS.test(node.text) ? PUBLISHED : UNPUBLISHED
  // A paper in a volume has been printed, even if its entry also names its preprint.
  const isInVolume = /^\d+$/.test(fieldOf(node, 'volume')) && has(node, 'pages')
  return type === 'preprint' && !isInVolume ? UNPUBLISHED : PUBLISHED
}

const has = (node: DataNode, ...labels: string[]): boolean => labels.some((label) => fieldOf(node, label) !== '')

/**
 * The stage of each of some copies. A copy that says too little to have a stage gets the best of the others': one
 * with only a title is no better than a preprint, and one with only a venue is no better than `to appear`.
 */
export function stagesOf(copies: readonly DataNode[]): number[] {
  const stages = copies.map(stageOf)
  const isSure = (node: DataNode, at: number): boolean =>
    stages[at] !== PUBLISHED || has(node, 'volume', 'pages') || (has(node, 'venue', 'publisher') && has(node, 'year'))
  if (stages.every((stage) => stage === PUBLISHED)) return stages
  const best = copies.reduce(
    (least, node, at) => (isSure(node, at) ? Math.min(least, stages[at] as number) : least),
    UNPUBLISHED,
  )
  return copies.map((node, at) => {
    if (isSure(node, at)) return stages[at] as number
    return has(node, 'venue', 'publisher') ? Math.min(best, TO_APPEAR) : best
  })
}

/** These fields say where a copy stands or what it links to, so copies may differ in them. */
const LOCAL_FIELDS = new Set(['section', 'url', 'resources', 'note', 'image', 'status'])
/** What each field adds to a copy for a reader. Any other field adds 1. */
const WORTH = new Map(
  Object.entries({
    authors: 4,
    title: 4,
    venue: 4,
    name: 4,
    speaker: 4,
    pages: 3,
    volume: 2,
    doi: 2,
    section: 0,
    type: 0,
    publisher: 0,
  }),
)

/** Orders copies from the fullest down. In a tie the text decides, and not the order of the pages. */
export function fullestFirst(a: DataNode, b: DataNode): number {
  return fullnessOf(b) - fullnessOf(a) || b.text.length - a.text.length || byCodeUnit(a.text, b.text)
}

function fullnessOf(node: DataNode): number {
  // A page may show only the markup of the copy that is kept, so every author counts.
  let fullness = authorsOf(node).length * 2 - (node.isDoubtful ? 4 : 0)
  for (const { label, value, children } of node.children) {
    if (value || children.length > 0) fullness += WORTH.get(label) ?? 1
  }
  return fullness
}

/**
 * The kept copy, with each field that it lacks taken from the first of the others that has it. A copy gives nothing
 * if it is another version, or if it contradicts what the record has so far.
 */
export function mergedNode(kept: DataNode, others: readonly DataNode[]): DataNode {
  const [stage, ...stages] = stagesOf([kept, ...others])
  let node = kept
  others.forEach((other, at) => {
    const isSameVersion = (stages[at] === UNPUBLISHED) === (stage === UNPUBLISHED)
    // A paper that has appeared must not take `to appear` from an older copy.
    if (isSameVersion && !contradicts(node, other)) node = filled(node, other, stages[at] === stage ? '' : 'status')
  })
  return node
}

/** The fields of a paper that must be equal. The matcher has compared the others, which can be written in many ways. */
const EXACT_FIELDS = ['year', 'volume', 'issue', 'edition', 'doi']

function contradicts(node: DataNode, other: DataNode): boolean {
  const kind = kindOf(node)
  return [...node.attributes, ...node.children].some(({ label, value, shape }) => {
    if (!value || shape.repeats || LOCAL_FIELDS.has(label)) return false
    if (kind && !(kind === 'paper' && EXACT_FIELDS.includes(label))) return false
    const offered = (shape.isAttribute ? other.attributes : other.children).find(
      (field) => field.label === label,
    )?.value
    return Boolean(offered) && valuesContradict(value, offered as string, kind !== undefined)
  })
}

/** `2002` contradicts `2003` but not `2002-05`. `Birds` contradicts `Coasts`, but `P. Sarro` fits `Pim Sarro`. */
function valuesContradict(a: string, b: string, isExact: boolean): boolean {
  const [x, y] = [normalKey(a), normalKey(b)]
  if (x === y || x.startsWith(`${y}-`) || y.startsWith(`${x}-`)) return false
  if (isExact || !Number.isNaN(magnitude(a) + magnitude(b))) return true
  const words = wordsOf(x)
  return !x.includes(y) && !y.includes(x) && !wordsOf(y).some((word) => words.includes(word))
}

const isBlank = ({ value, attributes, children }: DataNode): boolean =>
  value === '' && attributes.every(isBlank) && children.every(isBlank)

// A leaf stays one, since a shape follows from the expression.
function filled(node: DataNode, other: DataNode, skipped = ''): DataNode {
  if (node === other || node.shape.fields.length === 0) return node
  let result = node.value || !node.shape.hasValue || !other.value ? node : { ...node, value: other.value }
  for (const field of other.shape.fields) if (field.label !== skipped) result = withField(result, field, other)
  return result
}

function withField(node: DataNode, field: Shape, other: DataNode): DataNode {
  const place = field.isAttribute ? 'attributes' : 'children'
  const isField = ({ label }: DataNode): boolean => label === field.label
  const [own, offered] = [node[place].filter(isField), other[place].filter(isField)]
  const [first, firstOffered] = [own[0], offered[0]]
  if (!firstOffered || offered.every(isBlank)) return node
  const ownField = node.shape.fields.find(
    ({ label, isAttribute }) => label === field.label && isAttribute === field.isAttribute,
  )
  if (first && !own.every(isBlank)) {
    const inner = ownField?.repeats || field.repeats ? first : filled(first, firstOffered)
    if (inner === first) return node
    const children = node.children.map((child) => (child === first ? inner : child))
    return { ...node, children, shape: withShape(node.shape, ownField, inner.shape) }
  }
  const shape = withShape(node.shape, ownField, { ...field, repeats: field.repeats || Boolean(ownField?.repeats) })
  return { ...node, [place]: [...node[place].filter((child) => !isField(child)), ...offered], shape }
}

const withShape = (shape: Shape, old: Shape | undefined, field: Shape): Shape => ({
  ...shape,
  fields: old ? shape.fields.map((each) => (each === old ? field : each)) : [...shape.fields, field],
})
