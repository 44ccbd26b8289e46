// `order by` and `group by`: the clauses before one make rows in a table of ours, and those after it loop over the rows
// as they have been arranged. The engine copies every variable in scope for each binding, so few are bound.
import { KEYS } from '../functions/collations.ts'
import type { Column } from '../functions/tables.ts'
import { xq } from '../syntax.ts'
import { find, letClause, literal, part, partsOf, type Tree, tree, variable, variablesIn } from '../tree.ts'
import type { ContentOf } from './contents.ts'
import { Stages } from './stages.ts'

const isArranging = ({ kind }: Tree): boolean => kind === 'orderByClause' || kind === 'groupByClause'

export function flworRewrite(contentOf: ContentOf): (from: Tree) => Tree {
  let rows = 0
  return (from) => {
    if (!from.children.some(isArranging)) return from
    // What is bound before the first loop is the same in every tuple, so sorting need not carry it.
    const start = find(from, 'groupByClause') ? 0 : from.children.findIndex(({ kind }) => kind !== 'letClause')
    const stages = new Stages(contentOf, () => `row${rows++}`)
    for (const [at, clause] of [...from.children.entries()].slice(start)) {
      const later = from.children.slice(at + 1)
      if (clause.kind === 'orderByClause') sort(stages, clause, later)
      else if (clause.kind === 'groupByClause') group(stages, clause, later, contentOf)
      else stages.add(clause)
    }
    return tree('flworExpr', ...from.children.slice(0, start), ...stages.clauses())
  }
}

function sort(stages: Stages, clause: Tree, later: readonly Tree[]): void {
  const specs = partsOf(clause, 'orderBySpec')
  const columns = specs.map((spec): Column => {
    const said = (kind: string): string | undefined => find(spec, 'orderModifier', kind)?.text
    const descending = said('orderingKind') === 'descending'
    return { descending, empty: said('emptyOrderingMode'), collation: said('collation') ?? KEYS }
  })
  const keys = specs.map((spec) => part(spec, 'orderByExpr', '*'))
  stages.arrange(keys, [], later, (rows) => xq`parselet:order(${rows}, ${literal(JSON.stringify(columns))})`)
}

function group(stages: Stages, clause: Tree, later: readonly Tree[], contentOf: ContentOf): void {
  const specs = clause.children.map((spec) => ({
    name: part(spec, 'varName').text,
    value: part(spec, 'groupVarInitialize', 'varValue', '*'),
    collation: find(spec, 'collation')?.text ?? KEYS,
  }))
  const names = specs.map(({ name }) => name)
  const isPlain = specs.every(
    ({ value, collation }) =>
      collation === KEYS && contentOf(value) && !variablesIn(value).some((it) => names.includes(it)),
  )
  // Other keys would lose their type in JavaScript, so they are carried as variables too.
  const twins = isPlain ? [] : names
  if (!isPlain) for (const { name, value } of specs) stages.add(letClause(name, value))
  const how = literal(JSON.stringify({ collations: specs.map(({ collation }) => collation), twins: twins.length }))
  const keys = specs.map(({ name, value }) => (isPlain ? value : { ...variable(name), at: value.at }))
  const row = stages.arrange(keys, twins, later, (rows) => xq`parselet:group(${rows}, ${how})`)
  for (const [at, { name, value, collation }] of specs.entries()) {
    const [spelt, typed] = [xq`parselet:spelt-cell(${row}, ${literal(at)})`, xq`data(${variable(name)})`]
    if (isPlain) stages.define(name, contentOf(value) === 'strings' ? spelt : xq`parselet:untyped-key(${spelt})`)
    else stages.add(letClause(name, collation === KEYS ? xq`parselet:spelt(${typed})` : typed))
  }
}
