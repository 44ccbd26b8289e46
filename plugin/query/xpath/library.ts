// The `xpath` package: the types of what we use, which its own typings leave out, and its parser.
import { LABEL } from '../../language/parse.ts'
import { lazyPackage } from '../../model/lazy.ts'
import { UsageError } from '../../model/message.ts'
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

interface CallTree {
  readonly functionName: string
  readonly arguments: readonly Tree[]
}

type LiteralTree = LibraryValue & ({ readonly str: string } | { readonly num: number })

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

const TOKEN = new RegExp(`"[^"]*"|'[^']*'|${LABEL.source}`, 'gu')

export interface ParsedXPath {
  readonly tree: Tree
  /** The name that was written where the tree has this one. */
  nameOf(name: string): string
}

/**
 * The library's tokenizer knows fewer letters than XML does, and takes `*` or `div` after a comma for an operator,
 * so it is shown stand-ins for those.
 */
export function parseXPath(text: string): ParsedXPath {
  const names = new Map<string, string>()
  const masked = text.replace(TOKEN, (token: string, at: number) => {
    const isPlain = /^[\w.-]+$/.test(token) && !/[,$]\s*$/.test(text.slice(0, at))
    if (isPlain || /^["']/.test(token) || /^\s*(?:\(|::)/.test(text.slice(at + token.length))) return token
    const standIn = `__${names.size}`
    names.set(standIn, token)
    return standIn
  })
  const spelledOut = masked.replace(/"[^"]*"|'[^']*'|,\s*\*|\s/g, (found) =>
    found.startsWith(',') ? ',child::*' : found.trim() || ' ',
  )
  try {
    return { tree: library().parse(spelledOut).expression.expression, nameOf: (name) => names.get(name) ?? name }
  } catch {
    throw new UsageError(`Expected XPath 1.0, not \`${text}\`${causeIn(text)}`)
  }
}

/** The first step of a path from `/site`. A page's root holds no `<site>`, so it can only mean `$site`. */
export const siteStepOf = (path: PathTree['locationPath']): StepTree | undefined =>
  path?.absolute && path.steps[0]?.nodeTest.name === 'site' ? path.steps[0] : undefined

/** The library does not say where it stopped, so the usual slips are looked for. */
function causeIn(text: string): string {
  const code = text.replace(/"[^"]*"|'[^']*'/g, '0')
  const count = (character: string): number => code.split(character).length
  if (/["']/.test(code)) return ': a quote is not closed'
  if (count('[') !== count(']')) return ': its square brackets do not pair up'
  if (count('(') !== count(')')) return ': its parentheses do not pair up'
  if (/==|&&|\|\|/.test(code)) return ': write `=`, `and` and `or` for `==`, `&&` and `||`'
  if (/[“”‘’]/.test(code)) return ': write straight quotes around text'
  if (/^\s*(?:for|let|some|every)\s+\$/.test(code)) return ": for XQuery, write { xquery: '…' }"
  if (/\S\s+desc(?:ending)?\s*$/i.test(code)) return ': to sort downwards, put `-` before it'
  return ''
}
