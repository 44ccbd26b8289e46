import type { Element, Parents } from 'hast'
import { isUnread, rankOf } from './elements.ts'
import { type Cursor, Scope } from './scope.ts'

interface Heading {
  readonly element: Element
  readonly rank: number
  /** The heading of a higher rank whose section this one is in. */
  readonly outer: Heading | undefined
  content?: Scope
}

interface Situation {
  readonly parent: Element | undefined
  /** The last heading that has begun once the element has. */
  readonly heading: Heading | undefined
}

/** Where each element of a page stands: in which parent, and under which headings. */
export class Outline {
  private readonly situations = new Map<Element, Situation>()
  private heading: Heading | undefined = undefined

  constructor(tree: Parents) {
    this.visit(tree)
  }

  parentOf(element: Element): Element | undefined {
    return this.situations.get(element)?.parent
  }

  /** A heading of a higher rank ends the sections below it, so it hides their headings. */
  headingAbove(scope: Scope, cursor: Cursor, rank?: number): Scope | undefined {
    let heading = this.situationBefore(scope, cursor)?.heading
    while (heading && rank && heading.rank !== rank) heading = heading.outer
    if (!heading) return undefined
    heading.content ??= Scope.of(heading.element)
    return heading.content.text ? heading.content : undefined
  }

  private situationBefore(scope: Scope, { at, nextMark }: Cursor): Situation | undefined {
    const { marks, root } = scope.reading
    const next = Math.max(Math.ceil(nextMark), at === 0 ? 0 : scope.firstMarkFrom(at))
    for (let index = Math.min(next, marks.length) - 1; index >= 0; index--) {
      const situation = this.situations.get(marks[index]?.element as Element)
      if (situation) return situation
    }
    return this.situations.get((root ?? marks[0]?.element) as Element)
  }

  private visit(parent: Parents): void {
    for (const element of parent.children) {
      if (element.type !== 'element' || isUnread(element)) continue
      const rank = rankOf(element)
      if (rank) {
        let outer = this.heading
        while (outer && outer.rank >= rank) outer = outer.outer
        this.heading = { element, rank, outer }
      }
      this.situations.set(element, { parent: parent.type === 'element' ? parent : undefined, heading: this.heading })
      this.visit(element)
    }
  }
}
