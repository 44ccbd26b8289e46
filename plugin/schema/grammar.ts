/** The listed names or, with `except`, all others. SVG and MathML elements are `svg:path` and `math:mi`. */
export interface Names {
  readonly names: readonly string[]
  readonly except: boolean
}

export type Datatype = 'token' | 'string'
export type Combinator = 'group' | 'choice' | 'interleave'
type Wrapper = 'optional' | 'zeroOrMore' | 'oneOrMore' | 'mixed' | 'list'

/** The right side of a rule. The kinds are those of RELAX NG. */
export type Pattern =
  | { readonly kind: 'empty' | 'text' | 'notAllowed' }
  | { readonly kind: 'ref'; readonly name: string }
  | { readonly kind: 'element' | 'attribute'; readonly names: Names; readonly content: Pattern }
  | { readonly kind: Combinator; readonly parts: readonly Pattern[] }
  | { readonly kind: Wrapper; readonly content: Pattern }
  | { readonly kind: 'value'; readonly type: Datatype; readonly value: string }
  | { readonly kind: 'data'; readonly type: Datatype; readonly except?: Pattern }

/** A regular tree grammar with attribute values, which both learners give and every notation holds. */
export interface Grammar {
  readonly start: Pattern
  readonly rules: ReadonlyMap<string, Pattern>
  /** Headings for a reader, by the name of the rule that each stands above. */
  readonly headings?: ReadonlyMap<string, string>
}

export const XHTML = 'http://www.w3.org/1999/xhtml'
export const XML = 'http://www.w3.org/XML/1998/namespace'
export const FOREIGN_NAMESPACES: Readonly<Record<string, string>> = {
  svg: 'http://www.w3.org/2000/svg',
  math: 'http://www.w3.org/1998/Math/MathML',
}

export const EMPTY: Pattern = { kind: 'empty' }
export const TEXT: Pattern = { kind: 'text' }

export const only = (...names: string[]): Names => ({ names, except: false })
export const allBut = (...names: string[]): Names => ({ names, except: true })
export const includes = ({ names, except }: Names, name: string): boolean => names.includes(name) !== except

export const ref = (name: string): Pattern => ({ kind: 'ref', name })
export const value = (text: string): Pattern => ({ kind: 'value', type: 'token', value: text })
export const wrap = (kind: Wrapper, content: Pattern): Pattern => ({ kind, content })
export const attribute = (name: string, content: Pattern): Pattern => ({
  kind: 'attribute',
  names: only(name),
  content,
})
export const element = (names: Names, parts: readonly Pattern[]): Pattern => ({
  kind: 'element',
  names,
  content: combine('group', parts),
})

export const attributesBut = (names: readonly string[]): Pattern =>
  wrap('zeroOrMore', { kind: 'attribute', names: allBut(...names), content: TEXT })

export function combine(kind: Combinator, parts: readonly Pattern[]): Pattern {
  if (parts.length > 1) return { kind, parts }
  return parts[0] ?? (kind === 'choice' ? { kind: 'notAllowed' } : EMPTY)
}

export function partsOf(pattern: Pattern): readonly Pattern[] {
  if ('parts' in pattern) return pattern.parts
  if ('content' in pattern) return [pattern.content]
  return pattern.kind === 'data' && pattern.except ? [pattern.except] : []
}

/** The names of the rules that a pattern uses, in order. */
export const refsIn = (pattern: Pattern): string[] =>
  pattern.kind === 'ref' ? [pattern.name] : partsOf(pattern).flatMap(refsIn)

/** The rules that `start` leads to, each before those that it uses, as a reader would meet them. */
export function reachableRules({ start, rules }: Grammar): Map<string, Pattern> {
  const reached = new Map<string, Pattern>()
  const pending = refsIn(start).reverse()
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    const rule = rules.get(name)
    if (!rule || reached.has(name)) continue
    reached.set(name, rule)
    for (const used of refsIn(rule).reverse()) pending.push(used)
  }
  return reached
}

export function renameRefs(pattern: Pattern, rename: (name: string) => string): Pattern {
  if (pattern.kind === 'ref') return ref(rename(pattern.name))
  if ('parts' in pattern) return { ...pattern, parts: pattern.parts.map((part) => renameRefs(part, rename)) }
  return 'content' in pattern ? { ...pattern, content: renameRefs(pattern.content, rename) } : pattern
}

/** The prefixes of `FOREIGN_NAMESPACES` that a grammar uses, each with its namespace. */
export function foreignPrefixesIn({ start, rules }: Grammar): [string, string][] {
  const namesIn = (pattern: Pattern): string[] => [
    ...('names' in pattern ? pattern.names.names : []),
    ...partsOf(pattern).flatMap(namesIn),
  ]
  const names = [start, ...rules.values()].flatMap(namesIn)
  return Object.entries(FOREIGN_NAMESPACES).filter(([prefix]) => names.some((name) => name.startsWith(`${prefix}:`)))
}

// These letters are among those that XML 1.0 allowed before its fifth edition, which are the ones that Jing takes.
const LETTERS = 'A-Za-z_À-ÖØ-öø-ÿА-яぁ-ゔァ-ヺ一-龥가-힣'
const XML_NAME = new RegExp(`^[${LETTERS}][${LETTERS}ー\\d.-]*$`)
const NOT_IN_NAME = new RegExp(`[^${LETTERS}ー\\d.-]`, 'gu')

export const isXmlName = (name: string): boolean => XML_NAME.test(name)

/** HTML allows tags and classes that XML does not, such as Word's `o:p`. The name must begin with a letter. */
export const toXmlName = (name: string): string => (isXmlName(name) ? name : name.replace(NOT_IN_NAME, '_'))
