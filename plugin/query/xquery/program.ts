import { evaluate, type Setting } from './evaluate.ts'
import { preludeOf } from './functions/index.ts'
import { type Names, namesIn } from './names.ts'
import type { Entry } from './output/result.ts'
import { refuseUnsupported } from './refusals.ts'
import { Respelling } from './respelling.ts'
import { contentsIn } from './rewrite/contents.ts'
import { withoutCounts } from './rewrite/count.ts'
import { dateRewrites } from './rewrite/dates.ts'
import { EXPRESSION_REWRITES, SIZE_REWRITES } from './rewrite/expressions.ts'
import { flworRewrite } from './rewrite/flwor.ts'
import { withIndexes } from './rewrite/joins.ts'
import { PATH_REWRITES } from './rewrite/paths.ts'
import { withBuiltNodes, withSources } from './rewrite/results.ts'
import { withSiteIndex } from './rewrite/site-joins.ts'
import { type Input, Renamer } from './scopes.ts'
import { xq } from './syntax.ts'
import { syntaxMistake } from './syntax-errors.ts'
import { allIn, find, part, rewritten, type Tree, tree } from './tree.ts'

const PASSES: readonly ((module: Tree) => Tree)[] = [
  (module) => rewritten(module, { pathExpr: withSiteIndex }),
  withIndexes,
  (module) => rewritten(module, EXPRESSION_REWRITES),
  (module) => rewritten(module, dateRewrites(module)),
  (module) => rewritten(module, PATH_REWRITES),
  withBuiltNodes,
  (module) => rewritten(module, { queryBody: (body) => tree(body.kind, withSources(part(body, '*'))) }),
  (module) => rewritten(module, { flworExpr: flworRewrite(contentsIn(module)) }),
  (module) => rewritten(module, SIZE_REWRITES),
]

/** A query, rewritten into what the engine does right and fast. It throws a `Mistake` for any fault of the query's. */
export class Program {
  readonly inputs: readonly Input[]
  /** Its lookups and literals, which are all that it can ask a map for by name. */
  readonly words: ReadonlySet<string>
  readonly names: Names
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

  run(surroundings: Setting): Entry[] {
    return evaluate(this.#module, surroundings)
  }
}

function parsed(text: string): Tree {
  const query = new Respelling(text)
  try {
    const module = query.parse()
    if (!find(module, 'prolog')) module.children.unshift(tree('prolog'))
    return module
  } catch (error) {
    throw syntaxMistake(error, query)
  }
}
