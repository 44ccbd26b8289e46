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

export interface Stop {
  readonly at: number
  readonly label: string
  readonly wanted: string
  readonly reason: string
}

/** An entry, or text between entries. */
export interface Passage {
  readonly kind: 'entry' | 'failed' | 'between'
  readonly line: number
  readonly text: string
  readonly spans: readonly Span[]
  /** Values that are not in the text: a heading above, an attribute, a constant. */
  readonly elsewhere: readonly { readonly label: string; readonly value: string }[]
  readonly node?: DataNode
  readonly stop?: Stop
}

/** What one expression did with one element. */
export interface Explanation {
  readonly expression: string
  readonly file: string
  readonly line: number
  readonly passages: readonly Passage[]
}

/** "3 entries read, 1 failed" */
export function tally({ passages }: Explanation): string {
  const count = (kind: Passage['kind']): number => passages.filter((passage) => passage.kind === kind).length
  return `${counted(count('entry'), 'entry', 'entries')} read${count('failed') ? `, ${count('failed')} failed` : ''}`
}

export const titleOf = ({ kind, node }: Passage): string =>
  node?.label ?? (kind === 'failed' ? 'FAILED' : 'between entries')
