// Keeps the HTML of a very large site from filling the memory.
import type { Place, Range, Rendering } from '../model/origin.ts'
import { ownCopy } from '../site/kept-page.ts'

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
