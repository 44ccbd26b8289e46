import { UsageError } from '../../model/message.ts'
import { quote } from '../../model/wording.ts'
import { ATTRIBUTE, ELEMENT, inDocumentOrder, type View } from '../view.ts'
import { compileCall, compileOperation } from './functions.ts'
import {
  library,
  type NodeTest,
  type ParsedXPath,
  type PathTree,
  parseXPath,
  type StepTree,
  siteStepOf,
  type Tree,
} from './library.ts'
import { isPositional, predicateStage, type Stage, stepStages, throughStages } from './path.ts'
import {
  booleanOf,
  type Compiled,
  type Context,
  CURRENT,
  evaluated,
  FOCUS,
  NodeSet,
  nodesOf,
  type Scope,
  stringOf,
  toLibrary,
  usedBy,
  VARIABLES,
  type Value,
} from './value.ts'

type CompiledPath = Compiled & {
  /** For a plain path: its stages, which can take all the pages' roots at once. */
  readonly stages?: readonly Stage[]
}

/**
 * A checked XPath, ready for the `xpath` package to evaluate.
 * It remembers parts of its last answers, so it serves one snapshot.
 */
export class XPath {
  /** The labels that it names, attributes with their `@`. */
  readonly labels = new Set<string>()
  readonly variables = new Set<string>()
  readonly #nameOf: ParsedXPath['nameOf']
  readonly #whole: CompiledPath

  /** Throws a `UsageError` for bad syntax or a wrong call of a function. */
  constructor(text: string) {
    const { tree, nameOf } = parseXPath(text)
    this.#nameOf = nameOf
    this.#whole = this.#compile(tree)
  }

  get type(): Compiled['type'] {
    return this.#whole.type
  }

  /** Whether the value depends on the node that it starts from. */
  get needsNode(): boolean {
    return (this.#whole.uses & (FOCUS | CURRENT)) !== 0
  }

  on(view: View, scope: Scope): Value {
    return evaluated(this.#whole, contextAt(view, scope))
  }

  /** The comparisons that make it false, with the values that they compared: `“1” = 0 is false`. */
  whyFalse(view: View, scope: Scope): string[] {
    return comparisonsThatAre(false, this.#whole, contextAt(view, scope))
  }

  /** All that it selects from any of these roots. */
  onEach(roots: NodeSet, scope: Scope): readonly View[] {
    const { stages, uses } = this.#whole
    const [first] = roots.views
    if (first && stages && !(uses & CURRENT)) return throughStages(stages, roots, contextAt(first, scope)).views
    return inDocumentOrder(roots.views.flatMap((root) => nodesOf(this.on(root, scope)).views))
  }

  #compile(tree: Tree): CompiledPath {
    if ('str' in tree) return { type: 'string', uses: 0, constant: tree.str, evaluate: () => tree }
    if ('num' in tree) return { type: 'number', uses: 0, constant: tree.num, evaluate: () => tree }
    if ('functionName' in tree) {
      const operands = this.#compileAll(tree.arguments)
      return { ...compileCall(tree.functionName, operands), application: { name: tree.functionName, operands } }
    }
    if ('rhs' in tree) {
      const operands = this.#compileAll(tree.lhs ? [tree.lhs, tree.rhs] : [tree.rhs])
      return { ...compileOperation(tree, operands), application: { name: tree.constructor.name, operands } }
    }
    if ('filter' in tree) return this.#compilePath(tree)
    return this.#compileVariable(this.#nameOf(tree.variable))
  }

  #compileVariable(name: string): Compiled {
    this.variables.add(name)
    return { type: 'any', uses: VARIABLES, evaluate: ({ scope }) => toLibrary(scope.variable(name)) }
  }

  #compileAll(trees: readonly Tree[]): Compiled[] {
    return trees.map((tree) => this.#compile(tree))
  }

  #compilePath({ filter, filterPredicates = [], locationPath }: PathTree): CompiledPath {
    const steps = locationPath?.steps ?? []
    const top = siteStepOf(locationPath)
    const head = top ? this.#compileVariable('site') : filter && this.#compile(filter)
    const predicates = this.#compileAll(top?.predicates ?? filterPredicates)
    const stages = [...predicates.map(predicateStage), ...this.#stages(steps.slice(top ? 1 : 0))]
    if (head && stages.length === 0) return head
    if (head && head.type !== 'nodes' && head.type !== 'any') {
      throw new UsageError(`Expected nodes before \`/\` or \`[\`, not a ${head.type}`)
    }
    const start = (context: Context): NodeSet => {
      if (head) return nodesOf(evaluated(head, context))
      return new NodeSet([locationPath?.absolute ? context.contextNode.root : context.contextNode])
    }
    return {
      type: 'nodes',
      uses: (head?.uses ?? FOCUS) | usedBy(stages),
      stages: head ? undefined : stages,
      evaluate: (context) => toLibrary(throughStages(stages, start(context), context)),
    }
  }

  #stages(steps: readonly StepTree[]): Stage[] {
    const { Step, NodeTest } = library()
    const compiled = steps.map(({ axis, nodeTest, predicates }) => ({
      axis: Step.STEPNAMES[axis],
      test: this.#test(nodeTest, Step.STEPNAMES[axis] === 'attribute'),
      predicates: this.#compileAll(predicates),
    }))
    // `//x` need not gather every node on the way, unless a predicate counts among siblings.
    const skipsDown = (at: number): boolean => {
      const [step, next] = [compiled[at], compiled[at + 1]]
      const isSlashes = step?.axis === 'descendant-or-self' && step.test === NodeTest.nodeTest
      return isSlashes && step.predicates.length === 0 && next?.axis === 'child' && !next.predicates.some(isPositional)
    }
    return compiled.flatMap(({ axis, test, predicates }, at) =>
      skipsDown(at) ? [] : stepStages(skipsDown(at - 1) ? 'descendant' : axis, test, predicates),
    )
  }

  #test(test: NodeTest, isAttribute: boolean): NodeTest {
    if (test.prefix) throw new UsageError(`Expected a label without a prefix, not \`${test}\``)
    const nodeType = isAttribute ? ATTRIBUTE : ELEMENT
    if (String(test) === '*') return { matches: (view) => view.nodeType === nodeType }
    if (test.name === undefined || test.prefix === undefined) return test
    const label = this.#nameOf(test.name).normalize()
    this.labels.add(isAttribute ? `@${label}` : label)
    return { matches: (view) => view.node.label === label && view.nodeType === nodeType }
  }
}

const contextAt = (view: View, scope: Scope): Context => ({
  contextNode: view,
  contextPosition: 1,
  contextSize: 1,
  current: view,
  scope,
})

// Says why an XPath is false, for the message of a failed `assert`.

const OPERATORS: Readonly<Record<string, string>> = {
  EqualsOperation: '=',
  NotEqualOperation: '!=',
  LessThanOperation: '<',
  LessThanOrEqualOperation: '<=',
  GreaterThanOperation: '>',
  GreaterThanOrEqualOperation: '>=',
}
const MOST_VALUES_SHOWN = 3

/** The comparisons that give a part this outcome, through `and`, `or` and `not()`, each with its values. */
function comparisonsThatAre(outcome: boolean, part: Compiled, context: Context): string[] {
  if (!part.application || part.type !== 'boolean' || booleanOf(evaluated(part, context)) !== outcome) return []
  const { name, operands } = part.application
  if (/^(?:not|boolean|AndOperation|OrOperation)$/.test(name)) {
    return operands.flatMap((operand) => comparisonsThatAre(name === 'not' ? !outcome : outcome, operand, context))
  }
  const values = operands.map((operand) => shown(evaluated(operand, context)))
  if (values.length === 0) return []
  return [`${OPERATORS[name] ? values.join(` ${OPERATORS[name]} `) : `${name}(${values.join(', ')})`} is ${outcome}`]
}

function shown(value: Value): string {
  if (!(value instanceof NodeSet)) return typeof value === 'string' ? quote(value) : stringOf(value)
  const { views } = value
  const first = views.slice(0, MOST_VALUES_SHOWN).map(({ words }) => quote(words))
  if (views.length < 2) return first[0] ?? 'nothing'
  return `(${first.join(', ')}${views.length > first.length ? `, and ${views.length - first.length} more` : ''})`
}
