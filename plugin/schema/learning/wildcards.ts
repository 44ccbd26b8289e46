import { groupBy } from '../../model/group.ts'
import { allBut, attributesBut, combine, element, only, type Pattern, ref, TEXT, wrap } from '../grammar.ts'
import type { Skeleton } from '../skeleton.ts'
import { PROSE } from '../tags.ts'
import type { Label } from './labels.ts'
import { ANY_ATTRIBUTES, attributesWithout } from './marks.ts'
import type { Rulebook } from './rulebook.ts'

/** Any text and elements, so long as the components among them are whole. */
export const ANYTHING = ref('anything')
/** Any text and elements but the blocks that a missing end tag would swallow. */
export const INLINE = ref('inline')
/** What an author may write between two parts. A class would make it a part, or a mistyped one. */
export const PLAIN_PROSE = ref('prose')

const MARKUP = ['a', 'b', 'i', 'em', 'strong']
const PROSE_TAGS = [...PROSE, ...MARKUP, 'small', 'img', 'br', 'hr']

export const SWALLOWED_BLOCKS = 'div p h1 h2 h3 ul ol dl table section nav main footer'.split(' ')

export function defineWildcards(rulebook: Rulebook, components: ReadonlyMap<Label, Pattern>): void {
  const byTag = groupBy(components.keys(), ({ tag }) => tag)
  const options = [...byTag].map(([tag, labels]) => {
    const plain = element(only(tag), [attributesWithout(labels, rulebook), ANYTHING])
    const all = combine('choice', [...labels.map((label) => components.get(label) as Pattern), plain])
    return { tag, pattern: rulebook.add({ name: `any-${tag}`, chapter: 'wildcards' }, all) }
  })
  const anyBut = (tags: readonly string[]): Pattern =>
    anyOf([
      ...options.flatMap(({ tag, pattern }) => (tags.includes(tag) ? [] : pattern)),
      element(allBut(...new Set([...tags, ...byTag.keys()])), [ANY_ATTRIBUTES, ANYTHING]),
    ])
  rulebook.define('attributes', { name: 'attributes', chapter: 'attributes' }, attributesBut([]))
  const prose = anyOf([element(only(...PROSE_TAGS), [attributesBut(['class']), ANYTHING])])
  rulebook.define('prose', { name: 'prose', chapter: 'wildcards' }, prose)
  rulebook.define('inline', { name: 'inline', chapter: 'wildcards' }, anyBut(SWALLOWED_BLOCKS))
  rulebook.define('anything', { name: 'anything', chapter: 'wildcards' }, anyBut([]))
}

/** Text and these elements, in any order and number. */
export const anyOf = (options: readonly Pattern[]): Pattern => wrap('zeroOrMore', combine('choice', [TEXT, ...options]))

/** A field in a line is still there when its author links it or stresses it. */
export function orMarkedUp({ selector }: Label, field: Pattern, rulebook: Rulebook): Pattern {
  const markedUp = element(only(...MARKUP), [ANY_ATTRIBUTES, field])
  return combine('choice', [field, rulebook.add({ name: `around-${selector}`, chapter: 'wildcards' }, markedUp)])
}

/** Free content, less the next record, which a forgotten end tag would swallow. */
export const anythingBut = (record: Label, rulebook: Rulebook): Pattern =>
  rulebook.add({ name: `extra-in-${record.key?.value ?? record.tag}` }, anyOf([elementWithout([record], rulebook)]))

/** Any element that bears none of these labels. Their classes and ids count on every tag. */
export function elementWithout(labels: readonly Label[], rulebook: Rulebook): Pattern {
  const tags = labels.flatMap(({ tag, key }) => (key ? [] : tag))
  return element(allBut(...new Set(tags)), [attributesWithout(labels, rulebook), ANYTHING])
}

/** Whether `elementWithout` a label would shut an element out. */
export function bears({ tag, classes, attributes }: Skeleton, label: Label): boolean {
  if (!label.key) return tag === label.tag
  return label.key.attribute === 'id' ? attributes.get('id') === label.key.value : classes.includes(label.key.value)
}
