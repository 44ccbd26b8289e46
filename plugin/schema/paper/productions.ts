import { groupBy } from '../../model/collections.ts'
import { memoised } from '../../model/lazy.ts'
import { MARKING_ATTRIBUTES, type Skeleton } from '../skeleton.ts'

const PCDATA = 'pcdata'

/** A nonterminal in a content model; `plus` stands for `X+`. */
interface Item {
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

/** Section 4.4, procedure B, repeated until nothing changes. */
export function compact(starts: readonly Production[]): void {
  for (let size = Infinity, rules = reachable(starts, 'after'); rules.length < size; ) {
    size = rules.length
    mergeEqual(rules)
    mergeExpressible(rules.filter(({ replacement }) => !replacement))
    rules = reachable(starts, 'after')
  }
}

/** Steps 2 and 3, from the leaves up. */
function mergeEqual(rules: readonly Production[]): void {
  const keyOf = keyMaker()
  const known = new Map<string, Production>()
  for (const rule of rules) {
    collapse(rule)
    const key = `${keyOf(rule)} ${rule.items.map(({ plus }) => Number(plus)).join('')}`
    const same = known.get(key)
    if (same) rule.replacement = same
    else known.set(key, rule)
  }
}

function collapse(rule: Production): void {
  if (rule.isChoice) {
    const symbols = new Set(symbolsOf(rule))
    rule.isChoice = symbols.size > 1
    rule.items = itemsOf(symbols).map(({ symbol }) => ({ symbol, plus: !rule.isChoice }))
    return
  }
  const items: Item[] = []
  for (const item of rule.items) {
    const symbol = current(item.symbol)
    const repeats = items.at(-1)?.symbol === symbol
    items[items.length - Number(repeats)] = { symbol, plus: repeats || item.plus }
  }
  rule.items = items
}

/** Step 4: a rule gives way to one with the same tag and attributes whose content includes its own. */
function mergeExpressible(rules: readonly Production[]): void {
  const keyOf = keyMaker()
  const alike = groupBy(rules, keyOf)
  const choices = groupBy(
    rules.filter(({ isChoice }) => isChoice),
    ({ head }) => head,
  )
  const optionsOf = memoised((choice: Production) => new Set(symbolsOf(choice)))
  for (const group of alike.values()) {
    for (const rule of group) {
      const isOther = (other: Production): boolean => other !== rule && !other.replacement
      const symbols = symbolsOf(rule)
      const wider =
        group.find(
          (other) => isOther(other) && rule.items.every(({ plus }, index) => !plus || other.items[index]?.plus),
        ) ??
        choices
          .get(rule.head)
          ?.find((other) => isOther(other) && symbols.every((symbol) => optionsOf(other).has(symbol)))
      if (wider && symbols.length > 0) rule.replacement = wider
    }
  }
}

/** Equal keys mean the same tag, attributes and nonterminals, whatever their `+`. */
function keyMaker(): (rule: Production) => string {
  const numbers = new Map<Production, number>()
  const numberOf = (symbol: Production): number => {
    if (!numbers.has(symbol)) numbers.set(symbol, numbers.size)
    return numbers.get(symbol) as number
  }
  return (rule) => {
    const symbols = rule.items.map(({ symbol }) => numberOf(symbol))
    return `${rule.head} ${rule.isChoice ? symbols.sort((one, other) => one - other).join('|') : symbols}`
  }
}
