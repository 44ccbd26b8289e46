// Cuts an annotated element into passages, and says for each what the evaluator did with it.
import type { Problem } from '../../extract/outcome.ts'
import type { FailedEntry, Omission, Trace } from '../../extract/trace.ts'
import { oneLine } from '../../html/scope.ts'
import { hasLetterOrDigit } from '../../model/characters.ts'
import { firstIndex } from '../../model/collections.ts'
import { contains, placeOf, type Range } from '../../model/origin.ts'
import type { DataNode } from '../../model/page.ts'
import type { Explanation, Passage, Remark, Span } from './model.ts'
import { ElementText, type Field, fieldFinder, sortNodes } from './model.ts'

/** What is known of each character of the element. A higher state wins. */
const [FREE, UNACCOUNTED, TAKEN] = [0, 1, 2]
/** Of text that was left out for a reason, such as a menu, this many lines are enough to know it by. */
const OMITTED_LINES = 4

/** What merely joins two values, and is not worth a mark: `, and`, `. In`, `pp.`. */
const JOINER = /^[^\p{L}\p{N}]*[A-Za-z]{1,3}[^\p{L}\p{N}]*$/u

/** A passage, with its place in the element's text and in the page. */
interface PlacedPassage {
  readonly range: Range
  readonly origin: Range
  readonly passage: Passage
}

/** Cuts the text of one annotated element into passages, and marks in each what the expression did with it. */
export function explanationOf(trace: Trace): Explanation {
  const { file, start } = placeOf(trace.origin)
  return { expression: trace.expression, file, line: start.line, ...new PassageMaker(trace).make() }
}

class PassageMaker {
  private readonly trace: Trace
  private readonly page: ElementText
  private readonly states: Uint8Array
  private readonly fieldsOf: (node: DataNode) => Field[]

  constructor(trace: Trace) {
    this.trace = trace
    this.page = new ElementText(trace.scope, trace.origin.rendering.html)
    this.states = new Uint8Array(trace.scope.text.length)
    this.fieldsOf = fieldFinder(trace.values)
    for (const origin of trace.unaccounted) this.paint(this.page.rangeOf(origin), UNACCOUNTED)
    for (const { origin } of trace.values) this.paint(this.page.rangeOf(origin), TAKEN)
  }

  make(): Pick<Explanation, 'passages' | 'remarks'> {
    const { nodes, failures, omissions } = this.trace
    const { entries, others } = sortNodes(nodes)
    const placed = [
      ...entries.map((node) => this.entry(node)),
      ...others.flatMap(this.fieldsOf).map((field) => this.lone(field)),
      ...failures.map((failure) => this.failed(failure)),
    ]
    for (const { range } of placed) this.paint(range, TAKEN)
    for (const omission of omissions) if (omission.isFailure) placed.push(...this.omitted(omission))
    const remarks = this.attachProblems(placed)
    for (const omission of omissions) if (!omission.isFailure) placed.push(...this.omitted(omission))
    const between = this.untaken({ start: 0, end: this.states.length }).map((span) => this.between(span))
    const inOrder = [...placed, ...between].sort(byOrigin).map(({ passage }) => passage)
    const passages = joinOmitted(inOrder).sort((a, b) => Number(a.kind !== 'failed') - Number(b.kind !== 'failed'))
    return { passages, remarks }
  }

  /** Puts each message beside its entry. One about text that is in no entry makes a failed entry of that text. */
  private attachProblems(placed: PlacedPassage[]): Remark[] {
    const entries = placed.toSorted(byOrigin)
    return this.trace.problems.flatMap((problem) => {
      const { origin, severity, reason: text, rule } = problem
      const after = firstIndex(0, entries.length, (at) => (entries[at] as PlacedPassage).origin.start > origin.start)
      const entry = [entries[after - 1], entries[after]].find((one) => one && isAbout(origin, one.origin))
      const isWhole = origin.start === this.trace.origin.start && origin.end === this.trace.origin.end
      if (entry && (!isWhole || entry.passage.kind === 'failed')) entry.passage.remarks.push({ severity, text, rule })
      else if (isWhole || rule === 'unused-text') return { severity, text, rule }
      else placed.push(this.unread(problem))
      return []
    })
  }

  private entry(node: DataNode): PlacedPassage {
    const range = this.page.rangeOf(node.origin)
    const isWarned = (): boolean => this.trace.problems.some(({ origin }) => isAbout(origin, node.origin))
    const remarks: Remark[] =
      node.isDoubtful && !isWarned() ? [{ severity: 'warning', text: 'Its fields are in doubt' }] : []
    return this.place(range, node.origin, { kind: 'entry', node, remarks, ...this.marked(range, this.fieldsOf(node)) })
  }

  /** A value outside every entry, such as the title of a list. */
  private lone(field: Field): PlacedPassage {
    const [first, last] = [field.origins[0], field.origins.at(-1)] as [Range, Range]
    const origin = { start: first.start, end: last.end }
    const range = this.page.rangeOf(origin)
    return this.place(range, origin, { kind: 'between', ...this.marked(range, [field]) })
  }

  private failed({ origin, stoppedAt, label, wanted, values }: FailedEntry): PlacedPassage {
    const range = this.page.rangeOf(origin)
    const at = Math.max(0, Math.min(this.page.rangeOf(stoppedAt).start, range.end) - range.start)
    const spans = values
      .map((value) => shifted({ ...this.page.rangeOf(value.origin), kind: 'value', label: value.label }, range))
      .filter(({ start, end }) => start >= 0 && end > start && end <= range.end - range.start)
      .sort((a, b) => a.start - b.start)
    return this.place(range, origin, { kind: 'failed', spans, stop: { at, label, wanted } })
  }

  private unread({ origin, severity, reason: text, rule }: Problem): PlacedPassage {
    const range = this.page.rangeOf(origin)
    this.paint(range, TAKEN)
    // What fell out of the annotated element is not in its text.
    const written = range.end > range.start ? {} : { text: placeOf(origin).excerpt.trim().slice(0, 200) }
    return this.place(range, origin, { kind: 'failed', remarks: [{ severity, text, rule }], ...written })
  }

  /** Nothing, if the text is shown already: a component may leave out what another then reads. */
  private omitted({ origin, reason, isFailure, hiddenText }: Omission): PlacedPassage[] {
    const range = this.page.rangeOf(origin)
    if (hiddenText === undefined && this.untaken(range).length === 0) return []
    this.paint(range, TAKEN)
    const remarks: Remark[] = [{ severity: 'reason', text: `Left out: ${reason}` }]
    const hidden = hiddenText === undefined ? {} : { text: hiddenText }
    return [this.place(range, origin, { kind: isFailure ? 'failed' : 'omitted', remarks, ...hidden })]
  }

  private between(span: Span): PlacedPassage {
    const start = this.page.sources[span.start] as number
    // Dots under every line of a long passage would only hide it.
    const isLong = span.kind === 'left out' && this.page.text.slice(span.start, span.end).includes('\n')
    const spans = isLong ? [] : [shifted(span, span)]
    const remarks: Remark[] =
      span.kind === 'left out' ? [{ severity: 'reason', text: 'Left out: the expression finds no entry in it' }] : []
    return this.place(span, { start, end: start + 1 }, { kind: 'between', spans, remarks })
  }

  private place(range: Range, origin: Range, parts: Pick<Passage, 'kind'> & Partial<Passage>): PlacedPassage {
    const { line } = this.trace.origin.rendering.locate({ start: origin.start, end: origin.end }).start
    const text = this.page.text.slice(range.start, range.end)
    return { range, origin, passage: { line, text, spans: [], elsewhere: [], remarks: [], ...parts } }
  }

  private marked(range: Range, fields: readonly Field[]): Pick<Passage, 'spans' | 'elsewhere'> {
    const isJoiner = ({ kind, start, end }: Span): boolean =>
      kind === 'left out' && JOINER.test(this.page.text.slice(start, end))
    const spans = this.untaken(range).filter((span) => !isJoiner(span))
    const elsewhere: Field[] = []
    for (const field of fields) {
      const parts = field.origins.map((origin) => this.page.rangeOf(origin))
      const inside = parts.filter(({ start, end }) => start >= range.start && end <= range.end && end > start)
      const written = inside.map(({ start, end }) => oneLine(this.page.text.slice(start, end))).join(' ')
      const value = written === field.value ? undefined : field.value
      // A value that is concluded from much of the entry, such as a paper's type, has no text of its own.
      const isConcluded = value !== undefined && fields.filter((other) => encloses(field, other)).length > 1
      if (inside.length === 0 || isConcluded) elsewhere.push(field)
      for (const part of isConcluded ? [] : inside) {
        spans.push({ ...part, kind: 'value', label: field.label, value: part === inside.at(-1) ? value : undefined })
      }
    }
    return { spans: spans.map((span) => shifted(span, range)).sort((a, b) => a.start - b.start), elsewhere }
  }

  /** The stretches of a range that gave no value, less those that are only punctuation. */
  private untaken(range: Range): Span[] {
    const spans: Span[] = []
    const stateAt = (at: number): number => this.states[at] ?? TAKEN
    for (let start = range.start, end = start; start < range.end; start = end) {
      const state = stateAt(start)
      while (end < range.end && stateAt(end) === state) end++
      if (state === TAKEN || !hasLetterOrDigit(this.page.text.slice(start, end))) continue
      const kind = state === FREE ? 'left out' : 'unaccounted'
      spans.push({
        ...this.page.trimmed({ start, end }),
        kind,
        label: state === FREE ? 'left out' : 'no node takes this',
      })
    }
    return spans
  }

  private paint({ start, end }: Range, state: number): void {
    this.states.fill(state, start, end)
  }
}

const byOrigin = (a: PlacedPassage, b: PlacedPassage): number => a.origin.start - b.origin.start

function encloses({ origins: [outer] }: Field, { origins: [inner] }: Field): boolean {
  if (!outer || !inner || outer.end - outer.start <= inner.end - inner.start) return false
  return contains(outer, inner)
}

/** A message is about an entry if it points into it, or at little more than it. */
const isAbout = (message: Range, entry: Range): boolean =>
  message.start < entry.end &&
  message.end > entry.start &&
  message.end - message.start <= 2 * (entry.end - entry.start) + 20

/** Makes one short passage of neighbours that were left out for the same reason. */
function joinOmitted(passages: readonly Passage[]): Passage[] {
  const groups: Passage[][] = []
  for (const passage of passages) {
    const last = groups.at(-1)?.[0]
    const isSame =
      last?.kind === 'omitted' && passage.kind === 'omitted' && last.remarks[0]?.text === passage.remarks[0]?.text
    if (isSame) groups.at(-1)?.push(passage)
    else groups.push([passage])
  }
  return groups.map((group) => {
    const first = group[0] as Passage
    if (first.kind !== 'omitted') return first
    const lines = group.flatMap(({ text }) => text.split(/\n+/))
    const more =
      lines.length > OMITTED_LINES + 1
        ? [`… and ${lines.length - OMITTED_LINES} more lines`]
        : lines.slice(OMITTED_LINES)
    return { ...first, text: [...lines.slice(0, OMITTED_LINES), ...more].join('\n') }
  })
}

const shifted = (span: Span, { start }: Range): Span => ({ ...span, start: span.start - start, end: span.end - start })
