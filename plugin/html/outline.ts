import type { Element, Parents } from 'hast'
import { kept } from '../model/lazy.ts'
import { isCell, isHidden, isUnread, rankOf } from './elements.ts'
import { type Cursor, Scope } from './scope.ts'

interface Heading {
  readonly element: Element
  readonly rank: number
  /** The heading before this one in the page. */
  readonly previous: Heading | undefined
  /** The heading of a higher rank whose section this one is in. */
  readonly outer: Heading | undefined
  content?: Scope
}

interface ElementPlace {
  readonly parent: Element | undefined
  /** How many elements begin before it. */
  readonly order: number
  /** The last heading that has begun once the element has. */
  readonly heading: Heading | undefined
}

/** Headings to pass over, such as the titles of earlier entries. */
export type HeadingSet = Pick<ReadonlySet<Element>, 'has'>

/** Where each element of a page stands: in which parent, and under which headings. */
export class Outline {
  private readonly places = new Map<Element, ElementPlace>()
  private heading: Heading | undefined = undefined
  /** For each set and rank, where the search from a heading ended. It keeps the lookups of a long list linear. */
  private readonly searches = new Map<HeadingSet, Map<Heading, Heading | undefined>[]>()

  constructor(tree: Parents) {
    this.visit(tree)
  }

  parentOf(element: Element): Element | undefined {
    return this.places.get(element)?.parent
  }

  /** A number that grows in document order. */
  orderOf(element: Element): number {
    return this.places.get(element)?.order ?? -1
  }

  /** The order of the last element that has begun at a cursor. */
  orderAt(scope: Scope, cursor: Cursor): number {
    return this.placeBefore(scope, cursor)?.order ?? -1
  }

  /** A heading of a higher rank ends the sections below it, so it hides their headings. */
  headingAbove(scope: Scope, cursor: Cursor, rank = 0, skipped?: HeadingSet): Scope | undefined {
    let heading = this.placeBefore(scope, cursor)?.heading
    if (skipped) heading = this.searchBack(heading, rank, skipped)
    else while (heading && rank && heading.rank > rank) heading = heading.outer
    if (!heading || (rank && heading.rank !== rank)) return undefined
    heading.content ??= Scope.of(heading.element)
    return heading.content.text ? heading.content : undefined
  }

  private searchBack(from: Heading | undefined, rank: number, skipped: HeadingSet): Heading | undefined {
    const byRank = kept(this.searches, skipped, () => [])
    const ends = byRank[rank] ?? new Map<Heading, Heading | undefined>()
    byRank[rank] = ends
    const isPassed = (heading: Heading): boolean => skipped.has(heading.element) || (rank > 0 && heading.rank > rank)
    let heading = from
    while (heading && isPassed(heading)) heading = ends.has(heading) ? ends.get(heading) : heading.previous
    if (from) ends.set(from, heading)
    return heading
  }

  private placeBefore(scope: Scope, { at, nextMark }: Cursor): ElementPlace | undefined {
    const { marks, root } = scope.reading
    const next = Math.max(Math.ceil(nextMark), at === 0 ? 0 : scope.firstMarkFrom(at))
    for (let index = Math.min(next, marks.length) - 1; index >= 0; index--) {
      const place = this.places.get(marks[index]?.element as Element)
      if (place) return place
    }
    return this.places.get((root ?? marks[0]?.element) as Element)
  }

  private visit(parent: Parents): void {
    for (const element of parent.children) {
      if (element.type !== 'element' || isUnread(element)) continue
      const hidden = isHidden(element)
      if (hidden && !isCell(element)) continue
      const rank = rankOf(element)
      if (rank) {
        let outer = this.heading
        while (outer && outer.rank >= rank) outer = outer.outer
        this.heading = { element, rank, previous: this.heading, outer }
      }
      const { heading, places } = this
      places.set(element, { parent: parent.type === 'element' ? parent : undefined, order: places.size, heading })
      if (!hidden) this.visit(element)
    }
  }
}
