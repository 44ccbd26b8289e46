// `=` and `same()` against a long sequence that never changes look their values up in an index, so that a join takes
// linear time. The index only narrows the sequence: the condition itself still decides.

import { boundBy } from '../scopes.ts'
import { allIn, find, literal, part, partsOf, type Rewrites, rewritten, type Tree, tree, xq } from '../syntax.ts'
import { dependenciesOf, FOCUS, Globals } from './hoisting.ts'
import { isCondition, operands, withoutSlashes } from './paths.ts'

/** `own = wanted`, or `same(own, wanted)`. */
interface Equality {
  readonly own: Tree
  readonly wanted: Tree
  readonly asKeys: boolean
}

/** Reads `a = b` or `same(a, b)` both ways round, since either side may be the one to index. */
function equalitiesOf(from: Tree): Equality[] {
  const asKeys = from.kind === 'functionCallExpr' && part(from, 'functionName').text === 'same'
  const [a, b] = asKeys ? part(from, 'arguments').children : from.kind === 'equalOp' ? operands(from) : []
  if (!a || !b || a.kind === 'argumentPlaceholder' || b.kind === 'argumentPlaceholder') return []
  return [
    { own: a, wanted: b, asKeys },
    { own: b, wanted: a, asKeys },
  ]
}

const conjunctsOf = (from: Tree): Tree[] => {
  if (from.kind === 'andOp') return operands(from).flatMap(conjunctsOf)
  return from.kind === 'sequenceExpr' && from.children.length === 1 ? conjunctsOf(part(from, '*')) : [from]
}

/**
 * The equalities that an index can answer. An index evaluates `own` on every item, so it must not be an expression that
 * an earlier condition guards from an error.
 */
const usable = (conditions: readonly Tree[]): Equality[] =>
  conditions
    .flatMap(conjunctsOf)
    .flatMap((condition, at) =>
      equalitiesOf(condition).filter(
        ({ own }) => at === 0 || !allIn(own).some(({ kind }) => /Op$|Call|^cast/.test(kind)),
      ),
    )

const flag = (value: boolean): Tree => (value ? xq`true()` : xq`false()`)

function joinRewrites(globals: Globals): Rewrites {
  const needsOnly = (from: Tree, name: string): boolean => String([...new Set(globals.dependenciesOf(from))]) === name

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
      const needs = globals.dependenciesOf(wanted)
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
        const needs = globals.dependenciesOf(wanted)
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
      ({ own, wanted }) => globals.isGlobal(own) && globals.dependenciesOf(wanted).length > 0,
    )
    if (!join) return from
    const found = narrowed(join.own, xq`function ($item) { $item }`, join, true)
    return join.asKeys ? xq`exists(${found})` : xq`${join.wanted} = ${found}`
  }

  return { stepExpr: filter, flworExpr: loop, equalOp: membership, functionCallExpr: membership }
}

/** Moves what does not change in a loop to the prolog, and adds an index where that helps. */
export function withIndexes(module: Tree): Tree {
  const globals = new Globals(module)
  const hoisted = globals.hoisted(module)
  part(hoisted, 'prolog').children.push(...globals.added.splice(0))
  const joined = rewritten(hoisted, joinRewrites(globals))
  part(joined, 'prolog').children.push(...globals.added)
  return joined
}

// A template that is paginated runs `//paper[author = $who]` once for each page, so that index lasts as long as the
// snapshot. As in any join, the index only narrows the nodes, and the condition still decides.

export function withSiteIndex(path: Tree): Tree {
  const steps = withoutSlashes(path.children)
  const at = steps.findIndex((_, at) => dependenciesOf(tree('pathExpr', ...steps.slice(0, at + 1))).length > 0)
  const [axis, test, predicates] = steps[at]?.children ?? []
  if (!find(path, 'rootExpr') || axis?.kind !== 'xpathAxis' || !test || !predicates?.children.every(isCondition))
    return path
  const join = usable(predicates.children).find(({ own, wanted }) => {
    const [ownNeeds, needs] = [dependenciesOf(own), dependenciesOf(wanted)]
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
