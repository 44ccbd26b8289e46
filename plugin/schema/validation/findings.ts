import { tags } from '../../html/elements.ts'
import { didYouMean, quote } from '../../model/wording.ts'
import { HEADINGS, LANDMARKS, leadingText, type Skeleton } from '../skeleton.ts'
import type { Difference } from './diagnosis.ts'
import { type CompiledGrammar, requiredLeaves, requiredValues, type Term } from './terms.ts'

/** Finding the differences that share a cause compares pairs, and only the first few are shown. */
const MOST_COMPARED = 200

/** One finding for each mistake, which may have made several differences. */
export function* findingsOf(mismatch: Mismatch): Generator<Finding> {
  const { grammar, path } = mismatch
  const differences = mismatch.differences.slice(0, MOST_COMPARED)
  const aboutCaption = captionFinding(mismatch)
  if (aboutCaption) return yield aboutCaption
  const explained = new Map<Difference, Finding>()
  for (const missing of differences.filter((difference) => difference.kind === 'missing')) {
    if (explained.has(missing)) continue
    const open = differences.filter((difference) => !explained.has(difference))
    const { finding, covers } = explainMissing(missing, { ...mismatch, differences: open })
    for (const difference of [missing, ...covers]) explained.set(difference, finding)
  }
  for (const cause of new Set(differences.map((difference) => explained.get(difference) ?? difference))) {
    if (!('kind' in cause)) yield cause
    else if (cause.kind === 'attribute') yield { path, words: attributeWords(grammar, cause, path.at(-1) as Skeleton) }
    else if (cause.kind === 'unexpected') yield strayFinding(cause.node, path)
    else if (cause.kind === 'inside') {
      yield* findingsOf({ grammar, path: [...path, cause.element], rule: cause.leaf, differences: cause.differences })
    }
  }
}

/** The finding for an element that does not begin with the caption that its rule requires. */
function captionFinding({ grammar, path, rule }: Mismatch): Finding | undefined {
  const element = path.at(-1)
  const caption = rule && requiredCaption(grammar, rule)
  if (!element || !caption) return undefined
  const given = leadingText(element)
  if (given === caption) return undefined
  if (didYouMean(given, [caption])) return { path, words: `expected ${quote(caption)}, not ${quote(given)}` }
  // Quite different words mean that the row is gone, and this is the next one.
  const related = { label: 'expected before this', child: element }
  return { path: path.slice(0, -1), words: `missing ${element.tag} ${quote(caption)}`, related }
}

function strayFinding(node: Skeleton | string, path: Finding['path']): Finding {
  if (typeof node === 'string') return { path, words: `unexpected text ${quote(node)}` }
  return { path, words: `unexpected ${selectorOf(node)}`, child: node }
}

function attributeWords(grammar: CompiledGrammar, { name, leaf }: Kind<'attribute'>, { attributes }: Skeleton): string {
  const given = attributes.get(name)
  const wanted = leaf ? requiredValues(grammar, leaf).join(' ') : ''
  if (given === undefined) return `missing ${wanted ? `${name} ${quote(wanted)}` : `attribute ${name}`}`
  return wanted ? `expected ${name} ${quote(wanted)}, not ${quote(given)}` : `unexpected ${name} ${quote(given)}`
}

/** A difference in words. */
export interface Finding {
  /** From the root down to the element that the words are about. */
  readonly path: readonly Skeleton[]
  readonly words: string
  /** The child at fault, if there is one. */
  readonly child?: Skeleton | undefined
  /** Another child that the reader should see, and why. */
  readonly related?: { readonly label: string; readonly child: Skeleton } | undefined
}

type Kind<Name> = Extract<Difference, { kind: Name }>

/** An element at the end of a path, with the rule that it was held against. */
interface Mismatch {
  readonly grammar: CompiledGrammar
  readonly path: readonly Skeleton[]
  readonly rule?: Term
  readonly differences: readonly Difference[]
}

interface Explanation {
  readonly finding: Finding
  /** The other differences that it accounts for. */
  readonly covers: readonly Difference[]
}

/** The likeliest reason why an element is not where it should be. */
function explainMissing(missing: Kind<'missing'>, mismatch: Mismatch): Explanation {
  const wanted = outlineOf(mismatch.grammar, missing.leaf)
  const { before } = missing
  const related = typeof before === 'object' ? { label: 'expected before this', child: before } : undefined
  return (
    swallowed(missing, wanted, mismatch) ??
    moved(wanted, mismatch) ??
    replaced(missing, wanted, mismatch) ??
    mistyped(missing, wanted, mismatch) ?? {
      finding: { path: mismatch.path, words: `missing ${wanted.words}`, related },
      covers: [],
    }
  )
}

/** The missing element is inside the element before its place, as happens when an end tag is forgotten. */
function swallowed(
  { before }: Kind<'missing'>,
  wanted: Outline,
  { path, differences }: Mismatch,
): Explanation | undefined {
  const holder = nodeAhead(before, path)
  if (typeof holder !== 'object' || differences.some((other) => isStray(other, holder))) return undefined
  const inside = differences.filter((other) => other.kind === 'inside').filter(({ element }) => element === holder)
  const standsOut = (node: Skeleton): boolean =>
    wanted.isKeyed || LANDMARKS.has(node.tag) || inside[0]?.differences.some((other) => isStray(other, node)) === true
  const child = holder.children.find((node) => wanted.fits(node) && standsOut(node))
  if (!child) return undefined
  const words = `${selectorOf(child)} belongs after this element, not inside it. Is an end tag missing?`
  const following = differences.filter((other) => other.kind === 'missing' && other.before === before)
  const finding = { path: [...path, holder], words, related: { label: 'it is here', child } }
  return { finding, covers: [...inside, ...following] }
}

/** The missing element is among the children, but in another place. */
function moved(wanted: Outline, mismatch: Mismatch): Explanation | undefined {
  const { path, differences } = mismatch
  const stray = differences.filter((other) => other.kind === 'unexpected').find(({ node }) => wanted.fits(node))
  const present = path.at(-1)?.children.filter(wanted.fits) ?? []
  const isOnlyOne = requiredIn(mismatch).filter(({ words }) => words === wanted.words).length === 1
  const child = (stray?.node as Skeleton) ?? (wanted.isKeyed && isOnlyOne && present.length === 1 && present[0])
  if (!child) return undefined
  return { finding: { path, words: `${selectorOf(child)} is out of order`, child }, covers: stray ? [stray] : [] }
}

/** Another element stands where the missing one should be. */
function replaced({ before }: Kind<'missing'>, wanted: Outline, mismatch: Mismatch): Explanation | undefined {
  const { path, differences } = mismatch
  const child = [before, nodeAhead(before, path)]
    .filter((node) => typeof node === 'object')
    .find((node) => differences.some((other) => isStray(other, node)))
  const rivals = differences.filter((other) => other.kind === 'missing' && other.before === before)
  if (!child || rivals.length > 1 || differences.filter(({ kind }) => kind === 'unexpected').length > 1)
    return undefined
  return standingIn(child, wanted, mismatch)
}

/** The missing element is there, but with a mistyped class or as a heading of another rank. */
function mistyped({ before }: Kind<'missing'>, wanted: Outline, mismatch: Mismatch): Explanation | undefined {
  const children = mismatch.path.at(-1)?.children ?? []
  const required = requiredIn(mismatch)
  const following = typeof before === 'object' ? children.slice(children.indexOf(before)) : []
  const next = following.find((node) => HEADINGS.has(node.tag) || required.some(({ fits }) => fits(node)))
  const resembles = (node: Skeleton): boolean =>
    wanted.isKeyed
      ? didYouMean(selectorOf(node), [wanted.words]) !== ''
      : node === next && HEADINGS.has(node.tag) && HEADINGS.has(wanted.words)
  const child = children.find((node) => !wanted.fits(node) && resembles(node))
  if (!child) return undefined
  const alike = children.filter((node) => selectorOf(node) === selectorOf(child))
  const spare = alike.length - required.filter(({ fits }) => fits(child)).length
  return spare === 1 ? standingIn(child, wanted, mismatch) : undefined
}

const standingIn = (child: Skeleton, wanted: Outline, { path, differences }: Mismatch): Explanation => ({
  finding: { path, words: `expected ${wanted.words}, not ${selectorOf(child)}`, child },
  covers: differences.filter((other) => isStray(other, child)),
})

const requiredIn = ({ grammar, rule }: Mismatch): Outline[] =>
  (rule ? requiredLeaves(grammar.contentOf(rule)) : []).map((leaf) => outlineOf(grammar, leaf))

/** The child in front of `next`, or the last. */
function nodeAhead(next: Skeleton | string | undefined, path: Mismatch['path']): Skeleton | string | undefined {
  const content = path.at(-1)?.content ?? []
  return content[(next === undefined ? content.length : content.indexOf(next)) - 1]
}

const isStray = (difference: Difference, node: Skeleton): boolean =>
  difference.kind === 'unexpected' && difference.node === node

/** Describes the element that a leaf matches by its tag, id, classes and caption. */
interface Outline {
  /** Such as `div.top`. */
  readonly words: string
  /** Whether it names a class, an id or a caption. */
  readonly isKeyed: boolean
  fits(node: Skeleton | string): boolean
}

const DEEPEST_CAPTION = 3
const HOLDS_ROWS = tags('html body main section article div table thead tbody dl ul ol')
const MOST_CLASSES = 3

const selector = (tag: string, id: string | undefined, classes: readonly string[]): string =>
  id ? `${tag}#${id}` : [tag, ...classes.slice(0, MOST_CLASSES)].join('.')

export const selectorOf = ({ tag, attributes, classes }: Skeleton): string =>
  selector(tag, attributes.get('id'), classes)

function outlineOf(grammar: CompiledGrammar, term: Term): Outline {
  const { leaf } = term
  if (leaf?.kind !== 'element') {
    return { words: leaf?.kind === 'value' ? `text ${quote(leaf.value)}` : 'text', isKeyed: false, fits: () => false }
  }
  const required = requiredLeaves(grammar.contentOf(term))
  const valuesOf = (name: string): string[] =>
    required
      .filter((part) => part.leaf?.kind === 'attribute' && part.leaf.names.names[0] === name)
      .flatMap((part) => requiredValues(grammar, part).flatMap((text) => text.split(' ')))
  const [[id], classes] = [valuesOf('id'), valuesOf('class')]
  const names = leaf.names.except ? [] : leaf.names.names
  const caption = id === undefined && classes.length === 0 ? requiredCaption(grammar, term) : undefined
  return {
    words: selector(names.join(' or ') || 'an element', id, classes) + (caption ? ` ${quote(caption)}` : ''),
    isKeyed: id !== undefined || classes.length > 0 || caption !== undefined,
    fits: (node) =>
      typeof node !== 'string' &&
      names.includes(node.tag) &&
      (id === undefined || node.attributes.get('id') === id) &&
      classes.every((name) => node.classes.includes(name)) &&
      (caption === undefined || leadingText(node) === caption),
  }
}

/** The words that an element must begin with, such as the “When?” of a row. */
function requiredCaption(grammar: CompiledGrammar, element: Term, depth = 0): string | undefined {
  if (element.leaf?.kind === 'element' && element.leaf.names.names.some((tag) => HOLDS_ROWS.has(tag))) return undefined
  const first = requiredLeaves(grammar.contentOf(element)).find(({ leaf }) => leaf?.kind !== 'attribute')
  if (first?.leaf?.kind === 'value') return first.leaf.value
  return first && depth < DEEPEST_CAPTION ? requiredCaption(grammar, first, depth + 1) : undefined
}
