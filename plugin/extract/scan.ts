import type { Element, Parents, Root, RootContent } from 'hast'
import { endOf, isHidden, isIgnored, NO_PROPERTIES, rankOf, startOf } from '../html/elements.ts'
import { rangeOfElement } from '../html/range.ts'
import { limits, tooDeep } from '../model/limits.ts'
import { NOWHERE, type Range } from '../model/origin.ts'

/** An expression, and the element that it runs on. */
export interface Annotation {
  readonly expression: string
  /** Undefined for a comment that no element follows. */
  readonly element: Element | undefined
  /** Where the expression is written. */
  readonly range: Range
}

/** An element's place among its parent's children. */
export interface Siblings {
  readonly nodes: readonly RootContent[]
  readonly index: number
}

/**
 * How an annotating comment begins: `parselet:`, also after the extra hyphen of `<!---`. One without its colon still
 * counts if an expression clearly follows, as in `parselet #news`.
 */
export const OPENING = String.raw`[\s*-]*parselet(?:\s*[:：]|[\s;]+(?=#\w|\S*:[/_#])|\s*(?==))`
const COMMENT = new RegExp(`^${OPENING}(.*)$`, 'is')
const WRITTEN_COMMENT = new RegExp(`<!--${OPENING}(.*?)-->\\s*$`, 'is')

/** What one walk over a page finds: its annotations, and the few elements that speak for all of it. */
export class PageScan {
  readonly annotations: Annotation[] = []
  /** Every element that is hidden, or lies in a hidden one. */
  readonly hidden = new Set<Element>()
  /** The neighbours of each list, table and annotated element, where entries that fell out of it end up. */
  readonly siblings = new Map<Element, Siblings>()
  base: Element | undefined = undefined
  body: Element | undefined = undefined
  title: Element | undefined = undefined
  firstHeading: Element | undefined = undefined
  /** The language that a `<meta>` declares. */
  lang: string | undefined = undefined
  /** Markdown whose HTML comments were left out of the tree, if the page is such. */
  private readonly markdown: string | undefined
  /** Comments whose element has not come yet. */
  private readonly waiting: Annotation[] = []

  constructor(tree: Root, markdown?: string) {
    this.markdown = markdown
    this.visit(tree, 0, false)
    this.annotations.push(...this.waiting)
  }

  private visit(parent: Parents, depth: number, isInHidden: boolean): void {
    const nodes = parent.children
    let previousEnd = this.markdown ? (startOf(parent) ?? 0) : 0
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index] as RootContent
      if (node.type === 'text' && !this.markdown) continue
      const comment = node.type === 'element' ? this.commentBefore(node, previousEnd) : commentIn(node)
      if (comment) this.waiting.push(comment)
      if (this.markdown) previousEnd = endOf(node) ?? previousEnd
      if (node.type !== 'element' || isIgnored(node)) continue
      if (depth > limits.markupDepth) throw tooDeep(startOf(node))
      const { tagName } = node
      const hidden = isInHidden || isHidden(node)
      if (hidden) this.hidden.add(node)
      else this.noteLandmark(node, parent)
      const known = this.annotations.length
      this.noteAnnotations(node)
      if (this.annotations.length > known || tagName === 'ul' || tagName === 'ol' || tagName === 'table')
        this.siblings.set(node, { nodes, index })
      if (node.children.length > 0) this.visit(node, depth + 1, hidden)
    }
  }

  private noteAnnotations(element: Element): void {
    if (this.waiting.length > 0 && !isImplied(element)) {
      for (const annotation of this.waiting.splice(0)) this.annotations.push({ ...annotation, element })
    }
    if (element.properties === NO_PROPERTIES) return
    const { parselet, dataParselet } = element.properties
    if (parselet !== undefined) this.annotations.push(annotationOn(element, String(parselet)))
    if (dataParselet !== undefined) this.annotations.push(annotationOn(element, String(dataParselet)))
  }

  private noteLandmark(element: Element, parent: Parents): void {
    const { tagName, properties } = element
    if (tagName === 'base' && properties.href !== undefined) this.base ??= element
    else if (tagName === 'body') this.body ??= element
    else if (tagName === 'title' && (parent as Element).tagName !== 'svg') this.title ??= element
    else if (tagName === 'meta') this.lang ??= declaredLanguage(element)
    else if (rankOf(element)) this.firstHeading ??= element
  }

  /** remark-rehype drops HTML unless told otherwise, so a comment is looked for in the gap that it left. */
  private commentBefore(element: Element, from: number): Annotation | undefined {
    const end = this.markdown === undefined ? undefined : startOf(element)
    const written = end === undefined ? null : WRITTEN_COMMENT.exec(this.markdown?.slice(from, end) ?? '')
    return written ? annotationOf(written[1], { start: from + written.index, end: end ?? from }) : undefined
  }
}

/** `<meta http-equiv="Content-Language" content="de">` gives `de`. A list of several languages gives none. */
function declaredLanguage({ properties: { httpEquiv, content } }: Element): string | undefined {
  return /^content-language$/i.test(String(httpEquiv)) ? /^[\w-]+$/.exec(String(content ?? '').trim())?.[0] : undefined
}

/** A parser puts these between a comment and the element that the author wrote next. */
const isImplied = (element: Element): boolean =>
  startOf(element) === undefined &&
  (element.children.length === 0 || /^(?:html|head|body|tbody)$/.test(element.tagName))

/** `raw` is what remark-rehype makes of HTML that it lets through. */
function commentIn(node: RootContent | { type: 'raw'; value: string }): Annotation | undefined {
  if (node.type !== 'comment' && node.type !== 'raw') return undefined
  const written = (node.type === 'raw' ? WRITTEN_COMMENT : COMMENT).exec(node.value)
  const comment = node as RootContent
  return written ? annotationOf(written[1], { start: startOf(comment) ?? 0, end: endOf(comment) ?? 0 }) : undefined
}

/** The extra hyphens of a closing `--->` are no part of the expression. */
const annotationOf = (text: string | undefined, range: Range): Annotation => ({
  expression: text?.replace(/(?<=[\s\w})\]])-+$/, '').trim() ?? '',
  element: undefined,
  range,
})

export const annotationOn = (element: Element, expression: string): Annotation => ({
  expression,
  element,
  range: rangeOfElement(element) ?? NOWHERE,
})
