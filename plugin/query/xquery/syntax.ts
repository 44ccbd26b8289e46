// A query's syntax tree, and its conversion from text and to XQueryX, which is the form that the engine takes.
import type { Element } from 'fontoxpath'
import { lazyPackage, memoised } from '../../model/lazy.ts'
import { ELEMENT, TEXT } from '../view.ts'
import type { XmlNode } from './nodes.ts'
import { asEngineFactory, NodeFactory, writer } from './nodes.ts'

/** A query's syntax, with the kinds and the layout of XQueryX, which is how the engine gives and takes it. */
export interface Tree {
  kind: string
  text: string
  children: Tree[]
  /** A name's prefix and namespace. */
  prefix?: string | undefined
  URI?: string | undefined
  /** Where an expression starts in the query's text. */
  at?: number | undefined
  /** Whether a variable reference holds at most one item. */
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

/** Like `find`, for a part that the grammar guarantees. */
export const part = (from: Tree, ...kinds: string[]): Tree => find(from, ...kinds) as Tree

export const partsOf = (from: Tree, kind: string): Tree[] => from.children.filter((child) => child.kind === kind)

/** A tree and all below it. */
export const allIn = (from: Tree): Tree[] => [from, ...from.children.flatMap(allIn)]

export const variablesIn = (from: Tree): string[] =>
  allIn(from).flatMap((each) => (each.kind === 'varRef' ? [part(each, 'name').text] : []))

/** For each kind of tree, a function that gives its replacement. */
export type Rewrites = Readonly<Record<string, (from: Tree) => Tree>>

/** Rewrites from the leaves up. What replaces an expression takes over its place in the text. */
export function rewritten(from: Tree, rewrites: Rewrites): Tree {
  const inner = { ...from, children: from.children.map((child) => rewritten(child, rewrites)) }
  const result = rewrites[from.kind]?.(inner) ?? inner
  return { ...result, at: result.at ?? from.at }
}

/** A mistake in a query, at an offset of its text. */
export class XQueryError extends Error {
  readonly at: number

  constructor(reason: string, at = 0) {
    super(reason)
    this.at = at
  }
}

export const engine = lazyPackage<typeof import('fontoxpath')>('fontoxpath')

/** Where the functions that we add are. */
export const OWN = { prefix: 'parselet', namespace: 'urn:parselet:functions' }

export const languageOptions = () => ({
  language: engine().Language.XQUERY_3_1_LANGUAGE,
  namespaceResolver: (prefix: string) => (prefix === OWN.prefix ? OWN.namespace : null),
})

/** The `mainModule` or `libraryModule`. Throws the engine's own error for bad syntax. */
export function parse(text: string, hasPlaces: boolean): Tree {
  const options = { ...languageOptions(), annotateAst: false, debug: hasPlaces }
  const module = engine().parseScript(text, options, asEngineFactory(new NodeFactory()), writer)
  return treeOf(module as object as XmlNode).children.at(-1) as Tree
}

function treeOf({ localName: kind, attributes, childNodes }: XmlNode): Tree {
  const attribute = (name: string): string | undefined => attributes.find((it) => it.localName === name)?.value
  const children = childNodes.filter(({ nodeType }) => nodeType === ELEMENT).map(treeOf)
  if (kind === 'stackTrace') return { ...(children[0] as Tree), at: JSON.parse(attribute('start') as string).offset }
  const text = childNodes.find(({ nodeType }) => nodeType === TEXT)?.value ?? ''
  return { kind, text, children, prefix: attribute('prefix'), URI: attribute('URI') }
}

/** Parses XQuery that we wrote. Its calls mean the engine's functions, whatever the user's query declares. */
export function parseOwn(text: string): Tree {
  const module = parse(text, false)
  for (const name of allIn(module)) if (name.kind === 'functionName') name.prefix ||= 'fn'
  return module
}

const skeleton = memoised((pieces: TemplateStringsArray) =>
  part(parseOwn(pieces.reduce((text, piece, at) => `${text}$_${at - 1} ${piece}`)), 'queryBody', '*'),
)

/** Builds an expression from a template with trees in its gaps. The user's variables are renamed, so none can clash. */
export const xq = (pieces: TemplateStringsArray, ...gaps: Tree[]): Tree =>
  rewritten(skeleton(pieces), { varRef: (from) => gaps[Number(part(from, 'name').text.replace('_', ''))] ?? from })

const XQUERYX = 'http://www.w3.org/2005/XQueryX'
// The engine infers types beneath these, often wrongly, unless they have an attribute.
const UNTYPED = new Set(['queryBody', 'firstOperand', 'operand'])
const NEEDS_NO_PLACE = /Clause$|ConstantExpr$/

function element(localName: string, values: object, childNodes: readonly object[]): object {
  const given = Object.entries(values).filter(([, value]) => value !== undefined)
  const attributes = given.map(([localName, value]) => ({ localName, value }))
  return { nodeType: ELEMENT, namespaceURI: XQUERYX, localName, attributes, childNodes }
}

/** With places, the engine runs slower but says where it failed. */
export function toXQueryX({ kind, text, children, prefix, URI, at }: Tree, hasPlaces: boolean): Element {
  const content = [...(text ? [{ nodeType: TEXT, data: text }] : []), ...children.map((it) => toXQueryX(it, hasPlaces))]
  const plain = element(kind, { prefix, URI, untyped: UNTYPED.has(kind) ? '' : undefined }, content)
  if (!hasPlaces || at === undefined || NEEDS_NO_PLACE.test(kind)) return plain as Element
  const place = JSON.stringify({ offset: at, line: 1 })
  return element('stackTrace', { start: place, end: place }, [plain]) as Element
}
