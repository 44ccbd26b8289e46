import type { Component, GroupComponent } from '../components/component.ts'
import {
  contributionOf,
  fieldsAskedIn,
  type Member,
  type NodeSyntax,
  parsesOwnScope,
  type Term,
  TRANSPARENT,
} from '../language/syntax.ts'
import type { Shape } from '../model/node.ts'
import { assemble } from './pattern/assemble.ts'
import type { Program } from './pattern/program.ts'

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
  readonly shapes: readonly Shape[]
}

export type Step =
  | NodeStep
  | RepetitionStep
  | GroupStep
  | { readonly type: 'sequence' | 'alternatives'; readonly steps: readonly Step[] }

/** An expression that is ready to run. It holds nothing of any page. */
export interface Expression {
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
      case 'group':
        return { type: 'group', component: componentNamed(member.name) as GroupComponent, shapes: parent.fields }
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
