import type { Element, Root } from 'hast'
import { contextsIn, type ElementContext } from '../../extract/context.ts'
import { Extractor, type PageInput } from '../../extract/extractor.ts'
import { NodeMaker } from '../../extract/nodes.ts'
import type { ExtractOptions } from '../../extract/options.ts'
import type { Scope } from '../../html/scope.ts'
import { kept } from '../../model/lazy.ts'
import type { Message } from '../../model/message.ts'
import { NOWHERE } from '../../model/origin.ts'
import type { DataNode } from '../../model/page.ts'

/** What an expression read from an element. */
export interface Trial {
  readonly element: Element
  readonly expression: string
  readonly records: readonly DataNode[]
  readonly messages: readonly Message[]
}

/** Runs proposals on the elements of one page, with the real extractor. */
export class Trials {
  readonly contextOf: (element: Element, content?: Scope) => ElementContext
  private readonly extractor: Extractor
  private readonly maker: NodeMaker
  /** A site may have given `#people` or `#date` a meaning of its own, so no proposal uses its names. */
  private readonly siteNames: ReadonlySet<string>
  /** The trials so far, by element and expression. */
  private readonly tried = new Map<Element, Map<string, Trial>>()

  constructor(tree: Root, { rendering, title, lang }: PageInput, options: ExtractOptions) {
    const { names = [], patterns, expressions } = options
    this.siteNames = new Set(Object.keys({ ...patterns, ...expressions }))
    this.contextOf = contextsIn(tree, rendering.url, names, { title, lang })
    this.extractor = new Extractor({ names })
    this.maker = new NodeMaker(rendering)
  }

  /** The first proposal that reads something, with no error but for a few values that the page leaves unclear. */
  firstOf(element: Element, proposals: readonly string[]): Trial | undefined {
    for (const expression of proposals) {
      if (expression.match(/(?<=#)[a-z-]+/g)?.some((name) => this.siteNames.has(name))) continue
      const trial = this.trialOf(element, expression)
      const { records, messages } = trial
      const errors = messages.filter(({ fatal }) => fatal)
      if (records.length > errors.length && errors.every(({ ruleId }) => ruleId === 'ambiguous')) return trial
    }
    return undefined
  }

  /** How many records `#publications` would read from an element. */
  countWorks(element: Element): number {
    return this.trialOf(element, 'papers:/{paper:#publication}').records.length
  }

  private trialOf(element: Element, expression: string): Trial {
    const tried = kept(this.tried, element, () => new Map<string, Trial>())
    return kept(tried, expression, () => {
      const annotation = { expression, element, range: NOWHERE }
      const { nodes, messages } = this.extractor.run(annotation, this.maker, this.contextOf)
      return { element, expression, records: nodes[0]?.children ?? [], messages }
    })
  }
}
