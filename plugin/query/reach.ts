// Paths that lead nowhere, whatever the data: each label exists, but not where the path looks for it.
import { once } from '../model/lazy.ts'
import type { Page } from '../model/page.ts'
import { type Shape, shapeOf } from '../model/page.ts'
import { type Query, spelledOut } from './options.ts'
import { library, type PathTree, parseXPath, siteStepOf, type Tree } from './xpath/library.ts'
import { PreprocessedQuery } from './xquery/preprocess.ts'
import { find, part, type Tree as XQueryTree } from './xquery/syntax.ts'

/** Where a node can stand. */
export interface Spot {
  /** As a path names it. */
  readonly name: string
  readonly shape: Shape
  readonly parent: Spot | undefined
  readonly children: Spot[]
}

/** Undefined where the shapes do not tell, as for the result of a function. */
export type Spots = readonly Spot[] | undefined

function spotOf(shape: Shape, parent?: Spot): Spot {
  const spot: Spot = { name: shape.isAttribute ? `@${shape.label}` : shape.label, shape, parent, children: [] }
  spot.children.push(...shape.fields.map((field) => spotOf(field, spot)))
  return spot
}

function pageShape(pages: readonly Page[]): Shape {
  const names = new Set(['url', ...pages.flatMap(({ attributes }) => Object.keys(attributes))])
  const attributes = Array.from(names, (name) => ({ ...shapeOf(name), isAttribute: true }))
  return shapeOf('page', { fields: [...attributes, ...new Set(pages.flatMap(({ shapes }) => shapes))] })
}

/** The root of a page that has the expressions of all these pages. */
export const rootOf = (pages: readonly Page[]): Spot => spotOf(shapeOf('', { fields: [pageShape(pages)] }))

const andBelow = (spot: Spot): Spot[] => [spot, ...spot.children.flatMap(andBelow)]

const AXES: Readonly<Record<string, (spot: Spot) => readonly Spot[]>> = {
  self: (spot) => [spot],
  child: ({ children }) => children,
  attribute: ({ children }) => children,
  parent: ({ parent }) => (parent ? [parent] : []),
  descendant: ({ children }) => children.flatMap(andBelow),
  'descendant-or-self': andBelow,
}

/** A step that can find nothing. */
export interface DeadEnd {
  readonly label: string
  readonly reason: string
}

/** Follows paths over the shapes of a site's expressions, and notes each step that can find nothing. */
export class Reach {
  readonly #pages: readonly Page[]
  readonly #queries: Readonly<Record<string, Query>>
  readonly #pageRoot = once(() => rootOf(this.#pages))
  readonly #siteRoot = once(() =>
    spotOf(shapeOf('', { fields: [shapeOf('site', { fields: [pageShape(this.#pages)] })] })),
  )

  constructor(pages: readonly Page[], queries: Readonly<Record<string, Query>>) {
    this.#pages = pages
    this.#queries = queries
  }

  /** Follows an XPath from some spots, with `root` for its `/`. By default both are the root of any page. */
  xpath(text: string, start?: readonly Spot[], root = this.#pageRoot()): { spots: Spots; deadEnds: DeadEnd[] } {
    const { tree, nameOf } = parseXPath(text)
    const deadEnds: DeadEnd[] = []
    const follow = (each: Tree, from: Spots): Spots => {
      if ('filter' in each) return followPath(each, from)
      if ('variable' in each) return this.#variable(nameOf(each.variable))
      if ('functionName' in each && each.functionName === 'current') return start
      const operands = 'arguments' in each ? each.arguments : 'rhs' in each ? [each.lhs, each.rhs] : []
      for (const operand of operands) if (operand) follow(operand, from)
      return undefined
    }
    const followPath = ({ filter, filterPredicates = [], locationPath }: PathTree, from: Spots): Spots => {
      const top = siteStepOf(locationPath) ? [this.#siteRoot()] : from && [isInSite(from) ? this.#siteRoot() : root]
      let spots = filter ? follow(filter, from) : locationPath?.absolute ? top : from
      for (const predicate of filterPredicates) follow(predicate, spots)
      for (const { axis, nodeTest, predicates } of locationPath?.steps ?? []) {
        const isAny = nodeTest === library().NodeTest.nodeTest || String(nodeTest) === '*'
        const name = isAny ? '*' : nodeTest.prefix === undefined ? undefined : nameOf(nodeTest.name ?? '')
        spots = step(spots, library().Step.STEPNAMES[axis] ?? '', name, deadEnds)
        for (const predicate of predicates) follow(predicate, spots)
      }
      return spots
    }
    return { spots: follow(tree, start ?? [root]), deadEnds }
  }

  /** The dead ends of an XQuery that is known to be well-formed. `hidden` are variables that hide named queries. */
  xquery(text: string, hidden: readonly string[] = []): DeadEnd[] {
    const deadEnds: DeadEnd[] = []
    const follow = (tree: XQueryTree, from: Spots, outer: Map<string, Spots>): Spots => {
      const scope = OPENS_SCOPE.test(tree.kind) ? new Map(outer) : outer
      if (tree.kind === 'rootExpr') return from && [this.#siteRoot()]
      if (tree.kind === 'contextItemExpr') return from
      if (tree.kind === 'xpathAxis' || tree.kind === 'functionDecl' || tree.kind.startsWith('typeswitch'))
        return undefined
      if (tree.kind === 'varRef') {
        const name = part(tree, 'name').text
        return scope.has(name) ? scope.get(name) : this.#variable(name, true)
      }
      if (tree.kind === 'stepExpr') return followStep(tree, from, scope)
      const isChain = tree.kind === 'pathExpr' || tree.kind === 'simpleMapExpr'
      let last = from
      for (const child of tree.children) last = follow(child, isChain ? last : from, scope)
      const bound = find(tree, 'varName') ?? find(tree, 'typedVariableBinding', 'varName')
      const isKnown = /^(?:for|let)ClauseItem$|^quantifiedExprInClause$/.test(tree.kind)
      if (bound && tree.kind !== 'typedVariableBinding') scope.set(bound.text, isKnown ? last : undefined)
      return isChain || (PASSES_ON.test(tree.kind) && tree.children.length === 1) ? last : undefined
    }
    const followStep = ({ children }: XQueryTree, from: Spots, scope: Map<string, Spots>): Spots => {
      const [head, test] = children as [XQueryTree, XQueryTree?]
      const name =
        test?.kind === 'nameTest'
          ? test.text
          : test?.kind === 'anyKindTest' || test?.kind === 'Wildcard'
            ? '*'
            : undefined
      let spots = head.kind === 'xpathAxis' ? step(from, head.text, name, deadEnds) : follow(head, from, scope)
      for (const child of children.slice(head.kind === 'xpathAxis' ? 2 : 1)) {
        if (child.kind.startsWith('predicate')) follow(child, spots, scope)
        else spots = undefined
      }
      return spots
    }
    const module = new PreprocessedQuery(text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')).parse()
    follow(module, [this.#siteRoot()], new Map(hidden.map((name) => [name, undefined])))
    return deadEnds
  }

  /** In XQuery, a grouped query gives maps and not records. */
  #variable(name: string, isXQuery = false): Spots {
    if (name === 'site') return this.#siteRoot().children
    const query = Object.hasOwn(this.#queries, name) ? spelledOut(this.#queries[name] as Query) : undefined
    if (!query || 'xquery' in query || (isXQuery && 'group' in query)) return undefined
    return this.xpath(query.select).spots
  }
}

/** The kinds of XQuery tree that have variables of their own, and those that give what their only child gives. */
const OPENS_SCOPE = /^(?:flwor|quantified|inlineFunction)Expr$/
const PASSES_ON = /^(?:filter|sequence|for|let|source)Expr$/

function isInSite([spot]: readonly Spot[]): boolean {
  return spot !== undefined && (spot.parent ? isInSite([spot.parent]) : spot.children[0]?.name === 'site')
}

/** `name` is `*` for any node, and undefined for a test such as `text()`. */
function step(from: Spots, axis: string, name: string | undefined, deadEnds: DeadEnd[]): Spots {
  const reach = AXES[axis]
  if (!from || !reach || name === undefined) return undefined
  const label = (axis === 'attribute' ? '@' : '') + name.normalize()
  const found = [...new Set(from.flatMap(reach))].filter((spot) => name === '*' || spot.name === label)
  if (found.length > 0) return found
  if (name !== '*' && !/self|parent/.test(axis)) deadEnds.push({ label, reason: reasonFor(label, from) })
  return undefined
}

function reasonFor(name: string, from: readonly Spot[]): string {
  const [start] = from as [Spot]
  const deeper = from.flatMap(andBelow).find((spot) => spot.name === name)
  if (!start.parent) {
    return deeper
      ? `A path starts above the page, so \`${name}\` is not found. Did you mean \`//${name}\`?`
      : `\`//${name}\` looks only in the record's own page, which has none. Did you mean \`$site//${name}\`?`
  }
  const steps: string[] = []
  for (let spot = deeper; spot && !from.includes(spot); spot = spot.parent) steps.unshift(spot.name)
  const fields = [...new Set(from.flatMap(({ children }) => children.map((child) => `\`${child.name}\``)))]
  const hint = deeper ? `Did you mean \`${steps.join('/')}\`?` : `It has ${fields.join(', ') || 'only its text'}.`
  return `\`${start.name}\` has no \`${name}\`. ${hint}`
}
