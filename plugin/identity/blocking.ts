// Blocking: which records are worth comparing. Each record meets a fixed number of others, so the work is linear.
import { byCodeUnit } from '../data/order.ts'

type Visit = (a: number, b: number) => void

/** In a block up to this size, each record meets every other. */
const SMALL_BLOCK = 24
/** In a larger block, a record meets this many that follow it, in each of several orders. */
const WINDOW = 4

/** The indexes of the items that have each key. An empty key puts an item in no block. */
export function blocksOf<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, number[]> {
  const blocks = new Map<string, number[]>()
  items.forEach((item, index) => {
    const key = keyOf(item)
    const block = blocks.get(key)
    if (block) block.push(index)
    else if (key) blocks.set(key, [index])
  })
  return blocks
}

/** Visits the pairs of one block. `orders` give the texts that put likely copies side by side in a large one. */
export function pairsIn(block: readonly number[], orders: readonly ((index: number) => string)[], visit: Visit): void {
  if (block.length === 1) return
  if (block.length <= SMALL_BLOCK) visitNeighbours(block, SMALL_BLOCK, visit)
  else {
    for (const order of orders) {
      const sorted = block.map((index) => ({ index, text: order(index) })).sort((a, b) => byCodeUnit(a.text, b.text))
      visitNeighbours(
        sorted.map(({ index }) => index),
        WINDOW,
        visit,
      )
    }
  }
}

function visitNeighbours(indexes: readonly number[], window: number, visit: Visit): void {
  for (let at = 1; at < indexes.length; at++) {
    for (let before = Math.max(0, at - window); before < at; before++)
      visit(indexes[before] as number, indexes[at] as number)
  }
}

/**
 * Visits the pairs of texts that stand close together when sorted by their beginnings or by their ends.
 * One typo, or a subtitle, leaves one of the two whole.
 */
export function similarTexts(texts: readonly string[], visit: (a: string, b: string) => void): void {
  for (const sorted of [texts.toSorted(), texts.toSorted(byEnding)]) {
    visitNeighbours([...sorted.keys()], WINDOW, (a, b) => visit(sorted[a] as string, sorted[b] as string))
  }
}

function byEnding(a: string, b: string): number {
  for (let back = 1; back <= a.length && back <= b.length; back++) {
    const order = a.charCodeAt(a.length - back) - b.charCodeAt(b.length - back)
    if (order !== 0) return order
  }
  return a.length - b.length
}
