// Readers skip every hidden element. But a tab or a folded section is hidden only until a visitor clicks, so a hidden
// box of whole lists is shown first, in a copy of the tree.

import type { Element, Parents, Root, RootContent } from 'hast'
import { childElements, isBlock, isHidden, isUnread, rankOf, signatureOf, tags } from './elements.ts'

/** A hidden element that seems to hold whole lists. */
export interface Box {
  /** The element in the tree that was given. */
  readonly hidden: Element
  /** Its copy in the tree that is read. */
  readonly shown: Element
  /** It has a real list or table, or is named as a tab, so it is a box even around a single entry. */
  readonly isCertain: boolean
}

export interface RevealOptions {
  /** Everything in these elements is shown, as it is under `parselet-hidden`. */
  readonly optedIn?: ReadonlySet<Element | Root> | undefined
  /** These stay hidden, although they look like boxes. */
  readonly withheld?: ReadonlySet<Element> | undefined
}

/** Each of these is an entry or a part of one, whatever it holds. */
const ENTRY_TAGS = tags('a dd dt li p tbody td tfoot th thead tr')
const LIST_TAGS = tags('dl menu ol table ul')
const TAB_NAME = /\btabs?(?![a-z])|tab-?(?:pane|content)|accordion/i
const NOTE_NAME = /abstract|bib(?!lio)|summary|modal|dialog|popup|tooltip|cookie/i

const namesOf = ({ properties: { className = [], id = '', role = '' } }: Element): string =>
  `${className} ${id} ${role}`

/** An abstract, a BibTeX entry or a dialog: text that a button unfolds, and that is no entry. */
export function isFoldedNote(element: Element): boolean {
  const [first] = element.children
  return NOTE_NAME.test(namesOf(element)) || (first?.type === 'text' && /^\s*@\w+\s*\{/.test(first.value))
}

/** The same element without what hides it. */
export function unhidden(element: Element): Element {
  const { hidden: _hidden, style: _style, ...properties } = element.properties
  return { ...element, properties }
}

/** The tree with its hidden boxes shown, and with all shown that the author has opted in. */
export function revealBoxes(root: Root, { optedIn, withheld }: RevealOptions = {}): { tree: Root; boxes: Box[] } {
  const boxes: Box[] = []

  /** Most elements hide nothing, so their children are copied only when one of them changes. */
  function inside<Parent extends Parents>(parent: Parent, showsAll: boolean): Parent {
    let children: RootContent[] | undefined
    for (let at = 0; at < parent.children.length; at++) {
      const child = parent.children[at] as RootContent
      const shown = child.type === 'element' ? visit(child, showsAll) : child
      if (shown === child) continue
      children ??= [...parent.children]
      children[at] = shown
    }
    return children ? { ...parent, children } : parent
  }

  function visit(element: Element, isInOptIn: boolean): Element {
    if (isUnread(element)) return element
    const showsAll = isInOptIn || optsIn(element) || optedIn?.has(element) === true
    if (!isHidden(element)) return inside(element, showsAll)
    // A whole page is hidden only until its script has run.
    if (element.tagName === 'html' || element.tagName === 'body') return unhidden(inside(element, showsAll))
    if (showsAll) return unhidden(inside(element, true))
    if (ENTRY_TAGS.has(element.tagName) || withheld?.has(element)) return element
    const isCertain = holdsList(element) || (TAB_NAME.test(namesOf(element)) && !isFoldedNote(element))
    if (!isCertain && (isFoldedNote(element) || !holdsSeries(element))) return element
    const shown = unhidden(inside(element, false))
    boxes.push({ hidden: element, shown, isCertain })
    return shown
  }

  return { tree: inside(root, optedIn?.has(root) === true), boxes }
}

const optsIn = ({ properties }: Element): boolean =>
  (properties['parselet-hidden'] ?? properties.dataParseletHidden) !== undefined

const holdsList = (element: Element): boolean =>
  LIST_TAGS.has(element.tagName) || childElements(element).some(holdsList)

/** It holds a heading with blocks below it, two blocks that are alike, or three lines; perhaps inside a wrapper. */
function holdsSeries(element: Element): boolean {
  const children = childElements(element)
  const blocks = children.filter(isBlock)
  if (new Set(blocks.map(signatureOf)).size < blocks.length) return true
  if (blocks.length > 1 && blocks.some(rankOf)) return true
  return children.filter(({ tagName }) => tagName === 'br').length > 1 || blocks.some(holdsSeries)
}
