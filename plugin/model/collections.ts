// Small helpers for lists and maps.
/** `Map.groupBy`, which Node.js 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

/** Puts each item under each of its keys, once. */
export function groupByEach<Item, Key>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<Key>): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key)
      if (!group) groups.set(key, [item])
      else if (group.at(-1) !== item) group.push(item)
    }
  }
  return groups
}

/** The list with one more item. Most lists get only one, and an array that is pushed to from empty takes room for many. */
export function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item]
  list.push(item)
  return list
}

/** `flatMap`, which is several times slower. */
export function flatMapped<Item, Result>(items: readonly Item[], each: (item: Item) => readonly Result[]): Result[] {
  const all: Result[] = []
  for (const item of items) for (const found of each(item)) all.push(found)
  return all
}

/** The first index in `[low, high)` at which `holds` is true, or `high`. It must stay true from there on. */
export function firstIndex(low: number, high: number, holds: (index: number) => boolean): number {
  let [from, to] = [low, high]
  while (from < to) {
    const middle = (from + to) >>> 1
    if (holds(middle)) to = middle
    else from = middle + 1
  }
  return from
}
