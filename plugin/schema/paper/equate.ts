import { groupBy } from '../../model/group.ts'
import { UsageError } from '../../model/message.ts'
import { quote } from '../../model/wording.ts'
import { itemsOf, type Production, reachable, symbolsOf } from './productions.ts'

/** The paper's `PTag : CTag1 | … | CTagn`: under the parent tag, the child tags mean the same. */
export interface Equivalence {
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
export function equateByAttributes(starts: readonly Production[]): void {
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
