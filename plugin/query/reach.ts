// Paths that lead nowhere, whatever the data: each label exists, but not where the path looks for it.
import { type Shape, shapeOf } from '../model/node.ts'
import type { Page } from '../model/page.ts'
import { library, type PathTree, type StepTree, type Tree } from './xpath/library.ts'
import { parseXPath, siteStepOf } from './xpath/parse.ts'

/** Where a node can stand. */
export interface Spot {
  /** As a path names it. */
  readonly name: string
  readonly shape: Shape
  readonly parent: Spot | undefined
  readonly children: Spot[]
}

/** Undefined where the shapes do not tell, as after a variable. */
type Spots = readonly Spot[] | undefined

function spotOf(shape: Shape, parent?: Spot): Spot {
  const spot: Spot = { name: shape.isAttribute ? `@${shape.label}` : shape.label, shape, parent, children: [] }
  spot.children.push(...shape.fields.map((field) => spotOf(field, spot)))
  return spot
}

/** The root of a page that has the expressions of all these. */
export function rootOf(pages: readonly Page[]): Spot {
  const names = new Set(['url', ...pages.flatMap(({ attributes }) => Object.keys(attributes))])
  const attributes = Array.from(names, (name) => ({ ...shapeOf(name), isAttribute: true }))
  const fields = [...attributes, ...new Set(pages.flatMap(({ shapes }) => shapes))]
  return spotOf(shapeOf('', { fields: [shapeOf('page', { fields })] }))
}

const andBelow = (spot: Spot): Spot[] => [spot, ...spot.children.flatMap(andBelow)]

const AXES: Readonly<Record<string, (spot: Spot) => readonly Spot[]>> = {
  self: (spot) => [spot],
  child: ({ children }) => children,
  attribute: ({ children }) => children,
  parent: ({ parent }) => (parent ? [parent] : []),
  'descendant-or-self': andBelow,
}

/** Follows an XPath over shapes, with `root` for its `/`, and notes each step that can find nothing. */
export class Reach {
  readonly mistakes: string[] = []
  /** Where its result can stand. */
  readonly spots: Spots
  readonly #root: Spot
  readonly #nameOf: (name: string) => string

  constructor(xpath: string, from: readonly Spot[], root: Spot) {
    const { tree, nameOf } = parseXPath(xpath)
    this.#root = root
    this.#nameOf = nameOf
    this.spots = this.#follow(tree, from)
  }

  #follow(tree: Tree, from: Spots): Spots {
    if ('filter' in tree) return this.#path(tree, from)
    const operands = 'arguments' in tree ? tree.arguments : 'rhs' in tree ? [tree.lhs, tree.rhs] : []
    for (const operand of operands) if (operand) this.#follow(operand, from)
    return undefined
  }

  #path({ filter, filterPredicates = [], locationPath }: PathTree, from: Spots): Spots {
    if (siteStepOf(locationPath)) return undefined
    let spots = filter ? this.#follow(filter, from) : locationPath?.absolute ? from && [this.#root] : from
    for (const predicate of filterPredicates) this.#follow(predicate, spots)
    for (const step of locationPath?.steps ?? []) {
      spots = spots && this.#step(step, spots)
      for (const predicate of step.predicates) this.#follow(predicate, spots)
    }
    return spots
  }

  #step({ axis, nodeTest }: StepTree, from: readonly Spot[]): Spots {
    const axisName = library().Step.STEPNAMES[axis] ?? ''
    const reach = AXES[axisName]
    const isAny = nodeTest === library().NodeTest.nodeTest || String(nodeTest) === '*'
    if (!reach || (!isAny && nodeTest.prefix === undefined)) return undefined
    const reached = [...new Set(from.flatMap(reach))]
    if (isAny) return reached.length > 0 ? reached : undefined
    const name = (axisName === 'attribute' ? '@' : '') + this.#nameOf(nodeTest.name ?? '').normalize()
    const found = reached.filter((spot) => spot.name === name)
    if (found.length > 0 || /self|parent/.test(axisName)) return found.length > 0 ? found : undefined
    this.mistakes.push(mistakeFor(name, from))
    return undefined
  }
}

function mistakeFor(name: string, from: readonly Spot[]): string {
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
