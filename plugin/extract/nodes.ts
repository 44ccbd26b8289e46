import type { Finding } from '../components/component.ts'
import { Ranges } from '../html/range.ts'
import type { Scope } from '../html/scope.ts'
import { limits, Quota } from '../model/limits.ts'
import { NOWHERE, type Origin, type Range, type Rendering } from '../model/origin.ts'
import { type DataNode, NO_NODES, PageNode, type Shape } from '../model/page.ts'
import { type Extent, type Match, valueIn } from './pattern/machine.ts'

/** What a node is made of: values, attributes and children, in the order found. */
export type Part = string | DataNode | typeof DOUBT

/** The part that marks its node as doubtful. */
export const DOUBT = Symbol('doubt')

/** Makes the nodes of one page, each with its origin. */
export class NodeMaker {
  readonly rendering: Rendering
  private readonly valuesOnly: boolean
  private readonly ranges: Ranges
  private readonly nodes = new Quota(limits.dataNodes, 'nodes of data from one page')
  private readonly characters = new Quota(limits.dataCharacters, 'characters of data from one page')

  constructor(rendering: Rendering, valuesOnly = false) {
    this.rendering = rendering
    this.valuesOnly = valuesOnly
    this.ranges = new Ranges(rendering.html)
  }

  /** What has no place of its own in the page is from now on put at this annotation. */
  startAt(annotation: Range): void {
    this.ranges.fallback = annotation
  }

  originOf(scope: Scope): Origin {
    return this.originAt(this.ranges.ofScope(scope))
  }

  originIn(scope: Scope, extent: Extent): Origin {
    return this.originAt(this.rangeIn(scope, extent))
  }

  /** A node without children comes from where its value does. */
  leaf(shape: Shape, scope: Scope, match: Match): DataNode {
    const { only, subject, start, end } = match
    const value = only ? valueIn(scope, only) : joined(match.values.map((capture) => valueIn(scope, capture)))
    if (this.valuesOnly) return this.node(shape, value, value, NOWHERE)
    const range = this.rangeIn(scope, only ?? subject ?? { start, end, content: undefined })
    const text = subject?.content && subject.content !== only?.content ? subject.content.value : value
    return this.node(shape, value, text, range)
  }

  /** Takes the array over. */
  branch(shape: Shape, parts: readonly Part[], from: Scope): DataNode {
    const text = this.valuesOnly ? '' : from.value
    const range = this.rangeOf(from)
    if (parts.every(isChild)) return this.node(shape, '', text, range, parts)
    const value = joined(parts.filter((part) => typeof part === 'string'))
    const attributes = compact(parts.filter(isNode).filter((part) => part.shape.isAttribute))
    const node = this.node(shape, value, text, range, compact(parts.filter(isChild)), attributes)
    node.isDoubtful = parts.includes(DOUBT)
    return node
  }

  fromFinding({ label, from, value, children, isDoubtful }: Finding, shapes: readonly Shape[]): DataNode {
    const shape = shapes.find((candidate) => candidate.label === label) as Shape
    if (children) {
      const parts = children.filter(makesNode).map((child) => this.fromFinding(child, shape.fields))
      return this.branch(shape, isDoubtful ? [...parts, DOUBT] : parts, from)
    }
    const text = from.value
    return this.node(shape, value ?? text, text, this.rangeOf(from))
  }

  private rangeOf(scope: Scope): Range {
    return this.valuesOnly ? NOWHERE : this.ranges.ofScope(scope)
  }

  private node(
    shape: Shape,
    value: string,
    text: string,
    range: Range,
    children = NO_NODES,
    attributes = NO_NODES,
  ): PageNode {
    this.nodes.spend(1)
    this.characters.spend(value.length + shape.label.length)
    return new PageNode(shape, value, text, this.rendering, range, children, attributes)
  }

  private rangeIn(scope: Scope, { start, end, content }: Extent): Range {
    return content ? this.ranges.ofScope(content) : this.ranges.ofText(scope, start, end)
  }

  private originAt({ start, end }: Range): Origin {
    return { rendering: this.rendering, start, end }
  }
}

const joined = (values: readonly string[]): string => values.filter(Boolean).join(' ')

export const makesNode = ({ value }: Finding): boolean => value !== ''

export const isNode = (part: Part): part is DataNode => typeof part === 'object'

const isChild = (part: Part): part is DataNode => isNode(part) && !part.shape.isAttribute

/** `filter` leaves room to grow, which a million records cannot afford. */
const compact = (nodes: readonly DataNode[]): readonly DataNode[] => (nodes.length === 0 ? NO_NODES : nodes.slice())
