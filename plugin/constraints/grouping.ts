// The demands within one selection: `unique`, `agree` and `sorted`.
import type { Compare } from '../data/order.ts'
import { stageOf } from '../identity/merging.ts'
import { firstIndex, groupBy } from '../model/collections.ts'
import { quote } from '../model/wording.ts'
import { listOf, type OneOrMore } from '../query/options.ts'
import type { View } from '../query/view.ts'
import { namesOf, sortFields } from './options.ts'
import { listAround, type Records } from './records.ts'
import { type Breach, relatedTo } from './violation.ts'

type Group = readonly [View, ...View[]]

/** The breaches in each group of several records that have one key, and one for each record whose key is missing. */
function inGroups(records: Records, breachesIn: (group: Group) => Breach[]): Breach[] {
  const breaches: Breach[][] = []
  groupBy(records.views, (record) => records.keyOf(record)).forEach((group, key) => {
    if (key === undefined) breaches.push(group.map((record) => records.keyless(record)))
    else if (group.length > 1) breaches.push(breachesIn(group))
  })
  return breaches.flat()
}

/** `unique`. */
export function repeated(records: Records): Breach[] {
  return inGroups(records, ([first, ...later]) => {
    const related = [relatedTo('first listed here', first)]
    const reasonFor = (name: string): string => `Expected ${name} once, not ${later.length + 1} times`
    return later.map((record) => records.breach(record, reasonFor, { related, causeKey: records.keyOf(first) }))
  })
}

/** `agree`. */
export const disagreeing = (records: Records, fields: OneOrMore): Breach[] =>
  inGroups(records, (group) => {
    // A preprint rightly has another year and venue than the paper that it became.
    const versions = groupBy(group, (record) => records.goesByIdentity(record) && stageOf(record.node))
    return [...versions.values()].flatMap((copies) =>
      listOf(fields).flatMap((field) => withOtherValues(records, copies, field)),
    )
  })

/**
 * The records that differ from the commonest value, which in a tie is the first. A record without the field contradicts
 * nothing.
 */
function withOtherValues(records: Records, group: Group, field: string): Breach[] {
  const { snapshot } = records
  const byValue = groupBy(group, (record) => snapshot.keyOf(record, field))
  byValue.delete(undefined)
  const [usual, ...others] = [...byValue.values()].sort((a, b) => b.length - a.length)
  if (!usual || others.length === 0) return []
  const valueIn = (record: View): string => quote(snapshot.keyParts(record, field).flat().join(', '))
  const expected = valueIn(usual[0])
  const related = [relatedTo(`${expected} here`, usual[0])]
  return others.flat().map((record) => {
    const reasonFor = (name: string): string =>
      `Expected the \`${field}\` of ${name} to be ${expected}, not ${valueIn(record)}`
    return records.breach(record, reasonFor, {
      related,
      aspect: field,
      causeKey: `${records.keyOf(record)} ${field} ${snapshot.keyOf(record, field)}`,
    })
  })
}

/** `sorted`. A record without the first field, such as a paper in press, may stand anywhere. */
export function outOfOrder(records: Records, sort: OneOrMore): Breach[] {
  const { snapshot } = records
  const [compare, fields] = [snapshot.sortOrder(sort, records.views), sortFields(sort)]
  const valuesIn = (record: View): string => quote(snapshot.keyParts(record, fields).flat().join(', '))
  const sortable = records.views.filter((record) => snapshot.keyOf(record, fields[0]) !== undefined)
  return [...groupBy(sortable, (record) => listAround(record).node).values()].flatMap((list) =>
    misplaced(list, compare).map(({ item, side, neighbour }) => {
      const reasonFor = (name: string): string =>
        `Expected ${name} further ${side === 'before' ? 'up' : 'down'}: in the order of ${namesOf(sort)}, ` +
        `${valuesIn(item)} comes ${side} ${valuesIn(neighbour)}`
      return records.breach(item, reasonFor, { related: [relatedTo(`belongs ${side} this`, neighbour)] })
    }),
  )
}

interface Misplacement<Item> {
  readonly item: Item
  readonly side: 'before' | 'after'
  readonly neighbour: Item
}

/** The fewest items that must move, so that one stray entry does not put the blame on all the others. */
export function misplaced<Item>(items: readonly Item[], compare: Compare<Item>): Misplacement<Item>[] {
  const staying = longestRunInOrder(items, compare)
  const inOrder = [...staying].map((index) => items[index] as Item)
  let passed = 0
  return items.flatMap((item, index): Misplacement<Item>[] => {
    if (staying.has(index)) {
      passed++
      return []
    }
    const place = firstIndex(0, inOrder.length, (at) => compare(inOrder[at] as Item, item) > 0)
    const isEarly = place > passed
    return [{ item, side: isEarly ? 'after' : 'before', neighbour: inOrder[isEarly ? place - 1 : place] as Item }]
  })
}

/** Indexes, ascending. It works from the back, so that of two swapped items the first stays. */
function longestRunInOrder<Item>(items: readonly Item[], compare: Compare<Item>): Set<number> {
  const heads: number[] = []
  const next = new Array<number | undefined>(items.length)
  for (let index = items.length - 1; index >= 0; index--) {
    const cannotLead = (at: number): boolean => compare(items[index] as Item, items[heads[at] as number] as Item) > 0
    const leadsAll = heads.length === 0 || !cannotLead(heads.length - 1)
    const length = leadsAll ? heads.length : firstIndex(0, heads.length, cannotLead)
    next[index] = heads[length - 1]
    heads[length] = index
  }
  const run = new Set<number>()
  for (let index = heads.at(-1); index !== undefined; index = next[index]) run.add(index)
  return run
}
