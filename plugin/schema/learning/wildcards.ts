import { groupBy } from '../../model/group.ts'
import {
  allBut,
  attribute,
  attributesBut,
  combine,
  element,
  only,
  type Pattern,
  ref,
  TEXT,
  value,
  wrap,
} from '../grammar.ts'
import type { Skeleton } from '../skeleton.ts'
import type { Label } from './labels.ts'
import { ANY_ATTRIBUTES } from './marks.ts'
import type { Rulebook } from './rulebook.ts'

/** Any text and elements, so long as the components among them are whole. */
export const ANYTHING = ref('anything')
/** Any text and elements but the blocks that a missing end tag would swallow. */
export const INLINE = ref('inline')

export const SWALLOWED_BLOCKS = 'div p h1 h2 h3 ul ol dl table section nav main footer'.split(' ')

export function defineWildcards(rulebook: Rulebook, components: ReadonlyMap<Label, Pattern>): void {
  const byTag = groupBy(components.keys(), ({ tag }) => tag)
  const options = [...byTag].map(([tag, labels]) => {
    const plain = element(only(tag), [...attributesWithout(labels), ANYTHING])
    const all = combine('choice', [...labels.map((label) => components.get(label) as Pattern), plain])
    return { tag, pattern: rulebook.add({ name: `any-${tag}`, isHelper: true }, all) }
  })
  const anyBut = (tags: readonly string[]): Pattern =>
    anyOf([
      ...options.flatMap(({ tag, pattern }) => (tags.includes(tag) ? [] : pattern)),
      element(allBut(...new Set([...tags, ...byTag.keys()])), [ANY_ATTRIBUTES, ANYTHING]),
    ])
  rulebook.define('attributes', { name: 'attributes', isHelper: true }, attributesBut([]))
  rulebook.define('inline', { name: 'inline', isHelper: true }, anyBut(SWALLOWED_BLOCKS))
  rulebook.define('anything', { name: 'anything', isHelper: true }, anyBut([]))
}

/** Text and these elements, in any order and number. */
export const anyOf = (options: readonly Pattern[]): Pattern => wrap('zeroOrMore', combine('choice', [TEXT, ...options]))

/** Any element that bears none of these labels. Their classes and ids count on every tag. */
export function elementWithout(labels: readonly Label[]): Pattern {
  const tags = labels.flatMap(({ tag, key }) => (key ? [] : tag))
  return element(allBut(...new Set(tags)), [...attributesWithout(labels), ANYTHING])
}

function attributesWithout(labels: readonly Label[]): Pattern[] {
  const keyed = ['class', 'id'].flatMap((name) => {
    const values = new Set(labels.flatMap(({ key }) => (key?.attribute === name ? key.value : [])))
    const other: Pattern = { kind: 'data', type: 'token', except: combine('choice', [...values].map(value)) }
    return values.size === 0 ? [] : { name, content: name === 'id' ? other : wrap('list', wrap('zeroOrMore', other)) }
  })
  const limited = keyed.map(({ name, content }) => wrap('optional', attribute(name, content)))
  const rest = keyed.length > 0 ? attributesBut(keyed.map(({ name }) => name)) : ANY_ATTRIBUTES
  return [...limited, rest]
}

/** Whether `elementWithout` a label would shut an element out. */
export function bears({ tag, classes, attributes }: Skeleton, label: Label): boolean {
  if (!label.key) return tag === label.tag
  return label.key.attribute === 'id' ? attributes.get('id') === label.key.value : classes.includes(label.key.value)
}
