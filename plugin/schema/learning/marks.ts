import { groupBy } from '../../model/group.ts'
import { attribute, attributesBut, combine, type Pattern, ref, value, wrap } from '../grammar.ts'
import { type Instance, type Label, lastingClasses } from './labels.ts'
import type { Rulebook } from './rulebook.ts'

/** The attribute values that a type requires. */
export interface Marks {
  readonly id?: string | undefined
  readonly classes: readonly string[]
  readonly style?: string | undefined
}

export const ANY_ATTRIBUTES = ref('attributes')

const ANY_TOKENS = wrap('zeroOrMore', { kind: 'data', type: 'token' })

export const marksOfLabel = ({ key }: Label): Marks =>
  key?.attribute === 'id' ? { id: key.value, classes: [] } : { classes: key ? [key.value] : [] }

/** What all instances share. The rest is data, which copes with class names that differ on every element. */
export function sharedMarks(instances: readonly Instance[]): Marks {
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

/** A rule for the attributes of an element with these marks. */
export function attributesWith({ id, classes, style }: Marks, rulebook: Rulebook): Pattern {
  const tokens = [ANY_TOKENS, ...classes.flatMap((name) => [value(name), ANY_TOKENS])]
  const required = new Map<string, Pattern>()
  if (id) required.set('id', value(id))
  if (classes.length > 0) required.set('class', wrap('list', combine('group', tokens)))
  if (style) required.set('style', value(style))
  if (required.size === 0) return ANY_ATTRIBUTES
  const name = id ? `id.${id}` : classes.length > 0 ? ['class', ...classes.slice(0, 2)].join('.') : 'styled'
  const parts = [...required].map(([key, content]) => attribute(key, content))
  return rulebook.add(
    { name, chapter: 'attributes' },
    combine('group', [...parts, attributesBut([...required.keys()])]),
  )
}

/** A rule for the attributes of an element that has none of these labels' classes and ids. */
export function attributesWithout(labels: readonly Label[], rulebook: Rulebook): Pattern {
  const keys = labels.flatMap(({ key }) => key ?? [])
  if (keys.length === 0) return ANY_ATTRIBUTES
  const byAttribute = groupBy(keys, (key) => key.attribute)
  const parts = [...byAttribute].map(([name, own]) => {
    const except = combine('choice', [...new Set(own.map((key) => key.value))].map(value))
    const other: Pattern = { kind: 'data', type: 'token', except }
    return wrap('optional', attribute(name, name === 'id' ? other : wrap('list', wrap('zeroOrMore', other))))
  })
  const name = ['not', ...keys.slice(0, 2).map((key) => key.value)].join('.')
  return rulebook.add(
    { name, chapter: 'attributes' },
    combine('group', [...parts, attributesBut([...byAttribute.keys()])]),
  )
}
