// Expressions that the engine parses, but then lacks, gets wrong or ignores.
import { isAdded } from '../functions/index.ts'
import { OWN, xq } from '../syntax.ts'
import {
  allIn,
  find,
  letClause,
  literal,
  part,
  partsOf,
  type Rewrites,
  sequence,
  type Tree,
  tree,
  variable,
} from '../tree.ts'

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

/** A standard function that we have written anew cannot be replaced in the engine, so calls go to ours. */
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
