import type { Finding } from '../components/component.ts'
import type { Ranges } from '../html/range.ts'
import type { Scope } from '../html/scope.ts'
import type { DataNode, Shape } from '../model/node.ts'
import type { Origin, Range, Rendering } from '../model/origin.ts'
import type { Extent, Match } from './pattern/match.ts'

/** What a node is made of: values, attributes and children, in the order found. */
export type Part = string | DataNode

const NONE: readonly DataNode[] = []

/** Makes the nodes of one annotated element, each with its origin. */
export class NodeMaker {
  private readonly rendering: Rendering
  private readonly ranges: Ranges

  constructor(rendering: Rendering, ranges: Ranges) {
    this.rendering = rendering
    this.ranges = ranges
  }

  originOf(scope: Scope): Origin {
    return this.originAt(this.ranges.ofScope(scope))
  }

  originIn(scope: Scope, { start, end, content }: Extent): Origin {
    return content ? this.originOf(content) : this.originAt(this.ranges.ofText(scope, start, end))
  }

  /** A node without children comes from where its value does. */
  leaf(shape: Shape, scope: Scope, { values, subject, start, end }: Match): DataNode {
    const only = values.length === 1 ? values[0] : undefined
    const value = only ? only.text : joined(values.map(({ text }) => text))
    const origin = this.originIn(scope, only ?? subject ?? { start, end, content: undefined })
    const text = subject?.content && subject.content !== only?.content ? subject.content.value : value
    return { label: shape.label, value, attributes: NONE, children: NONE, shape, text, origin }
  }

  branch(shape: Shape, parts: readonly Part[], from: Scope): DataNode {
    const nodes = parts.filter((part) => typeof part !== 'string')
    const value = nodes.length === parts.length ? '' : joined(parts.filter((part) => typeof part === 'string'))
    const hasAttributes = nodes.some((node) => node.shape.isAttribute)
    const attributes = hasAttributes ? nodes.filter((node) => node.shape.isAttribute) : NONE
    const children = hasAttributes ? nodes.filter((node) => !node.shape.isAttribute) : nodes
    // `filter` leaves room to grow, which a million records cannot afford.
    const kept = children.length === 0 ? NONE : children.slice()
    return {
      label: shape.label,
      value,
      attributes,
      children: kept,
      shape,
      text: from.value,
      origin: this.originOf(from),
    }
  }

  fromFinding({ label, from, value, children }: Finding, shapes: readonly Shape[]): DataNode {
    const shape = shapes.find((candidate) => candidate.label === label) as Shape
    const parts = children ? children.map((child) => this.fromFinding(child, shape.fields)) : [value ?? from.value]
    return this.branch(shape, parts, from)
  }

  private originAt({ start, end }: Range): Origin {
    return { rendering: this.rendering, start, end }
  }
}

const joined = (values: readonly string[]): string => values.filter(Boolean).join(' ')
