import type { Component, Family, GroupComponent } from '../components/component.ts'
import { wordList } from '../components/exact/values/index.ts'
import { basicComponents, furtherComponents } from '../components/index.ts'
import { checkExpression } from '../language/checks.ts'
import { parseExpression, parseNamed } from '../language/parse.ts'
import { parseDefinition } from '../language/parse-pattern.ts'
import { Scanner } from '../language/scanner.ts'
import {
  contributionOf,
  fieldsAskedIn,
  type Meaning,
  type Member,
  type NodeSyntax,
  parsesOwnScope,
  type Term,
  TRANSPARENT,
  type Vocabulary,
} from '../language/syntax.ts'
import { once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import type { Shape } from '../model/page.ts'
import { assemble } from './pattern/assemble.ts'
import type { Program } from './pattern/program.ts'

/** The names that the language defines in its own terms. The parser knows `#v` by name. */
const CORE_PATTERNS = { v: '#v', sep: '$|[,、;]', line: '.+(?!.)' }

interface SiteNames {
  readonly patterns?: Readonly<Record<string, string | readonly string[]>> | undefined
  readonly expressions?: Readonly<Record<string, string>> | undefined
}

/** Every name that a site's expressions may use, and those expressions, each compiled once. */
export class Library {
  private readonly meanings = new Map<string, Meaning>()
  /** The heuristic components are slow to load, so they are added only when a name is not found without them. */
  private readonly allMeanings = once(() => {
    this.addFamily(furtherComponents())
    return this.meanings
  })
  private readonly vocabulary: Vocabulary = {
    get: (name) => this.meanings.get(name) ?? this.allMeanings().get(name),
    keys: () => this.allMeanings().keys(),
  }
  private readonly components = new Map<string, Component>()
  private readonly ownNames = new Set<string>()
  private readonly compiled = new Map<string, Expression>()

  constructor({ patterns = {}, expressions = {} }: SiteNames) {
    for (const [name, text] of Object.entries(CORE_PATTERNS)) this.meanings.set(name, { kind: 'pattern', text })
    this.addFamily(basicComponents)
    for (const [name, pattern] of Object.entries(patterns)) {
      this.reserve(`patterns.${name}`, name)
      if (typeof pattern === 'string') this.meanings.set(name, { kind: 'pattern', text: pattern })
      else this.addFamily({ [name]: wordList(name, pattern) })
    }
    for (const [name, text] of Object.entries(expressions)) {
      this.reserve(`expressions.${name}`, name)
      this.addFamily({ [name]: text })
    }
  }

  /** An expression that is ready to run. Throws an `ExpressionError` if it is wrong. */
  compile(text: string): Expression {
    const known = this.compiled.get(text)
    if (known) return known
    const syntax = parseExpression(text, this.vocabulary)
    checkExpression(syntax)
    const expression = compile(syntax, (name) => this.components.get(name) as Component)
    this.compiled.set(text, expression)
    return expression
  }

  /** Throws an `ExpressionError` if a name's definition is wrong. */
  check(name: string): void {
    const meaning = this.vocabulary.get(name)
    if (meaning?.kind === 'pattern') parseDefinition(new Scanner({ text: meaning.text, name }, this.vocabulary))
    if (meaning?.kind !== 'expression') return
    const isNode = parseNamed({ text: meaning.text, name }, this.vocabulary).type === 'node'
    this.compile(`outer:${isNode ? `/[#${name}]` : `/#${name}`}`)
  }

  private addFamily(family: Family): void {
    for (const [name, definition] of Object.entries(family)) {
      this.meanings.set(name, typeof definition === 'string' ? { kind: 'expression', text: definition } : definition)
      if (typeof definition !== 'string') this.components.set(name, definition)
    }
  }

  /**
   * A site's name replaces a ready-made expression or a text component, such as `#people` or `#time`. Otherwise each
   * new one would break the sites that had its name first. The other names are parts of the built-in expressions.
   */
  private reserve(key: string, name: string): void {
    const kind = this.vocabulary.get(name)?.kind
    if (this.ownNames.has(name) || (kind && kind !== 'expression' && kind !== 'text')) {
      throw new UsageError(`${key}: Expected a name of its own, but \`#${name}\` is taken`)
    }
    this.ownNames.add(name)
    if (!/^\p{L}[\p{L}\p{N}\p{M}_-]*$/u.test(name)) {
      throw new UsageError(`${key}: Expected a name of letters, digits, \`-\` and \`_\`, without the \`#\``)
    }
  }
}

export interface NodeStep {
  readonly type: 'node'
  /** The label that messages use: the parent's, for a node that makes none. */
  readonly label: string
  /** Undefined for a node that hands what it finds to its parent. */
  readonly shape: Shape | undefined
  readonly optional: boolean
  readonly program: Program | undefined
  readonly children: Step | undefined
}

export interface RepetitionStep {
  readonly type: 'repetition'
  readonly round: NodeStep
  readonly stop: Program | undefined
  readonly parsesText: boolean
}

export interface GroupStep {
  readonly type: 'group'
  readonly component: GroupComponent
  /** The children that its parent can have. A field that the expression has as an attribute is not among them. */
  readonly shapes: readonly Shape[]
}

export type Step =
  | NodeStep
  | RepetitionStep
  | GroupStep
  | { readonly type: 'sequence' | 'alternatives'; readonly steps: readonly Step[] }

/** An expression that is ready to run. It holds nothing of any page. */
interface Expression {
  readonly root: NodeStep
  /** What it can add to a page. */
  readonly shapes: readonly Shape[]
}

/** The node that a member adds to. */
interface Parent {
  readonly label: string
  readonly fields: readonly Shape[]
}

/** Turns an expression's syntax into steps to run, each with the shape of the node that it makes. */
export function compile(syntax: NodeSyntax, componentNamed: (name: string) => Component): Expression {
  let programs = 0
  const programOf = (pattern: Term | undefined, repeated: boolean, fields: string[]): Program | undefined =>
    pattern && assemble(pattern, { componentNamed, nextId: () => programs++, repeated, fields })

  function nodeOf(node: NodeSyntax, parent: Parent, repeated: boolean): NodeStep {
    const { label, optional, pattern, children } = node
    const isOwn = (field: Shape): boolean => field.label === label && field.isAttribute === node.isAttribute
    const shape = label === TRANSPARENT ? undefined : parent.fields.find(isOwn)
    return {
      type: 'node',
      label: (shape ?? parent).label,
      shape,
      optional,
      program: programOf(pattern, repeated, fieldsAskedIn(children)),
      children: children && stepOf(children, shape ?? parent, repeated && !pattern),
    }
  }

  function stepOf(member: Member, parent: Parent, repeated: boolean): Step {
    switch (member.type) {
      case 'node':
        return nodeOf(member, parent, repeated)
      case 'group': {
        const shapes = parent.fields.filter(({ isAttribute }) => !isAttribute)
        return { type: 'group', component: componentNamed(member.name) as GroupComponent, shapes }
      }
      case 'repetition': {
        const [round, stop] = [nodeOf(member.round, parent, true), programOf(member.stop, false, [])]
        return { type: 'repetition', round, stop, parsesText: parsesOwnScope(member.round) }
      }
      default: {
        const { type, members } = member
        // In `[a:…, {a:…}]` the first member is one of the list too.
        const leadsList = (index: number): boolean =>
          type === 'sequence' && repeatsLabel(members[index], members[index + 1])
        return { type, steps: members.map((inner, index) => stepOf(inner, parent, repeated || leadsList(index))) }
      }
    }
  }

  const { fields } = contributionOf(syntax)
  return { root: nodeOf(syntax, { label: 'page', fields }, false), shapes: fields }
}

const repeatsLabel = (member: Member | undefined, next: Member | undefined): boolean =>
  member?.type === 'node' && next?.type === 'repetition' && next.round.label === member.label
