/** A query's syntax, with the kinds and the layout of XQueryX, which is how the engine gives and takes it. */
export interface Tree {
  kind: string
  text: string
  children: Tree[]
  /** Of a name. */
  prefix?: string | undefined
  URI?: string | undefined
  /** Where an expression starts in the query's text. */
  at?: number | undefined
  /** Of a variable reference: it holds at most one item. */
  isSingle?: boolean
}

export const tree = (kind: string, ...children: Tree[]): Tree => ({ kind, text: '', children })

export const leaf = (kind: string, text: string): Tree => ({ kind, text, children: [], prefix: '' })

export const variable = (name: string): Tree => tree('varRef', leaf('name', name))

export const literal = (value: string | number): Tree =>
  tree(typeof value === 'string' ? 'stringConstantExpr' : 'integerConstantExpr', leaf('value', String(value)))

export const sequence = (items: readonly Tree[]): Tree => tree('sequenceExpr', ...items)

export const letClause = (name: string, value: Tree): Tree =>
  tree('letClause', tree('letClauseItem', tree('typedVariableBinding', leaf('varName', name)), tree('letExpr', value)))

export const forClause = (name: string, items: Tree): Tree =>
  tree('forClause', tree('forClauseItem', tree('typedVariableBinding', leaf('varName', name)), tree('forExpr', items)))

export const declaration = (name: string, value: Tree): Tree =>
  tree('varDecl', leaf('varName', name), tree('varValue', value))

/** The first tree that is reached through children of these kinds; `*` is any. */
export function find(from: Tree | undefined, ...kinds: string[]): Tree | undefined {
  return kinds.reduce((at, kind) => at?.children.find((child) => kind === '*' || child.kind === kind), from)
}

/** Like `find`, for what the grammar guarantees. */
export const part = (from: Tree, ...kinds: string[]): Tree => find(from, ...kinds) as Tree

export const partsOf = (from: Tree, kind: string): Tree[] => from.children.filter((child) => child.kind === kind)

/** A tree and all below it. */
export const allIn = (from: Tree): Tree[] => [from, ...from.children.flatMap(allIn)]

export const variablesIn = (from: Tree): string[] =>
  allIn(from).flatMap((each) => (each.kind === 'varRef' ? [part(each, 'name').text] : []))

/** What stands in a tree's place, by its kind. */
export type Rewrites = Readonly<Record<string, (from: Tree) => Tree>>

/** Rewrites from the leaves up. What replaces an expression takes over its place in the text. */
export function rewritten(from: Tree, rewrites: Rewrites): Tree {
  const inner = { ...from, children: from.children.map((child) => rewritten(child, rewrites)) }
  const result = rewrites[from.kind]?.(inner) ?? inner
  return { ...result, at: result.at ?? from.at }
}

/** A mistake in a query, at an offset of its text. */
export class Mistake extends Error {
  readonly at: number

  constructor(reason: string, at = 0) {
    super(reason)
    this.at = at
  }
}
