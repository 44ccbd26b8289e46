import { once } from '../../model/lazy.ts'
import { UsageError } from '../../model/message.ts'
import { runMistake, syntaxMistake } from './errors.ts'
import { asEngineFactory, NodeFactory, reader, writer } from './forest.ts'
import type { Surroundings } from './functions/definition.ts'
import { ADDED, NATIVES, preludeOf } from './functions/index.ts'
import type { Entry } from './output/result.ts'
import { refuseUnsupported } from './refusals.ts'
import { contentsIn } from './rewrite/contents.ts'
import { EXPRESSION_REWRITES } from './rewrite/expressions.ts'
import { flworRewrite } from './rewrite/flwor.ts'
import { Globals } from './rewrite/hoisting.ts'
import { joinRewrites } from './rewrite/joins.ts'
import { PATH_REWRITES } from './rewrite/paths.ts'
import { withBuiltNodes, withSources } from './rewrite/results.ts'
import { type Input, Renamer } from './scopes.ts'
import { engine, languageOptions, OWN, parse, toXQueryX, xq } from './syntax.ts'
import { allIn, declaration, find, literal, part, rewritten, type Tree, tree } from './tree.ts'

type Setting = Omit<Surroundings, 'rows' | 'indexes' | 'entries'>
type Call = (name: string, values: readonly unknown[]) => unknown

// The engine keeps functions for the whole process, and the first of a name wins, so these only hand on.
const registerNatives = once(() => {
  for (const [localName, [signature]] of Object.entries(NATIVES)) {
    const [parameters = '', result = ''] = signature.split(': ')
    const types = parameters
      .split(', ')
      .filter(Boolean)
      .map((type) => type.replace(/[[\]]/g, ''))
    for (let arity = types.length - parameters.split('[').length + 1; arity <= types.length; arity++) {
      const name = { namespaceURI: OWN.namespace, localName }
      engine().registerCustomXPathFunction(name, types.slice(0, arity), result, ({ currentContext }, ...values) =>
        (currentContext as Call)(localName, values),
      )
    }
  }
})

/** A query, rewritten into what the engine does right and fast. It throws a `Mistake` for any fault of the query's. */
export class Program {
  readonly inputs: readonly Input[]
  /** Every name and text in it, which is all that it can look up in a map by name. */
  readonly words: ReadonlySet<string>
  readonly #module: Tree

  constructor(text: string) {
    let module = parsed(text)
    refuseUnsupported(module)
    this.words = new Set(allIn(module).map((each) => each.text))
    this.inputs = new Renamer(module).inputs
    part(module, 'prolog').children.unshift(...this.inputs.map(inputDeclaration))
    module = withBuiltNodes(rewritten(rewritten(withIndexes(module), EXPRESSION_REWRITES), PATH_REWRITES))
    const body = part(module, 'queryBody')
    body.children = body.children.map((expression) => withSources(expression))
    this.#module = rewritten(module, { flworExpr: flworRewrite(contentsIn(module)) })
    part(this.#module, 'prolog').children.push(...preludeOf(this.#module))
  }

  /** Finds the mistakes that need no data, such as an unknown function. */
  check(): void {
    const unused = (body: Tree): Tree => tree('queryBody', xq`if (false()) then ${part(body, '*')} else ()`)
    evaluate(rewritten(this.#module, { queryBody: unused }))
  }

  run(surroundings: Setting): Entry[] {
    return evaluate(this.#module, surroundings)
  }
}

function parsed(text: string): Tree {
  try {
    const module = parse(text, true)
    if (!find(module, 'prolog')) module.children.unshift(tree('prolog'))
    return module
  } catch (error) {
    throw syntaxMistake(error, text)
  }
}

function withIndexes(module: Tree): Tree {
  const globals = new Globals(module)
  const hoisted = globals.hoisted(module)
  part(hoisted, 'prolog').children.push(...globals.added.splice(0))
  const joined = rewritten(hoisted, joinRewrites(globals))
  part(joined, 'prolog').children.push(...globals.added)
  return joined
}

function inputDeclaration({ held, fallback, at }: Input, number: number): Tree {
  const value = { ...xq`parselet:input(${literal(number)})`, at }
  const given = fallback
    ? xq`let $value := ${value} return if (exists($value)) then parselet:given($value) else ${fallback}`
    : xq`parselet:given(${value})`
  return declaration(held, given)
}

/** Keeping track of places is slow, so a query that fails is run once more to find where. */
function evaluate(module: Tree, setting?: Setting, hasPlaces = false): Entry[] {
  registerNatives()
  const surroundings = { ...setting, rows: [], indexes: [], entries: [] as Entry[] }
  let cause: Error | undefined
  const currentContext: Call = (name, values) => {
    try {
      return NATIVES[name]?.[1](surroundings as Surroundings, ...values)
    } catch (error) {
      cause = error as Error
      throw new UsageError(name)
    }
  }
  const { evaluateXPath, ReturnType } = engine()
  const nodesFactory = asEngineFactory(setting?.forest ?? new NodeFactory())
  // In its cache, the engine would keep each query, and the values of its variables, for good.
  const options = { ...languageOptions(), currentContext, nodesFactory, documentWriter: writer, disableCache: true }
  try {
    const query = toXQueryX(tree('module', module), hasPlaces)
    const numbers = evaluateXPath(query, setting?.forest.document, reader, null, ReturnType.NUMBERS, options)
    return numbers.map((at) => surroundings.entries[at] as Entry)
  } catch (error) {
    if (!hasPlaces) return evaluate(module, setting, true)
    throw runMistake(error, cause, ADDED)
  }
}
