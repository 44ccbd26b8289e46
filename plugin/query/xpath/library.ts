// The types of what we use from the `xpath` package. Its own typings leave these out.
import { lazyPackage } from '../../model/lazy.ts'
import type { View } from '../view.ts'

/** A string, number, boolean or node set, as the package holds it. */
export interface LibraryValue {
  stringValue(): string
  numberValue(): number
  booleanValue(): boolean
  evaluate(): LibraryValue
}

/** Any part of a parsed XPath. The package hands `context` on to the parts inside it. */
export interface Evaluable<Context = never> {
  evaluate(context: Context): LibraryValue
}

export interface NodeTest {
  readonly name?: string
  readonly prefix?: string | null
  matches(node: View): boolean
}

export interface StepTree {
  readonly axis: number
  readonly nodeTest: NodeTest
  readonly predicates: readonly Tree[]
}

export interface PathTree {
  readonly filter: Tree | undefined
  readonly filterPredicates?: readonly Tree[]
  readonly locationPath?: { readonly absolute: boolean; readonly steps: readonly StepTree[] }
}

/** An operator. A minus sign has no `lhs`. */
export interface OperationTree {
  readonly lhs?: Tree
  readonly rhs: Tree
}

export interface CallTree {
  readonly functionName: string
  readonly arguments: readonly Tree[]
}

export type LiteralTree = LibraryValue & ({ readonly str: string } | { readonly num: number })

/** A parsed XPath. */
export type Tree = LiteralTree | { readonly variable: string } | CallTree | OperationTree | PathTree

interface Library {
  parse(text: string): { expression: { expression: Tree } }
  PathExpr: {
    applyStep(step: Omit<StepTree, 'predicates'>, context: object, node: View): View[]
    predicateMatches<Context>(predicate: Evaluable<Context>, context: Context): boolean
  }
  Step: { STEPNAMES: Readonly<Record<number, string>> }
  NodeTest: { nodeTest: NodeTest }
  FunctionResolver: new () => {
    getFunction(name: string, namespace: string): (context: unknown, ...operands: Evaluable[]) => LibraryValue
  }
  XString: new (value: string) => LibraryValue
  XNumber: new (value: number) => LibraryValue
  XBoolean: new (value: boolean) => LibraryValue
  XNodeSet: new () => LibraryValue
}

export const library = lazyPackage<Library>('xpath')
