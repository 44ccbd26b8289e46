/** The list with one more item. Most lists get only one, and an array that is pushed to from empty takes room for many. */
export function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item]
  list.push(item)
  return list
}
