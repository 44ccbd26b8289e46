// What `explain` shows, and how a page's nodes lead to the text that they were read from.

import type { TakenText } from '../../extract/trace.ts'
import { Ranges } from '../../html/range.ts'
import { type Scope, skipSpace, skipSpaceBack } from '../../html/scope.ts'
import { firstIndex } from '../../model/collections.ts'
import type { Severity } from '../../model/message.ts'
import type { Range } from '../../model/origin.ts'
import type { DataNode } from '../../model/page.ts'
import { counted } from '../../model/wording.ts'

/** A stretch of a passage's text. Patterns passed over what is `unaccounted`; what is `left out` they never asked for. */
export interface Span extends Range {
  readonly kind: 'value' | 'unaccounted' | 'left out'
  readonly label: string
  /** The node's value, where that is not the text as written. */
  readonly value?: string | undefined
}

/** The place in a failed entry at which matching stopped, and what the node `label` wanted there. */
interface Stop {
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

/** A value with the ranges of the page that gave it. */
export interface Field {
  readonly label: string
  readonly value: string
  readonly origins: readonly Range[]
}

const partsOf = (node: DataNode): DataNode[] => [...node.attributes, ...node.children]

/** Sorts nodes into entries, which are the innermost repeated nodes with parts, and the values around them. */
export function sortNodes(nodes: readonly DataNode[]): { entries: DataNode[]; others: DataNode[] } {
  const entries: DataNode[] = []
  const others: DataNode[] = []
  const visit = (node: DataNode): void => {
    const isList = !node.shape.kind && (node.shape.repeats ? holdsRecords(node) : holdsRepeats(node))
    if (!isList) (node.shape.repeats || node.shape.kind || nodes.includes(node) ? entries : others).push(node)
    else {
      others.push({ ...node, attributes: [], children: [] })
      for (const part of partsOf(node)) visit(part)
    }
  }
  for (const node of nodes) visit(node)
  return { entries, others }
}

const holdsRepeats = ({ shape }: Pick<DataNode, 'shape'>): boolean =>
  shape.fields.some((field) => field.repeats || holdsRepeats({ shape: field }))

const holdsRecords = ({ shape }: Pick<DataNode, 'shape'>): boolean =>
  shape.fields.some((field) => (field.repeats && field.fields.length > 1) || holdsRecords({ shape: field }))

/** Finds each value of a node and its parts. `taken` narrows a node's origin to the text that its `_val`s took. */
export function fieldFinder(taken: readonly TakenText[]): (node: DataNode) => Field[] {
  const sorted = taken.toSorted((a, b) => a.origin.start - b.origin.start)
  const originsOf = ({ label, origin }: DataNode): Range[] => {
    const from = firstIndex(0, sorted.length, (index) => (sorted[index] as TakenText).origin.start >= origin.start)
    const to = firstIndex(from, sorted.length, (index) => (sorted[index] as TakenText).origin.start >= origin.end)
    const inside = sorted.slice(from, to).filter((value) => value.origin.end <= origin.end)
    const own = inside.filter((value) => value.label.replace('@', '') === label || value.label === '_')
    const distinct = own.filter((value, index) => value.origin.start !== own[index - 1]?.origin.start)
    return distinct.length > 0 ? distinct.map((value) => value.origin) : [origin]
  }
  const fieldsOf = (node: DataNode): Field[] => {
    const label = node.shape.isAttribute ? `@${node.label}` : node.label
    const hasValue = node.value !== '' || node.shape.fields.length === 0
    return [
      ...(hasValue ? [{ label, value: node.value, origins: originsOf(node) }] : []),
      ...partsOf(node).flatMap(fieldsOf),
    ]
  }
  return fieldsOf
}

/** An annotated element's text, and the way there from the origins that the evaluator gives. */
export class ElementText {
  readonly text: string
  /** Where in the page each character of `text` stands. */
  readonly sources: Uint32Array
  /** The offsets of `text` that are not white space, in the page's order, which a parser may have changed. */
  private readonly order: Uint32Array

  constructor(scope: Scope, html: string) {
    const ranges = new Ranges(html)
    this.text = scope.text
    const sources = new Uint32Array(this.text.length)
    const order: number[] = []
    for (let at = 0; at < this.text.length; at = skipSpace(this.text, at + 1)) {
      sources[at] = ranges.ofText(scope, at, at + 1).start
      order.push(at)
    }
    this.sources = sources
    this.order = Uint32Array.from(order.sort((a, b) => (sources[a] as number) - (sources[b] as number)))
  }

  /** The part of `text` that a range of the page holds. An empty one lies where the next text begins. */
  rangeOf(origin: Range): Range {
    const [first, after] = [this.indexAt(origin.start), this.indexAt(origin.end)]
    const start = this.order[first] ?? this.text.length
    const end = after > first ? (this.order[after - 1] as number) + 1 : start
    return { start, end: Math.max(start, end) }
  }

  trimmed({ start, end }: Range): Range {
    const from = Math.min(skipSpace(this.text, start), end)
    return { start: from, end: skipSpaceBack(this.text, end, from) }
  }

  private indexAt(source: number): number {
    return firstIndex(0, this.order.length, (index) => (this.sources[this.order[index] as number] as number) >= source)
  }
}
