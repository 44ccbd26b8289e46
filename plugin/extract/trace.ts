import type { DataNode } from '../model/node.ts'
import type { Origin } from '../model/origin.ts'
import { explain } from './explanation.ts'
import type { Note } from './notes.ts'
import { notesOf, type Outcome } from './outcome.ts'

export interface Labelled {
  readonly label: string
  readonly origin: Origin
}

export interface FailedEntry {
  readonly origin: Origin
  /** An empty range: where matching stopped. */
  readonly stoppedAt: Origin
  readonly label: string
  /** What it wanted there, such as "a date". */
  readonly wanted: string
  readonly reason: string
  /** The text that had given values by then. */
  readonly values: readonly Labelled[]
}

/** What the evaluator did with one annotated element, for showing to its author. */
export interface Trace {
  readonly expression: string
  readonly origin: Origin
  readonly nodes: readonly DataNode[]
  /** Each round of a repetition that matched, inner rounds before the round that they are in. */
  readonly entries: readonly Labelled[]
  /** The text that gave each value. */
  readonly values: readonly Labelled[]
  /** Text that patterns passed over or left behind. */
  readonly unaccounted: readonly Origin[]
  readonly failures: readonly FailedEntry[]
}

export function traceOf(expression: string, outcome: Outcome): Trace {
  const { maker, page } = outcome
  const valuesAmong = (notes: readonly Note[]): Labelled[] =>
    notes.flatMap((note) =>
      note.type === 'value' ? { label: note.label, origin: maker.originIn(note.scope, note.extent) } : [],
    )
  return {
    expression,
    origin: maker.originOf(outcome.scope),
    nodes: outcome.nodes,
    entries: notesOf(outcome, 'entry').map(({ label, scope }) => ({ label, origin: maker.originOf(scope) })),
    values: valuesAmong(outcome.notes),
    unaccounted: notesOf(outcome, 'unaccounted').map((note) =>
      maker.originIn(note.scope, { ...note, content: undefined }),
    ),
    failures: notesOf(outcome, 'failure').map(({ entry, failure, before }) => {
      const { wanted, reason } = explain(failure, entry.text, page)
      const stoppedAt = maker.originIn(failure.position.scope, {
        start: failure.at,
        end: failure.at,
        content: undefined,
      })
      return {
        origin: maker.originOf(entry),
        stoppedAt,
        label: failure.label,
        wanted,
        reason,
        values: valuesAmong(before),
      }
    }),
  }
}
