import type { Element, Root } from 'hast'
import { Scope } from '../html/scope.ts'
import { resolveUrl } from '../html/url.ts'
import { caret, ExpressionError } from '../language/error.ts'
import { mergeShapes } from '../language/shape.ts'
import { Refusal } from '../model/limits.ts'
import { Message } from '../model/message.ts'
import type { DataNode, Shape } from '../model/node.ts'
import { NOWHERE, type Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { Annotator, type AnnotatorOptions } from './annotator.ts'
import { contextsIn, type ElementContext } from './context.ts'
import { Evaluator } from './evaluator.ts'
import { Library } from './library.ts'
import { NodeMaker } from './nodes.ts'
import { checkExtractOptions } from './options.ts'
import { messagesOf } from './outcome.ts'
import { type Annotation, Survey } from './survey.ts'
import { type Trace, traceOf } from './trace.ts'
import { unreachedAnnotations } from './unreached.ts'
import { MatcherPool } from './workshop.ts'

export interface ExtractorOptions extends AnnotatorOptions {
  /** Is told what the evaluator did with each annotated element. */
  readonly observe?: ((trace: Trace) => void) | undefined
}

export interface PageInput {
  readonly rendering: Rendering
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

export interface ElementResult {
  readonly nodes: readonly DataNode[]
  readonly shapes: readonly Shape[]
  readonly messages: readonly Message[]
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

  /** `markdown` is the source of a tree that may have lost its comments. */
  extract(tree: Root, input: PageInput, markdown?: string): Extraction {
    const { rendering } = input
    try {
      const survey = new Survey(tree, markdown)
      const address = (input.basePath ?? '') + rendering.url
      const base = survey.base ? resolveUrl(String(survey.base.properties.href), address) : address
      const heading = survey.title ?? survey.firstHeading
      const title = heading ? Scope.of(heading).value : (input.title ?? '')
      const contextOf = contextsIn(tree, base, this.names, {
        title,
        lang: survey.lang ?? input.lang,
        isExplaining: this.options.observe !== undefined,
      })
      const maker = new NodeMaker(rendering, input.valuesOnly)
      const { annotations, attached } = this.annotator.annotationsOf(tree, survey, rendering.url)
      const results = annotations.map((annotation) => this.run(annotation, maker, contextOf))
      const shapes = mergeShapes(
        results.flatMap((result) => result.shapes),
        true,
      )
      // Field by field, here and on a page's way in, since V8 is slow to spread an object and then add to it.
      const { url, attributes, tags } = pageWithoutData(input)
      const page = {
        url,
        title,
        base,
        attributes,
        tags,
        data: results.flatMap(({ nodes }) => nodes),
        shapes,
        attached,
        rendering,
      }
      const lost = markdown ? unreachedAnnotations(tree, rendering, survey.annotations) : []
      return { page, messages: [...lost, ...results.flatMap(({ messages }) => messages)] }
    } catch (error) {
      return { page: pageWithoutData(input), messages: [messageFor(error, rendering, NOWHERE)] }
    }
  }

  /** One expression on one element. */
  run(
    annotation: Annotation,
    maker: NodeMaker,
    contextOf: (element: Element, content: Scope) => ElementContext,
  ): ElementResult {
    const { expression, element, range } = annotation
    let shapes: readonly Shape[] = []
    try {
      const compiled = this.library.compile(expression)
      shapes = compiled.shapes
      if (!element)
        throw new Refusal('Expected an element after this comment, for its expression to run on', 'no-element')
      const scope = Scope.of(element)
      const page = contextOf(element, scope)
      maker.startAt(range)
      const workshop = new MatcherPool(page, scope.text.length + scope.lastMark)
      const evaluator = new Evaluator(workshop, maker, this.options.observe !== undefined)
      const nodes = evaluator.run(compiled.root, scope)
      for (const { about, rule, reason } of page.remarks)
        if (rule) evaluator.notes.push({ type: 'doubt', about, rule, reason, severity: 'warning' })
      const neverMatched = [...evaluator.optionals.values()].filter((failure) => failure !== null)
      const outcome = { scope, nodes, notes: evaluator.notes, neverMatched, maker, page }
      this.options.observe?.(traceOf(expression, outcome))
      return { nodes, shapes, messages: messagesOf(outcome) }
    } catch (error) {
      return { nodes: [], shapes, messages: [messageFor(error, maker.rendering, range)] }
    }
  }
}

/** The message for an expression or a page that cannot be run. Any other error is a fault of ours, and goes on up. */
export function messageFor(error: unknown, rendering: Rendering, range: Annotation['range']): Message {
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
