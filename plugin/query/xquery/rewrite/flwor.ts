// `order by` and `group by` become calls of our own sorting and grouping. The tuples stay in the engine, in an array,
// since a value that passes through JavaScript loses its type; only their keys go out, and positions come back.
import type { Column } from '../functions/arranging.ts'
import { boundBy } from '../scopes.ts'
import { xq } from '../syntax.ts'
import { find, letClause, literal, part, partsOf, type Tree, tree, variable, variablesIn } from '../tree.ts'

export function flwor(from: Tree): Tree {
  const clauses = from.children
  const at = clauses.findLastIndex(({ kind }) => kind === 'orderByClause' || kind === 'groupByClause')
  if (at < 0) return from
  const [before, clause, after] = [clauses.slice(0, at), clauses[at] as Tree, clauses.slice(at + 1)]
  const needed = new Set(after.flatMap(variablesIn))
  const carried = before.flatMap(namesBoundBy).filter((name) => needed.has(name))
  const opening = (clause.kind === 'orderByClause' ? sorting : grouping)(before, clause, carried)
  return tree('flworExpr', ...opening, ...after)
}

const namesBoundBy = (clause: Tree): string[] =>
  clause.children
    .flatMap((item) => (item.kind === 'groupingSpec' ? [part(item, 'varName')] : boundBy(item)))
    .map(({ text }) => text)

const array = (members: readonly Tree[]): Tree =>
  tree('arrayConstructor', tree('squareArray', ...members.map((member) => tree('arrayElem', member))))

/** One array for each tuple: first its keys, then its variables. */
function rows(clauses: readonly Tree[], keys: readonly Tree[], carried: readonly string[]): Tree {
  const row = array([array(keys.map((key) => xq`array { ${key} }`)), ...carried.map(variable)])
  return flwor(tree('flworExpr', ...clauses, tree('returnClause', row)))
}

const clausesOf = (template: Tree): Tree[] => template.children.slice(0, -1)

function sorting(before: readonly Tree[], clause: Tree, carried: readonly string[]): Tree[] {
  const specs = partsOf(clause, 'orderBySpec')
  const keys = specs.map((spec) => part(spec, 'orderByExpr', '*'))
  const columns = specs.map((spec): Column => {
    const said = (kind: string): string | undefined => find(spec, 'orderModifier', kind)?.text
    return {
      descending: said('orderingKind') === 'descending',
      empty: said('emptyOrderingMode'),
      collation: said('collation'),
    }
  })
  const order = xq`parselet:order($rows ! .(1), ${literal(JSON.stringify(columns))})`
  return [
    ...clausesOf(xq`
      let $rows := ${rows(before, keys, carried)}, $table := array { $rows }
      for $row in ${{ ...order, at: keys[0]?.at }} ! $table(.) return ()`),
    ...carried.map((name, at) => letClause(name, xq`$row(${literal(at + 2)})`)),
  ]
}

function grouping(before: readonly Tree[], clause: Tree, carried: readonly string[]): Tree[] {
  const names = clause.children.map((spec) => part(spec, 'varName').text)
  const values = clause.children.map((spec) => part(spec, 'groupVarInitialize', 'varValue', '*'))
  const collations = clause.children.map((spec) => find(spec, 'collation')?.text ?? 'keys')
  const keyed = [...before, ...names.map((name, at) => letClause(name, xq`data(${values[at] as Tree})`))]
  const groups = xq`parselet:groups($rows ! .(1), ${literal(JSON.stringify(collations))})`
  return [
    ...clausesOf(xq`
      let $rows := ${rows(keyed, names.map(variable), carried)}, $table := array { $rows }
      for $group in ${{ ...groups, at: values[0]?.at }}
      let $members := parselet:members($group) ! $table(xs:integer(.)) return ()`),
    ...names.map((name, at) => {
      const key = xq`parselet:members(head($members)(1)(${literal(at + 1)}))`
      return letClause(name, collations[at] === 'keys' ? xq`parselet:spelt(${key})` : key)
    }),
    ...carried.map((name, at) => letClause(name, xq`$members ! .(${literal(at + 2)})`)),
  ]
}
