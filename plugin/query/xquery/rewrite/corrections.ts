// Rewrites the expressions that the engine parses, but then lacks, gets wrong or ignores.

import { isAdded } from '../functions/index.ts'
import { boundBy } from '../scopes.ts'
import {
  allIn,
  find,
  forClause,
  letClause,
  literal,
  OWN,
  part,
  partsOf,
  type Rewrites,
  sequence,
  type Tree,
  tree,
  variable,
  xq,
} from '../syntax.ts'

export const EXPRESSION_REWRITES: Rewrites = {
  functionName: redirected,
  EQName: redirected,
  mapConstructor: withDistinctKeys,
  quantifiedExpr: nested,
  typeswitchExpr: withCaseVariables,
  stringConstructor: (from) => xq`string-join(${sequence(from.children.map(stringPart))})`,
  instanceOfExpr: (from) =>
    find(from, 'sequenceType', 'voidSequenceType') ? xq`empty(${part(from, 'argExpr', '*')})` : from,
  treatExpr: (from) => ofType(part(from, 'argExpr', '*'), part(from, 'sequenceType')),
  forClauseItem: checkedBinding('forExpr', true),
  letClauseItem: checkedBinding('letExpr', false),
  quantifiedExprInClause: checkedBinding('sourceExpr', true),
  groupVarInitialize: checkedBinding('varValue', false),
  varDecl: checkedBinding('varValue', false),
}

/** Sends a call of a standard function to our version of it, because the engine does not let us replace one. */
function redirected(name: Tree): Tree {
  const isStandard = name.URI
    ? name.URI === 'http://www.w3.org/2005/xpath-functions'
    : !name.prefix || name.prefix === 'fn'
  const own =
    name.prefix === 'array' && name.text === 'sort' ? 'sort-array' : isStandard && isAdded(name.text) && name.text
  return own ? { ...name, text: own, prefix: OWN.prefix, URI: undefined } : name
}

/** The engine keeps both entries of a key that is given twice. */
function withDistinctKeys(from: Tree): Tree {
  const written = from.children.map((entry) => find(entry, 'mapKeyExpr', 'stringConstantExpr', 'value')?.text)
  if (written.length < 2 || new Set([undefined, ...written]).size > written.length) return from
  return xq`let $map := ${from} return
    if (count(distinct-values(map:keys($map))) = ${literal(written.length)}) then $map
    else ${{ ...xq`parselet:refuse('Expected each key of a map once (XQDY0137)')`, at: from.at }}`
}

/** In the engine, a second variable of `some` sees all the values of the first at once. */
function nested(from: Tree): Tree {
  const quantifier = part(from, 'quantifier')
  const inner = partsOf(from, 'quantifiedExprInClause').reduceRight(
    (test, clause) => tree('predicateExpr', tree('quantifiedExpr', quantifier, clause, test)),
    part(from, 'predicateExpr'),
  )
  return part(inner, '*')
}

function withCaseVariables(from: Tree): Tree {
  const cases = from.children.slice(1).map((clause) => {
    const [name, result] = [clause.text || find(clause, 'variableBinding')?.text, part(clause, 'resultExpr')]
    if (name)
      result.children = [
        tree('flworExpr', letClause(name, variable('tested')), tree('returnClause', part(result, '*'))),
      ]
    return clause
  })
  const typeswitch = tree(from.kind, tree('argExpr', variable('tested')), ...cases)
  return xq`let $tested := ${part(from, 'argExpr', '*')} return ${typeswitch}`
}

const stringPart = (from: Tree): Tree =>
  from.kind === 'stringConstructorChars' ? literal(from.text) : xq`string-join(${sequence(from.children)}, ' ')`

function ofType(value: Tree, type: Tree): Tree {
  const holds = find(type, 'voidSequenceType')
    ? xq`empty($value)`
    : tree('instanceOfExpr', tree('argExpr', variable('value')), tree('sequenceType', ...type.children))
  const checked = xq`let $value := ${value} return
    if (${holds}) then $value else parselet:refuse('Expected a value of the type that is declared for it (XPTY0004)')`
  return { ...checked, at: value.at }
}

/** The engine ignores the type in `let $n as xs:integer`. */
function checkedBinding(valueKind: string, bindsEach: boolean): (from: Tree) => Tree {
  return (from) => {
    const binding = find(from, 'typedVariableBinding') ?? from
    const type = find(binding, 'typeDeclaration') ?? find(binding, 'varName', 'typeDeclaration')
    if (!type) return from
    const holder = part(from, valueKind)
    const value = from.kind === 'groupVarInitialize' ? xq`data(${part(holder, '*')})` : part(holder, '*')
    holder.children = [bindsEach ? xq`${value} ! ${ofType({ ...xq`.`, at: value.at }, type)}` : ofType(value, type)]
    return from
  }
}

export const SIZE_REWRITES: Rewrites = {
  predicates: askingSize(0),
  predicate: askingSize(0),
  simpleMapExpr: askingSize(1),
}

/** The engine forgets the items that it has passed, and so fails unless `last()` is asked for at the first. */
function askingSize(firstFocused: number): (from: Tree) => Tree {
  const asksSize = (from: Tree): boolean =>
    allIn(from).some(({ kind, text }) => kind === 'functionName' && text === 'last')
  const early = (child: Tree, at: number): Tree =>
    at >= firstFocused && asksSize(child) ? xq`if (last()) then ${child} else ()` : child
  return (from) => ({ ...from, children: from.children.map(early) })
}

// The engine takes 30 February for a date, and takes the last day of one month to the last day of any other.

const isDateType = (name: Tree | undefined): boolean => name?.prefix === 'xs' && /^date(?:Time)?$/.test(name.text)

const real = (date: Tree): Tree => xq`parselet:real-date(${date})`

function castable(from: Tree): Tree {
  const tested = tree(from.kind, tree('argExpr', variable('day')), part(from, 'singleType'))
  return xq`let $day := data(${part(from, 'argExpr', '*')}) return
    if (${tested}) then parselet:is-real-date(string($day)) else false()`
}

const keepingDay = (from: Tree): Tree => {
  const sum = tree(from.kind, tree('firstOperand', variable('left')), tree('secondOperand', variable('right')))
  return xq`let $left := ${part(from, 'firstOperand', '*')}, $right := ${part(from, 'secondOperand', '*')}
    return parselet:keep-day(${{ ...sum, at: from.at }}, ($left, $right))`
}

export function dateRewrites(module: Tree): Rewrites {
  const isCast = (from: Tree): boolean => isDateType(find(from, 'singleType', 'atomicType'))
  // Only a query that adds months pays for the check in each sum.
  const countsMonths = allIn(module).some(({ text }) => text === 'yearMonthDuration')
  return {
    functionCallExpr: (from) =>
      isDateType(find(from, 'functionName')) && !find(from, 'arguments', 'argumentPlaceholder') ? real(from) : from,
    arrowExpr: (from) => (isDateType(from.children.at(-2)) ? real(from) : from),
    castExpr: (from) => (isCast(from) ? real(from) : from),
    castableExpr: (from) => (isCast(from) ? castable(from) : from),
    ...(countsMonths && { addOp: keepingDay, subtractOp: keepingDay }),
  }
}

// The engine lacks the `count` clause. So the clauses before it give one array for each tuple, and a loop with `at`
// numbers the arrays. This runs before variables are renamed, so it must produce ordinary XQuery.

const TUPLE = 'counted tuple'

/** Whether a clause is a `count` clause, in the form that `preprocess.ts` gives it. */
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
