import type { Element, Root } from 'hast'
import type { Surroundings } from '../../components/component.ts'
import { Extractor, type PageInput } from '../../extract/extractor.ts'
import type { ExtractOptions } from '../../extract/options.ts'
import { surroundingsIn } from '../../extract/surroundings.ts'
import { newElement } from '../../html/elements.ts'
import { Scope } from '../../html/scope.ts'
import { selectAll } from '../../html/select.ts'
import { memoised } from '../../model/lazy.ts'
import type { DataNode } from '../../model/node.ts'

/** What an expression read from an element. */
export interface Trial {
  readonly element: Element
  readonly expression: string
  readonly records: readonly DataNode[]
  readonly errors: number
  readonly warnings: number
}

const TRIED = 'parselet-trial'

/** Runs proposals with the real extractor, each on a tree of just its element, so that a page is parsed once. */
export class Trials {
  readonly surroundingsOf: (element: Element) => Surroundings
  private readonly input: PageInput
  private readonly bases: readonly Element[]
  private readonly extractorFor: (expression: string) => Extractor

  constructor(tree: Root, input: PageInput, { names = [] }: ExtractOptions) {
    this.input = input
    this.bases = selectAll('base', tree)
    this.surroundingsOf = surroundingsIn(tree, input.rendering.url, names)
    this.extractorFor = memoised(
      (parselet: string) => new Extractor({ names, only: { parselet, select: `.${TRIED}` } }),
    )
  }

  run(element: Element, expression: string): Trial {
    const around = this.surroundingsOf(element)
    const { lang } = around
    const heading = around.headingAbove(Scope.of([], element), { at: 0, nextMark: 0 })?.element
    const tried: Element = { ...element, properties: { ...element.properties, className: [TRIED], lang } }
    const tree: Root = {
      type: 'root',
      children: [newElement('html', [...this.bases, ...(heading ? [heading] : []), tried])],
    }
    const { page, messages } = this.extractorFor(expression).extract(tree, this.input)
    const errors = messages.filter(({ fatal }) => fatal).length
    return { element, expression, records: page.data[0]?.children ?? [], errors, warnings: messages.length - errors }
  }

  /** The first proposal that reads something without an error. */
  firstOf(element: Element, proposals: readonly string[]): Trial | undefined {
    for (const expression of proposals) {
      const trial = this.run(element, expression)
      if (trial.errors === 0 && trial.records.length > 0) return trial
    }
    return undefined
  }
}
