import { boundBy } from '../scopes.ts'
import { allIn, find, part, type Tree, variablesIn } from '../tree.ts'

/** Among what an expression needs: the context item or its position. */
export const FOCUS = '.'
/** Among what an expression needs: to be run each time, since it may build nodes. */
const FRESH_NODES = '<>'

/** What an expression's value depends on besides the site: `FOCUS`, or variables that it does not bind itself. */
export function needsOf(from: Tree): string[] {
  const all = allIn(from)
  const bound = new Set(all.flatMap(namesBoundIn))
  return [
    ...variablesIn(from).filter((name) => !bound.has(name)),
    ...(usesFocus(from) ? [FOCUS] : []),
    ...(all.some(mayBuild) ? [FRESH_NODES] : []),
  ]
}

const namesBoundIn = (from: Tree): string[] =>
  (/^(?:param|groupingSpec)$/.test(from.kind) ? [part(from, 'varName')] : boundBy(from)).map(({ text }) => text)

function usesFocus(from: Tree): boolean {
  const { kind, children } = from
  if (kind === 'contextItemExpr' || kind === 'unaryLookup' || kind === 'xpathAxis') return true
  if (kind === 'functionCallExpr' && !find(from, 'arguments', '*')) {
    return !/^(?:true|false)$/.test(part(from, 'functionName').text)
  }
  if (kind === 'pathExpr' || kind === 'simpleMapExpr') return usesFocus(children[0] as Tree)
  return !/^predicates?$/.test(kind) && children.some(usesFocus)
}

function mayBuild({ kind, prefix, URI, text }: Tree): boolean {
  if (kind !== 'functionName' && kind !== 'EQName') return /(?<!^map|^array)Constructor$|^dynamicFunction/.test(kind)
  return Boolean(URI) || !/^(?:|fn|xs|map|array|math|parselet)$/.test(prefix ?? '') || text.endsWith('html')
}
