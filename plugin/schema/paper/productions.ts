import { MARKING_ATTRIBUTES, type Skeleton } from '../skeleton.ts'

const PCDATA = 'pcdata'

/** A nonterminal in a content model; `plus` stands for `X+`. */
export interface Item {
  readonly symbol: Production
  readonly plus: boolean
}

/** The paper's rule `X → a(R_att, R_elem)`, which also stands for its nonterminal `X`. */
export interface Production {
  readonly tag: string
  /** Names and values of `class`, `id` and `style` (section 4.2). */
  readonly attributes: readonly (readonly [string, string])[]
  /** The tag and attributes, for comparing. */
  readonly head: string
  /** A text is told from an element named `pcdata`. */
  readonly isText: boolean
  items: readonly Item[]
  /** The content is `(X1 | … | Xn)+`, and not the sequence of its items. */
  isChoice: boolean
  /** The rule that has taken this one's place. */
  replacement?: Production
}

export function current(production: Production): Production {
  let found = production
  while (found.replacement) found = found.replacement
  if (found !== production) production.replacement = found
  return found
}

export const symbolsOf = ({ items }: Production): Production[] => items.map(({ symbol }) => current(symbol))

export const itemsOf = (symbols: Iterable<Production>): Item[] =>
  [...symbols].map((symbol) => ({ symbol, plus: false }))

/** Section 4.1: one rule for each element and each text. */
export function convert(node: Skeleton | string): Production {
  if (typeof node === 'string')
    return { tag: PCDATA, attributes: [], head: '', isText: true, items: [], isChoice: false }
  const attributes = MARKING_ATTRIBUTES.flatMap((name) => {
    const text = node.attributes.get(name)
    return text === undefined ? [] : [[name, text] as const]
  })
  const head = `${node.tag} ${JSON.stringify(attributes)}`
  return { tag: node.tag, attributes, head, isText: false, items: itemsOf(node.content.map(convert)), isChoice: false }
}

/** The rules that the start symbols lead to: each before those that it uses, or after them. */
export function reachable(starts: readonly Production[], order: 'before' | 'after'): Production[] {
  const [entered, left] = [new Set<Production>(), [] as Production[]]
  const pending = starts.map((start) => ({ rule: current(start), isLeaving: false })).reverse()
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { rule, isLeaving } = next
    if (isLeaving) left.push(rule)
    if (entered.has(rule)) continue
    entered.add(rule)
    pending.push({ rule, isLeaving: true })
    for (const symbol of symbolsOf(rule).reverse()) pending.push({ rule: symbol, isLeaving: false })
  }
  return order === 'before' ? [...entered] : left
}
