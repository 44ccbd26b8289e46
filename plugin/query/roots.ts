import { pageAttributes } from '../data/xml.ts'
import { verbatimRendering } from '../html/rendering.ts'
import type { Origin } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { type DataNode, type Shape, shapeOf } from '../model/page.ts'
import { DOCUMENT, ELEMENT, type RankedPage, TEXT, View } from './view.ts'

const rendering = verbatimRendering('', '', '')
const NOWHERE: Origin = { rendering, start: 0, end: 0 }
/** Stands in where a node is on no page: `<site>`, or a value passed as a variable. */
export const NO_PAGE: Page = {
  url: '',
  title: '',
  base: '/',
  attributes: {},
  tags: [],
  data: [],
  shapes: [],
  rendering,
}

const NONE: readonly DataNode[] = []
const BARE = shapeOf('')

const bareNode = (label: string, value: string, children: readonly DataNode[], origin = NOWHERE): DataNode => ({
  label,
  value,
  attributes: NONE,
  children,
  shape: BARE,
  text: value,
  origin,
})

function pageNode(page: Page): DataNode {
  const origin = { rendering: page.rendering, start: 0, end: 0 }
  const attributes = pageAttributes(page).map(([name, value]) => bareNode(name, value, NONE, origin))
  const fields = [...attributes.map(({ label }): Shape => ({ ...shapeOf(label), isAttribute: true })), ...page.shapes]
  return {
    ...bareNode('page', '', page.data, origin),
    attributes,
    shape: shapeOf('page', { fields }),
    text: page.title,
  }
}

const rootAbove = (node: DataNode, home: RankedPage): View =>
  new View(DOCUMENT, bareNode('', '', [node], node.origin), null, 0, home, -1)

export const pageRoot = (home: RankedPage): View => rootAbove(pageNode(home.page), home)

/** Makes views of what has no place in the site. They come after its nodes, in the order in which they were made. */
export class LooseViews {
  #rank = 2 ** 30

  text(text: string): View {
    return new View(TEXT, bareNode('', text, NONE), null, 0, { page: NO_PAGE, rank: this.#rank++ }, 0)
  }

  element(node: DataNode, page: Page, site?: RankedPage['site']): View {
    return new View(ELEMENT, node, null, 0, { page, site, rank: this.#rank++ }, 0)
  }
}

/** A view whose children each have a home of their own. */
class Holder extends View {
  readonly #child: (index: number) => View | null

  constructor(nodeType: number, node: DataNode, parent: View | null, child: (index: number) => View | null) {
    super(nodeType, node, parent, 0, parent?.home ?? { page: NO_PAGE, rank: -1 }, parent ? -1 : -2)
    this.#child = child
  }

  override childAt(index: number): View | null {
    return this.#child(index)
  }
}

/** The `<site>` element that holds the pages under these roots. */
export function siteElement(roots: readonly View[]): View {
  const pages = roots.flatMap((root) => root.node.children)
  const node = {
    ...bareNode('site', '', pages),
    shape: shapeOf('site', { fields: [shapeOf('page', { repeats: true })] }),
  }
  const root: View = new Holder(DOCUMENT, bareNode('', '', [node]), null, (index) => (index === 0 ? site : null))
  const site: View = new Holder(ELEMENT, node, root, (index) => {
    const [page, home] = [pages[index], roots[index]?.home]
    return page && home ? new View(ELEMENT, page, site, index, home, 0) : null
  })
  return site
}
