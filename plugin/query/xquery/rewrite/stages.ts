import { END_OF_CELL } from '../functions/tables.ts'
import { boundBy } from '../scopes.ts'
import { xq } from '../syntax.ts'
import {
  forClause,
  letClause,
  literal,
  part,
  rewritten,
  sequence,
  type Tree,
  tree,
  variable,
  variablesIn,
} from '../tree.ts'
import type { ContentOf } from './contents.ts'
import { inOneCall } from './routes.ts'

const namesBoundBy = (clauses: readonly Tree[]): string[] =>
  clauses.flatMap(({ children }) => children.flatMap(boundBy)).map(({ text }) => text)

/** The clauses of a FLWOR so far. Each `order by` or `group by` turns those before it into one loop over rows. */
export class Stages {
  readonly #contentOf: ContentOf
  readonly #newName: () => string
  #opening: Tree[] = []
  #clauses: Tree[] = []
  /** Variables that are read from a row where they are used, oldest first. The row may be such a variable itself. */
  readonly #defined = new Map<string, Tree>()
  readonly #rows = new Set<string>()

  constructor(contentOf: ContentOf, newName: () => string) {
    this.#contentOf = (from) =>
      from.kind === 'varRef' && this.#rows.has(part(from, 'name').text) ? 'strings' : contentOf(from)
    this.#newName = newName
  }

  add(clause: Tree): void {
    this.#clauses.push(clause)
  }

  define(name: string, value: Tree): void {
    this.#defined.set(name, value)
  }

  clauses(): Tree[] {
    let clauses = this.#clauses
    for (const [name, value] of this.#defined) {
      const uses = clauses.flatMap(variablesIn).filter((used) => used === name).length
      const inlined = { varRef: (from: Tree) => (part(from, 'name').text === name ? value : from) }
      clauses = uses > 1 ? [letClause(name, value), ...clauses] : clauses.map((clause) => rewritten(clause, inlined))
    }
    return [...this.#opening, ...clauses]
  }

  /** Makes a row of the keys, these variables and those that `later` clauses use; gives the variable that loops over rows. */
  arrange(
    keys: readonly Tree[],
    names: readonly string[],
    later: readonly Tree[],
    arranged: (rows: Tree) => Tree,
  ): Tree {
    const needed = new Set(later.flatMap(variablesIn))
    for (const [name, value] of this.#defined)
      if (needed.has(name)) for (const row of variablesIn(value)) needed.add(row)
    const bound = namesBoundBy([...this.#opening, ...this.#clauses])
    const carried = [...new Set([...names, ...bound.filter((name) => needed.has(name))])]
    // Only nodes and strings come back from JavaScript as they went, so any other item waits in `$others`.
    const others = carried.filter((name) => !this.#contentOf(variable(name)) || names.includes(name))
    const filling = this.#filling(keys, carried, others)
    const name = this.#newName()
    const loop = (rows: Tree): Tree => forClause(name, { ...arranged(rows), at: keys[0]?.at })
    this.#rows.add(name)
    this.#clauses = []
    this.#opening =
      others.length === 0
        ? [loop(filling)]
        : [
            letClause('made', filling),
            letClause('others', xq`array { $made[not(. instance of xs:string)] }`),
            loop(xq`$made[. instance of xs:string]`),
          ]
    for (const [at, each] of carried.entries()) {
      const cell = xq`parselet:cell(${variable(name)}, ${literal(keys.length + at)})`
      if (!others.includes(each)) this.define(each, cell)
      else this.add(letClause(each, xq`${cell} ! (if (. instance of xs:double) then $others(xs:integer(.)) else .)`))
    }
    return variable(name)
  }

  /** Gives each row's name, and after it the items that stay in the engine. */
  #filling(keys: readonly Tree[], carried: readonly string[], others: readonly string[]): Tree {
    const passed = (value: Tree): Tree =>
      /strings|elements/.test(this.#contentOf(value) ?? '') ? value : xq`array { ${value} }`
    const withStandIns = (value: Tree): Tree =>
      xq`array { ${value} ! (if (. instance of node() or . instance of xs:string) then . else 0) }`
    const cells = [
      ...keys.map(passed),
      ...carried.map((name) => (others.includes(name) ? withStandIns : passed)(variable(name))),
    ]
    const row = xq`parselet:row(${sequence(cells.flatMap((cell) => [literal(END_OF_CELL), cell]).slice(1))})`
    const staying = xq`${sequence(others.map(variable))} ! (if (. instance of node() or . instance of xs:string) then () else .)`
    this.add(tree('returnClause', others.length > 0 ? sequence([row, staying]) : row))
    const loop = tree('flworExpr', ...this.clauses())
    return others.length > 0 ? loop : inOneCall(loop, this.#contentOf)
  }
}
