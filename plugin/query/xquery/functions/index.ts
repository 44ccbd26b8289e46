// The functions that we add to the engine. Those on text and nodes are here: it lacks them, or has them without flags.
import type { ElementContent, RootContent } from 'hast'
import { find, html as htmlSchema, svg } from 'property-information'
import { inOrder } from '../../../data/order.ts'
import { parseFragment } from '../../../html/parse.ts'
import { attributeText } from '../../../html/reading.ts'
import { memoised } from '../../../model/lazy.ts'
import { UsageError } from '../../../model/message.ts'
import type { DataNode } from '../../../model/page.ts'
import { quote } from '../../../model/wording.ts'
import { HIDDEN_PROPERTIES, type HiddenProperty } from '../../hidden.ts'
import { ATTRIBUTE, ELEMENT, TEXT, type View } from '../../view.ts'
import { type NodeFactory, nodeId, nodeOrder, XmlNode } from '../nodes.ts'
import { type RawItem, serialized } from '../output/result.ts'
import { allIn, OWN, parseOwn, part, type Tree } from '../syntax.ts'
import { COMPARING, EQUALITY, INDEXES } from './collations.ts'
import { flattened, type NativeFunctions, type RunContext } from './context.ts'
import { formatDate, formatNumber, hasRealDay } from './format.ts'
import { ADDED_IN_XQUERY, INTERNAL_IN_XQUERY, type Prelude } from './prelude.ts'
import { ROUTES, TABLES } from './tables.ts'

function nonEmptyRegex({ regex }: RunContext, pattern: string, flags: string): RegExp {
  if (''.search(regex(pattern, flags)) < 0) return regex(pattern, flags)
  throw new UsageError(`Expected a pattern that cannot match empty text, not ${quote(pattern)} (FORX0003)`)
}

function replace(context: RunContext, text: string | null, pattern: string, replacement: string, flags = ''): string {
  const regex = nonEmptyRegex(context, pattern, flags)
  if (flags.includes('q')) return (text ?? '').replace(regex, () => replacement)
  if (!/^(?:[^\\$]|\\[\\$]|\$\d)*$/.test(replacement)) {
    throw new UsageError(`Expected \`\\$\` and \`\\\\\` for those signs in ${quote(replacement)} (FORX0004)`)
  }
  return (text ?? '').replace(regex, (...found) => {
    const groups: string[] = found.slice(
      0,
      found.findIndex((each) => typeof each === 'number'),
    )
    return replacement.replace(/\\(.)|\$(\d)(\d?)/g, (_, sign, first, second) => {
      if (sign) return sign
      return second && Number(first + second) < groups.length
        ? (groups[first * 10 + +second] ?? '')
        : (groups[first] ?? '') + second
    })
  })
}

const words = (text: string): string[] => text.match(/[^ \t\r\n]+/g) ?? []

function tokenize(context: RunContext, text: string | null, pattern?: string, flags = ''): string[] {
  if (pattern === undefined) return words(text ?? '')
  const regex = nonEmptyRegex(context, pattern, flags)
  if (!text) return []
  // `split` would add the groups.
  const tokens: string[] = []
  let start = 0
  for (const { index, 0: gap } of text.matchAll(regex)) {
    tokens.push(text.slice(start, index))
    start = index + gap.length
  }
  return [...tokens, text.slice(start)]
}

function normalizeUnicode(text: string, given: string): string {
  const form = given.trim().toUpperCase()
  if (!/^(?:NFK?[CD])?$/.test(form)) throw new UsageError(`Expected NFC, NFD, NFKC or NFKD, not ${quote(given)}`)
  return form ? text.normalize(form) : text
}

const TEXT_FUNCTIONS: NativeFunctions = {
  matches: [
    'xs:string?, xs:string, [xs:string]: xs:boolean',
    ({ regex }, text, pattern, flags = '') => (text ?? '').search(regex(pattern, flags)) >= 0,
  ],
  replace: ['xs:string?, xs:string, xs:string, [xs:string]: xs:string', replace],
  tokenize: ['xs:string?, [xs:string], [xs:string]: xs:string*', tokenize],
  'contains-token': [
    'xs:string*, xs:string: xs:boolean',
    (_, texts: string[], token: string) => texts.flatMap(words).includes(token.trim()),
  ],
  'normalize-unicode': [
    'xs:string?, [xs:string]: xs:string',
    (_, text, form = 'NFC') => normalizeUnicode(text ?? '', form),
  ],
  'string-to-codepoints': [
    'xs:string?: xs:integer*',
    (_, text) => Array.from<string, unknown>(text ?? '', (it) => it.codePointAt(0)),
  ],
}

function nodesIn(items: readonly unknown[]): readonly XmlNode[] {
  if (items.every((item) => item instanceof XmlNode)) return inOrder(items, nodeOrder)
  throw new UsageError('Expected only nodes here, not values (XPTY0004)')
}

function among(nodes: readonly unknown[], others: readonly unknown[], isAmong: boolean): XmlNode[] {
  const ids = new Set(nodesIn(others).map(nodeId))
  return nodesIn(nodes).filter((node) => ids.has(nodeId(node)) === isAmong)
}

const holds = ({ children }: DataNode, label: string): boolean =>
  children.some((child) => child.label === label || holds(child, label))

/** Unlike the engine's `//name`, it makes no nodes for the parts of the site that hold no such element. */
function descendantsNamed(from: XmlNode, name: string, found: XmlNode[] = []): XmlNode[] {
  if (from.nodeType === TEXT || (from.view && !holds(from.view.node, name))) return found
  for (const child of from.childNodes) {
    if (child.localName === name && child.nodeType === ELEMENT) found.push(child)
    descendantsNamed(child, name, found)
  }
  return found
}

const ORDERING: NativeFunctions = {
  'in-order': ['item()*: node()*', (_, items) => nodesIn(flattened(items))],
  descendants: ['node(), xs:string: node()*', (_, node, name) => descendantsNamed(node, name)],
  among: ['array(*), array(*), xs:boolean: node()*', (_, nodes, others, isAmong) => among(nodes, others, isAmong)],
  precedes: ['node()?, node()?: xs:boolean?', (_, a, b) => a && b && nodeOrder(a, b) < 0],
  root: [': node()', ({ snapshotNodes }) => snapshotNodes.document],
  built: ['node(): node()', (_, node) => node],
}

function parsed(html: string, factory: NodeFactory): XmlNode[] {
  const nodesOf = (node: RootContent | ElementContent, inSvg: boolean): XmlNode[] => {
    if (node.type === 'text') return [factory.createTextNode(node.value)]
    if (node.type === 'comment') return [factory.createComment(node.value)]
    if (node.type !== 'element') return []
    const isSvg = inSvg || node.tagName === 'svg'
    const element = factory.root(new XmlNode(ELEMENT, node.tagName, ''))
    for (const [name, value] of Object.entries(node.properties)) {
      const info = find(isSvg ? svg : htmlSchema, name)
      element.append(new XmlNode(ATTRIBUTE, info.attribute, attributeText(value, info)))
    }
    for (const child of (node.content ?? node).children) for (const made of nodesOf(child, isSvg)) element.append(made)
    return [element]
  }
  return parseFragment(html).children.flatMap((node) => nodesOf(node, false))
}

function viewOf({ view }: XmlNode, name: string): View {
  if (view) return view
  throw new UsageError(`Expected one of the site’s nodes for \`${name}()\`, not one that the query built or copied`)
}

/** A hidden property of records, as a function that takes one. */
function hiddenFunction(name: string, { gives, kind, read }: HiddenProperty): NativeFunctions[string] {
  const type = { text: 'xs:string', texts: 'xs:string*', markup: 'node()*', records: 'node()*', data: 'item()*' }[gives]
  return [
    `node()?: ${type}`,
    ({ snapshotNodes }, node) => {
      const record = node ? viewOf(node, name) : undefined
      if (!record) return gives === 'text' ? '' : []
      if (kind && record.node.shape.kind !== kind) {
        throw new UsageError(`Expected a ${kind} for \`${name}()\`, not \`${record.nodeName}\``)
      }
      const value = read({ node: record.node, record })
      if (gives === 'markup') return parsed(value as string, snapshotNodes)
      if (gives === 'records') return (value as View[]).map((view) => snapshotNodes.nodeOf(view))
      return gives === 'text' ? value : [value].flat()
    },
  ]
}

/** The hidden properties of a record, as functions, and `parse-html`. */
const RECORDS: NativeFunctions = {
  ...Object.fromEntries(Object.entries(HIDDEN_PROPERTIES).map(([name, each]) => [name, hiddenFunction(name, each)])),
  'parse-html': ['xs:string?: node()*', ({ snapshotNodes }, html) => parsed(html ?? '', snapshotNodes)],
}

const ADDED_NATIVES: NativeFunctions = {
  ...TEXT_FUNCTIONS,
  ...COMPARING,
  ...RECORDS,
  'format-number': ['xs:double?, xs:string: xs:string', (_, value, picture) => formatNumber(value ?? NaN, picture)],
}

export const NATIVES: NativeFunctions = {
  ...ADDED_NATIVES,
  ...EQUALITY,
  ...TABLES,
  ...ROUTES,
  ...INDEXES,
  ...ORDERING,
  input: ['xs:integer: item()?', (context, number) => context.input(number)],
  'date-text': [
    'xs:string, xs:string, xs:string?: xs:string',
    ({ locale }, date, picture, language) => formatDate(date, picture, language || locale),
  ],
  'is-real-date': ['xs:string: xs:boolean', (_, date) => hasRealDay(date)],
  serialized: [
    'xs:integer*, item()?: xs:string',
    ({ entries }, numbers: number[], options) =>
      serialized(
        numbers.map((at) => entries[at] as RawItem),
        options ?? {},
      ),
  ],
  entry: [
    'array(*), item()?, xs:string?: xs:integer',
    ({ entries }, sources, value, written) => entries.push({ sources, value, written }) - 1,
  ],
  refuse: [
    'xs:string: item()*',
    (_, reason) => {
      throw new UsageError(reason)
    },
  ],
}

/** The functions of ours that a query calls without a prefix. */
export const ADDED = [...Object.keys(ADDED_NATIVES), ...Object.keys(ADDED_IN_XQUERY)]

export const isAdded = (name: string): boolean => ADDED.includes(name)

const PRELUDE: Prelude = { ...ADDED_IN_XQUERY, ...INTERNAL_IN_XQUERY }

const declared = memoised((name: string): Tree[] => {
  const texts = (PRELUDE[name] ?? []).map((text) => `declare function ${OWN.prefix}:${name}${text};`)
  return texts.length === 0 ? [] : part(parseOwn(`${texts.join('')} ()`), 'prolog').children
})

/** The declarations of the functions in XQuery that a module needs. */
export function preludeOf(module: Tree): Tree[] {
  const namesIn = (from: Tree): string[] =>
    allIn(from).flatMap(({ prefix, text }) => (prefix === OWN.prefix ? text : []))
  const needed = new Set(namesIn(module))
  for (const name of needed) for (const called of declared(name).flatMap(namesIn)) needed.add(called)
  return [...needed].flatMap(declared)
}
