import { type Compare, type Direction, listOrder, type Sortable } from './order.ts'

export interface SortColumn<Item> extends Direction {
  readonly order: Compare<Sortable>
  valuesOf(item: Item, index: number): readonly Sortable[]
}

/** A stable sort that reads each item's values once, and collates each distinct value only. */
export function sortedBy<Item>(items: readonly Item[], columns: readonly SortColumn<Item>[]): Item[] {
  if (items.length < 2 || columns.length === 0) return [...items]
  const comparisons = columns.map((column): Compare<number> => {
    const ranks = ranked(items.map(column.valuesOf), column.order)
    const compare = listOrder<number>((a, b) => a - b, column)
    return (a, b) => compare(ranks[a] ?? [], ranks[b] ?? [])
  })
  return [...items.keys()].sort(inTurn(comparisons)).map((index) => items[index] as Item)
}

/** Sorted, and with only the first of those that are equal. A list that is so already costs one pass. */
export function inOrder<Item>(items: readonly Item[], compare: Compare<Item>): readonly Item[] {
  const follows = (item: Item, at: number, all: readonly Item[]): boolean =>
    at === 0 || compare(all[at - 1] as Item, item) < 0
  return items.every(follows) ? items : items.toSorted(compare).filter(follows)
}

/** The first of several orders that tells two items apart. */
export function inTurn<Item>(comparisons: readonly Compare<Item>[]): Compare<Item> {
  return (a, b) => {
    for (const compare of comparisons) {
      const order = compare(a, b)
      if (order !== 0) return order
    }
    return 0
  }
}

function ranked(lists: readonly (readonly Sortable[])[], order: Compare<Sortable>): number[][] {
  const ranks = new Map<Sortable, number>()
  for (const list of lists) for (const value of list) ranks.set(value, 0)
  // The native sort is cheap, and leaves long runs that spare most calls of the collator.
  const values = [...ranks.keys()].sort().sort(order)
  let rank = 0
  values.forEach((value, at) => {
    if (at > 0 && order(values[at - 1] as Sortable, value) !== 0) rank++
    ranks.set(value, rank)
  })
  return lists.map((list) => list.map((value) => ranks.get(value) ?? 0))
}
