import type { Input } from './scopes.ts'
import { allIn, find, type Tree } from './tree.ts'

/** What a query names, for finding slips of the hand. Attributes have their `@`. */
export interface Names {
  /** What it expects of the site: not what it builds, and nothing if it can come by nodes of any name. */
  readonly labels: ReadonlySet<string>
  /** The labels of the nodes that it builds. */
  readonly built: ReadonlySet<string>
  readonly variables: ReadonlySet<string>
}

const isOpen = ({ kind }: Tree): boolean => kind === 'tagNameExpr'
const givesMarkup = ({ kind, text }: Tree): boolean => kind === 'functionName' && /^(?:_|parse-)html$/.test(text)

/** Whether the items of a child are bound to a variable, or are where a path or predicate starts. */
function isLookedInto(child: Tree, { kind, children }: Tree): boolean {
  if (/^(?:simpleMap|path|step)Expr$/.test(kind)) return child !== children.at(-1)
  return /^(?:letExpr|forExpr|sourceExpr|varValue|functionBody)$/.test(child.kind)
}

/** Markup that goes straight into an element or the result brings no names that a path could mean. */
const keepsMarkup = (from: Tree, isKept = false): boolean =>
  (isKept && givesMarkup(from)) ||
  from.children.some((child) => keepsMarkup(child, isKept || isLookedInto(child, from)))

export function namesIn(module: Tree, inputs: readonly Input[]): Names {
  const all = allIn(module)
  const built = new Set(
    all.flatMap(({ kind, text }) => (kind === 'tagName' ? text : kind === 'attributeName' ? `@${text}` : [])),
  )
  const named = all.flatMap((step) => {
    const name = find(step, 'nameTest')?.text
    if (name === undefined) return []
    return find(step, 'xpathAxis')?.text === 'attribute' ? `@${name}` : name
  })
  const labels = all.some(isOpen) || keepsMarkup(module) ? [] : named.filter((label) => !built.has(label))
  return { labels: new Set(labels), built, variables: new Set(inputs.map(({ name }) => name)) }
}
