import type { Element } from 'hast'
import { Scope } from '../html/scope.ts'
import type { Origin } from '../model/origin.ts'
import type { DataNode } from '../model/page.ts'
import type { Note } from './frame.ts'
import { failedText, notesOf, type Outcome, type Problem, wordingOf } from './outcome.ts'

/** The text that gave a value to the node with this label. */
export interface TakenText {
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
  /** The text that had given values by then. */
  readonly values: readonly TakenText[]
}

/** Text that is in no record, and why. */
export interface Omission {
  readonly origin: Origin
  /** Completes "Left out: …". */
  readonly reason: string
  /** It is an entry that should have given a record. */
  readonly isFailure?: boolean | undefined
  /** The text of a hidden entry, which the element's own text lacks. */
  readonly hiddenText?: string
}

/** What the evaluator did with one annotated element, for showing to its author. */
export interface Trace {
  readonly expression: string
  /** The element's text, as the expression saw it. */
  readonly scope: Scope
  readonly origin: Origin
  readonly nodes: readonly DataNode[]
  readonly values: readonly TakenText[]
  /** Text that patterns passed over or left behind. */
  readonly unaccounted: readonly Origin[]
  readonly failures: readonly FailedEntry[]
  readonly omissions: readonly Omission[]
  readonly problems: readonly Problem[]
}

/** `hidden` are the entries that were left out because the page hides them. */
export function traceOf(outcome: Outcome, problems: readonly Problem[], hidden: readonly Element[]): Trace {
  const { annotation, scope, nodes, maker, page } = outcome
  const valuesAmong = (notes: readonly Note[]): TakenText[] =>
    notes.flatMap((note) =>
      note.type === 'value' ? { label: note.label, origin: maker.originIn(note.scope, note.extent) } : [],
    )
  const failures = notesOf(outcome, 'failure').map(({ entry, failure, before }) => ({
    origin: maker.originOf(failedText(entry, failure, outcome)),
    stoppedAt: maker.originIn(failure.position.scope, { start: failure.at, end: failure.at, content: undefined }),
    label: failure.label,
    wanted: wordingOf(failure, entry.text, page).wanted,
    values: valuesAmong(before),
  }))
  const omissions: Omission[] = [
    ...page.remarks.flatMap(({ about, rule, reason, isFailure }) =>
      rule ? [] : { origin: maker.originOf(about), reason, isFailure },
    ),
    ...notesOf(outcome, 'skipped').map(({ entry, failure }) => ({
      origin: maker.originOf(entry),
      reason: `\`${failure.label}\` needs ${wordingOf(failure, entry.text, page).wanted}, and \`?\` lets the entry go`,
    })),
    ...hidden
      .map((element) => Scope.of(element))
      .map((entry) => ({ origin: maker.originOf(entry), reason: 'the page hides it', hiddenText: entry.text })),
  ]
  return {
    expression: annotation.expression,
    scope,
    origin: maker.originOf(scope),
    nodes,
    values: valuesAmong(outcome.notes),
    unaccounted: notesOf(outcome, 'unaccounted').map((note) =>
      maker.originIn(note.scope, { ...note, content: undefined }),
    ),
    failures,
    omissions,
    problems,
  }
}
