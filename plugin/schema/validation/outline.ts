import { quote } from '../../model/wording.ts'
import type { Skeleton } from '../skeleton.ts'
import type { CompiledGrammar } from './compile.ts'
import { requiredLeaves, requiredValues } from './required.ts'
import type { Term } from './terms.ts'

/** What a leaf looks like from outside, whatever it holds. */
export interface Outline {
  /** Such as `div.top`. */
  readonly words: string
  /** It names a class or an id. */
  readonly isKeyed: boolean
  fits(node: Skeleton | string): boolean
}

const MOST_CLASSES = 3

const selector = (tag: string, id: string | undefined, classes: readonly string[]): string =>
  id ? `${tag}#${id}` : [tag, ...classes.slice(0, MOST_CLASSES)].join('.')

export const selectorOf = ({ tag, attributes, classes }: Skeleton): string =>
  selector(tag, attributes.get('id'), classes)

export function outlineOf(grammar: CompiledGrammar, term: Term): Outline {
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
  const tags = leaf.names.except ? [] : leaf.names.names
  return {
    words: selector(tags.join(' or ') || 'an element', id, classes),
    isKeyed: id !== undefined || classes.length > 0,
    fits: (node) =>
      typeof node !== 'string' &&
      tags.includes(node.tag) &&
      (id === undefined || node.attributes.get('id') === id) &&
      classes.every((name) => node.classes.includes(name)),
  }
}
