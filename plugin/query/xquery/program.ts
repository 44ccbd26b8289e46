import { once } from '../../model/lazy.ts'
import { refuseUnsupported, runtimeError, syntaxError } from './errors.ts'
import type { RunContext } from './functions/context.ts'
import { ADDED, NATIVES, preludeOf } from './functions/index.ts'
import { asEngineFactory, NodeFactory, reader, writer } from './nodes.ts'
import type { RawItem } from './output/result.ts'
import { PreprocessedQuery } from './preprocess.ts'
import { dateRewrites, EXPRESSION_REWRITES, SIZE_REWRITES, withoutCounts } from './rewrite/corrections.ts'
import { flworRewrite } from './rewrite/flwor.ts'
import { oneBindingPerLet } from './rewrite/hoisting.ts'
import { withIndexes, withSiteIndex } from './rewrite/joins.ts'
import { itemTypesIn, PATH_REWRITES } from './rewrite/paths.ts'
import { withBuiltNodes, withSources } from './rewrite/results.ts'
import { type Input, Renamer } from './scopes.ts'
import { allIn, engine, find, languageOptions, OWN, part, rewritten, type Tree, toXQueryX, tree, xq } from './syntax.ts'

const PASSES: readonly ((module: Tree) => Tree)[] = [
  (module) => rewritten(module, { flworExpr: oneBindingPerLet }),
  (module) => rewritten(module, { pathExpr: withSiteIndex }),
  withIndexes,
  (module) => rewritten(module, EXPRESSION_REWRITES),
  (module) => rewritten(module, dateRewrites(module)),
  (module) => rewritten(module, PATH_REWRITES),
  withBuiltNodes,
  (module) => rewritten(module, { queryBody: (body) => tree(body.kind, withSources(part(body, '*'))) }),
  (module) => rewritten(module, { flworExpr: flworRewrite(itemTypesIn(module)) }),
  (module) => rewritten(module, SIZE_REWRITES),
]

/** A query, rewritten into forms that the engine runs correctly and fast. A fault in it throws an `XQueryError`. */
export class Program {
  readonly inputs: readonly Input[]
  /** The names in its lookups and literals. It can ask a map for no other key. */
  readonly words: ReadonlySet<string>
  readonly names: QueryNames
  readonly #module: Tree

  constructor(text: string) {
    const module = rewritten(parsed(text), { flworExpr: withoutCounts })
    refuseUnsupported(module)
    this.inputs = new Renamer(module).inputs
    this.names = namesIn(module, this.inputs)
    this.words = new Set(allIn(module).flatMap(({ kind, text }) => (kind === 'NCName' || kind === 'value' ? text : [])))
    this.#module = PASSES.reduce((from, pass) => pass(from), module)
    part(this.#module, 'prolog').children.push(...preludeOf(this.#module))
  }

  /** Finds the mistakes that need no data, such as an unknown function. */
  check(): void {
    const unused = (body: Tree): Tree => tree('queryBody', xq`if (false()) then ${part(body, '*')} else ()`)
    evaluate(rewritten(this.#module, { queryBody: unused }))
  }

  run(context: RunInputs): RawItem[] {
    return evaluate(this.#module, context)
  }
}

function parsed(text: string): Tree {
  const query = new PreprocessedQuery(text)
  try {
    const module = query.parse()
    if (!find(module, 'prolog')) module.children.unshift(tree('prolog'))
    return module
  } catch (error) {
    throw syntaxError(error, query)
  }
}

type RunInputs = Omit<RunContext, 'rows' | 'indexes' | 'entries'>
type Call = (name: string, values: readonly unknown[]) => unknown

// The engine keeps a function for the whole process. So each registered function only passes the call on to the current
// run.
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

/** Tracking places is slow. So a query runs without them, and runs once more with them if it fails. */
function evaluate(module: Tree, inputs?: RunInputs, hasPlaces = false): RawItem[] {
  registerNatives()
  const context = { ...inputs, rows: [], indexes: [], entries: [] as RawItem[] }
  let cause: Error | undefined
  const currentContext: Call = (name, values) => {
    try {
      return NATIVES[name]?.[1](context as RunContext, ...values)
    } catch (error) {
      cause = error as Error
      throw error
    }
  }
  const { evaluateXPath, ReturnType } = engine()
  const nodesFactory = asEngineFactory(inputs?.snapshotNodes ?? new NodeFactory())
  // In its cache, the engine would keep each query, and the values of its variables, for good.
  const options = { ...languageOptions(), currentContext, nodesFactory, documentWriter: writer, disableCache: true }
  try {
    const query = toXQueryX(tree('module', module), hasPlaces)
    const numbers = evaluateXPath(query, inputs?.snapshotNodes.document, reader, null, ReturnType.NUMBERS, options)
    return numbers.map((at) => context.entries[at] as RawItem)
  } catch (error) {
    if (!hasPlaces) return evaluate(module, inputs, true)
    throw runtimeError(error, cause, ADDED)
  }
}

/** The names that a query uses, so that misspelt ones can be reported. An attribute's name starts with `@`. */
export interface QueryNames {
  /** The labels that it expects in the site's data. There are none if it can make nodes of any name. */
  readonly labels: ReadonlySet<string>
  /** The labels of the nodes that it builds. */
  readonly built: ReadonlySet<string>
  readonly variables: ReadonlySet<string>
}

const isOpen = ({ kind }: Tree): boolean => kind === 'tagNameExpr'
const givesMarkup = ({ kind, text }: Tree): boolean => kind === 'functionName' && /^(?:_|parse-)html$/.test(text)

/** Whether the items of a child are bound to a variable, or are where a path or predicate starts. */
function isLookedInto(child: Tree, { kind, children }: Tree): boolean {
  if (/^(?:simpleMap|path|step)Expr$/.test(kind)) return child !== children.at(-1)
  return /^(?:letExpr|forExpr|sourceExpr|varValue|functionBody)$/.test(child.kind)
}

/** Whether the query looks into the result of `_html()` or `parse-html()`, where any name can occur. */
const keepsMarkup = (from: Tree, isKept = false): boolean =>
  (isKept && givesMarkup(from)) ||
  from.children.some((child) => keepsMarkup(child, isKept || isLookedInto(child, from)))

export function namesIn(module: Tree, inputs: readonly Input[]): QueryNames {
  const all = allIn(module)
  const built = new Set(
    all.flatMap(({ kind, text }) => (kind === 'tagName' ? text : kind === 'attributeName' ? `@${text}` : [])),
  )
  const named = all.flatMap((step) => {
    const name = find(step, 'nameTest')?.text
    if (name === undefined) return []
    return find(step, 'xpathAxis')?.text === 'attribute' ? `@${name}` : name
  })
  const labels = all.some(isOpen) || keepsMarkup(module) ? [] : named.filter((label) => !built.has(label))
  return { labels: new Set(labels), built, variables: new Set(inputs.map(({ name }) => name)) }
}
