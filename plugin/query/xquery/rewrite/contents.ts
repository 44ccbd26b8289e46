import { allIn, find, part, type Tree } from '../tree.ts'

/** What all the items of a value are, where its expression shows it. Among `elements` there may be texts, but no attribute. */
export type Content = 'strings' | 'elements' | 'nodes' | undefined

export type ContentOf = (from: Tree) => Content

const GIVES_STRING =
  /^(?:string|string-join|concat|name|local-name|normalize-space|\w+-case|substring.*|replace|tokenize)$/
const GIVES_ROWS = /^(?:order|group)$/
const GIVES_ITS_ITEMS = /^(?:head|tail|reverse|subsequence|sort|in-order)$/

export const contentAlong = (axis: string): Content => (/attribute|self/.test(axis) ? 'nodes' : 'elements')

/** Tells the content of the expressions of one module, whose paths have been rewritten. */
export function contentsIn(module: Tree): ContentOf {
  const values = new Map<string, Tree | undefined>()
  for (const each of allIn(module)) {
    const name = (find(each, 'typedVariableBinding', 'varName') ?? find(each, 'varName'))?.text
    const value = find(each, 'forExpr', '*') ?? find(each, 'letExpr', '*') ?? find(each, 'varValue', '*')
    // The variables of our own rewrites can share a name.
    if (name && value) values.set(name, values.has(name) ? undefined : value)
  }

  function contentOf(from: Tree | undefined, asked: readonly string[]): Content {
    const of = (inner: Tree | undefined): Content => contentOf(inner, asked)
    switch (from?.kind) {
      case 'varRef': {
        const { text } = part(from, 'name')
        return asked.includes(text) ? undefined : contentOf(values.get(text), [...asked, text])
      }
      case 'stringConstantExpr':
      case 'stringConcatenateOp':
        return 'strings'
      case 'simpleMapExpr':
      case 'flworExpr':
      case 'returnClause':
      case 'pathExpr':
        return of(from.children.at(-1))
      case 'stepExpr':
        return find(from, 'xpathAxis') ? contentAlong(part(from, 'xpathAxis').text) : of(find(from, 'filterExpr', '*'))
      case 'sequenceExpr': {
        const [first, ...others] = from.children.map(of)
        return others.every((other) => other === first) ? first : undefined
      }
      case 'functionCallExpr':
        return contentOfCall(from, of)
      default:
        return undefined
    }
  }
  return (from) => contentOf(from, [])
}

function contentOfCall(call: Tree, contentOf: (from: Tree | undefined) => Content): Content {
  const [{ prefix, URI, text }, given] = [part(call, 'functionName'), part(call, 'arguments')]
  if (URI || !/^(?:|fn|parselet)$/.test(prefix ?? '') || find(given, 'argumentPlaceholder')) return undefined
  if (text === 'descendants') return 'elements'
  if (GIVES_STRING.test(text) || GIVES_ROWS.test(text)) return 'strings'
  const content = GIVES_ITS_ITEMS.test(text) ? contentOf(given.children[0]) : undefined
  return content ?? (text === 'in-order' ? 'nodes' : undefined)
}
