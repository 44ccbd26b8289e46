import { Refusal } from '../../model/limits.ts'
import type { Pattern } from '../grammar.ts'

/** The patterns that match one thing: an element, an attribute or a text. */
export type LeafPattern = Exclude<Pattern, { kind: 'ref' } | { parts: unknown }>

/** A simplified pattern. Equal terms are one object, so that each is also a state of an automaton. */
export interface Term {
  readonly id: number
  readonly kind: 'empty' | 'notAllowed' | 'leaf' | 'choice' | 'group' | 'interleave' | 'oneOrMore'
  /** Two for a group or an interleave. */
  readonly parts: readonly Term[]
  readonly leaf: LeafPattern | undefined
  /** It is content with nothing more. */
  readonly nullable: boolean
  readonly hasAttributes: boolean
  /** How far a derivative has to recurse. */
  readonly depth: number
}

const DEPTH_LIMIT = 1000
const PARTS_LIMIT = 5_000_000

export const tooIntricate = (): Refusal => new Refusal('The schema is too intricate to check against')

export class Terms {
  private readonly known = new Map<string | LeafPattern, Term>()
  private partCount = 0
  readonly empty = this.intern('empty', [], true)
  readonly notAllowed = this.intern('notAllowed', [], false)

  leaf(pattern: LeafPattern): Term {
    return this.intern('leaf', [], pattern.kind === 'text', pattern)
  }

  choice(options: readonly Term[]): Term {
    const distinct = new Set(options.flatMap((option) => (option.kind === 'choice' ? option.parts : option)))
    distinct.delete(this.notAllowed)
    const parts = [...distinct].sort((one, other) => one.id - other.id)
    return parts.length > 1 ? this.intern('choice', parts, parts.some(isNullable)) : (parts[0] ?? this.notAllowed)
  }

  pair(kind: 'group' | 'interleave', first: Term, second: Term): Term {
    if (first === this.notAllowed || second === this.notAllowed) return this.notAllowed
    if (first === this.empty || second === this.empty) return first === this.empty ? second : first
    return this.intern(kind, [first, second], first.nullable && second.nullable)
  }

  oneOrMore(term: Term): Term {
    return term === this.empty || term === this.notAllowed ? term : this.intern('oneOrMore', [term], term.nullable)
  }

  optional(term: Term): Term {
    return this.choice([term, this.empty])
  }

  private intern(kind: Term['kind'], parts: readonly Term[], nullable: boolean, leaf?: LeafPattern): Term {
    const key = leaf ?? `${kind} ${parts.map(({ id }) => id)}`
    const known = this.known.get(key)
    if (known) return known
    const hasAttributes = leaf?.kind === 'attribute' || parts.some((part) => part.hasAttributes)
    const term = { id: this.known.size, kind, parts, leaf, nullable, hasAttributes, depth: depthOf(kind, parts) }
    this.partCount += parts.length
    if (term.depth > DEPTH_LIMIT || this.partCount > PARTS_LIMIT) throw tooIntricate()
    this.known.set(key, term)
    return term
  }
}

const isNullable = ({ nullable }: Term): boolean => nullable

/** A derivative stops at the first required part of a sequence, so a long sequence is not deep. */
function depthOf(kind: Term['kind'], parts: readonly Term[]): number {
  const [first, second] = parts
  const stops = kind === 'group' && first && second && !first.nullable && !second.hasAttributes
  return stops
    ? Math.max(first.depth + 1, second.depth)
    : parts.reduce((most, { depth }) => Math.max(most, depth + 1), 0)
}
