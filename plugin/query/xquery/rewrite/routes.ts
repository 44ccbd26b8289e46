import { isStep, type Route } from '../functions/routes.ts'
import { END_OF_CELL } from '../functions/tables.ts'
import { boundBy } from '../scopes.ts'
import { xq } from '../syntax.ts'
import { find, literal, part, type Tree } from '../tree.ts'
import type { ContentOf } from './contents.ts'

/** A loop that makes rows, as one call if it has no condition and all its cells are plain paths from its variable. */
export function inOneCall(loop: Tree, contentOf: ContentOf): Tree {
  const [first, ...others] = loop.children.slice(0, -1).flatMap(({ children }) => children)
  const [items, [name, position]] = [find(first, 'forExpr', '*'), first ? boundBy(first) : []]
  if (!items || !name || position || others.some(({ kind }) => kind !== 'letClauseItem')) return loop
  const known = new Map<string, Route | undefined>([[name.text, []]])
  for (const item of others) known.set((boundBy(item)[0] as Tree).text, routeOf(part(item, 'letExpr', '*'), known))
  const cells = part(loop, 'returnClause', '*', 'arguments', '*').children
  const routes = cells.filter((cell) => find(cell, 'value')?.text !== END_OF_CELL).map((cell) => routeOf(cell, known))
  const isPassable = /strings|elements/.test(contentOf(items) ?? '')
  return isPassable && routes.every(Boolean) ? xq`parselet:rows(${items}, ${literal(JSON.stringify(routes))})` : loop
}

function routeOf(from: Tree, known: ReadonlyMap<string, Route | undefined>): Route | undefined {
  const then = (start: Tree | undefined, step: string, argument = ''): Route | undefined => {
    const route = start && routeOf(start, known)
    return route && isStep(step) ? [...route, [step, argument]] : undefined
  }
  const [first, second, ...more] = from.children
  if (from.kind === 'varRef') return known.get(part(from, 'name').text)
  if (from.kind === 'functionCallExpr') {
    const [{ prefix, URI, text }, [given, at]] = [first as Tree, (second as Tree).children]
    if (URI || !/^(?:|fn|parselet)$/.test(prefix ?? '') || /child|attribute/.test(text)) return undefined
    // A key is sorted alike with and without its type.
    return text === 'untyped-key' ? routeOf(given as Tree, known) : then(given, text, find(at, 'value')?.text)
  }
  if (from.kind === 'simpleMapExpr' && more.length === 0) {
    const [axis, test, ...predicates] = (second?.kind === 'pathExpr' && find(second, 'stepExpr')?.children) || []
    const isPlain =
      axis?.kind === 'xpathAxis' && test?.kind === 'nameTest' && /^\*?$/.test(test.prefix ?? '') && !test.URI
    return isPlain && predicates.length === 0 ? then(first, axis.text, test.text) : undefined
  }
  if (from.kind === 'stepExpr' && more.length === 0 && second?.children.length === 1) {
    return find(second, 'integerConstantExpr', 'value')?.text === '1'
      ? then(find(from, 'filterExpr', '*'), 'head')
      : undefined
  }
  const isWrapper = /^(?:pathExpr|sequenceExpr|arrayConstructor|curlyArray|arrayElem)$/.test(from.kind)
  return isWrapper && first && !second ? routeOf(first, known) : undefined
}
