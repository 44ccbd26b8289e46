// The rules that say what is free: other attributes, running text, and the content of `head`.

import { groupBy } from '../../model/collections.ts'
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
import { PROSE } from '../skeleton.ts'
import { type ChildKind, type Instance, lastingClasses } from './child-kinds.ts'
import type { RuleSet } from './rule-set.ts'

/** The attribute values that a type requires. */
interface RequiredAttributes {
  readonly id?: string | undefined
  readonly classes: readonly string[]
  readonly style?: string | undefined
}

const ANY_ATTRIBUTES = ref('attributes')

const ANY_TOKENS = wrap('zeroOrMore', { kind: 'data', type: 'token' })

export const attributesOfKind = ({ key }: ChildKind): RequiredAttributes =>
  key?.attribute === 'id' ? { id: key.value, classes: [] } : { classes: key ? [key.value] : [] }

/** The attribute values that all instances share. The rest are data, so generated class names do no harm. */
export function sharedAttributes(instances: readonly Instance[]): RequiredAttributes {
  const elements = instances.map(({ element }) => element)
  const [first] = elements
  const shared = (name: string): string | undefined => {
    const text = first?.attributes.get(name)
    return elements.every(({ attributes }) => attributes.get(name) === text) ? text : undefined
  }
  const classes = first ? lastingClasses(first) : []
  return {
    id: shared('id'),
    classes: classes.filter((name) => elements.every((element) => element.classes.includes(name))),
    style: shared('style'),
  }
}

/** A rule for the attributes of an element with these required values. */
export function attributesWith({ id, classes, style }: RequiredAttributes, ruleSet: RuleSet): Pattern {
  const tokens = [ANY_TOKENS, ...classes.flatMap((name) => [value(name), ANY_TOKENS])]
  const required = new Map<string, Pattern>()
  if (id) required.set('id', value(id))
  if (classes.length > 0) required.set('class', wrap('list', combine('group', tokens)))
  if (style) required.set('style', value(style))
  if (required.size === 0) return ANY_ATTRIBUTES
  const name = id ? `id.${id}` : classes.length > 0 ? ['class', ...classes.slice(0, 2)].join('.') : 'styled'
  const parts = [...required].map(([key, content]) => attribute(key, content))
  return ruleSet.add({ name, chapter: 'attributes' }, combine('group', [...parts, attributesBut([...required.keys()])]))
}

/** A rule for the attributes of an element that has none of these kinds' classes and ids. */
function attributesWithout(childKinds: readonly ChildKind[], ruleSet: RuleSet): Pattern {
  const keys = childKinds.flatMap(({ key }) => key ?? [])
  if (keys.length === 0) return ANY_ATTRIBUTES
  const byAttribute = groupBy(keys, (key) => key.attribute)
  const parts = [...byAttribute].map(([name, own]) => {
    const except = combine('choice', [...new Set(own.map((key) => key.value))].map(value))
    const other: Pattern = { kind: 'data', type: 'token', except }
    return wrap('optional', attribute(name, name === 'id' ? other : wrap('list', wrap('zeroOrMore', other))))
  })
  const name = ['not', ...keys.slice(0, 2).map((key) => key.value)].join('.')
  return ruleSet.add(
    { name, chapter: 'attributes' },
    combine('group', [...parts, attributesBut([...byAttribute.keys()])]),
  )
}

/** Any text and elements, so long as the components among them are whole. */
export const ANYTHING = ref('anything')
/** Any text and elements but the blocks that a missing end tag would swallow. */
export const INLINE = ref('inline')
/** What an author may write between two parts. A class would make it a part, or a mistyped one. */
export const PLAIN_PROSE = ref('prose')

const MARKUP = ['a', 'b', 'i', 'em', 'strong']
const PROSE_TAGS = [...PROSE, ...MARKUP, 'small', 'img', 'br', 'hr']

export const SWALLOWED_BLOCKS = 'div p h1 h2 h3 ul ol dl table section nav main footer'.split(' ')

export function defineWildcards(ruleSet: RuleSet, components: ReadonlyMap<ChildKind, Pattern>): void {
  const byTag = groupBy(components.keys(), ({ tag }) => tag)
  const options = [...byTag].map(([tag, childKinds]) => {
    const plain = element(only(tag), [attributesWithout(childKinds, ruleSet), ANYTHING])
    const all = combine('choice', [...childKinds.map((childKind) => components.get(childKind) as Pattern), plain])
    return { tag, pattern: ruleSet.add({ name: `any-${tag}`, chapter: 'wildcards' }, all) }
  })
  const anyBut = (tags: readonly string[]): Pattern =>
    anyOf([
      ...options.flatMap(({ tag, pattern }) => (tags.includes(tag) ? [] : pattern)),
      element(allBut(...new Set([...tags, ...byTag.keys()])), [ANY_ATTRIBUTES, ANYTHING]),
    ])
  ruleSet.define('attributes', { name: 'attributes', chapter: 'attributes' }, attributesBut([]))
  const prose = anyOf([element(only(...PROSE_TAGS), [attributesBut(['class']), ANYTHING])])
  ruleSet.define('prose', { name: 'prose', chapter: 'wildcards' }, prose)
  ruleSet.define('inline', { name: 'inline', chapter: 'wildcards' }, anyBut(SWALLOWED_BLOCKS))
  ruleSet.define('anything', { name: 'anything', chapter: 'wildcards' }, anyBut([]))
}

/** Text and these elements, in any order and number. */
export const anyOf = (options: readonly Pattern[]): Pattern => wrap('zeroOrMore', combine('choice', [TEXT, ...options]))

/** A field in a line is still there when its author links it or stresses it. */
export function orMarkedUp({ selector }: ChildKind, field: Pattern, ruleSet: RuleSet): Pattern {
  const markedUp = element(only(...MARKUP), [ANY_ATTRIBUTES, field])
  return combine('choice', [field, ruleSet.add({ name: `around-${selector}`, chapter: 'wildcards' }, markedUp)])
}

/** Free content that must not hold the next record, as it would after a forgotten end tag. */
export const anythingBut = (record: ChildKind, ruleSet: RuleSet): Pattern =>
  ruleSet.add({ name: `extra-in-${record.key?.value ?? record.tag}` }, anyOf([elementWithout([record], ruleSet)]))

/** Any element that has none of these kinds. Their classes and ids count on every tag. */
export function elementWithout(childKinds: readonly ChildKind[], ruleSet: RuleSet): Pattern {
  const tags = childKinds.flatMap(({ tag, key }) => (key ? [] : tag))
  return element(allBut(...new Set(tags)), [attributesWithout(childKinds, ruleSet), ANYTHING])
}

/** Whether `elementWithout` a kind would shut an element out. */
export function isOfKind({ tag, classes, attributes }: Skeleton, childKind: ChildKind): boolean {
  if (!childKind.key) return tag === childKind.tag
  return childKind.key.attribute === 'id'
    ? attributes.get('id') === childKind.key.value
    : classes.includes(childKind.key.value)
}

const MOST_COUNTED = 20

/** In `head`, order means nothing and a page may add what it likes, so only the least number of each tag is kept. */
export function headContent(heads: readonly Instance[], ruleSet: RuleSet): Pattern {
  const byTag = heads.map((head) => groupBy(head.element.children, ({ tag }) => tag))
  const tags = [...(byTag[0]?.keys() ?? [])].filter((tag) => byTag.every((row) => row.has(tag)))
  if (tags.length === 0) return ANYTHING
  const required = tags.map((tag) => {
    const least = byTag.reduce((fewest, row) => Math.min(fewest, row.get(tag)?.length ?? 0), MOST_COUNTED)
    const one = ruleSet.add({ name: tag, within: 'head' }, element(only(tag), [ANY_ATTRIBUTES, ANYTHING]))
    return combine('group', [...Array<Pattern>(least - 1).fill(one), wrap('oneOrMore', one)])
  })
  const others = wrap(
    'zeroOrMore',
    elementWithout(
      tags.map((tag) => ({ tag, selector: tag })),
      ruleSet,
    ),
  )
  return combine('interleave', [...required, ruleSet.add({ name: 'extra-in-head' }, others)])
}
