import type { Element, Root } from 'hast'
import { type Box, revealBoxes } from '../html/hidden.ts'
import { hasMarkdownList, isMarkdown, joinLists } from '../html/markdown.ts'
import { withoutJsx } from '../html/mdx.ts'
import { Scope } from '../html/scope.ts'
import { resolveUrl } from '../html/url.ts'
import { caret, ExpressionError } from '../language/scanner.ts'
import { mergeShapes } from '../language/syntax.ts'
import { Refusal } from '../model/limits.ts'
import { Message } from '../model/message.ts'
import { NOWHERE, placeOf, type Range, type Rendering } from '../model/origin.ts'
import type { DataNode, Page, Shape } from '../model/page.ts'
import { Annotator, type AnnotatorOptions, missedInMarkdown, misspeltAnnotations } from './annotator.ts'
import { type ContextMaker, contextsIn } from './context.ts'
import { Evaluator } from './evaluator.ts'
import { boxesInEntries, hiddenEntries, hiddenWarning } from './hidden-entries.ts'
import { Library } from './library.ts'
import { SlipFinder } from './lost-entries.ts'
import { NodeMaker } from './nodes.ts'
import { checkExtractOptions } from './options.ts'
import { type Outcome, type Problem, problemsOf } from './outcome.ts'
import { MatcherPool } from './pattern/matcher.ts'
import { type Annotation, PageScan } from './scan.ts'
import { type Trace, traceOf } from './trace.ts'

export interface ExtractorOptions extends AnnotatorOptions {
  /** Is told what the evaluator did with each annotated element. */
  readonly observe?: ((trace: Trace) => void) | undefined
}

/** A page, with what its host knows about it. */
export interface PageInput {
  readonly rendering: Rendering
  /** The attributes of `<page>`. */
  readonly attributes?: Readonly<Record<string, string>> | undefined
  readonly tags?: readonly string[] | undefined
  /** For a page that has neither a `<title>` nor a heading. */
  readonly title?: string | undefined
  /** The language that the front matter gives, for a page that does not declare one. */
  readonly lang?: string | undefined
  /** The folder that the site is served from, such as `/lab`. Links have it, and the page's `url` does not. */
  readonly basePath?: string | undefined
  /** Nothing will ask a node for its text or its origin, so those are not worked out. Messages still have places. */
  readonly valuesOnly?: boolean | undefined
}

export interface Extraction {
  readonly page: Page
  readonly messages: readonly Message[]
}

/** What came of one annotation: an outcome, or the message that says why it could not run. */
interface Result {
  readonly shapes: readonly Shape[]
  readonly outcome?: Outcome
  readonly error?: Message
}

/** One run of all the annotations of a page. */
interface Pass {
  readonly page: Page
  readonly scan: PageScan
  readonly boxes: readonly Box[]
  readonly results: readonly Result[]
  /** The annotated elements that were not read, since they are hidden. */
  readonly hidden: readonly Element[]
}

/** A page of which nothing is known but what its host says. */
export function pageWithoutData({ rendering, attributes = {}, tags = [], basePath = '' }: PageInput): Page {
  const { url } = rendering
  return { url, title: '', base: basePath + url, attributes, tags, data: [], shapes: [], rendering }
}

/** Runs the expressions of one site on its pages. */
export class Extractor {
  private readonly options: ExtractorOptions
  private readonly library: Library
  private readonly names: readonly string[]
  private readonly annotator: Annotator

  constructor(options: ExtractorOptions) {
    this.options = options
    this.library = new Library(options)
    this.names = options.names ?? []
    checkExtractOptions(options, this.library)
    this.annotator = new Annotator(options)
  }

  /** Reads one page. `markdown` is the source of a tree that may have lost its comments. The tree is not changed. */
  extract(given: Root, input: PageInput, markdown?: string): Extraction {
    const { rendering } = input
    try {
      const isFromMarkdown =
        markdown !== undefined || isMarkdown(rendering.file) || hasMarkdownList(given, rendering.html)
      const tree = isFromMarkdown ? joinLists(withoutJsx(given), rendering.html) : given
      const first = this.pass(tree, input, markdown)
      const withheld = boxesInEntries(
        first.boxes,
        first.results.flatMap(({ outcome }) => outcome ?? []),
      )
      const pass = withheld.size > 0 ? this.pass(tree, input, markdown, withheld) : first
      const finder = new SlipFinder(rendering, pass.scan, isFromMarkdown)
      const slips = pass.results.map(({ outcome }) => (outcome ? finder.slipsOf(outcome) : []))
      // Only the origins tell whether the text of a slip is in the data.
      if (input.valuesOnly && slips.some(({ length }) => length > 0))
        return this.extract(given, { ...input, valuesOnly: false }, markdown)
      const hidden = new Set(pass.hidden)
      const found = pass.results.flatMap(({ outcome, error }, index) => {
        if (!outcome) return error ?? []
        const [problems, entries] = [problemsOf(outcome, slips[index]), hiddenEntries(outcome)]
        for (const entry of entries) hidden.add(entry)
        this.options.observe?.(traceOf(outcome, problems, entries))
        return problems.map(messageOf)
      })
      const missed = markdown
        ? missedInMarkdown(tree, rendering, pass.scan.annotations)
        : misspeltAnnotations(rendering)
      return { page: pass.page, messages: [...missed, ...found, ...hiddenWarning(hidden, rendering)] }
    } catch (error) {
      return { page: pageWithoutData(input), messages: [messageFor(error, rendering, NOWHERE)] }
    }
  }

  /** Runs one expression on one element, for a caller that tries many on the same page. */
  run(
    annotation: Annotation,
    maker: NodeMaker,
    contextOf: ContextMaker,
  ): { nodes: readonly DataNode[]; messages: Message[] } {
    const { outcome, error } = this.evaluate(annotation, maker, contextOf)
    if (!outcome) return { nodes: [], messages: error ? [error] : [] }
    return { nodes: outcome.nodes, messages: problemsOf(outcome).map(messageOf) }
  }

  private pass(given: Root, input: PageInput, markdown: string | undefined, withheld?: ReadonlySet<Element>): Pass {
    const { url, attributes, tags, rendering, base: address } = pageWithoutData(input)
    const givenScan = new PageScan(given, markdown)
    const hasHidden = givenScan.hidden.size > 0
    const { tree, boxes } = hasHidden
      ? revealBoxes(given, { optedIn: this.annotator.optedIn(given, url), withheld })
      : { tree: given, boxes: [] }
    const scan = tree === given ? givenScan : new PageScan(tree, markdown)
    const base = scan.base ? resolveUrl(String(scan.base.properties.href), address) : address
    const heading = scan.title ?? scan.firstHeading
    const title = heading ? Scope.of(heading).value : (input.title ?? '')
    const isExplaining = this.options.observe !== undefined
    const contextOf = contextsIn(tree, base, this.names, { title, lang: scan.lang ?? input.lang, isExplaining })
    const maker = new NodeMaker(rendering, input.valuesOnly && !hasHidden)
    const { annotations, attached } = this.annotator.annotationsOf(tree, scan, url)
    const hidden = annotations.flatMap(({ element }) => (element && scan.hidden.has(element) ? element : []))
    const results = annotations.map((annotation) => this.evaluate(annotation, maker, contextOf, scan.hidden))
    const data = results.flatMap(({ outcome }) => outcome?.nodes ?? [])
    const shapes = mergeShapes(
      results.flatMap((result) => result.shapes),
      true,
    )
    return {
      page: { url, title, base, attributes, tags, data, shapes, attached, rendering },
      scan,
      boxes,
      results,
      hidden,
    }
  }

  private evaluate(
    annotation: Annotation,
    maker: NodeMaker,
    contextOf: ContextMaker,
    hidden?: ReadonlySet<Element>,
  ): Result {
    const { expression, element, range } = annotation
    let shapes: readonly Shape[] = []
    try {
      const compiled = this.library.compile(expression)
      shapes = compiled.shapes
      if (!element)
        throw new Refusal('Expected an element after this comment, for its expression to run on', 'no-element')
      if (hidden?.has(element)) return { shapes }
      const scope = Scope.of(element)
      const page = contextOf(element, scope)
      maker.startAt(range)
      const evaluator = new Evaluator(new MatcherPool(page, scope.text.length + scope.lastMark), maker)
      const nodes = evaluator.run(compiled.root, scope)
      const neverMatched = [...evaluator.optionals.values()].filter((failure) => failure !== null)
      return { shapes, outcome: { annotation, scope, nodes, notes: evaluator.notes, neverMatched, maker, page } }
    } catch (error) {
      return { shapes, error: messageFor(error, maker.rendering, range) }
    }
  }
}

const messageOf = ({ origin, rule, reason, note, severity }: Problem): Message =>
  new Message({ rule, reason, note, severity, at: placeOf(origin) })

/** The message for an expression or a page that cannot be run. Any other error is a fault of ours, and goes on up. */
export function messageFor(error: unknown, rendering: Rendering, range: Range): Message {
  if (error instanceof Refusal)
    return new Message({ rule: error.rule, reason: error.message, at: rendering.locate(error.range ?? range) })
  if (!(error instanceof ExpressionError)) throw error
  return new Message({
    rule: 'expression',
    reason: error.message,
    note: caret(error.span),
    at: rendering.locate(range),
  })
}
