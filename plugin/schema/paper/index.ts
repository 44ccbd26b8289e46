import { startOf } from '../../html/elements.ts'
import { groupBy } from '../../model/collections.ts'
import { UsageError } from '../../model/message.ts'
import { quote } from '../../model/wording.ts'
import {
  attribute,
  attributesBut,
  combine,
  EMPTY,
  element,
  type Grammar,
  only,
  type Pattern,
  ref,
  TEXT,
  value,
  wrap,
} from '../grammar.ts'
import { MARKING_ATTRIBUTES, type Skeleton } from '../skeleton.ts'
import { compact, convert, current, itemsOf, type Production, reachable, symbolsOf } from './productions.ts'

/** The rule for the attributes that the paper ignores. */
export const IGNORED_ATTRIBUTES = 'other-attributes'

/** Kimura and Hagiwara's algorithm: a grammar for each document (section 4), then one for all (section 5). */
export function inferExactly(documents: readonly Skeleton[], equivalences: readonly Equivalence[]): Grammar {
  const fragments = documents.map(fragmentOf)
  const areFragments = fragments.every((fragment) => fragment !== undefined)
  const starts = (areFragments ? fragments : documents).map((root) => {
    const start = convert(root)
    for (const equivalence of equivalences) equate(start, equivalence)
    compact([start])
    return start
  })
  if (starts.length > 1) {
    equateByAttributes(starts)
    compact(starts)
  }
  const { start, rules } = grammarOf(starts)
  return { start: areFragments ? asDocument(start) : start, rules }
}

/** The one element of a file like the paper's examples, around which the parser has implied a document. */
function fragmentOf(root: Skeleton): Skeleton | undefined {
  const [head, body] = root.children
  const isImplied = [root, ...root.children].every(
    ({ source, attributes }) => startOf(source) === undefined && attributes.size === 0,
  )
  return isImplied && head?.content.length === 0 && body?.content.length === 1 ? body.children[0] : undefined
}

const asDocument = (fragment: Pattern): Pattern =>
  element(only('html'), [element(only('head'), [EMPTY]), element(only('body'), [fragment])])

/** Names the nonterminals as the paper does: `div0`, `div1`, `Att0`. */
function grammarOf(starts: readonly Production[]): Grammar {
  const productions = reachable(starts, 'before')
  const nextName = nameMaker()
  const names = new Map(productions.map((production) => [production, nextName(production.tag.replace(':', '.'))]))
  const refTo = (symbol: Production): Pattern => ref(names.get(current(symbol)) as string)
  const attributes = new Map<string, readonly [string, Pattern]>()
  const attributeRef = ([name, text]: readonly [string, string]): Pattern => {
    const rule = attributes.get(`${name}=${text}`) ?? [nextName('Att'), attribute(name, value(text))]
    attributes.set(`${name}=${text}`, rule)
    return ref(rule[0])
  }
  const rules = productions.map((production): [string, Pattern] => {
    const items = production.items.map(({ symbol, plus }) => (plus ? wrap('oneOrMore', refTo(symbol)) : refTo(symbol)))
    const content = production.isChoice ? [wrap('oneOrMore', combine('choice', items))] : items
    const parts = [...production.attributes.map(attributeRef), ref(IGNORED_ATTRIBUTES), ...content]
    return [names.get(production) as string, production.isText ? TEXT : element(only(production.tag), parts)]
  })
  return {
    start: combine('choice', [...new Set(starts.map(current))].map(refTo)),
    rules: new Map([...rules, ...attributes.values(), [IGNORED_ATTRIBUTES, attributesBut(MARKING_ATTRIBUTES)]]),
  }
}

/** Numbers the uses of each stem. After a digit comes `_`, or `h1`'s tenth rule would be `h11`'s first. */
function nameMaker(): (stem: string) => string {
  const counts = new Map<string, number>()
  return (tag) => {
    const stem = /[\d_]$/.test(tag) ? `${tag}_` : tag
    const count = counts.get(stem) ?? 0
    counts.set(stem, count + 1)
    return `${stem}${count}`
  }
}

/** The paper's `PTag : CTag1 | … | CTagn`: under the parent tag, the child tags mean the same. */
interface Equivalence {
  readonly parent: string
  readonly children: readonly string[]
}

export function parseEquivalence(setting: string): Equivalence {
  const words = setting
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s*([:|])\s*|^\s+|[\s;]+$/g, '$1')
  const [, parent, children] = /^(\w+(?:-\w+)*):(\w+(?:[|-]\w+)*)$/.exec(words) ?? []
  if (parent && children) return { parent, children: children.split('|') }
  throw new UsageError(`Expected --equate to be like 'div:a|b|pcdata', not ${quote(setting)}`)
}

/** Section 4.3, for one setting. */
export function equate(start: Production, { parent, children }: Equivalence): void {
  const parents = reachable([start], 'before').filter(({ tag }) => tag === parent)
  procedureA(parents, ({ tag }) => children.includes(tag))
}

/** Section 5.2: rules with the same tag and attributes are one node, and all their children mean the same. */
function equateByAttributes(starts: readonly Production[]): void {
  const marked = reachable(starts, 'before').filter(({ attributes }) => attributes.length > 0)
  for (const parents of groupBy(marked, ({ head }) => head).values()) {
    if (parents.length > 1) procedureA(parents, () => true)
  }
}

/** Each parent whose children are all equated gives way to `(X1 | … | Xn)+`; one such rule for each attribute list. */
function procedureA(parents: readonly Production[], isEquated: (child: Production) => boolean): void {
  const items = itemsOf(new Set(parents.flatMap(symbolsOf).filter(isEquated)))
  const replaced = parents.filter((parent) => parent.items.length > 0 && symbolsOf(parent).every(isEquated))
  for (const group of groupBy(replaced, ({ head }) => head).values()) {
    const replacement = { ...group[0], items, isChoice: true }
    for (const parent of group) parent.replacement = replacement
  }
}
