// How a site keeps a page: across the rebuilds of a watch, and without its HTML when memory is short.
import { isDeepStrictEqual } from 'node:util'
import type { Place, Range, Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { type DataNode, PageNode } from '../model/page.ts'

/**
 * The rendering that a page's nodes point to. An edit can move a page's lines and leave its HTML as it was; the nodes
 * are then kept, and this leads them to the new lines.
 */
export class LiveRendering implements Rendering {
  readonly url: string
  readonly file: string
  #current: Rendering
  /** The places that went into the page's own messages. */
  readonly #given: (readonly [Range, Place])[] = []
  #isSettled = false

  constructor(rendering: Rendering) {
    this.url = rendering.url
    this.file = rendering.file
    this.#current = rendering
  }

  get html(): string {
    return this.#current.html
  }

  locate(range: Range): Place {
    const place = this.#current.locate(range)
    if (!this.#isSettled) this.#given.push([range, place])
    return place
  }

  /** Says that the page's own messages are made. */
  settle(): void {
    this.#isSettled = true
  }

  /** Follows a newer rendering if the page's data and messages hold for it too, and tells whether they do. */
  follow(next: Rendering): boolean {
    const holds =
      next.file === this.file &&
      next.html === this.html &&
      this.#given.every(([range, place]) => isDeepStrictEqual(next.locate(range), place))
    if (holds) this.#current = next
    return holds
  }
}

// V8 copies a shorter slice anyway.
const SHORTEST_SLICE = 13

/** A copy of a text, which `join` makes. V8 keeps the whole of a string in memory for as long as a slice of it lives. */
const ownCopy = (text: string): string => (text.length < SHORTEST_SLICE ? text : [text[0], text.slice(1)].join(''))

/** The same page with this data, and with no text that keeps its HTML in memory. */
export function detached(
  { url, title, base, attributes, tags, shapes, rendering, attached }: Page,
  data: Page['data'],
): Page {
  return {
    url,
    title: ownCopy(title),
    base: ownCopy(base),
    attributes,
    tags,
    data: detachedNodes(data),
    shapes,
    rendering,
    attached,
  }
}

const detachedNodes = (nodes: readonly DataNode[]): readonly DataNode[] =>
  nodes.length === 0 ? nodes : nodes.map(detachedNode)

function detachedNode({ value, attributes, children, shape, text, origin, isDoubtful = false }: DataNode): DataNode {
  const ownText = ownCopy(text)
  const ownValue = value === text ? ownText : ownCopy(value)
  const node = new PageNode(
    shape,
    ownValue,
    ownText,
    origin.rendering,
    origin,
    detachedNodes(children),
    detachedNodes(attributes),
  )
  node.isDoubtful = isDoubtful
  return node
}

const MOST_CHARACTERS_KEPT = 128_000_000
const MOST_CHARACTERS_REREAD = 32_000_000
const LONGEST_COPIED_EXCERPT = 1000

/** Lets go of the HTML that a large site has no room for, and reads it again when it is wanted. */
export class HtmlCache {
  /** How many characters each page may keep. */
  readonly #share: number
  /** The page that is being extracted. It is held no longer than that, so that V8 can collect it cheaply. */
  #latest: { readonly cached: CachedRendering; readonly rendering: Rendering } | undefined
  readonly #reread = new Map<CachedRendering, Rendering>()
  #charactersReread = 0

  constructor(pageCount: number) {
    this.#share = MOST_CHARACTERS_KEPT / pageCount
  }

  /** Whether a page is within its share of memory. The data of any other page must not hold on to its text. */
  hasRoomFor({ html }: Rendering): boolean {
    return html.length <= this.#share
  }

  /** Gives a rendering that acts like this one, and calls `reread` if the HTML has been let go. */
  put(rendering: Rendering, reread: () => Rendering): Rendering {
    this.#latest = { cached: new CachedRendering(rendering, this, reread), rendering }
    return this.#latest.cached
  }

  /** The real rendering behind a cached one. */
  take(cached: CachedRendering): Rendering {
    if (cached === this.#latest?.cached) return this.#latest.rendering
    return this.#reread.get(cached) ?? this.#hold(cached, cached.reread())
  }

  #hold(cached: CachedRendering, rendering: Rendering): Rendering {
    if (this.#charactersReread > MOST_CHARACTERS_REREAD) {
      this.#reread.clear()
      this.#charactersReread = 0
    }
    this.#charactersReread += rendering.html.length
    this.#reread.set(cached, rendering)
    return rendering
  }
}

class CachedRendering implements Rendering {
  readonly url: string
  readonly file: string
  readonly reread: () => Rendering
  readonly #cache: HtmlCache

  constructor({ url, file }: Rendering, cache: HtmlCache, reread: () => Rendering) {
    this.url = url
    this.file = file
    this.reread = reread
    this.#cache = cache
  }

  get html(): string {
    return this.#cache.take(this).html
  }

  locate(range: Range): Place {
    const place = this.#cache.take(this).locate(range)
    // Copying the one line of a minified page for each message would cost more than keeping the page.
    return place.excerpt.length > LONGEST_COPIED_EXCERPT ? place : { ...place, excerpt: ownCopy(place.excerpt) }
  }
}
