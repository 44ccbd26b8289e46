import { groupByEach } from '../../../model/group.ts'
import { CODEPOINT, identityUnder, isTextual, keysOf } from './collations.ts'
import { flattened, type Index, type Natives, type Surroundings } from './definition.ts'

/** `values` are those of each item. If one item is enough, it finds only the first for each wanted value. */
function indexOf(
  around: Surroundings,
  values: readonly (readonly unknown[])[],
  asKeys: boolean,
  isOneEnough: boolean,
): Index {
  const exact = identityUnder(CODEPOINT, around)
  const entries = (items: readonly unknown[]): string[] => (asKeys ? keysOf(items, around) : items.map(exact))
  const all = values.map((_, at) => at + 1)
  const positions = groupByEach(all, (position) => entries(values[position - 1] ?? []))
  const isAllText = values.every((items) => items.every(isTextual))
  return (wanted: readonly unknown[]): number[] => {
    // `=` turns text into the type of the other side, which the index cannot foresee.
    if (!asKeys && !(isAllText && wanted.every(isTextual))) return all
    const found = entries(wanted).flatMap((entry) => positions.get(entry)?.slice(0, isOneEnough ? 1 : undefined) ?? [])
    return [...new Set(found)].sort((a, b) => a - b)
  }
}

/** Each row holds a node, and then its values. */
function siteIndex(around: Surroundings, name: string, rows: readonly string[], asKeys: boolean): string {
  const cells = rows.map((row) => around.rows[Number(row)]?.[0] ?? [])
  const index = indexOf(
    around,
    cells.map((cell) => cell.slice(1)),
    asKeys,
    false,
  )
  around.siteIndexes.set(name, (wanted) => index(wanted).map((position) => cells[position - 1]?.[0]))
  return name
}

export const INDEXES: Natives = {
  'is-indexed': ['xs:string: xs:boolean', ({ siteIndexes }, name) => siteIndexes.has(name)],
  'site-index': ['xs:string, item()*, xs:boolean: xs:string', siteIndex],
  'site-candidates': [
    'xs:string, array(*): node()*',
    ({ siteIndexes }, name, wanted) => siteIndexes.get(name)?.(flattened(wanted)),
  ],
  index: [
    'item()*, xs:boolean, xs:boolean: xs:integer',
    (around, rows: string[], asKeys, isOneEnough) => {
      const values = rows.map((name) => around.rows[Number(name)]?.[0] ?? [])
      return around.indexes.push(indexOf(around, values, asKeys, isOneEnough)) - 1
    },
  ],
  candidates: ['xs:integer, array(*): xs:integer*', ({ indexes }, at, wanted) => indexes[at]?.(flattened(wanted))],
}
