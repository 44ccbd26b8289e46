import type { PageContext } from '../components/component.ts'
import type { Scope } from '../html/scope.ts'
import { hasLetterOrDigit } from '../model/characters.ts'
import { Message, type MessageFields } from '../model/message.ts'
import type { DataNode } from '../model/node.ts'
import { type Origin, placeOf } from '../model/origin.ts'
import { counted, quote } from '../model/wording.ts'
import { explain } from './explanation.ts'
import type { NodeMaker } from './nodes.ts'
import type { Failure, Note } from './notes.ts'
import { demandFrom } from './pattern/program.ts'

/** All that came of running an expression on one element. */
export interface Outcome {
  readonly scope: Scope
  readonly nodes: readonly DataNode[]
  readonly notes: readonly Note[]
  /** How each optional node that never matched first failed. */
  readonly neverMatched: readonly Failure[]
  readonly maker: NodeMaker
  readonly page: PageContext
}

export const notesOf = <Type extends Note['type']>({ notes }: Outcome, type: Type): (Note & { type: Type })[] =>
  notes.filter((note): note is Note & { type: Type } => note.type === type)

export function messagesOf(outcome: Outcome): Message[] {
  const found = [failures, doubts, unaccountedText, unreadInnerLists, unknownHeaders].flatMap((pass) => pass(outcome))
  return found.length > 0 ? found : noValue(outcome)
}

const warning = (origin: Origin, fields: MessageFields): Message =>
  new Message({ ...fields, severity: 'warning', at: placeOf(origin) })

function failures(outcome: Outcome): Message[] {
  return notesOf(outcome, 'failure').map(({ entry, failure }) => {
    const { reason, note } = explain(failure, entry.text, outcome.page)
    const rule = failure.problem ? 'ambiguous' : 'no-match'
    return new Message({ rule, reason, note, at: placeOf(outcome.maker.originOf(entry)) })
  })
}

function doubts(outcome: Outcome): Message[] {
  return notesOf(outcome, 'doubt').map(
    ({ about, rule, reason, severity }) =>
      new Message({ rule, reason, severity, at: placeOf(outcome.maker.originOf(about)) }),
  )
}

function unaccountedText(outcome: Outcome): Message[] {
  const notes = notesOf(outcome, 'unaccounted')
  const [first] = notes
  if (!first) return []
  const { scope, start, end } = first
  const others = notes.length > 1 ? ` (${counted(notes.length, 'place')} in this element)` : ''
  const reason = `No node takes ${quote(scope.text.slice(start, end))} in ${quote(scope.text)}${others}`
  const note = 'Add a node for it, or `_:#v` to leave it out on purpose.'
  return [
    warning(outcome.maker.originIn(scope, { start, end, content: undefined }), { rule: 'unused-text', reason, note }),
  ]
}

function unreadInnerLists(outcome: Outcome): Message[] {
  const notes = notesOf(outcome, 'innerList')
  const [first] = notes
  if (!first) return []
  const reason = `No node takes the items of ${counted(notes.length, 'inner list')}, such as ${quote(first.item.text)}`
  const note = 'Add `{item:_val(#li)}` for them, or use `#entry` in place of `#li`.'
  return [warning(outcome.maker.originOf(first.item), { rule: 'unused-inner-list', reason, note })]
}

function unknownHeaders({ neverMatched, page, maker, scope }: Outcome): Message[] {
  return neverMatched.flatMap((failure) => {
    const instruction = demandFrom(failure.program, failure.step)
    if (instruction.op !== 'lookup' || !instruction.component.advise) return []
    const { reason, note } = explain(failure, failure.position.scope.text, page)
    return warning(maker.originOf(scope), { rule: 'unknown-header', reason, note })
  })
}

const hasValue = (node: DataNode): boolean =>
  node.value !== '' || node.attributes.some(hasValue) || node.children.some(hasValue)

function noValue({ scope, nodes, maker }: Outcome): Message[] {
  if (nodes.some(hasValue)) return []
  if (scope.element?.tagName === 'p' && scope.isBlank) {
    const note = 'A `<p>` ends where a list, a table or another block begins. Annotate that, or a `<div>` around it.'
    return [warning(maker.originOf(scope), { rule: 'no-value', reason: 'The annotated paragraph is empty', note })]
  }
  if (!hasLetterOrDigit(scope.text)) return []
  const reason = `The expression takes no value from ${quote(scope.text)}`
  const note = 'A node gets its value from `_val(…)`, as in `item:_val(#li)`. `parselet explain` shows what matched.'
  return [warning(maker.originOf(scope), { rule: 'no-value', reason, note })]
}
