import { isDeepStrictEqual } from 'node:util'
import type { Place, Range, Rendering } from '../model/origin.ts'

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
