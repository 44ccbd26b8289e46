// `=` and `same()` against a long sequence that never changes look their values up in an index, so that a join takes
// linear time. The index only narrows the sequence: the condition itself still decides.
import { boundBy } from '../scopes.ts'
import { xq } from '../syntax.ts'
import { find, part, partsOf, type Rewrites, rewritten, type Tree, tree } from '../tree.ts'
import { type Equality, equalitiesOf, flag, usable } from './equalities.ts'
import { Globals } from './hoisting.ts'
import { FOCUS } from './needs.ts'
import { isCondition } from './paths.ts'

function joinRewrites(globals: Globals): Rewrites {
  const needsOnly = (from: Tree, name: string): boolean => String([...new Set(globals.needsOf(from))]) === name

  function narrowed(items: Tree, keyOf: Tree, { wanted, asKeys }: Equality, isOneEnough = false): Tree {
    const rows = xq`let $keyOf := ${keyOf} return ${items} ! parselet:row(array { $keyOf(.) })`
    const index = globals.add(xq`parselet:index(${rows}, ${flag(asKeys)}, ${flag(isOneEnough)})`)
    return xq`parselet:candidates(${index}, array { ${wanted} }) ! ${globals.add(xq`array { ${items} }`)}(.)`
  }

  /** `$all[own = $wanted]` */
  function filter(step: Tree): Tree {
    const [items, conditions] = [find(step, 'filterExpr', '*'), find(step, 'predicates')?.children ?? []]
    const end = conditions.findIndex((condition) => !isCondition(condition))
    const join = usable(end < 0 ? conditions : conditions.slice(0, end)).find(({ own, wanted }) => {
      const needs = globals.needsOf(wanted)
      return needsOnly(own, FOCUS) && needs.length > 0 && !needs.includes(FOCUS)
    })
    if (!join || !globals.isGlobal(items) || find(step, 'lookup')) return step
    const candidates = narrowed(items, xq`function ($item) { $item ! ${join.own} }`, join)
    return { ...step, children: [tree('filterExpr', candidates), ...step.children.slice(1)] }
  }

  /** `for $item in $all where $item/own = $wanted` */
  function loop(from: Tree): Tree {
    const end = from.children.findIndex(({ kind }) => !/^(?:for|let|where)Clause$/.test(kind))
    const clauses = from.children.slice(0, end)
    const conditions = partsOf({ ...from, children: clauses }, 'whereClause').map((clause) => part(clause, '*'))
    const bindings = clauses.flatMap((clause) => (clause.kind === 'whereClause' ? [] : clause.children))
    for (const [at, binding] of bindings.entries()) {
      const [source, [name, position]] = [find(binding, 'forExpr'), boundBy(binding)]
      const items = find(source, '*')
      if (!source || !name || position || !globals.isGlobal(items)) continue
      const later = bindings
        .slice(at)
        .flatMap(boundBy)
        .map(({ text }) => text)
      const join = usable(conditions).find(({ own, wanted }) => {
        const needs = globals.needsOf(wanted)
        return needsOnly(own, name.text) && needs.length > 0 && !needs.some((each) => later.includes(each))
      })
      if (!join) continue
      const keyOf = tree('inlineFunctionExpr', tree('paramList', tree('param', name)), tree('functionBody', join.own))
      source.children = [narrowed(items, keyOf, join)]
    }
    return from
  }

  /** `$wanted = $all` */
  function membership(from: Tree): Tree {
    const join = equalitiesOf(from).find(
      ({ own, wanted }) => globals.isGlobal(own) && globals.needsOf(wanted).length > 0,
    )
    if (!join) return from
    const found = narrowed(join.own, xq`function ($item) { $item }`, join, true)
    return join.asKeys ? xq`exists(${found})` : xq`${join.wanted} = ${found}`
  }

  return { stepExpr: filter, flworExpr: loop, equalOp: membership, functionCallExpr: membership }
}

/** The module with what its loops need not work out again moved to its prolog, and indexed where that helps. */
export function withIndexes(module: Tree): Tree {
  const globals = new Globals(module)
  const hoisted = globals.hoisted(module)
  part(hoisted, 'prolog').children.push(...globals.added.splice(0))
  const joined = rewritten(hoisted, joinRewrites(globals))
  part(joined, 'prolog').children.push(...globals.added)
  return joined
}
