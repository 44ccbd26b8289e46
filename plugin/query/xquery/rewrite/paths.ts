// The engine sorts after almost every step, and compares two nodes by scanning their siblings. So `a/b` becomes `a ! b`,
// and is put in order by a function of ours only where it can be out of order.
import { allIn, find, leaf, literal, part, type Rewrites, type Tree, tree, xq } from '../syntax.ts'

/** What is known of the items so far. Peers are in document order, and none is inside another. */
type Order = 'single' | 'peers' | 'ordered' | 'unknown'

const TEXT_FUNCTIONS = /^(?:string.*|concat|name|local-name|number|count|data|normalize-space|\w+-case|substring.*)$/

export const PATH_REWRITES: Rewrites = {
  pathExpr: path,
  unionOp: (from) => inOrder(tree('sequenceExpr', ...operands(from))),
  intersectOp: (from) => among(from, xq`true()`),
  exceptOp: (from) => among(from, xq`false()`),
  nodeBeforeOp: (from) => precedes(...operands(from)),
  nodeAfterOp: (from) => precedes(operands(from)[1], operands(from)[0]),
}

export const operands = (from: Tree): [Tree, Tree] => [
  part(from, 'firstOperand', '*'),
  part(from, 'secondOperand', '*'),
]

const inOrder = (nodes: Tree, content?: ItemType): Tree =>
  xq`parselet:in-order(${content === 'elements' ? nodes : xq`array { ${nodes} }`})`

const precedes = (a: Tree, b: Tree): Tree => xq`parselet:precedes(${a}, ${b})`

function among(from: Tree, isAmong: Tree): Tree {
  const [nodes, others] = operands(from)
  return xq`parselet:among(array { ${nodes} }, array { ${others} }, ${isAmong})`
}

/** Rewrites a path. Only the site's tree has a document node, so `/` always means that node. */
function path(from: Tree): Tree {
  const [first, ...steps] = withoutSlashes(from.children)
  let items = first?.kind === 'rootExpr' ? xq`parselet:root()` : stepOf(first as Tree)
  let order = first?.kind === 'rootExpr' ? 'single' : orderAfter('single', first as Tree)
  for (const step of steps) {
    items = tree('simpleMapExpr', items, stepOf(step))
    order = orderAfter(order, step)
    const axis = find(step, 'xpathAxis')?.text
    if (axis) {
      if (order === 'unknown') [items, order] = [inOrder(items, itemTypeAlong(axis)), 'ordered']
    } else if (!needsNoOrder(step)) {
      items = xq`let $items := ${items} return if (head($items) instance of node()) then ${inOrder(xq`$items`)} else $items`
    }
  }
  return items
}

function orderAfter(before: Order, step: Tree): Order {
  const axis = find(step, 'xpathAxis')?.text
  if (!axis) {
    const head = part(step, 'filterExpr', '*')
    const isSingle = (head.isSingle || head.kind === 'contextItemExpr') && !find(step, 'lookup')
    return before === 'single' && isSingle ? 'single' : 'unknown'
  }
  if (axis === 'self') return before
  if (before === 'single')
    return axis === 'parent' ? 'single' : /child|attribute|sibling/.test(axis) ? 'peers' : 'ordered'
  if (before === 'unknown') return 'unknown'
  if (axis === 'attribute') return 'peers'
  if (before !== 'peers') return 'unknown'
  return axis === 'child' ? 'peers' : axis.startsWith('descendant') ? 'ordered' : 'unknown'
}

/** Whether a step gives text, or nodes that it has just built. */
function needsNoOrder(step: Tree): boolean {
  let head = part(step, 'filterExpr', '*')
  while (head.kind === 'sequenceExpr' && head.children.length === 1) head = part(head, '*')
  if (head.kind === 'functionCallExpr') return TEXT_FUNCTIONS.test(part(head, 'functionName').text)
  return /Constructor$|ConstantExpr$|^stringConcatenateOp$/.test(head.kind) && !find(step, 'lookup')
}

/**
 * Makes a name without a prefix match in any namespace. Otherwise `//paper` would find nothing inside `<feed
 * xmlns="…">`.
 */
function axisStep(step: Tree): Tree {
  const [axis, test, ...predicates] = step.children as [Tree, Tree, ...Tree[]]
  const isPlainName = test.kind === 'nameTest' && !test.prefix && test.URI === undefined && axis.text !== 'attribute'
  if (!isPlainName) return tree('pathExpr', step)
  if (axis.text !== 'descendant')
    return tree('pathExpr', tree('stepExpr', axis, { ...test, prefix: '*' }, ...predicates))
  return stepOf(tree('stepExpr', tree('filterExpr', xq`parselet:descendants(., ${literal(test.text)})`), ...predicates))
}

/** One step on its own. A lookup is made for each item in turn, since the engine's recurses once for each. */
function stepOf(step: Tree): Tree {
  const at = step.children.findLastIndex(({ kind }) => kind === 'lookup')
  if (find(step, 'xpathAxis')) return axisStep(step)
  if (at < 0) return step.children.length === 1 ? part(step, 'filterExpr', '*') : tree('pathExpr', step)
  const [before, key] = [stepOf(tree('stepExpr', ...step.children.slice(0, at))), part(step.children[at] as Tree, '*')]
  const found =
    key.kind === 'star'
      ? xq`${before} ! parselet:members(.)`
      : xq`let $keys := ${key.kind === 'NCName' ? literal(key.text) : key}
           for $holder in ${before}, $key in data($keys) return $holder($key)`
  return stepOf(tree('stepExpr', tree('filterExpr', found), ...step.children.slice(at + 1)))
}

/** `//x` need not gather every node on the way, unless a predicate counts among siblings. */
export function withoutSlashes(steps: readonly Tree[]): Tree[] {
  const skipsDown = (at: number): boolean => {
    const [step, next] = [steps[at], steps[at + 1]]
    const isSlashes =
      find(step, 'xpathAxis')?.text === 'descendant-or-self' && step?.children.at(-1)?.kind === 'anyKindTest'
    return (
      isSlashes &&
      find(next, 'xpathAxis')?.text === 'child' &&
      (find(next, 'predicates')?.children ?? []).every(isCondition)
    )
  }
  return steps.flatMap((step, at) => {
    if (skipsDown(at)) return []
    return skipsDown(at - 1) ? tree('stepExpr', leaf('xpathAxis', 'descendant'), ...step.children.slice(1)) : step
  })
}

const CONDITION =
  /^(?:and|or|equal|notEqual|(?:less|greater)Than\w*|eq|ne|lt|le|gt|ge|is)Op$|^(?:quantified|instanceOf|castable)Expr$/
const TESTS = /^(?:not|boolean|exists|empty|same|matches|contains.*|(?:starts|ends)-with|deep-equal)$/

/** Whether a predicate surely says yes or no, and does not ask for the item's position. */
export function isCondition(predicate: Tree): boolean {
  const isTest = predicate.kind === 'functionCallExpr' && TESTS.test(part(predicate, 'functionName').text)
  const isNodes = predicate.kind === 'pathExpr' && find(predicate.children.at(-1), 'xpathAxis') !== undefined
  const counts = allIn(predicate).some(({ kind, text }) => kind === 'functionName' && /^(?:position|last)$/.test(text))
  return (CONDITION.test(predicate.kind) || isTest || isNodes) && !counts
}

/**
 * The type of all the items of a value, where its expression shows it. `elements` may include text nodes, but no
 * attributes.
 */
type ItemType = 'strings' | 'elements' | 'nodes' | undefined

export type ItemTypeOf = (from: Tree) => ItemType

const GIVES_STRING =
  /^(?:string|string-join|concat|name|local-name|normalize-space|\w+-case|substring.*|replace|tokenize)$/
const GIVES_ROWS = /^(?:order|group)$/
const GIVES_ITS_ITEMS = /^(?:head|tail|reverse|subsequence|sort|in-order)$/

const itemTypeAlong = (axis: string): ItemType => (/attribute|self/.test(axis) ? 'nodes' : 'elements')

/** Works out the item types of a module's expressions. Its paths must have been rewritten already. */
export function itemTypesIn(module: Tree): ItemTypeOf {
  const values = new Map<string, Tree | undefined>()
  for (const each of allIn(module)) {
    const name = (find(each, 'typedVariableBinding', 'varName') ?? find(each, 'varName'))?.text
    const value = find(each, 'forExpr', '*') ?? find(each, 'letExpr', '*') ?? find(each, 'varValue', '*')
    // The variables of our own rewrites can share a name.
    if (name && value) values.set(name, values.has(name) ? undefined : value)
  }

  function itemTypeOf(from: Tree | undefined, asked: readonly string[]): ItemType {
    const of = (inner: Tree | undefined): ItemType => itemTypeOf(inner, asked)
    switch (from?.kind) {
      case 'varRef': {
        const { text } = part(from, 'name')
        return asked.includes(text) ? undefined : itemTypeOf(values.get(text), [...asked, text])
      }
      case 'stringConstantExpr':
      case 'stringConcatenateOp':
        return 'strings'
      case 'simpleMapExpr':
      case 'flworExpr':
      case 'returnClause':
      case 'pathExpr':
        return of(from.children.at(-1))
      case 'stepExpr':
        return find(from, 'xpathAxis') ? itemTypeAlong(part(from, 'xpathAxis').text) : of(find(from, 'filterExpr', '*'))
      case 'sequenceExpr': {
        const [first, ...others] = from.children.map(of)
        return others.every((other) => other === first) ? first : undefined
      }
      case 'functionCallExpr':
        return itemTypeOfCall(from, of)
      default:
        return undefined
    }
  }
  return (from) => itemTypeOf(from, [])
}

function itemTypeOfCall(call: Tree, itemTypeOf: (from: Tree | undefined) => ItemType): ItemType {
  const [{ prefix, URI, text }, given] = [part(call, 'functionName'), part(call, 'arguments')]
  if (URI || !/^(?:|fn|parselet)$/.test(prefix ?? '') || find(given, 'argumentPlaceholder')) return undefined
  if (text === 'descendants') return 'elements'
  if (GIVES_STRING.test(text) || GIVES_ROWS.test(text)) return 'strings'
  const content = GIVES_ITS_ITEMS.test(text) ? itemTypeOf(given.children[0]) : undefined
  return content ?? (text === 'in-order' ? 'nodes' : undefined)
}
