// A page's data: its nodes, and the shapes that they can have.
import type { Origin, Range, Rendering } from './origin.ts'

/** The records that Parselet knows the meaning of. An `item` is a news item. */
export type RecordKind = 'paper' | 'link' | 'item' | 'event' | 'person'

/** What an expression can put under one label. It follows from the expression alone, never from the data. */
export interface Shape {
  readonly label: string
  readonly isAttribute: boolean
  /** The label can occur twice in one parent. */
  readonly repeats: boolean
  /** The node can have a value of its own. */
  readonly hasValue: boolean
  /** Possible attributes and children. A node whose shape has none is a leaf. */
  readonly fields: readonly Shape[]
  /** Set for a record of a ready-made expression, and for any node that `#citation` fills, whatever its label. */
  readonly kind?: RecordKind | undefined
  /** Set for a field of a group such as `#citation`, unless the expression has a node of its own with that label. */
  readonly isFromGroup?: boolean
}

/** One piece of extracted data. It keeps no hast alive. */
export interface DataNode {
  readonly label: string
  /** The node's own text; empty if it has none. */
  readonly value: string
  /** Leaves, labelled without the `@`. */
  readonly attributes: readonly DataNode[]
  readonly children: readonly DataNode[]
  readonly shape: Shape
  /** All the text that the node was read from, as a reader sees it. */
  readonly text: string
  readonly origin: Origin
  /** A component is not sure of this record's fields, so its `text` is safer to show than they are. */
  readonly isDoubtful?: boolean
}

export const NO_NODES: readonly DataNode[] = []

/** A node read from a page. It is its own origin, which saves an object for each of a large site's millions. */
export class PageNode implements DataNode, Origin {
  readonly label: string
  readonly value: string
  readonly attributes: readonly DataNode[]
  readonly children: readonly DataNode[]
  readonly shape: Shape
  readonly text: string
  readonly origin: Origin = this
  readonly rendering: Rendering
  readonly start: number
  readonly end: number
  isDoubtful = false

  constructor(
    shape: Shape,
    value: string,
    text: string,
    rendering: Rendering,
    { start, end }: Range,
    children = NO_NODES,
    attributes = NO_NODES,
  ) {
    this.label = shape.label
    this.value = value
    this.attributes = attributes
    this.children = children
    this.shape = shape
    this.text = text
    this.rendering = rendering
    this.start = start
    this.end = end
  }
}

export const isLeaf = (shape: Shape): boolean => shape.fields.length === 0

/** Declares a shape: a leaf unless it is given `fields`. */
export const shapeOf = (label: string, { repeats = false, fields = [], kind }: Partial<Shape> = {}): Shape => ({
  label,
  isAttribute: false,
  repeats,
  hasValue: fields.length === 0,
  fields,
  kind,
})

/** Everything extracted from one page. */
export interface Page {
  readonly url: string
  /** The text of `<title>`, else of the first heading, else the front matter's `title`, else empty. */
  readonly title: string
  /** What the page's links are resolved against: its `<base>`, else its URL. */
  readonly base: string
  /** The front matter named in `pageAttributes`. */
  readonly attributes: Readonly<Record<string, string>>
  readonly tags: readonly string[]
  /** The outermost nodes, in the order of their annotations. */
  readonly data: readonly DataNode[]
  /** What the page's expressions can yield, whether or not they did. Empty for a page without annotations. */
  readonly shapes: readonly Shape[]
  /** The indexes of the `attach` entries that found an element on this page. */
  readonly attached?: readonly number[] | undefined
  /** The same object as in the origin of each of the page's nodes. */
  readonly rendering: Rendering
}
