import type { Place, Range, Rendering } from '../model/origin.ts'
import { ownCopy } from '../site/detach.ts'

const MOST_CHARACTERS = 64_000_000

/** Keeps the pages that were used last in memory, and reads the others again when they are wanted. */
export class Shelf {
  /** In the order of their last use. */
  readonly #held = new Map<Shelved, Rendering>()
  #characters = 0
  #hasOverflowed = false

  /** From here on, what is kept of a page must not hold on to its text. */
  get hasOverflowed(): boolean {
    return this.#hasOverflowed
  }

  put(rendering: Rendering, reread: () => Rendering): Rendering {
    const shelved = new Shelved(rendering, this, reread)
    this.#hold(shelved, rendering)
    return shelved
  }

  take(shelved: Shelved): Rendering {
    const held = this.#held.get(shelved)
    if (held && !this.#hasOverflowed) return held
    if (held) this.#drop(shelved, held)
    return this.#hold(shelved, held ?? shelved.reread())
  }

  #hold(shelved: Shelved, rendering: Rendering): Rendering {
    this.#characters += rendering.html.length
    if (this.#characters > MOST_CHARACTERS) this.#makeRoom()
    this.#held.set(shelved, rendering)
    return rendering
  }

  #makeRoom(): void {
    this.#hasOverflowed = true
    for (const [shelved, rendering] of this.#held) {
      if (this.#characters <= MOST_CHARACTERS / 2) return
      this.#drop(shelved, rendering)
    }
  }

  #drop(shelved: Shelved, rendering: Rendering): void {
    this.#held.delete(shelved)
    this.#characters -= rendering.html.length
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
