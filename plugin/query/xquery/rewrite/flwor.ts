// `order by` and `group by`: the clauses before one fill a table of ours, and those after it loop over its rows.
import { KEYS } from '../functions/collations.ts'
import { type Column, END_OF_CELL } from '../functions/table.ts'
import { boundBy } from '../scopes.ts'
import { xq } from '../syntax.ts'
import { find, letClause, literal, part, partsOf, sequence, type Tree, tree, variable, variablesIn } from '../tree.ts'

const isArranging = ({ kind }: Tree): boolean => kind === 'orderByClause' || kind === 'groupByClause'

export function flwor(from: Tree): Tree {
  const clauses = from.children
  const at = clauses.findLastIndex(isArranging)
  if (at < 0) return from
  const [clause, after] = [clauses[at] as Tree, clauses.slice(at + 1)]
  // What is bound before the first loop is the same in every tuple, so sorting need not carry it.
  const start = partsOf(from, 'groupByClause').length > 0 ? 0 : clauses.findIndex(({ kind }) => kind !== 'letClause')
  const before = start === at ? [letClause('once', xq`()`)] : clauses.slice(start, at)
  const needed = new Set(after.flatMap(variablesIn))
  const carried = before.flatMap(namesBoundBy).filter((name) => needed.has(name))
  const opening = (clause.kind === 'orderByClause' ? sorting : grouping)(before, clause, carried)
  return tree('flworExpr', ...clauses.slice(0, start), ...opening, ...after)
}

const namesBoundBy = (clause: Tree): string[] =>
  clause.children
    .flatMap((item) => (item.kind === 'groupingSpec' ? [part(item, 'varName')] : boundBy(item)))
    .map(({ text }) => text)

/**
 * Binds `$row` to each number that `arranged` gives for the filled `$table`. Only nodes and strings come back from
 * JavaScript as they went, so any other item waits in `$others`.
 */
function throughTable(clauses: readonly Tree[], keys: readonly Tree[], carried: readonly string[], arranged: Tree): Tree[] {
  const values = carried.map(variable)
  const standIns = values.map((value) => xq`${value} ! (if (. instance of node() or . instance of xs:string) then . else 0)`)
  const cells = [...keys, ...standIns].flatMap((cell) => [literal(END_OF_CELL), cell]).slice(1)
  // An earlier `order by` among the clauses has a `$table` of its own.
  const outer = `table${clauses.filter(isArranging).length}`
  const added = xq`parselet:add(${variable(outer)}, ${literal(keys.length)}, array { ${sequence(cells)} }),
    ${sequence(values)} ! (if (. instance of node() or . instance of xs:string) then () else .)`
  const filling = flwor(tree('flworExpr', ...clauses, tree('returnClause', added)))
  const loop = xq`let $others := array { ${filling} }, $table := ${variable(outer)} for $row in ${arranged} return ()`
  return [letClause(outer, xq`parselet:table()`), ...loop.children.slice(0, -1)]
}

const cellAt = (at: number): Tree =>
  xq`parselet:cell($table, $row, ${literal(at)}) ! (if (. instance of xs:double) then $others(xs:integer(.)) else .)`

function sorting(before: readonly Tree[], clause: Tree, carried: readonly string[]): Tree[] {
  const specs = partsOf(clause, 'orderBySpec')
  const keys = specs.map((spec) => part(spec, 'orderByExpr', '*'))
  const columns = specs.map((spec): Column => {
    const said = (kind: string): string | undefined => find(spec, 'orderModifier', kind)?.text
    const descending = said('orderingKind') === 'descending'
    return { descending, empty: said('emptyOrderingMode'), collation: said('collation') ?? KEYS }
  })
  const order = xq`parselet:order($table, ${literal(JSON.stringify(columns))}, array:size($others))`
  return [
    ...throughTable(before, keys, carried, { ...order, at: keys[0]?.at }),
    ...carried.map((name, at) => letClause(name, cellAt(keys.length + at))),
  ]
}

function grouping(before: readonly Tree[], clause: Tree, carried: readonly string[]): Tree[] {
  const names = clause.children.map((spec) => part(spec, 'varName').text)
  const values = clause.children.map((spec) => part(spec, 'groupVarInitialize', 'varValue', '*'))
  const collations = clause.children.map((spec) => find(spec, 'collation')?.text ?? KEYS)
  const keyed = [...before, ...names.map((name, at) => letClause(name, values[at] as Tree))]
  const groups = xq`parselet:group($table, ${literal(JSON.stringify(collations))}, array:size($others))`
  return [
    ...throughTable(keyed, names.map(variable), [...names, ...carried], { ...groups, at: values[0]?.at }),
    ...names.map((name, at) => {
      const key = xq`data(${cellAt(names.length + at)})`
      return letClause(name, collations[at] === KEYS ? xq`parselet:spelt(${key})` : key)
    }),
    ...carried.map((name, at) => letClause(name, cellAt(names.length * 2 + at))),
  ]
}
