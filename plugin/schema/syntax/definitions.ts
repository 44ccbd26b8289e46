import { didYouMean } from '../../model/wording.ts'
import {
  type Combinator,
  combine,
  FOREIGN_NAMESPACES,
  type Grammar,
  isXmlName,
  type Names,
  type Pattern,
  ref,
  XHTML,
  XML,
} from '../grammar.ts'

/** How deep the patterns of a schema file may nest. */
export const NESTING_LIMIT = 200

/** A fault at an offset of a schema file. */
export class SchemaError extends Error {
  readonly offset: number

  constructor(reason: string, offset: number) {
    super(reason)
    this.offset = offset
  }
}

export const unsupported = (what: string, offset: number): SchemaError =>
  new SchemaError(`Parselet does not read ${what} in a schema.`, offset)

export const nestedTooDeep = (offset: number): SchemaError =>
  new SchemaError(`Patterns are nested more than ${NESTING_LIMIT} deep.`, offset)

/** The name under which `start` is defined; no rule can have it. */
export const START = '#start'

interface Definition {
  readonly offset: number
  readonly patterns: Pattern[]
  combinator?: Combinator
  hasPlain: boolean
}

/** Collects the rules of a schema file, whichever its notation. */
export class Definitions {
  private readonly definitions = new Map<string, Definition>()
  private readonly uses = new Map<string, number>()

  define(name: string, pattern: Pattern, combinator: Combinator | undefined, offset: number): void {
    const definition = this.definitions.get(name) ?? { offset, patterns: [], hasPlain: false }
    const clashes = combinator ? combinator !== (definition.combinator ?? combinator) : definition.hasPlain
    if (clashes) throw new SchemaError(`\`${name === START ? 'start' : name}\` is defined twice.`, offset)
    if (combinator) definition.combinator = combinator
    else definition.hasPlain = true
    definition.patterns.push(pattern)
    this.definitions.set(name, definition)
  }

  use(name: string, offset: number): Pattern {
    if (!this.uses.has(name)) this.uses.set(name, offset)
    return ref(name)
  }

  offsetOf(name: string): number {
    return this.definitions.get(name)?.offset ?? 0
  }

  toGrammar(): Grammar {
    const rules = new Map<string, Pattern>()
    for (const [name, { combinator = 'choice', patterns }] of this.definitions)
      rules.set(name, combine(combinator, patterns))
    const start = rules.get(START)
    if (!start) throw new SchemaError('The schema has no `start`.', 0)
    rules.delete(START)
    for (const [name, offset] of this.uses) {
      if (!rules.has(name))
        throw new SchemaError(`No rule is named \`${name}\`.${didYouMean(name, [...rules.keys()])}`, offset)
    }
    return { start, rules }
  }
}

/** The name as a skeleton has it. An element in no namespace is taken for HTML. */
export function skeletonName(kind: 'element' | 'attribute', namespace: string, local: string, offset: number): string {
  if (!isXmlName(local)) throw unsupported(`the name \`${local}\``, offset)
  if (namespace === '' || (kind === 'element' && namespace === XHTML)) return local
  if (kind === 'attribute' && namespace === XML) return `xml:${local}`
  const prefix = Object.keys(FOREIGN_NAMESPACES).find((known) => FOREIGN_NAMESPACES[known] === namespace)
  if (kind === 'element' && prefix) return `${prefix}:${local}`
  throw unsupported(`an ${kind} in the namespace \`${namespace}\``, offset)
}

/** Names listed side by side, or after `* -`. */
export function listedNames(parts: readonly Names[], offset: number): string[] {
  if (parts.some(({ except }) => except)) throw unsupported('a wildcard among other names', offset)
  return parts.flatMap(({ names }) => names)
}
