import { quote } from '../../model/wording.ts'
import type { Skeleton } from '../skeleton.ts'
import type { CompiledGrammar } from './compile.ts'
import type { Difference } from './diagnosis.ts'
import { requiredLeaves, requiredValues } from './required.ts'
import type { Term } from './terms.ts'

/** A difference in words. */
export interface Finding {
  /** From the root down to the element that the words are about. */
  readonly path: readonly Skeleton[]
  readonly words: string
  /** The child at fault, if there is one. */
  readonly child?: Skeleton | undefined
  /** The child in front of which something is missing. */
  readonly before?: Skeleton | undefined
}

type Missing = Extract<Difference, { kind: 'missing' }>

const MOST_CLASSES = 3

export function selectorOf({ tag, attributes, classes }: Skeleton): string {
  const id = attributes.get('id')
  return id ? `${tag}#${id}` : [tag, ...classes.slice(0, MOST_CLASSES)].join('.')
}

export function* findingsOf(
  grammar: CompiledGrammar,
  differences: readonly Difference[],
  path: readonly Skeleton[] = [],
): Generator<Finding> {
  const explained = new Set<Difference>()
  for (const [index, difference] of differences.entries()) {
    if (explained.has(difference)) continue
    if (difference.kind === 'inside') {
      yield* findingsOf(grammar, difference.differences, [...path, difference.element])
    } else if (difference.kind === 'attribute') {
      yield { path, words: attributeWords(grammar, difference, path.at(-1) as Skeleton) }
    } else {
      const later = differences.slice(index + 1).filter((other) => !explained.has(other))
      const moved = later.find((other) => isMove(grammar, difference, other) || isMove(grammar, other, difference))
      if (moved) explained.add(moved)
      if (difference.kind === 'unexpected') yield strayFinding(difference.node, moved !== undefined, path)
      else if (moved?.kind === 'unexpected') yield strayFinding(moved.node, true, path)
      else yield missingFinding(grammar, difference, path)
    }
  }
}

function missingFinding(grammar: CompiledGrammar, { leaf, before }: Missing, path: Finding['path']): Finding {
  return { path, words: `missing ${describe(grammar, leaf)}`, before: typeof before === 'object' ? before : undefined }
}

function strayFinding(node: Skeleton | string, isMoved: boolean, path: Finding['path']): Finding {
  if (typeof node === 'string') return { path, words: `unexpected text ${quote(node)}` }
  return { path, words: `unexpected ${selectorOf(node)}${isMoved ? ' here: it is out of order' : ''}`, child: node }
}

/** What is missing in one place turns up in another. */
function isMove(grammar: CompiledGrammar, missing: Difference, stray: Difference): boolean {
  if (missing.kind !== 'missing' || stray.kind !== 'unexpected' || typeof stray.node === 'string') return false
  return describe(grammar, missing.leaf) === selectorOf(stray.node)
}

function attributeWords(
  grammar: CompiledGrammar,
  { name, leaf }: Extract<Difference, { kind: 'attribute' }>,
  { attributes }: Skeleton,
): string {
  const given = attributes.get(name)
  const wanted = leaf ? requiredValues(grammar, leaf).join(' ') : ''
  if (given === undefined) return `missing ${wanted ? `${name} ${quote(wanted)}` : `attribute ${name}`}`
  return wanted ? `expected ${name} ${quote(wanted)}, not ${quote(given)}` : `unexpected ${name} ${quote(given)}`
}

/** A leaf in the manner of `selectorOf`. */
function describe(grammar: CompiledGrammar, term: Term): string {
  const { leaf } = term
  if (leaf?.kind !== 'element') return leaf?.kind === 'value' ? `text ${quote(leaf.value)}` : 'text'
  const required = requiredLeaves(grammar.contentOf(term))
  const valuesOf = (name: string): string[] =>
    required
      .filter((part) => part.leaf?.kind === 'attribute' && part.leaf.names.names[0] === name)
      .flatMap((part) => requiredValues(grammar, part).flatMap((text) => text.split(' ')))
  const tag = leaf.names.except ? 'an element' : leaf.names.names.join(' or ')
  const [id] = valuesOf('id')
  return id ? `${tag}#${id}` : [tag, ...valuesOf('class').slice(0, MOST_CLASSES)].join('.')
}
