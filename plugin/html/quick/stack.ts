import type { Element, ElementContent } from 'hast'
import { appended } from '../../model/collections.ts'
import { limits, tooDeep } from '../../model/limits.ts'
import { endOf, type Located } from '../elements.ts'
import { FORMATTING, KEPT, SCOPE_EDGE, type Tag } from './tags.ts'

export type LocatedElement = Element & Located

function contentEnd({ children }: Element): number | undefined {
  const last = children.at(-1)
  return last && endOf(last)
}

/** The elements that are open, outermost first. */
export class OpenElements {
  /** Cleared as soon as the standard parser would have to move, reopen or drop something. */
  isRegular = true
  current: LocatedElement
  traits: number = SCOPE_EDGE
  /** How many `p` are open, which spares most tags the search for one. */
  paragraphs = 0
  /** Where the formatting elements begin that a browser would reopen. */
  readonly leftOpen: number[] = []
  private readonly elements: LocatedElement[]
  private readonly allTraits: number[] = [SCOPE_EDGE]

  constructor(root: LocatedElement) {
    this.current = root
    this.elements = [root]
  }

  append(node: ElementContent): void {
    this.current.children = appended(this.current.children, node)
  }

  push(element: LocatedElement, { name, traits: own }: Tag, isKept = false): void {
    const traits = own | (isKept ? KEPT : this.traits & KEPT)
    if (this.elements.length > limits.markupDepth) throw tooDeep(element.from)
    this.append(element)
    this.elements.push(element)
    this.allTraits.push(traits)
    this.current = element
    this.traits = traits
    if (name === 'p') this.paragraphs++
  }

  /** Keeps all that the current element gets from now on. */
  keepCurrent(): void {
    this.traits |= KEPT
    this.allTraits[this.allTraits.length - 1] = this.traits
  }

  /** Closes the current element: by its own end tag if `end` is given, else where its content ends. */
  pop(at: number, end?: number): void {
    const element = this.elements.pop() as LocatedElement
    const isDropped = !(this.traits & KEPT) && element.children.length === 0 && this.elements.length > 1
    if (element.from !== undefined) element.to = end ?? contentEnd(element) ?? at
    if (element.tagName === 'p') this.paragraphs--
    this.allTraits.pop()
    this.current = this.elements[this.elements.length - 1] as LocatedElement
    this.traits = this.allTraits[this.elements.length - 1] as number
    if (isDropped) this.current.children.pop()
  }

  /** Closes all that is open inside an element. Formatting would be reopened, unless a cell ends with it. */
  closeInside(index: number, at: number): void {
    const before = this.leftOpen.length
    while (this.elements.length > index + 1) {
      if (this.traits & FORMATTING) this.leftOpen.push(this.current.from ?? 0)
      else if (this.traits & SCOPE_EDGE) this.leftOpen.length = before
      this.pop(at)
    }
    if (this.leftOpen.length === before) return
    if (this.traits & SCOPE_EDGE) this.leftOpen.length = before
    else this.isRegular = false
  }

  /** Closes an element and all inside it. Nothing happens for the index 0, which stands for none. */
  close(index: number, at: number, end?: number): void {
    if (index === 0) return
    this.closeInside(index, at)
    this.pop(at, end)
  }

  /** The index of the innermost element that is wanted, or 0 if there is none before one that bars the way. */
  find(isWanted: (name: string, traits: number) => boolean, bars: (name: string, traits: number) => boolean): number {
    for (let index = this.elements.length - 1; index > 0; index--) {
      const name = (this.elements[index] as Element).tagName
      const traits = this.allTraits[index] as number
      if (isWanted(name, traits)) return index
      if (bars(name, traits)) break
    }
    return 0
  }
}
