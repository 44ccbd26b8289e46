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
