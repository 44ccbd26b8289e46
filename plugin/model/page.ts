import type { DataNode, Shape } from './node.ts'
import type { Rendering } from './origin.ts'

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
