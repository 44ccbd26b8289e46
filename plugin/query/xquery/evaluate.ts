import { once } from '../../model/lazy.ts'
import { runMistake } from './errors.ts'
import { asEngineFactory, NodeFactory, reader, writer } from './forest.ts'
import type { Surroundings } from './functions/definition.ts'
import { ADDED, NATIVES } from './functions/index.ts'
import type { Entry } from './output/result.ts'
import { engine, languageOptions, OWN, toXQueryX } from './syntax.ts'
import { type Tree, tree } from './tree.ts'

export type Setting = Omit<Surroundings, 'rows' | 'indexes' | 'entries'>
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

/** Keeping track of places is slow, so a query that fails is run once more to find where. */
export function evaluate(module: Tree, setting?: Setting, hasPlaces = false): Entry[] {
  registerNatives()
  const surroundings = { ...setting, rows: [], indexes: [], entries: [] as Entry[] }
  let cause: Error | undefined
  const currentContext: Call = (name, values) => {
    try {
      return NATIVES[name]?.[1](surroundings as Surroundings, ...values)
    } catch (error) {
      cause = error as Error
      throw error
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
