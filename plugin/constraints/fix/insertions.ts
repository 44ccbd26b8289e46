import { groupBy } from '../../model/group.ts'
import { type Addition, itemOf } from './plan.ts'
import type { Contents } from './slot.ts'

export interface Insertion {
  readonly offset: number
  readonly text: string
}

/** The first wording of each addition, at its place. */
export function insertionsOf(additions: readonly Addition[]): Insertion[] {
  const bySlot = [...groupBy(additions, ({ slot }) => slot)]
  bySlot.sort(([a], [b]) => a.offset - b.offset || (a.rank ?? 0) - (b.rank ?? 0))
  const inOrder = bySlot.flatMap(([, here]) =>
    here.sort((a, b) => a.order.compare(itemOf(a.newcomer), itemOf(b.newcomer))),
  )
  const labels = new Map(
    [...groupBy(inOrder, ({ numbering }) => numbering)].flatMap(
      ([numbering, all]) => numbering?.labels(all.length).map((label, at) => [all[at], label] as const) ?? [],
    ),
  )
  const numbered = (addition: Addition): Contents => {
    const [first = '', ...rest] = addition.wordings[0]?.contents ?? []
    const label = labels.get(addition) ?? ''
    // Markdown would take "12. " for the start of another list.
    return [
      (addition.slot.syntaxes.includes('markdown') ? label.replace(/(?<=^\d+)(?=[.)] )/, '\\') : label) + first,
      ...rest,
    ]
  }
  return bySlot.map(([slot, here]) => ({ offset: slot.offset, text: slot.write(here.map(numbered)) }))
}
