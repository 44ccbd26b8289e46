import { messageFor } from '../../extract/extractor.ts'
import type { FailedEntry, Trace } from '../../extract/trace.ts'
import { oneLine } from '../../html/scope.ts'
import { hasLetterOrDigit } from '../../model/characters.ts'
import type { DataNode } from '../../model/node.ts'
import { NOWHERE, placeOf, type Range, type Rendering } from '../../model/origin.ts'
import { type Field, fieldFinder, sortNodes } from './fields.ts'
import type { Explanation, Passage, Span } from './model.ts'
import { PageText } from './page-text.ts'

/** What is known of each character of the page. A higher state wins. */
const [FREE, UNACCOUNTED, TAKEN] = [0, 1, 2]

/** Lays what the evaluator observed over the page's text. */
export function explanationsOf(traces: readonly Trace[], rendering: Rendering): Explanation[] {
  if (traces.length === 0) return []
  const used = traces.flatMap(({ values, failures }) => [...values, ...failures].map(({ origin }) => origin.start))
  const page = pageTextOf(rendering, used)
  return traces.map((trace) => {
    const { file, start } = placeOf(trace.origin)
    return { expression: trace.expression, file, line: start.line, passages: new Overlay(trace, page).passages() }
  })
}

/** Extraction reads only the annotated parts, so the rest of the page may yet be past a limit. */
function pageTextOf(rendering: Rendering, used: readonly number[]): PageText {
  try {
    return new PageText(rendering.html, used)
  } catch (error) {
    throw messageFor(error, rendering, NOWHERE)
  }
}

class Overlay {
  private readonly trace: Trace
  private readonly page: PageText
  private readonly whole: Range
  /** By offset from the start of `whole`. */
  private readonly states: Uint8Array
  private readonly fieldsOf: (node: DataNode) => Field[]

  constructor(trace: Trace, page: PageText) {
    this.trace = trace
    this.page = page
    this.whole = page.rangeOf(trace.origin)
    this.states = new Uint8Array(this.whole.end - this.whole.start)
    this.fieldsOf = fieldFinder(trace.values)
    for (const origin of trace.unaccounted) this.paint(page.rangeOf(origin), UNACCOUNTED)
    for (const { origin } of trace.values) this.paint(page.rangeOf(origin), TAKEN)
  }

  passages(): Passage[] {
    const { entries, others } = sortNodes(this.trace.nodes)
    const placed = [
      ...entries.map((node) => this.entry(node)),
      ...others.flatMap(this.fieldsOf).map((field) => this.lone(field)),
      ...this.trace.failures.map((failure) => this.failed(failure)),
    ]
    for (const { range } of placed) this.paint(range, TAKEN)
    const between = this.untaken(this.whole).map((span) => this.between(span))
    return [...placed, ...between].sort((a, b) => a.range.start - b.range.start).map(({ passage }) => passage)
  }

  private entry(node: DataNode): Placed {
    const range = this.page.rangeOf(node.origin)
    return this.place(range, { kind: 'entry', node, ...this.marked(range, this.fieldsOf(node)) }, node.origin.start)
  }

  private lone(field: Field): Placed {
    const [first, last] = [field.origins[0], field.origins.at(-1)] as [Range, Range]
    const range = this.page.rangeOf({ start: first.start, end: last.end })
    return this.place(range, { kind: 'between', ...this.marked(range, [field]) }, first.start)
  }

  private failed({ origin, stoppedAt, label, wanted, reason, values }: FailedEntry): Placed {
    const range = this.page.rangeOf(origin)
    const at = Math.max(0, Math.min(this.page.rangeOf(stoppedAt).start, range.end) - range.start)
    const spans = values
      .map((value) => shifted({ ...this.page.rangeOf(value.origin), kind: 'value', label: value.label }, range))
      .filter(({ start, end }) => start >= 0 && end > start && end <= range.end - range.start)
      .sort((a, b) => a.start - b.start)
    return this.place(
      range,
      { kind: 'failed', spans, elsewhere: [], stop: { at, label, wanted, reason } },
      origin.start,
    )
  }

  private between(span: Span): Placed {
    const parts = { kind: 'between', spans: [shifted(span, span)], elsewhere: [] } as const
    return this.place(span, parts, this.page.sources[span.start] as number)
  }

  private place(range: Range, parts: Omit<Passage, 'line' | 'text'>, source: number): Placed {
    const { line } = this.trace.origin.rendering.locate({ start: source, end: source }).start
    return { range, passage: { ...parts, line, text: this.page.text.slice(range.start, range.end) } }
  }

  private marked(range: Range, fields: readonly Field[]): Pick<Passage, 'spans' | 'elsewhere'> {
    const spans = this.untaken(range)
    const elsewhere: Field[] = []
    for (const field of fields) {
      const parts = field.origins.map((origin) => this.page.rangeOf(origin))
      const inside = parts.filter(({ start, end }) => start >= range.start && end <= range.end && end > start)
      const written = inside.map(({ start, end }) => oneLine(this.page.text.slice(start, end))).join(' ')
      const value = written === field.value ? undefined : field.value
      if (inside.length === 0) elsewhere.push(field)
      for (const part of inside) {
        spans.push({ ...part, kind: 'value', label: field.label, value: part === inside.at(-1) ? value : undefined })
      }
    }
    return { spans: spans.map((span) => shifted(span, range)).sort((a, b) => a.start - b.start), elsewhere }
  }

  /** The stretches of a range that gave no value, less those that are only punctuation. */
  private untaken(range: Range): Span[] {
    const spans: Span[] = []
    const stateAt = (at: number): number => this.states[at - this.whole.start] ?? TAKEN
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
    this.states.fill(state, Math.max(0, start - this.whole.start), Math.max(0, end - this.whole.start))
  }
}

interface Placed {
  readonly range: Range
  readonly passage: Passage
}

const shifted = (span: Span, { start }: Range): Span => ({ ...span, start: span.start - start, end: span.end - start })
