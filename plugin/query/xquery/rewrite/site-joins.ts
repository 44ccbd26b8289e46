// A template that is paginated runs `//paper[author = $who]` once for each page, so that index lasts as long as the
// snapshot. As in any join, the index only narrows the nodes, and the condition still decides.
import { xq } from '../syntax.ts'
import { find, literal, type Tree, tree } from '../tree.ts'
import { flag, usable } from './equalities.ts'
import { FOCUS, needsOf } from './needs.ts'
import { isCondition, withoutSlashes } from './paths.ts'

export function withSiteIndex(path: Tree): Tree {
  const steps = withoutSlashes(path.children)
  const at = steps.findIndex((_, at) => needsOf(tree('pathExpr', ...steps.slice(0, at + 1))).length > 0)
  const [axis, test, predicates] = steps[at]?.children ?? []
  if (!find(path, 'rootExpr') || axis?.kind !== 'xpathAxis' || !test || !predicates?.children.every(isCondition))
    return path
  const join = usable(predicates.children).find(({ own, wanted }) => {
    const [ownNeeds, needs] = [needsOf(own), needsOf(wanted)]
    return String(ownNeeds) === FOCUS && needs.length > 0 && !needs.includes(FOCUS)
  })
  if (!join) return path
  const nodes = tree('pathExpr', ...steps.slice(0, at), tree('stepExpr', axis, test))
  const name = literal(JSON.stringify([nodes, join.own, join.asKeys]))
  const candidates = xq`parselet:site-candidates(
    if (parselet:is-indexed(${name})) then ${name}
    else parselet:site-index(${name}, ${nodes} ! parselet:row(array { ., ${join.own} }), ${flag(join.asKeys)}),
    array { ${join.wanted} })`
  return { ...path, children: [tree('stepExpr', tree('filterExpr', candidates), predicates), ...steps.slice(at + 1)] }
}
