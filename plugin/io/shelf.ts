import type { Place, Range, Rendering } from '../model/origin.ts'
import { ownCopy } from '../site/detach.ts'

const MOST_CHARACTERS_KEPT = 128_000_000
const MOST_CHARACTERS_REREAD = 32_000_000

/** Lets go of the HTML that a large site has no room for, and reads it again when it is wanted. */
export class Shelf {
  readonly #share: number
  /** Held no longer than it is being read, so that V8 collects it young. */
  #latest: { readonly shelved: Shelved; readonly rendering: Rendering } | undefined
  readonly #reread = new Map<Shelved, Rendering>()
  #charactersReread = 0

  constructor(pageCount: number) {
    this.#share = MOST_CHARACTERS_KEPT / pageCount
  }

  /** Whether a page is within its share of memory. What is kept of any other must not hold on to its text. */
  hasRoomFor({ html }: Rendering): boolean {
    return html.length <= this.#share
  }

  put(rendering: Rendering, reread: () => Rendering): Rendering {
    this.#latest = { shelved: new Shelved(rendering, this, reread), rendering }
    return this.#latest.shelved
  }

  take(shelved: Shelved): Rendering {
    if (shelved === this.#latest?.shelved) return this.#latest.rendering
    return this.#reread.get(shelved) ?? this.#hold(shelved, shelved.reread())
  }

  #hold(shelved: Shelved, rendering: Rendering): Rendering {
    if (this.#charactersReread > MOST_CHARACTERS_REREAD) {
      this.#reread.clear()
      this.#charactersReread = 0
    }
    this.#charactersReread += rendering.html.length
    this.#reread.set(shelved, rendering)
    return rendering
  }
}

class Shelved implements Rendering {
  readonly url: string
  readonly file: string
  readonly reread: () => Rendering
  readonly #shelf: Shelf

  constructor({ url, file }: Rendering, shelf: Shelf, reread: () => Rendering) {
    this.url = url
    this.file = file
    this.reread = reread
    this.#shelf = shelf
  }

  get html(): string {
    return this.#shelf.take(this).html
  }

  locate(range: Range): Place {
    const place = this.#shelf.take(this).locate(range)
    // Copying the one line of a minified page for each message would cost more than keeping the page.
    return place.excerpt.length > 1000 ? place : { ...place, excerpt: ownCopy(place.excerpt) }
  }
}
