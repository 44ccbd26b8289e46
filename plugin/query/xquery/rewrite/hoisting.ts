// The engine works out `//member` again in each turn of a loop around it. Here it becomes a variable of the prolog.

import { boundBy } from '../scopes.ts'
import { allIn, declaration, find, part, partsOf, type Tree, tree, variable, variablesIn } from '../syntax.ts'
import { isCondition, withoutSlashes } from './paths.ts'

/** `let $a := 1, $b := $a` becomes `let $a := 1 let $b := $a`, so that `$a` is hoisted before `$b` reads it. */
export function oneBindingPerLet(flwor: Tree): Tree {
  const split = (clause: Tree): Tree[] =>
    clause.kind === 'letClause' ? clause.children.map((item) => ({ ...clause, children: [item] })) : [clause]
  return { ...flwor, children: flwor.children.flatMap(split) }
}

/** The variables of a module's prolog. The engine works each out when it is first used, and only then. */
export class Globals {
  readonly added: Tree[] = []
  /** The variable of the prolog that each of these names stands for. */
  readonly #names: Map<string, string>

  constructor(module: Tree) {
    const declared = partsOf(part(module, 'prolog'), 'varDecl').map((each) => part(each, 'varName').text)
    this.#names = new Map(declared.map((name) => [name, name]))
  }

  add(value: Tree): Tree {
    const name = `hoisted${this.#names.size}`
    this.added.push(declaration(name, value))
    this.#names.set(name, name)
    return variable(name)
  }

  /** The dependencies that can change an expression's value within one run. */
  dependenciesOf(from: Tree): string[] {
    return dependenciesOf(from).filter((name) => !this.#names.has(name))
  }

  isGlobal(from: Tree | undefined): from is Tree {
    return from?.kind === 'varRef' && this.#names.has(part(from, 'name').text)
  }

  hoisted(from: Tree, isRepeated = false): Tree {
    if (from.kind === 'varRef') {
      const name = this.#names.get(part(from, 'name').text)
      return name === undefined ? from : { ...from, ...variable(name) }
    }
    if (isRepeated && this.#isWorthKeeping(from)) return this.add(this.hoisted(from))
    const split = isRepeated && from.kind === 'pathExpr' ? this.#withFixedStart(from) : from
    const children = split.children.map((child, at) => {
      const inner = this.hoisted(child, isRepeated || repeats(split, at))
      // After `group by`, a variable holds its value once for each member.
      if (child.kind === 'letClause' && !find(from, 'groupByClause')) this.#alias(part(inner, '*'))
      return inner
    })
    return { ...split, children }
  }

  #isWorthKeeping(from: Tree): boolean {
    const isExpression = /^(?:path|flwor|functionCall|simpleMap|sequence|quantified|arrow)Expr$|^unionOp$/.test(
      from.kind,
    )
    const isCostly = (each: Tree): boolean => each.kind === 'xpathAxis' || each.kind === 'varRef'
    return isExpression && allIn(from).some(isCostly) && this.dependenciesOf(from).length === 0
  }

  #alias(item: Tree): void {
    const holder = part(item, 'letExpr')
    const value = part(holder, '*')
    if (this.dependenciesOf(value).length > 0 || find(item, 'typedVariableBinding', 'typeDeclaration')) return
    const global = this.isGlobal(value) ? value : this.add(value)
    this.#names.set(part(item, 'typedVariableBinding', 'varName').text, part(global, 'name').text)
    holder.children = [tree('sequenceExpr')]
  }

  /** `//a[b = $x]/c` becomes `(//a)[b = $x]/c`, whose start can be kept. */
  #withFixedStart(path: Tree): Tree {
    const steps = withoutSlashes(path.children)
    const isFixed = (part: readonly Tree[]): boolean => this.dependenciesOf(tree('pathExpr', ...part)).length === 0
    const at = steps.findIndex((_, at) => !isFixed(steps.slice(0, at + 1)))
    const step = steps[at]
    if (!step || at === 0) return path
    const conditions = find(step, 'predicates')?.children ?? []
    const bare = tree('stepExpr', ...step.children.filter(({ kind }) => kind !== 'predicates'))
    const canSplit = find(step, 'xpathAxis') && conditions.every(isCondition)
    const start = (...inner: Tree[]): Tree => tree('filterExpr', tree('pathExpr', ...inner))
    const head = canSplit
      ? [tree('stepExpr', start(...steps.slice(0, at), bare), tree('predicates', ...conditions))]
      : [tree('stepExpr', start(...steps.slice(0, at))), step]
    return { ...path, children: [...head, ...steps.slice(at + 1)] }
  }
}

/** Whether a child can be evaluated more often than its parent. */
function repeats({ kind, children }: Tree, at: number): boolean {
  if (kind === 'flworExpr') return children.slice(0, at).some((clause) => clause.kind === 'forClause')
  if (/^(?:pathExpr|simpleMapExpr|forClause)$/.test(kind)) return at > 0
  return /^(?:predicates?|predicateExpr|functionBody)$/.test(kind)
}

/** A dependency on the context item or its position. */
export const FOCUS = '.'
/** Marks an expression that may build nodes, and so must run each time. */
const FRESH_NODES = '<>'

/** What an expression's value depends on besides the site: `FOCUS`, or variables that it does not bind itself. */
export function dependenciesOf(from: Tree): string[] {
  const all = allIn(from)
  const bound = new Set(all.flatMap(namesBoundIn))
  return [
    ...variablesIn(from).filter((name) => !bound.has(name)),
    ...(usesFocus(from) ? [FOCUS] : []),
    ...(all.some(mayBuild) ? [FRESH_NODES] : []),
  ]
}

const namesBoundIn = (from: Tree): string[] =>
  (/^(?:param|groupingSpec)$/.test(from.kind) ? [part(from, 'varName')] : boundBy(from)).map(({ text }) => text)

function usesFocus(from: Tree): boolean {
  const { kind, children } = from
  if (kind === 'contextItemExpr' || kind === 'unaryLookup' || kind === 'xpathAxis') return true
  if (kind === 'functionCallExpr' && !find(from, 'arguments', '*')) {
    return !/^(?:true|false)$/.test(part(from, 'functionName').text)
  }
  if (kind === 'pathExpr' || kind === 'simpleMapExpr') return usesFocus(children[0] as Tree)
  return !/^predicates?$/.test(kind) && children.some(usesFocus)
}

function mayBuild({ kind, prefix, URI, text }: Tree): boolean {
  if (kind !== 'functionName' && kind !== 'EQName') return /(?<!^map|^array)Constructor$|^dynamicFunction/.test(kind)
  return Boolean(URI) || !/^(?:|fn|xs|map|array|math|parselet)$/.test(prefix ?? '') || text.endsWith('html')
}
