// What a query builds, and how its items come out of the engine.
import { boundBy } from '../scopes.ts'
import { letClause, partsOf, sequence, type Tree, tree, variable, xq } from '../syntax.ts'

/** Whether the items of a child become items of its parent unchanged, as those of a `return` clause do. */
function handsOn({ kind, children }: Tree, child: Tree): boolean {
  if (kind === 'flworExpr' || kind === 'simpleMapExpr') return child === children.at(-1)
  if (kind === 'ifThenElseExpr') return child !== children[0]
  return /^(?:mainModule|sequenceExpr|(?:return|then|else)Clause)$/.test(kind)
}

/**
 * An element that the query may look into is made one of our nodes at once, so that it keeps its identity when it
 * passes through our functions. One that only goes into another, or out, is spared the copy.
 */
export function withBuiltNodes(from: Tree, isConsumed = false): Tree {
  const consumes = /^(?:queryBody|elementContent|contentExpr)$/.test(from.kind)
  const children = from.children.map((child) => withBuiltNodes(child, consumes || (isConsumed && handsOn(from, child))))
  const isElement = from.kind === 'elementConstructor' || from.kind === 'computedElementConstructor'
  return isElement && !isConsumed ? xq`parselet:built(${{ ...from, children }})` : { ...from, children }
}

/** Records each item of the result with the nodes that its loops were at, so that a constraint can point to them. */
export function withSources(from: Tree, sources: readonly string[] = []): Tree {
  if (from.kind === 'simpleMapExpr' && from.children.length === 2) {
    const [items, result] = from.children as [Tree, Tree]
    const name = `source${sources.length}`
    const bound = tree(
      'flworExpr',
      letClause(name, xq`.`),
      tree('returnClause', withSources(result, [...sources, name])),
    )
    return { ...from, children: [items, bound] }
  }
  if (from.children.some((child) => handsOn(from, child)) && from.kind !== 'simpleMapExpr') {
    const loops = partsOf(from, 'forClause').flatMap(({ children }) =>
      children.map((item) => boundBy(item)[0]?.text ?? ''),
    )
    const inner = (child: Tree): Tree => (handsOn(from, child) ? withSources(child, [...sources, ...loops]) : child)
    return { ...from, children: from.children.map(inner) }
  }
  const nodes = xq`array { ${sequence(sources.map((name) => xq`head(${variable(name)})`))}[. instance of node()] }`
  return xq`${from} ! (
    if (. instance of node() or . instance of xs:string) then parselet:entry(${nodes}, ., ())
    else if (. instance of xs:numeric) then parselet:entry(${nodes}, ., string(.))
    else parselet:item(${nodes}, .))`
}
