// Finds a page's annotations.
import { distance } from 'fastest-levenshtein'
import type { Element, Nodes, Root } from 'hast'
import { endOf, newElement, startOf } from '../html/elements.ts'
import { selectAll } from '../html/select.ts'
import { urlMatcher } from '../html/url.ts'
import { Refusal } from '../model/limits.ts'
import { Message } from '../model/message.ts'
import type { Range, Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import type { Attachment, ExtractOptions } from './options.ts'
import { type Annotation, annotationOn, OPENING, type PageScan } from './scan.ts'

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

// An annotation that is never run loses its whole list, and every check of that list then passes. This finds those
// that are misspelt, and those that a Markdown pipeline left out of the tree.

const NAME = 'parselet'
/** The end of a word that may be `parselet` with a slip, before an expression or before `-ignore` or `-hidden`. */
const NEAR_NAME =
  /(?:par[a-z]{3,6}|let)(?=(-[a-z]{4,8})(?=[\s=/>])|\s*([=:：＝]|(?=["']))\s*["'“]?\s*(?:#[a-z]|[^\s"'<>:]*:\s*[/_#]))/gi
/** The start of that word: `prase` in `praselet`, and `parse ` in `parse let`. */
const WORD_START = /(?:parse[ _-]|[a-z]*)$/i
const SUFFIXES = ['-ignore', '-hidden']
/** What stands before the name in a tag (`<ul class="a" `), and in a comment (`<!-- `). */
const IN_TAG = /<[a-z][^<>]*[\s"'](?:data[-_])?$/i
const IN_COMMENT = /(?:<!--|\{\/\*)[\s*-]*$/
/** A comment's opening that an editor or a slip has spoilt: `<!— `, `<! -- `, `<-- `, `<!- `. */
const IN_BROKEN_COMMENT = /(?:<|&lt;)(?!!--)(?:!\s*[-–—]+|[-–—]{1,3}|!)\s*$/
const LONGEST_OPENING = 400

/** A near miss, and the spelling that would work. */
interface Misspelling extends Range {
  readonly wanted: string
}

/** Every word in a tag or at the start of a comment that was probably meant as an annotation, but is none. */
function misspellingsIn(text: string): Misspelling[] {
  const found: Misspelling[] = []
  for (const { 0: tail, 1: suffix = '', 2: sign, index } of text.matchAll(NEAR_NAME)) {
    const head = WORD_START.exec(text.slice(Math.max(0, index - NAME.length), index))?.[0] ?? ''
    const word = (head + tail + suffix).toLowerCase()
    const wanted = (suffix ? SUFFIXES : ['']).map((end) => NAME + end).find((name) => distance(word, name) <= 2)
    if (!wanted) continue
    const start = index - head.length
    const near = text.slice(Math.max(0, start - LONGEST_OPENING), start)
    const before = near.slice(Math.max(0, near.lastIndexOf('<')))
    const isComment = IN_COMMENT.test(before)
    const range = { start, end: start + word.length }
    const tag = IN_TAG.exec(before)?.[0]
    // `class="a parselet="…"` lacks a quote, and `data_parselet` and `parselet: "…"` are no attributes of ours.
    const isSpoilt =
      tag !== undefined && (sign !== '=' || tag.endsWith('_') || /=\s*"[^"=]*\s$/.test(tag.replace(/=\s*"[^"]*"/g, '')))
    if (word !== wanted && (isComment || tag)) found.push({ ...range, wanted })
    else if (!suffix && !isComment && IN_BROKEN_COMMENT.test(before))
      found.push({ ...range, wanted: '<!-- parselet: … -->' })
    else if (!suffix && isSpoilt) found.push({ ...range, wanted: 'parselet="…"' })
  }
  return found
}

/** An annotating comment, any other comment, or a tag with an annotation. */
const MENTION = new RegExp(String.raw`(<!--${OPENING})|<!--.*?-->|(<[a-z][^<>]*\s(?:data-)?parselet\s*=)`, 'gis')

const UNPARSED =
  'Expected this HTML to be parsed. Give remark-rehype `allowDangerousHtml: true`, and use rehype-raw after it.'

/** One message for each misspelt annotation of an HTML page. */
export const misspeltAnnotations = (rendering: Rendering): Message[] =>
  misspellingsIn(rendering.html).map((misspelling) => messageOf(misspelling, rendering))

/** The same for a tree made from Markdown, and for the annotations in HTML that remark-rehype drops or leaves unparsed. */
export function missedInMarkdown(tree: Root, rendering: Rendering, reached: readonly Annotation[]): Message[] {
  const accounted = [...reached.map(({ range }) => range), ...shownText(tree)]
  const isMissed = (mention: Range): boolean =>
    !accounted.some(({ start, end }) => start <= mention.start && mention.start < end)
  const unparsed = [...rendering.html.matchAll(MENTION)]
    .filter(([, comment, tag]) => comment ?? tag)
    .map(({ index, 0: text }) => ({ start: index, end: index + text.length }))
    .filter(isMissed)
    .map((range) => new Message({ rule: 'unparsed-html', reason: UNPARSED, at: rendering.locate(range) }))
  const misspelt = misspellingsIn(rendering.html).filter(isMissed)
  return [...unparsed, ...misspelt.map((misspelling) => messageOf(misspelling, rendering))]
}

function messageOf({ start, end, wanted }: Misspelling, rendering: Rendering): Message {
  const reason = `This \`${rendering.html.slice(start, end)}\` is not read, and does nothing. Did you mean \`${wanted}\`?`
  return new Message({ rule: 'misspelt-annotation', severity: 'warning', reason, at: rendering.locate({ start, end }) })
}

/** The text and code that the page shows, where an annotation is only an example. */
function shownText(node: Nodes): Range[] {
  if (node.type === 'text' || (node.type === 'element' && node.tagName === 'code')) {
    return [{ start: startOf(node) ?? 0, end: endOf(node) ?? 0 }]
  }
  return 'children' in node ? node.children.flatMap(shownText) : []
}
