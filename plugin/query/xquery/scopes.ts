import { declaration, find, literal, part, partsOf, type Tree, tree, variable, XQueryError, xq } from './syntax.ts'

/** A value that comes from outside the query: `$name`, or with a path, `$name?a?b`. */
export interface Input {
  readonly name: string
  readonly path: readonly string[]
  readonly at: number
  /** Whether the query declares a default for it. */
  readonly isOptional: boolean
}

interface Binding {
  readonly name: string
  readonly isSingle: boolean
}
type Bindings = Map<string, Binding>

const written = ({ prefix, text }: Tree): string => (prefix ? `${prefix}:${text}` : text)

/** Whether an expression surely gives at most one item, as `$one`, `head(…)` and `$all[1]` do. */
function isAtMostOne(value: Tree): boolean {
  if (value.kind === 'functionCallExpr') return written(part(value, 'functionName')) === 'head'
  const [step, ...more] = value.kind === 'pathExpr' ? value.children : []
  return Boolean(value.isSingle || (more.length === 0 && find(step, 'predicates', 'integerConstantExpr')))
}

/** Gives each variable of a module a name of its own, so that later passes need not know about scopes. */
export class Renamer {
  readonly inputs: Input[] = []
  readonly #held = new Map<string, Tree>()
  #count = 0

  constructor(module: Tree) {
    const prolog = part(module, 'prolog')
    const scope: Bindings = new Map()
    for (const each of partsOf(prolog, 'varDecl')) this.#declare(each, scope)
    this.#visit(module, scope)
    prolog.children.push(...this.#held.values())
  }

  #declare(given: Tree, scope: Bindings): void {
    const [name, external] = [part(given, 'varName'), find(given, 'external')]
    const outer = written(name)
    if (scope.has(outer)) throw new XQueryError(`\`$${outer}\` is declared twice`, find(given, 'varValue', '*')?.at)
    this.#bind(name, scope)
    if (!external) return
    const value = this.#read({ name: outer, path: [], at: 0 }, find(external, 'varValue', '*'))
    Object.assign(external, tree('varValue', value))
  }

  #read(input: Omit<Input, 'isOptional'>, fallback?: Tree): Tree {
    const number = this.inputs.push({ ...input, isOptional: fallback !== undefined }) - 1
    const value = { ...xq`parselet:input(${literal(number)})`, at: input.at }
    const given = xq`parselet:given(${value})`
    return fallback ? xq`if (exists(${value})) then ${given} else ${fallback}` : given
  }

  #bind(name: Tree, scope: Bindings, isSingle = false): void {
    const own = `${name.text}.${++this.#count}`
    scope.set(written(name), { name: own, isSingle })
    Object.assign(name, { text: own, prefix: '', URI: undefined })
  }

  #visit(from: Tree, outer: Bindings, at = 0): void {
    const place = from.at ?? at
    const opens = /^(?:flwor|quantified|inlineFunction)Expr$|^functionDecl$|^typeswitchExpr\w+Clause$/.test(from.kind)
    const scope = opens ? new Map(outer) : outer
    if (from.kind === 'varRef') this.#refer(from, [], scope, place)
    else if (from.kind === 'groupByClause') this.#regroup(from, scope, place)
    else if (from.kind === 'stepExpr' && find(from, 'filterExpr', 'varRef')) this.#narrow(from, scope, place)
    else {
      if (from.kind === 'param') this.#bind(part(from, 'varName'), scope)
      const caught = from.kind === 'typeswitchExprDefaultClause' ? from : find(from, 'variableBinding')
      if (caught?.text) this.#bind(caught, scope)
      for (const child of from.children) this.#visit(child, scope, place)
      for (const name of boundBy(from))
        this.#bind(name, scope, from.kind !== 'letClauseItem' || isAtMostOne(part(from, 'letExpr', '*')))
    }
  }

  #refer(reference: Tree, path: readonly string[], scope: Bindings, at: number): void {
    const name = written(part(reference, 'name'))
    const { name: held, isSingle } = scope.get(name) ?? this.#input(name, path, at)
    Object.assign(reference, variable(held), { isSingle })
  }

  #input(name: string, path: readonly string[], at: number): Binding {
    const held = ['input', name, ...path].join('?')
    if (!this.#held.has(held)) this.#held.set(held, declaration(held, this.#read({ name, path, at })))
    return { name: held, isSingle: false }
  }

  /** Makes `$page?url` one input, so that the rest of the template's `page` is never read. */
  #narrow(step: Tree, scope: Bindings, at: number): void {
    const reference = part(step, 'filterExpr', 'varRef')
    const path: string[] = []
    const isInput = !scope.has(written(part(reference, 'name')))
    while (isInput && step.children[1]?.kind === 'lookup' && find(step.children[1], 'NCName')) {
      path.push(part(step.children.splice(1, 1)[0] as Tree, 'NCName').text)
    }
    this.#refer(reference, path, scope, at)
    for (const child of step.children.slice(1)) this.#visit(child, scope, at)
  }

  /** Gives each key of `group by` a value: `group by $year` becomes `group by $year := $year`. */
  #regroup(clause: Tree, scope: Bindings, at: number): void {
    for (const spec of clause.children) {
      const name = part(spec, 'varName')
      if (!find(spec, 'groupVarInitialize')) {
        spec.children.push(tree('groupVarInitialize', tree('varValue', tree('varRef', { ...name, kind: 'name' }))))
      }
      this.#visit(spec, scope, at)
      this.#bind(name, scope)
    }
    for (const [key, { name }] of scope) scope.set(key, { name, isSingle: false })
  }
}

/** The names that an item of `for`, `let`, `some` or `every` binds. */
export const boundBy = (item: Tree): Tree[] =>
  [find(item, 'typedVariableBinding', 'varName'), find(item, 'positionalVariableBinding')].filter(
    (name) => name !== undefined,
  )
