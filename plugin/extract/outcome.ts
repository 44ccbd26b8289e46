// Turns what the evaluator noted about one annotated element into problems, each with its place and its wording.

import type { PageContext } from '../components/component.ts'
import { type Scope, skipSpace } from '../html/scope.ts'
import { caret, textOf } from '../language/scanner.ts'
import { hasLetterOrDigit } from '../model/characters.ts'
import { firstIndex } from '../model/collections.ts'
import type { Severity } from '../model/message.ts'
import type { Origin, Range } from '../model/origin.ts'
import type { DataNode } from '../model/page.ts'
import { counted, quote } from '../model/wording.ts'
import type { ElementContext } from './context.ts'
import type { Failure, Note } from './frame.ts'
import type { NodeMaker } from './nodes.ts'
import { expectedAt, type Instruction } from './pattern/program.ts'
import type { Annotation } from './scan.ts'

/** All that came of running an expression on one element. */
export interface Outcome {
  readonly annotation: Annotation
  readonly scope: Scope
  readonly nodes: readonly DataNode[]
  readonly notes: readonly Note[]
  /** How each optional node that never matched first failed. */
  readonly neverMatched: readonly Failure[]
  readonly maker: NodeMaker
  readonly page: ElementContext
}

/** A message before its line is known, which takes the source map. */
export interface Problem {
  readonly origin: Origin
  readonly severity: Severity
  readonly rule: string
  readonly reason: string
  readonly note?: string
}

/** Markup that was probably meant as an entry. */
export interface Slip {
  readonly range: Range
  readonly reason: string
  readonly note: string
  /** The inner list or table that it belongs to. The slip matters only if that gave data. */
  readonly list?: Range | undefined
  /** It matters even if its text is in the data, since it is then in the wrong entry. */
  readonly isMisread?: boolean
}

/** An entry longer than this is a section or a whole page, and a message points at one of its lines. */
const LONGEST_ENTRY = 500

export const notesOf = <Type extends Note['type']>({ notes }: Outcome, type: Type): (Note & { type: Type })[] =>
  notes.filter((note): note is Note & { type: Type } => note.type === type)

/** Everything that the author should be told about one annotated element. */
export function problemsOf(outcome: Outcome, slips: readonly Slip[] = []): Problem[] {
  outcome.maker.startAt(outcome.annotation.range)
  const found = [failures, doubts, unaccountedText, unreadInnerLists, unknownHeaders].flatMap((pass) => pass(outcome))
  return [...(found.length > 0 ? found : noValue(outcome)), ...lostEntries(outcome, slips)]
}

const warning = (origin: Origin, rule: string, reason: string, note: string): Problem => ({
  origin,
  severity: 'warning',
  rule,
  reason,
  note,
})

function failures(outcome: Outcome): Problem[] {
  return notesOf(outcome, 'failure').map(({ entry, failure }) => {
    const text = failedText(entry, failure, outcome)
    const { reason, note } = wordingOf(failure, text.text, outcome.page)
    const rule = failure.problem ? 'ambiguous' : 'no-match'
    return { origin: outcome.maker.originOf(text), severity: 'error', rule, reason, note }
  })
}

/** The text to point at for a failure: its entry, or where that is large, the part or the line at which it happened. */
export function failedText(entry: Scope, failure: Failure, outcome: Outcome): Scope {
  const isLarge = (scope: Scope): boolean =>
    scope.text.split('\n', 3).length > 2 && (scope === outcome.scope || scope.text.length > LONGEST_ENTRY)
  const { position, problem, passedOver } = failure
  const { scope } = position
  if (!isLarge(entry)) return entry
  if (!isLarge(scope)) return scope
  const at = problem ? failure.at : position.at + Math.max(0, passedOver?.search(/[\p{L}\p{N}]/u) ?? 0)
  // Nothing was found anywhere, so no line is more to blame than another.
  if (at === 0 && !problem && !passedOver) return entry
  const end = scope.text.indexOf('\n', at)
  return scope.slice(skipSpace(scope.text, scope.text.lastIndexOf('\n', at - 1) + 1), end < 0 ? scope.text.length : end)
}

function doubts(outcome: Outcome): Problem[] {
  const warnings = outcome.page.remarks.flatMap(({ about, rule, reason }) =>
    rule ? { about, rule, reason, severity: 'warning' as const } : [],
  )
  const problems = [...notesOf(outcome, 'doubt'), ...warnings].map(({ about, rule, reason, severity }) => ({
    origin: outcome.maker.originOf(about),
    severity,
    rule,
    reason,
  }))
  // A component that is tried twice on the same text says the same twice.
  return [...new Map(problems.map((problem) => [`${problem.origin.start} ${problem.reason}`, problem])).values()]
}

function unaccountedText(outcome: Outcome): Problem[] {
  const notes = notesOf(outcome, 'unaccounted')
  const [first] = notes
  if (!first) return []
  const { scope, start, end } = first
  const others = notes.length > 1 ? ` (${counted(notes.length, 'place')} in this element)` : ''
  const reason = `No node takes ${quote(scope.text.slice(start, end))} in ${quote(scope.text)}${others}`
  const origin = outcome.maker.originIn(scope, { start, end, content: undefined })
  return [warning(origin, 'unused-text', reason, 'Add a node for it, or `_:#v` to leave it out on purpose.')]
}

function unreadInnerLists(outcome: Outcome): Problem[] {
  const notes = notesOf(outcome, 'innerList')
  const [first] = notes
  if (!first) return []
  const reason = `No node takes the items of ${counted(notes.length, 'inner list')}, such as ${quote(first.item.text)}`
  const note = 'Add `{item:_val(#li)}` for them, or use `#entry` in place of `#li`.'
  return [warning(outcome.maker.originOf(first.item), 'unused-inner-list', reason, note)]
}

function unknownHeaders({ neverMatched, page, maker, scope }: Outcome): Problem[] {
  return neverMatched.flatMap((failure) => {
    const instruction = expectedAt(failure.program, failure.step)
    if (instruction.op !== 'lookup' || !instruction.component.advise) return []
    const { reason, note } = wordingOf(failure, failure.position.scope.text, page)
    const about = scope.element?.tagName === 'table' ? scope : failure.position.scope
    return warning(maker.originOf(about), 'unknown-header', reason, note)
  })
}

const hasValue = (node: DataNode): boolean =>
  node.value !== '' || node.attributes.some(hasValue) || node.children.some(hasValue)

function noValue({ scope, nodes, maker }: Outcome): Problem[] {
  if (nodes.some(hasValue)) return []
  if (scope.element?.tagName === 'p' && scope.isBlank) {
    const note = 'A `<p>` ends where a list, a table or another block begins. Annotate that, or a `<div>` around it.'
    return [warning(maker.originOf(scope), 'no-value', 'The annotated paragraph is empty', note)]
  }
  if (!hasLetterOrDigit(scope.text)) return []
  const note = 'A node gets its value from `_val(…)`, as in `item:_val(#li)`. `parselet explain` shows what matched.'
  return [warning(maker.originOf(scope), 'no-value', `The expression takes no value from ${quote(scope.text)}`, note)]
}

/** The slips that have cost data: those of a list that was read, whose own text was not. */
function lostEntries({ nodes, maker: { rendering } }: Outcome, slips: readonly Slip[]): Problem[] {
  if (slips.length === 0) return []
  const startsOf = (node: DataNode): number[] =>
    node.value ? [node.origin.start] : [...node.attributes, ...node.children].flatMap(startsOf)
  const starts = Float64Array.from(nodes.flatMap(startsOf)).sort()
  const gaveValue = ({ start, end }: Range): boolean =>
    (starts[firstIndex(0, starts.length, (index) => (starts[index] as number) >= start)] ?? Infinity) < end
  return slips
    .filter(({ list, range, isMisread }) => (!list || gaveValue(list)) && (isMisread || !gaveValue(range)))
    .map(({ range, reason, note }) => warning({ ...range, rendering }, 'lost-entry', reason, note))
}

const ANCHORS = { start: 'the start', end: 'the end', boundary: 'the edge of a word', noBoundary: 'no edge of a word' }

interface FailureWording {
  /** What matching wanted, such as "a date". */
  readonly wanted: string
  readonly reason: string
  /** The expression, with a caret under what failed. */
  readonly note: string
}

/** Puts a failure into words. `entry` is the text of the entry that it cost. */
export function wordingOf(failure: Failure, entry: string, page: PageContext): FailureWording {
  const { position, label, isStop, passedOver, problem } = failure
  const instruction = expectedAt(failure.program, failure.step)
  const wanted = describe(instruction)
  const note = caret(instruction.term.span)
  const where = `in ${quote(entry)}`
  if (problem) return { wanted, note, reason: `${problem.replace(/\.$/, '')} (\`${label}\` ${where})` }
  if (passedOver)
    return { wanted, note, reason: `Expected ${wanted} for \`${label}\`, not ${quote(passedOver)}, ${where}` }
  const rest = position.scope.text.slice(position.at).trim()
  const progress = instruction.op === 'lookup' || rest === entry ? '' : rest ? ` at ${quote(rest)}` : ' before the end'
  const purpose = isStop ? `to stop the repetition of \`${label}\`` : `for \`${label}\``
  const advice =
    instruction.op === 'lookup' ? instruction.component.advise?.(position, page, instruction.use) : undefined
  return { wanted, note, reason: `Expected ${wanted} ${purpose}${progress} ${where}${advice ? `. ${advice}` : ''}` }
}

function describe(instruction: Instruction): string {
  const { term } = instruction
  if (term.type === 'named') return `\`#${term.name}\``
  switch (instruction.op) {
    case 'literal':
      return /\S/.test(instruction.text) ? quote(instruction.text) : `\`${textOf(term.span)}\``
    case 'space':
      return 'a space'
    case 'anchor':
      return ANCHORS[instruction.anchor]
    case 'attr':
      return `the attribute \`${instruction.text}\``
    case 'text':
      return instruction.component.description
    case 'piece':
    case 'lookup': {
      const { component, use } = instruction
      return use.argument ? `${component.description} \`${use.argument}\`` : component.description
    }
    default:
      return `\`${textOf(term.span)}\``
  }
}
