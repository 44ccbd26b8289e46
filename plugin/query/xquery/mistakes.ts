import { didYouMean } from '../../model/wording.ts'
import { spelledOut } from '../options.ts'
import type { Snapshot } from '../snapshot.ts'
import { parse } from './syntax.ts'
import { allIn, type Tree } from './tree.ts'

const MAKES_ANY_NAME = /^(?:_html|parse-html)$/

/** A sentence for each name in a path that neither an expression nor the query itself can produce. */
export function xqueryMistakes(snapshot: Snapshot, text: string): string[] {
  const trees = allIn(parse(text.normalize(), false))
  const isOpen = ({ kind, text }: Tree): boolean =>
    kind === 'tagNameExpr' ||
    (kind === 'functionName' && MAKES_ANY_NAME.test(text)) ||
    (kind === 'name' && 'xquery' in spelledOut(snapshot.queries[text] ?? ''))
  if (trees.some(isOpen)) return []
  const namesOf = (...kinds: string[]): string[] =>
    trees.flatMap(({ kind, text }) => (kinds.includes(kind) ? text : []))
  const known = [
    ...Array.from(snapshot.labels(), (label) => label.replace('@', '')),
    ...namesOf('tagName', 'attributeName'),
  ]
  return [...new Set(namesOf('nameTest'))]
    .filter((name) => !known.includes(name))
    .map((name) => `No expression can produce \`${name}\`.${didYouMean(name, known)}`)
}
