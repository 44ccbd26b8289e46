import type { Element, Root } from 'hast'
import { newElement } from '../html/elements.ts'
import { urlMatcher } from '../html/glob.ts'
import { selectAll } from '../html/select.ts'
import { Refusal } from '../model/limits.ts'
import { Message } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { misspellingsIn } from './missed-annotations.ts'
import type { Attachment, ExtractOptions } from './options.ts'
import { type Annotation, annotationOn, type PageScan } from './scan.ts'

export interface AnnotatorOptions extends ExtractOptions {
  /** Runs this expression in place of the page's own, on each element that `select` matches, or on `body`. */
  readonly only?: Omit<Attachment, 'pages'> | undefined
}

/** Whether a text can hold an annotation at all, or a misspelt one. */
export const mayHaveAnnotations = (text: string): boolean =>
  /parselet(?:\s*[=:：]|[\s;]+(?:#|\S*:))/i.test(text) || misspellingsIn(text).length > 0

/** Decides which expression runs on which element: the page's own, and those of the configuration. */
export class Annotator {
  private readonly attachments: readonly (Attachment & { appliesTo(url: string): boolean })[]
  private readonly replacesOwn: boolean

  constructor({ only, attach = [] }: AnnotatorOptions) {
    const given: readonly Attachment[] = only ? [only] : attach
    this.attachments = given.map((one) => ({ ...one, appliesTo: one.pages ? urlMatcher(one.pages) : () => true }))
    this.replacesOwn = only !== undefined
  }

  /** False only for a page that certainly has no data, and so need not be parsed. */
  concerns({ url, html }: Rendering): boolean {
    return this.attachesTo(url) || mayHaveAnnotations(html)
  }

  /** Whether the configuration gives an expression to the page. */
  attachesTo(url: string): boolean {
    return this.attachments.some(({ appliesTo }) => appliesTo(url))
  }

  /** The elements whose hidden entries the configuration asks for. */
  optedIn(tree: Root, url: string): Set<Element | Root> {
    const asking = this.attachments.filter(({ hidden, appliesTo }) => hidden && appliesTo(url))
    return new Set(asking.flatMap(({ select }): (Element | Root)[] => (select ? selectAll(select, tree) : [tree])))
  }

  /** In document order. An element is not given an expression that it already has. */
  annotationsOf(tree: Root, scan: PageScan, url: string): { annotations: Annotation[]; attached: number[] } {
    const annotations = this.replacesOwn ? [] : [...scan.annotations]
    const attached: number[] = []
    for (const [index, { appliesTo, select, parselet }] of this.attachments.entries()) {
      if (!appliesTo(url)) continue
      const elements = select === undefined ? [scan.body ?? bodyFor(tree)] : selectAll(select, tree)
      if (this.replacesOwn && elements.length === 0) {
        throw new Refusal(`Expected an element that \`${select}\` matches`, 'selector')
      }
      if (elements.length > 0) attached.push(index)
      const done = new Set(
        annotations.filter(({ expression }) => expression === parselet).map(({ element }) => element),
      )
      for (const element of elements) if (!done.has(element)) annotations.push(annotationOn(element, parselet))
    }
    return { annotations: annotations.sort((a, b) => a.range.start - b.range.start), attached }
  }
}

/** A fragment has no `body` of its own. */
const bodyFor = ({ children }: Root): Element =>
  newElement(
    'body',
    children.filter((node) => node.type !== 'doctype'),
  )

/** One warning for each entry of `attach` that ran nowhere. `pages` is the whole site, and `file` its configuration. */
export function unusedAttachments(
  attach: readonly Attachment[],
  pages: readonly Pick<Page, 'url' | 'attached'>[],
  file?: string,
): Message[] {
  const used = new Set(pages.flatMap(({ attached }) => attached ?? []))
  return attach.flatMap(({ pages: globs, select }, index) => {
    if (used.has(index)) return []
    const appliesTo = globs === undefined ? () => true : urlMatcher(globs)
    const page = pages.find(({ url }) => appliesTo(url))
    // Such a page could not be read, and has its own message.
    if (page ? select === undefined : globs === undefined) return []
    const reason = page
      ? `attach[${index}].select: Expected an element that \`${select}\` matches, but no page has one`
      : `attach[${index}].pages: Expected a page that \`${[globs].flat().join('`, `')}\` matches`
    const example = pages[0] && `Globs match URLs, such as ${pages[0].url}, not the names of source files.`
    const note = page ? `It was tried on ${page.url}, for example.` : example
    return new Message({ rule: 'unused-attach', severity: 'warning', reason, note, at: file })
  })
}
