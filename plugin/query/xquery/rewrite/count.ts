// The `count` clause, which the engine lacks: the clauses before it give one array for each tuple, and a loop with `at`
// numbers those. It runs before variables are renamed, so its result is XQuery that an author could have written.
import { boundBy } from '../scopes.ts'
import { OWN, xq } from '../syntax.ts'
import { find, forClause, letClause, literal, part, type Tree, tree, variable } from '../tree.ts'

const TUPLE = 'counted tuple'

/** As `respelling.ts` leaves it. */
function isCount(clause: Tree): boolean {
  const called = find(clause, 'letClauseItem', 'letExpr', 'functionCallExpr', 'functionName')
  return called?.prefix === OWN.prefix && called.text === 'count'
}

const namesBoundBy = ({ kind, children }: Tree): Tree[] =>
  kind === 'groupByClause' ? children.map((spec) => part(spec, 'varName')) : children.flatMap(boundBy)

export function withoutCounts(flwor: Tree): Tree {
  const at = flwor.children.findIndex(isCount)
  if (at < 0) return flwor
  const [before, after] = [flwor.children.slice(0, at), flwor.children.slice(at + 1)]
  const names = before.flatMap(namesBoundBy).filter(({ text }) => text !== TUPLE)
  const members = names.map((name) => tree('arrayElem', tree('varRef', { ...name, kind: 'name' })))
  const tuple = tree('arrayConstructor', tree('squareArray', ...members))
  const loop = forClause(TUPLE, tree('flworExpr', ...before, tree('returnClause', tuple)))
  const [counter] = namesBoundBy(flwor.children[at] as Tree) as [Tree]
  part(loop, 'forClauseItem').children.splice(1, 0, { ...counter, kind: 'positionalVariableBinding' })
  const unpacked = names.flatMap(({ text, prefix }, index) => {
    if (text === counter.text && prefix === counter.prefix) return []
    const clause = letClause(text, xq`${variable(TUPLE)}(${literal(index + 1)})`)
    part(clause, 'letClauseItem', 'typedVariableBinding', 'varName').prefix = prefix
    return clause
  })
  return withoutCounts(tree('flworExpr', loop, ...unpacked, ...after))
}
