// What `explain` shows, apart from how it is shown.

import type { Severity } from '../../model/message.ts'
import type { DataNode } from '../../model/node.ts'
import type { Range } from '../../model/origin.ts'
import { counted } from '../../model/wording.ts'

/** A stretch of a passage's text. Patterns passed over what is `unaccounted`; what is `left out` they never asked for. */
export interface Span extends Range {
  readonly kind: 'value' | 'unaccounted' | 'left out'
  readonly label: string
  /** The node's value, where that is not the text as written. */
  readonly value?: string | undefined
}

/** The place in a failed entry at which matching stopped, and what the node `label` wanted there. */
export interface Stop {
  readonly at: number
  readonly label: string
  readonly wanted: string
}

/** A sentence that stands beside a passage: a message, or why the text was left out. */
export interface Remark {
  readonly severity: Severity | 'reason'
  readonly text: string
  /** The rule of a message. */
  readonly rule?: string
}

/** An entry that was read or that failed, text that was left out for a reason, or other text between entries. */
export interface Passage {
  readonly kind: 'entry' | 'failed' | 'omitted' | 'between'
  readonly line: number
  readonly text: string
  readonly spans: readonly Span[]
  /** Values that are not in the text: a heading above, an attribute, a constant. */
  readonly elsewhere: readonly { readonly label: string; readonly value: string }[]
  readonly remarks: Remark[]
  readonly node?: DataNode
  readonly stop?: Stop
}

/** What one expression did with one element. */
export interface Explanation {
  readonly expression: string
  readonly file: string
  readonly line: number
  /** The failed entries, and then the other passages in the page's order. */
  readonly passages: readonly Passage[]
  /** The messages about the element as a whole. */
  readonly remarks: readonly Remark[]
}

/** The entry was read, but with a warning or a doubt. */
export const isDoubtful = ({ kind, remarks }: Passage): boolean => kind === 'entry' && remarks.some(addsToMarks)

/** "3 entries read (1 in doubt), 1 failed, 2 passages left out" */
export function tally({ passages }: Explanation): string {
  const count = (kind: Passage['kind']): number => passages.filter((passage) => passage.kind === kind).length
  const doubtful = passages.filter(isDoubtful).length
  return [
    `${counted(count('entry'), 'entry', 'entries')} read${doubtful ? ` (${doubtful} in doubt)` : ''}`,
    ...(count('failed') ? [`${count('failed')} failed`] : []),
    ...(count('omitted') ? [`${counted(count('omitted'), 'passage')} left out`] : []),
  ].join(', ')
}

/** Two kinds of message say no more than the marks under the text do. */
export const addsToMarks = ({ rule }: Remark): boolean => rule !== 'unused-text' && rule !== 'no-match'

const TITLES = { entry: 'entry', failed: 'FAILED', omitted: 'left out', between: 'between entries' }

export const titleOf = ({ kind, node }: Passage): string => node?.label ?? TITLES[kind]

const OPENINGS = { error: 'Error: ', warning: 'Warning: ', reason: '' }

export const sentenceOf = ({ severity, text }: Remark): string => OPENINGS[severity] + text
