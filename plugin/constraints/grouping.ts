import { groupBy } from '../model/group.ts'
import { quote } from '../model/wording.ts'
import { listOf, type OneOrMore } from '../query/options.ts'
import type { View } from '../query/view.ts'
import type { Records } from './records.ts'
import { type Breach, relatedTo } from './violation.ts'

type Group = readonly [View, ...View[]]

/** Lets `judge` find fault with each group of several records that have one key. */
function inGroups(records: Records, judge: (group: Group) => Breach[]): Breach[] {
  const breaches: Breach[][] = []
  groupBy(records.views, (record) => records.keyOf(record)).forEach((group, key) => {
    if (key === undefined) breaches.push(group.map((record) => records.keyless(record)))
    else if (group.length > 1) breaches.push(judge(group))
  })
  return breaches.flat()
}

/** `unique`. */
export function repeated(records: Records): Breach[] {
  return inGroups(records, ([first, ...later]) => {
    const related = [relatedTo('first listed here', first)]
    const reasonFor = (name: string): string => `Expected ${name} once, not ${later.length + 1} times`
    return later.map((record) => records.breach(record, reasonFor, { related }))
  })
}

/** `agree`. */
export const disagreeing = (records: Records, fields: OneOrMore): Breach[] =>
  inGroups(records, (group) => listOf(fields).flatMap((field) => dissenters(records, group, field)))

/** Those whose value is not the commonest, or in a tie the first. A record without the field contradicts nothing. */
function dissenters(records: Records, group: Group, field: string): Breach[] {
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
    return records.breach(record, reasonFor, { related, aspect: field })
  })
}
