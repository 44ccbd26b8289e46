// Rewrites `order by` and `group by`. The clauses before one fill a table of rows, which we sort or group, and the
// clauses after it loop over those rows. We bind few variables, because the engine copies all of them for each binding.
import { KEYS } from '../functions/collations.ts'
import { type Column, END_OF_CELL, isStep, type Route } from '../functions/tables.ts'
import { boundBy } from '../scopes.ts'
import {
  find,
  forClause,
  letClause,
  literal,
  part,
  partsOf,
  rewritten,
  sequence,
  type Tree,
  tree,
  variable,
  variablesIn,
  xq,
} from '../syntax.ts'
import type { ItemTypeOf } from './paths.ts'

const isArranging = ({ kind }: Tree): boolean => kind === 'orderByClause' || kind === 'groupByClause'

export function flworRewrite(itemTypeOf: ItemTypeOf): (from: Tree) => Tree {
  let rows = 0
  return (from) => {
    if (!from.children.some(isArranging)) return from
    // What is bound before the first loop is the same in every tuple, so sorting need not carry it.
    const start = find(from, 'groupByClause') ? 0 : from.children.findIndex(({ kind }) => kind !== 'letClause')
    const builder = new FlworBuilder(itemTypeOf, () => `row${rows++}`)
    for (const [at, clause] of [...from.children.entries()].slice(start)) {
      const later = from.children.slice(at + 1)
      if (clause.kind === 'orderByClause') sort(builder, clause, later)
      else if (clause.kind === 'groupByClause') group(builder, clause, later, itemTypeOf)
      else builder.add(clause)
    }
    return tree('flworExpr', ...from.children.slice(0, start), ...builder.clauses())
  }
}

function sort(builder: FlworBuilder, clause: Tree, later: readonly Tree[]): void {
  const specs = partsOf(clause, 'orderBySpec')
  const columns = specs.map((spec): Column => {
    const said = (kind: string): string | undefined => find(spec, 'orderModifier', kind)?.text
    const descending = said('orderingKind') === 'descending'
    return { descending, empty: said('emptyOrderingMode'), collation: said('collation') ?? KEYS }
  })
  const keys = specs.map((spec) => part(spec, 'orderByExpr', '*'))
  builder.arrange(keys, [], later, (rows) => xq`parselet:order(${rows}, ${literal(JSON.stringify(columns))})`)
}

function group(builder: FlworBuilder, clause: Tree, later: readonly Tree[], itemTypeOf: ItemTypeOf): void {
  const specs = clause.children.map((spec) => ({
    name: part(spec, 'varName').text,
    value: part(spec, 'groupVarInitialize', 'varValue', '*'),
    collation: find(spec, 'collation')?.text ?? KEYS,
  }))
  const names = specs.map(({ name }) => name)
  const isPlain = specs.every(
    ({ value, collation }) =>
      collation === KEYS && itemTypeOf(value) && !variablesIn(value).some((it) => names.includes(it)),
  )
  // Other keys would lose their type in JavaScript, so they are carried as variables too.
  const twins = isPlain ? [] : names
  if (!isPlain) for (const { name, value } of specs) builder.add(letClause(name, value))
  const how = literal(JSON.stringify({ collations: specs.map(({ collation }) => collation), twins: twins.length }))
  const keys = specs.map(({ name, value }) => (isPlain ? value : { ...variable(name), at: value.at }))
  const row = builder.arrange(keys, twins, later, (rows) => xq`parselet:group(${rows}, ${how})`)
  for (const [at, { name, value, collation }] of specs.entries()) {
    const [spelt, typed] = [xq`parselet:spelt-cell(${row}, ${literal(at)})`, xq`data(${variable(name)})`]
    if (isPlain) builder.define(name, itemTypeOf(value) === 'strings' ? spelt : xq`parselet:untyped-key(${spelt})`)
    else builder.add(letClause(name, collation === KEYS ? xq`parselet:spelt(${typed})` : typed))
  }
}

const namesBoundBy = (clauses: readonly Tree[]): string[] =>
  clauses.flatMap(({ children }) => children.flatMap(boundBy)).map(({ text }) => text)

/** The clauses of a FLWOR so far. Each `order by` or `group by` turns those before it into one loop over rows. */
class FlworBuilder {
  readonly #itemTypeOf: ItemTypeOf
  readonly #newName: () => string
  #opening: Tree[] = []
  #clauses: Tree[] = []
  /** Variables that are read from a row where they are used, oldest first. The row may be such a variable itself. */
  readonly #defined = new Map<string, Tree>()
  readonly #rows = new Set<string>()

  constructor(itemTypeOf: ItemTypeOf, newName: () => string) {
    this.#itemTypeOf = (from) =>
      from.kind === 'varRef' && this.#rows.has(part(from, 'name').text) ? 'strings' : itemTypeOf(from)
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

  /**
   * Makes a row of the keys, these variables and those that `later` clauses use. It gives the variable that loops over
   * the arranged rows.
   */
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
    const others = carried.filter((name) => !this.#itemTypeOf(variable(name)) || names.includes(name))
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

  /** The loop that fills the table. It gives each row's name, and then the items that stay in the engine. */
  #filling(keys: readonly Tree[], carried: readonly string[], others: readonly string[]): Tree {
    const passed = (value: Tree): Tree =>
      /strings|elements/.test(this.#itemTypeOf(value) ?? '') ? value : xq`array { ${value} }`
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
    return others.length > 0 ? loop : inOneCall(loop, this.#itemTypeOf)
  }
}

/** A loop that makes rows, as one call if it has no condition and all its cells are plain paths from its variable. */
function inOneCall(loop: Tree, itemTypeOf: ItemTypeOf): Tree {
  const [first, ...others] = loop.children.slice(0, -1).flatMap(({ children }) => children)
  const [items, [name, position]] = [find(first, 'forExpr', '*'), first ? boundBy(first) : []]
  if (!items || !name || position || others.some(({ kind }) => kind !== 'letClauseItem')) return loop
  const known = new Map<string, Route | undefined>([[name.text, []]])
  for (const item of others) known.set((boundBy(item)[0] as Tree).text, routeOf(part(item, 'letExpr', '*'), known))
  const cells = part(loop, 'returnClause', '*', 'arguments', '*').children
  const routes = cells.filter((cell) => find(cell, 'value')?.text !== END_OF_CELL).map((cell) => routeOf(cell, known))
  const isPassable = /strings|elements/.test(itemTypeOf(items) ?? '')
  return isPassable && routes.every(Boolean) ? xq`parselet:rows(${items}, ${literal(JSON.stringify(routes))})` : loop
}

function routeOf(from: Tree, known: ReadonlyMap<string, Route | undefined>): Route | undefined {
  const then = (start: Tree | undefined, step: string, argument = ''): Route | undefined => {
    const route = start && routeOf(start, known)
    return route && isStep(step) ? [...route, [step, argument]] : undefined
  }
  const [first, second, ...more] = from.children
  if (from.kind === 'varRef') return known.get(part(from, 'name').text)
  if (from.kind === 'functionCallExpr') {
    const [{ prefix, URI, text }, [given, at]] = [first as Tree, (second as Tree).children]
    if (URI || !/^(?:|fn|parselet)$/.test(prefix ?? '') || /child|attribute/.test(text)) return undefined
    // A key is sorted alike with and without its type.
    return text === 'untyped-key' ? routeOf(given as Tree, known) : then(given, text, find(at, 'value')?.text)
  }
  if (from.kind === 'simpleMapExpr' && more.length === 0) {
    const [axis, test, ...predicates] = (second?.kind === 'pathExpr' && find(second, 'stepExpr')?.children) || []
    const isPlain =
      axis?.kind === 'xpathAxis' && test?.kind === 'nameTest' && /^\*?$/.test(test.prefix ?? '') && !test.URI
    return isPlain && predicates.length === 0 ? then(first, axis.text, test.text) : undefined
  }
  if (from.kind === 'stepExpr' && more.length === 0 && second?.children.length === 1) {
    return find(second, 'integerConstantExpr', 'value')?.text === '1'
      ? then(find(from, 'filterExpr', '*'), 'head')
      : undefined
  }
  const isWrapper = /^(?:pathExpr|sequenceExpr|arrayConstructor|curlyArray|arrayElem)$/.test(from.kind)
  return isWrapper && first && !second ? routeOf(first, known) : undefined
}
