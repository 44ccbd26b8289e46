import { groupBy } from '../../model/group.ts'
import { memoised } from '../../model/lazy.ts'
import { current, type Item, itemsOf, type Production, reachable, symbolsOf } from './productions.ts'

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
