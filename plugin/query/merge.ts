// The records of a query's result, which remember the copies that `distinct` merged and the query's `style`.
import { fullestFirst, mergedNode, stagesOf } from '../identity/merging.ts'
import type { DataNode, Page } from '../model/page.ts'
import { ELEMENT, View } from './view.ts'

/** It stands in the place of the copy that was kept. */
class ResultView extends View {
  readonly kept: View
  readonly copies: readonly View[]
  readonly style: string | undefined

  constructor(kept: View, node: DataNode, copies: readonly View[], style: string | undefined) {
    super(kept.nodeType, node, kept.parentNode, kept.index, kept.home, kept.depth)
    this.kept = keptCopyOf(kept)
    this.copies = copies
    this.style = style
  }

  override get pages(): readonly Page[] {
    return [...new Set(this.copies.map(({ page }) => page))]
  }
}

/** Whether a view says more than the site's own view of that place. */
export const isResult = (record: View): boolean => record instanceof ResultView

/** The records that a record was merged from, by URL. A record that was not merged is its own only copy. */
export const copiesOf = (record: View): readonly View[] => (record instanceof ResultView ? record.copies : [record])

/** The copy that stands for the others, as it is on its page. */
export const keptCopyOf = (record: View): View => (record instanceof ResultView ? record.kept : record)

/** The `style` of the query that gave a record. */
export const styleOf = (record: View): string | undefined => (record instanceof ResultView ? record.style : undefined)

export const withStyle = (record: View, style: string): View =>
  new ResultView(record, record.node, copiesOf(record), style)

/** How to choose the copy that is kept. A published paper always comes before its preprint. */
export interface Preference {
  /** The place of a page among the globs of `prefer`. */
  rankOf(page: Page): number
  /** Whether the fuller copy wins a tie. Otherwise the first does. */
  readonly fullest: boolean
}

/** One record for several copies. */
export function merged(copies: readonly [View, ...View[]], { rankOf, fullest }: Preference): View {
  if (copies.length === 1) return copies[0]
  const stages = stagesOf(copies.map(({ node }) => node))
  const [kept, ...others] = copies
    .map((view, at) => ({ view, stage: stages[at] as number, rank: rankOf(view.page) }))
    .sort((a, b) => a.stage - b.stage || a.rank - b.rank || (fullest ? fullestFirst(a.view.node, b.view.node) : 0))
    .map(({ view }) => view) as [View, ...View[]]
  const node =
    kept.nodeType === ELEMENT
      ? mergedNode(
          kept.node,
          others.map((other) => other.node),
        )
      : kept.node
  return new ResultView(kept, node, copies.flatMap(copiesOf), styleOf(kept))
}
