// Between text, our trees and the engine's XQueryX.
import type { Element } from 'fontoxpath'
import { lazyPackage, memoised } from '../../model/lazy.ts'
import { ELEMENT, TEXT } from '../view.ts'
import { asEngineFactory, NodeFactory, writer } from './forest.ts'
import type { XmlNode } from './nodes.ts'
import { allIn, part, rewritten, type Tree } from './tree.ts'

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

/** XQuery of our own. Its calls mean the engine's functions, whatever the query declares. */
export function parseOwn(text: string): Tree {
  const module = parse(text, false)
  for (const name of allIn(module)) if (name.kind === 'functionName') name.prefix ||= 'fn'
  return module
}

const skeleton = memoised((pieces: TemplateStringsArray) =>
  part(parseOwn(pieces.reduce((text, piece, at) => `${text}$_${at - 1} ${piece}`)), 'queryBody', '*'),
)

/** An expression with trees in its gaps. A query's own variables are renamed, so none is captured. */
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
