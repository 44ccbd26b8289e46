// The parts of the `xpath` package that its own declarations leave out.
import { lazyPackage } from '../../model/lazy.ts'
import type { View } from '../view.ts'

export interface LibraryValue {
  stringValue(): string
  numberValue(): number
  booleanValue(): boolean
}

interface Evaluable<Context = never> {
  evaluate(context: Context): LibraryValue
}

export interface NodeTest {
  readonly name?: string
  readonly prefix?: string | null
  /** Ours, on a test that only one label passes. */
  readonly label?: string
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

export interface OperationTree extends Evaluable<unknown> {
  readonly lhs?: Tree
  readonly rhs: Tree
}

export type Tree =
  | { readonly str: string }
  | { readonly num: number }
  | { readonly variable: string }
  | { readonly functionName: string; readonly arguments: readonly Tree[] }
  | OperationTree
  | PathTree

type LibraryFunction = (context: unknown, ...operands: Evaluable[]) => LibraryValue

interface Library {
  parse(text: string): { expression: { expression: Tree } }
  PathExpr: { applyStep(step: Omit<StepTree, 'predicates'>, context: object, node: View): View[] }
  Step: { STEPNAMES: Readonly<Record<number, string>> }
  NodeTest: { nodeTest: NodeTest }
  FunctionResolver: new () => { functions: Readonly<Record<string, LibraryFunction>> }
  XString: new (value: string) => LibraryValue
  XNumber: new (value: number | string) => LibraryValue
  XBoolean: new (value: boolean) => LibraryValue
  XNodeSet: new () => LibraryValue
}

export const library = lazyPackage<Library>('xpath')
